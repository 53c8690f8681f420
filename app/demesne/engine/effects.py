"""Effects that last, such as projects, stances and spells, as typed structs."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from string import Formatter
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self

from msgspec.structs import replace

from demesne.engine.checks import Modifier
from demesne.engine.declared import Declared
from demesne.engine.money import Charge
from demesne.model import UNKNOWN, Amounts, Effect, Entity, Order

if TYPE_CHECKING:
    from demesne.engine.action import Action
    from demesne.engine.game import Game


_COLUMNS = ("id", "regent", "province")


@dataclass(frozen=True)
class Mark:
    """How an effect shows on the map: an icon in one province, or a dotted line through several."""

    icon: str
    provinces: tuple[int, ...]
    caption: str = ""
    """The name of a settlement, which the map gives in place of its province's."""
    is_settlement: bool = False
    meaning: str = ""
    """For the key, if the icon says more than the effect's name."""


class ActiveEffect(Declared, frozen=True, kw_only=True):
    """Subclass it and list the subclass in the ruleset's `effects`.

    Fields called `regent` and `province` are indexed. Declare every field that holds an id with a
    `Ref`, so that it follows merged provinces and ends with what it refers to.

    The engine asks what is in force for its `modifiers`, what it `forbids` and its `charges`, and after
    each step whether it has a reason to `lapse`.
    """

    kind: ClassVar[str]
    name: ClassVar[str]
    public: ClassVar[bool] = False
    shared: ClassVar[bool] = False
    """Whether every regent that it names knows of it, and not only its own."""
    reads: ClassVar[str] = "{name}"
    """Its description, with parameters in braces."""
    icon: ClassVar[str] = ""
    """A Material Design icon that marks its province."""
    relation: ClassVar[Literal["", "war", "alliance"]] = ""
    """What it makes of the regents that it names, for the map."""
    is_addable: ClassVar[bool] = True
    """Whether the GM can start one from a form."""
    personal: ClassVar[bool] = False
    """Whether it stays with its regent, and ends with them, rather than passing with their domain."""
    with_province: ClassVar[Literal["stays", "passes", "ends"]] = "stays"
    """What befalls it when its regent loses what it `rests_on`: as a rule, its province."""

    id: int = 0
    until: int | None = None
    """The last turn that it lasts through."""

    def describe(self, game: Game) -> str:
        values = {name: getattr(self, name) for _, name, _, _ in Formatter().parse(self.reads) if name}
        params = self.params()
        words = {name: params[name].write(game, value) for name, value in values.items() if name in params}
        return self.reads.format_map(values | words)

    def mark(self, game: Game) -> Mark | None:
        province = getattr(self, "province", None)
        return Mark(self.icon, (province,)) if self.icon and province else None

    def known_to(self, game: Game, viewer: int | None) -> bool:
        """Whether this regent, or the public, knows of it."""
        knowers = self.mentions("regents") if self.shared else {getattr(self, "regent", UNKNOWN)}
        return self.public or viewer in knowers

    def as_seen(self, game: Game, viewer: int | None) -> Self:
        """Without the values that one who knows of it still does not know."""
        return self

    def concerns(self, game: Game) -> set[int]:
        """Who is told when it begins or ends, if they know of it."""
        return self.mentions("regents")

    def modifiers(self, game: Game, order: Order, action: Action) -> Iterable[Modifier]:
        """Asked of the effects of the order's regent, its provinces, their rulers and whoever it names."""
        return ()

    def forbids(self, game: Game, order: Order, action: Action) -> str:
        """Why the order cannot be given. The same effects are asked as for `modifiers`."""
        return ""

    def charges(self, game: Game) -> Iterable[Charge]:
        """What its regent has to pay this turn."""
        return ()

    def foretell(self, game: Game) -> str:
        """The harm that it does while its regent leaves it unanswered."""
        return ""

    def yields(self, game: Game) -> tuple[str, Amounts]:
        """What its regent gains by it each turn, and under which name."""
        return "", {}

    def rests_on(self, game: Game) -> Entity | None:
        """The province or holding whose loss `with_province` speaks of."""
        return game.world.provinces.get(getattr(self, "province", None))

    def as_taken_over(self, game: Game) -> Self:
        """What becomes of it when it passes with what it rests on."""
        return self

    def lapse(self, game: Game) -> str:
        """Why it cannot go on, if what it stood on has gone."""
        return ""

    def expire(self, game: Game) -> None:
        """Its last turn is over."""
        self.end(game)

    def row(self) -> Effect:
        params = self.to_args()
        columns = {name: params.pop(name) for name in _COLUMNS if name in params}
        return Effect(kind=self.kind, params=params, **columns)

    def save(self, game: Game, **changes: object) -> Self:
        """Start the effect, or store changes to it."""
        changed = replace(self, **changes)
        return replace(changed, id=game.world.put(changed.row()).id)

    def end(self, game: Game) -> None:
        if effect := game.world.effects.get(self.id):
            game.world.remove(effect)

    def end_because(self, game: Game, reason: str) -> None:
        """End it, and tell those whom it concerned why."""
        game.tell(
            f"{self.kind}_ended",
            f"This no longer holds, as {reason}: {self.describe(game)}.",
            concerns=self.audience(game),
            province=getattr(self, "province", None),
            headline=True,
            public=self.known_to(game, None) and self.as_seen(game, None) == self,
            about=[self.row()],
        )
        self.end(game)

    def audience(self, game: Game) -> set[int]:
        return {regent for regent in self.concerns(game) if regent and self.known_to(game, regent)}

    @classmethod
    def load(cls, row: Effect) -> Self:
        return cls.from_args(_args(row))

    @classmethod
    def of(cls, game: Game, row: Effect) -> Self:
        """A stored row, as whichever subclass it is."""
        kind: type[Self] = game.ruleset.effects_like(cls)[row.kind]
        return kind.load(row)

    @classmethod
    def answers(cls, method: str) -> bool:
        return getattr(cls, method) is not getattr(ActiveEffect, method)

    @classmethod
    def answering(
        cls, game: Game, method: str, regents: Iterable[int | None] = (), provinces: Iterable[int | None] = ()
    ) -> list[Self]:
        """Those of these regents or provinces that answer through that method, oldest first."""
        kinds, table = game.ruleset.effects_like(cls, method), game.world.effects
        found = {
            row.id: row
            for column, ids in (("regent", regents), ("province", provinces))
            for id in (ids if kinds else ())
            for row in (table.by(column, id) if id else ())
            if row.kind in kinds
        }
        return [kinds[row.kind].load(row) for _, row in sorted(found.items())]

    @classmethod
    def repoint(cls, game: Game, row: Effect, table: str, old: int, new: int | None) -> None:
        args = _args(row)
        if (changed := cls.repointed(game, args, table, old, new)) is None:
            game.world.remove(row)
        elif changed != args:
            cls.from_args(changed).save(game)

    @classmethod
    def all(cls, game: Game, *, regent: int | None = None, province: int | None = None) -> list[Self]:
        """The effects of this class and its subclasses, oldest first."""
        kinds: dict[str, type[Self]] = game.ruleset.effects_like(cls)
        table = game.world.effects
        if province is not None:
            rows = table.by("province", province)
        elif regent is not None:
            rows = table.by("regent", regent)
        else:
            rows = sorted((row for kind in kinds for row in table.by("kind", kind)), key=lambda row: row.id)
        if not rows:
            return []
        return [kinds[r.kind].load(r) for r in rows if r.kind in kinds and regent in (None, r.regent)]


def _args(row: Effect) -> dict[str, Any]:
    return {**row.params, **{name: id for name in _COLUMNS if (id := getattr(row, name)) is not None}}
