"""What a regent gains and pays at the end of a season."""

from decimal import Decimal

from demesne.engine import Estimate, Game
from demesne.model import Regent
from demesne.rules.classic.diplomacy.embassies import Embassy
from demesne.rules.classic.economy.trade import expected_trade, trade_income
from demesne.rules.classic.land.buildings import with_palaces
from demesne.rules.classic.magic.realm_spells import rush_bonus, units_to_pay
from demesne.rules.classic.war.armies import settle_arrears
from demesne.rules.common.court.succession import is_dead
from demesne.rules.common.diplomacy.vassalage import expected_tribute
from demesne.rules.common.economy.income import expected_income
from demesne.rules.common.economy.regency import collect_regency, domain_power, regency_due
from demesne.rules.common.economy.upkeep import army_charge, domain_charges, pay_upkeep
from demesne.rules.common.land.projects import continue_projects, expected_instalments
from demesne.rules.common.land.random_events import suffer_troubles
from demesne.rules.common.magic.ley_lines import feed_ley_line, ley_charge, ley_lines


def gain_regency(game: Game, regent: Regent) -> None:
    collect_regency(game, regent, power_of(game, regent))


def maintain_domain(game: Game, regent: Regent) -> None:
    settle_arrears(game, regent)
    pay_upkeep(game, game.world.regents[regent.id], _charges(game, regent), units_to_pay(game, regent.id))
    for line in ley_lines(game, regent.id):
        if not feed_ley_line(game, line):
            game.world.remove(line)
            game.log(f"Ley line {game.route_ends(line)} goes unfed and fades.", regent=regent.id)
    continue_projects(game, regent)
    suffer_troubles(game, regent)


def forecast(game: Game, regent: Regent) -> list[Estimate]:
    income = [*expected_income(game, regent), *expected_trade(game, regent)]
    unpaid = [unit for unit in game.world.units.by("regent", regent.id) if unit.unpaid]
    estimates = [
        Estimate("Regency", "regency", regency_due(regent, power_of(game, regent))),
        *income,
        rush_bonus(game, regent.id, [(estimate.source, estimate.amount) for estimate in income]),
        *expected_tribute(game, regent),
        *_charges(game, regent),
        army_charge(game, unpaid)._replace(source="Arrears"),
        army_charge(game, units_to_pay(game, regent.id)),
        ley_charge(game, ley_lines(game, regent.id)),
        expected_instalments(game, regent),
    ]
    return [estimate for estimate in estimates if estimate.amount]


def power_of(game: Game, regent: Regent) -> dict[str, Decimal]:
    return {} if is_dead(regent) else domain_power(game, regent, trade_income(game, regent))


def _charges(game: Game, regent: Regent) -> list[Estimate]:
    embassies = len(Embassy.all(game, regent=regent.id))
    return with_palaces(game, regent, domain_charges(game, regent, embassies))
