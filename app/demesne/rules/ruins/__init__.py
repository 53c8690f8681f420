"""Ruins of Empire: six holding types, prosperity and stability, and income in fractions."""

from collections.abc import Iterator
from decimal import Decimal

from demesne.engine import Action, ActionRound, Amount, EachRegent, Field, Game, Number, Once, Pool, Ruleset
from demesne.engine.accounts import collect_yields
from demesne.engine.agreements import Fealty, Offer
from demesne.engine.boons import Boon
from demesne.engine.house_actions import declare
from demesne.model import Holding, Order, Province, Refusal, Regent, Unit
from demesne.rules.common import fields, initiative
from demesne.rules.common.court import affairs
from demesne.rules.common.court.succession import (
    DEAD_FIELD,
    ClaimDomain,
    Heir,
    Interregnum,
    require_living,
)
from demesne.rules.common.diplomacy import answers
from demesne.rules.common.diplomacy.clauses import (
    Alliance,
    Instalments,
    Passage,
    Peace,
    Treaty,
    Tribute,
    WayHome,
    pay_tribute,
)
from demesne.rules.common.diplomacy.letters import SealedLetter
from demesne.rules.common.land import giving_up, projects, roads, stances
from demesne.rules.common.land.defence import Defence, Defend, StopDefending
from demesne.rules.common.land.holdings import cap_breaches, level_cap
from demesne.rules.common.land.works_orders import WORKS_ORDERS
from demesne.rules.common.plans import StopRepeating
from demesne.rules.common.proposals import proposer
from demesne.rules.common.tally import Tally
from demesne.rules.common.vocabulary import GOLD, REGENCY, season
from demesne.rules.common.war import marching, troops
from demesne.rules.common.war.armies import FormArmy
from demesne.rules.common.war.recovery import RECOVERY, recover_units
from demesne.rules.ruins import checks
from demesne.rules.ruins.checks import CHECKS
from demesne.rules.ruins.conditions import CONDITIONS
from demesne.rules.ruins.court import classes, succession
from demesne.rules.ruins.diplomacy import treaties
from demesne.rules.ruins.economy import accounts, regency
from demesne.rules.ruins.ideas import ideas
from demesne.rules.ruins.land import holdings, provinces, welfare
from demesne.rules.ruins.land.welfare import WIDEST_SCALE
from demesne.rules.ruins.magic import casting, spells
from demesne.rules.ruins.populate import populate
from demesne.rules.ruins.proposals import affordable_court, fitting_score


def _draws(game: Game, order: Order, action: Action) -> list[tuple[str, ...]]:
    if order.agent is not None or order.realm:
        raise Refusal("These rules have neither lieutenants nor realm actions.")
    return [()] if action.kind == "free" else [("domain",)]


def _breaches(game: Game) -> Iterator[str]:
    yield from cap_breaches(game)
    for regent in game.world.regents:
        if game.funds(regent.id, "regency") > (cap := regency.regency_cap(game, regent)):
            yield f"{regent.name} holds more than {cap} RP, and will lose the rest as the season ends."


RULESET = Ruleset(
    id="ruins",
    name="Ruins of Empire",
    summary="Seasons of three months, six holding types, prosperity and stability, and a d20 against a DC.",
    figure_files=("common/land.toml", "common/armies.toml", "ruins/figures.toml", "ruins/spells.toml"),
    sections=(
        checks.INFLUENCE,
        welfare.SCALES,
        welfare.GROWTH,
        accounts.INCOME,
        accounts.UPKEEP,
        regency.REGENCY_RULES,
        classes.CLASSES,
        succession.VACANCY,
        spells.SPELLS,
        troops.UNITS,
        troops.SHIPS,
        RECOVERY,
        marching.MARCHING,
        projects.BUILDING,
    ),
    resources=(GOLD, REGENCY),
    calendar=season,
    phases=(
        EachRegent("succession", "Succession", succession.settle_succession),
        Once("initiative", "Initiative", initiative.roll_initiative),
        *(ActionRound(month, f"Month {month}") for month in range(1, provinces.MONTHS + 1)),
        EachRegent("income", "Income", accounts.collect_income),
        EachRegent("yields", "Other income", collect_yields),
        EachRegent("tribute", "Tribute", pay_tribute),
        EachRegent("upkeep", "Upkeep", accounts.maintain_domain),
        EachRegent("recovery", "Recovery", recover_units),
        Once("growth", "Growth", welfare.grow_provinces),
    ),
    actions=(
        holdings.CreateHolding,
        holdings.RuleHolding,
        holdings.ContestHolding,
        giving_up.DisbandHolding,
        stances.TakeSide,
        stances.WithdrawStance,
        Defend,
        StopDefending,
        provinces.RuleProvince,
        provinces.Agitate,
        casting.PrepareSpell,
        casting.CastSpell,
        casting.ForgetSpell,
        casting.EndSpell,
        regency.IncreaseRegency,
        regency.ConvertRegency,
        roads.BuildRoad,
        roads.BuildBridge,
        *WORKS_ORDERS,
        giving_up.RazeRoad,
        troops.Muster,
        marching.MoveTroops,
        FormArmy,
        troops.Disband,
        marching.GrantPassage,
        marching.RefusePassage,
        *(treaties.Propose, answers.Accept, answers.Decline, treaties.CounterOffer, answers.WithdrawOffer),
        *(treaties.BreakTreaty, treaties.Renounce, SealedLetter, StopRepeating),
        regency.Grant,
        accounts.SetCourt,
        succession.NameHeir,
        ClaimDomain,
        affairs.CatchAll,
    ),
    conditions=CONDITIONS,
    house_action=declare,
    checks=CHECKS,
    effects=(
        Tally,
        stances.Stance,
        Passage,
        WayHome,
        Boon,
        Defence,
        *(Offer, Fealty, Alliance, Peace, Tribute, Instalments, Treaty),
        Heir,
        Interregnum,
        roads.RoadWorks,
        roads.BridgeWorks,
        casting.PreparedSpell,
        spells.Enchantment,
        regency.MagicFund,
    ),
    fields={
        Province: (
            *fields.PROVINCE_BASICS,
            fields.PROVINCE_LEVEL,
            fields.PROVINCE_MAGIC,
            Field("prosperity", Number("Prosperity", -WIDEST_SCALE, WIDEST_SCALE), 0),
            Field("growth", Number("Growth", -9999, 9999), 0, public=True),
            *fields.PROVINCE_NOTES,
        ),
        Regent: (
            fields.NAME,
            fields.CHARACTER_CLASS,
            fields.CHARACTER_LEVEL,
            Field("bloodline", Number("Regency score", 0, regency.HIGHEST_SCORE), 1),
            fields.GOLD_FIELD,
            Field("regency", Amount("Regency"), Decimal(5)),
            Field("stability", Number("Stability", -WIDEST_SCALE, WIDEST_SCALE), 0),
            Field("court", accounts.COURT_LEVEL, 5),
            DEAD_FIELD,
            *fields.REGENT_TIES,
        ),
        Holding: tuple(f for f in fields.HOLDING_FIELDS if f.name in ("province", "regent", "type", "level")),
        Unit: tuple(f for f in fields.UNIT_FIELDS if f.name != "stance"),
    },
    pools=lambda game, regent: [Pool("domain", "Domain action")],
    draws=_draws,
    admit=require_living,
    foresee=succession.foresee_inheritance,
    aftermath=lambda game, attempt: regency.cap_rewards(game, attempt) + treaties.break_faith(game, attempt),
    marching=marching.by_terrain,
    march=marching.MoveTroops,
    income=accounts.income,
    charges=accounts.charges,
    province_income=accounts.province_income,
    ideas=ideas,
    populate=populate,
    propose=proposer(bloodline=fitting_score, court=affordable_court),
    is_ship=troops.is_ship,
    holding_cap=level_cap,
    regent_sheets=accounts.domain_sheet,
    province_sheets=welfare.welfare_sheet,
    breaches=_breaches,
)
