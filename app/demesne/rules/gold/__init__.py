"""A variant of Birthright with monthly turns, percentile dice and gold as the only resource."""

from demesne.engine import ActionRound, EachRegent, Once, Resource, Ruleset
from demesne.rules.common import (
    battle,
    fortify,
    income,
    initiative,
    projects,
    regency,
    succession,
    troops,
    upkeep,
)
from demesne.rules.common.holdings import cap_breaches
from demesne.rules.gold import adventure, covert, events, holdings, magic, month, slots, trade, war, works
from demesne.rules.gold.actions import ACTIONS, EFFECTS
from demesne.rules.gold.fields import FIELDS
from demesne.rules.gold.ideas import ideas
from demesne.rules.gold.populate import populate
from demesne.rules.gold.views import hide_secrets, regent_sheets

RULESET = Ruleset(
    id="gold",
    name="Gold",
    summary="Monthly turns and no regency: percentile dice at 5% a gold, and an action for each lieutenant.",
    figure_files=(
        "common/land.toml",
        "common/armies.toml",
        "common/domain.toml",
        "common/war.toml",
        "gold/figures.toml",
        "gold/events.toml",
    ),
    sections=(
        holdings.LIMITS,
        income.TAX,
        income.COLLECTIONS,
        income.LAW_CLAIMS,
        regency.CLASSES,
        month.LOYALTY_RULES,
        trade.TRADE,
        upkeep.UPKEEP,
        troops.UNITS,
        troops.SHIPS,
        battle.BATTLE,
        projects.BUILDING,
        works.PRICES,
        fortify.SPEEDS,
        covert.SPYING,
        adventure.ADVENTURE,
        magic.SPELLS,
        events.EVENTS,
        succession.SUCCESSION,
    ),
    resources=(Resource("gold", "Gold", "gold", ("GB", "gold bar", "gold bars")),),
    calendar=month.month,
    phases=(
        EachRegent("events", "Events", month.open_month),
        Once("income", "Income", month.collect),
        EachRegent("maintenance", "Maintenance", month.maintain),
        Once("initiative", "Initiative", initiative.roll_initiative),
        ActionRound(1, "Actions"),
        EachRegent("outcomes", "Outcomes", month.close_domain),
        Once("closing", "Month's end", month.close_month),
    ),
    actions=ACTIONS,
    effects=EFFECTS,
    fields=FIELDS,
    pools=slots.pools,
    draws=slots.draws,
    admit=slots.admit,
    marching=war.by_provinces,
    march=war.MoveTroops,
    forecast=month.forecast,
    province_income=month.province_income,
    ideas=ideas,
    populate=populate,
    is_ship=troops.is_ship,
    holding_cap=holdings.holding_cap,
    trace_route=trade.trace_route,
    regent_sheets=regent_sheets,
    breaches=cap_breaches,
    adjust_view=hide_secrets,
)
