"""What a steward might do in a game of holdings. An idea that the rules refuse is simply passed over."""

from collections.abc import Iterator

from demesne.engine import HOLDING_TYPES, Game
from demesne.engine.records import fields_of
from demesne.engine.ruleset import Idea
from demesne.engine.stewards import income_of, is_hoarding, net_income
from demesne.model import Holding, Province, Regent
from demesne.rules.common.diplomacy.counsel import alliance_ideas, answering_ideas, peace_ideas
from demesne.rules.common.land.defence import Defence
from demesne.rules.common.land.fortify import Fortification
from demesne.rules.common.land.holdings import find_holding, free_levels, holdings_in
from demesne.rules.common.land.roads import joined_by_road
from demesne.rules.common.land.troubles import Trouble
from demesne.rules.common.war.enemies import enemies
from demesne.rules.common.war.strategy import war_ideas

_TRADING = ("guild", "trade")
_GOLD_FOR_WALLS = 25
_SMALL_DOMAIN = 5


def holding_ideas(game: Game, regent: Regent) -> Iterator[Idea]:
    world = game.world
    holdings, ruled = world.holdings.by("regent", regent.id), world.provinces.by("ruler", regent.id)
    for holding in holdings:
        yield from _for_holding(game, holding)
    for province in ruled:
        yield from _for_province(game, province)
    yield from _footholds(game, regent, holdings, ruled)
    yield from _for_armies(game, regent)
    yield from answering_ideas(game, regent)
    yield from alliance_ideas(game, regent)
    yield from peace_ideas(game, regent)
    yield from _walls(game, regent, holdings, ruled)
    if any(holding.contested for holding in holdings) and not Defence.all(game, regent=regent.id):
        yield Idea("defend", {}, "order", 1, "Our holdings are under attack.", most=1)
    for trouble in Trouble.all(game, regent=regent.id):
        args = {"province": trouble.province, "event": trouble.event}
        yield Idea(
            "answer_event", args, "order", 0.95, "It does harm each turn until it is answered.", most=2
        )


def _for_holding(game: Game, holding: Holding) -> Iterator[Idea]:
    province = game.world.provinces[holding.province]
    args = {"province": holding.province, "type": holding.type}
    aim = "trade" if holding.type in _TRADING else "growth"
    if holding.contested:
        yield Idea(
            "rule_holding",
            args,
            "order",
            1 + holding.level / 2,
            "Contested, it earns nothing and may be lost.",
        )
    elif free_levels(game, province, holding.type) > 0:
        yield Idea("rule_holding", args, aim, 1, f"{province.name} has a free {holding.type} level.")
    else:
        for rival in holdings_in(game, province.id, holding.type):
            if rival.regent != holding.regent:
                worth = 0.2 + 0.15 * rival.level * rival.contested
                reason = f"It stands in the way of our {holding.type} in {province.name}."
                yield Idea(
                    "contest_holding", {**args, "owner": rival.regent}, "intrigue", worth, reason, most=2
                )
    if holding.type == "guild" and holding.level:
        for other in (game.world.provinces[id] for id in game.world.neighbours(province.id)):
            ends = {"start": province.id, "end": other.id}
            if joined_by_road(game, province.id, other.id):
                yield Idea(
                    "trade_route", ends, "trade", 1, "A road is there, and a route pays every turn.", most=1
                )
            elif other.terrain != province.terrain and other.level > 3:
                yield Idea("build_road", ends, "trade", 0.14, "A road would let a trade route open.", most=1)


def _for_province(game: Game, province: Province) -> Iterator[Idea]:
    here, loyalty = {"province": province.id}, fields_of(game, Province).get("loyalty")
    yield Idea("rule_province", here, "growth", 1.3, "A larger province pays more and has room for more.")
    if loyalty and province.loyalty <= loyalty.default:
        is_low = province.loyalty < loyalty.default
        yield Idea(
            "agitate", {**here, "direction": 1}, "order", 0.6 if is_low else 0.3, "Loyal provinces can grow."
        )
        if is_low and province.tax != "light":
            yield Idea("set_tax", {**here, "rate": "light"}, "order", 0.3, "The people are restless.")


def _footholds(game: Game, regent: Regent, holdings: list[Holding], ruled: list[Province]) -> Iterator[Idea]:
    sites = {(province.id, "law") for province in ruled}
    sites |= {(id, h.type) for h in holdings if h.type != "law" for id in game.world.neighbours(h.province)}
    sites |= {(province.id, type) for province in ruled for type in game.figures[HOLDING_TYPES]}
    if not ruled and (len(holdings) < _SMALL_DOMAIN or net_income(game, regent) < 0):
        # A domain that is failing takes whatever will pay, wherever it is known.
        known = {holding.province for holding in holdings} or set(filter(None, [regent.capital]))
        known |= {id for place in known for id in game.world.neighbours(place)}
        sites |= {(id, type) for id in known for type in _TRADING if type in game.figures[HOLDING_TYPES]}
    for id, type in sorted(sites):
        province = game.world.provinces[id]
        if not find_holding(game, regent.id, id, type) and (room := free_levels(game, province, type)) > 0:
            aim, worth = "trade" if type in _TRADING else "growth", 0.3 + 0.08 * min(room, 4)
            reason = f"{province.name} has room for {type} that nobody has taken."
            yield Idea("create_holding", {"province": id, "type": type}, aim, worth, reason, most=2)


def _for_armies(game: Game, regent: Regent) -> Iterator[Idea]:
    world = game.world
    own = [unit for unit in world.units.by("regent", regent.id) if not unit.ship]
    net = net_income(game, regent)
    if own and net < 0 and game.funds(regent.id, "gold") < -net * 3:
        count = min(int(-net) + 1, len(own))
        yield Idea(
            "disband",
            {"units": [unit.id for unit in own[-count:]]},
            "order",
            2,
            "We cannot pay them.",
            urgent=True,
        )
    elif "invade" in game.actions:
        yield from war_ideas(game, regent)


def _walls(game: Game, regent: Regent, holdings: list[Holding], ruled: list[Province]) -> Iterator[Idea]:
    """Where a fortune goes."""
    is_rich, has_too_much = is_hoarding(game, regent), is_hoarding(game, regent, turns=4)
    worth = 2.5 if has_too_much else 0.6 if enemies(game, regent.id) else 0.15
    sites = [
        (province.id, "castle", province.castle, province.level)
        for province in ruled
        if is_rich or province.id == regent.capital
    ]
    sites += [(h.province, h.type, h.fortified, h.level) for h in holdings if is_rich and h.type != "source"]
    begun = {(one.province, one.type) for one in Fortification.all(game, regent=regent.id)}
    idle_gold = game.funds(regent.id, "gold") - 4 * income_of(game, regent)
    most = min(1 + int(idle_gold / _GOLD_FOR_WALLS), 8) if has_too_much else 1
    for id, type, built, level in sites if "fortify" in game.actions else ():
        if built < level and (id, type) not in begun:
            reason = f"Our {type} in {game.province_name(id)} needs higher walls."
            args: dict[str, object] = {"province": id, "type": type}
            if has_too_much and "level" in game.actions["fortify"].params():
                args["level"] = min(built + 3, level)
            yield Idea("fortify", args, "order", worth + (level - built) / 100, reason, most)
