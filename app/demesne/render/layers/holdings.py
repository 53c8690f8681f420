"""The strip under a town, which shows who holds each level of each type of holding, and what is free."""

from collections.abc import Iterator, Sequence

from demesne.render.colours import lightness
from demesne.render.sheet import Sheet, Site
from demesne.render.situation import HoldingRow, Share
from demesne.render.style import Style, symbol
from demesne.render.surface import Face, Stamp, Surface
from demesne.render.typeface import width_of

_BELOW = 7
_MOST_CELLS = 15
_NAMED_FROM = 330
"""From this zoom, the holders are written beside their levels."""


class Strip:
    def __init__(self, rows: Sequence[HoldingRow], style: Style, zoom: float) -> None:
        self._rows, self._style = rows, style
        self._cell = 6.0 if zoom < 150 else 7.5 if zoom < 230 else 9.0
        self._pitch = max(self._cell + 2, 10 * style.in_grey)
        self._face = Face(self._pitch + 1, style["ink"])
        self._is_named = style.in_grey or zoom >= _NAMED_FROM
        self._margin = max(width_of(row.letter, self._face) for row in rows) + 4
        self._cells = 0 if style.in_grey else max(len(_cells(row)) for row in rows) * self._cell + 2
        words = max(width_of(self._words(row), self._face) + 2 for row in rows) if self._is_named else 0
        self.width, self.height = self._margin + self._cells + words + 1, len(rows) * self._pitch + 3

    def draw(self, surface: Surface, left: float, top: float) -> None:
        style, cell = self._style, self._cell
        surface.box((left, top, left + self.width, top + self.height), style["halo"], style["shade"], 2)
        for number, row in enumerate(self._rows):
            y = top + 1.5 + (number + 0.5) * self._pitch
            surface.text(left + self._margin / 2 + 0.5, y, row.letter, self._face)
            for index, share in enumerate(() if style.in_grey else _cells(row)):
                draw_cell(surface, style, share, left + self._margin + (index + 0.5) * cell, y, cell)
            if self._is_named and (words := self._words(row)):
                x = left + self._margin + self._cells + width_of(words, self._face) / 2
                surface.text(x, y, words, self._face)

    def _words(self, row: HoldingRow) -> str:
        words = [
            f"{one.abbreviation} {'?' if one.level is None else one.level}"
            + "×" * one.contested
            + "*" * one.secret
            for one in row.shares
        ]
        return ", ".join(words + [f"free {row.free}"] * bool(row.free and self._style.in_grey))


def draw_cell(surface: Surface, style: Style, share: Share | None, x: float, y: float, size: float) -> None:
    def square(side: float, fill: str, line: str = "") -> None:
        surface.box((x - side / 2, y - side / 2, x + side / 2, y + side / 2), fill, line)

    if share is None:
        square(size - 1.6, "", style["shade"])
        return
    square((size - 0.8) * (0.55 if share.level == 0 else 1), share.colour)
    if share.secret:
        square(size * (0.2 if share.level == 0 else 0.42), style["halo"])
    if share.contested:
        surface.stamp(Stamp(symbol(style, "contested"), x, y, size * 0.8))
    elif share.level is None:
        surface.text(x, y, "?", Face(size + 2, "#000000" if lightness(share.colour) > 0.55 else "#ffffff"))


def _cells(row: HoldingRow) -> list[Share | None]:
    held: list[Share | None] = [
        share for share in row.shares for _ in range(min(share.level or 1, _MOST_CELLS))
    ]
    return (held + [None] * min(row.free, _MOST_CELLS))[:_MOST_CELLS]


def strip_of(sheet: Sheet, site: Site) -> Strip | None:
    rows = site.card.holdings if sheet.shows("holdings", site) else ()
    return Strip(rows, sheet.style, sheet.zoom) if rows else None


def draw_holdings(sheet: Sheet) -> Iterator[None]:
    for site in sheet.sites("holdings"):
        if strip := strip_of(sheet, site):
            width, height = strip.width, strip.height
            beside = ((10, -4), (-width - 10, -4), (-width, _BELOW), (0, _BELOW), (-width / 2, -height - 24))
            for across, down in ((-width / 2, _BELOW), *beside, (-width / 2, 22)):
                left, top = round(site.x + across) + 0.5, round(site.y + down) + 0.5
                if sheet.room.claim((left, top, left + width, top + height)):
                    sheet.surface.begin("holdings", site.card.province)
                    strip.draw(sheet.surface, left, top)
                    break
            yield
