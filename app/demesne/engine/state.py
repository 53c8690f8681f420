"""A world with its figures, names, money and dice: the part of a game that knows nothing of actions."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from demesne.engine.dice import Dice, Roller
from demesne.engine.figures import (
    ACTIONS,
    HOLDING_TYPES,
    HOUSE_ACTIONS,
    TERRAIN,
    Figures,
    Section,
    Terrain,
    Tree,
    load_stock,
    overlay,
)
from demesne.engine.money import ZERO, Resource, plain, total
from demesne.engine.naming import name_of
from demesne.model import Amounts, Entity, Event, LedgerLine, Province, Route, World

_UNKNOWN_TERRAIN = Terrain(name="Unknown")


@dataclass(frozen=True, kw_only=True, eq=False)
class Rulebook:
    """A ruleset's names and figures."""

    id: str
    name: str
    summary: str
    figure_files: tuple[str, ...]
    """TOML files under `demesne/rules`, each laid over those before it."""
    sections: tuple[Section[Any], ...]
    """The sections that it reads besides actions, terrain and holding types."""
    resources: tuple[Resource, ...]
    calendar: Callable[[int], str]

    @property
    def all_sections(self) -> tuple[Section[Any], ...]:
        return (ACTIONS, HOUSE_ACTIONS, TERRAIN, HOLDING_TYPES, *self.sections)

    def resource(self, id: str) -> Resource:
        return next((known for known in self.resources if known.id == id), Resource(id, id, id))


class State:
    def __init__(self, world: World, ruleset: Rulebook) -> None:
        self.world = world
        self.ruleset = ruleset
        self.dice = Roller()
        self.phase_name = ""
        self._settings, self._followed = world.tables["settings"], -1
        self._house_rules: Tree | None = None

    @property
    def turn(self) -> int:
        return self.world.clock.turn

    @property
    def figures(self) -> Figures:
        self._settings.was_read = True
        if self._settings.revision != self._followed:
            if (house_rules := self.world.settings.house_rules) is not self._house_rules:
                self._figures, self._house_rules = self.figures_under(house_rules), house_rules
            self._followed = self._settings.revision
        return self._figures

    def figures_under(self, house_rules: Tree) -> Figures:
        return Figures(self.ruleset.all_sections, overlay(load_stock(self.ruleset.figure_files), house_rules))

    def knows(self, entity: Entity, name: str) -> bool:
        """Whether that value is known. In a view, the entity holds only a default for one that is not."""
        return True

    def title(self, table: str, id: int) -> str:
        """Enough about any entity to pick it from a list."""
        return name_of(self.world, table, id)

    def terrain(self, province: Province) -> Terrain:
        return self.figures[TERRAIN].get(province.terrain, _UNKNOWN_TERRAIN)

    def province_name(self, id: int) -> str:
        return name_of(self.world, "provinces", id)

    def regent_name(self, id: int) -> str:
        return name_of(self.world, "regents", id)

    def route_ends(self, route: Route) -> str:
        return f"{self.province_name(route.start)} to {self.province_name(route.end)}"

    def route_name(self, id: int) -> str:
        """As an order names it, which for a secret one does not give its ends away."""
        return name_of(self.world, "routes", id)

    def money(self, price: Amounts, separator: str = ", ") -> str:
        parts = [f"{plain(price[r.id])} {r.unit}" for r in self.ruleset.resources if price.get(r.id)]
        return separator.join(parts) or "nothing"

    def funds(self, regent: int, resource: str) -> Decimal:
        return self.world.regents[regent].treasury.get(resource, ZERO)

    def can_pay(self, regent: int, price: Amounts) -> bool:
        return all(self.funds(regent, resource) >= amount for resource, amount in price.items())

    def receive(self, regent: int, income: Amounts, reason: str) -> None:
        """Change a treasury and write it in the ledger. Nothing else may change one."""
        for resource, amount in income.items():
            if amount:
                self.world.put(LedgerLine(regent=regent, resource=resource, amount=amount, reason=reason))
        owner = self.world.regents[regent]
        self.world.update(owner, treasury=total(owner.treasury, income))

    def pay(self, regent: int, price: Amounts, reason: str) -> Amounts:
        """Pay as much of the price as the treasury holds, and return that."""
        paid = total({r: min(amount, max(self.funds(regent, r), ZERO)) for r, amount in price.items()})
        if paid:
            self.receive(regent, {resource: -amount for resource, amount in paid.items()}, reason)
        return paid

    def roll(self, dice: Dice, purpose: str, subject: int | str = 0) -> int:
        """A total, never below 0. `subject` says what is rolled for, if a step rolls for many.

        Name it by province, regent or unit: other ids shift with secrets, which would then change the roll.
        """
        rolled = self.dice.roll(dice, purpose, subject)
        return rolled if rolled > 0 else 0

    def tell(
        self,
        kind: str,
        text: str,
        *,
        regent: int | None = None,
        concerns: Iterable[int | None] | None = None,
        about: Iterable[Entity] = (),
        details: Iterable[str] = (),
        **values: Any,
    ) -> Event:
        """Record an event, with any of its other fields. It concerns `regent` unless others are named."""
        return self.world.put(
            Event(
                kind=kind,
                phase=self.phase_name,
                text=text,
                regent=regent,
                concerns=tuple(sorted({id for id in ([regent] if concerns is None else concerns) if id})),
                about=tuple((thing.table, thing.id) for thing in about),
                details=tuple(details),
                **values,
            )
        )
