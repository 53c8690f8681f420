"""Finding the several tables that share a sheet or file, side by side or one under another."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise, takewhile

from demesne.engine import Game
from demesne.formats.tables.cells import is_blank
from demesne.formats.tables.grids import Grid, Line
from demesne.formats.tables.kinds import header_key, kinds_of
from demesne.formats.tables.layout import Layout, likeliest
from demesne.formats.tables.secrecy import only_says_secret, says_public
from demesne.formats.tables.sheets import cell_name
from demesne.model import Refusal
from demesne.model.names import fold

MAX_TABLES = 200


def split_tables(game: Game, grid: Grid, chosen: Mapping[str, str] = {}) -> list[Grid]:
    """Each table keeps its columns where they were, with blanks in place of its neighbours."""
    parts = [] if grid.hidden or not grid.lines else list(_Splitter(game, chosen).split(grid))
    return [replace(part, part=_corner(part)) for part in parts] if len(parts) > 1 else [grid]


class _Splitter:
    def __init__(self, game: Game, chosen: Mapping[str, str]) -> None:
        self._game, self._chosen, self._kinds = game, chosen, kinds_of(game)
        self._words = {*map(header_key, chosen.values()), *(w for kind in self._kinds for w in kind.meanings)}
        self._names = {fold(row.name) for row in (*game.world.provinces, *game.world.regents)}

    def split(self, grid: Grid) -> Iterator[Grid]:
        for strip in self._side_by_side(grid):
            blocks = self._stacked(strip)
            for block in blocks:
                yield from self._side_by_side(block) if len(blocks) > 1 else [block]

    def _layout(self, grid: Grid) -> Layout | None:
        layout = likeliest(self._game, self._kinds, grid, self._chosen)
        return layout if layout and not layout.missing() else None

    def _side_by_side(self, grid: Grid) -> list[Grid]:
        """Cut at an empty column, if what follows is a table and more is understood that way."""
        titles = list(takewhile(lambda line: line.lone_text, grid.lines))
        width = max((len(line.cells) for line in grid.lines), default=0)
        lines = grid.lines[len(titles) :]
        filled = [at for at in range(width) if any(line.cell(at) for line in lines)]
        starts = [after for before, after in pairwise(filled) if after > before + 1][:MAX_TABLES]
        ends = pairwise([*starts, width])
        cuts = [start for start, end in ends if self._layout(_columns(grid, start, end, titles))]
        if not cuts:
            return [grid]
        strips = [_columns(grid, start, end, titles) for start, end in pairwise([0, *cuts, width])]
        return strips if sum(map(self._understood, strips)) > self._understood(grid) else [grid]

    def _understood(self, grid: Grid) -> int:
        layout = self._layout(grid)
        return len({*layout.columns} - {""}) if layout else 0

    def _stacked(self, grid: Grid) -> list[Grid]:
        """Cut above each new line of headers, and above the titles that lead to it."""
        lines, cuts, last = grid.lines, [0], -1
        for index, line in enumerate(lines):
            if last >= 0 and line.cells == lines[last].cells:
                continue
            if not (self._is_header(grid, line) or (last >= 0 and self._begins_other_table(lines, index))):
                continue
            # Headers can take two lines.
            if 0 <= last < index - 1:
                cuts.append(_top(lines, index, last))
            last = index
            if len(cuts) > MAX_TABLES:
                raise Refusal(f"{grid.source} has more than the limit of {MAX_TABLES} tables.")
        blocks, warning = [], list[Line]()
        for start, end in pairwise([*cuts, len(lines)]):
            # A line such as "GM only" stands over all that follows it.
            if says_public(lines[start].lone_text):
                warning = []
            blocks.append(replace(grid, lines=warning + lines[start:end]))
            warning = warning or [line for line in lines[start:end] if only_says_secret(line.lone_text)][:1]
        return blocks

    def _is_header(self, grid: Grid, line: Line) -> bool:
        if any(map(str.isdigit, line.cells)):
            return False
        keys = {header_key(cell.partition("(")[0]) for cell in line.cells if cell}
        return len(keys & self._words) > 1 and bool(self._layout(replace(grid, lines=[line])))

    def _begins_other_table(self, lines: list[Line], index: int) -> bool:
        """Whether, after a gap, words that name nothing in the campaign stand under a column of numbers."""
        line, above = lines[index], index - 1 - (index > 1 and bool(lines[index - 1].lone_text))
        is_apart = line.number - lines[above].number > index - above
        has_rows = any(below.number == line.number + 1 for below in lines[index + 1 : index + 2])
        if not (is_apart and has_rows) or line.lone_text or any(map(str.isdigit, "".join(line.cells))):
            return False
        pairs = zip(lines[above].cells, line.cells, strict=False)
        are_words = any(upper[:1].isdigit() and not is_blank(lower) for upper, lower in pairs)
        return are_words and self._names.isdisjoint(map(fold, line.cells))


def _top(lines: list[Line], header: int, earlier: int) -> int:
    """Where a table begins: after the last gap that only titles follow, or else at a title just above it."""
    top = header
    while top > earlier + 2 and lines[top - 1].lone_text:
        top -= 1
    for index in range(top, header + 1):
        if lines[index].number > lines[index - 1].number + 1:
            return index
    has_labels_above = header > earlier + 2 and lines[header - 1].number > lines[header - 2].number + 1
    return header - 1 if top < header or has_labels_above else header


def _columns(grid: Grid, start: int, end: int, titles: list[Line]) -> Grid:
    """A title at the far left, with none beside it, stands over all the tables."""
    first = min((line.cells.index(line.lone_text) for line in titles), default=0)
    lines = [line for line in titles if any(line.cells[start:end]) or (first == 0 and line.cells[0])]
    for number, cells in grid.lines[len(titles) :]:
        if any(cells[start:end]):
            lines.append(Line(number, [""] * start + cells[start:end]))
    return replace(grid, lines=lines)


def _corner(grid: Grid) -> str:
    number, cells = next((line for line in grid.lines if not line.lone_text), grid.lines[0])
    return cell_name((number, next(at for at, cell in enumerate(cells) if cell)))
