"""Things that cannot be done again until some turns have passed."""

from typing import Annotated

from demesne.engine import Action, ActiveEffect, Choice, Game, Ref
from demesne.model import Entity, Order
from demesne.rules.common.land.holdings import find_holding
from demesne.rules.common.vocabulary import ProvinceRef

_MATTERS = {"growth": "Rule Province", "voyage": "Exploratory Trade"}


class Wait(ActiveEffect, frozen=True, kw_only=True):
    kind = "wait"
    name = "Waiting time"
    with_province = "passes"

    province: ProvinceRef
    matter: Annotated[str, Choice.of("Before the next", _MATTERS)]
    regent: Annotated[int | None, Ref("Only for", "regents")] = None

    def describe(self, game: Game) -> str:
        end = "" if self.until is None else f" until turn {self.until + 1}"
        return f"{_MATTERS[self.matter]} must wait in {game.province_name(self.province)}{end}"

    def known_to(self, game: Game, viewer: int | None) -> bool:
        return self.regent in (None, viewer)

    def rests_on(self, game: Game) -> Entity | None:
        """A voyage is counted against the guild, whoever comes to own it."""
        return find_holding(game, self.regent, self.province, "guild")

    def forbids(self, game: Game, order: Order, action: Action) -> str:
        applies = action.name == _MATTERS[self.matter] and action.where(game) == self.province
        return f"{self.describe(game)}." if applies and self.regent in (None, order.regent) else ""
