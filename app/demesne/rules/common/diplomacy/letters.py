"""Letters between regents, and the spies who read them."""

import re
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, ClassVar

from demesne.engine.action import Action, Attempt, Spot
from demesne.engine.dice import Dice
from demesne.engine.game import Game
from demesne.engine.knowledge import Dossier
from demesne.engine.params import Text
from demesne.model import Order, Refusal
from demesne.rules.common.refusals import require_other
from demesne.rules.common.vocabulary import OtherRegent, to_its_ruler

LETTER = "letter_received"
_LONGEST = 900


class Letter(Action, frozen=True):
    id = "letter"
    name = "Letter"
    help = "Write to another regent, who reads it in their report. Spies at either court may read it too."
    wordings: ClassVar[tuple[str, ...]] = (
        "Letter|Message|Note|Write to {recipient} : {text}",
        "Send [a] letter|message|note to {recipient} : {text}",
    )
    example = "Letter to Duke: shall we meet at midsummer?"
    kind = "free"
    group = "Diplomacy"
    icon = "email-outline"
    on = "regent"

    recipient: OtherRegent
    text: Annotated[str, Text("Letter", long=True)]

    def require(self, game: Game, order: Order) -> None:
        require_other(order, self.recipient)
        if not 0 < len(self.text.strip()) <= _LONGEST:
            raise Refusal(f"A letter has some words, and at most {_LONGEST} characters.")

    def spies(self, game: Game, regent: int) -> Iterable[int]:
        """Those with eyes at that regent's court: whoever had a report from it this turn or last."""
        capital = game.world.regents[regent].capital
        fresh = (one for one in Dossier.all(game) if one.turn >= game.turn - 1)
        return (one.regent for one in fresh if one.about == regent or (capital and one.province == capital))

    def apply(self, game: Game, attempt: Attempt) -> str:
        """Neither side learns that it was read."""
        sides, words = (attempt.regent, self.recipient), re.sub(r" *¶ *", "\n", self.text.strip())
        sender, recipient = map(game.regent_name, sides)
        text = f"Letter from {sender}: {words}"
        game.tell(LETTER, text, regent=attempt.regent, concerns=[self.recipient], headline=True)
        for spy in sorted({id for side in sides for id in self.spies(game, side)}.difference(sides)):
            if game.roll(Dice(1, 100), "interception", spy) <= game.terms(self).whole("intercepted"):
                text = f"Your spies have read a letter from {sender} to {recipient}: {words}"
                game.tell("letter_intercepted", text, regent=spy, headline=True)
        return "Sent."

    @classmethod
    def offers(cls, game: Game, regent: int, spot: Spot | None) -> Iterator[dict[str, Any]]:
        return to_its_ruler(game, regent, spot, "recipient")


class SealedLetter(Letter, frozen=True):
    """For rules that have no spies."""

    help = "Write to another regent, who reads it in their report. Nobody else does."

    def spies(self, game: Game, regent: int) -> Iterable[int]:
        return ()
