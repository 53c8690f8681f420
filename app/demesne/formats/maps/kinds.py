"""What a file's own words, such as a class or a layer's name, say that a line or a place is."""

import re
from functools import lru_cache
from typing import Literal

from demesne.model.entities import PlaceKind
from demesne.model.names import fold

LineKind = Literal["", "river", "road", "other"]

_RIVER = r"river|stream|creek|brook|waterway|watercourse|tributar(y|ie)|canal|fluss|fleuve|riviere|rio"
_ROAD = r"road|roadway|highway|motorway|street|trail|track|route|causeway|strassen?|camino|carretera"
_OTHER = (
    r"border|boundar(y|ie)|frontier|coast(line)?|shore(line)?|outline|grid(line)?|graticule|meridian|"
    r"parallel|equator|frame|neatline|legend|key|label|text|lettering|title|compass|scale|contour|relief|"
    r"hatch(ing)?|wave|arrow|wall|rail(way|road)?|ferr(y|ie)|shipping|connection|adjacenc(y|ie)|ley|"
    r"(sea|ship|trade) ?(route|lane)"
)
_LINES: dict[LineKind, str] = {"other": _OTHER, "river": _RIVER, "road": _ROAD}
_FILLERS = r"major|minor|main|large|small|big|path|line|layer|group|copy|and|\d+"
_PLACES: dict[PlaceKind, str] = {
    "ruin": r"ruin(ed)?|necropolis|tomb|burial|barrow|crypt",
    "battlefield": r"battle(field|ground)?",
    "lair": r"lair|dungeon|cave(rn)?|monster|den|dragon|brigand|pirate",
    "port": r"(sea)?port|harbou?r|dock",
    "castle": r"castle|fort(ress)?|keep|citadel|stronghold|palace",
    "tower": r"(watch)?tower|lighthouse",
    "temple": r"temple|shrine|church|cathedral|monaster(y|ie)|abbey|chapel|sacred",
    "mine": r"mine|quarr(y|ie)",
    "city": r"cit(y|ie)|capital|metropolis",
    "town": r"town|burg",
    "village": r"village|hamlet",
    "range": r"range|mountains",
    "forest": r"forest|wood",
    "sea": r"sea|ocean|gulf|bay",
    "region": r"region",
}
_PLACE_LAYERS = r"place|settlement|poi|site|landmark|location|marker|label"


@lru_cache(maxsize=10_000)
def words(name: str) -> str:
    """A name such as `SeaZones2` or `sea-zones` as plain lower-case words."""
    return fold(re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", name))


def _says(pattern: str, text: str) -> bool:
    return bool(re.search(rf"\b({pattern})(e?s)?\b", words(text)))


@lru_cache(maxsize=10_000)
def line_kind(text: str, is_name: bool = False) -> LineKind:
    """A class such as "river labels" is no river, but a line named "Coast Road" is a road."""
    kinds = [kind for kind, pattern in _LINES.items() if _says(pattern, text)]
    if is_name and kinds[1:]:
        return line_kind(words(text).split()[-1]) or kinds[1]
    # "Rivers and roads" leaves open which a line is.
    return "" if not kinds or kinds == ["river", "road"] else kinds[0]


def only_classes_a_line(name: str) -> bool:
    """Whether it is like "river 12" or "Major roads", which name nothing."""
    return all(re.fullmatch(rf"({_RIVER}|{_ROAD}|{_FILLERS})s?", word) for word in words(name).split())


def says_large(text: str) -> bool:
    return _says("large|major|great|big|navigable", text)


def place_kind(text: str) -> PlaceKind:
    return next((kind for kind, pattern in _PLACES.items() if _says(pattern, text)), "")


def names_places(layer: str) -> bool:
    return bool(place_kind(layer)) or _says(_PLACE_LAYERS, layer)
