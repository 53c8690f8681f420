"""What a regent gains and pays at the end of a season."""

from decimal import Decimal

from demesne.engine import Estimate, Game
from demesne.model import Regent
from demesne.rules.classic.trade import expected_trade, trade_income
from demesne.rules.common.events import suffer_troubles
from demesne.rules.common.income import expected_income
from demesne.rules.common.projects import continue_projects, expected_instalments
from demesne.rules.common.regency import collect_regency, domain_power, regency_due
from demesne.rules.common.upkeep import army_charge, domain_charges, pay_upkeep


def gain_regency(game: Game, regent: Regent) -> None:
    collect_regency(game, regent, _power(game, regent))


def maintain_domain(game: Game, regent: Regent) -> None:
    pay_upkeep(game, regent, domain_charges(game, regent), game.world.units.by("regent", regent.id))
    continue_projects(game, regent)
    suffer_troubles(game, regent)


def forecast(game: Game, regent: Regent) -> list[Estimate]:
    return [
        Estimate("Regency", "regency", regency_due(regent, _power(game, regent))),
        *expected_income(game, regent),
        *expected_trade(game, regent),
        *domain_charges(game, regent),
        army_charge(game, game.world.units.by("regent", regent.id)),
        expected_instalments(game, regent),
    ]


def _power(game: Game, regent: Regent) -> dict[str, Decimal]:
    return domain_power(game, regent, trade_income(game, regent))
