"""Paying for holidays."""

from demesne.engine import Charge, Due, Game
from demesne.engine.records import revise
from demesne.rules.common.tally import tally
from demesne.rules.kingdom.court.attributes import HOLIDAYS, holidays_of
from demesne.rules.kingdom.vocabulary import bp

_SOURCE = "Holidays"
_DEAREST = "Price of the dearest holidays"


def holiday_charges(game: Game, kingdom: int) -> list[Charge]:
    cost = holidays_of(game, kingdom).cost
    return [
        Charge(_SOURCE, bp(cost), Due.COURT),
        Charge("Holidays called off", bp(called_off(game, kingdom, cost)), Due.ARREARS),
    ]


def record_holidays(game: Game, kingdom: int) -> None:
    dearest = tally(game, _DEAREST, regent=kingdom)
    dearest.save(game, count=max(dearest.count, holidays_of(game, kingdom).cost))


def called_off(game: Game, kingdom: int, next_bill: int) -> int:
    """What this month's dearest holidays cost beyond what its upkeep paid, or the next one will."""
    dearest = tally(game, _DEAREST, regent=kingdom).count
    return max(dearest - max(_paid(game, kingdom), next_bill), 0)


def shrink_holidays(game: Game, kingdom: int) -> None:
    """To the most that this month's payment covers."""
    paid = _paid(game, kingdom)
    count = max((int(key) for key, row in game.figures[HOLIDAYS].items() if row.cost <= paid), default=0)
    revise(game, game.world.regents[kingdom], {"holidays": count})
    text = f"The holidays cannot be paid for in full, and shrink to {count} a year."
    game.tell("holidays_shrunk", text, regent=kingdom, headline=True)


def _paid(game: Game, kingdom: int) -> int:
    lines = game.world.ledger.by("regent", kingdom)
    return -int(sum(line.amount for line in lines if line.reason == _SOURCE))
