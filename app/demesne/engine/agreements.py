"""What regents have agreed: clauses in force, and offers that wait for an answer."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self

from demesne.engine.effects import ActiveEffect
from demesne.engine.game import Game
from demesne.engine.naming import NOUNS
from demesne.engine.params import Param, Ref
from demesne.engine.state import State
from demesne.model import Order, Refusal
from demesne.model.names import listed

Partner = Annotated[int, Ref("With", "regents")]


class Clause(ActiveEffect, frozen=True, kw_only=True):
    """One term of an agreement between `regent` and `partner`. Its term is `until`."""

    personal = shared = True
    called: ClassVar[tuple[str, ...]] = ()
    """Other words for it in an order that ends it."""
    ended_by: ClassVar[str] = ""
    """The id of an action that has its own way to end it."""
    survives_war: ClassVar[bool] = False

    regent: Annotated[int, Ref("Regent", "regents")]
    partner: Partner
    agreement: int = 0
    """The id of the first clause of the same agreement, unless this is that one."""
    openness: Literal["", "open", "secret"] = ""
    """Whether everyone knows of it, if it differs in that from its kind."""

    @property
    def parties(self) -> tuple[int, ...]:
        return self.regent, self.partner

    def known_to(self, game: Game, viewer: int | None) -> bool:
        if self.openness:
            return self.openness == "open" or viewer in self.parties
        return super().known_to(game, viewer)

    def breach(self, game: Game, by: int, how: str) -> None:
        """Tell of it as a broken word. `how` follows "by"."""
        game.tell(
            "breach",
            f"{game.regent_name(by)} breaks faith, by {how}. It had been agreed: {self.describe(game)}.",
            regent=by,
            concerns=self.parties,
            headline=True,
            public=self.known_to(game, None),
            about=[self.row()],
        )

    def expire(self, game: Game) -> None:
        if self.openness:
            self.end_because(game, "its term is over")
        else:
            self.end(game)

    def binds(self, regent: int) -> bool:
        """Whether that party cannot end it just by saying so."""
        return False

    @classmethod
    def binding(cls, game: Game, regent: int) -> list[Self]:
        """Those in which the regent is on either side, oldest first."""
        kinds = game.ruleset.effects_like(cls)
        theirs = [
            cls.of(game, row) for row in game.world.effects.by("params.partner", regent) if row.kind in kinds
        ]
        return sorted([*cls.all(game, regent=regent), *theirs], key=lambda clause: clause.id)

    @classmethod
    def between(cls, game: Game, one: int, other: int) -> list[Self]:
        return [clause for clause in cls.binding(game, one) if set(clause.parties) == {one, other}]


class Fealty(Clause, frozen=True, kw_only=True):
    """It stands for the regent's `liege`, which `set_liege` keeps it in step with."""

    kind = "fealty"
    name = "Fealty"
    public = True
    reads = "{regent} owes fealty to {partner}"
    called = ("Oath", "Vassalage")

    def lapse(self, game: Game) -> str:
        return "" if game.world.regents[self.regent].liege == self.partner else "the oath no longer holds"

    def save(self, game: Game, **changes: object) -> Self:
        oath = super().save(game, **changes)
        game.world.update(game.world.regents[oath.regent], liege=oath.partner)
        return oath

    def end(self, game: Game) -> None:
        super().end(game)
        if (vassal := game.world.regents[self.regent]).liege == self.partner:
            game.world.update(vassal, liege=None)


def set_liege(game: Game, vassal: int, liege: int | None) -> None:
    oaths = Fealty.all(game, regent=vassal)
    for oath in oaths:
        if oath.partner != liege:
            oath.end(game)
    game.world.update(game.world.regents[vassal], liege=liege)
    if liege and Fealty in game.ruleset.effects and not any(oath.partner == liege for oath in oaths):
        Fealty(regent=vassal, partner=liege).save(game)


@dataclass(frozen=True)
class _Deed(Param):
    """An action's id and arguments, whose ids follow a merge like any others."""

    def parse(self, game: State, text: str, regent: int | None = None) -> Any:
        raise Refusal("An offer is made by an order.")

    def refers_to(self, table: str) -> bool:
        return table in NOUNS

    def repointed(self, game: Any, value: Any, table: str, old: int, new: int | None) -> Any:
        action = game.actions.get(value["action"])
        args = action.repointed(game, value["args"], table, old, new) if action else value["args"]
        return None if args is None else {**value, "args": args}


class Offer(Clause, frozen=True, kw_only=True):
    """An order of `regent`'s, paid for and rolled, that takes effect once all who must have accepted it."""

    kind = "offer"
    name = "Offer"
    is_addable = False

    subject: str
    """The kind of agreement that it would make, or else its action's id."""
    terms: str
    deed: Annotated[dict[str, Any], _Deed("Order", hidden=True)]
    others: Annotated[tuple[int, ...], Ref("Also to", "regents", many=True, hidden=True)] = ()
    accepted: Annotated[tuple[int, ...], Ref("Accepted by", "regents", many=True, hidden=True)] = ()

    @property
    def parties(self) -> tuple[int, ...]:
        return self.regent, self.partner, *self.others

    @property
    def awaited(self) -> list[int]:
        return [id for id in self.parties[1:] if id not in self.accepted]

    @property
    def order(self) -> Order:
        return Order(regent=self.regent, action=self.deed["action"], args=self.deed["args"])

    def describe(self, game: Game) -> str:
        to = listed(map(game.regent_name, self.parties[1:]))
        return f"{game.regent_name(self.regent)}'s offer to {to}: {self.terms}"

    def expire(self, game: Game) -> None:
        self.end_because(game, "it went unanswered")


class Agreement(NamedTuple):
    id: int
    clauses: list[Clause]

    @property
    def parties(self) -> tuple[int, ...]:
        return self.clauses[0].parties

    @property
    def kind(self) -> str:
        first = self.clauses[0]
        return first.subject if isinstance(first, Offer) else first.kind

    @property
    def status(self) -> Literal["offered", "active"]:
        return "offered" if isinstance(self.clauses[0], Offer) else "active"

    def describe(self, game: Game) -> str:
        text = "; ".join(clause.describe(game) for clause in self.clauses)
        return text + " (secret)" * any(clause.openness == "secret" for clause in self.clauses)


def agreements(game: Game, regent: int | None = None) -> list[Agreement]:
    """All of them, or those that the regent is a party to."""
    grouped = defaultdict(list)
    for clause in sorted(Clause.all(game), key=lambda clause: bool(clause.agreement)):
        if regent is None or regent in clause.parties:
            grouped[clause.agreement or clause.id].append(clause)
    return [Agreement(id, clauses) for id, clauses in grouped.items()]


def conclude(game: Game, first: Clause, *others: Clause) -> Agreement:
    """Bring the clauses into force as one agreement."""
    first = first.save(game)
    return Agreement(first.id, [first, *(clause.save(game, agreement=first.id) for clause in others)])
