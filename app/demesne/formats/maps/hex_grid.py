"""The staggered rows or columns of hexes that Tiled and Worldographer both use."""

import math
from dataclasses import dataclass

from shapely import Polygon

from demesne.formats.terrain import set_terrain
from demesne.geo.atlas import Region

_QUARTER_LENGTH = 25
_HALF_BREADTH = round(_QUARTER_LENGTH * math.sqrt(3), 1)
_CORNERS = ((-2, 0), (-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1))


@dataclass(frozen=True)
class HexGrid:
    in_columns: bool
    """Hexes have flat tops and stand in columns; otherwise they have pointed tops and lie in rows."""
    shifted: int = 1
    """1 if the odd columns or rows, counted from 0, are pushed half a hex along; 0 if the even ones are."""
    first: tuple[int, int] = (0, 0)
    """The column and row that are numbered 01."""

    def point(self, quarters: float, halves: float) -> tuple[float, float]:
        """The spot so many quarters of a hex across the columns or rows, and so many halves along them."""
        across, along = quarters * _QUARTER_LENGTH, round(halves * _HALF_BREADTH, 1)
        return (across, along) if self.in_columns else (along, across)

    def region(self, column: int, row: int, terrain: str) -> Region:
        """A hex, named by its column and row from 0101 as on a printed map."""
        line, step = (column, row) if self.in_columns else (row, column)
        quarters, halves = 3 * line + 2, 2 * step + 1 + (line % 2 == self.shifted)
        outline = Polygon([self.point(quarters + across, halves + along) for across, along in _CORNERS])
        x, y = column - self.first[0] + 1, row - self.first[1] + 1
        region = Region(f"{x:02}{'' if max(x, y) < 100 else '.'}{y:02}", outline)
        set_terrain(region, terrain)
        return region
