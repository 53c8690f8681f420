"""What a steward does in these rules, besides what any holder of holdings would."""

from collections import Counter
from collections.abc import Iterator
from decimal import Decimal

from demesne.engine.game import Game
from demesne.engine.ruleset import Idea
from demesne.engine.stewards import income_of, is_hoarding
from demesne.model import Province, Regent
from demesne.rules.common.economy.upkeep import surplus
from demesne.rules.common.ideas import holding_ideas
from demesne.rules.common.land.holdings import working_level
from demesne.rules.common.land.roads import bridge_under_way, unbuilt_road
from demesne.rules.common.war.troops import UNITS
from demesne.rules.ruins.court.classes import callings
from demesne.rules.ruins.diplomacy.treaties import pacts_against
from demesne.rules.ruins.economy.accounts import COURT_LEVEL, court_upkeep
from demesne.rules.ruins.economy.regency import REGENCY_RULES, regency_cap
from demesne.rules.ruins.land.welfare import GROWTH, SCALES
from demesne.rules.ruins.magic.casting import PreparedSpell
from demesne.rules.ruins.magic.spells import SPELLS, Spell
from demesne.rules.ruins.proposals import season_of_regency

_ENOUGH_REGENCY = 60
"""Three actions can use no more in bids."""
_TURNS_BEFORE_GUARDS, _GOLD_FOR_ACTIONS = 4, 12
_COURT_FROM_SAVINGS = Decimal("0.2")
"""The share of a hoard that goes to the court each season."""


def ideas(game: Game, regent: Regent) -> Iterator[Idea]:
    for idea in (*holding_ideas(game, regent), *_prosperity(game, regent), *_spells(game, regent)):
        action = game.actions.get(idea.action)
        if action and not pacts_against(game, regent.id, action.from_args(idea.args)):
            yield idea
    yield from _court(game, regent)
    yield from _regency(game, regent)
    if is_hoarding(game, regent):
        yield from _roads(game, regent)
        yield from _guards(game, regent)


def _prosperity(game: Game, regent: Regent) -> Iterator[Idea]:
    """It raises all gold from a province, whoever rules it."""
    stakes = Counter({one.id: one.level for one in game.world.provinces.by("ruler", regent.id)})
    for holding in game.world.holdings.by("regent", regent.id):
        stakes[holding.province] += holding.level
    for id, levels in stakes.items():
        province = game.world.provinces[id]
        if province.prosperity < game.figures[SCALES].prosperity:
            would_grow = (
                province.ruler == regent.id and province.prosperity < game.figures[GROWTH].thriving_from
            )
            worth, reason = (
                0.25 + 0.05 * levels + 0.3 * would_grow,
                f"A prosperous {province.name} pays more.",
            )
            yield Idea("agitate", {"province": id, "direction": 1}, "growth", worth, reason, most=2)


def _spells(game: Game, regent: Regent) -> Iterator[Idea]:
    powers = {calling.casts_from for calling in callings(game, regent)}
    holdings = sorted(game.world.holdings.by("regent", regent.id), key=lambda one: -one.level)
    ready = {one.level: one.spell for one in PreparedSpell.all(game, regent=regent.id)}
    for key, spell in game.figures[SPELLS].items():
        sites = [one for one in holdings if one.type == spell.holding and one.type in powers]
        useful = [one for one in sites if _is_useful(game, regent, spell, game.world.provinces[one.province])]
        if not useful:
            continue
        if spell.level not in ready and spell.level <= sites[0].level:
            yield Idea("prepare_spell", {"spell": key}, "growth", 0.45, spell.summary(), most=1)
        elif ready.get(spell.level, "") in (key, None):
            args = {"spell": key, "province": useful[0].province}
            yield Idea("cast_spell", args, "order", 1, spell.summary())


def _is_useful(game: Game, regent: Regent, spell: Spell, province: Province) -> bool:
    scales, is_own = game.figures[SCALES], province.ruler == regent.id
    return not (spell.harms or spell.ruling) and bool(
        spell.gold
        or spell.income
        or (spell.prosperity and province.prosperity < scales.prosperity)
        or (spell.growth and province.level < game.terrain(province).max_level)
        or (spell.stability and is_own and regent.stability < scales.stability)
    )


def _court(game: Game, regent: Regent) -> Iterator[Idea]:
    """As grand as the income and any hoard allow, since it counts on every check."""
    funds, net, is_rich = game.funds(regent.id, "gold"), surplus(game, regent), is_hoarding(game, regent)
    budget = court_upkeep(game, regent.court) + net + is_rich * funds * _COURT_FROM_SAVINGS
    budget -= 0 if is_rich else min(income_of(game, regent) / 3, Decimal(4))
    level = max((one for one in range(COURT_LEVEL.high + 1) if court_upkeep(game, one) <= budget), default=0)
    if level > regent.court:
        yield Idea("set_court", {"level": level}, "order", 1.5, "A grander court helps every check.", most=1)
    elif level < regent.court and funds < 3 - 2 * min(net, Decimal()):
        reason = "The court leaves nothing to act with."
        yield Idea("set_court", {"level": level}, "order", 1.5, reason, most=1, urgent=True)


def _regency(game: Game, regent: Regent) -> Iterator[Idea]:
    """What the cap would take raises the score, until it holds enough, and then buys gold."""
    held, cap = game.funds(regent.id, "regency"), regency_cap(game, regent)
    excess = held + season_of_regency(game, regent) - min(cap, _ENOUGH_REGENCY)
    if excess > 0 and cap < _ENOUGH_REGENCY:
        yield Idea("increase_regency", {}, "order", 0.8, "Regency over the cap would be lost.", most=1)
    rate = game.figures[REGENCY_RULES].per_gold
    is_penniless = game.funds(regent.id, "gold") < 2
    if (points := int(max(min(excess, held - cap // 2), held / 2 * is_penniless)) // rate * rate) > 0 and (
        not is_hoarding(game, regent)
    ):
        yield Idea("convert_regency", {"points": points}, "order", 0.5, "Gold is of more use now.", most=1)


def _domain(game: Game, regent: Regent) -> list[Province]:
    ids = {one.province for one in game.world.holdings.by("regent", regent.id)}
    ids |= {one.id for one in game.world.provinces.by("ruler", regent.id)}
    return [game.world.provinces[id] for id in sorted(ids)]


def _roads(game: Game, regent: Regent) -> Iterator[Idea]:
    """Within the domain, bridges first."""
    world, own = game.world, {one.id for one in _domain(game, regent)}
    for start, end in ((a, b) for a in sorted(own) for b in world.neighbours(a) if a < b and b in own):
        border, ends = world.border(start, end), {"start": start, "end": end}
        if border.needs_bridge:
            if not bridge_under_way(game, start, end):
                yield Idea("build_bridge", ends, "order", 0.35, "The treasury can spare a bridge.", most=1)
        elif unbuilt_road(game, (start, end)):
            yield Idea("build_road", ends, "order", 0.3, "The treasury can spare a road.", most=2)


def _guards(game: Game, regent: Regent) -> Iterator[Idea]:
    """Three actions and a court cannot use a great income, and troops are all else that these rules sell."""
    if regent.court < COURT_LEVEL.high or not is_hoarding(game, regent, turns=_TURNS_BEFORE_GUARDS):
        return
    spare = surplus(game, regent) - _GOLD_FOR_ACTIONS
    kinds = [(key, row) for key, row in game.figures[UNITS].items() if "levy" not in row.tags and row.upkeep]
    for province in _domain(game, regent):
        law = working_level(game, regent.id, province.id, "law")
        room = province.level - sum(
            unit.regent == regent.id for unit in game.world.units.by("province", province.id)
        )
        if allowed := [(key, row) for key, row in kinds if row.law <= law]:
            key, row = max(allowed, key=lambda kind: kind[1].rating)
            if (count := min(room, int(spare / 2 / row.upkeep))) > 0:
                args = {"province": province.id, "type": key, "count": count}
                yield Idea(
                    "muster", args, "order", 0.2 + count / 100, f"{province.name} lacks a guard.", most=2
                )
