"""Ending the orders that repeat."""

from typing import Annotated

from demesne.engine.action import Action, Attempt
from demesne.engine.game import Game
from demesne.engine.params import Choice
from demesne.engine.planning import queued, withdraw
from demesne.engine.quote import Quote
from demesne.engine.wording import write_order
from demesne.model import Order, Refusal
from demesne.rules.common.vocabulary import AnyProvince


def _repeating(game: Game) -> dict[str, tuple[str, ...]]:
    return {id: (action.name, *action.called) for id, action in game.actions.items()}


class StopRepeating(Action, frozen=True):
    id = "stop_repeating"
    name = "Stop Repeating"
    help = 'End your orders that are given "Every turn": all of them, or those of one action or province.'
    wordings = (
        "Stop repeating [{deed}] [in {province}]",
        "Stop repeating everything",
        "Cancel|End|Stop [all] [my|the] standing|repeating order|orders [to|for {deed}] [in {province}]",
    )
    example = "Stop repeating"
    kind = "free"
    icon = "repeat-off"
    on = "regent"

    deed: Annotated[str | None, Choice("Action, if not all", _repeating)] = None
    province: AnyProvince = None

    def ending(self, game: Game, regent: int) -> list[Order]:
        return [
            order
            for order in queued(game, regent)
            if order.is_carried
            and self.deed in (None, order.action)
            and self.province in (None, game.action_of(order).where(game))
        ]

    def quote(self, game: Game, order: Order) -> Quote:
        ending = self.ending(game, order.regent)
        if not (ending or order.id):
            raise Refusal(f"{game.regent_name(order.regent)} has no such standing order.")
        return Quote(notes=tuple(f"Ends at once: {write_order(game, one)}." for one in ending))

    def on_queued(self, game: Game, order: Order) -> None:
        """So that the action which it took is free for another order."""
        for ending in () if order.is_conditional else self.ending(game, order.regent):
            withdraw(game, ending)

    def apply(self, game: Game, attempt: Attempt) -> str:
        for order in game.world.orders.by("regent", attempt.regent):
            if (
                order.is_carried
                and self.deed in (None, order.action)
                and self.province in (None, game.action_of(order).where(game))
            ):
                game.world.update(order, repeats=False)
        return "It is not given again."
