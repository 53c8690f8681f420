"""Changing the values that only some rulesets know."""

from demesne.engine import Game
from demesne.model import Character, Holding, Regent, Route, Trait, Unit


def set_traits(
    game: Game, entity: Regent | Character | Holding | Unit | Route, **traits: Trait | None
) -> None:
    """None removes one. The others keep their stored values, even if `entity` is an older copy."""
    merged = {**game.world.tables[entity.table][entity.id].traits, **traits}
    game.world.update(entity, traits={name: value for name, value in merged.items() if value is not None})
