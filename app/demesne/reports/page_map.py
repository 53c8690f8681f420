"""A report's map: the public plate, with what its reader knows besides."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from demesne.engine import HOLDING_TYPES, ActiveEffect, Game
from demesne.render.handout import land_extent
from demesne.render.modes import largest_holding, map_modes
from demesne.render.situation import Situation
from demesne.reports.document import Report
from demesne.reports.page_details import Details
from demesne.reports.page_drawing import Box, Ground, Key
from demesne.reports.page_forms import Numbered
from demesne.reports.page_lettering import PROVINCE_WIDTH
from demesne.reports.page_plates import PERSONAL_MODES, Draughtsman, Plate, Survey, differing, spellings
from demesne.reports.possessions import heartland

_MOST_LETTERED = 70
"""Beyond the nearest, a regent's page has only plain names at close zooms, which its script writes."""


@dataclass(frozen=True)
class PageMap:
    ground: Ground
    definitions: str
    lettering: dict[int, str]
    """By zoom. It holds the campaign's words only as escaped text."""
    letters: set[str]
    shown: list[int]
    spellings: dict[int, str]
    home: Box
    key: Key
    colours: dict[int, str]
    """The regents'."""
    data: dict[str, Any]


def page_map(report: Report, draughtsman: Draughtsman) -> PageMap:
    game, world, regions = report.game, report.game.world, draughtsman.regions
    domain = sorted(id for id in report.domain or _haunts(report) if id in world.shapes)
    plate = draughtsman.plate(
        game, regions.around(heartland(game, report.regent) or domain) if report.regent else regions.whole
    )
    survey, drawing = plate.survey, plate.drawing
    outlying = _outlying(report, domain, plate)
    shown = [*plate.shown, *outlying]
    private = (
        set(shown)
        if report.complete
        else _known_better(game, survey.game).union(domain, outlying) & set(shown)
    )
    if report.complete:
        survey = Survey(game, draughtsman.layout, draughtsman.changes(game))

    words, labels = Numbered(plate.words), Numbered[str]()
    rows = plate.rows | plate.describe(Details(game, survey.changes, report.domain), sorted(private), words)
    public = drawing.scene.situation
    own = public.known_to(
        game, report.regent, {route.id for route in differing(world.routes, public.game.world.routes)}
    )
    # A regent with no place on the map still gets a page that is small enough to mail.
    near = regions.closest(domain or shown[: bool(report.regent)], plate.shown, _MOST_LETTERED)
    plain = {*plate.shown}.difference(near, plate.seas).union(outlying)
    redone = {id for id in private if id in outlying or own.card(id) != public.card(id)}
    definitions, lettering, letters = drawing.lettering.for_reader(own, shown, redone, plain)

    inland = [id for id in domain if id not in outlying]
    extent = drawing.layout.extent(inland) if inland else land_extent(drawing.scene)
    home = drawing.box(extent, PROVINCE_WIDTH * 2 // 3 * bool(inland))
    ground = drawing.ground(domain, home, outlying, own if _has_own_lines(own, public) else None)
    data = {
        "areas": ground.areas,
        "plain": sorted(plain),
        "seas": [*plate.seas, *(id for id in outlying if world.provinces[id].sea)],
        "home": home,
        "whole": drawing.box(drawing.layout.extent(shown)),
        "domain": domain,
        "changed": [id for id in shown if id in survey.changes.fills],
        "provinces": list(rows.values()),
        "details": [(labels[label], text) for label, text in words],
        "labels": list(labels),
        "modes": list(_modes(report, plate, survey, shown, private)),
    }
    letters = letters.union("".join(row[1] for row in rows.values()))
    spelt = plate.spellings | spellings(world, outlying)
    key = drawing.key(own, private)
    return PageMap(ground, definitions, lettering, letters, shown, spelt, home, key, public.colours, data)


def _haunts(report: Report) -> frozenset[int]:
    """Where a regent with no land, holdings or troops is to be found."""
    world = report.game.world
    if (regent := world.regents.get(report.regent)) is None:
        return frozenset()
    own = (regent.capital, *(one.province for one in world.characters.by("regent", regent.id)))
    of_liege = (one.id for one in world.provinces.by("ruler", regent.liege)) if regent.liege else ()
    return frozenset(filter(None, own)) or frozenset(of_liege)


def _outlying(report: Report, domain: list[int], plate: Plate) -> list[int]:
    """What the regent has or borders beyond the plate."""
    world = report.game.world
    if len(plate.shown) == len(world.shapes):
        return []
    own = {*domain, *(unit.province for unit in world.units.by("regent", report.regent))}
    return sorted(
        id for id in own.union(*map(world.neighbours, own)) if id in world.shapes and id not in plate.rows
    )


def _known_better(game: Game, public: Game) -> set[int]:
    """The provinces of which the reader knows something that the public does not."""
    own, seen = game.world, public.world
    found = {province.id for province in differing(own.provinces, seen.provinces)}
    for name in ("holdings", "units"):
        found.update(row.province for row in differing(own.tables[name], seen.tables[name]))
    for row in differing(own.effects, seen.effects):
        mark = ActiveEffect.of(game, row).mark(game) if own.effects.get(row.id) is row else None
        found.update(filter(None, (row.province, *(mark.provinces if mark else ()))))
    return found


def _has_own_lines(own: Situation, public: Situation) -> bool:
    return any(differing(own.game.world.routes, public.game.world.routes)) or own.ways != public.ways


def _modes(
    report: Report, plate: Plate, survey: Survey, shown: list[int], private: set[int]
) -> Iterator[dict[str, Any]]:
    """The first is the map as it is drawn."""
    game, colours = report.game, plate.drawing.scene.situation.colours
    political, *others = map_modes(game)
    yield {"name": political.name, "fills": "", "colours": [], "legend": []}
    for mode in others:
        colouring = survey.colourings.get(mode.id)
        is_own = survey is not plate.survey or len(shown) > len(plate.shown)
        if mode.id in PERSONAL_MODES and (report.regent or report.complete):
            colouring, is_own = mode.colour(game, report.regent), True
        if colouring is None or not (mode.paint or colouring.fills):
            continue
        for id in private if mode.id in game.figures[HOLDING_TYPES] else ():
            largest = largest_holding(game, id, mode.id)
            if largest and (colour := colours.get(largest.regent, "")) != colouring.fills.get(id):
                colouring, is_own = replace(colouring, fills={**colouring.fills, id: colour}), True
        yield {"name": mode.name, **(plate.tints(colouring, shown) if is_own else plate.modes[mode.id])}
