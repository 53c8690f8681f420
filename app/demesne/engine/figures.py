"""A ruleset's figures: its TOML files, overlaid with the campaign's house rules."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, reduce
from importlib.resources import files
from operator import getitem
from typing import Annotated, Any, Generic, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from demesne.engine.dice import Dice
from demesne.model import Amounts, Refusal

T = TypeVar("T")

Tree = dict[str, Any]


class FigureTable(Struct, frozen=True, forbid_unknown_fields=True):
    """Base for the typed form of a TOML table. A field of type `Dice` takes dice or a number."""


class Named(FigureTable, frozen=True, kw_only=True):
    """A row that orders and tables can name."""

    name: Annotated[str, Meta(min_length=1)]
    aliases: tuple[str, ...] = ()


class Terrain(Named, frozen=True, kw_only=True):
    colour: Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$")] = "#d9d4b8"
    move: Annotated[int, Meta(ge=1)] = 1
    max_level: Annotated[int, Meta(ge=0)] = 10
    magic: Annotated[int, Meta(ge=0)] = 5


class Terms(FigureTable, frozen=True):
    """The figures of one action."""

    enabled: bool = True
    cost: Amounts = {}
    target: int = 0
    bids: tuple[str, ...] = ()
    """The resources that may be bid on it."""
    figures: dict[str, Decimal] = {}

    def whole(self, name: str) -> int:
        return int(self.figures[name])


Aim = Literal["nothing", "any province", "own province", "own holding", "any holding", "another regent"]


class HouseTerms(Terms, frozen=True, kw_only=True):
    name: Annotated[str, Meta(pattern=r"\w", max_length=60)]
    help: str = ""
    kind: str = "domain"
    aimed_at: Aim = "nothing"
    check: str = "none"
    """Or "d20", "percent", or one of the ruleset's `checks`."""
    modifier: int = 0
    gain: Amounts = {}
    changes: str = ""
    """The number, on what it is aimed at, that a success moves."""
    by: int = 0
    failure_loses: Amounts = {}
    failure_changes: str = ""
    failure_by: int = 0
    most_a_turn: Annotated[int, Meta(ge=0)] = 0
    """For each regent. 0 sets no limit."""
    ruling: bool = False


@dataclass(frozen=True)
class Section(Generic[T]):
    """A top-level TOML table and the type that it must have."""

    key: str
    title: str
    type: type[T]


ACTIONS = Section("actions", "Actions", dict[str, Terms])

HOUSE_ACTIONS = Section(
    "house_actions",
    "Your own actions",
    dict[Annotated[str, Meta(pattern=r"^house_\w+$")], HouseTerms],
)
TERRAIN = Section("terrain", "Terrain", dict[str, Terrain])
HOLDING_TYPES = Section("holdings", "Holding types", dict[str, Named])


class Figures:
    """Every section, checked and typed: `figures[TERRAIN]["hills"].move`."""

    def __init__(self, sections: Iterable[Section[Any]], tree: Tree) -> None:
        self.tree = tree
        self._typed = {section.key: _convert(section, tree.get(section.key, {})) for section in sections}

    def __getitem__(self, section: Section[T]) -> T:
        typed: T = self._typed[section.key]
        return typed


@cache
def load_stock(paths: tuple[str, ...]) -> Tree:
    """Files under `demesne/rules`, each laid over those before it. Their `ours` lists add up.

    A file's `drop` lists the dotted paths of earlier files' figures that its rules have no use for.
    """
    tree: Tree = {"ours": []}
    for path in paths:
        layer = tomllib.loads(files("demesne").joinpath("rules", path).read_text("utf-8"))
        for unused in layer.pop("drop", []):
            *tables, key = unused.split(".")
            del reduce(getitem, tables, tree)[key]
            tree["ours"] = [ours for ours in tree["ours"] if not f"{ours}.".startswith(f"{unused}.")]
        tree = overlay(tree, {**layer, "ours": tree["ours"] + layer.get("ours", [])})
    return tree


def overlay(base: Mapping[str, Any], changes: Mapping[str, Any]) -> Tree:
    merged = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = overlay(base[key], value) if both_tables else value
    return merged


def _convert(section: Section[T], raw: object) -> T:
    try:
        return msgspec.convert(raw, section.type, dec_hook=lambda _, text: Dice.parse(str(text)))
    except msgspec.ValidationError as error:
        raise Refusal(f"{section.title}: {error}") from error
