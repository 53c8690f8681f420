"""How far a line has been read as one wording, and how much had to be forgiven on the way."""

from typing import Any, NamedTuple

from demesne.formats.reading.frames import Piece
from demesne.model import Refusal


class Fault(NamedTuple):
    """Words that were not understood, and the parameter that they stand for, if any."""

    start: int
    end: int
    name: str = ""
    refusal: Refusal | None = None


class Reading(NamedTuple):
    at: int = 0
    values: tuple[tuple[str, Any], ...] = ()
    pieces: tuple[Piece, ...] = ()
    faults: tuple[Fault, ...] = ()
    unread: int = 0
    """The words that faults and free text have swallowed."""
    stretched: int = 0
    guessed: int = 0
    """Words supplied, and amounts that do not say what they are for."""
    drift: int = 0
    """Fillers, synonyms and pieces out of place."""
    omitted: bool = False
    padding: int = 0
    """Words passed over as padding, which count as stretched too."""
    relinked: int = 0
    """1 if a linking word was left out, or 2 if one was passed over. No reading may do both."""
    is_borrowed: bool = False
    """Whether its verb is a synonym."""
    after_filler: int = -1
    verb: tuple[int, int] | None = None
    sealed: bool = False
    """After free text only a clause in its declared words is looked for, or the text would lose its end."""

    @property
    def doubt(self) -> tuple[int, int, int, int]:
        return self.unread, self.stretched, self.guessed, self.drift
