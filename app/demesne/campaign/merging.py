"""What becomes of borders, routes and all else when provinces become one, the first taking in the others."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from msgspec.structs import replace

from demesne.engine import Game
from demesne.engine.belongings import cede, move_contents
from demesne.model import Border, Holding, Province, World
from demesne.model.names import counted, listed


def border_losses(game: Game, ids: Sequence[int]) -> list[str]:
    """What one province's borders have no room for. It changes nothing, so the GM can be told beforehand."""
    return [*_lost_between(game, ids), *_lost_around(game, ids)]


def deletion_losses(game: Game, ids: Sequence[int]) -> list[str]:
    borders = {border.id: border for id in ids for border in game.world.borders_of(id)}.values()
    return [_going(game, _features(border), border.low, border.high) for border in borders]


def end_inner_routes(game: Game, ids: Sequence[int]) -> list[str]:
    """Remove the routes that would lead nowhere, and say so."""
    ended = _inner_routes(game, ids)
    for id in ended:
        game.world.remove(game.world.routes[id])
    return list(ended.values())


def inherit_borders(world: World, ids: Sequence[int]) -> None:
    """The first takes on the borders that the others had with third provinces."""
    for neighbour, stretches in _outer_borders(world, ids).items():
        border = _as_one(stretches)
        world.set_border(
            ids[0],
            neighbour,
            river=border.river,
            bridge=border.bridge,
            road=border.road,
            link=border.link,
            blocked=border.blocked,
            course=border.course,
            road_name=border.road_name,
            way=(),
        )


def _inner_routes(game: Game, ids: Sequence[int]) -> dict[int, str]:
    return {
        route.id: f"{game.regent_name(route.regent)}'s route {_between(game, route.start, route.end)} goes, "
        "as both its ends are in one province."
        for route in game.world.routes
        if route.start in ids and route.end in ids
    }


def _outer_borders(world: World, ids: Sequence[int]) -> dict[int, list[Border]]:
    """By neighbour, its border with each of the provinces that it meets, in their order."""
    found: dict[int, list[Border]] = {}
    for id in ids:
        touching = world.shapes[id].touching if id in world.shapes else ()
        marked = (border.low + border.high - id for border in world.borders_of(id))
        for neighbour in sorted({*touching, *marked}.difference(ids)):
            found.setdefault(neighbour, []).append(world.border(id, neighbour))
    return found


def _as_one(stretches: list[Border]) -> Border:
    """The first stretch that is no strait says whether there is a river. Every way across stays open."""
    first = min(stretches, key=lambda border: border.link)
    return replace(
        first,
        bridge=bool(first.river) and any(border.bridge or border.has_open_road for border in stretches),
        road=any(border.road for border in stretches),
        road_name=max(border.road_name for border in stretches),
        blocked=all(border.blocked for border in stretches),
    )


def _lost_between(game: Game, ids: Sequence[int]) -> Iterator[str]:
    for one, other in combinations(ids, 2):
        if features := _features(game.world.border(one, other)):
            yield _going(game, features, one, other)


def _lost_around(game: Game, ids: Sequence[int]) -> Iterator[str]:
    for neighbour, stretches in _outer_borders(game.world, ids).items():
        kept = _features(_as_one(stretches))
        for border in stretches:
            if lost := [feature for feature in _features(border) if feature not in kept]:
                yield _going(game, lost, border.low + border.high - neighbour, neighbour)


def _features(border: Border) -> list[str]:
    present = {
        "large river" if border.river == "large" else "river": bool(border.river),
        "bridge": border.bridge,
        "road": border.road,
        "strait": border.link,
        "barrier": border.blocked,
    }
    return [name for name in present if present[name]]


def _going(game: Game, features: list[str], one: int, other: int) -> str:
    return f"The {listed(features)} {_between(game, one, other)} {'go' if features[1:] else 'goes'}."


def _between(game: Game, one: int, other: int) -> str:
    return f"between {game.province_name(one)} and {game.province_name(other)}"


_COUNTED = {
    "holdings": "holding",
    "units": "unit",
    "characters": "lieutenant",
    "routes": "route",
    "effects": "work or affair",
    "regents": "capital",
    "orders": "order",
}


def absorb(game: Game, source: Province, target: Province) -> str:
    """Move everything but its borders out of `source`, remove it, and say what moved."""
    world = game.world
    if source.ruler and source.ruler != target.ruler:
        cede(game, source, target.ruler)
    with world.atomic() as start:
        moved = move_contents(game, source.id, target.id)
        joined = [
            before
            for _, _, before, after in world.changes_since(start)
            if isinstance(before, Holding) and not after
        ]
    current = world.provinces[target.id]
    notes = {
        name: "\n".join(filter(None, [getattr(current, name), getattr(source, name)]))
        for name in ("note", "secret_note")
    }
    world.update(target, castle=max(current.castle, source.castle), **notes)
    world.remove(source)
    text = f"{source.name} is now part of {target.name}."
    for regent in sorted({source.ruler or 0, *(holding.regent for holding in joined)} - {0}):
        is_loss = regent == source.ruler != target.ruler
        game.tell(
            "merge", text, concerns=[regent], province=target.id, headline=is_loss, about=[source, *joined]
        )
    parts = [
        counted(moved[table], noun, "works or affairs" if table == "effects" else "")
        for table, noun in _COUNTED.items()
        if moved[table]
    ]
    return f"{target.name} takes over {listed(parts)} from {source.name}." if parts else ""
