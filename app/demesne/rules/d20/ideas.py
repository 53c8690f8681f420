"""What a steward might do with a court, trade and regency, besides the ideas that rulesets share."""

from collections.abc import Iterator
from itertools import combinations
from math import ceil

from demesne.engine import Game, Offer, Spot
from demesne.engine.ruleset import Idea
from demesne.engine.stewards import income_of, is_hoarding, net_income
from demesne.model import Holding, Regent
from demesne.rules.common.economy.trade import Stop
from demesne.rules.common.ideas import holding_ideas
from demesne.rules.common.land.holdings import holdings_in
from demesne.rules.common.land.projects import Project
from demesne.rules.common.land.roads import joined_by_road
from demesne.rules.common.land.works_orders import is_of_kind
from demesne.rules.common.magic.ideas import spell_ideas
from demesne.rules.common.war.enemies import enemies
from demesne.rules.common.war.strategy import allies
from demesne.rules.common.war.troops import unit_type
from demesne.rules.d20.court.rites import InvestHolding, InvestProvince
from demesne.rules.d20.diplomacy.ambassadors import Ambassador
from demesne.rules.d20.economy import trade
from demesne.rules.d20.economy.services import PROVINCE, Service, Side
from demesne.rules.d20.land.building import WORKS, works_by_actions
from demesne.rules.d20.land.edifices import PrestigeHolding, PrestigeWorks
from demesne.rules.d20.war.training import ImproveUnit

_GRANDEST_COURT = 20
_BUILDS_A_TURN = 7
_MONUMENT_PRICE = 100
_MONUMENTS = {"priest": "Cathedral", "thief": "Exchange", "wizard": "Observatory"}
_REGENCY_KEPT = 30
_GUILDS_WEIGHED = 6
_MOST_AMBASSADORS = 3
_LOW_LOYALTY = 8
_MODEST_SURPLUS = 5


def ideas(game: Game, regent: Regent) -> Iterator[Idea]:
    holdings = game.world.holdings.by("regent", regent.id)
    working = sorted((one for one in holdings if not one.contested), key=lambda one: -one.level)
    yield from (_with_priest(game, regent, idea) for idea in holding_ideas(game, regent))
    yield from _spells(game, regent)
    yield from _for_the_court(game, regent)
    yield from _works(game, regent)
    yield from _services(game, regent, working)
    yield from _routes(game, regent, [one for one in working if one.type == "guild" and one.level])
    yield from _drill(game, regent)
    yield from _in_want(game, regent)
    if _has_idle_regency(game, regent):
        yield from _rivalry(game, regent, working)
        yield from _embassies(game, regent)


def _has_idle_regency(game: Game, regent: Regent, times: int = 1) -> bool:
    return game.funds(regent.id, "regency") > times * (regent.bloodline + _REGENCY_KEPT)


def _with_priest(game: Game, regent: Regent, idea: Idea) -> Idea:
    """Land that is offered passes by investiture."""
    for id in idea.args.get("cedes", ())[:1]:
        for rite in InvestProvince.offers(game, idea.args["partner"], Spot(id)):
            return idea._replace(args={**idea.args, "priest": rite.get("priest", idea.args["partner"])})
    return idea


def _spells(game: Game, regent: Regent) -> Iterator[Idea]:
    """Regency that has no other use is cheap."""
    eagerness = 2.5 if _has_idle_regency(game, regent) else 1
    return (idea._replace(worth=idea.worth * eagerness) for idea in spell_ideas(game, regent, "learn_spell"))


def _for_the_court(game: Game, regent: Regent) -> Iterator[Idea]:
    net, court, is_rich = net_income(game, regent), regent.court, is_hoarding(game, regent)
    if court and game.funds(regent.id, "gold") < -net * 4:
        level = max(court + int(net) - 1, 0)
        yield Idea("set_court", {"level": level}, "order", 2, "It costs too much.", most=1, urgent=True)
    elif is_rich and court < (level := min(court + int(net / 3), _GRANDEST_COURT)) - 1:
        yield Idea("set_court", {"level": level}, "order", 0.3, "A larger court does more.", most=1)
    for province in game.world.provinces.by("ruler", regent.id) if is_rich else ():
        if province.loyalty < _LOW_LOYALTY and not province.occupier:
            yield Idea(
                "donate", {"province": province.id, "gold": 6}, "order", 0.5, "The people are restless."
            )


def _works(game: Game, regent: Regent) -> Iterator[Idea]:
    """Each Build action does only a little. A fortune goes on a prestige holding, one at a time."""
    has_too_much, works = is_hoarding(game, regent, turns=5), Project.all(game, regent=regent.id)
    for project in works:
        for kind in (kind for kind in works_by_actions(game) if is_of_kind(game, project, kind)):
            args = {"province": project.province, "work": kind}
            needed = ceil(float(project.price - project.paid) / max(*game.figures[WORKS].pace.odds, 1))
            idea = Idea("continue_building", args, "order", 0.6, "It stands still otherwise.", _BUILDS_A_TURN)
            yield from [idea] * min(needed, _BUILDS_A_TURN if has_too_much else 2)
    can_finish = game.funds(regent.id, "gold") > 2 * _MONUMENT_PRICE
    if has_too_much and can_finish and not any(isinstance(one, PrestigeWorks) for one in works):
        adorned = {one.province for one in PrestigeHolding.all(game, regent=regent.id)}
        places = {one.province for one in game.world.holdings.by("regent", regent.id) if not one.secret}
        sites = [game.world.provinces[id] for id in sorted(places - adorned)]
        if site := max(sites, key=lambda one: one.level, default=None):
            title = f"{_MONUMENTS.get(regent.character_class, 'Great Hall')} of {site.name}"
            args = {"province": site.id, "title": title, "worth": _MONUMENT_PRICE, "prestige": True}
            yield Idea("build_building", args, "order", 0.5, "Idle gold wins no renown.", most=1)


def _services(game: Game, regent: Regent, holdings: list[Holding]) -> Iterator[Idea]:
    """They cost only regency, so they are how a source comes to earn gold."""
    if net_income(game, regent) > _MODEST_SURPLUS:
        return
    asked = {offer.partner for offer in Offer.all(game, regent=regent.id)}
    taken = {(one.province, side) for one in Service.binding(game, regent.id) for side in one.sides}
    need, hostile = 1 / (1 + float(income_of(game, regent)) / 10), enemies(game, regent.id)
    for holding in holdings:
        province = game.world.provinces[holding.province]
        is_free = (province.id, Side(regent.id, holding.type)) not in taken
        if is_free and province.ruler not in (None, regent.id, *hostile, *asked):
            args = {"province": province.id, "type": holding.type, "partner": province.ruler}
            worth = need * (holding.level + province.level) / 2
            reason = f"Working with the ruler of {province.name} pays every turn."
            yield Idea("trade_service", {**args, "partner_type": PROVINCE}, "order", worth, reason)


def _routes(game: Game, regent: Regent, guilds: list[Holding]) -> Iterator[Idea]:
    """Between the best guilds that have none yet, however far apart."""
    free = [one for one in guilds if not trade.routes_supported(game, Stop(regent.id, one.province))]
    for one, other in combinations(free[:_GUILDS_WEIGHED], 2):
        if joined_by_road(game, one.province, other.province):
            args, worth = {"start": one.province, "end": other.province}, 1 + (one.level + other.level) / 20
            yield Idea(
                "trade_route", args, "trade", worth, "A road is there, and a route pays every turn.", 1
            )


def _drill(game: Game, regent: Regent) -> Iterator[Idea]:
    """Training adds strength without adding upkeep."""
    if regent.steward == "warlord" or enemies(game, regent.id):
        limit = game.terms(ImproveUnit).whole("ordinary_limit")
        troops = [unit for unit in game.world.units.by("regent", regent.id) if not unit.ship]
        if green := [unit.id for unit in troops if unit_type(game, unit).rating < limit][:6]:
            yield Idea("improve_unit", {"units": green}, "war", 0.08 * len(green), "They need drill.", most=1)


def _in_want(game: Game, regent: Regent) -> Iterator[Idea]:
    """Gold for troops who might go unpaid, and last resorts that take none."""
    is_short = game.funds(regent.id, "gold") + net_income(game, regent) < income_of(game, regent) / 5
    if is_short and game.world.units.by("regent", regent.id):
        for province in game.world.provinces.by("ruler", regent.id):
            if province.loyalty >= _LOW_LOYALTY:
                args, worth = {"province": province.id}, 1 + province.loyalty / 100
                yield Idea("seize_assets", args, "order", worth, "The troops must be paid.", 1, urgent=True)
    reason = "There is no gold for anything else."
    yield Idea("counter_espionage", {"stake": {"regency": 1}}, "order", 0.09, reason, most=1)


def _rivalry(game: Game, regent: Regent, holdings: list[Holding]) -> Iterator[Idea]:
    """Regency is what contests are won with, and a contested holding can be invested."""
    friends = {regent.id, *allies(game, regent.id)}
    aim, worth = ("order", 1.8) if _has_idle_regency(game, regent, times=2) else ("intrigue", 0.6)
    for holding in holdings:
        for rival in holdings_in(game, holding.province, holding.type):
            if rival.regent in friends or not rival.level:
                continue
            args = {"province": rival.province, "type": rival.type, "owner": rival.regent}
            if not rival.contested:
                reason = "We have the regency to win it."
                yield Idea("contest_holding", args, aim, worth + 0.1 * rival.level, reason, most=1)
            elif rival.contested_by == regent.id:
                for rite in InvestHolding.offers(game, regent.id, Spot(rival.province)):
                    if args.items() <= rite.items():
                        yield Idea(
                            InvestHolding.id, rite, "order", 1.5 + rival.level / 2, "It is ours to take."
                        )


def _embassies(game: Game, regent: Regent) -> Iterator[Idea]:
    """To the rulers of the land in and around the domain."""
    world, envoys = game.world, Ambassador.all(game, regent=regent.id)
    places = {one.province for one in world.holdings.by("regent", regent.id)}
    places |= {id for one in world.provinces.by("ruler", regent.id) for id in world.neighbours(one.id)}
    rulers = {world.provinces[id].ruler for id in places} - {regent.id, *(one.target for one in envoys)}
    for host in sorted(filter(None, rulers - enemies(game, regent.id)))[:1]:
        reason = f"We should know what {game.regent_name(host)} is doing."
        if any(not one.is_out for one in envoys):
            yield Idea("move_ambassador", {"host": host}, "order", 0.4, reason, most=1)
        elif len(envoys) < _MOST_AMBASSADORS:
            yield Idea("train_ambassador", {}, "order", 0.25, reason, most=1)
