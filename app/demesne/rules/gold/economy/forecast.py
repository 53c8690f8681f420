"""What a treasury will hold when the month's orders come up, since income and maintenance come first."""

from collections.abc import Iterator
from decimal import Decimal

from demesne.engine import Due, Game
from demesne.engine.accounts import charges, yields
from demesne.engine.money import amounts
from demesne.model import Regent
from demesne.rules.common.diplomacy.clauses import expected_tribute
from demesne.rules.common.economy.income import expected_income, least_income
from demesne.rules.common.land.projects import BUILDING, Project
from demesne.rules.common.war.troops import unit_upkeep
from demesne.rules.gold.diplomacy.loans import Loan, expected_repayments
from demesne.rules.gold.economy.trade import RULES
from demesne.rules.gold.month import takings
from demesne.rules.gold.phases import phases_ahead

_PENNY = Decimal("0.01")


def foresee(game: Game, regent: int) -> None:
    gold = game.world.memo(("foreseen", regent), lambda: _change(game, game.world.regents[regent]))
    game.receive(regent, amounts(gold=gold), "")


def _change(game: Game, regent: Regent) -> Decimal:
    """On the worst dice, so that no order that is accepted goes unpaid."""
    ahead = phases_ahead(game, regent.id)
    if "maintenance" not in ahead:
        return Decimal()
    funds = game.funds(regent.id, "gold")
    least, most = (funds + gain for gain in _gains(game, regent, ahead))
    for price, is_whole in _bills(game, regent):
        if is_whole and price > most:
            continue  # It will go unpaid, and the gold stay where it is.
        unspent = price - _PENNY if is_whole and price > least else Decimal()
        least, most = least - min(price, max(least, Decimal())), max(most - price, unspent)
    return least - funds


def _gains(game: Game, regent: Regent, ahead: set[str]) -> tuple[Decimal, Decimal]:
    """What comes in before the bills are paid, on the worst dice and on the best. No windfall is counted."""
    sure = Decimal()
    # Others may pay before this regent does, or not at all.
    owed = (*expected_tribute(game, regent), *expected_repayments(game, regent.id))
    unsure = sum((one.amount for one in owed if one.resource == "gold"), Decimal())
    if "yields" in ahead:
        sure += sum(income.get("gold", 0) for _, income in yields(game, regent))
    if "income" in ahead:
        least = least_income(game, regent, takings)
        sure += least
        # Dice reach as far above their average as below it.
        unsure += 2 * max(sum(one.amount for one in expected_income(game, regent, takings)) - least, 0)
        trade = sum(one.amount for one in RULES.expected(game, regent))
        if "events" in ahead:  # A strike or a flood can stop any route.
            unsure += trade
        else:
            sure += trade
    return sure, sure + unsure


def _bills(game: Game, regent: Regent) -> Iterator[tuple[Decimal, bool]]:
    """In the order of payment, each with whether it is paid in full or not at all."""
    loans = {one.source for loan in Loan.all(game, regent=regent.id) for one in loan.charges(game)}
    for charge in charges(game, regent):
        if charge.due == Due.TROOPS:
            units = sorted(game.world.units.by("regent", regent.id), key=lambda unit: not unit.unpaid)
            yield from ((unit_upkeep(game, unit), True) for unit in units)
        elif charge.due != Due.HARM:
            yield charge.price.get("gold", Decimal()), charge.source in loans
    yield from ((overrun, False) for overrun in _overruns(game, regent))


def _overruns(game: Game, regent: Regent) -> Iterator[Decimal]:
    """What each project may take beyond its average."""
    pace = game.figures[BUILDING].pace
    for works in Project.all(game, regent=regent.id):
        if works.worked_on < game.turn and not (works.is_halted or works.stoppage(game)):
            left = works.price - works.paid
            yield min(Decimal(max(pace.odds) * works.crews), left) - min(pace.mean * works.crews, left)
