"""A world under a ruleset: the one object that rules read and act through."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal

from demesne.engine.action import Action
from demesne.engine.dice import Dice, MiddlingRoller, Roller
from demesne.engine.figures import (
    ACTIONS,
    TERRAIN,
    Figures,
    Terms,
    Terrain,
    Tree,
    load_stock,
    overlay,
)
from demesne.engine.house_actions import HOUSE_ACTIONS, declare
from demesne.engine.money import ZERO, plain, total
from demesne.engine.naming import NAMED_TABLES, NOUNS, name_of
from demesne.engine.ongoing import Ongoing
from demesne.engine.params import Ref
from demesne.engine.ruleset import Ruleset
from demesne.model import (
    Amounts,
    Answer,
    Entity,
    LedgerLine,
    LogEntry,
    Order,
    Province,
    Refusal,
    Route,
    Ruling,
    World,
)

_PLAIN_TERMS = Terms()
_UNKNOWN_TERRAIN = Terrain(name="Unknown")


class RulingNeeded(Exception):
    """Stops a step, which is taken back and played again once the GM has answered."""

    def __init__(self, ruling: Ruling) -> None:
        self.ruling = ruling
        self.done: tuple[int, ...] = ()
        """The regents that the phase had dealt with by then."""


class Game:
    def __init__(self, world: World, ruleset: Ruleset) -> None:
        self.world = world
        self.ruleset = ruleset
        self.dice = Roller()
        self.accepts_proposals = False
        """Whether a question for the GM is answered by its own proposal."""
        self.phase_name = ""
        self._answers: Iterator[Answer] = iter(())
        self._house_rules: Tree | None = None
        self._settings, self._followed = world.tables["settings"], -1
        world.after_removal = self._drop_from_effects

    @property
    def turn(self) -> int:
        return self.world.clock.turn

    @property
    def figures(self) -> Figures:
        if self._settings.revision != self._followed:
            self._follow_house_rules()
        return self._figures

    @property
    def actions(self) -> dict[str, type[Action]]:
        """The actions that are switched on."""
        if self._settings.revision != self._followed:
            self._follow_house_rules()
        return self._actions

    def figures_under(self, house_rules: Tree) -> Figures:
        return Figures(self.ruleset.all_sections, overlay(load_stock(self.ruleset.figure_files), house_rules))

    def terms(self, action: Action | type[Action]) -> Terms:
        return self.figures[ACTIONS].get(action.id) or self.figures[HOUSE_ACTIONS].get(
            action.id, _PLAIN_TERMS
        )

    def terrain(self, province: Province) -> Terrain:
        return self.figures[TERRAIN].get(province.terrain, _UNKNOWN_TERRAIN)

    def action_of(self, order: Order) -> Action:
        if order.action not in self.actions:
            raise Refusal("This action is switched off in the house rules.")
        return self.actions[order.action].from_args(order.args)

    def province_name(self, id: int) -> str:
        return name_of(self.world, "provinces", id)

    def regent_name(self, id: int) -> str:
        return name_of(self.world, "regents", id)

    def route_ends(self, route: Route) -> str:
        return f"{self.province_name(route.start)} to {self.province_name(route.end)}"

    def route_name(self, id: int) -> str:
        """As an order names it, which for a secret one does not give its ends away."""
        return name_of(self.world, "routes", id)

    def title(self, table: str, id: int) -> str:
        """Enough about any entity to pick it from a list."""
        row = self.world.tables[table].get(id)
        if table in NAMED_TABLES or row is None:
            return name_of(self.world, table, id)
        if table == "effects":
            return next(e for e in Ongoing.all(self, regent=row.regent) if e.id == id).describe(self)
        if table == "routes":
            return f"{id}: {self.route_ends(row)}"
        kind = next(f.param for f in self.ruleset.fields[type(row)] if f.name == "type").show(self, row.type)
        return f"{id}: {getattr(row, 'name', '') or kind} in {self.province_name(row.province)}"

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

    def ask(
        self, question: str, options: Sequence[str] = (), proposed: int = 0, province: int | None = None
    ) -> Answer:
        """The GM's ruling. The turn waits for it, and then the step is played again from its start."""
        if answer := next(self._answers, None):
            return answer
        if self.accepts_proposals:
            return Answer(proposed)
        raise RulingNeeded(Ruling(question, tuple(options), proposed, province))

    def log(
        self,
        text: str,
        *,
        regent: int | None = None,
        province: int | None = None,
        details: Iterable[str] = (),
        public: bool = False,
        seen_by: Iterable[int | None] = (),
    ) -> None:
        """Record a happening. Only the GM and `regent` read its details."""
        self.world.put(
            LogEntry(
                phase=self.phase_name,
                text=text,
                regent=regent,
                province=province,
                details=tuple(details),
                public=public,
                seen_by=tuple(sorted({id for id in seen_by if id is not None})),
            )
        )

    def begin_step(self, key: str) -> None:
        clock = self.world.clock
        self.dice.begin(f"{self.world.settings.seed}/{clock.turn}/{key}")
        self._answers = iter(clock.answers)

    @contextmanager
    def rehearsal(self) -> Iterator[None]:
        """Play with middling dice and no questions, and take it all back."""
        real = self.dice, self.accepts_proposals, self._answers
        self.dice, self.accepts_proposals, self._answers = MiddlingRoller(), True, iter(())
        try:
            with self.world.trial():
                yield
        finally:
            self.dice, self.accepts_proposals, self._answers = real

    def _drop_from_effects(self, removed: Entity) -> None:
        for kind in self.ruleset.effects if removed.table in NOUNS else ():
            names = [name for name in kind.references(removed.table) if name not in ("regent", "province")]
            for effect in self.world.effects.by("kind", kind.kind) if names else ():
                for name in names:
                    ids = Ref.ids(effect.params.get(name))
                    if removed.id not in ids or effect.id not in self.world.effects:
                        continue
                    if rest := [id for id in ids if id != removed.id]:
                        self.world.update(effect, params={**effect.params, name: rest})
                    else:
                        self.world.remove(effect)

    def _follow_house_rules(self) -> None:
        house_rules = self.world.settings.house_rules
        if house_rules is not self._house_rules:
            self._figures = self.figures_under(house_rules)
            self._house_rules, self._followed = house_rules, self._settings.revision
            own = (declare(id, terms) for id, terms in self._figures[HOUSE_ACTIONS].items())
            self._actions = {a.id: a for a in (*self.ruleset.actions, *own) if self.terms(a).enabled}
        self._followed = self._settings.revision
