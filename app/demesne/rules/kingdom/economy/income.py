"""The income phase: the tax check, what works yield, and selling items."""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated

from demesne.engine import ActiveEffect, Attempt, Estimate, Game, Number, Quote, Text
from demesne.engine.state import State
from demesne.model import Order, Province, Refusal, Regent
from demesne.rules.common.dice import D20
from demesne.rules.common.diplomacy.clauses import expected_tribute
from demesne.rules.common.refusals import require_text
from demesne.rules.kingdom.court.attributes import breakdown
from demesne.rules.kingdom.court.edicts import Edict
from demesne.rules.kingdom.court.unrest import in_anarchy, watch_for_anarchy
from demesne.rules.kingdom.economy.census import census
from demesne.rules.kingdom.land.works import buildings_in, improvements_in
from demesne.rules.kingdom.vocabulary import BUILD_POINTS, GOVERNMENT, KingdomRef, bp

_WORKS = "Improvements and buildings"
_MOST_GP = 100_000_000


@dataclass(frozen=True)
class _GoldPieces(Number):
    """Nobody prices an item to a thousandth of a piece, so "4,000" and "4.000" are both thousands."""

    def parse(self, game: State, text: str, regent: int | None = None) -> int:
        return super().parse(game, re.sub(r"(?<=\d)[,. ](?=\d{3}\b)", "", text))


Item = Annotated[str, Text("Item")]
Value = Annotated[int, _GoldPieces("Value in gp", 1, _MOST_GP)]


class Sale(ActiveEffect, frozen=True, kw_only=True):
    kind = "sale"
    name = "Item for sale"
    reads = "For sale: {item}, worth {value} gp"

    regent: KingdomRef
    item: Item
    value: Value


def _proceeds(game: Game, value: int) -> int:
    return value // game.figures[GOVERNMENT].gp_per_build_point


class SellItem(Edict, frozen=True):
    id = "sell_item"
    name = "Sell Item"
    help = "Sell an item from an adventure in the kingdom's markets. It is paid for in the income phase."
    wordings = ("Sell {item} for|worth {value} gp", "Sell {item} for|worth {value} gold [pieces]")
    example = "Sell a frost brand for 4000 gp"
    icon = "cash-plus"
    on = "regent"

    item: Item
    value: Value

    def quote(self, game: Game, order: Order) -> Quote:
        require_text(self.item, "Name the item.")
        if not game.world.provinces.by("ruler", order.regent):
            raise Refusal(f"{game.regent_name(order.regent)} has no land, and so no markets.")
        if not (points := _proceeds(game, self.value)):
            raise Refusal(f"It takes {game.figures[GOVERNMENT].gp_per_build_point} gp to make 1 BP.")
        return self.priced(game, 0, f"Fetches {points} BP in the income phase, if the GM agrees.")

    def apply(self, game: Game, attempt: Attempt) -> str:
        Sale(regent=attempt.regent, item=self.item.strip(), value=self.value).save(game)
        return "Put up for sale."


def collect_income(game: Game, regent: Regent) -> None:
    watch_for_anarchy(game, regent.id)
    if _is_taxable(game, regent.id):
        _collect_tax(game, regent.id)
        if points := _works_income(game, regent.id):
            game.receive(regent.id, bp(points), _WORKS)
            game.tell("income", f"{_WORKS} yield {points} BP.", regent=regent.id)
    for sale in Sale.all(game, regent=regent.id):
        question = (
            f"{regent.name} sells {sale.item}, said to be worth {sale.value} gp. How many BP does it fetch?"
        )
        answer = game.ask(question, proposed=_proceeds(game, sale.value))
        price = bp(max(answer.value, 0))
        game.receive(regent.id, price, f"Sale of {sale.item}")
        game.tell(
            "sale", f"Sells {sale.item} for {game.money(price)}. {answer.note}".strip(), regent=regent.id
        )
        sale.end(game)


def expected_income(game: Game, regent: Regent) -> list[Estimate]:
    sums: dict[str, Decimal | int] = {}
    if _is_taxable(game, regent.id):
        economy = sum(part.value for part in breakdown(game, regent.id, "economy"))
        sums["Taxes"] = sum(chance * _tax(game, roll + economy) for roll, chance in D20.odds.items())
        sums[_WORKS] = _works_income(game, regent.id)
    sums["Sales"] = sum(_proceeds(game, sale.value) for sale in Sale.all(game, regent=regent.id))
    own = [Estimate(source, BUILD_POINTS.id, Decimal(points)) for source, points in sums.items() if points]
    return own + expected_tribute(game, regent)


def hex_income(game: Game, hex: Province) -> Decimal:
    return Decimal(sum(work.income for work in (*improvements_in(game, hex.id), *buildings_in(game, hex.id))))


def _is_taxable(game: Game, kingdom: int) -> bool:
    return bool(census(game, kingdom).hexes) and not in_anarchy(game, kingdom)


def _works_income(game: Game, kingdom: int) -> int:
    return sum(work.income for work in census(game, kingdom).works)


def _tax(game: Game, total: int) -> int:
    return max(total, 0) // game.figures[GOVERNMENT].tax_divisor


def _collect_tax(game: Game, kingdom: int) -> None:
    parts = breakdown(game, kingdom, "economy")
    divisor = f"The total is divided by {game.figures[GOVERNMENT].tax_divisor}"
    roll = game.roll_for(kingdom, D20.sides, "Taxes", "tax", terms=[*map(str, parts), divisor])
    total = roll + sum(part.value for part in parts)
    tax = bp(_tax(game, total))
    game.receive(kingdom, tax, "Taxes")
    rolled = f"{roll}, for an Economy check of {total}"
    game.tell(
        "income", f"Taxes bring in {game.money(tax)}.", regent=kingdom, roll=rolled, details=map(str, parts)
    )
