"""Starting a game on a map, and taking the map out of a game."""

from collections.abc import Mapping
from random import Random
from secrets import randbelow
from typing import Any

from msgspec.structs import replace

from demesne.engine import Game
from demesne.engine.naming import whole_name
from demesne.engine.records import create, fields_of, revise, value_of
from demesne.geo.atlas import Atlas, Crossing, Realm, Region
from demesne.geo.coverage import set_outlines
from demesne.model import Province, Refusal, Regent, Settings, World
from demesne.model.entities import MAX_NAME
from demesne.model.names import counted, fold
from demesne.render.colours import settle_colours
from demesne.rules import load_ruleset

_BORDER_VALUES = ("river", "bridge", "road", "link", "blocked", "road_name")
_MAP_VALUES = ("terrain", "level", "ruler", "magic", "race", "goods", "note")


def random_seed() -> int:
    return randbelow(1_000_000)


def found(
    name: str, ruleset: str, seed: int, atlas: Atlas, populated: bool = False
) -> tuple[Game, list[str]]:
    """A new game, and notes on whatever in the map it could not take."""
    game = Game(World.begin(Settings(name=name, ruleset=ruleset, seed=seed)), load_ruleset(ruleset))
    ids, notes = add_provinces(game, atlas.regions)
    set_outlines(game.world, {id: region.outline for id, region in zip(ids, atlas.regions, strict=True)})
    furnish(game, atlas, ids)
    if populated:
        game.ruleset.populate(game, Random(seed))
    settle_colours(game.world)
    return game, [*atlas.notes, *notes]


def add_provinces(game: Game, regions: list[Region]) -> tuple[list[int], list[str]]:
    """Provinces without shapes yet, and the regents that they name."""
    rows, problems = _values(game, regions)
    more = [f"{counted(len(problems) - 5, 'more value')} could not be read."] if len(problems) > 5 else []
    return [create(game, Province, values).id for values in rows], [*problems[:5], *more]


def take_values(game: Game, atlas: Atlas) -> None:
    """From an atlas that `to_atlas` made of this game, and the generator has since added to."""
    provinces = list(game.world.provinces)
    for province, values in zip(provinces, _values(game, atlas.regions)[0], strict=True):
        revise(game, province, values)
    furnish(game, atlas, [province.id for province in provinces])


def _values(game: Game, regions: list[Region]) -> tuple[list[dict[str, Any]], list[str]]:
    regents = {fold(regent.name): regent.id for regent in game.world.regents}
    rows, problems = [], []
    for region in regions:
        values: dict[str, Any] = {"name": region.name[:MAX_NAME], "sea": region.sea, "label": region.label}
        if (ruler := region.values.get("ruler", "").strip()) and not region.sea:
            if fold(ruler) not in regents:
                regent = create(game, Regent, {"name": ruler[:MAX_NAME]}, "Starting treasury")
                regents[fold(ruler)] = regent.id
            values["ruler"] = regents[fold(ruler)]
        problems += _read_values(game, region, values)
        rows.append({**values, "level": 0} if region.sea else values)
    return rows, problems


def furnish(game: Game, atlas: Atlas, ids: list[int]) -> None:
    """Take the atlas's projection, borders, realms and places. `ids` are its regions' provinces."""
    world = game.world
    world.update(world.settings, projection=atlas.projection)
    for river in list(world.rivers):  # An earlier map's lie where that map did.
        world.remove(river)
    courses = [world.put(replace(river, id=0)).id for river in atlas.rivers]
    for crossing in atlas.crossings:
        one, other = ids[crossing.one], ids[crossing.other]
        values = {name: getattr(crossing, name) for name in _BORDER_VALUES}
        values["course"] = None if crossing.course is None else courses[crossing.course]
        values["way"] = crossing.way if one < other else crossing.way[::-1]
        world.set_border(one, other, **{name: value for name, value in values.items() if value})
    regents: Mapping[str, Regent] = {fold(regent.name): regent for regent in world.regents}
    for realm in atlas.realms:
        if regent := regents.get(fold(realm.name)):
            capital = regent.capital or (None if realm.capital is None else ids[realm.capital])
            world.update(
                regent,
                colour=regent.colour or realm.colour,
                capital=capital,
                realm=regent.realm or realm.title,
            )
    known = {place.name for place in world.places}
    for place in atlas.places:
        if place.name not in known:
            world.put(replace(place, id=0))


def to_atlas(game: Game) -> Atlas:
    world, fields = game.world, fields_of(game, Province)
    index = {province.id: position for position, province in enumerate(world.provinces)}
    regions = []
    for province in world.provinces:
        names = [name for name in _MAP_VALUES if name in fields and not province.sea]
        values = {name: fields[name].param.show(game, value_of(game, province, name)) for name in names}
        if province.ruler and "ruler" in values:
            values["ruler"] = whole_name(world, "regents", province.ruler)
        values = {name: text.lower() if name == "terrain" else text for name, text in values.items() if text}
        regions.append(
            Region(province.name, world.shapes[province.id].outline, province.sea, values, province.label)
        )
    courses = {river.id: position for position, river in enumerate(world.rivers)}
    crossings = [
        Crossing(
            index[border.low],
            index[border.high],
            course=courses.get(border.course or 0),
            way=border.way,
            **{name: getattr(border, name) for name in _BORDER_VALUES},
        )
        for border in world.borders
    ]
    rulers = (regent for regent in world.regents if world.provinces.by("ruler", regent.id))
    realms = [
        Realm(regent.name, regent.colour, index.get(regent.capital or 0), regent.realm) for regent in rulers
    ]
    return Atlas(
        regions, crossings, realms, list(world.places), [], world.settings.projection, list(world.rivers)
    )


def _read_values(game: Game, region: Region, values: dict[str, Any]) -> list[str]:
    fields, problems = fields_of(game, Province), []
    for name, text in region.values.items():
        if name in fields and name not in ("ruler", "name") and text.strip():
            try:
                values[name] = fields[name].param.parse(game, text)
            except Refusal as refusal:
                problems.append(f"{region.name} keeps the default. {refusal}")
    return problems
