"""The things on the map and the people who own them.

Defaults are left out of saved campaigns, so changing one needs a migration. Adding a field does not.
"""

from decimal import Decimal
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, Struct
from msgspec.structs import fields
from shapely import MultiPolygon, Polygon

Amounts = dict[str, Decimal]
"""How much of each resource, such as `{"gold": Decimal("1.5")}`."""

Trait = int | str | bool
"""A value that only some rulesets know, kept in an entity's `traits`."""

Point = tuple[float, float]
"""A place on the map. The map is a plane on which y grows southwards."""

River = Literal["", "moderate", "large"]
Count = Annotated[int, Meta(ge=0, le=1_000_000)]
MAX_NAME = 200
Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]

UNKNOWN = 0
"""In a view, the regent of something whose owner the viewer does not know."""


class Entity(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """A row of one of the World's tables. Id 0 means that it has not been added yet.

    Entities refer to each other by id and so form no cycles, which spares the garbage collector.
    """

    table: ClassVar[str]
    references: ClassVar[dict[str, str]] = {}
    """The fields that hold another entity's id, and that entity's table."""

    id: int = 0

    def outlives(self, reference: str) -> bool:
        """Whether it still makes sense once what this field refers to is gone."""
        return any(field.name == reference and field.default is None for field in fields(self))


class Province(Entity, frozen=True, kw_only=True):
    table = "provinces"
    references = {"ruler": "regents", "occupier": "regents"}

    name: Name
    sea: bool = False
    terrain: str = "plains"
    level: Count = 0
    ruler: int | None = None
    occupier: int | None = None
    magic: Count | None = None
    """The source levels it can hold now; None derives them from terrain and level."""
    loyalty: int = 0
    prosperity: int = 0
    castle: Count = 0
    tax: str = ""
    race: str = ""
    goods: str = ""
    label: Point | None = None
    """Its seat, where its name stands and its roads meet; None for its middle."""
    note: str = ""
    secret_note: str = ""
    traits: dict[str, Trait] = {}


class Shape(Entity, frozen=True, kw_only=True):
    """The outline of the province with the same id, and the provinces that share an edge with it."""

    table = "shapes"
    references = {"id": "provinces"}

    outline: Polygon | MultiPolygon
    touching: tuple[int, ...] = ()


class Border(Entity, frozen=True, kw_only=True):
    """What lies between two provinces. A border with nothing on it is not stored."""

    table = "borders"
    references = {"low": "provinces", "high": "provinces", "course": "rivers"}

    low: int
    high: int
    river: River = ""
    bridge: bool = False
    road: bool = False
    link: bool = False
    """A strait or pass that joins provinces which do not touch."""
    blocked: bool = False
    course: int | None = None
    """The drawn river that lies between them. Without one, a river is drawn along the border."""
    road_name: Annotated[str, Meta(max_length=MAX_NAME)] = ""
    way: tuple[Point, ...] = ()
    """Where the road winds, on its way from the seat of `low` to that of `high`."""

    @property
    def needs_bridge(self) -> bool:
        return bool(self.river) and not self.bridge

    @property
    def has_open_road(self) -> bool:
        return self.road and not self.needs_bridge


class Course(Entity, frozen=True, kw_only=True):
    """A river as it is drawn, from its spring. The rules know only the borders that it lies on."""

    table = "rivers"

    points: Annotated[tuple[Point, ...], Meta(min_length=2)]
    name: Annotated[str, Meta(max_length=MAX_NAME)] = ""
    size: Literal["moderate", "large"] = "moderate"


PlaceKind = Literal[
    "", "city", "town", "village", "port", "castle", "tower", "temple", "mine", "ruin", "lair", "battlefield",
    "range", "forest", "sea", "region",
]  # fmt: skip
LABEL_KINDS: tuple[PlaceKind, ...] = ("range", "forest", "sea", "region")
"""These have no sign, and are only lettered."""


class Place(Entity, frozen=True, kw_only=True):
    """A named spot on the map, or a name written across it."""

    table = "places"

    name: Name
    at: Point
    kind: PlaceKind = ""
    note: str = ""
    secret: bool = False
    span: Annotated[float, Meta(ge=0)] = 0
    """The length of a label on the map; 0 for that of two provinces."""
    turn: Annotated[float, Meta(ge=-90, le=90)] = 0
    """Of a label, in degrees clockwise."""
    bend: Annotated[float, Meta(ge=-150, le=150)] = 0
    """The degrees through which a label curves: above 0 it arches."""


class Regent(Entity, frozen=True, kw_only=True):
    table = "regents"
    references = {"liege": "regents", "capital": "provinces"}

    name: Name
    realm: Annotated[str, Meta(max_length=MAX_NAME)] = ""
    """What the map calls their lands, if not by their own name."""
    abbreviation: Annotated[str, Meta(max_length=20)] = ""
    character_class: str = ""
    level: Count = 1
    treasury: Amounts = {}
    bloodline: Count = 0
    stability: int = 0
    court: Count = 0
    liege: int | None = None
    capital: int | None = None
    colour: Annotated[str, Meta(pattern="^(#[0-9a-fA-F]{6})?$")] = ""
    """Left empty, one is chosen that differs from the neighbours'."""
    arms: str = ""
    """A metal and a device, such as "gold chevron". Left empty, they are chosen too."""
    player: str = ""
    email: str = ""
    steward: Literal["", "builder", "merchant", "warlord", "schemer"] = ""
    secret_note: str = ""
    traits: dict[str, Trait] = {}


class Holding(Entity, frozen=True, kw_only=True):
    table = "holdings"
    references = {"province": "provinces", "regent": "regents", "contested_by": "regents"}

    province: int
    regent: int
    type: str
    level: Count = 0
    secret: bool = False
    contested: bool = False
    contested_by: int | None = None
    fortified: Count = 0
    traits: dict[str, Trait] = {}


class Unit(Entity, frozen=True, kw_only=True):
    """A body of troops or a ship."""

    table = "units"
    references = {"province": "provinces", "regent": "regents", "aboard": "units"}

    regent: int
    province: int
    type: str
    name: str = ""
    ship: bool = False
    aboard: int | None = None
    strength: Annotated[int, Meta(ge=1, le=100)] = 100
    unpaid: bool = False
    traits: dict[str, Trait] = {}


class Character(Entity, frozen=True, kw_only=True):
    """A lieutenant or another servant of a regent."""

    table = "characters"
    references = {"regent": "regents", "province": "provinces"}

    regent: int
    name: Name
    character_class: str = ""
    level: Count = 1
    province: int | None = None
    traits: dict[str, Trait] = {}


class Route(Entity, frozen=True, kw_only=True):
    """A trade route or a ley line. Its path follows the map as it is today."""

    table = "routes"
    references = {"regent": "regents", "start": "provinces", "end": "provinces"}

    regent: int
    start: int
    end: int
    kind: str = "land"
    secret: bool = False
    traits: dict[str, Trait] = {}


class Effect(Entity, frozen=True, kw_only=True):
    """Something that lasts, such as a project or a spell. The ruleset gives `kind` its meaning."""

    table = "effects"
    references = {"regent": "regents", "province": "provinces"}

    kind: str
    regent: int | None = None
    province: int | None = None
    params: dict[str, Any] = {}

    def outlives(self, reference: str) -> bool:
        return False
