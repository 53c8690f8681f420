"""The steps of a month other than its orders, and what they are expected to bring."""

from collections.abc import Iterator
from decimal import Decimal

from demesne.engine import Charge, Due, Estimate, Game
from demesne.engine.accounts import pay_charges
from demesne.model import Province, Regent
from demesne.rules.common.court.succession import is_dead
from demesne.rules.common.diplomacy.clauses import expected_tribute
from demesne.rules.common.economy import income
from demesne.rules.common.economy.income import SOURCES, Taking, collection_dice, tax_dice
from demesne.rules.common.economy.upkeep import army_charge, domain_charges, keep_domain
from demesne.rules.common.land.holdings import holdings_in
from demesne.rules.common.land.loyalty import adjust_loyalty
from demesne.rules.common.land.projects import instalments
from demesne.rules.common.tally import VICTORIES, tally
from demesne.rules.common.war.sieges import press_sieges
from demesne.rules.common.war.territory import holder, review_occupations
from demesne.rules.common.war.truces import end_idle_wars
from demesne.rules.gold.court.adventure import end_quests
from demesne.rules.gold.court.inheritance import settle_inheritance
from demesne.rules.gold.court.senate import settle_ignored_challenge
from demesne.rules.gold.diplomacy.loans import expected_repayments
from demesne.rules.gold.economy.trade import RULES, lose_stopped_routes, review_routes
from demesne.rules.gold.intrigue.moles import work_moles
from demesne.rules.gold.land.provinces import Claim, judge_claims
from demesne.rules.gold.land.random_events import roll_event
from demesne.rules.gold.land.taxes import LOYALTY_RULES, months_to_go, season_causes
from demesne.rules.gold.war.militia import note_whereabouts, settle_militia

_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)


def month(turn: int) -> str:
    year, index = divmod(turn - 1, len(_MONTHS))
    return f"{_MONTHS[index]}, year {year + 1}"


def _pays_tax(game: Game, province: Province) -> bool:
    is_loyal = province.loyalty >= game.figures[LOYALTY_RULES].taxed_from
    return is_loyal and not Claim.all(game, province=province.id)


def takings(game: Game, province: Province) -> Iterator[Taking]:
    """A holding above its province's level is read on the row of its own level."""
    if (collector := holder(province)) and (dice := tax_dice(game, province)) and _pays_tax(game, province):
        yield Taking(collector, "Taxes", province.level, dice)
    for holding in holdings_in(game, province.id, *SOURCES):
        dice = collection_dice(game.figures, max(province.level, holding.level), holding.level)
        if dice and not holding.contested:
            yield Taking.of(holding, dice)


def province_income(game: Game, province: Province) -> Decimal:
    return income.expected_tax(game, province) if _pays_tax(game, province) else Decimal()


def charges(game: Game, regent: Regent) -> Iterator[Charge]:
    yield from domain_charges(game, regent)
    yield army_charge(game, regent, game.world.units.by("regent", regent.id))
    yield from instalments(game, regent)


def expected_income(game: Game, regent: Regent) -> Iterator[Estimate]:
    yield from income.expected_income(game, regent, takings)
    yield from RULES.expected(game, regent)
    yield from expected_tribute(game, regent)
    yield from expected_repayments(game, regent.id)


def open_month(game: Game, regent: Regent) -> None:
    if not is_dead(regent):
        roll_event(game, regent)


def collect(game: Game) -> None:
    income.collect_income(game, takings)
    review_routes(game)
    for regent in game.world.regents:
        RULES.collect(game, regent)


def maintain(game: Game, regent: Regent) -> None:
    units = game.world.units.by("regent", regent.id)
    keep_domain(game, regent, Due.DOMAIN, Due.TROOPS)
    settle_militia(game, regent.id, disbanded=[unit.id for unit in units])
    pay_charges(game, regent, Due.TRIBUTE, Due.DEBTS, Due.WORKS)


def close_domain(game: Game, regent: Regent) -> None:
    settle_militia(game, regent.id)
    note_whereabouts(game, regent.id)
    judge_claims(game, regent.id)
    pay_charges(game, regent, Due.HARM)
    end_quests(game, regent.id)
    months_left = months_to_go(game)
    if not months_left:
        adjust_loyalty(game, regent, season_causes)
    elif (victories := tally(game, VICTORIES, regent=regent.id)).count:
        victories.save(game, until=game.turn + months_left)
    settle_ignored_challenge(game, regent.id)
    settle_inheritance(game, regent.id)


def close_month(game: Game) -> None:
    press_sieges(game)
    review_occupations(game)
    end_idle_wars(game)
    review_routes(game)
    lose_stopped_routes(game)
    work_moles(game)
