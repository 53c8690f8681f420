"""Giving up a contest."""

from collections.abc import Iterator
from typing import Any

from demesne.engine import Action, Attempt, Game, Quote, Spot
from demesne.model import Order, Refusal
from demesne.rules.common.holdings import RivalOwner, RivalType, find_holding, holding_of
from demesne.rules.common.vocabulary import ProvinceRef


class Relent(Action, frozen=True):
    id = "relent"
    name = "Relent"
    help = "Let a holding that you contested work again."
    wordings = (
        "Relent on [the] {type} [holding] of {owner} in|at {province}",
        "Stop contesting [the] {type} [holding] of {owner} in|at {province}",
    )
    example = "Relent on guild of Bensien in Alder"
    kind = "free"
    group = "Holdings"
    icon = "handshake-outline"

    province: ProvinceRef
    type: RivalType
    owner: RivalOwner

    def quote(self, game: Game, order: Order) -> Quote:
        if holding_of(game, self.owner, self.province, self.type).contested_by != order.regent:
            raise Refusal(f"{game.regent_name(order.regent)} is not contesting that holding.")
        return Quote()

    def apply(self, game: Game, attempt: Attempt) -> str:
        game.world.update(
            holding_of(game, self.owner, self.province, self.type), contested=False, contested_by=None
        )
        return "The contest is ended."

    @classmethod
    def offers(cls, game: Game, regent: int, spot: Spot | None) -> Iterator[dict[str, Any]]:
        for args in super().offers(game, regent, spot):
            holding = find_holding(game, args.get("owner"), args.get("province", 0), args.get("type", ""))
            if holding is None or holding.contested_by == regent:
                yield args
