"""What a regent gains and pays at the end of a season."""

from collections.abc import Iterator
from decimal import Decimal

from msgspec.structs import replace

from demesne.engine import Charge, Due, Estimate, Game, amounts
from demesne.model import Province, Regent
from demesne.rules.common.diplomacy.clauses import expected_tribute
from demesne.rules.common.economy import income
from demesne.rules.common.economy.regency import collect_regency, domain_power, regency_due
from demesne.rules.common.economy.upkeep import army_charge, court_charge, domain_charges, keep_domain
from demesne.rules.common.land.fortify import Fortification
from demesne.rules.common.land.projects import instalments
from demesne.rules.common.land.rebellion import rebels_against
from demesne.rules.common.magic.ley_lines import ley_charge
from demesne.rules.d20.economy import trade
from demesne.rules.d20.economy.embargo import embargoers, lowered_tax
from demesne.rules.d20.economy.plunder import Plunder, cuts, tax_raids
from demesne.rules.d20.economy.services import service_income
from demesne.rules.d20.land.edifices import prestige
from demesne.rules.d20.land.provinces import contesters
from demesne.rules.d20.magic import ley


def as_taxed(game: Game, province: Province) -> Province:
    """The province with the rate that it really pays."""
    if contesters(game, province):
        return replace(province, tax="")
    return replace(province, tax=lowered_tax(game, province)) if embargoers(game, province.id) else province


def takings(game: Game, province: Province) -> Iterator[income.Taking]:
    immune = embargoers(game, province.id)
    for taking in income.takings(game, as_taxed(game, province)):
        if not taking.holding:
            yield replace(taking, raiders=tuple(cuts(tax_raids(game, province.id))))
        elif taking.regent in immune and game.world.holdings[taking.holding].type == "guild":
            yield replace(taking, exempt=True)
        else:
            yield taking


def province_income(game: Game, province: Province) -> Decimal:
    return income.expected_tax(game, as_taxed(game, province))


def collect_income(game: Game) -> None:
    income.collect_income(game, takings)


def collect_trade(game: Game, regent: Regent) -> None:
    trade.RULES.collect(game, regent)
    if earned := amounts(gold=service_income(game, regent)):
        game.receive(regent.id, earned, "Trade services")
        game.tell("trade", f"Trade services earn {game.money(earned)}.", regent=regent.id)


def power_of(game: Game, regent: Regent) -> dict[str, Decimal]:
    """Each working trade route counts as one level, whatever it earns."""
    power = domain_power(game, regent, Decimal(trade.working_routes(game, regent)))
    ruled = [
        p
        for p in game.world.provinces.by("ruler", regent.id)
        if p.occupier is None and not rebels_against(game, p, regent.id)
    ]
    power["contested provinces"] = -Decimal(sum(p.level for p in ruled if contesters(game, p)))
    power["prestige holdings"] = Decimal(prestige(game, regent))
    return {source: amount for source, amount in power.items() if amount}


def gain_regency(game: Game, regent: Regent) -> None:
    collect_regency(game, regent, power_of(game, regent))


def maintain_domain(game: Game, regent: Regent) -> None:
    keep_domain(game, regent, Due.DOMAIN, Due.COURT, Due.TROOPS, Due.SERVANTS, Due.WORKS, Due.HARM)
    trade.suffer_ruin(game, regent)


def expected_income(game: Game, regent: Regent) -> list[Estimate]:
    raided = (raid.province for raid in Plunder.all(game, regent=regent.id))
    return [
        Estimate("Regency", "regency", regency_due(regent, power_of(game, regent))),
        *income.expected_income(game, regent, takings, raided),
        *trade.RULES.expected(game, regent),
        Estimate("Trade services", "gold", service_income(game, regent)),
        *expected_tribute(game, regent),
    ]


def charges(game: Game, regent: Regent) -> Iterator[Charge]:
    yield from domain_charges(game, regent)
    yield court_charge(game, regent)
    yield army_charge(game, regent, game.world.units.by("regent", regent.id))
    yield from (ley_charge(game, line, ley.fade) for line in ley.main_lines(game, regent.id))
    yield from instalments(game, regent, Fortification)
