"""Kingdom building on hexes. A regent is a kingdom, a province is a hex, and characters are its leaders."""

from decimal import Decimal

from demesne.engine import Action, ActionRound, Amount, EachRegent, Field, Flag, Game, Number, Ref, Ruleset
from demesne.engine.agreements import Offer
from demesne.engine.boons import Boon
from demesne.engine.house_actions import declare
from demesne.engine.phases import Once
from demesne.model import Character, Order, Province, Refusal, Regent
from demesne.rules.common import fields
from demesne.rules.common.diplomacy import answers
from demesne.rules.common.diplomacy.clauses import (
    Alliance,
    Instalments,
    Passage,
    TradePact,
    Treaty,
    Tribute,
    pay_tribute,
)
from demesne.rules.common.diplomacy.letters import SealedLetter
from demesne.rules.common.plans import StopRepeating
from demesne.rules.common.tally import Tally
from demesne.rules.common.war import marching
from demesne.rules.kingdom import sheets
from demesne.rules.kingdom.conditions import CONDITIONS
from demesne.rules.kingdom.court import attributes, edicts, leaders, succession, unrest
from demesne.rules.kingdom.diplomacy import treaties
from demesne.rules.kingdom.diplomacy.pacts import PACTS
from demesne.rules.kingdom.economy import income, upkeep
from demesne.rules.kingdom.ideas import ideas
from demesne.rules.kingdom.land import (
    demolishing,
    exploration,
    improving,
    random_events,
    settling,
    territory,
    works,
)
from demesne.rules.kingdom.populate import populate
from demesne.rules.kingdom.screens import SCREENS
from demesne.rules.kingdom.table_columns import complete_hex, table_columns
from demesne.rules.kingdom.vocabulary import ATTRIBUTES, BUILD_POINTS, GOVERNMENT, month


def _draws(game: Game, order: Order, action: Action) -> list[tuple[str, ...]]:
    if order.agent is not None or order.realm or order.backing:
        raise Refusal("These rules have no lieutenants, realm actions or supporting holdings.")
    return [()]


RULESET = Ruleset(
    id="kingdom",
    name="Kingdom building",
    summary="Months of upkeep, edicts, income and events on a hex map, with leaders, settlements and unrest.",
    figure_files=(
        "common/land.toml",
        "kingdom/figures.toml",
        "kingdom/buildings.toml",
        "kingdom/events.toml",
    ),
    sections=(
        GOVERNMENT,
        PACTS,
        unrest.UNREST,
        leaders.ROLES,
        attributes.HOLIDAYS,
        works.CLEARING,
        works.ROADS,
        works.IMPROVEMENTS,
        works.BUILDINGS,
        random_events.EVENT_CHANCE,
        random_events.EVENTS,
        marching.MARCHING,
    ),
    resources=(BUILD_POINTS,),
    calendar=month,
    phases=(
        EachRegent(upkeep.UPKEEP_PHASE, "Upkeep", upkeep.keep_up),
        Once("initiative", "Initiative", territory.rank_rival_claims),
        ActionRound(1, "Edicts"),
        EachRegent("income", "Income", income.collect_income),
        EachRegent("yields", "Other income", upkeep.close_accounts),
        EachRegent("tribute", "Tribute", pay_tribute),
        EachRegent("events", "Events", random_events.play_events),
    ),
    actions=(
        territory.Explore,
        territory.ClaimHex,
        territory.AbandonHex,
        improving.ClearHex,
        improving.BuildImprovement,
        improving.BuildRoad,
        improving.BuildRoadInHex,
        demolishing.Demolish,
        demolishing.DemolishRoad,
        settling.FoundSettlement,
        settling.AddBuilding,
        settling.AddDistrict,
        demolishing.RazeSettlement,
        edicts.HolidayEdict,
        leaders.Appoint,
        leaders.Dismiss,
        succession.NameHeir,
        income.SellItem,
        edicts.MakeCheck,
        *(treaties.Propose, answers.Accept, answers.Decline, treaties.CounterOffer, answers.WithdrawOffer),
        *(treaties.BreakTreaty, SealedLetter, StopRepeating),
        edicts.Grant,
        edicts.CatchAll,
    ),
    conditions=CONDITIONS,
    house_action=declare,
    checks=edicts.CHECKS,
    effects=(
        random_events.StoryEvent,
        random_events.Crisis,
        attributes.Circumstance,
        exploration.Explored,
        exploration.Claim,
        works.Improvement,
        works.Settlement,
        works.Building,
        income.Sale,
        unrest.Anarchy,
        Passage,
        *(Offer, Alliance, TradePact, Tribute, Instalments, Treaty),
        Tally,
        Boon,
    ),
    fields={
        Province: (
            *fields.PROVINCE_BASICS,
            Field("explored", Flag("Explored by all"), False, public=True, is_reported=False),
            Field("cleared", Flag("Cleared"), False, public=True),
            Field("road", Flag("Road within the hex"), False, public=True),
            *fields.PROVINCE_NOTES,
        ),
        Regent: (
            fields.NAME,
            Field(BUILD_POINTS.id, Amount(BUILD_POINTS.name), Decimal(50)),
            Field("unrest", Number("Unrest", 0, unrest.MOST_UNREST), 0),
            Field("holidays", edicts.HOLIDAY_COUNT, 0),
            Field("holidays_for", edicts.HOLIDAY_AIM, "loyalty"),
            *(Field(name, Number(f"Extra {name.title()}", -999, 999), 0) for name in ATTRIBUTES),
            Field("quiet", Flag("Last month was quiet"), False),
            *(field for field in fields.REGENT_TIES if field.name != "liege"),
        ),
        Character: (fields.NAME, Field("regent", Ref("Kingdom", "regents")), *leaders.LEADER_FIELDS),
    },
    table_columns=table_columns,
    complete_province=complete_hex,
    on_hexes=True,
    servant="Leader",
    pools=lambda game, regent: (),
    draws=_draws,
    admit=edicts.admit,
    aftermath=edicts.aftermath,
    foresee=upkeep.foresee_upkeep,
    marching=marching.by_terrain,
    income=income.expected_income,
    charges=upkeep.charges,
    province_income=income.hex_income,
    ideas=ideas,
    populate=populate,
    regent_sheets=sheets.kingdom_sheets,
    province_sheets=sheets.hex_sheets,
    screens=SCREENS,
    breaches=sheets.breaches,
    conceal=exploration.hide_unexplored,
    reveal=exploration.show_explored,
)
