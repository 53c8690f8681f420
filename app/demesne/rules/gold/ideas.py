"""What a steward might do."""

from collections.abc import Iterator

from demesne.engine import Game
from demesne.engine.ruleset import Idea
from demesne.model import Regent
from demesne.rules.common.ideas import holding_ideas


def ideas(game: Game, regent: Regent) -> Iterator[Idea]:
    yield Idea("answer_challenge", {}, "order", 9, "Nothing else can be done until it is met.", urgent=True)
    yield from holding_ideas(game, regent)
