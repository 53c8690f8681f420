"""What a line may say besides its action's own parameters. Their names start with "_"."""

import re
from dataclasses import dataclass

from demesne.engine import HOLDING_TYPES, Choice, Flag, Money, Number, Ref
from demesne.engine.params import Param
from demesne.engine.state import State
from demesne.model import Amounts, Refusal
from demesne.model.names import fold

_EXTRA = re.compile(r"\b(?:extra|more|additional|of my|of)\b", re.IGNORECASE)


@dataclass(frozen=True)
class _Backing(Param):
    def parse(self, game: State, text: str, regent: int | None = None) -> tuple[str, ...]:
        words = [
            word for word in fold(text).split() if word not in ("and", "my", "own", "holding", "holdings")
        ]
        words = words or [text]
        types = Choice.rows(self.label, HOLDING_TYPES)
        return tuple(dict.fromkeys(word if word == "province" else types.parse(game, word) for word in words))


@dataclass(frozen=True)
class _Spent(Money):
    def parse(self, game: State, text: str, regent: int | None = None) -> Amounts:
        spent = super().parse(game, _EXTRA.sub("", text))
        if len(re.findall(r"[\d.]*\d", text)) > len(spent):
            raise Refusal(f'It is not clear what each amount in "{text}" is for.')
        return spent


ORDER_PARAMS: dict[str, Param] = {
    "_bid": Money("Bid"),
    "_points": Number("Bid", 1),
    "_round": Number("Round", 1, 99),
    "_agent": Ref("Lieutenant", "characters"),
    "_backing": _Backing("Support"),
    "_realm": Flag("Realm action", "realm action"),
    "_ordinal": Choice.of("Round", {1: "first|1 st", 2: "second|2 nd", 3: "third|3 rd"}),
    "_spent": _Spent("Amount"),
    "_cost": Money("Cost"),
    "_each": Flag("Each", "each|apiece|each one"),
    "_but": Ref("Except", "provinces", many=True),
    "_from": Ref("From", "provinces"),
    "_ruler": Ref("Ruler", "regents"),
    "_foe": Ref("Against", "regents"),
    "_from_level": Number("Level"),
    "_to_level": Number("Level"),
    "_levels": Number("Levels"),
}
