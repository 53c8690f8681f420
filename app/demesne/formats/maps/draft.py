"""What a reader finds in a file, and the finishing that every kind of file shares."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

import numpy as np
import shapely

from demesne.formats.maps.ways import Way, chained, downstream, points_of
from demesne.geo.atlas import Atlas, Crossing, Region, Routine
from demesne.geo.courses import Road, lay_courses
from demesne.geo.coverage import touching_pairs
from demesne.geo.weld import weld
from demesne.model import Refusal
from demesne.model.entities import MAX_NAME, Course
from demesne.model.names import counted, listed

MAX_PROVINCES = 50_000
MAX_COORDINATE = 1e12


@dataclass
class Draft(Atlas):
    """An Atlas whose outlines may still be invalid, overlap or leave gaps, and whose names may be empty."""

    tolerance: float | None = None
    """The welding tolerance that suits this kind of file, if the reader knows one."""
    seamless: bool = False
    """The reader built the borders itself, so that there are no gaps to close."""
    drawn: bool = False
    """It is a drawing, in which a border may be a gap between shapes."""
    has_sea_lanes: bool = False
    drawn_rivers: list[Course] = field(default_factory=list)
    """Lines whose borders are yet to be worked out, once the regions are welded. So are `roads`."""
    roads: list[Road] = field(default_factory=list)
    rivers_run_either_way: bool = False
    """The file does not tell a spring from a mouth."""
    paved: list[tuple[int, int]] = field(default_factory=list)
    """Regions with a road between them that is not drawn."""
    gaps_left: dict[str, float] = field(default_factory=dict)
    """Once finished: the pairs that a narrow gap keeps apart, and the tolerance that would close it."""
    connections: set[tuple[int, int]] = field(default_factory=set)
    """Every pair of neighbours, lower index first, if the file lists them."""
    properties: tuple[str, ...] = ()
    fields: dict[str, str] = field(default_factory=dict)
    groups: tuple[str, ...] = ()
    chosen_groups: tuple[str, ...] | None = None
    colour_table: Path | None = None

    def note(self, what: str, names: Sequence[str]) -> None:
        """Tell the user what happened to the things named, if there are any."""
        self.notes += remark(what, names)

    def add_ways(self, pieces: Sequence[Way]) -> None:
        for line, kind, name, is_large in chained(pieces):
            if kind == "river":
                size: Literal["large", "moderate"] = "large" if is_large else "moderate"
                self.drawn_rivers.append(Course(points=points_of(line), name=name, size=size))
            else:
                self.roads.append(Road(points_of(line), name))
        self.rivers_run_either_way = True
        counts = ((len(self.drawn_rivers), "river"), (len(self.roads), "road"))
        if read := [counted(count, noun) for count, noun in counts if count]:
            self.notes.append(Routine(f"Read {listed(read)}."))


def remark(what: str, names: Sequence[str]) -> list[str]:
    """A note about the things named, or none if there are none."""
    return [f"{what}: {some_of(names, 8)}."] if names else []


def some_of(names: Sequence[str], most: int) -> str:
    return listed(names if len(names) <= most + 1 else [*names[:most], f"{len(names) - most:,} more"])


def check_count(count: int) -> None:
    if count > MAX_PROVINCES:
        raise Refusal(f"It has {count:,} provinces, and the limit is {MAX_PROVINCES:,}.")


def tidy(text: str) -> str:
    """The text as a name: on one line, without control characters, and not too long."""
    visible = (letter for letter in " ".join(text.split()) if letter >= " ")
    return "".join(visible).encode(errors="replace").decode()[:MAX_NAME]


def finish(draft: Draft, tolerance: float | None) -> tuple[Atlas, float]:
    """The finished map and the tolerance that it was welded with."""
    check_count(len(draft.regions))
    outlines = [region.outline for region in draft.regions]
    if not (np.abs(shapely.get_coordinates(outlines)) < MAX_COORDINATE).all():
        raise Refusal("Some of its coordinates are not numbers, or are impossibly large.")

    names = [
        region.name or f"{'Sea' if region.sea else 'Province'} {number}"
        for number, region in enumerate(draft.regions, 1)
    ]
    tolerance = draft.tolerance if tolerance is None else tolerance
    welded = weld(outlines, 0 if draft.seamless else tolerance, draft.drawn)
    kept = {
        index: replace(draft.regions[index], name=names[index], outline=outline)
        for index, outline in enumerate(welded.outlines)
        if not outline.is_empty
    }
    lost = sorted(set(range(len(names))) - {*kept, *welded.duplicates, *welded.backdrops})
    for what, indexes in (
        ("Repaired an outline that crossed or touched itself", welded.repaired),
        ("Left out as a copy of another shape", welded.duplicates),
        ("Left out as a backdrop that other shapes cover", welded.backdrops),
        ("Left out for having no area of its own", lost),
    ):
        draft.note(what, [names[index] for index in indexes])
    if not kept:
        raise Refusal(" ".join(["It holds no closed shapes that could be provinces.", *draft.notes]))
    if welded.changed:
        draft.notes.append(Routine(f"Welded the borders of {counted(len(kept), 'province')}."))
    if draft.connections:
        _follow_connections(draft, touching_pairs(welded.outlines), names)
    else:
        draft.gaps_left = {
            f"{names[one]}–{names[other]}": gap for (one, other), gap in welded.gaps_left.items()
        }
    atlas, moved = _with_only(kept, draft), {old: new for new, old in enumerate(kept)}
    paved = [(moved[one], moved[other]) for one, other in draft.paved if one in moved and other in moved]
    rivers = (
        downstream(draft.drawn_rivers, atlas.regions) if draft.rivers_run_either_way else draft.drawn_rivers
    )
    lay_courses(atlas, rivers, draft.roads, paved)
    return atlas, tolerance or welded.tolerance


def _follow_connections(draft: Draft, touching: set[tuple[int, int]], names: list[str]) -> None:
    apart, unlisted = sorted(draft.connections - touching), sorted(touching - draft.connections)
    draft.crossings += [Crossing(one, other, link=True) for one, other in apart]
    draft.crossings += [Crossing(one, other, blocked=True) for one, other in unlisted]
    for what, pairs in (
        ("Linked, because the game connects them though they do not touch", apart),
        ("Blocked, because the game does not connect them though they touch", unlisted),
    ):
        draft.note(what, [f"{names[one]}–{names[other]}" for one, other in pairs])


def _with_only(kept: dict[int, Region], draft: Draft) -> Atlas:
    moved = {old: new for new, old in enumerate(kept)}
    crossings = [
        replace(crossing, one=moved[crossing.one], other=moved[crossing.other])
        for crossing in draft.crossings
        if crossing.one in moved and crossing.other in moved and crossing.one != crossing.other
    ]
    realms = [
        realm if realm.capital is None else replace(realm, capital=moved.get(realm.capital))
        for realm in draft.realms
    ]
    return Atlas(
        list(kept.values()), crossings, realms, draft.places, draft.notes, draft.projection, draft.rivers
    )
