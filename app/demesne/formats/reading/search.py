"""Finding a frame's pieces in a line. A reading accounts for every word, or says which it cannot."""

from collections.abc import Collection, Iterator
from functools import cached_property

from demesne.engine import Action, Flag, Game, Text
from demesne.engine.naming import UnknownName, is_everyday_word, is_province_name
from demesne.engine.params import Amount
from demesne.engine.wording import Slot
from demesne.formats.reading.frames import Frame, Maybe, Part, Piece, Term
from demesne.formats.reading.free_text import may_be_free
from demesne.formats.reading.progress import Fault, Reading
from demesne.formats.reading.values import Everywhere, Several, Value, Values
from demesne.formats.reading.vocabulary import WORDS, Phrase, Sentence, phrases, usage
from demesne.model import Refusal

_LONGEST_NAME = 24
"""In words and numbers. Lists and free text may be longer."""
_LONGEST_FAULT = 4
_WIDTH = 24
"""How many of the best readings so far are carried past each word."""
_MOST_PADDING = 5
_DETERMINERS = frozenset("the a an my our his her their this that s".split())
_LINKS = ("to", "from", "on", "with", "as")
"""Leaving out "in" or "of" turns no meaning."""
_MOST_STEPS = 150_000


class TooTangled(Refusal):
    pass


class Search:
    def __init__(self, game: Game, regent: int, text: str) -> None:
        self.sentence = Sentence(text, game.world.settings.words)
        self._values = Values(game, regent, self.sentence)
        self._names_a_place = [
            not is_everyday_word(key) and is_province_name(game.world, key) for key in self.sentence.keys
        ]
        """Such a word is never passed over as manners."""
        self._steps = 0
        self._lenient = self._exact = False

    def has_keywords(self, frame: Frame) -> bool:
        return not any(map(self.sentence.phrases.isdisjoint, frame.keywords))

    def opens_as(self, frame: Frame) -> bool:
        """Whether it starts as it must, to follow the frame's wording to the letter."""
        first = frame.pieces[0]
        openers = first.openers if first.needed and first.keywords else None
        return frame.declared and not (openers and openers.isdisjoint(self.sentence.heard[0]))

    def may_hold(self, frame: Frame) -> bool:
        """Whether it has words for all that the frame needs, and none that the frame has no use for."""
        if not (self.has_keywords(frame) and all(self._may_fill(frame, piece) for piece in frame.needed)):
            return False
        left = self._telling - self.sentence.covered_by(frame.phrases)
        return all(any(self._values.reach(param, at) > at for param in frame.params.values()) for at in left)

    @cached_property
    def _telling(self) -> set[int]:
        """The places of the words that cannot be passed over."""
        idle = (WORDS.openings, WORDS.fillers, WORDS.padding, WORDS.linking)
        return set(range(self.sentence.size)).difference(
            *(self.sentence.covered_by(phrases(one)) for one in idle)
        )

    def _may_fill(self, frame: Frame, piece: Piece) -> bool:
        slots = (part.name for part in piece.parts if isinstance(part, Slot))
        is_implied = piece.slots == {"province"} and usage(frame.kind.id).implied
        return is_implied or all(self._values.may_have(frame.params[name]) for name in slots)

    def may_have_verb(self, frame: Frame) -> bool:
        if frame.keywords:
            return self.has_keywords(frame)
        first = frame.pieces[0]
        if first.slots == {"side"}:
            return any(self._values.reach(frame.params["side"], at) > at for at in range(self.sentence.size))
        return not self.sentence.phrases.isdisjoint(first.openers or ())

    def readings(self, frame: Frame, leeway: float = 0, exact: bool = False) -> list[Reading]:
        """They may lack pieces. With `leeway` they may have faults, and that much `unread`.

        `exact` ones follow the wording to the letter.
        """
        size, self._lenient, self._exact = self.sentence.size, bool(leeway), exact
        heard = self.sentence.phrases
        pieces = [
            p for p in frame.pieces if not ((exact and p.loose) or any(map(heard.isdisjoint, p.keywords)))
        ]
        pieces = [p for p in pieces if leeway or self._may_fill(frame, p)]
        reached: list[list[Reading]] = [[] for _ in range(size + 1)]
        reached[0].append(Reading(drift=not frame.declared))
        for at in range(size):
            for so_far in sorted(reached[at], key=self._promise)[: _WIDTH // 4 if leeway else _WIDTH]:
                for reading in self._next(frame, pieces, so_far):
                    if (not leeway or reading.unread <= leeway) and not (exact and self._is_inexact(reading)):
                        reached[reading.at].append(reading)
        little = [piece for piece in frame.needed if not piece.slots and not piece.keywords]
        return [
            one._replace(guessed=one.guessed + sum(piece not in one.pieces for piece in little))
            for one in reached[size]
        ]

    def _is_inexact(self, reading: Reading) -> bool:
        """Free text is exact only after its colon."""
        has_colon = ":" in self.sentence.text and any(piece.follows_colon for piece in reading.pieces)
        return any(reading.doubt[1:]) or bool(reading.unread and not has_colon)

    def _promise(self, reading: Reading) -> tuple[int, ...]:
        return reading.unread, len(reading.faults), *reading.doubt

    def _next(self, frame: Frame, pieces: list[Piece], so_far: Reading) -> Iterator[Reading]:
        at, done = so_far.at, so_far.pieces
        if at and "?" in self.sentence.gap(at) and not self._lenient and not so_far.sealed:
            return
        filled = {name for name, _ in so_far.values} | {fault.name for fault in so_far.faults}
        last = max((piece.place for piece in done if piece.place is not None), default=-1)
        for piece in pieces:
            if piece in done or piece.slots & filled or (piece.is_subject and so_far.verb):
                continue
            if piece.openers is not None and piece.openers.isdisjoint(self.sentence.heard[at]):
                continue
            is_early = piece.place is not None and piece.place < last
            is_late = any(
                p.place < piece.place and p not in done
                for p in frame.needed
                if piece.place and p.place is not None
            )
            if (is_early or piece.loose) and (so_far.sealed or not issubclass(frame.kind, Action)):
                continue
            drift = is_early + piece.loose + (piece.place is None and last < 0)
            if self._exact and drift:
                continue
            start = so_far._replace(pieces=(*done, piece), drift=so_far.drift + drift)
            for reading in self._match(frame, piece.parts, start, at, is_late):
                if reading.at > at:
                    is_verb = not so_far.verb and piece.place is not None and _names_deed(piece)
                    yield reading._replace(verb=(at, reading.at)) if is_verb else reading
        if not (so_far.sealed or self._exact or self._names_a_place[at]):
            is_opening = not so_far.verb and all(piece.slots and not piece.is_subject for piece in done)
            for end in self._ends(phrases(WORDS.fillers + f"|{WORDS.openings}" * is_opening), at):
                yield so_far._replace(at=end, drift=so_far.drift + 1, after_filler=end)
            yield from self._past_padding(frame, so_far)
        if self._lenient:
            *others, stray = so_far.faults or [Fault(at, at)]
            joins = stray.end == at and not stray.name
            faults = (*others, stray._replace(end=at + 1)) if joins else (*so_far.faults, Fault(at, at + 1))
            yield so_far._replace(at=at + 1, faults=faults, unread=so_far.unread + 3)

    def _past_padding(self, frame: Frame, so_far: Reading) -> Iterator[Reading]:
        here, following, *_ = (*self.sentence.keys[so_far.at :], "")
        asks = not so_far.at and here in ("will", "shall", "must")
        if (
            so_far.padding >= _MOST_PADDING
            or self._names_a_place[so_far.at]
            or asks
            or (here not in ("and", "then", "so") and following in ("i", "we"))
        ):
            return
        passed = so_far._replace(padding=so_far.padding + 1, stretched=so_far.stretched + 1)
        for end in self._ends(phrases(WORDS.padding), so_far.at):
            values = (self._values.of(param, so_far.at, end) for param in frame.choices)
            if not any(isinstance(value, Value) and not value.is_free for value in values):
                yield passed._replace(at=end, after_filler=end)
        if so_far.relinked != 1 and (self.sentence.keys[so_far.at],) in phrases(WORDS.linking):
            yield passed._replace(at=so_far.at + 1, after_filler=so_far.at + 1, relinked=2)

    def is_command(self, frame: Frame, reading: Reading) -> bool:
        """Whether it has a true verb, and not one used as a noun, as in "the attack in Alder"."""
        first, keys = frame.pieces[0], self.sentence.keys
        at = reading.verb[0] if reading.verb else 0
        is_noun = at > 0 and keys[at - 1] in _DETERMINERS
        return bool(reading.verb) and first in reading.pieces and not is_noun

    def _ends(self, wanted: frozenset[Phrase], at: int) -> Collection[int]:
        here = self.sentence.heard[at]
        return () if wanted.isdisjoint(here) else {here[phrase] for phrase in wanted.intersection(here)}

    def _match(
        self, frame: Frame, parts: tuple[Part, ...], so_far: Reading, start: int, is_late: bool
    ) -> Iterator[Reading]:
        """`start` is where the piece began; `is_late` if pieces that come before it are still missing."""
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise TooTangled("The line is too tangled to read. Write one short order a line.")
        if self._exact and (so_far.drift or so_far.guessed):
            return
        if not parts:
            yield so_far
            return
        part, rest, at = parts[0], parts[1:], so_far.at
        if isinstance(part, Maybe):
            yield from self._match(frame, rest, so_far, start, is_late)
            yield from self._match(frame, (*part.parts, *rest), so_far, start, is_late)
            return
        if isinstance(part, Slot):
            following = self._fill(frame, part.name, so_far, start, is_late)
        else:
            following = self._say(part, so_far)
        for reading in following:
            yield from self._match(frame, rest, reading, start, is_late)
        is_text = isinstance(part, Slot) and isinstance(frame.params[part.name], Text)
        is_inside = start < at < self.sentence.size and not so_far.sealed and not is_text
        if is_inside and self.sentence.keys[at] in ("the", "my", "our", "a", "an"):
            past_article = so_far._replace(at=at + 1, drift=so_far.drift + 1)
            yield from self._match(frame, parts, past_article, start, is_late)
        elif is_inside and isinstance(part, Slot):
            for padded in self._past_padding(frame, so_far):
                if padded.relinked == so_far.relinked:
                    yield from self._match(frame, parts, padded, start, is_late)

    def _say(self, term: Term, so_far: Reading) -> Iterator[Reading]:
        if not term.own:
            yield so_far
            return
        for end in self._ends(term.own, so_far.at):
            is_exact = self.sentence.keys[so_far.at : end] in term.own
            yield so_far._replace(at=end, drift=so_far.drift + (not is_exact))
        if not so_far.sealed:
            for end in self._ends(term.synonyms, so_far.at):
                is_borrowed = so_far.is_borrowed or so_far.pieces[-1].place == 0
                yield so_far._replace(at=end, drift=so_far.drift + 1, is_borrowed=is_borrowed)
            is_link = term.first in _LINKS
            if so_far.pieces[-1].may_omit(term) and not (is_link and so_far.relinked == 2):
                relinked = 1 if is_link else so_far.relinked
                yield so_far._replace(guessed=so_far.guessed + 1, omitted=True, relinked=relinked)

    def _fill(self, frame: Frame, name: str, so_far: Reading, start: int, is_late: bool) -> Iterator[Reading]:
        param, piece, at = frame.params[name], so_far.pieces[-1], so_far.at
        may_fail = self._lenient and not isinstance(param, Flag) and name != "side"
        may_fail &= at > start or (piece.needed and not is_late and bool(so_far.verb))
        may_fail &= not piece.loose or (
            name == "_agent" and self.sentence.keys[start : start + 1] == ("command",)
        )
        if self._values.reach(param, at) == at and not may_fail:
            return
        table, is_marked = getattr(param, "table", ""), at > start
        is_astray = not is_marked and (is_late or so_far.guessed or so_far.drift)
        if table in ("regents", "characters") and is_late and not so_far.verb and not is_marked:
            return  # Whoever is named before the verb is doing it, as in "Duke declares war".
        if isinstance(param, Amount) and is_late and not is_marked and piece.needed and len(piece.parts) == 1:
            return
        more = usage(frame.kind.id)
        manner = (
            "agent"
            if name == "_agent"
            else "counted"
            if name == more.counted
            else "several" * (name in more.several)
        )
        is_long = isinstance(param, Text) or getattr(param, "many", False)
        longest = self.sentence.size if is_long else 5 if isinstance(param, Flag | Amount) else _LONGEST_NAME
        reach = max(self._values.reach(param, at), at + _LONGEST_FAULT * may_fail)
        for end in range(at + 1, min(at + longest, reach, self.sentence.size) + 1):
            found = self._values.of(param, at, end, manner)
            if isinstance(found, Value):
                if found.is_free and (
                    is_late or not may_be_free(self._values, self.sentence, frame, param, so_far, end)
                ):
                    continue
                if (
                    table == "regents"
                    and is_astray
                    and end == at + 1
                    and is_everyday_word(self.sentence.keys[at])
                ):
                    continue
                runs_on = (
                    table in ("regents", "characters")
                    and end < min(reach, self.sentence.size)
                    and self.sentence.keys[end].isalpha()
                    and ":" not in self.sentence.gap(end)
                )
                if runs_on and self._values.of(param, at, end + 1, manner) == found:
                    continue  # "Mara Voss" is one person.
                has_counts = isinstance(found.value, Several) and any(count for _, count in found.value.items)
                if has_counts and "count" in dict(so_far.values):
                    continue
                yield self._with(name, found, so_far, end)
            elif may_fail and end - at <= _LONGEST_FAULT:
                cost = 2 * (end - at) - (not isinstance(found, UnknownName))
                faults = (*so_far.faults, Fault(at, end, name, found))
                yield so_far._replace(at=end, faults=faults, unread=so_far.unread + cost)

    def _with(self, name: str, found: Value, so_far: Reading, end: int) -> Reading:
        piece = so_far.pieces[-1]
        is_vague = name == "_spent" or piece.is_subject or isinstance(found.value, Several | Everywhere)
        is_name = not piece.follows_colon and self.sentence.gap(end)[:1] in (",", "(")
        return so_far._replace(
            at=end,
            values=(*so_far.values, (name, found.value)),
            unread=so_far.unread + found.is_free * (end - so_far.at),
            stretched=so_far.stretched + found.stretch,
            guessed=so_far.guessed + is_vague * (2 if name == "_spent" else 1),
            drift=so_far.drift + (name == "province" and self.sentence.keys[so_far.at] in ("my", "our")),
            sealed=so_far.sealed or (found.is_free and not is_name),
        )


def _names_deed(piece: Piece) -> bool:
    return (
        not piece.slots and bool(piece.keywords)
        if piece.place
        else not piece.slots or piece.slots == {"side"}
    )
