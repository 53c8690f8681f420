"""Leaving in a sheet only what a person sees there, and naming the rest."""

from collections.abc import Iterable
from itertools import groupby, product

from demesne.formats.tables.sheets import MAX_CELLS, Look, Merge, Sheet, cell_name
from demesne.model import Refusal
from demesne.model.names import listed

_MAX_LISTED = 12


def spread_merges(file: str, sheet: Sheet) -> set[int]:
    """Give a merged cell's value to each cell that it covers. Returns the rows that are only a banner."""
    merges = [
        Merge(rows[: max(sheet.height + 1 - rows.start, 0)], columns[: max(sheet.width - columns.start, 0)])
        for rows, columns in sheet.merges
    ]
    merges = [merge for merge in merges if merge.rows and merge.columns]
    if sum(len(rows) * len(columns) for rows, columns in merges) > MAX_CELLS:
        raise Refusal(f"{file} is damaged: its merged cells overlap.")
    for rows, columns in merges:
        for at in product(rows, columns):
            if at != (rows.start, columns.start):
                sheet.clear(at)
    filled = {number: sum(map(bool, cells)) for number, cells in sheet.rows.items()}
    margin = min((i for cells in sheet.rows.values() for i, cell in enumerate(cells) if cell), default=0)
    banners = set()
    for rows, columns in merges:
        first = rows.start, columns.start
        if sheet.text(first) and filled[rows.start] == 1 and len(columns) > 1 and columns.start <= margin:
            banners.add(rows.start)
            continue
        # A row that has nothing of its own only makes the row above it taller.
        for at in product(filter(filled.get, rows), columns):
            sheet.put(at, sheet.text(first), sheet.looks.get(first))
    return banners


def take_unseen(sheet: Sheet) -> list[str]:
    """Remove the hidden rows, and say what else is there that is not data."""
    rows = {number for number, cells in sheet.rows.items() if any(cells)}
    hidden = sheet.hidden_rows | sheet.filtered_rows
    cells: dict[Look, list[tuple[int, int]]] = {look: [] for look in Look}
    for at, look in sorted(sheet.looks.items()):
        if at[0] not in hidden:
            cells[look].append(at)
    struck_rows = {number for number, _ in cells[Look.STRUCK]} - rows
    struck = [at for at in cells[Look.STRUCK] if at[0] in rows]
    for number in hidden & rows:
        sheet.looks |= {(number, i): Look.INVISIBLE for i, cell in enumerate(sheet.rows.pop(number)) if cell}

    filtered = name_rows(sheet.filtered_rows & rows)
    unread = {
        "hidden by a filter": filtered and f"{filtered}. Clear the filter to import them",
        "hidden": name_rows(sheet.hidden_rows & rows),
        "hidden by a number format": _name_cells(cells[Look.INVISIBLE]),
        "struck through": listed(
            filter(None, [name_rows(struck_rows), _name_cells(struck), _parts(cells[Look.PARTLY_STRUCK])])
        ),
    }
    notes = [f"Not imported, being {cause}: {what}." for cause, what in unread.items() if what]
    if sheet.comments:
        notes.append(f"Comments are not imported: {_name_cells(sorted(sheet.comments))}.")
    if sheet.has_drawings:
        notes.append("Pictures, charts and text boxes are not imported.")
    if sheet.strikes_by_rule:
        notes.append("Cells that only conditional formatting strikes through are imported like any others.")
    return notes


def name_rows(numbers: Iterable[int], noun: str = "row") -> str:
    """The numbers in words, with each unbroken run as its first and last."""
    numbers = sorted(numbers)
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    names = [f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs[:_MAX_LISTED]]
    return _some(noun, names, len(numbers), sum(map(len, runs[_MAX_LISTED:])))


def _name_cells(cells: list[tuple[int, int]]) -> str:
    return _some("cell", [*map(cell_name, cells[:_MAX_LISTED])], len(cells), len(cells[_MAX_LISTED:]))


def _parts(cells: list[tuple[int, int]]) -> str:
    return f"part of {_name_cells(cells)}" if cells else ""


def _some(noun: str, names: list[str], count: int, more: int) -> str:
    return f"{noun}{'s' * (count > 1)} {listed(names + [f'{more:,} more'] * bool(more))}" if count else ""
