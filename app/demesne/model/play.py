"""The state of play: settings, the clock, orders and the records of what happened."""

from decimal import Decimal
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from demesne.model.blob import Blob
from demesne.model.entities import Amounts, Entity, Point


class Background(Struct, frozen=True):
    """A picture under the map, to trace."""

    picture: Blob
    corner: Point
    width: float
    opacity: float = 0.6


class Projection(Struct, frozen=True):
    """How a GIS's coordinates were laid on the map's plane, so that an export can put them back."""

    crs: str = ""
    """The name of the coordinate system, if the file gave one."""
    scale: Point = (1.0, 1.0)
    """The plane's units in one of the file's, eastwards and northwards."""
    decimals: int | None = None
    """The places to which the plane's coordinates were rounded."""
    wrapped: bool = False
    """Whether western longitudes were continued past 180 degrees, to keep the map in one piece."""


class Settings(Entity, frozen=True, kw_only=True):
    table = "settings"

    name: str
    ruleset: str
    seed: int
    house_rules: dict[str, Any] = {}
    """The figures that differ from stock, nested as in the ruleset's TOML."""
    background: Background | None = None
    projection: Projection | None = None


class Ruling(Struct, frozen=True):
    """A question for the GM. The answer is an index into `options`, or any number if there are none."""

    question: str
    options: tuple[str, ...] = ()
    proposed: int = 0
    province: int | None = None


class Answer(Struct, frozen=True):
    value: int
    note: str = ""


class Moment(Struct, frozen=True):
    """The world at one instant, packed."""

    tables: Blob
    map: Blob


class Clock(Entity, frozen=True, kw_only=True):
    """How far the turn has got, so that it can stop after any step and be saved."""

    table = "clock"

    turn: Annotated[int, Meta(ge=1)] = 1
    phase: str = ""
    """The id of the phase in progress or next to start; empty before the turn has begun."""
    done: tuple[int, ...] = ()
    """The regents that this phase dealt with before a ruling stopped it."""
    initiative: tuple[int, ...] = ()
    ruling: Ruling | None = None
    answers: tuple[Answer, ...] = ()
    """What the GM has ruled so far for the step that is waiting."""
    opening: Moment | None = None
    """The world just before this turn began to be played."""


class Order(Entity, frozen=True, kw_only=True):
    table = "orders"
    references = {"regent": "regents", "agent": "characters"}

    regent: int
    action: str
    args: dict[str, Any] = {}
    bid: Amounts = {}
    backing: tuple[str, ...] = ()
    """The regent's own holding types, or "province", that the order names in its support."""
    agent: int | None = None
    """The lieutenant who carries it out."""
    realm: bool = False
    """Whether it asks to share one realm action with orders like it."""
    round: int = 0
    """0 until it is queued, unless the order asks for a round."""
    slots: tuple[str, ...] = ()
    """The pools of actions that it draws on; none for a free action."""
    position: int = 0
    die: int | None = None
    """A physical die's result, typed by the GM."""
    status: Literal["queued", "succeeded", "failed", "void"] = "queued"


class LedgerLine(Entity, frozen=True, kw_only=True):
    table = "ledger"
    references = {"regent": "regents"}

    regent: int
    resource: str
    amount: Decimal
    reason: str


class LogEntry(Entity, frozen=True, kw_only=True):
    """One thing that happened. It outlives the regent and province that it names."""

    table = "log"

    phase: str
    text: str
    regent: int | None = None
    province: int | None = None
    success: bool | None = None
    roll: str = ""
    details: tuple[str, ...] = ()
    secrets: tuple[str, ...] = ()
    """Details for the GM alone."""
    public: bool = False
    seen_by: tuple[int, ...] = ()
    """Who reads the text, besides the GM and `regent`."""
    news: str = ""
    """What those others read instead, if the text tells more than they may know."""
    known_roll: str = ""
    """What `regent` reads instead of `roll`, if that gives secret modifiers away."""


class Annal(Entity, frozen=True, kw_only=True):
    """The turn with this id: the world before it, and after it with its orders, log and ledger."""

    table = "annals"

    opening: Moment | None = None
    close: Moment
