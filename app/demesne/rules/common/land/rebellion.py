"""Provinces at the foot of the loyalty scale."""

from demesne.engine.game import Game
from demesne.engine.records import fields_of
from demesne.model import Province, Refusal

REBELLIOUS = 0


def rebels_against(game: Game, province: Province, regent: int | None) -> bool:
    """It then yields its ruler nothing and musters nothing for them."""
    return (
        province.loyalty == REBELLIOUS and province.ruler == regent and "loyalty" in fields_of(game, Province)
    )


def require_loyal(game: Game, province: Province, regent: int) -> None:
    if rebels_against(game, province, regent):
        raise Refusal(f"{province.name} is in rebellion, and raises no troops for its ruler.")
