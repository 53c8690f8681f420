"""A report's map: what is drawn, and what the page's script needs for names, colourings and taps."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from demesne.engine import HOLDING_TYPES, ActiveEffect, Field, Game
from demesne.engine.records import fields_of, shown_level
from demesne.model import UNKNOWN, Province, Unit
from demesne.render.handout import land_extent
from demesne.render.layout import Layout
from demesne.render.modes import find_mode, map_modes
from demesne.render.scene import Scene
from demesne.render.style import Style, load_style
from demesne.reports.document import Report
from demesne.reports.page_drawing import PROVINCE_WIDTH, Box, Draughtsman, Drawing, key_markup
from demesne.reports.possessions import cell, columns

_PLAIN_SEA_FROM = 400
"""On a map of more provinces, water-lines would make a page too heavy."""
Detail = tuple[str, str]


@dataclass(frozen=True)
class PageMap:
    drawing: Drawing
    shown: list[int]
    home: Box
    key: tuple[str, list[tuple[str, str]]]
    data: dict[str, Any]


def page_map(report: Report, draughtsman: Draughtsman) -> PageMap:
    game, layout = report.game, draughtsman.layout
    domain = sorted(report.domain & game.world.shapes.ids)
    shown = draughtsman.shown(domain)
    scene, sight = report_scene(report, layout), draughtsman.sight(shown)
    whole = draughtsman.box(sight, layout.extent(shown))
    home = (
        draughtsman.box(sight, layout.extent(domain), PROVINCE_WIDTH * 2 // 3)
        if domain
        else draughtsman.box(sight, land_extent(scene))
    )
    details, words = _details(report, shown), _Words()
    provinces = [
        [
            id,
            game.world.provinces[id].name,
            *map(round, sight.place(anchor)),
            [words[text] for detail in details[id] for text in detail],
        ]
        for id, anchor in zip(shown, layout.anchors(shown), strict=True)
    ]
    modes = list(_colourings(report, scene.style, shown))
    data = {
        "home": home,
        "whole": whole,
        "hasHome": bool(domain),
        "provinces": provinces,
        "words": list(words),
        "modes": modes,
    }
    return PageMap(draughtsman.draw(scene, shown, home), shown, home, key_markup(scene), data)


def report_scene(report: Report, layout: Layout) -> Scene:
    game = report.game
    layout.follow(game.world)
    style = load_style(switched=frozenset(["water_lines"] * (len(layout.ids) > _PLAIN_SEA_FROM)))
    colouring = find_mode(game, "political").colour(game, report.regent)
    return Scene(game, layout, colouring, style, report.regent, sorted(report.domain))


class _Words(dict[str, int]):
    """Numbers each text as it is first met, since most are met hundreds of times."""

    def __missing__(self, text: str) -> int:
        self[text] = len(self)
        return self[text]


def _colourings(report: Report, style: Style, shown: list[int]) -> Iterator[dict[str, Any]]:
    """The first is the map as it is drawn."""
    political, *others = map_modes(report.game)
    yield {"name": political.name, "fills": [], "colours": [], "legend": []}
    for mode in others:
        # Income rests on more than a player knows, and a view has no earlier turns to compare.
        is_for_them = (
            report.complete
            if mode.id == "income"
            else report.regent or mode.id not in ("influence", "relations")
        )
        if mode.paint and is_for_them:
            colouring, palette = mode.colour(report.game, report.regent), _Words()
            fills = [palette[colouring.fills.get(id, "")] for id in shown]
            legend = [(colour and style.wash(colour), name) for colour, name in colouring.legend]
            yield {
                "name": mode.name,
                "fills": fills,
                "colours": [colour and style.wash(colour) for colour in palette],
                "legend": legend,
            }


def _details(report: Report, shown: Collection[int]) -> defaultdict[int, list[Detail]]:
    game, world = report.game, report.game.world
    details = _facts(report, shown)
    types, names = (
        game.figures[HOLDING_TYPES],
        {id: game.regent_name(id) for id in (UNKNOWN, *world.regents.ids)},
    )
    for holding in sorted(world.holdings, key=lambda holding: (holding.type, -holding.level)):
        marks = [shown_level(game, holding)] + ["secret"] * holding.secret
        marks += ["contested"] * holding.contested + [f"fort {holding.fortified}"] * bool(holding.fortified)
        kind = types[holding.type].name if holding.type in types else holding.type
        details[holding.province].append((kind, f"{names[holding.regent]} ({', '.join(marks)})"))
    type_field = fields_of(game, Unit).get("type")
    for (province, regent, type), count in Counter(
        (u.province, u.regent, u.type) for u in world.units
    ).items():
        kind = type_field.param.show(game, type) if type_field else type
        details[province].append(("Forces", f"{names[regent]}: {count} × {kind}"))
    for effect in ActiveEffect.all(game):
        if place := getattr(effect, "province", None):
            details[place].append((effect.name, effect.describe(game)))
    for id in sorted(report.domain):
        for sheet in game.ruleset.province_sheets(game, world.provinces[id]):
            details[id] += [(sheet.title, f"{label}: {value}") for label, value in sheet.rows]
    return details


def _facts(report: Report, shown: Collection[int]) -> defaultdict[int, list[Detail]]:
    game = report.game
    fields = columns(game, Province)
    own = [field for field in fields if field.name in Province.__struct_fields__]
    values = attrgetter(*(field.name for field in own))
    alike: dict[object, list[Detail]] = {}
    facts: defaultdict[int, list[Detail]] = defaultdict(list)
    for id in shown:
        province = game.world.provinces[id]
        if province.sea or not province.terrain:
            facts[id].append(("Terrain", "Sea" if province.sea else "Unexplored"))
        elif province.traits:
            facts[id] += _described(game, province, fields)
        else:  # A trait that the fog has taken away would read as its default.
            if (key := values(province)) not in alike:
                alike[key] = _described(game, province, own)
            facts[id] += alike[key]
        if province.note:
            facts[id].append(("Note", province.note))
        if province.secret_note:
            facts[id].append(("GM's note", province.secret_note))
    return facts


def _described(game: Game, province: Province, fields: list[Field]) -> list[Detail]:
    return [(field.param.label, text) for field in fields if (text := cell(game, province, field))]
