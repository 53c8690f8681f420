"""Armies, castles, works, unrest and events, each in the nearest free spot to its town."""

from collections.abc import Iterator
from itertools import product

from demesne.engine import Spot
from demesne.render.layers.holdings import strip_of
from demesne.render.room import around
from demesne.render.sheet import Sheet, Site
from demesne.render.sight import Bounds
from demesne.render.situation import CASTLE
from demesne.render.style import Style, icon_symbol
from demesne.render.surface import Face, Stamp, Symbol
from demesne.render.typeface import width_of

_SPOTS = sorted(
    product(range(-66, 67, 6), range(-42, 55, 6)),
    key=lambda spot: spot[0] ** 2 * (1 if spot[0] > 0 else 1.3) + (spot[1] - 5) ** 2 * 2.5,
)
"""Beside the town rather than over or under it, and to its right rather than its left."""
_NAME = 22
"""The height over a town that is left for its name."""


def work_badge(style: Style, icon: str) -> Symbol:
    return icon_symbol(icon, style["ink"], style["halo"], style["shade"])


def event_badge(style: Style, icon: str) -> Symbol:
    return icon_symbol(icon, style["halo"], style["magic"], style["halo"])


def unrest_badge(style: Style) -> Symbol:
    return icon_symbol("fire", style["halo"], style["danger"], style["halo"])


def contest_badge(style: Style) -> Symbol:
    return icon_symbol("close-thick", style["danger"], style["halo"], style["danger"])


_NAMED_FROM = 130


def draw_armies(sheet: Sheet) -> Iterator[None]:
    """They come before towns' names, which they keep clear of, since a click on one marches it."""
    style, size = sheet.style, min(max(sheet.zoom / 7, 13), 22)
    units = sheet.situation.game.world.units
    places = list({unit.province for unit in units}) if sheet.only is None else None
    for site in sheet.sites("armies", places):
        if not site.card.armies:
            continue
        strip = strip_of(sheet, site)
        across = max(strip.width / 2 + 1 if strip else 0, 6)
        spared: list[Bounds] = [
            (-across, -6, across, strip.height + 9 if strip else 20),
            (-45, -_NAME, 45, -5),
        ]
        for army in site.card.armies:
            words = f"{len(army.units)}{f' {army.abbreviation}' * style.in_grey}"
            words += f" {army.name[:24]}" * bool(army.name and sheet.zoom >= _NAMED_FROM)
            signs = [army.arms, *([icon_symbol("sail-boat", style["ink"], style["halo"])] * army.afloat)]
            if rect := _mark(sheet, "armies", site, signs, words, size, spared):
                sheet.armies.append((rect, Spot(site.card.province, units=army.units)))
        yield


def draw_unrest(sheet: Sheet) -> Iterator[None]:
    for site in sheet.sites("unrest"):
        if site.card.is_restless:
            _mark(sheet, "unrest", site, [unrest_badge(sheet.style)], "", _badge_size(sheet))
            yield
        if site.card.is_contested:
            _mark(sheet, "unrest", site, [contest_badge(sheet.style)], "", _badge_size(sheet))
            yield


def draw_works(sheet: Sheet) -> Iterator[None]:
    for site in sheet.sites("works"):
        for icon, count in site.card.works:
            number = str(count) if count > 1 or icon == CASTLE else ""
            _mark(sheet, "works", site, [work_badge(sheet.style, icon)], number, _badge_size(sheet))
            yield


def draw_events(sheet: Sheet) -> Iterator[None]:
    layer = "all_events" if sheet.style.shows("all_events", sheet.zoom) else "events"
    icons = sheet.situation.events(everyones=layer == "all_events")
    for site in sheet.sites(layer, list(icons)):
        for icon in icons[site.card.province]:
            _mark(sheet, "events", site, [event_badge(sheet.style, icon)], "", _badge_size(sheet))
            yield


def _badge_size(sheet: Sheet) -> float:
    return min(max(sheet.zoom / 9, 14), 19)


def _mark(
    sheet: Sheet,
    layer: str,
    site: Site,
    signs: list[Symbol],
    words: str,
    size: float,
    spared: list[Bounds] | None = None,
) -> Bounds | None:
    face = Face(round(min(size, 16)), sheet.style["ink"], sheet.style["halo"])
    text = width_of(words, face) + 2 if words else 0
    width, reach = size * len(signs) + text, max(site.size * 0.62, 40)
    for across, down in _SPOTS:
        left, top, right, bottom = around(across, down, width, size + 1)
        if abs(across) > reach or abs(down) > reach:
            continue
        if any(left < one[2] and right > one[0] and top < one[3] and bottom > one[1] for one in spared or ()):
            continue
        if sheet.room.claim(rect := around(site.x + across, site.y + down, width, size + 1)):
            x, y = rect[0] + size / 2, site.y + down
            sheet.surface.begin(layer, site.card.province)
            sheet.surface.stamp(
                *(Stamp(sign, x + number * size, y, size) for number, sign in enumerate(signs))
            )
            if words:
                sheet.surface.text(rect[2] - text / 2, y + 1, words, face)
            return rect
    return None
