"""One list of what a regent has to pay. The upkeep pays it, and the outlook and the stewards expect it."""

from collections import defaultdict
from decimal import Decimal

from demesne.engine.effects import ActiveEffect
from demesne.engine.game import Game
from demesne.engine.money import Charge, Due, times, total
from demesne.engine.ruleset import Estimate
from demesne.model import Amounts, Regent

_UPKEEP = (Due.ARREARS, Due.DOMAIN, Due.COURT, Due.TROOPS, Due.SERVANTS)
"""These are told together. The others tell of themselves."""


def charges(game: Game, regent: Regent) -> list[Charge]:
    """In the order in which they are paid."""
    effects = ActiveEffect.answering(game, "charges", [regent.id])
    found = [
        *game.ruleset.charges(game, regent),
        *(one for effect in effects for one in effect.charges(game)),
    ]
    return sorted(found, key=lambda charge: charge.due)


def outlook(game: Game, regent: Regent) -> list[Estimate]:
    """What the regent can expect to gain and to pay this turn if they order nothing, by source."""
    sums: defaultdict[tuple[str, str], Decimal] = defaultdict(Decimal)
    for source, resource, amount in game.ruleset.income(game, regent):
        sums[source, resource] += amount
    for source, income in yields(game, regent):
        for resource, amount in income.items():
            sums[source, resource] += amount
    for charge in charges(game, regent):
        for resource, amount in charge.price.items():
            sums[charge.source, resource] -= amount
    return [Estimate(source, resource, amount) for (source, resource), amount in sums.items() if amount]


def still_to_come(game: Game, regent: Regent) -> list[Estimate]:
    """Of the outlook, in a turn that is under way: the sources that the ledger does not have yet."""
    booked = {line.reason for line in game.world.ledger.by("regent", regent.id) if game.world.clock.phase}
    return [one for one in outlook(game, regent) if not any(why.startswith(one.source) for why in booked)]


def collect_yields(game: Game, regent: Regent) -> None:
    for source, income in yields(game, regent):
        game.receive(regent.id, income, source)
        game.tell("income", f"{source} yields {game.money(income)}.", regent=regent.id)


def yields(game: Game, regent: Regent) -> list[tuple[str, Amounts]]:
    """The incomes that buildings and rulings give, each with its source."""
    found = (effect.yields(game) for effect in ActiveEffect.answering(game, "yields", [regent.id]))
    return [(source, income) for source, income in found if income]


def pay_charges(game: Game, regent: Regent, *groups: Due) -> Amounts:
    """Pay those of these groups. Returns what is left unpaid of those that have no way of their own."""
    prices, paid = defaultdict[str, Amounts](dict), defaultdict[str, Amounts](dict)
    unpaid: Amounts = {}
    for charge in charges(game, game.world.regents[regent.id]):
        if charge.due not in groups:
            continue
        funds = game.world.regents[regent.id].treasury
        if charge.pay is None:
            unpaid = total(unpaid, charge.price, times(game.pay(regent.id, charge.price, charge.source), -1))
        else:
            charge.pay()
        if charge.due in _UPKEEP and charge.price:
            prices[charge.source] = total(prices[charge.source], charge.price)
            paid[charge.source] = total(
                paid[charge.source], funds, times(game.world.regents[regent.id].treasury, -1)
            )
    if prices:
        details = [
            f"{source}: {game.money(paid[source])}"
            + (f" of {game.money(price)}" if paid[source] != price else "")
            for source, price in prices.items()
        ]
        text = f"Pays {game.money(total(*paid.values()), ' and ')} in upkeep"
        text += f", and cannot pay {game.money(unpaid, ' and ')} more." if unpaid else "."
        game.tell("upkeep", text, regent=regent.id, details=details, headline=bool(unpaid))
    return unpaid
