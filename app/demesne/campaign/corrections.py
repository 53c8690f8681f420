"""The GM's corrections, with the reason that the ledger and the player's report show."""

from collections.abc import Mapping
from typing import Any

from demesne.engine import Game
from demesne.engine.records import fields_of, revise, value_of
from demesne.model import Entity, Province, Regent

_FOR_THE_GM = {"secret_note", "steward"}


def correct(game: Game, entity: Entity, values: Mapping[str, Any], reason: str = "") -> None:
    """Whoever had the thing before, and whoever has it now, is told of a correction that has a reason."""
    entity, fields = game.world.tables[entity.table][entity.id], fields_of(game, type(entity))
    reason, title = " ".join(reason.split()).rstrip("."), game.title(entity.table, entity.id)
    if isinstance(entity, Regent) and values.get("player") and not entity.player:
        values = {"steward": "", **values}  # It only stood in until there was a player.
    revised = revise(game, entity, values, f"Set by the GM: {reason}" if reason else "Set by the GM")
    revised = game.world.tables[entity.table][revised.id]

    def shown(thing: Entity, name: str) -> str:
        return fields[name].param.show(game, value_of(game, thing, name)) or "none"

    changes = [
        f"{fields[name].param.label.lower()} from {shown(entity, name)} to {shown(revised, name)}"
        for name in values
        if name in fields and name not in _FOR_THE_GM and shown(entity, name) != shown(revised, name)
    ]
    if reason and changes:
        text = f"The GM corrects {title}: {', '.join(changes)}. {reason[0].upper()}{reason[1:]}."
        place = entity.id if isinstance(entity, Province) else getattr(entity, "province", None)
        game.tell("correction", text, concerns=map(_owner, (entity, revised)), province=place, headline=True)


def _owner(entity: Entity) -> int | None:
    if isinstance(entity, Regent):
        return entity.id
    return entity.ruler if isinstance(entity, Province) else getattr(entity, "regent", None)
