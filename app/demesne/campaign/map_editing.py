"""Changing the map of a running game. Each function says what it did, and loses nothing."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

import shapely
from msgspec.structs import replace

from demesne.campaign.founding import add_provinces, furnish
from demesne.campaign.mending import drop_lost_borders, mend_paths, within
from demesne.campaign.merging import absorb, border_losses, end_inner_routes, inherit_borders
from demesne.campaign.sharing import share_out
from demesne.campaign.ways import reflow
from demesne.engine import Game
from demesne.engine.records import create
from demesne.geo.atlas import Atlas
from demesne.geo.coverage import Outline, set_outlines
from demesne.geo.naming import Namer
from demesne.geo.patch import Patch, joined
from demesne.geo.warp import Points
from demesne.model import Border, Province, Refusal, World
from demesne.model.names import counted, fold, listed
from demesne.routes import cheapest_path


class Patched(NamedTuple):
    added: list[int]
    notes: list[str]
    splits: list[list[int]]
    """Each province that was cut, followed by its new pieces."""


def apply_patch(game: Game, patch: Patch, sea: bool = False) -> Patched:
    """A province that is cut from another is like it, and has a share of what was there."""
    world = game.world
    name = Namer(
        Random(world.settings.seed + world.provinces.last_id), taken={p.name for p in world.provinces}
    )
    outlines, pieces = dict(patch.changed), defaultdict(list)
    for outline, source in patch.added:
        if source is None:
            values = {"name": f"{name()} Sea", "sea": True, "level": 0} if sea else {"name": name()}
            province = create(game, Province, values)
        else:
            fresh = replace(
                world.provinces[source], id=0, name=name(), castle=0, label=None, note="", secret_note=""
            )
            province = world.put(replace(fresh, level=0, magic=None if fresh.magic is None else 0))
            pieces[source].append(province.id)
        outlines[province.id] = outline
    for source, cut in pieces.items():
        _keep_label(world, source, cut, outlines)
    set_outlines(world, outlines)
    for border in {border.id: border for source in pieces for border in world.borders_of(source)}.values():
        _share_border(world, border, pieces)
    splits = [[source, *cut] for source, cut in pieces.items()]
    notes = [
        f"{game.province_name(source)} gives up {listed(map(game.province_name, cut))}."
        for source, *cut in splits
    ]
    notes += drop_lost_borders(game, outlines)
    for id in outlines:
        if (label := world.provinces[id].label) and not shapely.contains_xy(outlines[id], *label):
            world.update(world.provinces[id], label=None)
    for split in splits:
        share_out(game, split)
    reflow(world, [id for id in outlines if id not in patch.changed or id in pieces])
    if pieces:
        mend_paths(game, {id for split in splits for id in split})
    return Patched([id for id in outlines if id not in patch.changed], notes, splits)


def merge(game: Game, ids: Sequence[int]) -> list[str]:
    """The first takes in the others. Their levels add up, as far as its terrain allows."""
    world = game.world
    target, *others = provinces = [world.provinces[id] for id in dict.fromkeys(ids)]
    if not others:
        raise Refusal("Select two or more provinces to merge: Shift+click adds to the selection.")
    if len({province.sea for province in provinces}) > 1:
        raise Refusal("Land and sea cannot be merged. Make them both one or the other first.")
    outline, around = joined([world.shapes[p.id].outline for p in provinces]), _around(world, ids)
    notes = [f"{target.name} takes in {listed(other.name for other in others)}."]
    ids = [province.id for province in provinces]
    losses = [*end_inner_routes(game, ids), *border_losses(game, ids)]
    inherit_borders(world, ids)
    notes += [absorb(game, other, target) for other in others] + losses
    levels = [province.level for province in provinces]
    magic = None if target.magic is None else sum(province.magic or 0 for province in provinces)
    world.update(target, level=max(*levels, min(sum(levels), game.terrain(target).max_level)), magic=magic)
    set_outlines(world, {**around, target.id: outline})
    notes += drop_lost_borders(game, [target.id]) + reflow(world, [target.id])
    mend_paths(game, [target.id])
    return [note for note in notes if note]


def delete(game: Game, ids: Sequence[int]) -> list[str]:
    """Each leaves a gap. What it held goes to the nearest province of its kind, its ruler's if it can."""
    world, notes = game.world, []
    around = _around(world, ids)
    for province in (world.provinces[id] for id in dict.fromkeys(ids)):
        outline = world.shapes[province.id].outline
        heirs = [other for other in world.provinces if other.id not in ids]
        heirs = [other for other in heirs if other.id in around and other.sea == province.sea] or heirs
        notes.append(f"{province.name} is deleted.")
        if heirs:
            heir = min(
                heirs,
                key=lambda p: (
                    p.sea != province.sea,
                    outline.distance(world.shapes[p.id].outline),
                    p.ruler != province.ruler,
                ),
            )
            notes += [*end_inner_routes(game, [heir.id, province.id]), absorb(game, province, heir)]
        elif any(entity.table in ("holdings", "units") for entity, _ in world.referrers(province)):
            raise Refusal(f"No province would be left for what is in {province.name}.")
        else:
            world.remove(province)
    set_outlines(world, around)
    mend_paths(game, around)
    return [note for note in notes if note]


def replace_map(game: Game, atlas: Atlas) -> list[str]:
    """Take new outlines from a map. Provinces keep everything where their names still match."""
    world, by_name = game.world, defaultdict(list)
    old_outlines = {shape.id: shape.outline for shape in world.shapes}
    for province in world.provinces:
        by_name[fold(province.name)].append(province.id)
    matches = [
        by_name[fold(region.name)].pop(0) if by_name[fold(region.name)] else 0 for region in atlas.regions
    ]
    if len(world.provinces) and not any(matches):
        raise Refusal("No name on that map matches a province here. Choose the property that names them.")
    added, notes = add_provinces(
        game, [region for region, id in zip(atlas.regions, matches, strict=True) if not id]
    )
    fresh = iter(added)
    ids = [id or next(fresh) for id in matches]
    outlines = {id: region.outline for id, region in zip(ids, atlas.regions, strict=True)}
    gone = [id for left in by_name.values() for id in left]
    moved = _alignment([old_outlines[id] for id in matches if id], [outlines[id] for id in matches if id])
    tree = shapely.STRtree(list(outlines.values()))
    for id in gone:
        heir = ids[tree.nearest(shapely.transform(old_outlines[id].point_on_surface(), moved))]
        notes += end_inner_routes(game, [heir, id])
        inherit_borders(world, [heir, id])
        notes.append(absorb(game, world.provinces[id], world.provinces[heir]))
    set_outlines(world, outlines)
    for id, region in zip(ids, atlas.regions, strict=True):
        world.update(world.provinces[id], label=region.label)
    furnish(game, atlas, ids)
    notes += drop_lost_borders(game, ids)
    summary = f"{counted(len(ids) - len(added), 'province')} kept, {len(added)} new, {len(gone)} gone."
    return [summary, *atlas.notes, *filter(None, notes)]


def _alignment(old: list[Outline], new: list[Outline]) -> Callable[[Points], Points]:
    """From the old map's coordinates to the new one's, going by the provinces that both have."""
    if not old:
        return lambda points: points
    before, after = (shapely.total_bounds(outlines).reshape(2, 2) for outlines in (old, new))
    return lambda points: (points - before[0]) / (before[1] - before[0]) * (after[1] - after[0]) + after[0]


def _around(world: World, ids: Sequence[int]) -> dict[int, Outline]:
    return {
        other: world.shapes[other].outline
        for id in ids
        for other in world.shapes[id].touching
        if other not in ids
    }


def _keep_label(world: World, source: int, cut: list[int], outlines: dict[int, Outline]) -> None:
    """The piece where the GM has put the name stays the original, even if it is not the largest."""
    for id in cut if (label := world.provinces[source].label) else ():
        if label and shapely.contains_xy(outlines[id], *label):
            outlines[source], outlines[id] = outlines[id], outlines[source]


def _share_border(world: World, border: Border, pieces: Mapping[int, list[int]]) -> None:
    """A river or wall runs between all pieces that meet. A road crosses once and is led on."""
    low, high = ([id, *pieces.get(id, ())] for id in (border.low, border.high))
    pairs = [(one, other) for one in low for other in high if other in world.shapes[one].touching]
    if border.link or not pairs:
        return
    world.remove(border)
    for pair in pairs:
        world.set_border(*pair, river=border.river, blocked=border.blocked, course=border.course)
    world.set_border(*pairs[0], road=border.road, bridge=border.bridge, road_name=border.road_name)
    for side, end in zip((low, high), pairs[0], strict=True) if border.road else ():
        for pair in pairwise(cheapest_path(world, side[0], end, within(side))):
            world.set_border(*pair, road=True, road_name=border.road_name)
