"""Orders set out in a table, whose cells are divided by bars or tabs."""

import re
from typing import NamedTuple

from demesne.model.names import fold

_COLUMN_NAMES = {
    "order": "order|orders|action|actions|command|details|description|what",
    "round": "round|rnd|action round|month",
    "regent": "regent|ruler|realm",
    "agent": "by|who|agent|lieutenant|lt|done by|character",
    "kind": "type|kind|slot|action type",
    "bid": "bid|bids",
    "place": "province|where",
    "number": "#|no|nr|number|",
    "note": "note|notes|comment|comments|why|cost|price",
}
_COLUMNS = {name: column for column, names in _COLUMN_NAMES.items() for name in names.split("|")}
_NOTHING = re.compile(r"\W*|n/?a|none|0", re.IGNORECASE)


class TableRow(NamedTuple):
    text: str
    """The row as a line of orders, or nothing if it has no order."""
    regent: str = ""
    agent: str = ""


def read_columns(text: str) -> list[str]:
    """What each column holds, if the line is the header of a table of orders."""
    names = [fold(cell.strip("*")) for cell in _cells(text)]
    columns = [_COLUMNS.get(name, name) for name in names]
    known = sum(name in _COLUMNS for name in names)
    return columns if "order" in columns and known > 1 and not any(map(str.isdigit, names)) else []


def read_row(text: str, columns: list[str]) -> TableRow | None:
    """A cell of a column that is not known stays in the order, so that it is read or refused."""
    cells = _cells(text)
    if not columns or len(cells) < 2:
        return TableRow(" - ".join(filter(None, cells))) if text.startswith("|") else None
    found: dict[str, list[str]] = {}
    for column, cell in zip(columns + [""] * len(cells), cells, strict=False):
        if not _NOTHING.fullmatch(cell) and not (column == "order" and cell.isdigit()):
            found.setdefault(column, []).append(cell)

    def take(column: str, form: str = "{}") -> str:
        return form.format(" - ".join(found.pop(column))) if column in found else ""

    if "order" not in found:
        # One cell alone is a heading across the table, or an indented line below it.
        alone = "".join(cells) if sum(map(bool, cells)) == 1 else ""
        return TableRow("" if alone.isdigit() else alone)
    take("number"), take("note")
    round = take("round", "{}: ")
    labels = f"Round {round}" if round[:1].isdigit() else round
    labels += re.sub(r"(?i)(?: actions?)?: $", " action: ", take("kind", "{}: "))
    order, regent, agent = take("order") + take("place", " in {}"), take("regent"), take("agent")
    order += take("bid", ", bid {}") + "".join(take(column, ", {}") for column in list(found))
    return TableRow(labels + order, regent, agent)


def _cells(text: str) -> list[str]:
    cells = text.removeprefix("|").removesuffix("|").split("|") if "|" in text else text.split("\t")
    return [cell.strip() for cell in cells]
