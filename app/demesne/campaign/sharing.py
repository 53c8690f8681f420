"""Sharing out a province's levels, holdings and troops among the pieces that it is cut into."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from demesne.engine.game import Game
from demesne.engine.records import fields_of
from demesne.model import Province, Unit


class Share(NamedTuple):
    """How much of one thing each piece has. The first piece is the one that kept the name."""

    label: str
    counts: list[int]
    move: Callable[[Game, int, int, int], None]
    """Moves that many from one piece to another."""


def shares(game: Game, pieces: Sequence[int]) -> list[Share]:
    world, found = game.world, []
    provinces = [world.provinces[id] for id in pieces]
    for name, field in fields_of(game, Province).items():
        if name in ("level", "magic") and all(getattr(one, name) is not None for one in provinces):
            found.append(
                Share(
                    field.param.label, [getattr(one, name) for one in provinces], partial(_move_value, name)
                )
            )
    levels, troops = (
        defaultdict[tuple[str, int], Counter[int]](Counter),
        defaultdict[tuple[int, str], Counter[int]](Counter),
    )
    titles: dict[object, str] = {}
    for id in pieces:
        for holding in world.holdings.by("province", id):
            levels[holding.type, holding.regent][id] += holding.level
            titles[holding.type, holding.regent] = (
                f"{game.type_name(holding)} ({game.regent_name(holding.regent)})"
            )
        for unit in _free_units(game, id):
            troops[unit.regent, unit.type][id] += 1
            titles[unit.regent, unit.type] = f"{game.type_name(unit)} ({game.regent_name(unit.regent)})"
    found += [
        Share(titles[key], [levels[key][id] for id in pieces], partial(_move_levels, *key))
        for key in sorted(levels)
    ]
    found += [
        Share(titles[key], [troops[key][id] for id in pieces], partial(_move_units, *key))
        for key in sorted(troops)
    ]
    return [share for share in found if any(share.counts)]


def share_out(game: Game, pieces: Sequence[int]) -> None:
    """The proposal, for a first piece that has everything: by area, and holdings by the room for them."""
    world, first = game.world, pieces[0]
    areas, whole = [world.shapes[id].outline.area for id in pieces], world.provinces[first]
    if is_blank := not (whole.ruler or world.holdings.by("province", first)) and whole.level == 1:
        for id in pieces:  # Land that has only just been drawn has nothing to share.
            world.update(world.provinces[id], level=1)
    for name in ("magic",) if is_blank else ("level", "magic"):
        for id, count in zip(
            pieces, _apportion(getattr(world.provinces[first], name) or 0, areas), strict=True
        ):
            _move_value(name, game, first, id, count)
    holdings = sorted(world.holdings.by("province", first), key=lambda holding: -holding.level)
    room = {
        type: [game.ruleset.holding_cap(game, world.provinces[id], type) for id in pieces]
        for type in {holding.type for holding in holdings}
    }
    for holding in holdings:
        counts = _apportion(holding.level, room[holding.type])
        room[holding.type] = [
            max(free - count, 0) for free, count in zip(room[holding.type], counts, strict=True)
        ]
        for id, count in zip(pieces[1:], counts[1:], strict=True):
            _move_levels(holding.type, holding.regent, game, first, id, count)
    ports = [
        area * any(world.provinces[other].sea for other in world.neighbours(id))
        for id, area in zip(pieces, areas, strict=True)
    ]
    for (regent, type, is_ship), number in Counter(
        (u.regent, u.type, u.ship) for u in _free_units(game, first)
    ).items():
        for id, count in zip(pieces[1:], _apportion(number, ports if is_ship else areas)[1:], strict=True):
            _move_units(regent, type, game, first, id, count)


def _apportion(whole: int, weights: Sequence[float]) -> list[int]:
    """By the largest remainders. With no weight anywhere, the first has it all."""
    exact = [whole * weight / sum(weights) for weight in weights] if any(weights) else [whole, *weights[1:]]
    counts = [int(share) for share in exact]
    for index in sorted(range(len(exact)), key=lambda at: round(counts[at] - exact[at], 6))[
        : whole - sum(counts)
    ]:
        counts[index] += 1
    return counts


def _free_units(game: Game, province: int) -> list[Unit]:
    """Troops aboard go with their ship, and a garrison stays in its castle."""
    return [
        unit
        for unit in game.world.units.by("province", province)
        if not (unit.aboard or unit.traits.get("garrison"))
    ]


def _move_value(name: str, game: Game, source: int, target: int, count: int) -> None:
    for id, change in ((source, -count), (target, count)) if count else ():
        province = game.world.provinces[id]
        game.world.update(province, **{name: getattr(province, name) + change})


def _move_levels(type: str, regent: int, game: Game, source: int, target: int, count: int) -> None:
    """A holding that moves whole keeps whatever rests on it. Walls go with the levels that they guard."""
    world = game.world
    giver, taker = (
        next(
            (one for one in world.holdings.by("province", id) if (one.type, one.regent) == (type, regent)),
            None,
        )
        for id in (source, target)
    )
    if not (count and giver):
        return
    if count == giver.level and not taker:
        world.update(giver, province=target)
        return
    walls = max(giver.fortified - (giver.level - count), 0)
    taker = taker or world.put(replace(giver, id=0, province=target, level=0, fortified=0))
    world.update(taker, level=taker.level + count, fortified=taker.fortified + walls)
    if not world.update(giver, level=giver.level - count, fortified=giver.fortified - walls).level:
        game.repoint("holdings", giver.id, taker.id)
        world.remove(giver)


def _move_units(regent: int, type: str, game: Game, source: int, target: int, count: int) -> None:
    such = [unit for unit in _free_units(game, source) if (unit.regent, unit.type) == (regent, type)]
    for unit in such[len(such) - count :]:
        for moved in (unit, *game.world.units.by("aboard", unit.id)):
            game.world.update(moved, province=target)
