"""What a regent gains and pays at the end of a season."""

from collections.abc import Iterator
from decimal import Decimal

from demesne.engine import Charge, Due, Estimate, Game
from demesne.model import Regent
from demesne.rules.classic.diplomacy.embassies import Embassy
from demesne.rules.classic.economy import trade
from demesne.rules.classic.land.buildings import court_saving
from demesne.rules.classic.magic.realm_spells import rush_bonus, units_to_pay
from demesne.rules.classic.war.armies import arrears
from demesne.rules.common.court.succession import is_dead
from demesne.rules.common.diplomacy.clauses import expected_tribute
from demesne.rules.common.economy.income import (
    expected_income,
)
from demesne.rules.common.economy.regency import collect_regency, domain_power, regency_due
from demesne.rules.common.economy.upkeep import army_charge, court_charge, domain_charges, keep_domain
from demesne.rules.common.land.buildings import Palace
from demesne.rules.common.land.projects import instalments
from demesne.rules.common.magic.ley_lines import collapse, ley_charge, ley_lines


def gain_regency(game: Game, regent: Regent) -> None:
    collect_regency(game, regent, power_of(game, regent))


def maintain_domain(game: Game, regent: Regent) -> None:
    keep_domain(
        game, regent, Due.ARREARS, Due.DOMAIN, Due.COURT, Due.TROOPS, Due.SERVANTS, Due.WORKS, Due.HARM
    )


def income(game: Game, regent: Regent) -> list[Estimate]:
    gold = [*expected_income(game, regent), *trade.RULES.expected(game, regent)]
    return [
        Estimate("Regency", "regency", regency_due(regent, power_of(game, regent))),
        *gold,
        rush_bonus(game, regent, [(estimate.source, estimate.amount) for estimate in gold]),
        *expected_tribute(game, regent),
    ]


def charges(game: Game, regent: Regent) -> Iterator[Charge]:
    yield from arrears(game, regent)
    saved = sum(court_saving(game, palace.worth) for palace in Palace.all(game, regent=regent.id))
    yield from domain_charges(game, regent, len(Embassy.all(game, regent=regent.id)))
    yield court_charge(game, regent, lambda level: max(level - saved, 0))
    yield army_charge(game, regent, units_to_pay(game, regent.id))
    yield from (ley_charge(game, line, collapse) for line in ley_lines(game, regent.id))
    yield from instalments(game, regent)


def power_of(game: Game, regent: Regent) -> dict[str, Decimal]:
    return {} if is_dead(regent) else domain_power(game, regent, trade.trade_income(game, regent))
