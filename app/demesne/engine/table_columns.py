"""Columns that a ruleset adds to a table, for what is not one of the entity's own values."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from demesne.engine.params import Param


class ExtraColumn(NamedTuple):
    """Its functions take the game and the row's entity. Columns are written in the order given."""

    headers: str
    """With bars between. The first is the one that is exported."""
    param: Param
    read: Callable[[Any, Any], Any] | None
    """None for a column that is only imported."""
    write: Callable[[Any, Any, Any], Iterable[str] | None]
    """Make the world agree with a cell, changing nothing if it does. It may give warnings."""
    is_list: bool = False
    """Whether several rows about one entity add up, as if their cells had been one."""
    is_alias: bool = False
    """Whether its value is another name for the province, by which tables can refer to it."""
