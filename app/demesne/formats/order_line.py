"""Reading a line of orders: the verb, names, numbers and amounts, in any order.

Every word must be accounted for, and a line with two readings is refused rather than guessed at.
Only what the writer knows is consulted.
"""

import re
from collections.abc import Iterator
from functools import cache, partial
from itertools import islice

from demesne.engine import Action, Game, Text
from demesne.engine.view import View
from demesne.engine.wording import write_order
from demesne.formats.plans import read_plan
from demesne.formats.reading.asides import after_its_reason, without_asides
from demesne.formats.reading.drafting import MOST_ORDERS, drafts, with_each_bid
from demesne.formats.reading.explaining import explain, missing_pieces
from demesne.formats.reading.frames import Frame, frames_of
from demesne.formats.reading.mentions import mentions
from demesne.formats.reading.progress import Reading
from demesne.formats.reading.rephrasing import rephrased
from demesne.formats.reading.respelling import respelt
from demesne.formats.reading.search import Search, TooTangled
from demesne.formats.reading.unreadable import Orders, Unreadable
from demesne.model import Order, Refusal
from demesne.model.names import listed

MAX_LINE_LENGTH = 1000
_JOINT = re.compile(r"(?:; *|\. +|,? +(?=(?:and|then) )|, +)(?:and +)?(?:then +)?", re.IGNORECASE)
_MOST_JOINTS, _MOST_WAYS = 8, 40
_EXCEPTION = re.compile(
    r"(.+ (?:except|but)(?: for| in)? ([^,]+)), (?:which (?:is|are|gets?|stays?)|where it is) (.+)",
    re.IGNORECASE,
)


def known_to(game: Game, regent: int) -> Game:
    return game if isinstance(game, View) else View(game, regent)


def read_line(game: Game, regent: int, text: str) -> Orders:
    """The draft orders that the text means, or Unreadable with the likeliest cause."""
    if len(text) > MAX_LINE_LENGTH:
        raise Unreadable(f"The line is longer than {MAX_LINE_LENGTH} characters.")
    view = known_to(game, regent)
    read, faults = _Deeds(view, regent).read, dict[str, Unreadable]()
    for wording in _plainer(view, regent, text):
        try:
            orders = read_plan(view, regent, wording, read)
        except Unreadable as fault:
            faults[wording] = fault
            continue
        if wording == text or all(_keeps_own_words(view, order, text) for order in orders):
            return orders
    definite = (fault for fault in faults.values() if fault.is_definite)
    raise next(definite, None) or faults.get(plainest(view, regent, text)) or faults[text]


def plainest(game: Game, regent: int, text: str) -> str:
    """The line spelt out and without its asides, in which what is still unclear stands out."""
    text = next(respelt(game, regent, text))
    return [text, *without_asides(game, regent, text)][-1]


def _plainer(game: Game, regent: int, text: str) -> Iterator[str]:
    """The line, and then other ways to say just the same."""
    yield text
    tried = {text}
    for way in _other_ways(game, regent, text):
        if way not in tried and len(tried) <= _MOST_WAYS:
            tried.add(way)
            yield way


def _other_ways(game: Game, regent: int, text: str) -> Iterator[str]:
    spelt = list(dict.fromkeys(respelt(game, regent, text)))[::-1]
    for one in spelt:
        yield from (one, *without_asides(game, regent, one))
    reasoned = [order for one in spelt if (order := after_its_reason(one))]
    for start in dict.fromkeys([*reasoned, spelt[-1], text, *spelt]):
        for one in rephrased(start):
            for way in respelt(game, regent, one):
                yield from (way, *without_asides(game, regent, way))


def _keeps_own_words(game: Game, order: Order, text: str) -> bool:
    """A name or a letter is never respelt, and a letter is never cut short."""
    params = game.actions[order.action].params() if order.action in game.actions else {}
    own = [(param, order.args.get(name, "")) for name, param in params.items() if isinstance(param, Text)]
    return all(
        words in text and not (param.long and words not in text[-len(words) - 2 :])
        for param, words in own
        if words
    )


def read_order(game: Game, regent: int, text: str) -> Order:
    """For a text that must be one order."""
    first, *others = read_line(game, regent, text)
    if others:
        raise Unreadable("This is more than one order.")
    return first


def readable_actions(game: Game) -> list[type[Action]]:
    """Actions that are switched off are read too, so that their quote can say so."""
    return list({**{action.id: action for action in game.ruleset.actions}, **game.actions}.values())


class _Deeds:
    def __init__(self, view: Game, regent: int) -> None:
        self._game, self._regent = view, regent
        self._actions = readable_actions(view)
        self._one = cache(self._read_one)
        self._joined = cache(self._read_joined)
        self._refusals: dict[str, Unreadable] = {}

    def read(self, text: str) -> Orders:
        try:
            if orders := self._joined(text, ""):
                return orders
        except TooTangled as refusal:
            raise Unreadable(str(refusal)) from refusal
        raise self._refusals.get(text) or Unreadable(
            explain=partial(explain, self._game, self._regent, text, self._actions)
        )

    def _read_joined(self, text: str, verb: str) -> Orders:
        """One deed, or several in a row. A later one may lean on the `verb` of the one before."""
        whole, _, swallowed = self._part(text, verb)
        if (whole and swallowed in ("", "letter")) or text in self._refusals:
            return whole
        if exception := _EXCEPTION.fullmatch(text):
            first, said, _ = self._part(exception[1], verb)
            rest = self._one(f"{said} {exception[3].rstrip('.')} in {exception[2]}")[0] if first else ()
            return first + rest if rest else ()
        found: dict[bool, list[Orders]] = {True: [], False: []}  # By whether only a comma parts them.
        for joint in islice(_JOINT.finditer(text), _MOST_JOINTS):
            before, after = text[: joint.start()], text[joint.end() :]
            first, said, swallowed = self._part(before, verb)
            rest = self._joined(after, said) if first and swallowed != "letter" else ()
            if not first and " " not in before and (rest := self._one(after)[0]):
                first = self._one(f"{before} {after.partition(' ')[2]}")[0]  # "Explore and claim 0302"
            if (
                first
                and rest
                and "?" not in before
                and not _moves_unsaid(self._game, first, rest, after)
                and _go_together(first, rest, joint[0], self._one(after)[1])
            ):
                found[joint[0].strip() == ","].append(first + rest)
        if not (ways := found[False] or found[True]):
            return whole
        return ways[0] if all(way == ways[0] for way in ways) else ()

    def _part(self, text: str, verb: str) -> tuple[Orders, str, str]:
        found = self._one(text)
        if verb and not (found[0] and found[1]):
            leaning = self._one(f"{verb} {text}")
            return ((), "", "") if leaning[2] else leaning
        return found

    def _read_one(self, text: str) -> tuple[Orders, str, str]:
        """Its orders, its verb, and "name" or "letter" if it has free text."""
        search = Search(self._game, self._regent, text)
        # A declared wording wins outright, so it is looked for first, which is quick.
        if not (found := _likeliest([*self._complete(search, exact=True)] or [*self._complete(search)])):
            return (), "", ""
        meanings: list[Orders] = []
        refusals = []
        for frame, reading in found:
            assert issubclass(frame.kind, Action)
            try:
                for values in with_each_bid(self._game, frame.kind, frame.values(self._game, reading.values)):
                    orders = drafts(self._game, self._regent, frame.kind, values, text)
                    meanings += [orders] * (orders not in meanings)
            except Refusal as refusal:
                refusals.append(Unreadable(str(refusal), frame.kind))
        if len(meanings) > 1:
            options = listed(
                (f'"{"; ".join(write_order(self._game, o) for o in m)}"' for m in meanings), "or"
            )
            refusals = [Unreadable(f"This could mean {options}.", meanings=meanings)]
        if refusals:
            self._refusals[text] = refusals[0]
            return (), "", ""
        frame, reading = found[0]
        verb = text[search.sentence.span(*reading.verb)] if reading.verb else ""
        is_letter = any(piece.follows_colon for piece in reading.pieces)
        return meanings[0], verb, "letter" if is_letter else "name" if reading.unread else ""

    def _complete(self, search: Search, exact: bool = False) -> Iterator[tuple[Frame, Reading]]:
        for action in self._actions:
            frames = (one for one in frames_of(action) if not exact or search.opens_as(one))
            for frame in filter(search.may_hold, frames):
                for reading in search.readings(frame, exact=exact):
                    # Without a verb, only the little words show that it is an order.
                    is_bare = not reading.verb and not frame.declared and reading.omitted
                    is_loose = reading.padding and not search.is_command(frame, reading)
                    if not (missing_pieces(frame, reading) or is_bare or is_loose):
                        yield frame, reading


def _go_together(first: Orders, rest: Orders, joint: str, own_verb: str) -> bool:
    """Whether two parts of a line are clearly separate orders."""
    if first == rest or len(first + rest) > MOST_ORDERS:
        return False
    # "Dan rules ... and musters ..." does not say who musters.
    manners = {(order.agent, order.round, order.realm) for order in first + rest}
    # Nor does "Rule law here and guild there, 2 RP" say which the bid is for.
    may_share = rest[-1].bid and not first[-1].bid and not own_verb
    # And "Disband the archers, units 4 and 5" is one order.
    is_apposite = joint.strip() == "," and "units" in first[-1].args and not own_verb
    return joint[0] in ";." or (len(manners) == 1 and not may_share and not is_apposite)


def _moves_unsaid(game: Game, first: Orders, rest: Orders, text: str) -> bool:
    """ "Found a town in Elm, beginning with a well" does not mean the only town that there is now."""
    here, there = first[-1].args.get("province"), rest[0].args.get("province")
    is_named = any(one.table == "provinces" for one in mentions(game, rest[0].regent, text))
    return bool(here and there) and here != there and not is_named


def _likeliest(found: list[tuple[Frame, Reading]]) -> list[tuple[Frame, Reading]]:
    """A declared wording wins outright. Otherwise word order decides only within one action."""
    least = min((reading.doubt for _, reading in found), default=None)
    found = [(frame, one) for frame, one in found if least and one.doubt[:3] == least[:3]]
    found = [(frame, one) for frame, one in found if not one.is_borrowed] or found
    drift = {frame.kind: one.drift for frame, one in sorted(found, key=lambda pair: -pair[1].drift)}
    is_exact = bool(least) and 0 in drift.values()
    return [(frame, one) for frame, one in found if one.drift == (0 if is_exact else drift[frame.kind])]
