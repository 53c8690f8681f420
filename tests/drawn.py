"""What a scene draws, by layer."""

from collections import defaultdict

from demesne.render.layout import Layout
from demesne.render.modes import find_mode
from demesne.render.scene import Scene
from demesne.render.sight import Sight
from demesne.render.style import load_style


class Record:
    """A surface that only remembers."""

    def __init__(self, sight):
        self.sight, self.calls, self._layer = sight, defaultdict(list), ""

    def begin(self, layer, province=0):
        self._layer = layer

    def __getattr__(self, method):
        return lambda *args, **options: self.calls[self._layer, method].append(args)

    def words(self, layer):
        return [args[2] for args in self.calls[layer, "text"]] + [
            args[0] for args in self.calls[layer, "letters"]
        ]

    def stamps(self, layer):
        return [stamp for args in self.calls[layer, "stamp"] for stamp in args]


def scene_of(game, style="atlas", mode="political", subject=None, switched=()):
    colouring = find_mode(game, mode).colour(game, subject)
    return Scene(
        game, Layout(game.world), colouring, load_style(style, switched=frozenset(switched)), subject
    )


def drawn(game, zoom, **options):
    """The whole map, with a typical province that many points wide."""
    scene = scene_of(game, **options)
    (left, top, right, bottom), scale = scene.layout.extent(), zoom / scene.chart.unit
    record = Record(
        Sight.from_corner(left, top, scale, int((right - left) * scale), int((bottom - top) * scale))
    )
    record.sheet = scene.draw(record)
    return record
