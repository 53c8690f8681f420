"""A variant of Birthright with monthly turns, percentile dice and gold as the only resource."""

from demesne.engine import ActionRound, EachRegent, Once, Resource, Ruleset
from demesne.engine.accounts import collect_yields
from demesne.engine.house_actions import declare
from demesne.rules.common import initiative
from demesne.rules.common.conditions import IN_WAR
from demesne.rules.common.land.holdings import cap_breaches
from demesne.rules.common.proposals import proposer
from demesne.rules.common.sections import DOMAIN_FILES, DOMAIN_SECTIONS
from demesne.rules.common.war import troops
from demesne.rules.common.war.recovery import recover_units
from demesne.rules.gold import month, slots
from demesne.rules.gold.actions import ACTIONS, EFFECTS
from demesne.rules.gold.court import adventure
from demesne.rules.gold.economy import trade
from demesne.rules.gold.economy.forecast import foresee
from demesne.rules.gold.fields import FIELDS
from demesne.rules.gold.ideas import ideas
from demesne.rules.gold.intrigue import covert
from demesne.rules.gold.land import holdings, random_events, structures, taxes
from demesne.rules.gold.magic import realm_spells
from demesne.rules.gold.populate import populate
from demesne.rules.gold.views import regent_sheets, reveal
from demesne.rules.gold.war import invading, wars

RULESET = Ruleset(
    id="gold",
    name="Gold",
    summary="Monthly turns and no regency: percentile dice at 5% a gold, and an action for each lieutenant.",
    figure_files=(*DOMAIN_FILES, "common/letters.toml", "gold/figures.toml", "gold/events.toml"),
    sections=(
        *DOMAIN_SECTIONS,
        holdings.LIMITS,
        taxes.LOYALTY_RULES,
        trade.TRADE,
        structures.PRICES,
        covert.SPYING,
        adventure.ADVENTURE,
        realm_spells.SPELLS,
        random_events.EVENTS,
    ),
    resources=(Resource("gold", "Gold", "gold", ("GB", "gold bar", "gold bars")),),
    calendar=month.month,
    phases=(
        EachRegent("events", "Events", month.open_month),
        Once("income", "Income", month.collect),
        EachRegent("yields", "Other income", collect_yields),
        EachRegent("maintenance", "Maintenance", month.maintain),
        Once("initiative", "Initiative", initiative.roll_initiative),
        ActionRound(1, "Actions"),
        EachRegent("outcomes", "Outcomes", month.close_domain),
        EachRegent("recovery", "Recovery", recover_units),
        Once("closing", "Month's end", month.close_month),
    ),
    actions=ACTIONS,
    conditions=IN_WAR,
    house_action=declare,
    effects=EFFECTS,
    fields=FIELDS,
    pools=slots.pools,
    draws=slots.draws,
    admit=slots.admit,
    marching=wars.by_provinces,
    march=wars.MoveTroops,
    invasion=invading.Invade,
    income=month.expected_income,
    charges=month.charges,
    province_income=month.province_income,
    ideas=ideas,
    populate=populate,
    propose=proposer(),
    is_ship=troops.is_ship,
    holding_cap=holdings.holding_cap,
    trace_route=trade.RULES.trace,
    traders=trade.RULES.owners,
    regent_sheets=regent_sheets,
    breaches=cap_breaches,
    reveal=reveal,
    foresee=foresee,
)
