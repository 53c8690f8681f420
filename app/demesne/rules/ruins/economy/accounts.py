"""A season's income, which is never rolled, and its upkeep."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from typing import Annotated, NamedTuple

from msgspec import Meta

from demesne.engine import (
    HOLDING_TYPES,
    Charge,
    Due,
    Estimate,
    FigureTable,
    Game,
    Number,
    Quote,
    Section,
    Sheet,
    amounts,
    total,
)
from demesne.engine.accounts import pay_charges
from demesne.engine.agreements import Clause
from demesne.engine.boons import Boon
from demesne.engine.money import plain, times
from demesne.model import Amounts, Order, Province, Regent
from demesne.rules.common.bands import Band, banded
from demesne.rules.common.court import affairs
from demesne.rules.common.court.succession import has_domain, is_dead
from demesne.rules.common.diplomacy.clauses import expected_tribute
from demesne.rules.common.economy.upkeep import army_charge, court_charge
from demesne.rules.common.land.projects import instalments
from demesne.rules.common.vocabulary import in_gold
from demesne.rules.ruins.checks import INFLUENCE
from demesne.rules.ruins.court.classes import callings
from demesne.rules.ruins.economy.regency import OVER_THE_CAP, regency_cap, shed_regency, to_hundredths
from demesne.rules.ruins.land.welfare import shift_stability
from demesne.rules.ruins.magic.spells import spells_at_work

COURT_LEVEL = Number("Court", 0, 10)


class Income(FigureTable, frozen=True):
    by_province_level: dict[Band, Decimal]
    """The gold that each level of a holding, or of the province itself, yields."""
    shares: dict[str, Decimal]
    """How much of that each holding type, and "province", takes."""
    per_prosperity: Decimal
    regency_per_province_level: Decimal


class Upkeep(FigureTable, frozen=True):
    court: dict[Band, Decimal]
    small_domain: dict[Band, Decimal]
    """By the levels of provinces and holdings, up to `large_from`."""
    large_from: int
    levels_per_gold: Annotated[int, Meta(ge=1)]
    stability_lost: Annotated[int, Meta(ge=0)]
    """In a season when the domain and court cannot be paid for."""
    stability_regained: Annotated[int, Meta(ge=0)]
    """In a season when they can, up to 0."""


INCOME = Section("income", "Income", Income)
UPKEEP = Section("upkeep", "Upkeep", Upkeep)


class Yield(NamedTuple):
    source: str
    place: str
    income: Amounts


def gold_per_level(game: Game, province: Province, type: str) -> Decimal:
    figures = game.figures[INCOME]
    spells = sum(spell.income for _, spell in spells_at_work(game, province.id))
    fortune = max(1 + province.prosperity * figures.per_prosperity + spells, Decimal())
    rate = banded(figures.by_province_level, province.level) or Decimal()
    return rate * figures.shares.get(type, Decimal()) * fortune


def province_income(game: Game, province: Province) -> Decimal:
    return to_hundredths(province.level * gold_per_level(game, province, "province"))


def yields(game: Game, regent: Regent) -> Iterator[Yield]:
    """A vacant domain yields only gold."""
    for one in _yields_in_life(game, regent):
        yield one._replace(income=amounts(gold=one.income.get("gold", 0))) if is_dead(regent) else one


def _yields_in_life(game: Game, regent: Regent) -> Iterator[Yield]:
    """Of several classes, the best at each holding type counts."""
    classes, types = callings(game, regent), game.figures[HOLDING_TYPES]
    for province in game.world.provinces.by("ruler", regent.id):
        regency = province.level * game.figures[INCOME].regency_per_province_level
        yield Yield(
            "Provinces", province.name, amounts(gold=province_income(game, province), regency=regency)
        )
    for holding in game.world.holdings.by("regent", regent.id):
        province, type = game.world.provinces[holding.province], holding.type
        knack = max((c.gold.get(type, Decimal(1)) for c in classes), default=1)
        gold = to_hundredths(holding.level * gold_per_level(game, province, type) * knack)
        regency = holding.level * max((c.regency.get(type, Decimal()) for c in classes), default=Decimal())
        source = f"{types[type].name if type in types else type} holdings"
        yield Yield(source, province.name, amounts(gold=gold, regency=regency))


def collect_income(game: Game, regent: Regent) -> None:
    earned = [one for one in yields(game, regent) if one.income]
    for source, income in _by_source(earned).items():
        game.receive(regent.id, income, source)
    if earned:
        details = [f"{game.money(income)}: {source} ({place})" for source, place, income in earned]
        income = total(*(one.income for one in earned))
        game.tell("income", f"Collects {game.money(income, ' and ')}.", regent=regent.id, details=details)


def domain_levels(game: Game, regent: Regent) -> int:
    provinces = game.world.provinces.by("ruler", regent.id)
    holdings = game.world.holdings.by("regent", regent.id)
    return sum(province.level for province in provinces) + sum(holding.level for holding in holdings)


def court_upkeep(game: Game, level: int) -> Decimal:
    return banded(game.figures[UPKEEP].court, level) or Decimal()


def charges(game: Game, regent: Regent) -> list[Charge]:
    if is_dead(regent) and not has_domain(game, regent.id):
        return []
    figures, levels = game.figures[UPKEEP], domain_levels(game, regent)
    is_large = levels >= figures.large_from
    domain = levels // figures.levels_per_gold if is_large else banded(figures.small_domain, levels) or 0
    army = army_charge(game, regent, game.world.units.by("regent", regent.id))
    return [
        Charge("Domain upkeep", amounts(gold=domain)),
        court_charge(game, regent, partial(court_upkeep, game)),
        army,
        *instalments(game, regent),
    ]


def maintain_domain(game: Game, regent: Regent) -> None:
    shed_regency(game, regent.id)
    figures = game.figures[UPKEEP]
    bill = total(*(one.price for one in charges(game, regent) if one.due in (Due.DOMAIN, Due.COURT)))
    is_met = game.can_pay(regent.id, bill)
    pay_charges(game, regent, Due.DOMAIN, Due.COURT, Due.TROOPS)
    if not is_met:
        stability = shift_stability(game, regent.id, -figures.stability_lost)
        game.tell("upkeep", f"Cannot pay the upkeep. {stability}", regent=regent.id, headline=True)
    elif not is_dead(regent) and (regained := min(figures.stability_regained, max(-regent.stability, 0))):
        game.tell(
            "stability", f"Order returns. {shift_stability(game, regent.id, regained)}", regent=regent.id
        )
    pay_charges(game, regent, Due.WORKS)


def income(game: Game, regent: Regent) -> list[Estimate]:
    sums = _by_source(list(yields(game, regent)))
    estimates = [Estimate(source, *part) for source, parts in sums.items() for part in parts.items()]
    estimates += expected_tribute(game, regent)
    rewards = (boon.income for boon in Boon.all(game, regent=regent.id))
    dues = (times(due.price, -1) for one in Clause.all(game, regent=regent.id) for due in one.charges(game))
    gains = ({resource: amount} for _, resource, amount in estimates)
    held = total(regent.treasury, *gains, *rewards, *dues).get("regency", Decimal())
    return [
        *estimates,
        Estimate(OVER_THE_CAP, "regency", min(regency_cap(game, regent) - held, Decimal())),
    ]


def domain_sheet(game: Game, regent: Regent) -> Iterator[Sheet]:
    court_modifier = regent.court - game.figures[INFLUENCE].neutral_court
    rows = [
        ("Regency held", f"{plain(game.funds(regent.id, 'regency'))} of {regency_cap(game, regent)}"),
        ("Levels in all", str(domain_levels(game, regent))),
        ("Stability and court, on checks", f"{regent.stability + court_modifier:+}"),
    ]
    yield Sheet("Domain", rows)


class SetCourt(affairs.SetCourt, frozen=True):
    help = (
        "Change the level of your court. A grander one helps every check; the season's highest is paid for."
    )

    level: Annotated[int, COURT_LEVEL]

    def quote(self, game: Game, order: Order) -> Quote:
        upkeep = in_gold(game, court_upkeep(game, self.level))
        modifier = self.level - game.figures[INFLUENCE].neutral_court
        return Quote(
            game.terms(self).cost, notes=(f"Costs {upkeep} a season, and gives {modifier:+} on checks.",)
        )


def _by_source(earned: list[Yield]) -> dict[str, Amounts]:
    sums: defaultdict[str, Amounts] = defaultdict(dict)
    for source, _, income in earned:
        sums[source] = total(sums[source], income)
    return sums
