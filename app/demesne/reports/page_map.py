"""A report's map: what is drawn, and what the page's script needs for names, colourings and taps."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from demesne.engine import HOLDING_TYPES, ActiveEffect, Field, Game
from demesne.engine.records import free_levels, shown_level
from demesne.engine.troops import describe_troops
from demesne.model import UNKNOWN, Province
from demesne.render.handout import land_extent
from demesne.render.layout import Layout
from demesne.render.modes import Colouring, find_mode, map_modes
from demesne.render.scene import Scene
from demesne.render.style import Style, load_style
from demesne.reports.document import Report
from demesne.reports.page_drawing import PROVINCE_WIDTH, Box, Draughtsman, Drawing, key_markup
from demesne.reports.page_forms import Numbered
from demesne.reports.possessions import cell, columns

_PLAIN_SEA_FROM = 400
"""On a map of more provinces, water-lines would make a page too heavy."""
_FIRST_FILL = ord("A")
"""A colouring has one letter for each province, counted from this."""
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
    domain = sorted((report.domain or _haunts(report)) & game.world.shapes.ids)
    shown = draughtsman.shown(domain)
    scene, sight = report_scene(report, layout), draughtsman.sight(shown)
    whole = draughtsman.box(sight, layout.extent(shown))
    home = (
        draughtsman.box(sight, layout.extent(domain), PROVINCE_WIDTH * 2 // 3)
        if domain
        else draughtsman.box(sight, land_extent(scene))
    )
    changes = draughtsman.changes(report.complete, game.ruleset)
    details, words = _details(report, shown, changes), Numbered[str]()
    provinces = [
        [
            id,
            game.world.provinces[id].name,
            *map(round, sight.place(anchor)),
            [words[text] for label, text in details[id] if not label],
            [words[text] for detail in details[id] if detail[0] for text in detail],
        ]
        for id, anchor in zip(shown, layout.anchors(shown), strict=True)
    ]
    modes = list(_colourings(report, scene.style, shown, changes))
    armed = {unit.province for unit in game.world.units}
    # A regent with no place on the map still gets a page that is small enough to mail.
    near = draughtsman.lettered(domain or (shown[:1] if report.regent else []))
    far = set(shown).difference(near, armed)
    plain = {id for id in far if not game.world.provinces[id].sea}
    drawing = draughtsman.draw(scene, shown, home, plain)
    data = {
        "areas": drawing.areas,
        "plain": sorted(plain),
        "home": home,
        "whole": whole,
        "domain": domain,
        "changed": [id for id in shown if id in changes.fills],
        "provinces": provinces,
        "words": list(words),
        "modes": modes,
    }
    return PageMap(drawing, shown, home, key_markup(scene), data)


def _haunts(report: Report) -> frozenset[int]:
    """Where a regent with no land, holdings or troops is to be found."""
    world = report.game.world
    if (regent := world.regents.get(report.regent)) is None:
        return frozenset()
    own = (regent.capital, *(one.province for one in world.characters.by("regent", regent.id)))
    of_liege = (one.id for one in world.provinces.by("ruler", regent.liege)) if regent.liege else ()
    return frozenset(filter(None, own)) or frozenset(of_liege)


def report_scene(report: Report, layout: Layout) -> Scene:
    game = report.game
    layout.follow(game.world)
    style = load_style(switched=frozenset(["water_lines"] * (len(layout.ids) > _PLAIN_SEA_FROM)))
    colouring = find_mode(game, "political").colour(game, report.regent)
    return Scene(game, layout, colouring, style, report.regent, sorted(report.domain))


def _colourings(
    report: Report, style: Style, shown: list[int], changes: Colouring
) -> Iterator[dict[str, Any]]:
    """The first is the map as it is drawn."""
    political, *others = map_modes(report.game)
    yield {"name": political.name, "fills": "", "colours": [], "legend": []}
    for mode in others:
        # Income rests on more than a player knows.
        is_for_them = (
            report.complete
            if mode.id == "income"
            else report.regent or mode.id not in ("influence", "relations")
        )
        if is_for_them and (mode.paint or changes.fills):
            colouring = mode.colour(report.game, report.regent) if mode.paint else changes
            palette = Numbered[str]()
            fills = "".join(chr(_FIRST_FILL + palette[colouring.fills.get(id, "")]) for id in shown)
            legend = [(colour and style.wash(colour), name) for colour, name in colouring.legend]
            yield {
                "name": mode.name,
                "fills": fills,
                "colours": [colour and style.wash(colour) for colour in palette],
                "legend": legend,
            }


def _details(report: Report, shown: Collection[int], changes: Colouring) -> defaultdict[int, list[Detail]]:
    """The page runs the pairs with no label together on one line."""
    game, world = report.game, report.game.world
    names = {id: game.regent_name(id) for id in (UNKNOWN, *world.regents.ids)}
    details, meanings = _facts(report, shown), dict(changes.legend)
    for id in shown:
        if id in changes.fills:
            details[id].append(("Last turn", meanings[changes.fills[id]]))
        details[id] += _holders(game, world.provinces[id], names)
    armies = defaultdict(list)
    for unit in world.units:
        armies[unit.province, unit.regent].append(unit)
    for (province, regent), units in armies.items():
        details[province].append(("Troops", f"{names[regent]}: {describe_troops(game, units)}"))
    for effect in ActiveEffect.all(game):
        if place := getattr(effect, "province", None):
            details[place].append((effect.name, effect.describe(game)))
    for id in sorted(report.domain):
        for sheet in game.ruleset.province_sheets(game, world.provinces[id]):
            details[id] += [(sheet.title, f"{label}: {value}") for label, value in sheet.rows]
    return details


def _holders(game: Game, province: Province, names: dict[int, str]) -> Iterator[Detail]:
    here = game.world.holdings.by("province", province.id)
    for type, row in game.figures[HOLDING_TYPES].items() if here or province.level else ():
        holdings = sorted((one for one in here if one.type == type), key=lambda one: -one.level)
        parts = []
        for one in holdings:
            marks = [shown_level(game, one)] + ["secret"] * one.secret
            marks += ["contested"] * one.contested + [f"fort {one.fortified}"] * bool(one.fortified)
            parts.append(f"{names[one.regent]} ({', '.join(marks)})")
        free = free_levels(game, province, type)
        if parts := parts + [f"{free} free"] * (free is not None and free > 0):
            yield row.name, ", ".join(parts)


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
            facts[id].append(("", "Sea" if province.sea else "Unexplored"))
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
    return [("", f"{field.param.label}: {text}") for field in fields if (text := cell(game, province, field))]
