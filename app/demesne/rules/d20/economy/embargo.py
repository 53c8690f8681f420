"""Guilds that bring a province's economy to a halt."""

from typing import Annotated, Self

from msgspec.structs import replace

from demesne.engine import ActiveEffect, Attempt, Clause, Flag, Game, Mark, Quote
from demesne.engine.knowledge import knows_of
from demesne.model import UNKNOWN, Order, Province, Refusal
from demesne.model.names import listed
from demesne.rules.common.economy.income import TAX
from demesne.rules.common.land.holdings import (
    find_holding,
    holdings_in,
    strongest,
    working_holding,
    working_holdings,
)
from demesne.rules.common.land.stances import interventions
from demesne.rules.common.local import Local
from demesne.rules.common.vocabulary import ProvinceRef, RegentRef
from demesne.rules.d20.checks import dc, hindering
from demesne.rules.d20.diplomacy.treaties import AGAINST_BANS, breach_notes, break_faith, promises
from demesne.rules.d20.slots import RealmAction


class Embargo(ActiveEffect, frozen=True, kw_only=True):
    """One guild's part in an embargo. A part that is not in force by the end of its turn lapses."""

    kind = "embargo"
    name = "Embargo"

    regent: RegentRef
    province: ProvinceRef
    leads: Annotated[bool, Flag("Leads it")] = True
    in_force: Annotated[bool, Flag("In force")] = True

    def describe(self, game: Game) -> str:
        verb = "embargoes" if self.in_force else "is ready to embargo"
        return f"{game.regent_name(self.regent)} {verb} {game.province_name(self.province)}"

    def mark(self, game: Game) -> Mark | None:
        return Mark("store-off", (self.province,)) if self.in_force else None

    def known_to(self, game: Game, viewer: int | None) -> bool:
        return self.in_force or viewer == self.regent

    def as_seen(self, game: Game, viewer: int | None) -> Self:
        guild = find_holding(game, self.regent, self.province, "guild")
        is_hidden = guild and guild.secret and not (viewer and knows_of(game, viewer, guild))
        return replace(self, regent=UNKNOWN) if is_hidden else self

    def lapse(self, game: Game) -> str:
        return "a guild has dropped out" if self.in_force and not embargoers(game, self.province) else ""


def embargoers(game: Game, province: int) -> set[int]:
    """The guilders whose embargo holds: none, once any of their guilds has stopped working."""
    members = {part.regent for part in Embargo.all(game, province=province) if part.in_force}
    return members if members and members <= _guilders(game, province) else set()


def lowered_tax(game: Game, province: Province) -> str:
    """The next rate down, in the order in which the rates are listed."""
    rates = list(game.figures[TAX])
    return rates[max(rates.index(province.tax) - 1, 0)] if province.tax in rates else province.tax


class DeclareEmbargo(RealmAction, frozen=True):
    id = "embargo"
    name = "Embargo"
    help = "Lower a province's tax by a grade and shut out law claims. Every other guild there must join."
    wordings = ("Embargo [in|on] [province] {province}", "Declare [an] embargo in|on {province}")
    example = "Embargo Alder"
    group = "Trade"
    icon = "store-off"
    called = ("Embargo",)

    province: ProvinceRef

    def quote(self, game: Game, order: Order) -> Quote:
        _require_part(game, order.regent, self.province)
        guilders, terms = _guilders(game, self.province), game.terms(self)
        law = strongest(
            law for law in working_holdings(game, self.province, "law") if law.regent not in guilders
        )
        bidders = {holding.regent for holding in holdings_in(game, self.province, "guild", "law")}
        modifiers = [hindering(game, law), *interventions(game, order, self, self.province, (), bidders)]
        missing = _missing(game, self.province, order.regent)
        notes: tuple[str, ...] = (f"It takes hold only if joined this turn by {missing}.",) if missing else ()
        notes += breach_notes(game, _promises(game, order.regent, self.province))
        return Quote(terms.cost, dc(terms.target, modifiers), notes=notes)

    def apply(self, game: Game, attempt: Attempt) -> str:
        return _take_part(game, attempt.regent, self.province, leads=True)

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return regent in _guilders(game, province.id) and not embargoers(game, province.id)


class JoinEmbargo(RealmAction, frozen=True):
    id = "join_embargo"
    name = "Join Embargo"
    help = "Add your guild to an embargo that another guilder declares this turn. Only they roll."
    wordings = ("Join [the] embargo in|on|of {province}",)
    example = "Join embargo in Alder"
    group = "Trade"
    icon = "store-off-outline"

    province: ProvinceRef

    def require(self, game: Game, order: Order) -> None:
        _require_part(game, order.regent, self.province)
        if _guilders(game, self.province) == {order.regent}:
            raise Refusal("No other guild works there: declare the embargo yourself.")

    def apply(self, game: Game, attempt: Attempt) -> str:
        return _take_part(game, attempt.regent, self.province, leads=False)

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return DeclareEmbargo.suits(game, regent, province) and len(_guilders(game, province.id)) > 1


class LiftEmbargo(Local, frozen=True):
    id = "lift_embargo"
    name = "Lift Embargo"
    help = "Leave an embargo, which ends it for every guild."
    wordings = ("Lift|End|Stop [the] embargo in|on|of {province}",)
    example = "Lift embargo in Alder"
    kind = "free"
    group = "Trade"
    icon = "store"

    province: ProvinceRef

    def require(self, game: Game, order: Order) -> None:
        if order.regent not in embargoers(game, self.province):
            raise Refusal(f"{game.regent_name(order.regent)} has no part in an embargo there.")

    def apply(self, game: Game, attempt: Attempt) -> str:
        _lift(game, self.province)
        return "Lifted."

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return regent in embargoers(game, province.id)


def _guilders(game: Game, province: int) -> set[int]:
    return {guild.regent for guild in working_holdings(game, province, "guild")}


def _promises(game: Game, regent: int, province: int) -> list[Clause]:
    """Those that an embargo breaks. Nobody knows whose a secret guild is."""
    guild = find_holding(game, regent, province, "guild")
    victims = [] if guild and guild.secret else [game.world.provinces[province].ruler]
    return promises(game, regent, victims, AGAINST_BANS)


def _require_part(game: Game, regent: int, province: int) -> None:
    working_holding(game, regent, province, "guild")
    if embargoers(game, province):
        raise Refusal(f"{game.province_name(province)} is under embargo already.")


def _missing(game: Game, province: int, regent: int) -> str:
    ready = {regent, *(part.regent for part in Embargo.all(game, province=province))}
    open_guilds = {guild.regent for guild in working_holdings(game, province, "guild") if not guild.secret}
    return listed(game.regent_name(id) for id in sorted(open_guilds - ready))


def _take_part(game: Game, regent: int, province: int, leads: bool) -> str:
    for earlier in Embargo.all(game, regent=regent, province=province):
        leads |= earlier.leads
        earlier.end(game)
    Embargo(regent=regent, province=province, leads=leads, in_force=False, until=game.turn).save(game)
    parts = [
        part for part in Embargo.all(game, province=province) if part.regent in _guilders(game, province)
    ]
    if missing := _missing(game, province, regent):
        return f"It waits for {missing}."
    if not any(part.leads for part in parts):
        return "It waits for a guild to declare it."
    for part in parts:
        part.save(game, in_force=True, until=None)
        break_faith(game, part.regent, _promises(game, part.regent, province), "an embargo")
    game.tell(
        "embargo",
        f"{game.province_name(province)} is under embargo.",
        province=province,
        public=True,
        concerns=[game.world.provinces[province].ruler],
        headline=True,
    )
    return "The embargo takes hold."


def _lift(game: Game, province: int) -> None:
    if parts := [part for part in Embargo.all(game, province=province) if part.in_force]:
        game.tell(
            "embargo_ended",
            f"The embargo on {game.province_name(province)} is over.",
            province=province,
            public=True,
            concerns=[game.world.provinces[province].ruler],
        )
    for part in parts:
        part.end(game)
