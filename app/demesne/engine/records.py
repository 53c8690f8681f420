"""Reading and setting an entity's values by the names of the ruleset's fields."""

from collections.abc import Mapping
from decimal import Decimal
from functools import cache
from typing import Any, get_args

from demesne.engine.agreements import set_liege
from demesne.engine.belongings import part_with
from demesne.engine.game import Game
from demesne.engine.params import Choice, Field, Flag, Text
from demesne.engine.ruleset import Ruleset
from demesne.model import Entity, Holding, Place, Province, Refusal, Regent, Unit
from demesne.model.entities import LABEL_KINDS, PlaceKind
from demesne.model.table import E

PLACE_KINDS: dict[str, str] = {kind: kind.capitalize() or "Landmark" for kind in get_args(PlaceKind)} | {
    kind: f"Name of a {kind}" for kind in LABEL_KINDS
}

_PLACE_FIELDS = (
    Field("name", Text("Name")),
    Field("kind", Choice.of("Kind", PLACE_KINDS), ""),
    Field("note", Text("Note", long=True)),
    Field("secret", Flag("For the GM only")),
)


def fields_of(game: Game, kind: type[Entity]) -> Mapping[str, Field]:
    """Those that a GM can set."""
    return _fields_by_name(game.ruleset, kind)


def known_value(game: Game, entity: Entity, name: str) -> Any:
    """None if this is a view, and the viewer does not know it."""
    return value_of(game, entity, name) if game.knows(entity, name) else None


def shown_level(game: Game, holding: Holding) -> str:
    return str(holding.level) if game.knows(holding, "level") else "?"


def value_of(game: Game, entity: Entity, name: str) -> Any:
    if name in entity.__struct_fields__:
        return getattr(entity, name)
    if isinstance(entity, Regent) and _is_resource(game, name):
        return entity.treasury.get(name, Decimal())
    return getattr(entity, "traits", {}).get(name, fields_of(game, type(entity))[name].default)


def create(game: Game, kind: type[E], values: Mapping[str, Any], reason: str = "Set by the GM") -> E:
    """Add an entity. A value that is not given takes the ruleset's default."""
    defaults = {f.name: f.default for f in fields_of(game, kind).values() if f.default is not None}
    values = {**defaults, **values}
    own = {name: value for name, value in values.items() if name in kind.__struct_fields__}
    return revise(game, game.world.put(kind(**own)), values, reason)


def revise(game: Game, entity: E, values: Mapping[str, Any], reason: str = "Set by the GM") -> E:
    """Set some values. A change to a treasury goes through the ledger."""
    fields = fields_of(game, type(entity))
    own: dict[str, Any] = {}
    for name, value in values.items():
        if name in entity.__struct_fields__:
            own[name] = value
        elif isinstance(entity, Regent) and _is_resource(game, name):
            game.receive(entity.id, {name: Decimal(value) - game.funds(entity.id, name)}, reason)
        else:
            traits = own.setdefault("traits", dict(getattr(entity, "traits", {})))
            traits[name] = value
            if value is None or value == (fields[name].default or False):
                del traits[name]
    if isinstance(entity, Unit) and "type" in own:
        own["ship"] = game.ruleset.is_ship(game, own["type"])
    if own.get("contested") is False:
        own["contested_by"] = None
    if "liege" in own and own["liege"] != entity.id:
        set_liege(game, entity.id, own["liege"])
    if isinstance(entity, Province) and entity.ruler and own.get("ruler", entity.ruler) != entity.ruler:
        part_with(game, entity, entity.ruler, entity.id, own["ruler"])
    if isinstance(entity, Holding) and own.get("regent", entity.regent) != entity.regent:
        part_with(game, entity, entity.regent, entity.province, own["regent"])
    revised = game.world.update(entity, **own)
    _check(game, revised)
    return revised


@cache
def _fields_by_name(ruleset: Ruleset, kind: type[Entity]) -> dict[str, Field]:
    fields = ruleset.fields.get(kind, _PLACE_FIELDS if kind is Place else ())
    return {field.name: field for field in fields if not field.param.hidden}


def _is_resource(game: Game, name: str) -> bool:
    return any(resource.id == name for resource in game.ruleset.resources)


def _check(game: Game, entity: Entity) -> None:
    if isinstance(entity, Regent) and entity.liege == entity.id:
        raise Refusal(f"{entity.name} cannot be their own liege.")
    if isinstance(entity, Holding):
        here = game.world.holdings.by("province", entity.province)
        if sum((other.regent, other.type) == (entity.regent, entity.type) for other in here) > 1:
            owner, place = game.regent_name(entity.regent), game.province_name(entity.province)
            raise Refusal(f"{owner} already has a {entity.type} holding in {place}.")


def free_levels(game: Game, province: Province, type: str) -> int | None:
    """Below 0 if the holdings are over their cap, and None if a level is not known."""
    holdings = [one for one in game.world.holdings.by("province", province.id) if one.type == type]
    if not all(game.knows(one, "level") for one in holdings):
        return None
    return game.ruleset.holding_cap(game, province, type) - sum(one.level for one in holdings)
