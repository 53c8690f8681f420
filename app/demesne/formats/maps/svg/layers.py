"""A drawing's layers, as they are offered to the user, and which of them tile the land."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import takewhile

import numpy as np
import shapely
from numpy.typing import NDArray

from demesne.formats.maps.kinds import words
from demesne.formats.maps.svg.figures import FigureTable, Group, Lettering, outlines_of
from demesne.formats.maps.svg.water import is_blue, names_waters, said_to_be_water
from demesne.geo.coverage import typical_width
from demesne.model import Refusal
from demesne.model.names import did_you_mean, listed

UNGROUPED = "(no group)"
_PROVINCES = re.compile(r"\bprovin")
_CLICKED = re.compile(r"\b(mouse|click|clickable|hit|hover|hotspots?)\b")
_DIVISIONS = re.compile(r"\b(provin\w+[sn]|regions|territories|counties|districts|countries|states)\b")
_WHOLE_LAYER = re.compile(
    rf"(all )?({_DIVISIONS.pattern}|lands?|islands|continents|map)( layer| group)?( \d+)?"
)
# Words that end the names of places too, as in Cape Town, count only alone or in the plural.
_ORNAMENT = re.compile(
    r"(\b(legend|label|text|compass( rose)?|scale( bar)?|frame|grid|title|bg|(back|fore)ground|icon|marker|"
    r"symbol|decoration|halo|texture|relief|contour|overlay|coastline|pattern|emblem|vignette|graticule)s?|"
    r"\b(river|road|route|name|cent(er|re)|citie|town|unit|order)s|^(key|river|road))( layer)?( \d+)?$"
)
_SAMPLE = 24


def is_ornament(title: str) -> bool:
    return bool(_ORNAMENT.search(words(title)))


def names_a_layer(title: str) -> bool:
    """Whether a title says what kind of things a group holds, so that it is no province's name."""
    return bool(_WHOLE_LAYER.fullmatch(words(title))) or is_ornament(title) or names_waters(title)


def tiling(outlines: NDArray[np.object_]) -> float:
    """The share of the outlines' edges that have another just across them, and none on their own side."""
    if len(outlines) < 2:
        return 0
    sample = _sample(len(outlines))
    edges, reach = shapely.boundary(outlines[sample]), 0.12 * np.sqrt(shapely.area(outlines[sample]))
    spots = shapely.line_interpolate_point(edges[:, None], (np.arange(12) + 0.4) / 12, normalized=True)
    tree = shapely.STRtree(outlines)
    spot, other = tree.query(spots.ravel(), predicate="dwithin", distance=np.repeat(reach, 12))
    piled, under = tree.query(shapely.point_on_surface(outlines[sample]), predicate="within")
    is_under = np.isin(spot // 12 * len(outlines) + other, piled * len(outlines) + under)
    is_met = np.bincount(spot[~is_under], minlength=spots.size).reshape(-1, 12) > 0
    depths = np.bincount(piled, minlength=len(sample))
    return float(np.average(is_met.mean(axis=1) / np.maximum(depths - 1, 1), weights=reach))


def _sample(count: int) -> NDArray[np.intp]:
    return np.linspace(0, count - 1, min(count, _SAMPLE)).astype(np.intp)


class Layers:
    def __init__(self, figures: list[FigureTable]) -> None:
        self.figures: dict[str, list[FigureTable]] = defaultdict(list)
        """By title. A layer's hidden figures count only if it shows none."""
        self._enclosing: dict[str, set[str]] = defaultdict(set)
        for title, figure in zip(_titles(figures), figures, strict=True):
            self.figures[title].append(figure)
            self._enclosing[title] |= {words(group.title) for group in figure.groups}
        for title, members in self.figures.items():
            self.figures[title] = [figure for figure in members if not figure.hidden] or members

    def named(self, names: Sequence[str]) -> list[str]:
        """The layers that the user means. A group that holds other layers stands for them all."""
        if not names:
            raise Refusal("None of its groups is chosen as holding provinces.")
        chosen = set()
        for name in names:
            found = (
                {name} & self.figures.keys()
                or {title for title in self.figures if words(title) == words(name)}
                or {title for title, outer in self._enclosing.items() if words(name) in outer}
            )
            if not found:
                offered = listed([f"“{title}” ({len(each)})" for title, each in self.figures.items()][:60])
                raise Refusal(
                    f"It has no group “{name}” with shapes in it.{did_you_mean(name, self.figures)} "
                    f"Its groups, with their numbers of shapes, are {offered}."
                )
            chosen |= found
        return [title for title in self.figures if title in chosen]

    def likely(self, lettering: list[Lettering]) -> list[str]:
        """The layers that together look most like provinces, and the water that goes with them."""
        if len(self.figures) == 1:
            return list(self.figures)
        chosen = _Contest(self.figures, lettering).winners()
        return [title for title in self.figures if title in chosen]


def _titles(figures: list[FigureTable]) -> list[str]:
    """The layer to list each figure under: its innermost named group, or else its outermost."""
    sizes = Counter(group for figure in figures for group in figure.groups)

    def layer(groups: tuple[Group, ...]) -> Group | None:
        groups = tuple(takewhile(lambda group: not group.is_copy or sizes[group] > _SAMPLE, groups))
        named = [
            group
            for group in groups
            if group.is_layer or (group.naming.name and (sizes[group] > 1 or names_a_layer(group.title)))
        ]
        telling = [group for group in groups if 1 < sizes[group] < len(figures)]
        return next(iter((*named[-1:], *telling, *groups)), None)

    layers = [layer(figure.groups) for figure in figures]
    holding_others = {
        outer.title
        for figure, own in zip(figures, layers, strict=True)
        for outer in figure.groups[: figure.groups.index(own) if own else 0]
        if own and outer.title != own.title
    }
    titles = [own.title if own else UNGROUPED for own in layers]
    return [f"{title} (loose shapes)" if title in holding_others else title for title in titles]


class _Contest:
    """Each promising layer gathers those that lie beside it, and the best gathering wins."""

    def __init__(self, layers: dict[str, list[FigureTable]], lettering: list[Lettering]) -> None:
        self._layers = layers
        self._spots = shapely.STRtree([shapely.Point(each.middle) for each in lettering])
        self._tiles = {title: _without_backdrops(figures) for title, figures in layers.items()}
        self._waters = {title for title in layers if all(map(said_to_be_water, layers[title]))}
        land = [title for title in layers if title not in self._waters]
        titles = [title for title in land for _ in self._tiles[title]]
        tree = shapely.STRtree([figure.outline for title in land for figure in self._tiles[title]])
        self._beneath: dict[str, list[set[str]]] = {}
        """For a sample of each layer's figures, the other layers that are found at its middle."""
        for title in land:
            middles = shapely.point_on_surface(
                outlines_of(self._tiles[title])[_sample(len(self._tiles[title]))]
            )
            self._beneath[title] = [
                {titles[index] for index in tree.query(middle, predicate="within")} - {title}
                for middle in middles
            ]
        self._ranked = sorted(land, key=lambda title: self._merit([title]), reverse=True)

    def winners(self) -> set[str]:
        gatherings: list[list[str]] = []
        for title in self._ranked:
            if len(gatherings) < 4 and not any(title in gathering for gathering in gatherings):
                gatherings.append(self._gathered(title))
        best = max(gatherings, key=self._merit, default=[])
        if not best:
            return self._waters
        seas = {title for title in self._waters if self._may_join(title, best[0])}
        return {*best, *(seas or self._blue_backdrops(best))}

    def _blue_backdrops(self, land: list[str]) -> set[str]:
        """The layers of one blue shape that most of the land lies upon."""
        samples = [others for title in land for others in self._beneath[title]]
        carried = Counter(other for others in samples for other in others)
        return {
            title
            for title, count in carried.items()
            if count > 0.7 * len(samples)
            and len(self._layers[title]) == 1
            and is_blue(self._layers[title][0].fill)
        }

    def _merit(self, titles: list[str]) -> float:
        figures = [figure for title in titles for figure in self._tiles[title]]
        outlines = outlines_of(figures)
        areas = shapely.area(outlines)
        sample = _sample(len(figures))
        written_on = np.bincount(self._spots.query(outlines[sample], "contains")[0], minlength=len(sample))
        named = max(np.mean([bool(figure.name) for figure in figures]), 0.5 * np.mean(written_on == 1))
        tiled = tiling(outlines)
        forms = Counter(np.round(100 * areas / shapely.length(outlines) ** 2, 3).tolist())
        is_stamped = not named and len(figures) > _SAMPLE and len(forms) < len(figures) / 8
        # Stamped shapes are symbols or a grid, unless they are painted tiles, as on a hex map.
        is_filler = is_stamped and (tiled < 0.7 or not any(figure.fill for figure in figures))
        hint = words(titles[0])
        factors = (
            (tiled + 0.05) * (areas.sum() * min(len(figures), 300)) ** 0.5 * (1 + named),
            4 if _PROVINCES.search(hint) or _CLICKED.search(hint) else 2 if _DIVISIONS.search(hint) else 1,
            0.05 if is_ornament(titles[0]) else 1,
            1 - 0.9 * np.mean([figure.is_round for figure in figures]),
            0.6 if figures[0].hidden else 1 if any(figure.fill for figure in figures) else 0.8,
            0.05 if is_filler else 0.2 if len(figures) == 1 else 1,
        )
        return float(np.prod(factors))

    def _may_join(self, title: str, first: str) -> bool:
        figures, leading = self._layers[title], self._tiles[first]
        if figures[0].hidden != leading[0].hidden:
            return False
        return not is_ornament(title)

    def _gathered(self, first: str) -> list[str]:
        gathered = [first]
        width = typical_width(outlines_of(self._tiles[first]))
        lying_on: Counter[str] = Counter()
        for title in (first, *(title for title in self._ranked if title != first)):
            figures, samples = self._tiles[title], self._beneath[title]
            if title != first:
                covered = np.mean([not others.isdisjoint(gathered) for others in samples])
                is_beside = covered <= 0.3 and lying_on[title] <= 0.3 * len(figures)
                is_clutter = not any(figure.name for figure in figures) and (
                    shapely.area(outlines_of(figures)).max() < (0.15 * width) ** 2
                )
                if not self._may_join(title, first) or is_clutter or not is_beside:
                    continue
                gathered.append(title)
            lying_on.update(other for others in samples for other in others)
        return gathered


def _without_backdrops(figures: list[FigureTable]) -> list[FigureTable]:
    """Leave out the few largest figures if most of the others lie on them."""
    outlines = outlines_of(figures)
    if len(figures) < 4:
        return figures
    middles = shapely.point_on_surface(outlines[_sample(len(figures))])
    largest = np.argsort(-shapely.area(outlines))[: min(3, len(figures) // 3)]
    backdrops = {index for index in largest if shapely.contains(outlines[index], middles).mean() > 0.7}
    return [figure for index, figure in enumerate(figures) if index not in backdrops]
