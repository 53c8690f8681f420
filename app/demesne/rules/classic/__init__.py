"""Birthright's second-edition domain game, as it is played by post."""

from demesne.engine import EachRegent, Once, Ruleset
from demesne.engine.accounts import collect_yields
from demesne.engine.house_actions import declare
from demesne.rules.classic import actions, checks, slots, views
from demesne.rules.classic.checks import CHECKS
from demesne.rules.classic.court import characters
from demesne.rules.classic.diplomacy import treaties
from demesne.rules.classic.economy import accounts, trade
from demesne.rules.classic.fields import FIELDS
from demesne.rules.classic.ideas import ideas
from demesne.rules.classic.magic import realm_spells
from demesne.rules.classic.populate import populate
from demesne.rules.classic.realm_actions import RealmAction
from demesne.rules.classic.war import armies
from demesne.rules.common import initiative
from demesne.rules.common.conditions import IN_WAR
from demesne.rules.common.court import succession
from demesne.rules.common.diplomacy.clauses import pay_tribute
from demesne.rules.common.economy import income
from demesne.rules.common.economy.income import collect_income
from demesne.rules.common.intrigue.spying import hear_informants
from demesne.rules.common.land import loyalty, random_events
from demesne.rules.common.land.holdings import cap_breaches, level_cap
from demesne.rules.common.magic import spells
from demesne.rules.common.magic.ley_lines import LEY
from demesne.rules.common.proposals import affordable_court, bloodline_for, proposer
from demesne.rules.common.sections import DOMAIN_FILES, DOMAIN_SECTIONS
from demesne.rules.common.vocabulary import GOLD, REGENCY, season
from demesne.rules.common.war import marching, territory, troops, war_marches
from demesne.rules.common.war.invading import Invade
from demesne.rules.common.war.recovery import recover_units
from demesne.rules.common.war.sieges import press_sieges
from demesne.rules.common.war.truces import end_idle_wars
from demesne.rules.common.war.war_rounds import WarRound

RULESET = Ruleset(
    id="classic",
    name="Classic",
    summary="Birthright 2e as played by post: seasons of three rounds, gold and regency, bids on a d20.",
    figure_files=(
        *DOMAIN_FILES,
        "common/letters.toml",
        "common/magic.toml",
        "common/investiture.toml",
        "classic/figures.toml",
    ),
    sections=(
        *DOMAIN_SECTIONS,
        trade.TRADE,
        treaties.COURT,
        armies.UPGRADES,
        marching.MARCHING,
        spells.SPELLS,
        characters.LEARNING,
        checks.CRITICALS,
        random_events.EVENT_ROLL,
        random_events.EVENTS,
    ),
    resources=(GOLD, REGENCY),
    calendar=season,
    phases=(
        EachRegent("succession", "Succession", succession.settle_succession),
        EachRegent("events", "Events", random_events.roll_event),
        Once("initiative", "Initiative", initiative.roll_initiative),
        *(WarRound(number, f"Round {number}") for number in (1, 2, 3)),
        Once("sieges", "Sieges", press_sieges),
        Once("occupations", "Occupations", territory.review_occupations),
        Once("truces", "Truces", end_idle_wars),
        EachRegent("spells", "Spells", realm_spells.work_growth),
        EachRegent("regency", "Regency", accounts.gain_regency),
        Once("income", "Income", collect_income),
        EachRegent("trade", "Trade", trade.RULES.collect),
        EachRegent("gold_rush", "Gold Rush", realm_spells.collect_rush),
        EachRegent("yields", "Other income", collect_yields),
        EachRegent("tribute", "Tribute", pay_tribute),
        EachRegent("upkeep", "Upkeep", accounts.maintain_domain),
        EachRegent("recovery", "Recovery", recover_units),
        EachRegent("loyalty", "Loyalty", loyalty.adjust_loyalty),
        EachRegent("embassies", "Embassies", hear_informants),
        EachRegent("heirs", "Succession", succession.seat_heir),
    ),
    actions=actions.ACTIONS,
    conditions=IN_WAR,
    house_action=declare,
    checks=CHECKS,
    effects=actions.EFFECTS,
    fields=FIELDS,
    pools=slots.pools,
    draws=slots.draws,
    is_realm_action=lambda action: issubclass(action, RealmAction),
    admit=slots.admit,
    marching=war_marches.in_wartime,
    march=war_marches.March,
    invasion=Invade,
    income=accounts.income,
    charges=accounts.charges,
    province_income=income.expected_tax,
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
    breaches=cap_breaches,
    foresee=lambda game, regent: succession.seat_heir(game, game.world.regents[regent]),
    aftermath=checks.settle_criticals,
    conceal=views.conceal,
    reveal=views.reveal,
)
