"""The choices that a user can make about how a map file is read."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class MapOptions:
    fields: dict[str, str] = field(default_factory=dict)
    """Which of the file's properties give "name", "ruler", "terrain" and "level"."""
    groups: tuple[str, ...] | None = None
    """The groups or layers that hold provinces; None lets the reader choose."""
    names: Path | None = None
    """A picture's colour table."""
    tolerance: float | None = None
    """The widest gap to weld, as a share of a typical province's width; None lets the reader choose."""
    add_seas: bool = False
    """Fill the water around the land with named sea provinces."""


@dataclass(frozen=True)
class MapChoices:
    """What a file offers for `MapOptions`, and what the reader chose."""

    properties: tuple[str, ...] = ()
    groups: tuple[str, ...] = ()
    chosen: MapOptions = field(default_factory=MapOptions)
