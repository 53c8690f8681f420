"""Actions that belong in the menus of only a few provinces."""

from collections.abc import Iterator
from typing import Any

from demesne.engine import Action, Game, Spot
from demesne.model import Province
from demesne.rules.common.land.holdings import concerned


class Local(Action, frozen=True):
    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        """Whether to offer it here. The quote still decides whether it can be done."""
        return True

    @classmethod
    def offers(cls, game: Game, regent: int, spot: Spot | None) -> Iterator[dict[str, Any]]:
        if spot is None or cls.suits(game, regent, game.world.provinces[spot.province]):
            yield from super().offers(game, regent, spot)


class InOwnDomain(Local, frozen=True):
    """Offered where the regent rules or has a holding."""

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return regent in concerned(game, province.id)


class InRuledLand(Local, frozen=True):
    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return province.ruler == regent
