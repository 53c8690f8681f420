"""SVG's lengths, transforms, lines and fill rules. Points are complex numbers."""

import math
import re
from typing import NamedTuple

import numpy as np
import shapely
import svgelements
from numpy.typing import NDArray
from shapely import MultiPolygon, Polygon
from svgelements import Matrix

from demesne.formats.maps.draft import MAX_COORDINATE
from demesne.formats.maps.svg.styles import Style
from demesne.geo.coverage import Outline, polygonal

Points = NDArray[np.complex128]
MALFORMED = (ValueError, TypeError, IndexError, AttributeError, ArithmeticError)
"""svgelements reports bad path data and transforms with any of these."""

_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_SIDES = {"left": "0%", "top": "0%", "center": "50%", "right": "100%", "bottom": "100%"}
_ALONG = np.linspace(0, 1, 7)[1:-1]
_CUBIC = np.array([math.comb(3, n) * _ALONG**n * (1 - _ALONG) ** (3 - n) for n in range(4)]).T


class Line(NamedTuple):
    points: Points
    is_closed: bool

    @property
    def ends_meet(self) -> bool:
        apart = abs(self.points[0] - self.points[-1])
        return self.is_closed or bool(apart <= 0.02 * np.abs(np.diff(self.points)).sum())


class Frame(NamedTuple):
    """What percentages and ems are measured against."""

    width: float
    height: float
    font_size: float = 16

    def length(self, text: str, whole: float) -> float:
        size = self.font_size
        found = svgelements.Length(text.lower()).value(96, whole, size, size / 2)
        return float(found) if isinstance(found, int | float) else 0.0

    def point(self, x: str, y: str) -> complex:
        return complex(self.length(x, self.width), self.length(y, self.height))

    def point_in(self, style: Style, x: str, y: str, default: str = "0") -> complex:
        return self.point(style.get(x, default), style.get(y, default))


def numbers(text: str) -> list[float]:
    return [float(number) for number in re.findall(_NUMBER, text)]


def view_box(style: Style) -> list[float] | None:
    box = numbers(style.get("viewBox", ""))
    return box if len(box) == 4 and min(box[2:]) > 0 else None


def viewport(style: Style, frame: Frame) -> tuple[Matrix, Frame]:
    """What fits a symbol or an inner drawing into its place, and the frame that its content has."""
    corner, size = frame.point_in(style, "x", "y"), frame.point_in(style, "width", "height", "100%")
    if not (box := view_box(style)):
        return Matrix.translate(corner.real, corner.imag), Frame(size.real, size.imag, frame.font_size)
    place = corner.real, corner.imag, size.real or box[2], size.imag or box[3]
    fit = svgelements.Viewbox.viewbox_transform(*place, *box, style.get("preserveAspectRatio"))
    return Matrix(fit), Frame(box[2], box[3], frame.font_size)


def transform(style: Style, frame: Frame, corner: complex = 0) -> Matrix:
    """An element's own transform, about its origin. `corner` is the top left of the frame."""

    def in_user_units(found: re.Match[str]) -> str:
        lengths = re.findall(rf"{_NUMBER}[a-z%]*", found[2])
        shift = frame.point(*(["0", *lengths] if found[1] == "y" else [*lengths, "0"])[:2])
        return f"translate({shift.real},{shift.imag})"

    matrix = Matrix(re.sub(r"translate(x|y|3d)?\s*\(([^)]*)\)", in_user_units, style["transform"].lower()))
    words = [*(style.get("transform-origin", "").lower().split() or ["0", "0"]), "center"][:2]
    if words[0] in ("top", "bottom") or words[1] in ("left", "right"):
        words.reverse()
    if origin := corner + frame.point(*(_SIDES.get(word, word) for word in words)):
        return (
            Matrix.translate(-origin.real, -origin.imag) * matrix * Matrix.translate(origin.real, origin.imag)
        )
    return matrix


def placed(points: Points, matrix: Matrix) -> Points:
    a, b, c, d, e, f = (float(matrix[index]) for index in range(6))
    moved = complex(a, b) * points.real + complex(c, d) * points.imag + complex(e, f)
    if not (np.abs(moved) < MAX_COORDINATE).all():
        raise ValueError("a coordinate is out of range")
    # Relative path data adds up to slightly different sums for the two sides of a border.
    return np.round(moved, 6)


def shape_line(tag: str, style: Style, frame: Frame) -> Line:
    """The outline of any shape but a path."""
    if tag in ("polygon", "polyline"):
        found = np.array(numbers(style.get("points", "")))
        return Line(found[:-1:2] + 1j * found[1::2], tag == "polygon")
    if tag == "line":
        return Line(np.array([frame.point_in(style, "x1", "y1"), frame.point_in(style, "x2", "y2")]), False)
    if tag == "rect":
        size = frame.point_in(style, "width", "height")
        corners = [0, size.real, size, 1j * size.imag] if min(size.real, size.imag) > 0 else []
        return Line(frame.point_in(style, "x", "y") + np.array(corners), True)
    radius = frame.length(style.get("r", "0"), math.hypot(frame.width, frame.height) / math.sqrt(2))
    radii = complex(radius, radius) if tag == "circle" else frame.point_in(style, "rx", "ry")
    angles = np.linspace(0, math.tau, 32, endpoint=False)
    around = (radii.real or radii.imag) * np.cos(angles) + 1j * (radii.imag or radii.real) * np.sin(angles)
    return Line(frame.point_in(style, "cx", "cy") + around, True)


def path_lines(data: str) -> tuple[list[Line], bool]:
    """The lines that path data draws up to its first error, and whether it has none."""
    path, is_whole = svgelements.Path(), True
    try:
        path.parse(data)
    except MALFORMED:
        is_whole = False
    lines: list[list[complex]] = []
    closed = set()
    for segment in path:
        if isinstance(segment, svgelements.Close):
            closed.add(len(lines) - 1)
        if isinstance(segment, svgelements.Move | svgelements.Close):
            lines.append([])
        elif isinstance(segment, svgelements.CubicBezier):
            controls = segment.start, segment.control1, segment.control2, segment.end
            lines[-1] += (_CUBIC @ [complex(point.x, point.y) for point in controls]).tolist()
        elif isinstance(segment, svgelements.Curve):
            along = np.linspace(0, 1, 17)[1:-1] if isinstance(segment, svgelements.Arc) else _ALONG
            lines[-1] += [complex(x, y) for x, y in segment.npoint(along)]
        lines[-1].append(complex(segment.end.x, segment.end.y))
    return [Line(np.array(line), number in closed) for number, line in enumerate(lines)], is_whole


def filled_area(rings: list[Points], even_odd: bool) -> Outline:
    """What the rings enclose under the fill rule `evenodd`, or else `nonzero`."""
    polygons = [Polygon(ring.view(np.float64).reshape(-1, 2)) for ring in rings]
    whole: Outline = polygons[0] if len(polygons) == 1 else MultiPolygon(polygons)
    if whole.is_valid:
        return whole
    edges = shapely.union_all(shapely.get_exterior_ring(polygons))
    faces = shapely.get_parts(shapely.polygonize([edges]))
    if not len(faces):
        return Polygon()
    middles = shapely.point_on_surface(faces)
    points = shapely.get_coordinates(middles).view(np.complex128).ravel()
    windings = np.zeros(len(faces), dtype=int)
    for ring, face in shapely.STRtree(middles).query(polygons).T.tolist():
        windings[face] += _winding(rings[ring] - points[face])
    return polygonal(shapely.coverage_union_all(faces[(windings % 2 if even_odd else windings) != 0]))


def _winding(ring: Points) -> int:
    """How many times a ring goes round zero."""
    return round(float(np.angle(np.roll(ring, -1) * ring.conj()).sum()) / math.tau)
