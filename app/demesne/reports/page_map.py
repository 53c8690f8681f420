"""A report's map: what is drawn, and what the page's script needs for names, colourings and taps."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from demesne.engine import HOLDING_TYPES, ActiveEffect, Field, Game
from demesne.engine.records import fields_of, shown_level
from demesne.model import UNKNOWN, Province, Unit
from demesne.render.modes import map_modes
from demesne.render.style import LIGHT
from demesne.render.svg import PROVINCE_WIDTH, Box, Tracing, trace_lines
from demesne.reports.document import Report
from demesne.reports.possessions import cell, columns

MOST_PROVINCES = 1500
"""On a larger map a regent's page has only the nearest, so that it can be mailed."""

_SIGNS = {"♜": "castle", "⚑": "units"}

Detail = tuple[str, str]


@dataclass(frozen=True)
class PageMap:
    areas: list[tuple[int, str, str]]
    """Each province's id, path and fill."""
    lines: dict[str, str]
    home: Box
    names: list[tuple[int, int, int, str]]
    """Position, size and text of the names that show where scripts do not run."""
    signs: dict[str, str]
    data: dict[str, Any]


def page_map(report: Report, tracing: Tracing) -> PageMap:
    game, domain = report.game, report.domain & tracing.outlines.keys()
    shown = [game.world.provinces[id] for id in tracing.nearest(domain, MOST_PROVINCES)]
    ids = {province.id for province in shown}
    home = tracing.box(domain, PROVINCE_WIDTH) if domain else tracing.box(ids, PROVINCE_WIDTH // 5)
    modes = list(_colourings(report, shown))
    details, words = _details(report, ids), _Words()
    rulers = {regent.id: game.regent_name(regent.id) for regent in game.world.regents}
    provinces = [
        [
            *(p.id, p.name, (o := tracing.outlines[p.id]).x, o.y, o.size, int(p.sea)),
            words[rulers[p.ruler]] if p.ruler else -1,
            words[_caption(game, p)],
            [words[text] for detail in details[p.id] for text in detail],
        ]
        for p in shown
    ]
    places = [[place.name, *tracing.point(place.at)] for place in game.world.places]
    named = domain.union(*map(game.world.neighbours, domain)) & ids if domain else ids
    return PageMap(
        [
            (province.id, tracing.outlines[province.id].path, modes[0]["colours"][fill])
            for province, fill in zip(shown, modes[0]["fills"], strict=True)
        ],
        trace_lines(game, tracing, ids, domain),
        home,
        [_fitted_name(tracing, province) for province in shown if province.id in named],
        {sign: meaning for sign, meaning in _SIGNS.items() if any(sign in word for word in words)},
        {
            "home": home,
            "whole": tracing.box(ids, PROVINCE_WIDTH // 5),
            "domain": sorted(domain),
            "provinces": provinces,
            "places": places,
            "words": list(words),
            "modes": modes,
        },
    )


class _Words(dict[str, int]):
    """Numbers each text as it is first met, since most are met hundreds of times."""

    def __missing__(self, text: str) -> int:
        self[text] = len(self)
        return self[text]


def _colourings(report: Report, shown: list[Province]) -> Iterator[dict[str, Any]]:
    bare = [LIGHT.sea if p.sea else LIGHT.land if p.terrain else LIGHT.unknown for p in shown]
    for mode in map_modes(report.game):
        # Income rests on more than a player knows.
        if (mode.id == "income" and not report.complete) or (mode.id == "influence" and not report.regent):
            continue
        colouring, palette = mode.colour(report.game, report.regent), _Words()
        washed = {colour: LIGHT.wash(colour) for colour in set(colouring.fills.values())}
        fills = [washed.get(colouring.fills.get(p.id, ""), land) for p, land in zip(shown, bare, strict=True)]
        legend = [(colour and LIGHT.wash(colour), name) for colour, name in colouring.legend]
        yield {
            "name": mode.name,
            "fills": [palette[fill] for fill in fills],
            "colours": list(palette),
            "legend": [] if mode.id == "political" else legend,
        }


def _caption(game: Game, province: Province) -> str:
    marks = [str(province.level)] if province.level else []
    marks += ["♜"] * bool(province.castle)
    if units := len(game.world.units.by("province", province.id)):
        marks.append(f"⚑{units}")
    return " ".join(marks)


def _fitted_name(tracing: Tracing, province: Province) -> tuple[int, int, int, str]:
    outline = tracing.outlines[province.id]
    return (
        outline.x,
        outline.y,
        max(min(round(outline.size * 1.9 / len(province.name)), 22), 4),
        province.name,
    )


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
