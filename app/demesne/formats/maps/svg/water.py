"""Which figures are water: by class, name, group or colour, or by what is painted under them."""

import colorsys
import re
from collections import Counter, defaultdict
from functools import lru_cache

import numpy as np
import shapely

from demesne.formats.maps.kinds import words
from demesne.formats.maps.svg.figures import Colour, FigureTable, outlines_of
from demesne.formats.terrain import names_water
from demesne.geo.coverage import Outline, polygonal

_WATER = r"(sea|ocean|water|lake|freshwater|meer|meere|ozean|wasser|oceano|mares|mers|agua|eau)s?"
_PARTS = r"(zone|province|region|territor(y|ie)|area|space|tile|bod(y|ie)|layer|base|bg|background|xx)s?"
_WATERS = re.compile(
    rf"((is|the|deep|shallow|open|inland|{_PARTS}|terrain|type) )?{_WATER}( ?{_PARTS})?( \d+)?"
)
_LAND = re.compile(rf"((is|{_PARTS}|terrain|type) )?(land|coast|island)s?( ?{_PARTS})?( \d+)?")
_WATERY_NAME = re.compile(
    r"\b(bay|gulf|lake|loch|straits?|channel|sound|bight|firth|fjord|lagoon|waters?|mare?)\b"
)


@lru_cache(maxsize=10_000)
def names_waters(name: str) -> bool:
    """Whether a class or a group's name says that it holds water, as "sea-zones" does."""
    return bool(_WATERS.fullmatch(words(name)))


def said_to_be_water(figure: FigureTable, caption: str = "") -> bool | None:
    """What the file's words make of a figure, the nearest first, or None if they say nothing."""
    if (said := _said_by(figure.naming.kinds)) is not None:
        return said
    # A sea's lettering may stray onto land, which has its own name and colour.
    caption = "" if figure.name and hue(figure.fill) and not is_blue(figure.fill) else caption
    for name in filter(None, (figure.name, figure.naming.code, caption)):
        is_watery = is_blue(figure.fill) and _WATERY_NAME.search(words(name))
        if names_waters(name) or names_water(words(name)) or is_watery:
            return True
    for group in reversed(figure.groups):
        if (said := _said_by((*group.naming.kinds, group.title))) is not None:
            return said
    return True if figure.groups and names_water(words(figure.groups[-1].title)) else None


@lru_cache(maxsize=10_000)
def _said_by(kinds: tuple[str, ...]) -> bool | None:
    if any(map(names_waters, kinds)):
        return True
    return False if any(_LAND.fullmatch(words(kind)) for kind in kinds) else None


def hue(colour: Colour | None) -> float | None:
    """In degrees. Greys, black and white have none."""
    if colour is None or max(colour) - min(colour) < 16:
        return None
    return 360 * colorsys.rgb_to_hsv(*colour)[0]


def is_blue(colour: Colour | None) -> bool:
    return 170 <= (hue(colour) or 0) <= 250


def _is_earthy(colour: Colour | None) -> bool:
    return colour is None or max(colour) - min(colour) < 40 or 15 <= (hue(colour) or 0) <= 170


class Waters:
    def __init__(
        self,
        provinces: list[FigureTable],
        oceans: set[FigureTable],
        others: list[FigureTable],
        captions: dict[FigureTable, str],
    ) -> None:
        """`oceans` are the provinces that the rest are drawn upon, and `others` the figures left out."""
        self._provinces, self._oceans = provinces, oceans
        self._paint = [figure for figure in others if figure.fill]
        self._tree = shapely.STRtree(outlines_of(self._paint))
        self._looks = {figure: figure for figure in provinces}
        self._looks |= self._seen_through([figure for figure in provinces if not figure.fill])
        said = {
            figure: figure in oceans or said_to_be_water(figure, captions.get(figure, ""))
            for figure in provinces
        }
        self.by_word = {figure for figure in provinces if said[figure]}
        unsaid = [figure for figure in provinces if said[figure] is None]
        self.by_look = {figure for figure in unsaid if self._shows_water(figure)}
        self.by_look |= self._by_colour(unsaid) or self._like_named_seas(unsaid)
        self.by_look = self.by_look or self._on_bare_page(unsaid)
        # Bare outlines on a blue page are not all water.
        if sum(not figure.fill for figure in self.by_look) > 0.75 * (len(provinces) - len(self.by_word)):
            self.by_look = set()

    def __contains__(self, figure: FigureTable) -> bool:
        return figure in self.by_word or figure in self.by_look

    def outline(self, figure: FigureTable) -> Outline:
        """An ocean ends at the ground painted under the provinces, which may reach past them."""
        if figure not in self._oceans:
            return figure.outline
        land = [each for each in self._provinces if each not in self]
        if not land or not self._paint:
            return figure.outline
        middles = shapely.point_on_surface(outlines_of(land))
        ground = [
            each.outline
            for each in (self._paint[index] for index in set(self._tree.query(middles, "within")[1].tolist()))
            if figure.order < each.order < land[0].order
            and not is_blue(each.fill)
            and not said_to_be_water(each)
        ]
        rest = polygonal(figure.outline.difference(shapely.union_all(ground))) if ground else figure.outline
        return figure.outline if rest.is_empty else rest

    def _seen_through(self, unpainted: list[FigureTable]) -> dict[FigureTable, FigureTable]:
        """The painted figure that shows over most of each unpainted one, such as a click layer's."""
        if not self._paint or not unpainted:
            return {}
        outlines = outlines_of(unpainted)
        bounds = shapely.bounds(outlines)
        grid = np.stack(np.meshgrid(*[np.linspace(0.1, 0.9, 5)] * 2), axis=-1).reshape(1, -1, 2)
        points = bounds[:, None, :2] + grid * (bounds[:, None, 2:] - bounds[:, None, :2])
        is_inside = shapely.contains_xy(outlines[:, None], points[..., 0], points[..., 1])
        spots = np.r_[shapely.points(points[is_inside]), shapely.point_on_surface(outlines)]
        owners = np.r_[np.nonzero(is_inside)[0], np.arange(len(outlines))]
        paint, spot = shapely.STRtree(spots).query(outlines_of(self._paint), predicate="contains")
        topmost = np.full(len(spots), -1)
        np.maximum.at(topmost, spot, paint)
        # The commonest sight of each figure comes last, and so stays.
        sights = reversed(Counter(zip(owners.tolist(), topmost.tolist(), strict=True)).most_common())
        seen = dict(sight for sight, _ in sights)
        return {unpainted[index]: self._paint[top] for index, top in seen.items() if top >= 0}

    def _shows_water(self, figure: FigureTable) -> bool:
        return self._looks[figure] is not figure and bool(said_to_be_water(self._looks[figure]))

    def _by_colour(self, unsaid: list[FigureTable]) -> set[FigureTable]:
        """Blue is water unless it is one colour of a political map."""
        fills = {figure: look.fill for figure, look in self._looks.items()}
        blue = {figure for figure in unsaid if is_blue(fills[figure])}
        known = Counter(fills[figure] for figure in self.by_word if fills[figure])
        rest = [figure for figure in self._provinces if figure not in blue and figure not in self.by_word]
        if any(map(is_blue, known)):
            alike = {figure for figure in blue if fills[figure] in known}
            is_plain = not self._oceans and all(_is_earthy(fills[figure]) for figure in rest)
            return blue if is_plain and rest and len({fills[figure] for figure in blue}) <= 3 else alike
        if not blue or not rest or len({fills[figure] for figure in blue}) > 3 or not self._fills_its_frame():
            return set()
        areas: dict[Colour | None, float] = defaultdict(float)
        for figure in rest:
            areas[fills[figure]] += figure.outline.area
        blue_area = sum(figure.outline.area for figure in blue)
        is_pale = all(sum(fills[figure] or ()) > 500 for figure in blue)
        is_wide = blue_area / len(blue) > 1.5 * sum(areas.values()) / len(rest) or (
            is_pale and len(areas) > 2
        )
        return blue if all(map(_is_earthy, areas)) or (is_wide and blue_area > max(areas.values())) else set()

    def _like_named_seas(self, unsaid: list[FigureTable]) -> set[FigureTable]:
        """The unpainted figures that show the same paint, of any colour, as most that are known to be sea."""
        unpainted = {figure: look.fill for figure, look in self._looks.items() if look is not figure}
        seas = [fill for figure, fill in unpainted.items() if figure in self.by_word]
        usual = {fill for fill, count in Counter(seas).items() if count > max(1, len(seas) / 2)}
        return {figure for figure in unsaid if unpainted.get(figure) in usual}

    def _on_bare_page(self, unsaid: list[FigureTable]) -> set[FigureTable]:
        """Under a click layer that covers the page, the page is sea if only the land is painted on it."""
        shown = Counter(look for figure, look in self._looks.items() if look is not figure)
        page = max(shown, key=lambda look: look.outline.area, default=None)
        if page is None or shown.total() < 0.9 * len(self._provinces) or shown[page] > 0.6 * shown.total():
            return set()
        covered = shapely.area(outlines_of(self._provinces)).sum()
        is_page = (
            page.outline.area > 0.95 * page.outline.envelope.area and 0.7 < covered / page.outline.area < 1.1
        )
        others = {look.fill for look in shown} - {page.fill}
        if not is_page or not others or any(map(is_blue, others)):
            return set()
        return {figure for figure in unsaid if figure.hidden and self._looks[figure].fill == page.fill}

    def _fills_its_frame(self) -> bool:
        """A map with its seas drawn does, and one of land alone has a ragged edge."""
        outlines = outlines_of(self._provinces)
        hull = shapely.GeometryCollection(outlines.tolist()).convex_hull
        return bool(shapely.area(outlines).sum() > 0.85 * hull.area)
