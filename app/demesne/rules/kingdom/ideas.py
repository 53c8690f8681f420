"""What a steward might decree: as much land as Stability will bear, and the works that pay best."""

from collections.abc import Iterator
from functools import partial

from demesne.engine.game import Game
from demesne.engine.records import value_of
from demesne.engine.ruleset import Idea
from demesne.engine.stewards import income_of, is_hoarding
from demesne.model import Regent
from demesne.rules.common.diplomacy.counsel import answering_ideas
from demesne.rules.kingdom.court.attributes import HOLIDAYS, holidays_of, kingdom_check
from demesne.rules.kingdom.court.leaders import ROLES, bonus, council, leadership, living
from demesne.rules.kingdom.court.unrest import unrest_of
from demesne.rules.kingdom.diplomacy.valuation import weigh_offer
from demesne.rules.kingdom.economy.census import census, control_dc, overhead
from demesne.rules.kingdom.land.exploration import Claim, is_explored
from demesne.rules.kingdom.land.improving import clearing_price, improvement_obstacle
from demesne.rules.kingdom.land.settling import building_obstacle
from demesne.rules.kingdom.land.works import BUILDINGS, IMPROVEMENTS, Work, settlement_in
from demesne.rules.kingdom.vocabulary import BUILD_POINTS, price_on

_STEADY_ROLL = 8
"""The kingdom expands while this roll would pass its Stability check."""
_MOST_CLAIMS = 3
_HEXES_PER_TOWN = 6
_RESTLESS = 4
_MODEST_PRICE = 25


def ideas(game: Game, regent: Regent) -> Iterator[Idea]:
    stability = kingdom_check(game, regent.id, "stability").bonus
    slack = stability + _STEADY_ROLL - control_dc(game, regent.id) - len(Claim.all(game, regent=regent.id))
    yield from answering_ideas(game, regent, weigh_offer)
    yield from _appointments(game, regent)
    yield from _holidays(game, regent, slack)
    yield from _land(game, regent, slack)
    yield from _works(game, regent, slack)
    yield from _towns(game, regent, slack)


def _appointments(game: Game, regent: Regent) -> Iterator[Idea]:
    free = [
        one for one in living(game, regent.id) if not (one.traits.get("role") or one.traits.get("deposed"))
    ]
    for key, role in sorted(game.figures[ROLES].items(), key=lambda row: -row[1].vacancy):
        if free and role.vacancy and key not in council(game, regent.id):
            free.remove(best := max(free, key=partial(bonus, game, role)))
            yield Idea(
                "appoint", {"leader": best.id, "role": key}, "order", 4, "The role is vacant.", most=12
            )


def _holidays(game: Game, regent: Regent, slack: int) -> Iterator[Idea]:
    """They cost more than buildings do, and so only bridge a bad time."""
    rows, now = game.figures[HOLIDAYS], holidays_of(game, regent.id)
    is_for_stability = value_of(game, regent, "holidays_for") == "stability"
    if slack < 0 and unrest_of(game, regent.id) >= _RESTLESS:
        budget = income_of(game, regent) / 3
        count = max((int(key) for key, row in rows.items() if row.cost <= budget), default=0)
        if count and (not is_for_stability or rows[str(count)].bonus > now.bonus):
            args = {"holidays": count, "aim": "stability"}
            yield Idea("holiday_edict", args, "order", 2, "The people are restless.", most=1)
    elif is_for_stability and now.cost > 1 and not unrest_of(game, regent.id):
        args = {"holidays": min(map(int, rows))}
        yield Idea("holiday_edict", args, "order", 2, "The people are calm again.", most=1)


def _land(game: Game, regent: Regent, slack: int) -> Iterator[Idea]:
    world, own = game.world, census(game, regent.id).hexes
    known = own + [claim.province for claim in Claim.all(game, regent=regent.id)]
    near = {id for hex in known for id in world.neighbours(hex)} if known else set(world.provinces.ids)
    sites = [row for row in game.figures[IMPROVEMENTS].values() if row.income]
    # With savings and nothing left to build, one more hex makes room for what will steady it.
    most = (
        max(min(slack, _MOST_CLAIMS), int(slack > -_MOST_CLAIMS and is_hoarding(game, regent)))
        if known
        else 1
    )
    for hex in (world.provinces[id] for id in sorted(near)):
        if hex.ruler or hex.sea or Claim.all(game, province=hex.id):
            continue
        here, inland = {"province": hex.id}, sum(id in own for id in world.neighbours(hex.id)) / 20
        if not is_explored(game, regent.id, hex.id):
            yield Idea("explore", here, "growth", 0.6 + inland, "It lies on our frontier.", most=2)
        elif most > 0:
            worth = 1.5 + inland + 0.5 * any(price_on(row.price, hex) for row in sites)
            yield Idea("claim_hex", here, "growth", worth, "We are stable enough to grow.", most=most)


def _works(game: Game, regent: Regent, slack: int) -> Iterator[Idea]:
    counted, funds = census(game, regent.id), game.funds(regent.id, BUILD_POINTS.id)
    bill, unrest = overhead(game, regent.id), unrest_of(game, regent.id)
    is_rich = is_hoarding(game, regent)

    def idea(action: str, hex: int, type: str, work: Work, price: int) -> Iterator[Idea]:
        """Its gains are weighed as build points a month. An unsteady kingdom saves for Stability."""
        monthly = work.income + min(-work.upkeep, bill)
        stability = work.stability * (1.5 if slack < 1 else 0.5 if slack < 6 else 0.1)
        gain = monthly + stability + 0.25 * work.economy + 0.15 * work.loyalty - 0.1 * work.unrest * unrest
        can_wait = slack < 1 and work.stability <= 0 and 5 * monthly < price
        if price <= funds and gain > 0 and (is_rich or not can_wait):
            aim = "trade" if work.economy > work.stability else "growth"
            worth = 0.6 + 8 * gain / (price + 2)
            yield Idea(action, {"province": hex, "type": type}, aim, worth, f"{work.benefits()}.", most=5)

    for type, building in game.figures[BUILDINGS].items():
        for town in [one for one in counted.settlements if not building_obstacle(game, one, type)][:2]:
            yield from idea("add_building", town.province, type, building, building.price)
    hexes = [game.world.provinces[id] for id in counted.hexes]
    for type, row in game.figures[IMPROVEMENTS].items():
        prices = [
            (price_on(row.price, hex) or 0, hex.id)
            for hex in hexes
            if not improvement_obstacle(game, hex, type)
        ]
        for price, hex in sorted(prices)[: min(bill, 2) if row.upkeep < 0 else 2]:
            yield from idea("build_improvement", hex, type, row, price)


def _towns(game: Game, regent: Regent, slack: int) -> Iterator[Idea]:
    counted, rows = census(game, regent.id), game.figures[BUILDINGS]
    towns, vacancies = counted.settlements, leadership(game, regent.id, "stability", vacancies_count=True)
    if not towns and (lost := sum(min(one.value, 0) for one in vacancies)) and slack + lost < 1:
        return  # Vacant roles would begin to count.
    steadying = [key for key, row in rows.items() if row.stability > 0 and row.price <= _MODEST_PRICE]
    is_full = all(building_obstacle(game, town, key) for town in towns for key in steadying)
    wild = [game.world.provinces[id] for id in counted.hexes if not settlement_in(game, id)]
    if wild and (
        not towns or ((is_full or slack > 0) and len(towns) <= len(counted.hexes) // _HEXES_PER_TOWN - 1)
    ):
        site = min(wild, key=lambda hex: (not hex.traits.get("cleared"), clearing_price(game, hex)))
        here = {"province": site.id}
        yield Idea(
            "found_settlement", here, "growth", 2, "Buildings need room.", most=1, first=("clear_hex", here)
        )
    elif towns and is_full:
        here = {"province": min(towns, key=lambda town: town.districts).province}
        yield Idea("add_district", here, "growth", 2, "Buildings need room.", most=1)
