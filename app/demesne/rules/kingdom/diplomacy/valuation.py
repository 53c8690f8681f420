"""How a steward weighs an offer between kingdoms."""

from demesne.engine.action import Action
from demesne.engine.game import Game
from demesne.engine.money import total
from demesne.model import Amounts, Order
from demesne.rules.common.diplomacy.appraisal import Advice
from demesne.rules.common.diplomacy.bargains import Propose
from demesne.rules.common.diplomacy.clauses import Alliance, Instalments, TradePact, Tribute
from demesne.rules.kingdom.land.works import buildings_in, improvements_in
from demesne.rules.kingdom.vocabulary import BUILD_POINTS, price_on

_MONTHS_AHEAD = 24
"""How long a yield, or a tribute that they would pay without a term, is taken to last."""
_MONTHS_TRUSTED = 3
"""The same for a tribute that they would be paid, since it can be broken."""
_INTEREST = 0.02
_PACT_WORTH, _BARE_HEX = 2, 15


def weigh_offer(game: Game, kingdom: int, deed: Action, order: Order) -> Advice:
    """In build points, for the kingdom that it is made to."""
    assert isinstance(deed, Propose)
    if deed.terms:
        return Advice(False, "a steward cannot weigh such terms")
    if game.world.regents[kingdom].capital in deed.demands:
        return Advice(False, "the capital is not for sale")
    if not game.can_pay(kingdom, total(deed.takes, deed.borrows)):
        return Advice(False, "the treasury cannot bear it")

    def points(sum: Amounts) -> float:
        return float(sum.get(BUILD_POINTS.id, 0))

    purse = points(total(deed.gives, deed.lends)) - points(total(deed.takes, deed.borrows))
    purse += points(deed.pays) * min(deed.turns or _MONTHS_TRUSTED, _MONTHS_TRUSTED)
    purse -= points(deed.asks_for) * (deed.turns or _MONTHS_AHEAD)
    pacts = 0
    for clause in deed.clauses_for(game, order.regent):
        if isinstance(clause, Instalments):
            owed = points(clause.owed)
            months = owed / (points(clause.amount) or 1)
            purse += -owed if clause.regent == kingdom else owed / (1 + _INTEREST * months)
        elif isinstance(clause, Alliance | TradePact):
            pacts += not type(clause).between(game, kingdom, order.regent)
        elif isinstance(clause, Tribute) and clause.partner == kingdom:  # It replaces any that is paid now.
            paid = (one for one in Tribute.all(game, regent=order.regent) if one.partner == kingdom)
            purse -= sum(points(one.amount) for one in paid) * _MONTHS_TRUSTED
    land = sum(_hex_value(game, hex) for hex in deed.cedes) / 2 - sum(
        _hex_value(game, hex) for hex in deed.demands
    )
    gains = [
        (purse, "it pays well", "it would cost too much"),
        (land, "it adds to the kingdom", "no part of the kingdom is given up for so little"),
        (pacts * _PACT_WORTH, "both kingdoms gain by it", ""),
    ]
    if sum(gain for gain, _, _ in gains) < 0:
        return Advice(False, min(gains)[2])
    return Advice(True, max(gains)[1] if max(gains)[0] else "it costs nothing")


def _hex_value(game: Game, hex: int) -> int:
    """What it would take to build again, and what it yields."""
    place, improvements, buildings = (
        game.world.provinces[hex],
        improvements_in(game, hex),
        buildings_in(game, hex),
    )
    built = sum(price_on(one.price, place) or 0 for one in improvements) + sum(one.price for one in buildings)
    monthly = sum(one.income - one.upkeep for one in (*improvements, *buildings))
    return _BARE_HEX + built + max(monthly, 0) * _MONTHS_AHEAD
