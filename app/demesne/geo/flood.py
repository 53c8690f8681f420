"""The closed outline around a point of a scanned map."""

from typing import Any

import cc3d
import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from demesne.geo.trace import trace
from demesne.model import Point, Refusal

_WORKING_SIDE = 2400
_DARKER = 22
"""A line is this much darker than the paper around it, of 255."""
_CONTRAST = 42
"""A change of colour that is a border without a line."""
_GAPS = (1, 3, 6)
"""Half the breaks in a line that are closed, in pixels: the least that keeps the paint in."""


class Scan:
    """A picture's lines. Lettering and symbols inside an outline are passed over."""

    def __init__(self, picture: Image.Image, corner: Point, width: float) -> None:
        image = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")
        image.thumbnail((_WORKING_SIDE, _WORKING_SIDE))
        self._corner, self._pixel = np.array(corner), width / image.width
        grey, paper = (
            np.asarray(image.convert("L").filter(ImageFilter.GaussianBlur(radius)), np.int16)
            for radius in (0.6, 9)
        )
        smooth = np.asarray(image.filter(ImageFilter.GaussianBlur(1)), np.int16)
        steps = np.maximum.reduce(
            [np.abs(np.roll(smooth, 1, axis) - np.roll(smooth, -1, axis)).max(2) for axis in (0, 1)]
        )
        steps[[0, -1]], steps[:, [0, -1]] = 0, 0
        lines = (grey < paper - _DARKER) | (steps > _CONTRAST)
        self._lines = np.asarray(cc3d.dust(lines, 12, connectivity=8), bool)
        self._patches: dict[int, NDArray[Any]] = {}

    def outline_at(self, point: Point) -> list[Point]:
        """It takes in the line itself, so that neighbours overlap and leave no crack."""
        column, row = ((point - self._corner) / self._pixel).astype(int).tolist()
        if not (0 <= row < self._lines.shape[0] and 0 <= column < self._lines.shape[1]):
            raise Refusal("That spot is not enclosed by provinces, nor on the picture.")
        for gap in _GAPS:
            if (patch := self._patch(gap, row, column)) is not None:
                rows, columns = np.nonzero(patch)
                top, left = rows.min(), columns.min()
                inside = trace(patch[top : rows.max() + 1, left : columns.max() + 1].astype(np.int32), 1)[0]
                shell = shapely.get_exterior_ring(max(shapely.get_parts(inside), key=lambda part: part.area))
                # Lettering that touches the line leaves a notch, which this closes.
                ring = shapely.Polygon(shell).buffer(gap + 14).buffer(-10).exterior.simplify(0.8)
                points = np.add(ring.coords, (left, top)) * self._pixel + self._corner
                return [(x, y) for x, y in points.tolist()]
        raise Refusal("The picture has no closed outline around that spot. Draw this province by hand.")

    def _patch(self, gap: int, row: int, column: int) -> NDArray[np.bool_] | None:
        """None if it runs out to the picture's edge on more than two sides."""
        if gap not in self._patches:
            thick = Image.fromarray(self._lines.astype(np.uint8) * 255).filter(ImageFilter.BoxBlur(gap))
            self._patches[gap] = cc3d.connected_components(np.asarray(thick) == 0, connectivity=4)
        patches, own = self._patches[gap], self._patches[gap][row, column]
        if np.count_nonzero(patches == own) < 400 or not own:  # The click fell on lettering.
            near = patches[max(row - 16, 0) : row + 17, max(column - 16, 0) : column + 17]
            own = np.bincount(near[near > 0], minlength=1).argmax()
        patch = patches == own
        sides = sum(side.any() for side in (patch[0], patch[-1], patch[:, 0], patch[:, -1]))
        return patch if own and sides <= 2 and patch.mean() < 0.5 else None
