"""Wealth outside the treasury: cash and goods, by the Finance action or by a month's work."""

from decimal import Decimal
from typing import Annotated, ClassVar

from demesne.engine import (
    Action,
    ActiveEffect,
    Amount,
    Attempt,
    Choice,
    Dice,
    FigureTable,
    Game,
    Quote,
    Section,
    Text,
)
from demesne.engine.money import amounts, plain, total
from demesne.model import Order, Refusal
from demesne.model.names import fold
from demesne.rules.common.court.lieutenants import actor
from demesne.rules.common.vocabulary import AnyProvince, RegentRef
from demesne.rules.d20.land.loyalty import move_loyalty

CASH = "cash"


class Wealth(FigureTable, frozen=True):
    conversion: Decimal
    """The gold that one Finance action converts, before guilds."""
    conversion_per_guild_level: Decimal
    gold_per_piece: Decimal
    """What one gold piece is worth in GB."""
    wage: Dice
    wage_pieces: int
    """A month's work is proposed to earn this, times `wage`, times the character's level."""


WEALTH = Section("wealth", "Finance and Ply Trade", Wealth)

Goods = Annotated[str, Choice.of("Cash or goods", {CASH: "Cash|Coin|Gold pieces"}, open=True)]


class Store(ActiveEffect, frozen=True, kw_only=True):
    kind = "store"
    name = "Cash or goods"

    regent: RegentRef
    goods: Goods
    worth: Annotated[Decimal, Amount("Worth (GB)", 0, 10**12)] = Decimal()

    def describe(self, game: Game) -> str:
        return f"{plain(self.worth)} GB in {self.goods}"


def store_of(game: Game, regent: int, goods: str) -> Store:
    stores = (store for store in Store.all(game, regent=regent) if fold(store.goods) == fold(goods))
    return next(stores, Store(regent=regent, goods=goods))


def lay_in(game: Game, regent: int, goods: str, worth: Decimal) -> str:
    store = store_of(game, regent, goods)
    store = store.save(game, worth=store.worth + worth)
    if not store.worth:
        store.end(game)
    return f"Now holds {store.describe(game)}."


class Finance(Action, frozen=True):
    id = "finance"
    name = "Finance"
    help = "Turn gold bars into cash or goods, or back: 5 GB an action, and 1 more for each guild level."
    wordings = ("Convert {gold} GB|gold {direction} {goods}",)
    example = "Convert 5 GB into cash"
    kind = "court"
    kinds: ClassVar[tuple[str, ...]] = ("court", "character")
    icon = "cash-multiple"
    on = "regent"

    gold: Annotated[Decimal, Amount("Gold")]
    direction: Annotated[str, Choice.of("Direction", {"out": "Into|To", "back": "From|Back from"})] = "out"
    goods: Goods = CASH

    def quote(self, game: Game, order: Order) -> Quote:
        figures, holdings = game.figures[WEALTH], game.world.holdings.by("regent", order.regent)
        guilds = sum(
            holding.level for holding in holdings if holding.type == "guild" and not holding.contested
        )
        most = figures.conversion + guilds * figures.conversion_per_guild_level
        if not 0 < self.gold <= most:
            raise Refusal(f"One action converts more than nothing and at most {plain(most)} GB.")
        if self.direction == "out":
            return Quote(total(game.terms(self).cost, amounts(gold=self.gold)))
        if (store := store_of(game, order.regent, self.goods)).worth < self.gold:
            raise Refusal(f"{game.regent_name(order.regent)} holds only {store.describe(game)}.")
        return Quote(game.terms(self).cost)

    def apply(self, game: Game, attempt: Attempt) -> str:
        if self.direction == "back":
            game.receive(attempt.regent, amounts(gold=self.gold), f"Converted from {self.goods}")
        return lay_in(game, attempt.regent, self.goods, self.gold if self.direction == "out" else -self.gold)


class PlyTrade(Action, frozen=True):
    id = "ply_trade"
    name = "Ply Trade"
    help = "Work for a month to earn cash. The GM rules on the pay, and on what the people think of it."
    wordings = ("Ply [a] trade [in {province}] [: {job}]",)
    example = "Ply trade in Alder: healing the sick"
    kind = "character"
    icon = "anvil"
    on = "regent"

    job: Annotated[str, Text("Work")] = ""
    province: AnyProvince = None

    def quote(self, game: Game, order: Order) -> Quote:
        return Quote(game.terms(self).cost, notes=("The GM rules on the pay.",))

    def apply(self, game: Game, attempt: Attempt) -> str:
        figures, worker = game.figures[WEALTH], actor(game, attempt.order)
        usual = game.roll(figures.wage, "wage") * figures.wage_pieces * max(worker.level, 1)
        work = f"{worker.name}'s work{f' ({self.job})' if self.job else ''}"
        changes = {"It is unchanged": 0, "It rises by 1": 1, "It falls by 1": -1}
        with game.ruling(f"How many gold pieces does {work} earn?", self.province) as form:
            pieces = form.number(proposed=usual)
            change = form.choose(list(changes), label="What does it do to loyalty?") if self.province else 0
        cash = lay_in(game, attempt.regent, CASH, pieces * figures.gold_per_piece)
        told = f"Earns {pieces} gold pieces. {cash}"
        return (
            f"{told} {move_loyalty(game, self.province, list(changes.values())[change])}"
            if self.province
            else told
        )
