"""Reading, changing and checking the figures in force."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fnmatch import fnmatchcase
from typing import Any

import msgspec
from msgspec import inspect

from demesne.engine.figures import ACTIONS, HOUSE_ACTIONS, Tree, load_stock, overlay
from demesne.engine.game import Game
from demesne.engine.house_actions import changeable, checks_of
from demesne.engine.money import plain
from demesne.engine.params import Amount, Flag, Number
from demesne.model import Refusal
from demesne.model.names import fold, listed

Path = tuple[str, ...]

_LIMIT = 1_000_000
_AMOUNTS = ("cost", "gain", "failure_loses")
_MISSING = object()


@dataclass(frozen=True)
class Entry:
    """A table of figures, or one figure."""

    path: Path
    label: str
    type: inspect.Type
    value: Any
    stock: Any
    is_ours: bool
    """Whether the stock figure is Demesne's own default, where the rules give none."""
    children: tuple["Entry", ...] = ()

    @property
    def is_table(self) -> bool:
        return isinstance(self.value, dict)

    @property
    def is_added(self) -> bool:
        return self.stock is _MISSING

    @property
    def differs(self) -> bool:
        return self.is_added or (
            any(child.differs for child in self.children) if self.is_table else self.value != self.stock
        )

    @property
    def takes_rows(self) -> bool:
        return (
            isinstance(_bare(self.type), inspect.DictType)
            and self.path[0] != ACTIONS.key
            and self.path[-1] not in _AMOUNTS
        )

    def walk(self) -> Iterator["Entry"]:
        yield self
        for child in self.children:
            yield from child.walk()


def entries(game: Game) -> list[Entry]:
    """One for each section."""
    ours = load_stock(game.ruleset.figure_files)["ours"]
    names = {action.id: action.name for action in game.ruleset.actions}
    resources = {resource.id: resource.name for resource in game.ruleset.resources}

    def entry(path: Path, label: str, type: inspect.Type, value: Any, stock: Any) -> Entry:
        children = []
        for key, inner in value.items() if isinstance(value, dict) else ():
            if inner != {} or key != "figures":
                title = resources.get(key) or (names.get(key) if path == (ACTIONS.key,) else None)
                title = (
                    title
                    or (inner.get("name") if isinstance(inner, dict) else None)
                    or key.replace("_", " ").capitalize()
                )
                before = stock.get(key, _MISSING) if isinstance(stock, dict) else _MISSING
                children.append(entry((*path, key), title, _inner(_bare(type), key), inner, before))
        dotted = ".".join(path)
        is_ours = any(fnmatchcase(dotted, pattern) or fnmatchcase(dotted, f"{pattern}.*") for pattern in ours)
        return Entry(path, label, type, value, stock, is_ours, tuple(children))

    now, stock = _spelled_out(game, game.world.settings.house_rules), _spelled_out(game, {})
    sections = (
        section for section in game.ruleset.all_sections if now[section.key] or section is HOUSE_ACTIONS
    )
    return [entry((s.key,), s.title, inspect.type_info(s.type), now[s.key], stock[s.key]) for s in sections]


def write_figure(value: Any) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(write_figure, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return (
        ""
        if value is None or value is _MISSING
        else plain(value)
        if isinstance(value, Decimal)
        else str(value)
    )


def set_figure(game: Game, entry: Entry, text: str) -> None:
    value = read_figure(game, entry.type, text, entry.label)
    if value == entry.stock or (isinstance(value, list) and tuple(value) == entry.stock):
        reset(game, entry.path)
    else:
        adopt(game, overlay(game.world.settings.house_rules, _nested(entry.path, value)))


def add_row(game: Game, table: Entry, name: str, like: Entry) -> Path:
    """A new row that starts as a copy of another."""
    is_named = like.is_table and "name" in like.value
    key = (
        ("house_" * (table.path == (HOUSE_ACTIONS.key,)) + fold(name).replace(" ", "_"))
        if is_named
        else name.strip()
    )
    if not key or key in table.value:
        raise Refusal(f"{table.label} needs a name that it does not have yet.")
    value = {**like.value, "name": name.strip()} if is_named else like.value
    if is_named and "aliases" in value:
        value["aliases"] = []
    adopt(game, overlay(game.world.settings.house_rules, _nested((*table.path, key), value)))
    return (*table.path, key)


def reset(game: Game, path: Path) -> None:
    """Back to stock: everything, if the path is empty. A row that the GM added goes, unless it is in use."""

    def without(tree: Tree, path: Path) -> Tree:
        rest = {key: value for key, value in tree.items() if path and key != path[0]}
        if len(path) > 1 and (inner := without(tree.get(path[0], {}), path[1:])):
            rest[path[0]] = inner
        return rest

    adopt(game, without(game.world.settings.house_rules, path))
    if len(path) == 2 and path[1] in game.world.settings.house_rules.get(path[0], ()):
        raise Refusal("It stays for as long as something on the map is of this kind.")


def adopt(game: Game, house_rules: Tree) -> None:
    """Put a whole set in force, or refuse it naming the first bad figure."""
    house_rules = msgspec.json.decode(msgspec.json.encode(house_rules))
    sections = {section.key: section for section in game.ruleset.all_sections}
    for key, rows in house_rules.items():
        if key not in sections or not isinstance(rows, dict):
            raise Refusal(f'"{key}" is not a table of the {game.ruleset.name} rules.')
        for name, row in rows.items():
            try:
                game.figures_under({key: {name: row}})
            except Refusal as fault:
                cause, _, field = str(fault.__cause__).partition(" - at ")
                where = [sections[key].title, name, *re.findall(r"\.(\w+)", field)]
                raise Refusal(f"{', '.join(dict.fromkeys(where))}: {cause.replace('`', '')}.") from fault
    game.world.update(game.world.settings, house_rules=_with_rows_in_use(game, house_rules))
    everything = {entry.path: entry for section in entries(game) for entry in section.walk()}
    for path, entry in everything.items():
        if len(path) > 1 and entry.differs and (problem := _problem(game, everything[path[:-1]], entry)):
            labels = (everything[path[: end + 1]].label for end in range(len(path)))
            raise Refusal(f"{', '.join(dict.fromkeys(labels))}: {problem}.")


def _with_rows_in_use(game: Game, house_rules: Tree) -> Tree:
    """An added kind of unit or terrain stays while it is on the map, which needs its figures."""
    used = {unit.type for unit in game.world.units} | {province.terrain for province in game.world.provinces}
    stock = load_stock(game.ruleset.figure_files)
    for key, rows in game.world.settings.house_rules.items():
        for name in sorted(used & rows.keys() - {*stock.get(key, ()), *house_rules.get(key, ())}):
            house_rules = overlay(house_rules, {key: {name: rows[name]}})
    return house_rules


def _problem(game: Game, parent: Entry, entry: Entry) -> str:
    """What the types alone do not catch."""
    resources, key, value = [resource.id for resource in game.ruleset.resources], entry.path[-1], entry.value
    if entry.is_added and entry.path[0] == ACTIONS.key:
        return "the rules have no such figure"
    if (parent.path[-1] in _AMOUNTS and key not in resources) or (
        key == "bids" and not set(value) <= set(resources)
    ):
        return f"it takes only {listed(resources)}"
    if isinstance(value, Decimal | int | float):
        if not (Decimal(value).is_finite() and -_LIMIT <= value <= _LIMIT):
            return f"it must be a number up to {_LIMIT:,}"
        was_negative = isinstance(entry.stock, Decimal | int) and entry.stock < 0
        if (
            value < 0
            and not was_negative
            and (isinstance(value, Decimal) or key in ("cost", "price", "upkeep"))
        ):
            return "it cannot be below 0"
    if entry.path[0] == HOUSE_ACTIONS.key:
        choices = {
            "kind": sorted({action.kind for action in game.ruleset.actions}),
            "check": list(checks_of(game)),
        }
        if key in ("changes", "failure_changes"):
            choices[key] = ["", *changeable(game, parent.value["aimed_at"])]
        if key in choices and value not in choices[key]:
            return f"choose from {listed(filter(None, choices[key]), 'or')}"
    return ""


def _spelled_out(game: Game, house_rules: Tree) -> Tree:
    """Every figure, defaults included, with an entry for each action and each resource that it could cost."""
    figures = game.figures_under(
        overlay({ACTIONS.key: {action.id: {} for action in game.ruleset.actions}}, house_rules)
    )
    tree = {
        s.key: msgspec.to_builtins(figures[s], builtin_types=[Decimal], enc_hook=str, str_keys=True)
        for s in game.ruleset.all_sections
    }
    stock_actions = load_stock(game.ruleset.figure_files).get(ACTIONS.key, {}).keys()
    tree[ACTIONS.key] = {
        id: tree[ACTIONS.key][id]
        for id in dict.fromkeys(
            [*(action.id for action in game.ruleset.actions), *tree[ACTIONS.key].keys() - stock_actions]
        )
    }
    nothing = {resource.id: Decimal() for resource in game.ruleset.resources}
    for terms in (*tree[ACTIONS.key].values(), *tree[HOUSE_ACTIONS.key].values()):
        terms.update({name: {**nothing, **terms[name]} for name in _AMOUNTS if name in terms})
    return tree


def read_figure(game: Game, type: inspect.Type, text: str, label: str) -> Any:
    if isinstance(type, inspect.UnionType) and type.includes_none and not text.strip():
        return None
    match _bare(type):
        case inspect.BoolType():
            return Flag(label).parse(game, text)
        case inspect.IntType():
            return Number(label, -_LIMIT, _LIMIT).parse(game, text)
        case inspect.DecimalType():
            return Amount(label, -_LIMIT, _LIMIT).parse(game, text)
        case inspect.FloatType():
            return float(Amount(label, -_LIMIT, _LIMIT).parse(game, text))
        case inspect.VarTupleType(item_type=item) | inspect.ListType(item_type=item):
            return [read_figure(game, item, part, label) for part in text.split(",") if part.strip()]
        case inspect.TupleType(item_types=items):
            return [read_figure(game, items[0], part, label) for part in text.split(",")]
    return text.strip()


def _bare(type: inspect.Type) -> inspect.Type:
    if isinstance(type, inspect.UnionType):
        return _bare(type.types[0])
    return _bare(type.type) if isinstance(type, inspect.Metadata) else type


def _inner(type: inspect.Type, key: str) -> inspect.Type:
    if isinstance(type, inspect.StructType):
        return next(field.type for field in type.fields if field.name == key)
    return type.value_type if isinstance(type, inspect.DictType) else inspect.AnyType()


def _nested(path: Sequence[str], value: Any) -> Tree:
    return {path[0]: _nested(path[1:], value) if len(path) > 1 else value}
