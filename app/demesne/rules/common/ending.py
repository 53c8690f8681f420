"""Orders that only end something of the regent's."""

from collections.abc import Sequence
from typing import ClassVar

from demesne.engine import Action, ActiveEffect, Attempt, Game, Quote
from demesne.model import Order, Refusal


class Ending(Action, frozen=True):
    nothing_to_end: ClassVar[str]
    """The refusal, with the action's parameters and `regent` in braces."""

    def ending(self, game: Game, regent: int) -> Sequence[ActiveEffect]:
        raise NotImplementedError

    def quote(self, game: Game, order: Order) -> Quote:
        if effects := self.ending(game, order.regent):
            return Quote(
                game.terms(self).cost, notes=tuple(f"Ends this: {one.describe(game)}." for one in effects)
            )
        words = {name: param.write(game, getattr(self, name)) for name, param in self.params().items()}
        raise Refusal(self.nothing_to_end.format(regent=game.regent_name(order.regent), **words))

    def apply(self, game: Game, attempt: Attempt) -> str:
        for effect in self.ending(game, attempt.regent):
            effect.end(game)
        return "Done."
