"""What a change to the map would cost the regents, found by trying it."""

from collections.abc import Callable, Iterator

from demesne.engine.effects import ActiveEffect
from demesne.engine.game import Game
from demesne.model import Effect, Province, Route
from demesne.model.entities import Shape
from demesne.model.names import counted, listed
from demesne.model.world import Change


def foreseen_losses(game: Game, change: Callable[[Game], object]) -> list[str]:
    """It changes nothing, so the GM can be told beforehand."""
    world, breaches = game.world, set(game.ruleset.breaches(game))
    with world.trial(), world.atomic() as start:
        change(game)
        changes = world.changes_since(start)
        places = {id for table, id, _, _ in changes if table == "shapes"}
        routes = [route for route in world.routes if places & {route.start, route.end}]
        stopped = {
            route.id: why for route in routes if (why := game.ruleset.trace_route(game, route).problem)
        }
        over = [breach for breach in game.ruleset.breaches(game) if breach not in breaches]
    return [*_of_provinces(game, changes), *_of_things(game, changes), *_of_routes(game, stopped), *over]


def _of_provinces(game: Game, changes: list[Change]) -> Iterator[str]:
    provinces = [(before, after) for table, _, before, after in changes if table == "provinces"]
    grown = [
        game.world.provinces.get(id)
        for table, id, before, after in changes
        if isinstance(before, Shape)
        and isinstance(after, Shape)
        and after.outline.area > before.outline.area * 1.000001
    ]
    for before, after in provinces:
        if isinstance(before, Province) and not after:
            heir = next((one.ruler for one in grown if one), None)
            if before.ruler != heir:
                loser, gainer = (game.regent_name(id) if id else "nobody" for id in (before.ruler, heir))
                yield (
                    f"{before.name} passes from {loser} to {gainer}."
                    if grown
                    else f"{loser} loses {before.name}."
                )
    is_ruled = any(getattr(before, "ruler", None) for before, _ in provinces)
    for name, noun in (("level", "province level"), ("castle", "castle level")) if is_ruled or grown else ():
        if (
            lost := sum(getattr(before, name, 0) - getattr(after, name, 0) for before, after in provinces)
        ) > 0:
            yield f"{counted(lost, noun).capitalize()} {'is' if lost == 1 else 'are'} lost."


def _of_things(game: Game, changes: list[Change]) -> Iterator[str]:
    for _, _, before, after in changes:
        if isinstance(before, Effect) and not after:
            yield f"This ends: {ActiveEffect.of(game, before).describe(game)}."
        elif isinstance(before, Route) and not after:
            ends = listed(map(game.province_name, (before.start, before.end)))
            yield f"{game.regent_name(before.regent)}'s route between {ends} goes."


def _of_routes(game: Game, stopped: dict[int, str]) -> Iterator[str]:
    for route in map(game.world.routes.__getitem__, stopped):
        if not game.ruleset.trace_route(game, route).problem:
            owner = game.regent_name(route.regent)
            yield f"{owner}'s route from {game.route_ends(route)} stops. {stopped[route.id]}"
