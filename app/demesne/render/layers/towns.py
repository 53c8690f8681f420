"""Capitals, towns and seas, and their names."""

from collections.abc import Iterator

import shapely

from demesne.render.colours import mix
from demesne.render.room import around
from demesne.render.sheet import Sheet, Site
from demesne.render.sight import Bounds
from demesne.render.situation import Card
from demesne.render.style import icon_symbol, symbol
from demesne.render.surface import Face, Stamp, Symbol
from demesne.render.typeface import in_two, shortened, text_rect, width_of

_CITY = 7
_LEVELS_FROM = 100
_ALL_TOWNS_FROM = 56
"""Farther out, a town is left out with its name, and small ones are not tried."""


def draw_capitals(sheet: Sheet) -> Iterator[None]:
    world = sheet.situation.game.world
    for site in sheet.sites("capitals", [regent.capital for regent in world.regents if regent.capital]):
        if site.card.is_capital:
            seat, size = _seat(sheet, site)
            if sheet.room.claim(around(site.x, site.y, size)):
                sheet.surface.begin("capitals", site.card.province)
                sheet.surface.stamp(Stamp(seat, site.x, site.y, size))
            yield


def reserve_towns(sheet: Sheet) -> Iterator[None]:
    """Close up, each town is drawn whatever else there is."""
    for site in sheet.sites("towns") if sheet.zoom >= _LEVELS_FROM else sheet.sites("towns", _settled(sheet)):
        seat, size = _seat(sheet, site)
        if _has_seat(sheet, site) and sheet.room.claim(around(site.x, site.y, size)):
            sheet.surface.begin("towns", site.card.province)
            sheet.surface.stamp(Stamp(seat, site.x, site.y, size))
        yield


def draw_towns(sheet: Sheet) -> Iterator[None]:
    for site in sheet.sites("towns"):
        card = site.card
        sheet.surface.begin("towns", card.province)
        if card.is_sea:
            _name_sea(sheet, site)
        elif not _is_faint(card):
            is_minor = card.level is not None and card.level < 4 and not (card.is_capital or card.caption)
            if not is_minor or max(sheet.zoom, site.size / 1.6) >= _ALL_TOWNS_FROM:
                _name_town(sheet, site)
        yield


def draw_captions(sheet: Sheet) -> Iterator[None]:
    """A map mode's values, and then the faint numbers of hexes."""
    style = sheet.style
    for site in sheet.sites("towns"):
        card, face = site.card, Face(13, style["ink"], style["halo"], italic=True)
        sheet.surface.begin("towns", card.province)
        if card.caption and max(sheet.zoom, site.size) >= 56:
            _write(
                sheet,
                site,
                [shortened(card.caption, face, site.size * 1.7)],
                face,
                [(0, 12), (0, 24), (0, -24)],
            )
        if _is_faint(card) and not card.is_sea:
            face = Face(10 if site.size < 110 else 12, mix(style["ink"], style["land"], 0.45))
            _write(
                sheet,
                site,
                [card.name],
                face,
                [(0, -site.size * 0.4), (0, site.size * 0.4)] if card.level is None else [(0, 0)],
            )
        yield


def _is_faint(card: Card) -> bool:
    return card.is_numbered and not card.level


def _settled(sheet: Sheet) -> list[int]:
    return [mark.provinces[0] for _, mark in sheet.situation.marks if mark.is_settlement]


def _has_seat(sheet: Sheet, site: Site) -> bool:
    """Besides a capital, which has a layer of its own."""
    card = site.card
    return bool(card.settlement or card.level) and not (card.is_capital and sheet.shows("capitals", site))


def _seat(sheet: Sheet, site: Site) -> tuple[Symbol, float]:
    card, style, growth = site.card, sheet.style, min(max((sheet.zoom / 100) ** 0.4, 0.55), 1.25)
    if card.settlement:
        fill, ink = (style["seat"], style["halo"]) if card.is_capital else (style["halo"], style["ink"])
        return icon_symbol(card.settlement, ink, fill, style["ink"]), 25 * growth
    if card.is_capital:
        return symbol(style, "capital"), 11 * growth
    return symbol(style, "city" if (card.level or 0) >= _CITY else "town"), (
        5 + min(card.level or 0, 8) / 2
    ) * growth


def _name_town(sheet: Sheet, site: Site) -> None:
    card, style, (seat, size) = site.card, sheet.style, _seat(sheet, site)
    points = min(max(12 + (sheet.zoom - 50) / 40, 12), 16) + bool(card.is_capital or card.settlement)
    face = Face(round(points), style["ink"], style["halo"])
    name = shortened(card.name, face, max(site.size * 2.6, 230))
    lines = in_two(name) if width_of(name, face) > site.size * 1.15 else [name]
    if card.level is not None and sheet.zoom >= _LEVELS_FROM:
        lines[-1] += f" ({card.level})"
    has_sign = bool(card.settlement or card.level or card.is_capital)
    above = (size / 2 + 0.5 + face.size * 0.47 * len(lines)) if has_sign else 0
    aside = max(width_of(line, face) for line in lines) / 2 + size / 2 + 2.5
    needs_seat = _has_seat(sheet, site) and sheet.zoom < _LEVELS_FROM and not card.settlement
    offsets = [
        (0, -above),
        (aside, 0),
        (-aside, 0),
        (0, above),
        (aside * 0.7, -above),
        (-aside * 0.7, -above),
    ]
    if _write(sheet, site, lines, face, offsets, [around(site.x, site.y, size)] * needs_seat) and needs_seat:
        sheet.surface.stamp(Stamp(seat, site.x, site.y, size))


def _name_sea(sheet: Sheet, site: Site) -> None:
    """Only where it lies wholly on the water, and in sight."""
    if site.card.is_numbered:
        return
    face = Face(
        round(min(max(site.size / 12, 12), 12 + sheet.zoom / 16, 20)),
        sheet.style["sea_ink"],
        italic=True,
        spacing=0.8,
    )
    chart, sight = sheet.chart, sheet.surface.sight
    for lines in ([site.card.name], in_two(site.card.name)):
        across = max(width_of(line, face) for line in lines) / 2 / sight.scale
        down = len(lines) * face.size / 2 / sight.scale
        x, y = chart.layout.anchor(site.card.province)
        left, top, right, bottom = sight.bounds()
        if not (left + across < x < right - across and top + down < y < bottom - down):
            continue
        under = chart.layout.tree.query(shapely.box(x - across, y - down, x + across, y + down), "intersects")
        if not chart.is_land[chart.layout.ids[under]].any() and _write(sheet, site, lines, face, [(0, 0)]):
            return


def _write(
    sheet: Sheet,
    site: Site,
    lines: list[str],
    face: Face,
    offsets: list[tuple[float, float]],
    also: list[Bounds] | None = None,
) -> bool:
    for across, down in offsets:
        x, top = site.x + across, site.y + down - (len(lines) - 1) * face.size * 0.47
        rows = [(top + number * face.size * 0.94, line) for number, line in enumerate(lines)]
        if sheet.room.claim(*(text_rect(x, y, line, face) for y, line in rows), *(also or ())):
            for y, line in rows:
                sheet.surface.text(x, y, line, face)
            return True
    return False
