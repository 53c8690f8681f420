"""What a campaign is made of: immutable entities in a World, changed through ChangeSets."""

from demesne.model.blob import Blob
from demesne.model.entities import (
    Amounts,
    Border,
    Character,
    Effect,
    Entity,
    Holding,
    Place,
    Point,
    Province,
    Regent,
    River,
    Route,
    Shape,
    Trait,
    Unit,
)
from demesne.model.errors import Refusal
from demesne.model.play import (
    Annal,
    Answer,
    Background,
    Clock,
    LedgerLine,
    LogEntry,
    Order,
    Projection,
    Ruling,
    Settings,
)
from demesne.model.table import Table
from demesne.model.world import Change, ChangeSet, World

__all__ = [
    "Amounts",
    "Annal",
    "Answer",
    "Background",
    "Blob",
    "Border",
    "Change",
    "ChangeSet",
    "Character",
    "Clock",
    "Effect",
    "Entity",
    "Holding",
    "LedgerLine",
    "LogEntry",
    "Order",
    "Place",
    "Point",
    "Projection",
    "Province",
    "Refusal",
    "Regent",
    "River",
    "Route",
    "Ruling",
    "Settings",
    "Shape",
    "Table",
    "Trait",
    "Unit",
    "World",
]
