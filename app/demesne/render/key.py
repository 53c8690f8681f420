"""The key: a sample of each symbol that a layer draws, with its meaning."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import NamedTuple, get_args

import shapely

from demesne.engine import HOLDING_TYPES, Game
from demesne.model import Regent
from demesne.model.entities import LABEL_KINDS, Holding, PlaceKind
from demesne.render.arms import shield
from demesne.render.colours import ACCENT
from demesne.render.layers import dealings, holdings, markers, rivers, ways
from demesne.render.layers.places import place_sign
from demesne.render.scene import Scene
from demesne.render.situation import CASTLE, Share, Situation
from demesne.render.style import Style, icon_symbol, symbol
from demesne.render.surface import Face, Pen, Shapes, Stamp, Surface, Symbol

SAMPLE_WIDTH = 26
_Sample = Callable[[Surface, float, float], None]
"""Draws about that point of the screen."""


class Entry(NamedTuple):
    layer: str
    meaning: str
    draw: _Sample
    is_used: bool = True
    """Whether this map has any."""


def key_of(scene: Scene) -> list[Entry]:
    order = list(scene.style.layers)
    return sorted(
        (*_land(scene), *_ways(scene), *_game(scene), *key_within(scene.situation, scene.style)),
        key=lambda one: order.index(one.layer),
    )


def key_within(situation: Situation, style: Style, provinces: Collection[int] | None = None) -> list[Entry]:
    """The signs of what a regent may know and the public not, judged by the holdings in those provinces."""
    holdings = situation.game.world.holdings
    held = (
        list(holdings) if provinces is None else [h for id in provinces for h in holdings.by("province", id)]
    )
    return [*_routes(situation.game, style), *_marks(situation, style), *_holdings(situation, style, held)]


def regent_entry(scene: Scene, regent: Regent) -> Entry:
    name = f"{regent.name} ({regent.realm})" if regent.realm else regent.name
    short = f"{scene.situation.abbreviation(regent.id)}: " * scene.style.in_grey
    return Entry("realms", short + name, _sign(scene.situation.arms(regent.id), 14))


def _land(scene: Scene) -> Iterator[Entry]:
    from demesne.render.textures import relief_of

    style, world = scene.style, scene.game.world
    present = {
        relief_of(style, terrain) for terrain in {one.terrain for one in world.provinces if not one.sea}
    }
    for kind in style.relief:
        yield Entry(
            "relief",
            kind.name,
            _sign(symbol(style, kind.symbols[0]), min(kind.size + 4, 19)),
            kind in present,
        )
    has_levels = any(one.level for one in world.provinces if not one.sea)
    yield Entry("capitals", "Capital", _sign(symbol(style, "capital"), 11), has_levels)
    yield Entry("towns", "Town, with its level close up", _sign(symbol(style, "town"), 8), has_levels)
    yield Entry("towns", "City, of level 7 or more", _sign(symbol(style, "city"), 10), has_levels)
    kinds = {place.kind for place in world.places}
    for kind in get_args(PlaceKind):
        if kind not in LABEL_KINDS:
            yield Entry(
                "places", kind.capitalize() or "Place", _sign(*place_sign(style, kind)), kind in kinds
            )
    secret = _sign(*place_sign(style, "", secret=True))
    yield Entry("places", "Place that only the GM knows", secret, any(one.secret for one in world.places))


def _ways(scene: Scene) -> Iterator[Entry]:
    style, game, borders = scene.style, scene.game, list(scene.game.world.borders)
    yield Entry("provinces", "Province border", _line(Pen(style["ink"], 0.8, 0.45)))
    yield Entry("borders", "Border of a realm", _line(Pen(style["ink"], 1.4)))
    sworn = any(regent.liege for regent in game.world.regents)
    yield Entry("borders", "Border of a vassal", _line(Pen(style["ink"], 1.4, 1, (4, 4))), sworn)
    for size, name, width in (("moderate", "River", 1.6), ("large", "Large river", 4)):
        yield Entry(
            "rivers", name, _line(*rivers.river_pens(style, width)), any(one.river == size for one in borders)
        )
    for feature, name, sample in (
        ("road", "Road", _line(*ways.road_pens(style, 1.4))),
        ("bridge", "Bridge", _sign(symbol(style, "bridge"))),
        ("link", "Strait or pass", _line(ways.crossing_pen(style))),
        ("blocked", "Impassable border", _line(ways.closed_pen(style))),
    ):
        yield Entry("roads", name, sample, any(getattr(one, feature) for one in borders))


def _routes(game: Game, style: Style) -> Iterator[Entry]:
    magic = {route.kind in game.ruleset.magic_routes for route in game.world.routes}
    for colour, name, is_used in (
        ("trade", "Trade route", False in magic),
        ("magic", "Ley line", True in magic),
        ("danger", "Route that has stopped", bool(magic)),
    ):
        yield Entry("routes", name, _line(*dealings.route_pens(style, colour, 3.4)), is_used)


def _game(scene: Scene) -> Iterator[Entry]:
    style, world, situation = scene.style, scene.game.world, scene.situation
    yield Entry(
        "occupation", "Occupied", partial(_hatching, style), any(one.occupier for one in world.provinces)
    )
    yield Entry("wars", "Front between enemies", _line(*dealings.front_pens(style, 3)), bool(situation.wars))
    yield Entry("wars", "At war", _sign(dealings.war_badge(style)), bool(situation.wars))
    arms = shield(style.tone("#b5392b"), "silver", "chevron", style.in_grey)
    yield Entry("armies", "Troops: whose, and how many", _sign(arms), bool(len(world.units)))
    yield Entry(
        "armies", "Ships", _sign(icon_symbol("sail-boat", style["ink"])), any(one.ship for one in world.units)
    )
    yield Entry("unrest", "Low loyalty", _sign(markers.unrest_badge(style)), situation.has_loyalty)
    is_any = any(one.contested for one in world.holdings)
    yield Entry("unrest", "A contested holding", _sign(markers.contest_badge(style)), is_any)
    castle = markers.work_badge(style, CASTLE)
    yield Entry("works", "Castle, and its level", _sign(castle), any(one.castle for one in world.provinces))
    yield Entry("orders", "Order", _sign(icon_symbol("feather", "#ffffff", ACCENT)))
    yield Entry("orders", "Its way", _line(Pen(ACCENT, 3)))


def _marks(situation: Situation, style: Style) -> Iterator[Entry]:
    yield Entry("works", "Road being built", _line(dealings.works_pen(style)), bool(situation.ways))
    meanings = {(effect.public, mark.icon): mark.meaning or effect.name for effect, mark in situation.marks}
    for (is_public, icon), meaning in meanings.items():
        badge = (markers.work_badge if is_public else markers.event_badge)(style, icon)
        yield Entry("works" if is_public else "events", meaning, _sign(badge))


def _holdings(situation: Situation, style: Style, held: list[Holding]) -> Iterator[Entry]:
    game = situation.game
    plain = Share(style.tone("#b5392b"), "", 1, contested=False, secret=False)
    for meaning, sign, share, is_used in (
        ("A level, in its holder's colour", "Ab 2", plain, bool(held)),
        ("A free level", "free", None, bool(held)),
        ("A holding of level 0", "Ab 0", plain._replace(level=0), any(not one.level for one in held)),
        ("Contested", "×", plain._replace(contested=True), any(one.contested for one in held)),
        ("Secret", "*", plain._replace(secret=True), any(one.secret for one in held)),
        ("Level unknown", "?", plain._replace(level=None), any(not game.knows(one, "level") for one in held)),
    ):
        if style.in_grey:
            yield Entry(
                "holdings",
                meaning.replace("A level, in its holder's colour", "Holder and level"),
                _words(style, sign),
                is_used,
            )
        else:
            yield Entry("holdings", meaning, partial(_cell, style, share), is_used)
    for type, letter in situation.letters.items():
        yield Entry("holdings", game.figures[HOLDING_TYPES][type].name, _words(style, letter), bool(held))


def _sign(sign: Symbol, size: float = 15) -> _Sample:
    return lambda surface, x, y: surface.stamp(Stamp(sign, x, y, size))


def _words(style: Style, text: str) -> _Sample:
    return lambda surface, x, y: surface.text(x, y, text, Face(12, style["ink"]))


def _cell(style: Style, share: Share | None, surface: Surface, x: float, y: float) -> None:
    holdings.draw_cell(surface, style, share, x, y, 10)


def _line(*pens: Pen) -> _Sample:
    return lambda surface, x, y: surface.stroke(
        _on_map(surface, shapely.LineString([(x - 11, y), (x + 11, y)])), *pens
    )


def _hatching(style: Style, surface: Surface, x: float, y: float) -> None:
    surface.hatch(
        _on_map(surface, shapely.box(x - 11, y - 6, x + 11, y + 6)), Pen(style["seat"], 1.8, 0.8), 7
    )


def _on_map(surface: Surface, shape: shapely.LineString | shapely.Polygon) -> Shapes:
    corner, scale = surface.sight.bounds()[:2], surface.sight.scale
    return Shapes.of([shapely.transform(shape, lambda points: points / scale + corner)])
