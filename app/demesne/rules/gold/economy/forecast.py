"""What a treasury will hold when the month's orders come up, since income and maintenance come first."""

from collections.abc import Iterator
from decimal import Decimal

from demesne.engine import Due, Game
from demesne.engine.accounts import charges
from demesne.engine.effects import ActiveEffect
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
    """A gain counts only as far as it is sure, and a loss only as far as it is expected."""
    ahead = {phase.id for phase in phases_left(game)}
    if regent.id in game.world.clock.done:
        ahead.discard(game.world.clock.phase)
    if "maintenance" not in ahead:
        return Decimal()
    bills = [one for one in charges(game, regent) if one.due != Due.HARM]
    steady = -sum(one.price.get("gold", 0) for one in bills) + sum(_yields(game, regent, ahead), Decimal())
    sure = steady - sum(_overruns(game, regent))
    if "income" in ahead:
        sure += least_income(game, regent, takings) + sum(one.amount for one in RULES.expected(game, regent))
    if sure >= 0:
        return sure
    expected = sum(one.amount for one in game.ruleset.income(game, regent)) if "income" in ahead else 0
    return min(round(steady + expected, 2), Decimal())


def _yields(game: Game, regent: Regent, ahead: set[str]) -> Iterator[Decimal]:
    for effect in ActiveEffect.answering(game, "yields", [regent.id]) if "yields" in ahead else ():
        yield effect.yields(game)[1].get("gold", Decimal())


def _overruns(game: Game, regent: Regent) -> Iterator[Decimal]:
    """What each project may take beyond its average."""
    pace = game.figures[BUILDING].pace
    for works in Project.all(game, regent=regent.id):
        if works.worked_on < game.turn and not (works.is_halted or works.stoppage(game)):
            left = works.price - works.paid
            yield min(Decimal(max(pace.odds) * works.crews), left) - min(pace.mean * works.crews, left)
