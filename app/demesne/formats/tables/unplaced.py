"""Keeping the rows whose province is not on the map, so that the GM can place them later."""

from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from demesne.engine.game import Game
from demesne.engine.naming import name_of
from demesne.formats.tables.grids import Grid
from demesne.formats.tables.kinds import kinds_of
from demesne.formats.tables.numbers import Notation
from demesne.formats.tables.reader import RowReader
from demesne.formats.tables.rows import Row
from demesne.model.play import UnplacedRow

_MOST = 5000
"""Beyond this, the tables are of another map."""


def keep_unplaced(reader: RowReader, is_settled: Callable[[UnplacedRow], bool]) -> None:
    world, rows = reader.game.world, []
    for row, name in list(reader.unplaced.items())[:_MOST]:
        near = [
            id
            for id in reader.provinces.near(name)
            if id not in reader.listed and not world.provinces[id].sea
        ]
        rows.append(
            UnplacedRow(
                name,
                near[0] if near else None,
                row.grid.source,
                row.line,
                row.kind.title,
                row.cells,
                row.notation[:],
            )
        )
    earlier = [row for row in world.settings.unplaced if not is_settled(row)]
    world.update(world.settings, unplaced=(*earlier, *rows))


def revived(game: Game, rows: Iterable[UnplacedRow]) -> Iterator[Row]:
    kinds, grids = {kind.title: kind for kind in kinds_of(game)}, dict[str, Grid]()
    for row in (row for row in rows if row.kind in kinds):
        cells = {name: text for name, text in row.cells.items() if name in kinds[row.kind].columns}
        grid = grids.setdefault(row.source, Grid(row.source, []))
        yield Row(grid, row.line, kinds[row.kind], cells, Notation(*row.notation))


def renamed(game: Game, name: str, province: int) -> tuple[UnplacedRow, ...]:
    """The waiting rows, with the province's own name where they gave it that one."""
    kinds, own = (
        {kind.title: kind.columns for kind in kinds_of(game)},
        name_of(game.world, "provinces", province),
    )

    def mended(row: UnplacedRow) -> UnplacedRow:
        places = {
            key for key, column in kinds.get(row.kind, {}).items() if column.param.refers_to("provinces")
        }
        return replace(
            row,
            cells={key: own if key in places and text == name else text for key, text in row.cells.items()},
        )

    return tuple(map(mended, game.world.settings.unplaced))
