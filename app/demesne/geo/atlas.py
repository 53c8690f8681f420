"""A map apart from any campaign, as readers, the generator and the hex grid produce it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from demesne.geo.coverage import Outline
from demesne.model import Place, Point, Projection, River
from demesne.model.entities import Course
from demesne.model.names import counted


class Routine(str):
    """A note that only says what was read, and needs nobody's attention."""


def provinces_and_seas(are_seas: Iterable[bool]) -> str:
    """As in "10 provinces and 1 sea zone"."""
    count = Counter(are_seas)
    return counted(count[False], "province") + f" and {counted(count[True], 'sea zone')}" * bool(count[True])


@dataclass
class Region:
    name: str
    outline: Outline
    sea: bool = False
    values: dict[str, str] = field(default_factory=dict)
    """Cells as a provinces table would hold them, such as `terrain`, `level` and `ruler`."""
    label: Point | None = None


@dataclass
class Crossing:
    """What lies between two regions, given by their indexes."""

    one: int
    other: int
    river: River = ""
    bridge: bool = False
    road: bool = False
    link: bool = False
    blocked: bool = False
    course: int | None = None
    """An index into the rivers."""
    road_name: str = ""
    way: tuple[Point, ...] = ()
    """From `one` to `other`."""


@dataclass
class Realm:
    name: str
    colour: str = ""
    capital: int | None = None
    """An index into the regions."""
    title: str = ""
    """The realm's own name, if `name` is its ruler's."""


@dataclass
class Atlas:
    """Its regions' outlines form a valid coverage, on a plane where y grows southwards."""

    regions: list[Region]
    crossings: list[Crossing] = field(default_factory=list)
    realms: list[Realm] = field(default_factory=list)
    places: list[Place] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What was repaired or left out, for the user to read."""
    projection: Projection | None = None
    rivers: list[Course] = field(default_factory=list)
