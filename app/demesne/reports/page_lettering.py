"""A map's names and markers at each zoom: laid out once, and again only where a reader knows more."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator

from demesne.render.layers import markers
from demesne.render.scene import LETTERING, OF_PROVINCES, Scene
from demesne.render.sheet import Sheet
from demesne.render.sight import Bounds, Sight
from demesne.render.situation import Situation
from demesne.render.svg import SvgSurface

PROVINCE_WIDTH = 100
"""A typical province's width on the grid of whole numbers that pages draw on."""
ZOOMS = (14, 28, 50, 82, 118)
"""The lettering is laid out for each, and a page shows the one that suits."""
_CLOSE = ZOOMS[-2:]
_SEEN_FROM_AFAR = ("armies", "capitals")
_NO_PROVINCE = 0
_Layer = Callable[[Sheet], Iterator[None]]


class _Level:
    """The lettering at one zoom, by province."""

    def __init__(self, sheet: Sheet, surface: SvgSurface, layers: Iterable[_Layer]) -> None:
        self.sight, self.room = surface.sight, sheet.room
        self.full, self.slight = defaultdict[int, str](str), defaultdict[int, str](str)
        self.claims = defaultdict[int, list[Bounds]](list)
        claimed = 0
        for _ in (step for draw in layers for step in draw(sheet)):
            for layer, province, markup, _at in surface.pieces:
                self.full[province] += markup
                if layer in _SEEN_FROM_AFAR:
                    self.slight[province] += markup
            if surface.pieces:
                self.claims[surface.pieces[0].province] += self.room.taken[claimed:]
                claimed = len(self.room.taken)
                surface.pieces.clear()


class Lettering:
    def __init__(self, scene: Scene, sight: Sight) -> None:
        self._scene, self._levels = scene, dict[int, _Level]()
        surface = SvgSurface(sight, "s", digits=0)
        for zoom in ZOOMS:
            surface.sight = _zoomed(sight, zoom / PROVINCE_WIDTH)
            self._levels[zoom] = _Level(scene.sheet(surface), surface, LETTERING)
        self._definitions, self._letters = surface.definitions, surface.letters_used

    def for_reader(
        self, own: Situation, shown: Collection[int], redone: set[int], plain: set[int]
    ) -> tuple[str, dict[int, str], set[str]]:
        """The definitions, the markup for each zoom, and the letters used.

        The `redone` provinces are lettered as the reader knows them. Close up, the `plain` ones get no name.
        """
        surface, by_zoom = SvgSurface(self._levels[ZOOMS[0]].sight, "o", digits=0), {}
        kept = {_NO_PROVINCE, *shown} - redone
        troubled = sorted(own.events(everyones=False).keys() & shown)
        armed = [id for id in sorted(redone) if own.game.world.units.by("province", id)]
        for zoom, level in self._levels.items():
            full = kept - plain if zoom in _CLOSE else kept
            parts = [markup for id, markup in level.full.items() if id in full]
            parts += [markup for id, markup in level.slight.items() if id in kept and id not in full]
            if redone or troubled:
                surface.sight = level.sight
                room = level.room.without(rect for id in redone for rect in level.claims.get(id, ()))
                for only, layers in (
                    (sorted(redone - plain), OF_PROVINCES),
                    ([id for id in armed if id in plain], [markers.draw_armies]),
                    (troubled, [markers.draw_events]),
                ):
                    sheet = Sheet(surface, self._scene.chart, own, room, only=only)
                    parts += _Level(sheet, surface, layers if only else ()).full.values()
            by_zoom[zoom] = "".join(parts)
        return self._definitions + surface.definitions, by_zoom, self._letters | surface.letters_used


def _zoomed(sight: Sight, factor: float) -> Sight:
    left, top, *_ = sight.bounds()
    width, height = (round(side * factor) for side in (sight.width, sight.height))
    return Sight.from_corner(left, top, sight.scale * factor, width, height)
