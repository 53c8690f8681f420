"""Which regent a message is from, and whose orders its sender may give."""

import re
from contextlib import suppress

from demesne.engine import Game
from demesne.engine.naming import by_other_name, find, is_everyday_word, is_province_name
from demesne.formats.mail.messages import SIGNATURE, Line, Message, name_and_address
from demesne.formats.reading.mentions import regent_called
from demesne.model import Refusal, Regent
from demesne.model.addresses import addresses
from demesne.model.names import fold, listed

_SUBJECT = re.compile(
    r"(?:(?:orders|notice) (?:for|of|from)|turn \d+:) ([^,:(]+?)(?:,? \(?turn \d+\)?| \(.*\))?$"
    r"|([^,:]+?)(?:['’]s)?(?: turn \d+)? orders",
    re.IGNORECASE,
)
_FILLER = re.compile(r"\b(?:orders?|actions?|for|turn ?\d*|t?\d+)\b")
_NO_HEADING = 'Put a "Regent: name" heading above this order.'


class Speaker:
    """Whose orders a message is giving, as it is read from the top down."""

    def __init__(self, game: Game, message: Message, by_heading_only: bool) -> None:
        self._game, self._message = game, message
        self.regent: int | None = None
        self.problem = _NO_HEADING
        """Why there is no regent."""
        self._named: set[int] = set()
        self._accepted: set[int] = set()
        if not by_heading_only:
            self._find_author()

    def name(self, name: str, line: int) -> None:
        """As a "Regent:" heading does."""
        if regent := self._called(name, line):
            self.choose([regent])

    def accept(self, name: str, line: int) -> None:
        """As the GM does, whoever sent the message."""
        if regent := self._called(name, line):
            self._accepted.add(regent.id)
            self.choose([regent])

    def choose(self, regents: list[Regent]) -> None:
        """A player's name may stand for several."""
        first = regents[0]
        self.problem = "" if first.id in self._accepted else _objection(self._game, self._message, first)
        self.problem = self.problem or _NO_HEADING * (len(regents) > 1)
        self.regent = None if self.problem else first.id
        self._named.add(first.id)

    def follow(self, name: str, line: int) -> bool:
        """Whether "Orders for Alder" is a heading, when Alder is a realm but may be meant as the province."""
        named = _by_other_name(self._game, name)
        if not named:
            return False
        if self.regent in (None, named[0].id) or not is_province_name(self._game.world, name):
            self.choose(named)
        elif _objection(self._game, self._message, named[0]):
            return False
        else:
            self.regent = None
            self.problem = f"Its heading, on line {line}, may mean a realm or a province. {_NO_HEADING}"
        return True

    def open_attachment(self, stem: str) -> None:
        if named := _in_file_name(self._game, stem):
            self.choose(named)
        elif len(self._named) > 1:
            self._find_author()

    def _called(self, name: str, line: int) -> Regent | None:
        try:
            return self._game.world.regents[find(self._game.world, "regents", name)]
        except Refusal as refusal:
            if id := regent_called(self._game, name):
                return self._game.world.regents[id]
            self.regent, self.problem = None, f"Its heading, on line {line}, is unclear. {refusal}"
            return None

    def _find_author(self) -> None:
        try:
            self.regent = _author(self._game, self._message).id
        except Refusal as refusal:
            self.regent, self.problem = None, str(refusal)


def regents_called(game: Game, name: str) -> list[Regent]:
    """By their own name, their player's, or a realm or abbreviation that could hardly mean anything else."""
    name = name.strip(' "')
    if not (others := _by_other_name(game, name)):
        with suppress(Refusal):
            return [game.world.regents[find(game.world, "regents", name)]]
    played = game.world.regents.by("folded.player", fold(name)) if fold(name) else []
    return played or ([] if is_everyday_word(name) or is_province_name(game.world, name) else others)


def _by_other_name(game: Game, name: str) -> list[Regent]:
    return [game.world.regents[id] for id in by_other_name(game.world, name)]


def _is_abbreviation(regent: Regent, name: str) -> bool:
    return fold(name) == fold(regent.abbreviation) and fold(name) not in map(
        fold, (regent.name, regent.player)
    )


def _in_file_name(game: Game, stem: str) -> list[Regent]:
    """As in "Wirt" or "wirt-orders-3"."""
    name = _FILLER.sub("", fold(stem))
    return regents_called(game, stem) or regents_called(game, name) if name.strip() else []


def regents_of(game: Game, sender: str) -> list[Regent]:
    """Those who have the sender's address or, in a chat, the sender's name."""
    name, address = name_and_address(sender)
    if not address:
        return regents_called(game, name)
    known = [(regent, one.casefold()) for regent in game.world.regents for one in addresses(regent)]
    found = [regent for regent, one in known if one == address]
    return found or [regent for regent, one in known if _untagged(one) == _untagged(address)]


def closing_name(game: Game, message: Message) -> Line | None:
    """A name that signs the message without a "Thanks" above it."""
    last = next((line for line in reversed(message.lines) if line.text and not line.role), None)
    return last if last and not last.text.endswith(":") and regents_called(game, last.text[:100]) else None


def _author(game: Game, message: Message) -> Regent:
    """The one regent whom the address, the sender's name, the subject and the signature agree on."""
    signature = [line for line in message.lines if line.role == SIGNATURE]
    signature += filter(None, [closing_name(game, message)])
    owners = regents_of(game, message.sender)
    subject = _in_subject(message.subject)

    def signed(name: str) -> list[Regent]:
        """A known player's own initials may be the abbreviation of somebody else."""
        found = regents_called(game, name)
        return [one for one in found if not owners or one in owners or not _is_abbreviation(one, name)]

    clues = [
        signed(name_and_address(message.sender)[0]),
        _in_file_name(game, message.file),
        regents_called(game, subject),
        [regent for line in signature for regent in signed(line.text[:100].strip("~"))],
    ]
    if not any(clues):
        clues = [[one for one in _by_other_name(game, subject) if not owners or one in owners]]
    for named in filter(None, (owners, *clues)):
        if all(objections := [_objection(game, message, regent) for regent in named]):
            raise Refusal(objections[0])
    ids = [{regent.id for regent in named} for named in clues if named] or [{owner.id for owner in owners}]
    agreed = set.intersection(*ids)
    agreed = agreed & {owner.id for owner in owners} or agreed
    regents = [game.world.regents[id] for id in agreed]
    if len(allowed := [regent for regent in regents if not _objection(game, message, regent)]) != 1:
        raise Refusal(_forwarded(game, message) or _NO_HEADING)
    return allowed[0]


def _objection(game: Game, message: Message, regent: Regent) -> str:
    """Why orders for this regent should not be taken from this message, if another player sent it."""
    for sender in (*message.carriers, message.sender):
        owners = regents_of(game, sender)
        if owners and not any(_same_player(owner, regent) for owner in owners):
            whom = listed(dict.fromkeys(owner.name for owner in owners))
            source = f"the address of {whom}" if "@" in sender else whom
            return f"These are orders for {regent.name}, in a message from {source}."
    return _forwarded(game, message)


def _forwarded(game: Game, message: Message) -> str:
    """What a player passes on from someone else, such as the GM's examples, is not their orders."""
    writers = regents_of(game, message.sender) or regents_called(game, name_and_address(message.sender)[0])
    for carrier in message.carriers if message.sender and not writers else ():
        if owners := regents_of(game, carrier):
            return f"{owners[0].name} only passed this on, from {message.sender}."
    return ""


def _same_player(owner: Regent, regent: Regent) -> bool:
    """A player's second regent may have their name and no address of its own."""
    namesakes = bool(owner.player) and fold(owner.player) == fold(regent.player)
    mine, theirs = ({_untagged(one.casefold()) for one in addresses(who)} for who in (owner, regent))
    return owner.id == regent.id or bool(mine & theirs) or (namesakes and not (mine and theirs))


def _untagged(address: str) -> str:
    return re.sub(r"\+[^@]*@", "@", address)


def _in_subject(subject: str) -> str:
    """The name in "Orders for Wirt", "Wirt's orders" or a reply to a report, but not in "War on Wirt"."""
    found = _SUBJECT.search(subject[:200])
    return found[1] or found[2] if found else ""
