"""Trying out an import of tables. Arguments and results pickle, so that another process can do the work."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from demesne.engine import Game
from demesne.formats.tables.grids import Grid, read_grids
from demesne.formats.tables.importer import import_layouts
from demesne.formats.tables.kinds import kinds_of
from demesne.formats.tables.layout import Layout
from demesne.formats.tables.report import ImportReport, describe
from demesne.formats.tables.secrecy import Secrecy
from demesne.model import Refusal


class Reading(NamedTuple):
    """A Layout with its kind by title, since a ruleset's fields do not pickle."""

    grid: Grid
    header: int
    kind: str
    columns: tuple[str, ...]
    secrecy: Secrecy
    superseded_by: str


def read_files(paths: Sequence[Path], encoding: str | None) -> tuple[list[Grid], list[str]]:
    """The tables in the files that can be read, and why the others cannot."""
    grids, problems = [], []
    for path in paths:
        try:
            grids += read_grids(path, encoding)
        except Refusal as refusal:
            problems.append(str(refusal))
    return grids, problems


def rehearse_import(
    game: Game, readings: Sequence[Reading], meanings: Mapping[str, int]
) -> tuple[ImportReport, list[tuple[str, ...]]]:
    """What importing would do to the game, and its changes in words."""
    kinds = {kind.title: kind for kind in kinds_of(game)}
    layouts = [
        Layout(r.grid, r.header, kinds.get(r.kind), r.columns, r.secrecy, r.superseded_by) for r in readings
    ]
    report = import_layouts(game, layouts, meanings)
    return report, describe(game, report.changes)
