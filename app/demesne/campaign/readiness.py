"""What would stop or spoil a first turn, each with a way to mend it."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from random import Random

from rapidfuzz import fuzz, process

from demesne.campaign.checking import Finding, map_findings, over_the_cap
from demesne.campaign.founding import take_values, to_atlas
from demesne.campaign.proposing import complete_regents
from demesne.campaign.seas import add_seas
from demesne.engine.belongings import cede, pass_belongings
from demesne.engine.game import Game
from demesne.engine.records import fields_of
from demesne.formats.tables.importer import place_rows
from demesne.geo.generate import add_nature, add_realms
from demesne.geo.generate.world import natural_level
from demesne.geo.naming import Namer
from demesne.model import Holding, Province, Unit
from demesne.model.names import counted, fold, listed

_LACKS = {"character_class": "class", "capital": "capital", "bloodline": "bloodline"}
_NAMED = 4
_MISSPELT = 80
_ALIKE = 88
"""Of 100: two names this alike are taken for one that was mistyped."""


def obstacles(game: Game) -> list[Finding]:
    """In the order in which they are best mended."""
    if not game.world.provinces.by("sea", False):
        return [Finding("There is no land yet. Draw some with the Draw tool, or trace a picture with Fill.")]
    return [
        *_of_the_land(game),
        *_unplaced(game),
        *_strays(game),
        *_lacks(game),
        *over_the_cap(game),
        *map_findings(game),
    ]


def mend_all(game: Game) -> list[str]:
    """One at a time, since mending one can settle or uncover others."""
    notes, tried = list[str](), set[str]()
    while finding := next((one for one in obstacles(game) if one.mend and one.text not in tried), None):
        alike = (
            [one for one in obstacles(game) if one.remedy == finding.remedy]
            if finding.province
            else [finding]
        )
        for one in alike:
            tried.add(one.text)
            notes += one.mend(game) if one.mend else ()
    return notes


def _of_the_land(game: Game) -> Iterator[Finding]:
    world, land = game.world, game.world.provinces.by("sea", False)
    has_ships = Unit in game.ruleset.fields and any(
        game.ruleset.is_ship(game, type) for type in fields_of(game, Unit)["type"].param.values(game)
    )
    if has_ships and len(land) == len(world.provinces):
        yield Finding("The map has no sea, so no ship can sail.", None, "Add seas", add_seas)
    if len(land) > 3 and len({(one.terrain, one.level) for one in land}) == 1 and not len(world.holdings):
        yield Finding("All the land is alike.", None, "Add terrain and rivers", _add_nature)
    elif len(land) > 3 and "level" in fields_of(game, Province) and max(one.level for one in land) <= 1:
        yield Finding("No province is above level 1.", None, "Set levels by terrain", _add_levels)
    if unnamed := [one for one in land if re.fullmatch(r"Province \d+", one.name)]:
        yield Finding(
            f"{counted(len(unnamed), 'province has', 'provinces have')} no name.",
            unnamed[0].id,
            "Invent names",
            partial(_name, unnamed),
        )
    if not len(world.regents):
        yield Finding("Nobody rules or holds anything.", None, "Found realms", _found_realms)
    elif (
        Holding in game.ruleset.fields
        and not (len(world.holdings) or len(world.units))
        and any(one.ruler for one in land)
    ):
        yield Finding("The rulers have no holdings or armies.", None, "Give them some", _populate)


def _lacks(game: Game) -> Iterator[Finding]:
    proposed = {regent.id: game.ruleset.propose(game, regent) for regent in game.world.regents}
    for name, noun in _LACKS.items():
        if ids := [id for id, values in proposed.items() if values.get(name)]:
            names = [
                *map(game.regent_name, ids[:_NAMED]),
                *[f"{len(ids) - _NAMED} more"] * (len(ids) > _NAMED),
            ]
            text = f"{listed(names)} {'have' if ids[1:] else 'has'} no {noun}."
            yield Finding(
                text,
                None,
                f"Propose {'them' if ids[1:] else 'one'}",
                partial(complete_regents, regents=ids, names=[name]),
            )


def _unplaced(game: Game) -> Iterator[Finding]:
    rows = game.world.settings.unplaced
    for name, count in Counter(row.name for row in rows).items():
        likeliest = next((row.likeliest for row in rows if row.name == name), None)
        likeliest = likeliest if likeliest in game.world.provinces else None
        place = partial(_place, name)
        text = f'"{name}", in {counted(count, "row")} of your tables, is not on the map.'
        is_sure = likeliest and fuzz.ratio(fold(name), fold(game.province_name(likeliest))) >= _MISSPELT
        yield Finding(
            text,
            likeliest if is_sure else None,
            "Match",
            partial(place, province=likeliest) if is_sure else None,
            place,
        )


def _place(name: str, game: Game, province: int | None) -> list[str]:
    return place_rows(game, name, province)


def _strays(game: Game) -> Iterator[Finding]:
    """A regent who has only land or only the rest, beside one of nearly the same name who has the other."""
    world = game.world
    rulers = [
        one
        for one in world.regents
        if world.provinces.by("ruler", one.id) and not world.holdings.by("regent", one.id)
    ]
    others = {
        fold(name): one
        for one in world.regents
        if not world.provinces.by("ruler", one.id)
        for name in (one.name, one.realm, one.abbreviation)
        if name
    }
    for ruler in rulers:
        if match := process.extractOne(
            fold(ruler.name), list(others), scorer=fuzz.ratio, score_cutoff=_ALIKE
        ):
            meant = others[match[0]]
            text = f'"{ruler.name}" rules land and holds nothing. The name may be meant for {meant.name}.'
            yield Finding(text, ruler.capital, "Make them one", partial(_unite, ruler.id, meant.id))


def _unite(stray: int, meant: int, game: Game) -> Iterator[str]:
    world = game.world
    if regent := world.regents.get(stray):
        pass_belongings(game, regent, meant)
        for province in world.provinces.by("ruler", stray):
            cede(game, province, meant)
        world.remove(regent)
        yield f"{game.regent_name(meant)} has the lands of {regent.name}."


def _name(provinces: list[Province], game: Game) -> Iterator[str]:
    name = Namer(Random(game.world.settings.seed), taken={one.name for one in game.world.provinces})
    for province in provinces:
        game.world.update(province, name=name())
    yield f"Named {counted(len(provinces), 'province')}. F2 renames the selected one."


def _add_nature(game: Game) -> Iterator[str]:
    atlas = to_atlas(game)
    add_nature(atlas, game.world.settings.seed, settled="level" in fields_of(game, Province))
    take_values(game, atlas)
    yield "The land has terrain, rivers and towns. The Paint tool changes them."


def _add_levels(game: Game) -> Iterator[str]:
    random = Random(game.world.settings.seed)
    for province in game.world.provinces.by("sea", False):
        game.world.update(province, level=natural_level(random, game.terrain(province).name.lower(), boons=1))
    yield "Each province has a level to suit its terrain. The Paint tool changes it."


def _found_realms(game: Game) -> Iterator[str]:
    atlas = to_atlas(game)
    add_realms(atlas, game.world.settings.seed)
    take_values(game, atlas)
    game.ruleset.populate(game, Random(game.world.settings.seed))
    yield f"Founded {counted(len(atlas.realms), 'realm')}, with their holdings, armies and roads."


def _populate(game: Game) -> Iterator[str]:
    complete_regents(game, game.world.regents.ids, ["capital"])
    game.ruleset.populate(game, Random(game.world.settings.seed))
    yield "The rulers have holdings and armies, and rivals among the priests, guilds and wizards."
