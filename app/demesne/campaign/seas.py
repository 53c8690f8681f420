"""Giving a running game the seas that its map lacks."""

from demesne.campaign.map_editing import apply_patch
from demesne.engine import Game
from demesne.geo.atlas import Region
from demesne.geo.patch import Patch
from demesne.geo.seas import plan_seas


def add_seas(game: Game) -> list[str]:
    """Fill the open water with named sea provinces, and say what was done."""
    world = game.world
    ids = [province.id for province in world.provinces]
    realms = {regent.id: regent.realm for regent in world.regents}
    regions = [
        Region(
            one.name,
            world.shapes[one.id].outline,
            one.sea,
            {"ruler": realms.get(one.ruler or 0, "")},
            one.label,
        )
        for one in world.provinces
    ]
    seas = plan_seas(regions, world.settings.projection)
    if not seas.added:
        return seas.notes(regions)
    patch = Patch(
        # Those that only come to touch a sea need their contacts worked out again too.
        {id: seas.changed.get(index, regions[index].outline) for index, id in enumerate(ids)},
        [(sea.outline, None if sea.source is None else ids[sea.source]) for sea in seas.added],
    )
    # The patch's own notes would call the new seas by names that they do not keep.
    added = apply_patch(game, patch, sea=True).added
    for id, sea in zip(added, seas.added, strict=True):
        world.update(world.provinces[id], name=sea.name)
    return seas.notes(regions)
