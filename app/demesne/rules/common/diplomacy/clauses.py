"""The clauses that several rulesets have: passage, alliance, trade, tribute and free text."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, ClassVar, Self

from demesne.engine import Charge, Clause, Due, Estimate, Game, Money, Text, total
from demesne.engine.accounts import pay_charges
from demesne.engine.action import Action
from demesne.engine.money import times
from demesne.model import Amounts, Order, Regent
from demesne.rules.common.war.enemies import enemies

EachTurn = Annotated[Amounts, Money("Tribute each turn")]


class Passage(Clause, frozen=True, kw_only=True):
    """Leave for the partner's troops to cross the regent's land."""

    kind = "passage"
    name = "Right of passage"
    reads = "{partner} may march through {regent}'s land"
    called: ClassVar[tuple[str, ...]] = ("Passage",)

    @property
    def hosts(self) -> tuple[int, ...]:
        return (self.regent,)


class WayHome(Passage, frozen=True, kw_only=True):
    """Leave for troops that a peace or a broken agreement has left in another's land."""

    kind = "way_home"
    name = "Passage home"
    reads = "{partner}'s troops may march home through {regent}'s land until the end of turn {until}"
    called = ()

    def forbids(self, game: Game, order: Order, action: Action) -> str:
        if order.regent != self.partner or not (path := getattr(action, "path", ())) or action.on != "units":
            return ""
        inside = [self.regent in (p.ruler, p.occupier) for p in (game.world.provinces[id] for id in path)]
        is_welcome = len(Passage.between(game, *self.parties)) > len(WayHome.between(game, *self.parties))
        is_afloat = any(game.world.units[id].ship for id in action.named("units"))
        boards = any(
            unit.ship and unit.regent == self.partner for unit in game.world.units.by("province", path[-1])
        )
        if (inside[0] and (boards or not inside[-1])) or not any(inside) or is_welcome or is_afloat:
            return ""
        return f"{game.regent_name(self.regent)}'s land is open only to troops that are leaving it."


def give_ways_home(game: Game, one: int, other: int) -> None:
    """For the troops of either that stand in the other's land, until the end of the next turn."""
    for host, guest in ((one, other), (other, one)):
        troops = (unit for unit in game.world.units.by("regent", guest) if not (unit.ship or unit.aboard))
        provinces = game.world.provinces
        if any(host in (provinces[u.province].ruler, provinces[u.province].occupier) for u in troops):
            WayHome(regent=host, partner=guest, until=game.turn + 1).save(game)


class Alliance(Passage, frozen=True, kw_only=True):
    kind = "alliance"
    name = "Alliance"
    called = ()
    ended_by = "break_alliance"
    relation = "alliance"
    reads = "{regent} is allied with {partner}"

    @property
    def hosts(self) -> tuple[int, ...]:
        return self.parties


class TradePact(Clause, frozen=True, kw_only=True):
    kind = "trade_pact"
    name = "Trade agreement"
    called = ("Trade", "Trade pact", "Pact")
    reads = "{name} between {regent} and {partner}"


class Treaty(Clause, frozen=True, kw_only=True):
    kind = "treaty"
    name = "Treaty"
    reads = "{name} between {regent} and {partner}: {terms}"

    terms: Annotated[str, Text("Terms")] = ""


class Tribute(Clause, frozen=True, kw_only=True):
    kind = "tribute"
    name = "Tribute"
    personal = False
    reads = "{regent} pays {partner} {amount} a turn"

    amount: EachTurn

    def save(self, game: Game, **changes: object) -> Self:
        """A new one takes the place of any other between the same two."""
        for earlier in () if self.id else Tribute.all(game, regent=self.regent):
            if earlier.partner == self.partner:
                earlier.end(game)
        return super().save(game, **changes)

    def lapse(self, game: Game) -> str:
        return "they are at war" if self.partner in enemies(game, self.regent) else ""

    def charges(self, game: Game) -> Iterator[Charge]:
        yield Charge(
            f"Tribute to {game.regent_name(self.partner)}", self.amount, Due.TRIBUTE, partial(self._pay, game)
        )

    def _pay(self, game: Game) -> None:
        payer, recipient = map(game.regent_name, self.parties)
        paid = game.pay(self.regent, self.amount, f"Tribute to {recipient}")
        game.receive(self.partner, paid, f"Tribute from {payer}")
        short = "" if paid == total(self.amount) else f", of {game.money(self.amount)} due"
        text = f"{payer} pays {recipient} {game.money(paid)} in tribute{short}."
        game.tell("tribute_paid", text, regent=self.regent, concerns=self.parties)
        if short:
            self.breach(game, self.regent, f"paying only {game.money(paid)}")


class Peace(Clause, frozen=True, kw_only=True):
    """It forbids nothing, but a war that is declared while it stands is a breach."""

    kind = "peace"
    name = "Peace"
    called = ("Truce", "Non-aggression pact")
    reads = "{regent} and {partner} keep the peace"


class Instalments(Clause, frozen=True, kw_only=True):
    kind = "instalments"
    name = "Loan by instalments"
    called = ("Instalments",)
    personal = False
    survives_war = True

    amount: Annotated[Amounts, Money("Each turn")]
    owed: Annotated[Amounts, Money("Still owed")]
    since: int = 0

    def describe(self, game: Game) -> str:
        debtor, lender = map(game.regent_name, self.parties)
        owed, each = (game.money(sum, " and ") for sum in (self.owed, self.amount))
        return f"{debtor} owes {lender} {owed}, at {each} a turn"

    def binds(self, regent: int) -> bool:
        return regent == self.regent

    def due(self, game: Game) -> Amounts:
        return total(
            {
                r: min(owed, self.amount.get(r, owed))
                for r, owed in self.owed.items()
                if self.since < game.turn
            }
        )

    def charges(self, game: Game) -> Iterator[Charge]:
        if due := self.due(game):
            yield Charge(
                f"Instalment to {game.regent_name(self.partner)}", due, Due.TRIBUTE, partial(self._pay, game)
            )

    def _pay(self, game: Game) -> None:
        """What is missed stays owed."""
        debtor, lender = map(game.regent_name, self.parties)
        paid = game.pay(self.regent, due := self.due(game), f"Instalment to {lender}")
        game.receive(self.partner, paid, f"Instalment from {debtor}")
        left = self.save(game, owed=total(self.owed, times(paid, -1)))
        if paid != due:
            left.breach(game, self.regent, f"paying only {game.money(paid)} of {game.money(due)}")
        elif not left.owed:
            game.tell(
                "loan_repaid",
                f"{debtor} has repaid {lender}'s loan.",
                regent=self.regent,
                concerns=self.parties,
                about=[self.row()],
            )
            left.end(game)


def pay_tribute(game: Game, regent: Regent) -> None:
    pay_charges(game, regent, Due.TRIBUTE)


def expected_tribute(game: Game, regent: Regent) -> list[Estimate]:
    """With the instalments of loans."""
    owing = [("Tribute", one, one.amount) for one in Tribute.binding(game, regent.id)]
    dues = [*owing, *(("Instalment", one, one.due(game)) for one in Instalments.binding(game, regent.id))]
    return [
        Estimate(f"{what} from {game.regent_name(clause.regent)}", resource, amount)
        for what, clause, due in dues
        if clause.partner == regent.id
        for resource, amount in due.items()
    ]
