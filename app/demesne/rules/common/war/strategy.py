"""What a steward might do about war: defend, retake, press on, help an ally, or start one."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal

from demesne.engine.action import Action, Spot
from demesne.engine.agreements import Clause
from demesne.engine.game import Game
from demesne.engine.ruleset import Idea
from demesne.engine.stewards import is_hoarding
from demesne.model import Province, Regent, Unit
from demesne.rules.common.diplomacy.appraisal import fortunes, might
from demesne.rules.common.diplomacy.clauses import Alliance
from demesne.rules.common.economy.upkeep import surplus
from demesne.rules.common.land.holdings import working_level
from demesne.rules.common.war.declarations import defenders
from demesne.rules.common.war.enemies import enemies
from demesne.rules.common.war.sieges import Siege
from demesne.rules.common.war.territory import holder
from demesne.rules.common.war.troops import UNITS

_ONE = Decimal(1)
_GOOD_ODDS = 0.6
_SUPERIORITY = 1.2
"""How much stronger than a neighbour and their allies a warlord wants to be."""
_MOST_UPKEEP = {"warlord": Decimal("0.8")}
"""The share of the surplus that may go to new troops in peace; the others spend half."""


def war_ideas(game: Game, regent: Regent) -> Iterator[Idea]:
    stacks = defaultdict(list)
    for unit in game.world.units.by("regent", regent.id):
        if not (unit.ship or unit.aboard or unit.unpaid):
            stacks[unit.province].append(unit)
    hostile = enemies(game, regent.id)
    yield from _recruiting(game, regent, bool(hostile))
    yield from _conquests(game, regent)
    for enemy in sorted(hostile):
        if (state := fortunes(game, regent.id, enemy)) < -0.25 or (
            state >= 0.5 and not _fronts(game, regent.id, enemy)
        ):
            reason = "The war is going badly." if state < 0 else "There is nothing more to win."
            yield Idea("propose", {"partner": enemy, "peace": True, "turns": 8}, "order", 1.4, reason, most=1)
    free = _not_tied_down(game, regent, stacks)
    if not free:
        return
    camp = max(free, key=lambda id: (len(free[id]), id == regent.capital))
    for place, units in free.items():
        if place != camp and holder(game.world.provinces[place]) not in hostile:
            args = {"units": [unit.id for unit in units], "to": camp}
            yield Idea("move_troops", args, "order", 0.5 if hostile else 0.2, "The army gathers.", most=4)
    army = [unit.id for unit in free[camp]]
    for target, enemy, aim, worth, reason in _targets(game, regent, hostile, len(army)):
        first = "declare_war", {"enemy": enemy}
        yield Idea(
            "invade", {"units": army, "to": target}, aim, worth, reason, 1, aim == "order", _GOOD_ODDS, first
        )
        if enemy not in hostile and game.terms(game.actions.get("declare_war", Action)).figures.get("notice"):
            yield Idea(*first, aim, worth, reason, most=1)


def allies(game: Game, regent: int) -> set[int]:
    """With their liege and their vassals."""
    sworn = {side for one in Alliance.binding(game, regent) for side in one.parties}
    vassals = {one.id for one in game.world.regents.by("liege", regent)}
    return {*sworn, *vassals, game.world.regents[regent].liege or regent} - {regent}


def _not_tied_down(game: Game, regent: Regent, stacks: dict[int, list[Unit]]) -> dict[int, list[Unit]]:
    """One unit holds an occupied province, and a siege needs one for each level."""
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


def _targets(
    game: Game, regent: Regent, hostile: set[int], size: int
) -> Iterator[tuple[int, int, str, float, str]]:
    """A province, the enemy there, and the idea's aim, worth and reason."""
    world, friends = game.world, allies(game, regent.id)
    for province in world.provinces.by("ruler", regent.id):
        if invaders := defenders(game, regent.id, province):
            reason = f"The enemy is in {province.name}."
            yield province.id, invaders[0].regent, "order", 3, reason
    causes = dict.fromkeys(hostile, ("order", 1.5, "It lies open to our army."))
    for friend in sorted(friends):
        for enemy in sorted(enemies(game, friend) - hostile - friends - {regent.id}):
            causes[enemy] = "order", 1.6, f"Our ally {game.regent_name(friend)} is at war with them."
    if regent.steward == "warlord" and not hostile:
        causes = (
            dict.fromkeys(_prey(game, regent.id, friends), ("war", 0.6, "They are too weak to stop us."))
            | causes
        )
    for enemy, (aim, worth, reason) in causes.items():
        for province in _fronts(game, regent.id, enemy):
            if size >= max(province.level, 1) + province.castle:
                yield province.id, enemy, aim, worth + 0.03 * province.level, reason
        if aim == "order" and enemy not in hostile and not _fronts(game, regent.id, enemy):
            yield from (
                (p.id, enemy, aim, worth, reason)
                for p in world.provinces.by("occupier", enemy)
                if p.ruler in friends
            )


def _prey(game: Game, regent: int, friends: set[int]) -> list[int]:
    world = game.world
    near = {
        world.provinces[id].ruler
        for one in world.provinces.by("ruler", regent)
        for id in world.neighbours(one.id)
    }
    sworn = {side for one in Clause.binding(game, regent) if one.openness for side in one.parties}
    return [
        id
        for id in sorted(filter(None, near - friends - sworn - {regent}))
        if might(game, regent) > _SUPERIORITY * sum(might(game, one) for one in (id, *allies(game, id)))
    ]


def _conquests(game: Game, regent: Regent) -> Iterator[Idea]:
    for province in game.world.provinces.by("occupier", regent.id):
        for id in ("invest_province", "contest_province"):
            for args in (
                game.actions[id].offers(game, regent.id, Spot(province.id)) if id in game.actions else ()
            ):
                yield Idea(id, args, "order", 3, f"Our troops hold {province.name}.", most=2)


def _recruiting(game: Game, regent: Regent, is_at_war: bool) -> Iterator[Idea]:
    """The best troops that the largest provinces can raise, as far as the surplus will keep them."""
    ruled = sorted(game.world.provinces.by("ruler", regent.id), key=lambda one: -one.level)[:2]
    is_rich, is_warlord = is_hoarding(game, regent), regent.steward == "warlord"
    if not (is_at_war or is_rich or is_warlord):
        return
    budget = surplus(game, regent) * (
        1 if is_at_war or is_rich else _MOST_UPKEEP.get(regent.steward, Decimal("0.5"))
    )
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
                    (1.2 if is_at_war else 0.4) + float(row.rating) / 100,
                    reason,
                    most=1,
                )
