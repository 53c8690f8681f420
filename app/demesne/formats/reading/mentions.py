"""The provinces and people that a text names, wherever they stand in it."""

from functools import cache
from typing import NamedTuple

from demesne.engine import Game, Ref
from demesne.engine.ruleset import Ruleset
from demesne.formats.reading.values import Value, Values
from demesne.formats.reading.vocabulary import Sentence

_PEOPLE = [Ref("Name", table) for table in ("characters", "regents")]
_LONGEST_NAME = 8
_LONGEST_TEXT = 200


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
            for param in (_place(game.ruleset), *_PEOPLE)
            for end in range(at + 1, min(values.reach(param, at), at + _LONGEST_NAME) + 1)
            if isinstance(value := values.of(param, at, end), Value) and not value.stretch
        )
        end, table, id = max(named, key=lambda one: one[0], default=(at + 1, "", 0))
        found += [Mention(table, id, sentence.span(at, end))] if table else []
        at = end
    return found


@cache
def _place(ruleset: Ruleset) -> Ref:
    """As these rules name a province, which may be by the town in it."""
    params = (param for action in ruleset.actions for param in action.params().values())
    return next(one for one in params if isinstance(one, Ref) and one.table == "provinces" and not one.many)


def regent_called(game: Game, text: str) -> int | None:
    """The regent whose name the whole text is, in any form that an order may use."""
    if len(text.split()) > _LONGEST_NAME:
        return None
    found = Values(game, 0, sentence := Sentence(text[:_LONGEST_TEXT], game.world.settings.words))
    value = found.of(_PEOPLE[1], 0, sentence.size) if sentence.size else None
    return value.value if isinstance(value, Value) and not value.stretch else None
