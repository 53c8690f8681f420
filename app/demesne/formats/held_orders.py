"""Holding back orders that the sentences around them qualify, correct or take back."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from itertools import takewhile

from demesne.engine import Game
from demesne.formats.mail import remarks
from demesne.formats.mail.courtesies import SIGN_OFF
from demesne.formats.mail.long_letters import MOST_LINES
from demesne.formats.mail.messages import COURTESY, LEAD_IN, SIGNATURE, Line
from demesne.formats.mail.remarks import Remark
from demesne.formats.order_headings import without_bullet
from demesne.formats.reading.mentions import regent_called
from demesne.formats.readings import order_verbs
from demesne.formats.written_order import COMMENT, LETTER, STRUCK, WrittenOrder
from demesne.model.names import fold

_LONGEST_REMARK = 400
_FARTHEST = 200
"""How many lines up a second thought can reach."""
_SMALL_PRINT = re.compile(r"intended (?:recipient|solely|only)|in error|confidential", re.IGNORECASE)
_ORDINALS = {"first": 0, "1st": 0, "second": 1, "2nd": 1, "third": 2, "3rd": 2}
_ORDINAL = re.compile(rf"\b({'|'.join(_ORDINALS)}) (?:one|order|action)\b")
_SEVERAL = re.compile(
    r"\b(?:all|everything|those|these|them|both|above|orders|ones|two|three|e?mail)\b"
    r"|(?<!make that )(?<!make it )\b\d+\b(?! (?:gb|rp|bp|gold))"
)
_AHEAD = re.compile(r":$|\b(?:below|following|next (?:one|order))\b")
_NOT_THESE = re.compile(r"^[^,.;]*\b(?:these|this|below|following|next|yet)\b[^,.;]*\W*$", re.IGNORECASE)
_SALUTATION = re.compile(r"(?:(?:my )?dear(?:est)?|to|greetings,?|hail,?|my) (.{2,80})[,:!]", re.IGNORECASE)
_FILLERS = {"the", "and", "for", "from", "with", "that", "this", "not", "please", "will"}


def with_doubts_held(
    game: Game, found: list[WrittenOrder], lines: Sequence[Line], headings: Collection[int]
) -> list[WrittenOrder]:
    """`headings` are the lines at which another regent's orders, or an attachment, begin."""
    return _Context(game, found, lines, headings).held() if any(one.draft for one in found) else found


class _Context:
    def __init__(
        self, game: Game, found: list[WrittenOrder], lines: Sequence[Line], headings: Collection[int]
    ) -> None:
        self._game, self._found, self._headings = game, found, headings
        self._lines = {line.number: line for line in lines}
        self._result = list(found)
        self._regent_called = cache(partial(regent_called, game))
        self._above: list[int] = []
        """The orders so far under this heading, as indexes of `found`."""

    def held(self) -> list[WrittenOrder]:
        small_print = False
        for at, written in enumerate(self._found):
            if at and self._heading_before(at):
                self._above = []
            if self._may_continue_letter(at):
                self._hold(at, [at - 1, *self._rest_of_letter(at)], Remark.CONTINUATION)
            elif self._greets_another_regent(written):
                self._hold(at, self._rest_of_letter(at), Remark.LETTER)
            if _is_order(written) and not self._withdraws(written):
                self._above.append(at)
                small_print = False
                if written.text.endswith("?") and not _ends_in_free_text(written):
                    self._result[at] = self._result[at].held(written.line, "it is written as a question")
            elif _is_sentence(written):
                small_print |= bool(self._above and _SMALL_PRINT.search(written.text))
                if not small_print:
                    self._weigh(at, written.text[-_LONGEST_REMARK:])
        return self._result

    def _may_continue_letter(self, at: int) -> bool:
        above, written = self._found[at - 1], self._found[at]
        if at - 1 not in self._above[-1:] or above.action != LETTER or above.text.endswith(('"', "”")):
            return False
        if above.length > 1 and self._regent_called(above.text.rpartition("¶")[2]) == above.regent:
            return False
        is_prose = not (written.passed or written.draft or SIGN_OFF.fullmatch(written.text))
        is_prose &= self._verbs.isdisjoint(fold(written.text).split()[:1])
        is_near = above.length > 1 or self._between(at) == (0, False)
        return (is_prose and is_near) or above.text.endswith(",")

    def _greets_another_regent(self, written: WrittenOrder) -> bool:
        found = not written.draft and _SALUTATION.fullmatch(written.text)
        return bool(found and self._regent_called(found[1]) not in (None, written.regent))

    def _rest_of_letter(self, start: int) -> range:
        """Down to the writer's name or, without that, to the end of the paragraph."""
        below = range(start + 1, min(start + MOST_LINES, len(self._found)))
        own = list(takewhile(lambda at: not self._heading_before(at), below))
        regent = self._found[start].regent
        unread = (at for at in own if not self._found[at].draft)
        signed = next((at for at in unread if self._regent_called(self._found[at].text) == regent), None)
        paragraph = list(takewhile(lambda at: not self._between(at)[0], own))
        return range(start, signed or start + 1 + len(paragraph))

    def _withdraws(self, written: WrittenOrder) -> bool:
        """As "Cancel my second order" does, though it starts like an order."""
        unread = not written.draft and not written.passed
        return unread and bool(remarks.second_thought(written.text[-_LONGEST_REMARK:], self._verbs))

    def _weigh(self, at: int, text: str) -> None:
        above = self._above[-_FARTHEST:]
        subjects = self._verbs.union(*(_telling_words(self._found[index].text) for index in above[-20:]))
        if thought := remarks.second_thought(text, subjects):
            self._reconsider(at, text, thought, above)
            return
        remark = self._introduction(text)
        if at - 1 in above[-1:] and not text.endswith(":"):
            following = self._found[at + 1 : at + 2]
            leads = bool(following) and _is_order(following[0]) and self._between(at + 1) <= self._between(at)
            trailing = remark if remark == Remark.CONDITION and not leads else None
            after = remarks.afterthought(text) or trailing
            if after and not (leads and remark and self._between(at)[0]):
                self._hold(at, self._meant(text, above), after)
                remark = remark if leads else None
        if remark:
            self._hold(at, self._below(at, remark), remark)

    def _reconsider(self, at: int, text: str, thought: Remark, above: list[int]) -> None:
        ahead = bool(_AHEAD.search(text))
        only_ahead = ahead and thought == Remark.WITHDRAWAL and _NOT_THESE.search(text)
        meant = [] if only_ahead else self._meant(text, above)
        self._hold(at, meant, Remark.WITHDRAWAL)
        if only_ahead:
            thought = self._introduction(text) or thought
        elif thought == Remark.WITHDRAWAL:
            if meant and not ahead:
                return
            thought = Remark.CORRECTION
        self._hold(at, self._below(at, thought), thought)

    def _introduction(self, text: str) -> Remark | None:
        remark = remarks.introduction(text, is_first=not self._above)
        if remark or not text.rstrip("*_ ").endswith(":"):
            return remark
        turn = re.search(r"\bturn (\d{1,6})\b", text, re.IGNORECASE)
        if turn and self._above and int(turn[1]) > self._game.turn:
            return Remark.PLAN
        return None if remarks.is_lead_in(text, self._names) else Remark.INTRODUCTION

    def _meant(self, text: str, above: list[int]) -> list[int]:
        """Those of the orders above that a sentence is about: all that it may be, if it does not say."""
        words = fold(text)
        if ordinal := _ORDINAL.search(words):
            return above[_ORDINALS[ordinal[1]] :][:1]
        if _SEVERAL.search(words):
            return above
        telling = _telling_words(text)
        named = [index for index in above if telling & _telling_words(self._found[index].text)]
        by_verb = [
            index for index in named if telling & self._verbs & _telling_words(self._found[index].text)
        ]
        return by_verb or named or ([] if telling & self._verbs else above[-1:])

    def _below(self, start: int, remark: Remark) -> Iterator[int]:
        """The orders that a sentence introduces: as far as they are laid out like the first of them."""
        first: tuple[int, bool, int] | None = None
        is_wide = remark in (Remark.PLAN, Remark.REPLACEMENT)
        for at in range(start + 1, len(self._found)):
            written = self._found[at]
            if self._heading_before(at) and (first or remark == Remark.INTRODUCTION):
                return
            if _is_order(written):
                gap, labelled = self._between(at)
                depth = self._depth(at)
                first = first or (gap, labelled, depth)
                outdented = depth < first[2] and depth <= self._depth(start)
                apart = not first[1] if labelled else gap > first[0]
                if not is_wide and (outdented or apart):
                    return
                yield at
            elif (
                _is_sentence(written)
                and remark != Remark.REPLACEMENT
                and self._starts_anew(at, first is None)
            ) or (first is None and at - start > _FARTHEST):
                return

    def _starts_anew(self, at: int, at_once: bool) -> bool:
        """Whether a sentence ends the reach of an earlier one. `at_once` if no order lies between them."""
        written = self._found[at]
        opens = written.passed == LEAD_IN or written.text.endswith(":")
        return opens and (not at_once or bool(re.search(r"orders|this turn", written.text, re.IGNORECASE)))

    def _hold(self, by: int, indexes: Iterable[int], remark: Remark) -> None:
        sentence = self._found[by]
        quoted = sentence.text if len(sentence.text) <= 60 else f"{sentence.text[:59]}…"
        for index in indexes:
            before = self._result[index]
            if before.replacement:
                before = replace(before, draft=before.replacement, replacement=None)
            held = before.held(sentence.line, f'line {sentence.line}, "{quoted}", {remark}')
            if held is not before:
                replacement = before.draft if remark == Remark.REPLACEMENT else None
                self._result[index] = replace(held, replacement=replacement)
                if not sentence.passed:
                    problem = "This is no order, and it casts doubt on those beside it."
                    self._result[by] = replace(sentence, problem=problem)

    def _skipped(self, at: int) -> range:
        """The numbers of the lines between an entry and the one before."""
        before = self._found[at - 1]
        return range(before.line + before.length, self._found[at].line)

    def _heading_before(self, at: int) -> bool:
        return any(number in self._headings for number in (*self._skipped(at), self._found[at].line))

    def _between(self, at: int) -> tuple[int, bool]:
        """How many blank lines stand right above an entry, and whether a label stands above those."""
        skipped = [self._lines[number].written for number in reversed(self._skipped(at))]
        return len(list(takewhile(lambda text: not text, skipped))), any(skipped)

    def _depth(self, at: int) -> int:
        line = self._lines[self._found[at].line]
        return len(line.indent.expandtabs(4)) + (without_bullet(line.text)[:1] != line.text[:1])

    @cached_property
    def _verbs(self) -> set[str]:
        return order_verbs(self._game)

    @cached_property
    def _names(self) -> set[str]:
        """Words by which a player may sort their orders."""
        names = [province.name for province in self._game.world.provinces]
        names += [action.name for action in self._game.ruleset.actions]
        return {word for name in names for word in fold(name).split()}


def _ends_in_free_text(written: WrittenOrder) -> bool:
    """A letter may well ask something."""
    values = written.draft.args.values() if written.draft else ()
    return ":" in written.text and any(isinstance(value, str) and value.endswith("?") for value in values)


def _is_order(written: WrittenOrder) -> bool:
    """One that is misspelt, struck out or dealt with still takes up its place."""
    misspelt = bool(written.action) and not written.text.endswith(":")
    return bool(written.draft) or misspelt or written.passed in (STRUCK, COMMENT)


def _is_sentence(written: WrittenOrder) -> bool:
    return written.passed in ("", COURTESY, LEAD_IN, SIGNATURE)


def _telling_words(text: str) -> set[str]:
    return {word for word in fold(text).split() if len(word) > 2} - _FILLERS
