"""A starting position for a generated world: young kingdoms with a council, a capital and a frontier."""

from random import Random

from demesne.engine import Game
from demesne.engine.records import create, revise
from demesne.geo.naming import Namer
from demesne.model import Character, Province, Regent
from demesne.rules.common.populate import lay_road
from demesne.rules.kingdom.court.attributes import kingdom_check
from demesne.rules.kingdom.court.leaders import ABILITIES, ROLES
from demesne.rules.kingdom.economy.census import overhead
from demesne.rules.kingdom.land.exploration import Explored, is_explored
from demesne.rules.kingdom.land.improving import possible_improvements
from demesne.rules.kingdom.land.settling import building_obstacle
from demesne.rules.kingdom.land.works import BUILDINGS, IMPROVEMENTS, Building, Improvement, Settlement

_NAME_STARTS = "Al Bran Cor Dag El Fen Gar Hild Is Jor Kest Lio Mar Ned Os Per Ros Sig Tam Ul Ver Wyn"
_NAME_ENDS = "a ath da eth ia ic in is mund or ric wen"
_HEXES_PER_TOWN = 5
_SAFE_CHANCES = {"stability": 0.65, "economy": 0.4, "loyalty": 0.4}


def populate(game: Game, random: Random) -> None:
    world = game.world
    for regent in world.regents:
        hexes = _keep_heartland(game, regent)
        hexes.sort(key=lambda hex: (hex.id != regent.capital, -hex.level))
        _seat_council(game, random, regent)
        if hexes:
            revise(game, game.world.regents[regent.id], {"holidays": 1, "capital": hexes[0].id})
            towns = [_found_town(game, random, hex) for hex in hexes[: 1 + len(hexes) // _HEXES_PER_TOWN]]
            for town in towns[1:]:
                lay_road(game, towns[0].province, town.province)
            _work_the_land(game, random, regent, hexes)
            for attribute in _SAFE_CHANCES:
                _steady(game, regent, towns, attribute)
    for regent in world.regents:
        frontier = {
            other for hex in world.provinces.by("ruler", regent.id) for other in world.neighbours(hex.id)
        }
        for hex in sorted(frontier):
            if not is_explored(game, regent.id, hex) and random.random() < 0.5:
                Explored(regent=regent.id, province=hex).save(game)
    for province in world.provinces:
        world.update(province, level=0)


def _keep_heartland(game: Game, regent: Regent) -> list[Province]:
    """The half of the realm nearest its capital. The rest goes wild, to be explored and claimed."""
    world = game.world
    realm = {hex.id for hex in world.provinces.by("ruler", regent.id)}
    reached = [regent.capital] if regent.capital and regent.capital in realm else sorted(realm)[:1]
    for hex in reached:
        reached += [other for other in world.neighbours(hex) if other in realm and other not in reached]
    kept = reached[: (len(realm) + 1) // 2]
    for hex in sorted(realm.difference(kept)):
        world.update(world.provinces[hex], ruler=None)
    return [world.provinces[hex] for hex in kept]


def _seat_council(game: Game, random: Random, regent: Regent) -> None:
    roles = {key: role for key, role in game.figures[ROLES].items() if role.vacancy}
    starts = _NAME_STARTS.split()
    for (key, role), start in zip(roles.items(), random.sample(starts, len(starts)), strict=False):
        scores = {ability: random.randint(-1, 2) for ability in ABILITIES}
        scores[random.choice(role.abilities)] = random.randint(2, 4)
        name = start + random.choice(_NAME_ENDS.split())
        leader = create(game, Character, {"regent": regent.id, "name": name, "role": key})
        revise(game, leader, {str(ability): score for ability, score in scores.items()})


def _found_town(game: Game, random: Random, hex: Province) -> Settlement:
    revise(game, hex, {"cleared": True})
    title = (
        Namer(random, "english", {town.title for town in Settlement.all(game)})()
        if hex.name.isdigit()
        else hex.name
    )
    town = Settlement(province=hex.id, title=title).save(game)
    modest = [key for key, row in game.figures[BUILDINGS].items() if row.price <= 20]
    for type in random.sample(modest, min(2 + hex.level // 2, len(modest))):
        if not building_obstacle(game, town, type):
            Building(province=hex.id, type=type).save(game)
    return town


def _work_the_land(game: Game, random: Random, regent: Regent, hexes: list[Province]) -> None:
    """Half of the hexes are left for the players to improve, and there is some overhead left to save."""
    rows, wants_food = game.figures[IMPROVEMENTS], overhead(game, regent.id) - 1
    for hex in random.sample(hexes, (len(hexes) + 1) // 2):
        types = possible_improvements(game, regent.id, {"province": hex.id})
        if useful := [key for key in types if rows[key].income or (rows[key].upkeep < 0 <= wants_food)]:
            type = random.choice(useful)
            Improvement(province=hex.id, type=type).save(game)
            wants_food += rows[type].upkeep


def _steady(game: Game, regent: Regent, towns: list[Settlement], attribute: str) -> None:
    """Add the cheapest buildings that raise it, until its check has a fair chance."""
    rows = game.figures[BUILDINGS]
    for type in sorted(
        (key for key in rows if getattr(rows[key], attribute) > 0), key=lambda key: rows[key].price
    ):
        if kingdom_check(game, regent.id, attribute).chance >= _SAFE_CHANCES[attribute]:
            return
        for town in towns:
            if not building_obstacle(game, town, type):
                Building(province=town.province, type=type).save(game)
