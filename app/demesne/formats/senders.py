"""Which regent a message is from."""

from email.utils import parseaddr

from demesne.engine import Game
from demesne.formats.messages import SIGNATURE, Message
from demesne.model import Regent
from demesne.model.addresses import addresses
from demesne.model.names import fold, listed


def regents_writing_from(game: Game, sender: str) -> list[Regent]:
    """Those who have the sender's address."""
    address = parseaddr(sender)[1].casefold()
    regents = game.world.regents if "@" in address else ()
    return [regent for regent in regents if address in map(str.casefold, addresses(regent))]


def regents_called(game: Game, name: str) -> list[Regent]:
    """By their own name or their player's."""
    key = fold(name)
    return [
        regent for regent in game.world.regents if key and key in (fold(regent.name), fold(regent.player))
    ]


def author(game: Game, message: Message) -> Regent | None:
    """By the address, the sender's name, the subject or the signature: the first that names anyone."""
    owners = regents_writing_from(game, message.sender)
    subject = f" {fold(message.subject)} "
    clues = (
        owners,
        regents_called(game, message.sender.partition("<")[0]),
        [regent for regent in game.world.regents if fold(regent.name) and f" {fold(regent.name)} " in subject]
        if "orders" in subject or " notice for " in subject
        else [],
        [
            r
            for line in message.lines
            if line.role == SIGNATURE
            for r in regents_called(game, line.text.strip("~"))
        ],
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
