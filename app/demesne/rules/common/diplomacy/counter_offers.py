"""Answering an offer with other terms."""

from collections.abc import Iterator
from typing import Any, ClassVar

from demesne.engine.action import Action, Spot
from demesne.engine.agreements import Offer
from demesne.engine.game import Game
from demesne.engine.quote import Quote
from demesne.model import Order, Refusal
from demesne.rules.common.diplomacy.bargains import Propose

_MIRRORED = {
    "pays": "asks_for",
    "gives": "takes",
    "lends": "borrows",
    "cedes": "demands",
    "hands": "wants",
    "hands_in": "wants_in",
}


class CounterOffer(Propose, frozen=True, kw_only=True):
    id = "counter_offer"
    name = "Counter an Offer"
    help = "Answer an offer with other terms, in its place. It takes no action."
    wordings: ClassVar[tuple[str, ...]] = (
        "Counter {partner}'s offer|proposal|demand [with]",
        "Counter|Counteroffer [offer] [to] {partner} [with]",
    )
    example = "Counter Duke's offer, an alliance, they pay 3 GB a turn"
    kind = "free"
    icon = "swap-horizontal"

    def countered(self, game: Game, regent: int) -> list[Offer]:
        return [offer for offer in Offer.all(game, regent=self.partner) if regent in offer.awaited]

    def quote(self, game: Game, order: Order) -> Quote:
        is_made = any(offer.order == order for offer in Offer.all(game, regent=order.regent))
        if not (is_made or self.countered(game, order.regent)):
            raise Refusal(f"No offer of {game.regent_name(self.partner)}'s waits for an answer.")
        return super().quote(game, order)

    def before_roll(self, game: Game, order: Order) -> str:
        for offer in self.countered(game, order.regent):
            offer.end_because(game, f"{game.regent_name(order.regent)} has countered it")
        return super().before_roll(game, order)

    @classmethod
    def answers_to(cls, game: Game, regent: int, offer: int) -> Iterator[dict[str, Any]]:
        """The same terms from the other side, to be changed."""
        for one in Offer.all(game):
            if (
                one.id == offer
                and regent in one.awaited
                and issubclass(game.actions.get(one.order.action, Action), Propose)
            ):
                names = _MIRRORED | {other: name for name, other in _MIRRORED.items()}
                sides = {"by_me": "by_them", "by_them": "by_me"}
                args = {
                    names.get(name, name): sides.get(value, value) if name in ("passage", "fealty") else value
                    for name, value in one.order.args.items()
                }
                yield {**args, "partner": one.regent}

    @classmethod
    def offers(cls, game: Game, regent: int, spot: Spot | None) -> Iterator[dict[str, Any]]:
        if spot is None:
            yield from [args for one in Offer.all(game) for args in cls.answers_to(game, regent, one.id)] or [
                {}
            ]
