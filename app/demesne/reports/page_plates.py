"""The public part of the pages' maps, made once a turn, and where a reader's view departs from it."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from operator import attrgetter
from typing import Any

from demesne.engine import Game, View
from demesne.engine.naming import name_of
from demesne.model import Table, World
from demesne.model.table import E
from demesne.render.layout import Layout
from demesne.render.modes import Colouring, find_mode, map_modes, pairs
from demesne.render.scene import Scene
from demesne.render.style import load_style
from demesne.reports.page_details import Detail, Details
from demesne.reports.page_drawing import Drawing
from demesne.reports.page_forms import Numbered
from demesne.reports.page_regions import Regions

_PLAIN_SEA_FROM = 400
"""On a map of more provinces, water-lines would make a page too heavy."""
PERSONAL_MODES = ("influence", "relations")
_GROUND = attrgetter("sea", "terrain", "ruler", "occupier", "label")


class Survey:
    """The whole map as one game has it."""

    def __init__(self, game: Game, layout: Layout, changes: Colouring) -> None:
        self.game, self.changes, self.scene = game, changes, scene_of(game, layout)
        self.chart = self.scene.chart  # Now, before the layout follows another view.

    @cached_property
    def colourings(self) -> dict[str, Colouring]:
        """By mode: those that are the same for every reader. Income rests on more than a player knows."""
        left_out = ("political", *PERSONAL_MODES, *["income"] * isinstance(self.game, View))
        modes = (mode for mode in map_modes(self.game) if mode.id not in left_out)
        return {mode.id: mode.colour(self.game, None) if mode.paint else self.changes for mode in modes}


class Plate:
    """Some provinces of a survey, ready for any number of pages."""

    def __init__(self, survey: Survey, shown: Sequence[int]) -> None:
        self.survey, self.shown, self.drawing = survey, shown, Drawing(survey.scene, shown)
        self.words = Numbered[Detail]()
        self.rows = self.describe(Details(survey.game, survey.changes), shown, self.words)
        self.spellings = spellings(survey.game.world, shown)
        self.seas = [id for id in shown if survey.game.world.provinces[id].sea]
        self.modes = {mode: self.tints(colouring, shown) for mode, colouring in survey.colourings.items()}

    def tints(self, colouring: Colouring, provinces: Sequence[int]) -> dict[str, Any]:
        """For the page's script, with one letter for each province's colour."""
        colours, wash = [colouring.fills.get(id, "") for id in provinces], self.survey.scene.style.wash
        letters = {colour: chr(ord("A") + at) for at, colour in enumerate(dict.fromkeys(colours))}
        return {
            "fills": "".join([letters[colour] for colour in colours]),
            "colours": [colour and wash(colour) for colour in letters],
            "legend": [(colour and wash(colour), name) for colour, name in colouring.legend],
        }

    def describe(
        self, details: Details, provinces: Sequence[int], words: Numbered[Detail]
    ) -> dict[int, list[Any]]:
        """For the page's script: each one's id, name, place and the numbers of its details."""
        drawing, rows = self.drawing, {}
        for id, anchor in zip(provinces, drawing.layout.anchors(provinces), strict=True):
            name, place = drawing.layout.provinces[id].name, map(round, drawing.sight.place(anchor))
            rows[id] = [id, name, *place, *(words[detail] for detail in details.of(id))]
        return rows


class Draughtsman:
    """Keeps the plates of one state of the game."""

    def __init__(self, game: Game) -> None:
        self._game, self.layout = game, Layout(game.world)
        self.regions = Regions(self.layout)
        self._plates: dict[tuple[int, ...], Plate] = {}

    @cached_property
    def public(self) -> Survey:
        view = View(self._game, None)
        return Survey(view, self.layout, self.changes(view))

    def changes(self, seen: Game) -> Colouring:
        """Since a turn ago, which no view can tell."""
        return find_mode(seen, "changes").colour(seen, None, self._game)

    def plate(self, game: Game, shown: tuple[int, ...]) -> Plate:
        """The public's, unless the reader knows the land itself differently, as an explorer does."""
        if not _has_the_same_land(game, self.public.game):
            return Plate(Survey(game, self.layout, self.public.changes), shown)
        if shown not in self._plates:
            self._plates[shown] = Plate(self.public, shown)
        return self._plates[shown]


def scene_of(game: Game, layout: Layout, regent: int | None = None, domain: Collection[int] = ()) -> Scene:
    layout.follow(game.world)
    style = load_style(switched=frozenset(["water_lines"] * (len(layout.ids) > _PLAIN_SEA_FROM)))
    return Scene(
        game, layout, find_mode(game, "political").colour(game, regent), style, regent, sorted(domain)
    )


def spellings(world: World, provinces: Sequence[int]) -> dict[int, str]:
    """Of those that an order cannot call by their bare names."""
    words = ((id, name_of(world, "provinces", id)) for id in provinces)
    return {id: word for id, word in words if word != world.provinces[id].name}


def differing(own: Table[E], public: Table[E]) -> Iterator[E]:
    """The rows that only one of them has, and both forms of those that they have differently."""
    for id in () if own.revision == public.revision else own.changed_since(public):
        if own.get(id) != public.get(id):
            yield from filter(None, (own.get(id), public.get(id)))


def _has_the_same_land(game: Game, public: Game) -> bool:
    own, seen = game.world, public.world
    return (
        own.settings.background == seen.settings.background
        and not any(
            any(differing(own.tables[name], seen.tables[name])) for name in ("borders", "rivers", "places")
        )
        and all(
            _GROUND(own.provinces[one.id]) == _GROUND(seen.provinces[one.id])
            for one in differing(own.provinces, seen.provinces)
        )
        and all(
            own.regents[one.id].capital == seen.regents[one.id].capital
            for one in differing(own.regents, seen.regents)
        )
        and pairs(game, "war") == pairs(public, "war")
    )
