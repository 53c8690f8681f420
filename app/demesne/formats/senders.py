"""Which regent a message is from."""

import re
from contextlib import suppress
from email.utils import parseaddr

from demesne.engine import Game
from demesne.engine.naming import find
from demesne.formats.messages import SIGNATURE, Message
from demesne.model import Refusal, Regent
from demesne.model.addresses import addresses
from demesne.model.names import fold, listed

_SUBJECT = re.compile(
    r"(?:(?:orders|notice) (?:for|of|from)|turn \d+:) ([^,:]+)$|([^,:]+?)(?:['’]s)? orders", re.IGNORECASE
)


def regents_writing_from(game: Game, sender: str) -> list[Regent]:
    """Those who have the sender's address."""
    address = parseaddr(sender)[1].casefold()
    regents = game.world.regents if "@" in address else ()
    return [regent for regent in regents if address in map(str.casefold, addresses(regent))]


def regents_called(game: Game, name: str) -> list[Regent]:
    """By their own name or their player's."""
    with suppress(Refusal):
        return [game.world.regents[find(game.world, "regents", name.strip(' "'))]]
    return [regent for regent in game.world.regents if regent.player and fold(regent.player) == fold(name)]


def author(game: Game, message: Message) -> Regent | None:
    """By the address, the sender's name, the subject or the signature: each narrows those before it."""
    signature = (line.text.strip("~") for line in message.lines if line.role == SIGNATURE)
    clues = (
        regents_writing_from(game, message.sender),
        regents_called(game, message.sender.partition("<")[0]),
        _in_subject(game, message.subject),
        [regent for name in signature for regent in regents_called(game, name)],
    )
    candidates: list[Regent] = []
    for named in filter(None, clues):
        candidates = [regent for regent in named if not candidates or regent in candidates] or candidates
        if len({regent.id for regent in candidates}) == 1:
            return candidates[0]
    return None


def impostor(game: Game, message: Message, regent: Regent) -> str:
    """Why orders for this regent should not be taken from this sender, if the address is another's."""
    owners = regents_writing_from(game, message.sender)
    if not owners or regent in owners:
        return ""
    names = listed(owner.name for owner in owners)
    return f"These are orders for {regent.name}, in a message from the address of {names}."


def _in_subject(game: Game, subject: str) -> list[Regent]:
    """As in "Orders for Wirt", "Wirt's orders" or a reply to a report, but not "War on Wirt"."""
    found = _SUBJECT.search(subject[:200])
    return regents_called(game, found[1] or found[2]) if found else []
