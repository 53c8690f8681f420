"""What is wrong with a campaign that loads: breaches of its rules, and faults in its map."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from functools import partial
from itertools import count
from typing import NamedTuple

import numpy as np
import shapely

from demesne.campaign.map_editing import delete, merge
from demesne.engine import Game
from demesne.engine.records import fields_of
from demesne.model import Border, Province
from demesne.model.entities import MAX_NAME
from demesne.model.names import counted, fold
from demesne.routes import islands

_SLIVER_AREA = 0.002
"""As a share of the typical province's area."""
_SLIVER_ROUNDNESS = 0.02


class Finding(NamedTuple):
    text: str
    province: int | None = None
    remedy: str = ""
    """A few words for a button."""
    mend: Callable[[Game], Iterable[str]] | None = None
    """It says what it did."""
    place: Callable[[Game, int | None], Iterable[str]] | None = None
    """For one that the GM can also mend by choosing a province, or none."""


def rule_warnings(game: Game) -> Iterator[str]:
    yield from game.ruleset.breaches(game)
    for regent in game.world.regents:
        balance: defaultdict[str, Decimal] = defaultdict(Decimal)
        for line in game.world.ledger.by("regent", regent.id):
            balance[line.resource] += line.amount
        if any(balance[r.id] != game.funds(regent.id, r.id) for r in game.ruleset.resources):
            yield f"{regent.name}'s treasury differs from the ledger."


def map_findings(game: Game) -> Iterator[Finding]:
    world = game.world
    groups = sorted(islands(world), key=len, reverse=True)
    for group in groups[1:]:
        first = min(group)
        company = f", with {counted(len(group) - 1, 'other province')}," if len(group) > 1 else ""
        text = f"{game.province_name(first)}{company} cannot be reached from the rest."
        yield Finding(text, first, "Link it by a strait", partial(_link, group, groups[0]))
    repeats = Counter(fold(province.name) for province in world.provinces)
    for province in world.provinces:
        if repeats[fold(province.name)] > 1:
            text = f"{game.province_name(province.id)} shares its name with another."
            yield Finding(text, province.id, "Number them", partial(_number, fold(province.name)))
    yield from _slivers(game)
    for border in world.borders:
        if border.bridge and not border.river:
            ends = game.province_name(border.low), game.province_name(border.high)
            text = f"The bridge between {ends[0]} and {ends[1]} has no river."
            yield Finding(text, border.low, "Remove it", partial(_unbridge, border))


def over_the_cap(game: Game) -> Iterator[Finding]:
    levels = Counter[tuple[int, str]]()
    for holding in game.world.holdings:
        levels[holding.province, holding.type] += holding.level
    for (id, type), held in levels.items():
        if held > (cap := game.ruleset.holding_cap(game, game.world.provinces[id], type)):
            text = f"{game.province_name(id)} has {counted(held, 'level')} of {type}, over its cap of {cap}."
            yield Finding(text, id, "Make room", partial(_make_room, id, type))


def _make_room(id: int, type: str, game: Game) -> Iterator[str]:
    """The province grows, so that nobody loses anything. If that is no help, the largest yield."""
    world, province = game.world, game.world.provinces[id]

    def excess() -> int:
        held = sum(holding.level for holding in world.holdings.by("province", id) if holding.type == type)
        return held - game.ruleset.holding_cap(game, world.provinces[id], type)

    for name, field in fields_of(game, Province).items() if (over := excess()) > 0 else ():
        if name in ("level", "magic"):
            value = (
                getattr(province, name) if name == "level" else game.ruleset.holding_cap(game, province, type)
            ) + over
            world.update(province, **{name: value})
            if excess() <= 0:
                yield f"{field.param.label} in {province.name} is now {value}."
                return
            world.put(province)
    while excess() > 0:
        largest = max(
            (one for one in world.holdings.by("province", id) if one.type == type), key=lambda one: one.level
        )
        world.update(largest, level=largest.level - 1, fortified=min(largest.fortified, largest.level - 1))
        yield f"{game.regent_name(largest.regent)}'s {type} in {province.name} loses a level."


def _link(group: set[int], mainland: set[int], game: Game) -> Iterator[str]:
    shapes, near, far = game.world.shapes, sorted(group), sorted(mainland)
    pairs, distances = shapely.STRtree([shapes[id].outline for id in far]).query_nearest(
        [shapes[id].outline for id in near], return_distance=True
    )
    own, other = pairs[:, distances.argmin()]
    touches = far[other] in shapes[near[own]].touching
    game.world.set_border(near[own], far[other], link=not touches, blocked=False)
    yield f"{game.province_name(near[own])} now leads to {game.province_name(far[other])}."


def _number(name: str, game: Game) -> Iterator[str]:
    taken = {fold(province.name) for province in game.world.provinces}
    for province in [province for province in game.world.provinces if fold(province.name) == name][1:]:
        new = next(
            text
            for number in count(2)
            if fold(text := f"{province.name[: MAX_NAME - 8]} {number}") not in taken
        )
        taken.add(fold(new))
        yield f"One {province.name} is now {game.world.update(province, name=new).name}."


def _unbridge(border: Border, game: Game) -> Iterator[str]:
    game.world.set_border(border.low, border.high, bridge=False)
    yield "The bridge is gone."


def _absorb(id: int, game: Game) -> list[str]:
    world = game.world
    if id not in world.provinces:
        return []
    alike = [
        other for other in world.shapes[id].touching if world.provinces[other].sea == world.provinces[id].sea
    ]
    host = max(
        alike,
        key=lambda other: world.shapes[other].outline.intersection(world.shapes[id].outline).length,
        default=None,
    )
    return merge(game, [host, id]) if host else delete(game, [id])


def _slivers(game: Game) -> Iterator[Finding]:
    if shapes := list(game.world.shapes):
        outlines = np.array([shape.outline for shape in shapes])
        areas = shapely.area(outlines)
        roundness = 4 * np.pi * areas / shapely.length(outlines) ** 2
        small, thin = areas < _SLIVER_AREA * np.median(areas), roundness < _SLIVER_ROUNDNESS
        for index in np.flatnonzero(small | (thin & (areas < np.median(areas)))):
            yield Finding(
                f"{game.province_name(shapes[index].id)} is a sliver.",
                shapes[index].id,
                "Merge it",
                partial(_absorb, shapes[index].id),
            )
