"""A world under a ruleset: the one object that rules read and act through."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from demesne.engine.action import Action
from demesne.engine.checks import Check
from demesne.engine.dice import Dice, MiddlingRoller
from demesne.engine.effects import ActiveEffect
from demesne.engine.figures import ACTIONS, HOUSE_ACTIONS, Figures, Terms
from demesne.engine.naming import NAMED_TABLES
from demesne.engine.ruleset import Ruleset
from demesne.engine.rulings import RulingForm, RulingNeeded
from demesne.engine.state import State
from demesne.model import Answer, Entity, Holding, Order, Refusal, Trait, Unit, World
from demesne.model.table import SECRET_IDS

_PLAIN_TERMS = Terms()
DIE = "die for "
"""In the key of a ruling that asks for a player's die."""


class Game(State):
    ruleset: Ruleset

    def __init__(self, world: World, ruleset: Ruleset) -> None:
        super().__init__(world, ruleset)
        self.accepts_proposals = False
        """Whether a question for the GM is answered by its own proposal."""
        self.waits_for_the_table = False
        """Whether players' dice and battles are asked for even so."""
        self.draft: Answer | None = None
        """Answers that the GM is still filling in. The step stops at their form."""
        self._step = ""
        self._actions: tuple[Figures | None, dict[str, type[Action]]] = None, {}
        world.after_removal = lambda removed: self.repoint(removed.table, removed.id, None)

    @property
    def actions(self) -> dict[str, type[Action]]:
        """The actions that are switched on."""
        if self._actions[0] is not (figures := self.figures):
            own = (self.ruleset.house_action(id, terms) for id, terms in figures[HOUSE_ACTIONS].items())
            self._actions = figures, {a.id: a for a in (*self.ruleset.actions, *own) if self.terms(a).enabled}
        return self._actions[1]

    def terms(self, action: Action | type[Action]) -> Terms:
        return self.figures[ACTIONS].get(action.id) or self.figures[HOUSE_ACTIONS].get(
            action.id, _PLAIN_TERMS
        )

    def action_of(self, order: Order) -> Action:
        if (kind := self.actions.get(order.action)) is None:
            raise Refusal("This action is switched off in the house rules.")
        return kind.from_args(order.args)

    def title(self, table: str, id: int) -> str:
        row = self.world.tables[table].get(id)
        if table in NAMED_TABLES or row is None:
            return super().title(table, id)
        if table == "effects":
            return ActiveEffect.of(self, row).describe(self)
        if table == "routes":
            return f"{id}: {self.route_ends(row)}" if id < SECRET_IDS else self.route_ends(row)
        return (
            f"{id}: {getattr(row, 'name', '') or self.type_name(row)} in {self.province_name(row.province)}"
        )

    def type_name(self, thing: Holding | Unit) -> str:
        return next(f.param for f in self.ruleset.fields[type(thing)] if f.name == "type").show(
            self, thing.type
        )

    def repoint(self, table: str, old: int, new: int | None) -> None:
        """Make effects and traits that name one id name another. With None they end, or go without."""
        world = self.world
        for kind in self.ruleset.effects_naming(table):
            for row in world.effects.by("kind", kind.kind):
                if row.id in world.effects:
                    kind.repoint(self, row, table, old, new)
        for owner, name in self.ruleset.traits_naming(table):
            for thing in world.tables[owner].by(f"traits.{name}", old):
                self.set_traits(thing, **{name: new})

    def set_traits(self, thing: Entity, **traits: Trait | None) -> None:
        """None removes one. The others keep their stored values, even if `thing` is an older copy."""
        merged = {**self.world.tables[thing.table][thing.id].traits, **traits}
        self.world.update(thing, traits={name: value for name, value in merged.items() if value is not None})

    @contextmanager
    def ruling(
        self, text: str, province: int | None = None, about: str = "", at_table: bool = False
    ) -> Iterator[RulingForm]:
        """A form for the GM. Ask its questions in the block, and act on them after it.

        It is known by its text, unless `about` names it in words that an edit of the world will not change.
        """
        key = f"{self._step}: {about or text}"
        answer = next((one for one in self.world.clock.answers if one.key == key), Answer())
        is_draft = self.draft is not None and self.draft.key == key
        form = RulingForm(self, key, text, province, self.draft if self.draft and is_draft else answer)
        yield form
        is_accepted = self.accepts_proposals and not (at_table and self.waits_for_the_table and self._step)
        if is_draft or not (is_accepted or all(one.is_answered for one in form.questions)):
            raise RulingNeeded(form)

    def ask(
        self, question: str, options: Sequence[str] = (), proposed: int = 0, province: int | None = None
    ) -> Answer:
        """A form of one question: the index of one of the options or, with none, a number."""
        with self.ruling(question, province) as form:
            value = form.choose(options, proposed) if options else form.number(proposed=proposed)
        return Answer(value, form.note)

    def roll_check(self, regent: int, check: Check, what: str, purpose: str, subject: int | str = "") -> int:
        """The die for a check, which tells its target and modifiers if it has to ask."""
        return self.roll_for(regent, check.sides, what, purpose, subject, check.workings())

    def roll_for(
        self,
        regent: int,
        sides: int,
        what: str,
        purpose: str,
        subject: int | str = "",
        terms: Iterable[str] = (),
    ) -> int:
        """A die that is the regent's to roll. Where players roll, the campaign's own is only proposed."""
        roll = self.roll(Dice(1, sides), purpose, subject)
        if not self.world.settings.players_roll or self.world.regents[regent].steward:
            return roll
        text = f"{self.regent_name(regent)} rolls for: {what}. {' · '.join(terms)}".strip()
        with self.ruling(text, about=f"{DIE}{self.dice.last}", at_table=True) as form:
            return form.number(f"Roll at the table (d{sides})", roll, 1, sides)

    @contextmanager
    def step(self, key: str) -> Iterator[int]:
        """Its dice and its rulings derive from the key. If it raises, it is taken back."""
        self._step = key
        self.dice.begin(f"{self.world.settings.seed}/{self.turn}/{key}")
        with self.world.atomic() as start:
            yield start
        if (clock := self.world.clock).answers or clock.ruling:
            others = tuple(one for one in clock.answers if not one.key.startswith(f"{key}: "))
            self.world.update(clock, ruling=None, answers=others)

    @contextmanager
    def rehearsal(self) -> Iterator[None]:
        """Play with middling dice and no questions, and take it all back."""
        real = self.dice, self.accepts_proposals, self._step
        self.dice, self.accepts_proposals, self._step = MiddlingRoller(), True, ""
        try:
            with self.world.trial():
                yield
        finally:
            self.dice, self.accepts_proposals, self._step = real
