"""What a treasury will hold when the month's orders come up, since income and maintenance come first."""

from collections.abc import Iterator
from decimal import Decimal

from demesne.engine import Due, Game
from demesne.engine.accounts import charges, yields
from demesne.engine.money import amounts
from demesne.engine.turn import phases_left
from demesne.model import Regent
from demesne.rules.common.economy.income import least_income
from demesne.rules.common.land.projects import BUILDING, Project
from demesne.rules.gold.economy.trade import RULES
from demesne.rules.gold.month import takings

_UNREAD = ("orders", "log", "ledger", "annals")


def foresee(game: Game, regent: int) -> None:
    tables = [table for name, table in game.world.tables.items() if name not in _UNREAD]
    gold = game.world.memo(("foreseen", regent), tables, lambda: _change(game, game.world.regents[regent]))
    game.receive(regent, amounts(gold=max(gold, -max(game.funds(regent, "gold"), Decimal()))), "")


def _change(game: Game, regent: Regent) -> Decimal:
    """On the worst dice, so that no order that is accepted goes unpaid."""
    ahead = {phase.id for phase in phases_left(game)}
    routes_are_sure = "events" not in ahead  # A strike or a flood can stop any of them.
    if regent.id in game.world.clock.done:
        ahead.discard(game.world.clock.phase)
    if "maintenance" not in ahead:
        return Decimal()
    bills = (one.price.get("gold", 0) for one in charges(game, regent) if one.due != Due.HARM)
    sure = Decimal(-sum(bills) - sum(_overruns(game, regent)))
    if "yields" in ahead:
        sure += sum(income.get("gold", 0) for _, income in yields(game, regent))
    if "income" in ahead:
        sure += least_income(game, regent, takings)
        sure += sum(one.amount for one in RULES.expected(game, regent)) if routes_are_sure else 0
    return sure


def _overruns(game: Game, regent: Regent) -> Iterator[Decimal]:
    """What each project may take beyond its average."""
    pace = game.figures[BUILDING].pace
    for works in Project.all(game, regent=regent.id):
        if works.worked_on < game.turn and not (works.is_halted or works.stoppage(game)):
            left = works.price - works.paid
            yield min(Decimal(max(pace.odds) * works.crews), left) - min(pace.mean * works.crews, left)
