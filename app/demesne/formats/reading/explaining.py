"""Saying why a line cannot be read, from the order that it comes nearest to."""

from collections.abc import Sequence
from contextlib import suppress
from math import inf
from typing import Any

from rapidfuzz import fuzz

from demesne.engine import Action, Game
from demesne.engine.naming import UnknownName, is_everyday_word
from demesne.formats.reading.frames import Frame, frames_of
from demesne.formats.reading.progress import Fault, Reading
from demesne.formats.reading.search import Search, TooTangled
from demesne.formats.reading.unreadable import Unreadable
from demesne.formats.reading.vocabulary import is_weighty, usage
from demesne.model.names import fold, listed, near_misses

_MISSPELT = 75
"""How like a verb a word must be: "mvoe" is this like "move", and "correction" less like "coronation"."""


def explain(game: Game, regent: int, text: str, actions: Sequence[type[Action]]) -> Unreadable:
    search = Search(game, regent, text)
    if not (found := nearest(search, actions)):
        return Unreadable(_advice(game, text))
    (frame, reading), sentence = found, search.sentence
    assert issubclass(frame.kind, Action)
    faults = [(text[sentence.span(fault.start, fault.end)], fault) for fault in reading.faults]
    blamed = [(words, fault) for words, fault in faults if _is_to_blame(words, fault, len(faults))]
    causes = [str(fault.refusal) for _, fault in blamed]
    if strays := [f'"{words}"' for words, fault in faults if (words, fault) not in blamed]:
        causes.append(f"As {frame.kind.name}, it leaves {listed(strays)} unexplained.")
    if lacking := [
        frame.params[name].label for piece in missing_pieces(frame, reading) for name in piece.slots
    ]:
        causes.append(f'It does not give: {listed(lacking).lower()}. Is it like "{frame.kind.example}"?')
    is_guess = reading.is_borrowed and len(faults) > 1
    if _is_buried(reading) or is_guess or not (causes or "?" in text):
        return Unreadable(_advice(game, text))
    return Unreadable(" ".join(causes) or "It is written as a question.", frame.kind)


def nearest(
    search: Search, actions: Sequence[type[Action]], any_verb: bool = False
) -> tuple[Frame, Reading] | None:
    """The way in which the line comes closest to being one of these."""

    def distance(found: tuple[Frame, Reading]) -> tuple[int, ...]:
        frame, reading = found
        buried = 8 * (_is_buried(reading) and not any_verb)
        return (
            reading.unread + 2 * len(missing_pieces(frame, reading)) + buried,
            len(reading.faults),
            *reading.doubt,
        )

    frames = [f for action in actions for f in frames_of(action) if any_verb or search.may_have_verb(f)]
    # The likeliest come first, so that the rest can be given up early.
    frames.sort(key=lambda frame: search.sentence.heard[0].keys().isdisjoint(frame.pieces[0].openers or ()))
    best: tuple[Frame, Reading] | None = None
    with suppress(TooTangled):
        for frame in frames:
            readings = search.readings(frame, leeway=max(distance(best)[0], 1) if best else inf)
            found = [(frame, one) for one in readings if any_verb or _has_verb(frame, one)]
            best = min([best, *found] if best else found, key=distance, default=None)
    return best


def _is_buried(reading: Reading) -> bool:
    """A verb deep in a sentence is no sign that the sentence was meant as an order."""
    verb = reading.verb
    return not verb or any(fault.start < verb[0] and not fault.name for fault in reading.faults)


def _has_verb(frame: Frame, reading: Reading) -> bool:
    missing = missing_pieces(frame, reading)
    return (
        reading.verb is not None and frame.pieces[0] not in missing and all(piece.slots for piece in missing)
    )


def missing_pieces(frame: Frame, reading: Reading) -> list[Any]:
    filled = {name for name, _ in reading.values} | {fault.name for fault in reading.faults}
    filled |= {"province"} if usage(frame.kind.id).implied and reading.verb else set()
    return [
        piece
        for piece in frame.needed
        if piece not in reading.pieces and (piece.slots - filled or (not piece.slots and piece.keywords))
    ]


def _is_to_blame(words: str, fault: Fault, count: int) -> bool:
    """Whether the words were likely meant as that value, and are not just a stretch of prose in its place."""
    if fault.refusal is None or not isinstance(fault.refusal, UnknownName):
        return fault.refusal is not None
    is_prose = "," in words or any(is_everyday_word(word) or is_weighty(word) for word in words.split()[1:])
    return not is_prose and (count == 1 or words[0].isupper()) and not is_everyday_word(words)


def _advice(game: Game, text: str) -> str:
    examples = [action.example for action in game.ruleset.actions]
    verb = fold(text).partition(" ")[0]
    alike = [e for e in examples if fuzz.ratio(verb, fold(e.split()[0])) >= _MISSPELT]
    alike = alike or near_misses(text, examples)
    alike.sort(key=lambda example: -len(set(fold(example).split()) & set(fold(text).split())))
    hint = listed((f'"{example}"' for example in alike[:2]), "or")
    return "This is not an order that these rules know." + (f" Is it like {hint}?" if hint else "")
