"""An action, declared once. Menus, forms, written orders and the turn all derive from it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self

from demesne.engine.checks import Modifier, Outcome
from demesne.engine.declared import Declared
from demesne.engine.money import total
from demesne.engine.params import Ref
from demesne.engine.quote import Quote
from demesne.model import Answer, Order
from demesne.model.names import listed

if TYPE_CHECKING:
    from demesne.engine.game import Game


@dataclass(frozen=True)
class Spot:
    """What was clicked: a province, its border with another, or units in it."""

    province: int
    across: int | None = None
    units: tuple[int, ...] = ()


@dataclass(frozen=True)
class Attempt:
    order: Order
    quote: Quote
    outcome: Outcome

    @property
    def regent(self) -> int:
        return self.order.regent


class RuledFailure(str):
    """What `apply` says when the GM has ruled that the order fails after all."""


class Pending(str):
    """What `succeed` says when nothing has come of the order yet, so that nobody else hears of it."""


def verdict(options: Sequence[str], answer: Answer, aside: str = "") -> str:
    """A ruling in words, for `apply` to return. The last option must be the failure."""
    text = " ".join(filter(None, [f"{options[answer.value]}.", aside, answer.note]))
    return RuledFailure(text) if answer.value == len(options) - 1 else text


class Action(Declared, frozen=True):
    """Subclass it; the subclass's fields are the action's parameters."""

    id: ClassVar[str]
    name: ClassVar[str]
    help: ClassVar[str]
    wordings: ClassVar[tuple[str, ...]]
    """How it is written: `{parameter}`, `[optional words]`, `either|or`. The first that fits is shown."""
    clauses: ClassVar[tuple[str, ...]] = ()
    """Wordings for optional parameters, which may follow in any order."""
    example: ClassVar[str]
    kind: ClassVar[str] = "domain"
    """What sort of action it is; the ruleset's `draws` turns that into slots."""
    rounds: ClassVar[int] = 1
    """How many rounds it fills."""
    group: ClassVar[str] = "Court"
    """The heading that menus put it under."""
    icon: ClassVar[str] = "script-text-outline"
    """A Material Design icon's name."""
    on: ClassVar[Literal["province", "border", "units", "regent"]] = "province"
    """What to click to be offered it."""
    called: ClassVar[tuple[str, ...]] = ()
    """If others can support or oppose it, the short names by which they refer to it."""
    public: ClassVar[bool] = False
    """Whether everyone hears of a success."""
    news: ClassVar[str] = "{result}"
    """How others hear of it, with `{regent}`, its parameters and, if it adds something, its `{result}`."""
    private_result: ClassVar[bool] = False
    """Whether what came of it is kept from the regent who consents to it."""
    announces: ClassVar[bool] = False
    """Whether it bears on other regents' quotes as soon as it is queued."""
    gives_a_name: ClassVar[bool] = False
    """Whether its `on_queued` gives a name that the next lines of a mail may use."""
    defends: ClassVar[bool] = False
    """Whether it is in force for its whole round, and so is carried out before the round's other actions."""

    def quote(self, game: Game, order: Order) -> Quote:
        """The price and odds before the order's own bid. Raise Refusal if it cannot be done."""
        self.require(game, order)
        return Quote(game.terms(self).cost)

    def require(self, game: Game, order: Order) -> None:
        """In place of `quote`, for an action that needs no roll and costs what its figures say."""

    def apply(self, game: Game, attempt: Attempt) -> str:
        """Carry out a success, already paid for, and say what came of it."""
        raise NotImplementedError

    def succeed(self, game: Game, attempt: Attempt) -> str:
        """What follows the roll. An action that waits for others' answers puts off its `apply` here."""
        return self.apply(game, attempt)

    def fail(self, game: Game, attempt: Attempt) -> str:
        """Carry out whatever follows a failure, and say what did."""
        return ""

    def before_roll(self, game: Game, order: Order) -> str:
        """Settle what no check decides, such as a battle or a consent, and say why if the order fails.

        It runs after payment and before the check. Rehearsals skip it, and take it as won.
        """
        return ""

    def first_round(self, game: Game, order: Order) -> int:
        """The earliest round for an order that does not ask for one."""
        return 1

    def stands_for(self, game: Game, order: Order) -> Action:
        """The action to queue in its place, if it is only another way to give that one."""
        return self

    def settle(self, game: Game, order: Order) -> Self:
        """Fill in hidden parameters as the order is queued, so that what was previewed is what happens."""
        return self

    def prelude(self, game: Game, order: Order, earlier: Sequence[Order]) -> Action | None:
        """An order that a line with this one stands for too, unless it is among the regent's earlier ones."""
        return None

    def on_queued(self, game: Game, order: Order) -> None:
        """What it does at once, because later orders of the same mail rely on it."""

    def goes_on(self, game: Game, order: Order) -> Self | None:
        """After a success: what is left for it to do next turn."""
        return None

    def troops_at(self) -> int | None:
        """Where its troops must stand, if its other parameters say."""
        return None

    def is_public(self, game: Game, order: Order) -> bool:
        """For an action that is only sometimes `public`. It is asked before the order is applied."""
        return self.public

    def gives_up(self, game: Game, regent: int) -> bool:
        """Whether it only drops something that the regent pays for, which rules should always allow."""
        return False

    def joins(self, game: Game, order: Order, others: Sequence[Self]) -> bool:
        """Whether it can share the slot that these earlier orders of the same action take."""
        return False

    @classmethod
    def bids(cls, game: Game) -> Sequence[str]:
        """The resources that may be bid on it."""
        return game.terms(cls).bids

    def with_bid(self, game: Game, order: Order, quote: Quote) -> Quote:
        """The quote with the order's own bid added."""
        allowed = self.bids(game)
        if quote.check is None or not allowed:
            return quote.refused(f"{self.name} takes no bid.")
        if not order.bid.keys() <= set(allowed):
            units = listed((game.ruleset.resource(resource).unit for resource in allowed), "or")
            return quote.refused(f"Only {units} can be bid on {self.name}.")
        if any(amount % 1 for amount in order.bid.values()):
            return quote.refused("A bid must be a whole number.")
        bid = Modifier(f"bid of {game.money(order.bid)}", int(sum(order.bid.values())) * quote.check.per_bid)
        return replace(quote, cost=total(quote.cost, order.bid), check=quote.check.plus(bid))

    def where(self, game: Game) -> int | None:
        """The province that the map and the log tie it to."""
        provinces = self.named("provinces")
        if not provinces:
            provinces = [unit.province for id in self.named("units") if (unit := game.world.units.get(id))]
        return next(iter(provinces), None)

    def named(self, table: str) -> list[int]:
        ids: list[int] = []
        for name in _visible_references(type(self), table):
            ids += Ref.ids(getattr(self, name))
        return ids

    @classmethod
    def refs(cls, table: str) -> list[str]:
        """The visible parameters that refer to this table."""
        return _visible_references(cls, table)

    @classmethod
    def offers(cls, game: Game, regent: int, spot: Spot | None) -> Iterator[dict[str, Any]]:
        """The parameters that a click settles, once for each menu entry. A form asks for the rest."""
        if spot is None:
            yield {}
        elif cls.on == "province":
            yield from cls._spread(game, regent, cls._fill(cls.refs("provinces")[:1], [(spot.province,)]))
        elif cls.on == "border" and spot.across is not None:
            sides = [(spot.province,), (spot.across,)]
            yield from cls._spread(game, regent, cls._fill(cls.refs("provinces")[:2], sides))
        elif cls.on == "units" and spot.units:
            yield from cls._spread(game, regent, cls._fill(cls.refs("units")[:1], [spot.units]))

    @classmethod
    def in_force(cls, game: Game, regent: int, args: dict[str, Any]) -> dict[str, Any]:
        """For an action that sets something: how it is set now, which is what its form opens on."""
        return {}

    @classmethod
    def replies_to(cls, game: Game, order: Order) -> Iterator[dict[str, Any]]:
        """The parameters with which it could take a side on another regent's open order."""
        return iter(())

    @classmethod
    def answers_to(cls, game: Game, regent: int, offer: int) -> Iterator[dict[str, Any]]:
        """The parameters with which it would answer the offer or event that has this id."""
        return iter(())

    @classmethod
    def _fill(cls, names: list[str], values: Sequence[tuple[int, ...]]) -> dict[str, Any]:
        return {
            name: list(ids) if getattr(cls.params()[name], "many", False) else ids[0]
            for name, ids in zip(names, values, strict=False)
        }

    @classmethod
    def _spread(cls, game: Game, regent: int, args: dict[str, Any]) -> Iterator[dict[str, Any]]:
        for name, param in cls.params().items():
            if param.spread and name not in args:
                for value in param.offered(game, regent, args):
                    yield from cls._spread(game, regent, {**args, name: value})
                return
        yield args


@cache
def _visible_references(cls: type[Action], table: str) -> list[str]:
    return [name for name in cls.references(table) if not cls.params()[name].hidden]
