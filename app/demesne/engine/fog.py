"""What a regent, or the public, may know. Anything not copied here stays hidden."""

from typing import Any

from msgspec.structs import replace

from demesne.engine.game import Game
from demesne.engine.ongoing import Ongoing
from demesne.model import Character, Clock, Entity, Province, Regent, Settings, Unit, World
from demesne.model.table import E

_OPEN_TO_ALL: dict[type[Entity], tuple[str, ...]] = {
    Province: (
        *("name", "sea", "terrain", "level", "ruler", "occupier", "magic", "loyalty", "prosperity"),
        *("castle", "tax", "race", "goods", "label", "note"),
    ),
    Regent: ("name", "character_class", "liege", "capital", "colour"),
    Unit: ("regent", "province", "type", "name", "ship", "aboard"),
    Character: ("regent", "name"),
}


def known_game(game: Game, viewer: int | None) -> Game:
    """A separate game that holds only what the viewer knows; None stands for the public."""
    world, settings = game.world, game.world.settings
    view = World.begin(
        Settings(name=settings.name, ruleset=settings.ruleset, seed=0, house_rules=settings.house_rules)
    )
    view.put(Clock(id=1, turn=game.turn, phase=world.clock.phase))
    known: list[Entity] = [*world.shapes, *world.borders, *map(_outside, world.provinces)]
    known += [place for place in world.places if not place.secret]
    known += [regent if regent.id == viewer else _outside(regent) for regent in world.regents]
    known += [unit if unit.regent == viewer else _outside(unit) for unit in world.units]
    known += [one if one.regent == viewer else _outside(one) for one in world.characters]
    known += [
        holding if holding.regent == viewer else replace(holding, contested_by=None, traits={})
        for holding in world.holdings
        if holding.regent == viewer or not holding.secret
    ]
    known += [
        route if route.regent == viewer else replace(route, traits={})
        for route in world.routes
        if route.regent == viewer or not route.secret
    ]
    known += [world.effects[effect.id] for effect in Ongoing.all(game) if effect.known_to(game, viewer)]
    known += [*world.orders.by("regent", viewer), *world.ledger.by("regent", viewer)]
    for entry in world.log:
        if viewer is not None and entry.regent == viewer:
            known.append(replace(entry, secrets=(), seen_by=()))
        elif entry.public or viewer in entry.seen_by:
            known.append(replace(entry, roll="", details=(), secrets=(), seen_by=()))
    for entity in known:
        view.put(entity)
    game.ruleset.adjust_view(game, viewer, view)
    return Game(view, game.ruleset)


def _outside(entity: E) -> E:
    values: dict[str, Any] = {name: getattr(entity, name) for name in _OPEN_TO_ALL[type(entity)]}
    return type(entity)(id=entity.id, **values)
