"""What an import did, and what it passed over."""

from collections import Counter
from dataclasses import dataclass, field

from demesne.formats.tables.rows import Row
from demesne.model import ChangeSet
from demesne.model.names import counted, listed

_NOUNS = {
    "provinces": "province",
    "regents": "regent",
    "holdings": "holding",
    "units": "unit",
    "characters": "lieutenant",
    "routes": "route",
    "borders": "border",
}


@dataclass
class ImportReport:
    summary: str
    warnings: list[str] = field(default_factory=list)
    changes: ChangeSet = field(default_factory=ChangeSet)
    doubts: dict[str, list[int]] = field(default_factory=dict)
    """Each name that found no one province, with the provinces that it may mean."""


class Warnings:
    """Each is given once for a table, however many of its rows call for it."""

    def __init__(self) -> None:
        self._lines: dict[tuple[str, str], tuple[str, set[int]]] = {}

    def add(self, text: str, row: Row | None = None) -> None:
        key, first = (row.grid.title, f"{row.place}") if row else ("", "")
        self._lines.setdefault((key, text), (first, set()))[1].add(row.line if row else 0)

    def texts(self) -> list[str]:
        return [
            f"{place}{f' and {len(lines) - 1} more' if len(lines) > 1 else ''}: {text}" if place else text
            for (_, text), (place, lines) in self._lines.items()
        ]


def summarise(changes: ChangeSet) -> str:
    # A bare border is not stored, but to the GM it was there all along.
    counts = Counter(
        ("Added" if change.before is None and change.table != "borders" else "Changed", change.table)
        for change in changes.changes
    )
    sentences = []
    for verb in ("Added", "Changed"):
        parts = [counted(counts[verb, table], noun) for table, noun in _NOUNS.items() if counts[verb, table]]
        if parts:
            sentences.append(f"{verb} {listed(parts)}.")
    return " ".join(sentences) or "Nothing changed."
