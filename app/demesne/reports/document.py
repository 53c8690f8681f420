"""A report apart from its form. The page, the PDF, the chat text and the mail are all made from it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from demesne.engine import Game
from demesne.reports.readership import Readership


class Weight(IntEnum):
    """How strong a claim a block has to a place in the short text."""

    NONE = 0
    ROUTINE = 1
    NEWS = 2
    HEADLINE = 3
    RESULT = 4
    VITAL = 5


class Row(NamedTuple):
    cells: Sequence[str]
    note: str = ""
    """Small print under the row."""
    province: int | None = None
    tone: str = ""
    """One of "good", "bad", "total" and "order" (text to copy), or nothing."""
    label: str = ""
    """Who or what a row of one cell is about."""
    workings: Sequence[str] = ()
    """Small print that is too long to show unasked."""
    regent: int | None = None
    """Whose arms stand before it."""
    effect: int | None = None
    """The offer, event or other effect that it is about, which orders may answer."""
    aside: str = ""
    """What the short text keeps of its note."""


@dataclass(frozen=True)
class Block:
    """A table, or a list if its rows have one cell."""

    title: str
    rows: list[Row]
    headers: Sequence[str] = ()
    folded: bool = False
    """Whether it is for looking things up: closed on the page, and left off a player's PDF."""
    figures: bool = False
    """Whether the columns after the first hold amounts."""
    weight: Weight = Weight.NONE


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Report:
    game: Game
    """What its reader knows. The map is drawn from it."""
    title: str
    dateline: str
    sections: Sequence[Section]
    summary: Sequence[tuple[str, str]] = ()
    notes: Sequence[str] = ()
    regent: int | None = None
    domain: frozenset[int] = frozenset()
    """The provinces that the map outlines and opens on."""
    complete: bool = False
    """Whether it is the GM's, with every secret."""
    readership: Readership = "player"

    @property
    def subject(self) -> str:
        return f"{self.game.world.settings.name}, turn {self.game.turn}: {self.title}"


def sections(*drafts: tuple[str, Iterable[Block]]) -> list[Section]:
    """Without the blocks and sections that have nothing to say."""
    filled = [Section(title, [block for block in blocks if block.rows]) for title, blocks in drafts]
    return [section for section in filled if section.blocks]


def table(title: str, headers: Sequence[str], rows: Sequence[Row]) -> Block:
    """Without the columns that are empty in every row."""
    used = [column for column in range(len(headers)) if any(row.cells[column] for row in rows)]
    rows = [row._replace(cells=[row.cells[column] for column in used]) for row in rows]
    return Block(title, rows, [headers[column] for column in used])
