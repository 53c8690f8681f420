"""The state of play: settings, the clock, orders and the records of what happened."""

from decimal import Decimal
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from demesne.model.blob import Blob
from demesne.model.entities import Amounts, Entity, Point


class Background(Struct, frozen=True):
    """A picture under the map, to trace or to be the map."""

    picture: Blob
    corner: Point
    width: float
    opacity: float = 0.6
    is_map: bool = False
    """Whether it takes the place of the drawn land, for the players too."""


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


class UnplacedRow(Struct, frozen=True):
    """A row of an imported table that waits until the GM says which province `name` is."""

    name: str
    likeliest: int | None
    source: str
    line: int
    kind: str
    cells: dict[str, str]
    notation: tuple[str, bool]


class Settings(Entity, frozen=True, kw_only=True):
    table = "settings"

    name: str
    ruleset: str
    seed: int
    house_rules: dict[str, Any] = {}
    """The figures that differ from stock, nested as in the ruleset's TOML."""
    background: Background | None = None
    projection: Projection | None = None
    unplaced: tuple[UnplacedRow, ...] = ()
    players_roll: bool = False
    """Whether a check stops for a real die, unless a steward plays its regent."""
    orders_at_once: bool = False
    """Whether the window carries out an order as it is given, once its round has come."""
    kept_orders: dict[int, str] = {}
    """By turn, the text of those that had been given before the GM went back."""
    words: dict[str, str] = {}
    """Players' words and nicknames that the GM has taught the order reader, and what each stands for."""


class Ruling(Struct, frozen=True):
    """The question that the GM was last shown: one of `options`, or any number if there are none."""

    question: str
    options: tuple[str, ...] = ()
    proposed: int = 0
    province: int | None = None
    key: str = ""
    """What the form that it belongs to is about."""
    name: str = ""
    """Its name in that form."""
    values: tuple[Any, ...] = ()
    """What each option stands for."""


class Answer(Struct, frozen=True):
    """An index or a number for the ruling that waits; or, with a key, values for a whole form."""

    value: int = 0
    note: str = ""
    key: str = ""
    form: dict[str, Any] = {}


class Moment(Struct, frozen=True):
    """The world at one instant, packed."""

    tables: Blob
    map: Blob
    format: int = 1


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
    """What the GM has ruled for steps that have not been finished, each with its key."""
    opening: Moment | None = None
    """The world just before this turn began to be played."""


class Selection(Struct, frozen=True, omit_defaults=True):
    """Troops by what and where they are. Which units those are is settled when the order's moment comes."""

    counts: dict[str, int] = {}
    """By type, with 0 for all of that type. Empty for every type."""
    province: int | None = None
    army: str = ""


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
    status: Literal["queued", "succeeded", "failed", "void", "skipped"] = "queued"
    troops: Selection | None = None
    condition: dict[str, Any] = {}
    """Its `kind`, its `args`, and `unless` if the order is for when it does not hold."""
    branch: Literal["", "otherwise", "if_fails", "if_succeeds"] = ""
    follows: int = 0
    """The id of the order that it is a branch of; 0 in a draft for the regent's latest."""
    repeats: bool = False
    is_carried: bool = False
    """Whether it was given in an earlier turn."""
    mail: str = ""
    """The fingerprint of the mail that it came in, so that the mail is not taken in twice."""

    @property
    def stands(self) -> bool:
        """Whether it has been tried, or may yet be."""
        return self.status not in ("void", "skipped")

    @property
    def is_conditional(self) -> bool:
        return bool(self.condition or self.branch)


class LedgerLine(Entity, frozen=True, kw_only=True):
    table = "ledger"
    references = {"regent": "regents"}

    regent: int
    resource: str
    amount: Decimal
    reason: str


class Event(Entity, frozen=True, kw_only=True):
    """One thing that happened. It outlives the regents and the province that it names."""

    table = "log"

    phase: str
    text: str
    kind: str = "news"
    """For an order, its action's id."""
    regent: int | None = None
    """Who did it, or whose affair it is."""
    concerns: tuple[int, ...] = ()
    """The regents that it befell. They always hear of it."""
    province: int | None = None
    headline: bool = False
    """Whether those concerned must not miss it."""
    about: tuple[tuple[str, int], ...] = ()
    """The table and id of each thing whose fate it tells."""
    success: bool | None = None
    """Set for an order or a check, whose details are for `regent` alone."""
    roll: str = ""
    details: tuple[str, ...] = ()
    secrets: tuple[str, ...] = ()
    """Details for the GM alone."""
    public: bool = False
    seen_by: tuple[int, ...] = ()
    """Who else hears of it."""
    news: str = ""
    """What all but `regent` read instead, if the text tells more than they may know."""
    winners: tuple[int, ...] = ()
    """Of a battle."""
    way: tuple[int, ...] = ()
    """The provinces that troops or ships went through."""
    known_roll: str = ""
    """What `regent` reads instead of `roll`, if that gives secret modifiers away."""


class Annal(Entity, frozen=True, kw_only=True):
    """The turn with this id: the world before it, and after it with its orders, log and ledger."""

    table = "annals"

    opening: Moment | None = None
    close: Moment
