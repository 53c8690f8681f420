"""What a steward might do about war: defend, retake, press on, help an ally, or start one."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from demesne.engine.action import Action, Spot
from demesne.engine.agreements import Clause
from demesne.engine.game import Game
from demesne.engine.ruleset import Idea
from demesne.engine.stewards import income_of, is_hoarding, net_income
from demesne.model import Province, Regent, Unit
from demesne.rules.common.diplomacy.appraisal import might
from demesne.rules.common.diplomacy.clauses import Alliance, Peace
from demesne.rules.common.land.holdings import working_level
from demesne.rules.common.war.battle import rating
from demesne.rules.common.war.declarations import defenders
from demesne.rules.common.war.enemies import enemies
from demesne.rules.common.war.sieges import Siege
from demesne.rules.common.war.territory import holder, troops_in
from demesne.rules.common.war.troops import UNITS, unit_type

_ONE = Decimal(1)
_GOOD_ODDS = 0.6
_SUPERIORITY = 1.2
"""How much stronger than the enemy an army should be, to attack abroad."""
_AT_HOME = 0.9
_DARING = 0.7
_TARGETS_WEIGHED = 3
_MARGIN = Decimal("0.1")
"""The share of the income that is never given to troops."""
_GUARD = Decimal("0.3")
"""The share that a peaceable regent gives them, unless the treasury overflows."""


class Target(NamedTuple):
    province: int
    enemy: int
    aim: str
    worth: float
    reason: str


def war_ideas(game: Game, regent: Regent) -> Iterator[Idea]:
    hostile = enemies(game, regent.id)
    yield from _recruiting(game, regent, bool(hostile))
    yield from _conquests(game, regent)
    free = _free_troops(game, regent)
    if not free:
        return
    camp = _camp(game, regent, free)
    army, targets = free.get(camp, []), []
    for target in _targets(game, regent, hostile, army) if army else ():
        province = game.world.provinces[target.province]
        against = [unit for unit in troops_in(game, province.id) if unit.regent in {target.enemy, *hostile}]
        edge = _AT_HOME if province.ruler == regent.id else _SUPERIORITY
        if float(rating(game, army)) >= edge * float(rating(game, against)):
            targets.append(target)
    targets = sorted(targets, key=lambda target: -target.worth)[:_TARGETS_WEIGHED]
    for place, enemy, aim, worth, reason in targets:
        args, first = {"units": [unit.id for unit in army], "to": place}, ("declare_war", {"enemy": enemy})
        yield Idea("invade", args, aim, worth, reason, 1, aim == "order", _GOOD_ODDS, first)
    needs_notice = game.terms(game.actions.get("declare_war", Action)).figures.get("notice")
    for _, enemy, aim, worth, reason in targets[:1] if needs_notice else ():
        if enemy not in hostile:
            yield Idea("declare_war", {"enemy": enemy}, aim, worth, reason, most=1)
    for place, units in free.items():
        if place != camp:
            args = {"units": [unit.id for unit in units], "to": camp}
            worth = 0.5 if hostile or regent.steward == "warlord" else 0.2
            yield Idea("move_troops", args, "order", worth, "The army gathers.", most=4)


def _camp(game: Game, regent: Regent, free: dict[int, list[Unit]]) -> int:
    """Where the strongest troops stand, unless they are guests there and should go home."""
    ours = {regent.id, *enemies(game, regent.id)}
    places = [id for id in free if holder(game.world.provinces[id]) in ours]
    places = places or [one.id for one in game.world.provinces.by("ruler", regent.id)] or list(free)
    return max(places, key=lambda id: (rating(game, free.get(id, [])), id == regent.capital))


def allies(game: Game, regent: int) -> set[int]:
    """With their liege and their vassals."""
    sworn = {side for one in Alliance.binding(game, regent) for side in one.parties}
    vassals = {one.id for one in game.world.regents.by("liege", regent)}
    return {*sworn, *vassals, game.world.regents[regent].liege or regent} - {regent}


def _free_troops(game: Game, regent: Regent) -> dict[int, list[Unit]]:
    """Those without orders. The weakest stay behind: one to hold a province, and one a level for a siege."""
    orders = game.world.orders.by("regent", regent.id)
    busy = {id for order in orders if order.status == "queued" for id in order.args.get("units", ())}
    stacks = defaultdict(list)
    for unit in sorted(game.world.units.by("regent", regent.id), key=lambda unit: rating(game, [unit])):
        if not (unit.ship or unit.aboard or unit.unpaid or unit.id in busy):
            stacks[unit.province].append(unit)
    free = {}
    for id, units in stacks.items():
        province = game.world.provinces[id]
        is_sieging = Siege.all(game, regent=regent.id, province=id)
        if spare := units[province.castle if is_sieging else int(province.occupier == regent.id) :]:
            free[id] = spare
    return free


def _fronts(game: Game, regent: int, enemy: int) -> list[Province]:
    """The enemy's provinces beside those that the regent holds."""
    world = game.world
    held = (
        one
        for field in ("ruler", "occupier")
        for one in world.provinces.by(field, regent)
        if holder(one) == regent
    )
    near = {id for one in held for id in world.neighbours(one.id)}
    return [world.provinces[id] for id in sorted(near) if holder(world.provinces[id]) == enemy]


def _targets(game: Game, regent: Regent, hostile: set[int], army: list[Unit]) -> Iterator[Target]:
    world, friends = game.world, allies(game, regent.id)
    sworn = {side for one in Clause.binding(game, regent.id) if one.openness for side in one.parties}
    spared = friends | sworn | {regent.id}
    for province in world.provinces.by("ruler", regent.id):
        if invaders := defenders(game, regent.id, province):
            yield Target(province.id, invaders[0].regent, "order", 3, f"The enemy is in {province.name}.")
        elif (enemy := province.occupier) and (
            enemy in hostile or (enemy not in spared and _outmatches(game, army, enemy))
        ):
            yield Target(province.id, enemy, "order", 2.5, f"{province.name} is occupied.")
    strength = sum(might(game, one) for one in (regent.id, *friends))
    for enemy, (aim, worth, reason) in _causes(game, regent, army, spared).items():
        for province in world.provinces.by("occupier", enemy):
            if province.ruler in friends:
                yield Target(province.id, enemy, "order", worth + 0.5, reason)
        # The weaker side keeps its army at home.
        for province in _fronts(game, regent.id, enemy) if strength >= _DARING * might(game, enemy) else ():
            is_besieged = Siege.all(game, regent=regent.id, province=province.id)
            is_enough = len(army) >= max(province.level, 1) + province.castle
            if is_enough and province.ruler != regent.id and not is_besieged:
                prize = 0.03 * (province.level - province.castle)
                yield Target(province.id, enemy, aim, worth + prize, reason)


def _causes(
    game: Game, regent: Regent, army: list[Unit], spared: set[int]
) -> dict[int, tuple[str, float, str]]:
    """Whom to attack, with the idea's aim, worth and reason."""
    world, friends = game.world, allies(game, regent.id)
    causes = dict.fromkeys(sorted(enemies(game, regent.id)), ("order", 1.5, "It lies open to our army."))
    at_peace = {side for one in Peace.binding(game, regent.id) for side in one.parties}
    for friend in sorted(friends):
        for enemy in sorted(enemies(game, friend) - friends - at_peace - {regent.id}):
            causes[enemy] = "order", 1.6, f"Our ally {game.regent_name(friend)} is at war with them."
    if regent.steward == "warlord" and not causes:
        ruled = world.provinces.by("ruler", regent.id)
        near = {holder(world.provinces[id]) for one in ruled for id in world.neighbours(one.id)}
        for other in sorted(filter(None, near - spared)):
            if _outmatches(game, army, other):
                causes[other] = "war", 0.6, "They are too weak to stop us."
    return causes


def _outmatches(game: Game, army: list[Unit], enemy: int) -> bool:
    """All that the enemy and their allies could bring against it."""
    theirs = sum(might(game, one) for one in (enemy, *allies(game, enemy)))
    return float(rating(game, army)) > _SUPERIORITY * theirs


def _conquests(game: Game, regent: Regent) -> Iterator[Idea]:
    for province in game.world.provinces.by("occupier", regent.id):
        for id in ("invest_province", "contest_province"):
            for args in (
                game.actions[id].offers(game, regent.id, Spot(province.id)) if id in game.actions else ()
            ):
                yield Idea(id, args, "order", 3, f"Our troops hold {province.name}.", most=2)


def _recruiting(game: Game, regent: Regent, is_at_war: bool) -> Iterator[Idea]:
    """The best troops that the largest provinces can raise, as far as the surplus will keep them."""
    ruled = [one for one in game.world.provinces.by("ruler", regent.id) if not one.occupier]
    ruled = sorted(ruled, key=lambda one: (-working_level(game, regent.id, one.id, "law"), -one.level))[:2]
    income, is_keen = income_of(game, regent), is_at_war or regent.steward == "warlord"
    budget = net_income(game, regent) - _MARGIN * income
    if is_hoarding(game, regent, turns=1 if is_keen else 5):
        budget += _MARGIN * income
    elif not is_keen:
        kept = sum(unit_type(game, unit).upkeep for unit in game.world.units.by("regent", regent.id))
        budget = min(budget, _GUARD * income - kept) if is_hoarding(game, regent, turns=1) else Decimal()
    funds = game.funds(regent.id, "gold")
    for province in ruled:
        law = working_level(game, regent.id, province.id, "law")
        kinds = {
            key: row
            for key, row in game.figures[UNITS].items()
            if row.law <= law and not {"levy", "mercenary", "artillery", "scouts"} & set(row.tags)
        }
        for key in sorted(kinds, key=lambda key: -kinds[key].rating / max(kinds[key].upkeep, _ONE))[:3]:
            row = kinds[key]
            count = int(
                min(
                    Decimal(province.level), budget / max(row.upkeep, _ONE), funds / 2 / max(row.muster, _ONE)
                )
            )
            if count > 0:
                args = {"province": province.id, "type": key, "count": count}
                reason = "We are at war." if is_at_war else "The realm can afford more troops."
                yield Idea(
                    "muster",
                    args,
                    "order",
                    (1.2 if is_keen else 0.4) + float(row.rating) / 100,
                    reason,
                    most=1,
                )
