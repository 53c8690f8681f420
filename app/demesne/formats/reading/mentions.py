"""The provinces and people that a text names, wherever they stand in it."""

from typing import NamedTuple

from demesne.engine import Game, Ref
from demesne.formats.reading.values import Value, Values
from demesne.formats.reading.vocabulary import Sentence

_NAMED = [Ref("Name", table) for table in ("provinces", "characters", "regents")]
_LONGEST_NAME = 8


class Mention(NamedTuple):
    table: str
    id: int
    span: slice


def mentions(game: Game, regent: int, text: str) -> list[Mention]:
    sentence = Sentence(text, game.world.settings.words)
    values, found, at = Values(game, regent, sentence), [], 0
    while at < sentence.size:
        named = (
            (end, param.table, value.value)
            for param in _NAMED
            for end in range(at + 1, min(values.reach(param, at), at + _LONGEST_NAME) + 1)
            if isinstance(value := values.of(param, at, end), Value) and not value.stretch
        )
        end, table, id = max(named, key=lambda one: one[0], default=(at + 1, "", 0))
        found += [Mention(table, id, sentence.span(at, end))] if table else []
        at = end
    return found
