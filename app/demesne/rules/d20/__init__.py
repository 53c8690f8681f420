"""Birthright's domain game restated with difficulty classes, and with a court that acts beside the regent."""

from demesne.engine import EachRegent, Game, Once, Ruleset
from demesne.engine.accounts import collect_yields
from demesne.engine.house_actions import declare
from demesne.rules.common import initiative
from demesne.rules.common.conditions import IN_WAR
from demesne.rules.common.diplomacy.clauses import pay_tribute
from demesne.rules.common.intrigue.spying import hear_informants
from demesne.rules.common.land import random_events
from demesne.rules.common.land.holdings import level_cap
from demesne.rules.common.land.loyalty import adjust_loyalty
from demesne.rules.common.magic import spells
from demesne.rules.common.magic.ley_lines import LEY
from demesne.rules.common.proposals import affordable_court, bloodline_for, proposer
from demesne.rules.common.sections import DOMAIN_FILES, DOMAIN_SECTIONS
from demesne.rules.common.vocabulary import GOLD, REGENCY, season
from demesne.rules.common.war import marching, troops
from demesne.rules.common.war.recovery import recover_units
from demesne.rules.common.war.sieges import press_sieges
from demesne.rules.common.war.truces import end_idle_wars
from demesne.rules.common.war.war_rounds import WarRound
from demesne.rules.d20 import lapses, slots, views
from demesne.rules.d20.actions import ACTIONS, EFFECTS
from demesne.rules.d20.court import decrees
from demesne.rules.d20.economy import accounts, trade, voyages, wealth
from demesne.rules.d20.fields import FIELDS
from demesne.rules.d20.ideas import ideas
from demesne.rules.d20.intrigue import spies
from demesne.rules.d20.land import building, loyalty
from demesne.rules.d20.magic import realm_spells
from demesne.rules.d20.populate import populate
from demesne.rules.d20.war import armies, invading, sailing, training


def _begin_month(game: Game) -> None:
    realm_spells.end_expired_loans(game)
    training.continue_training(game)


_MONTHS = [
    phase
    for number in slots.ROUNDS
    for phase in (
        Once(f"month-{number}", f"Start of round {number}", _begin_month),
        WarRound(number, f"Round {number}"),
    )
]

RULESET = Ruleset(
    id="d20",
    name="d20",
    summary="Birthright restated with DCs: court actions, spies, embargoes and far trade.",
    figure_files=(
        *DOMAIN_FILES,
        "common/letters.toml",
        "common/magic.toml",
        "common/investiture.toml",
        "d20/figures.toml",
    ),
    sections=(
        *DOMAIN_SECTIONS,
        slots.COURT_FIGURES,
        decrees.DECREES,
        loyalty.LOYALTY,
        trade.TRADE,
        voyages.VOYAGES,
        voyages.REGIONS,
        wealth.WEALTH,
        spies.AGENTS,
        marching.MARCHING,
        armies.MOVEMENT,
        sailing.SAILING,
        sailing.WEATHER,
        spells.SPELLS,
        building.WORKS,
        random_events.EVENT_ROLL,
        random_events.EVENTS,
    ),
    resources=(GOLD, REGENCY),
    calendar=season,
    phases=(
        EachRegent("succession", "Succession", lapses.settle_succession),
        EachRegent("events", "Events", random_events.roll_event),
        Once("initiative", "Initiative", initiative.roll_initiative),
        *_MONTHS,
        Once("sieges", "Sieges", press_sieges),
        Once("lapses", "Lapses", lapses.drop_lapsed),
        Once("truces", "Truces", end_idle_wars),
        EachRegent("regency", "Regency", accounts.gain_regency),
        Once("income", "Income", accounts.collect_income),
        EachRegent("trade", "Trade", accounts.collect_trade),
        EachRegent("yields", "Other income", collect_yields),
        EachRegent("tribute", "Tribute", pay_tribute),
        EachRegent("upkeep", "Upkeep", accounts.maintain_domain),
        EachRegent("recovery", "Recovery", recover_units),
        EachRegent("loyalty", "Loyalty", adjust_loyalty),
        EachRegent("reports", "Agents' reports", hear_informants),
        EachRegent("heirs", "Succession", lapses.seat_heir),
    ),
    actions=ACTIONS,
    conditions=IN_WAR,
    house_action=declare,
    effects=EFFECTS,
    fields=FIELDS,
    pools=slots.pools,
    draws=slots.draws,
    is_realm_action=lambda action: action.kind == slots.RealmAction.kind,
    admit=slots.admit,
    marching=armies.by_season,
    march=armies.MoveTroops,
    invasion=invading.Invade,
    income=accounts.expected_income,
    charges=accounts.charges,
    province_income=accounts.province_income,
    ideas=ideas,
    populate=populate,
    propose=proposer(bloodline=bloodline_for(accounts.power_of), court=affordable_court),
    is_ship=troops.is_ship,
    holding_cap=level_cap,
    magic_routes=(LEY,),
    trace_route=trade.RULES.trace,
    traders=trade.RULES.owners,
    regent_sheets=views.regent_sheets,
    province_sheets=views.province_sheets,
    breaches=views.breaches,
    reveal=views.reveal,
    foresee=lambda game, regent: lapses.seat_heir(game, game.world.regents[regent]),
    aftermath=lapses.aftermath,
)
