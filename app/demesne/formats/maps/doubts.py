"""Signs that a map was misread, each with what to try, in words for the window and the command line alike."""

import math

from demesne.formats.maps.draft import Draft, some_of
from demesne.geo.atlas import Atlas
from demesne.geo.coverage import touching_pairs
from demesne.model.names import counted


def doubts(atlas: Atlas, draft: Draft) -> list[str]:
    """`atlas` is the finished `draft`."""
    found = (check(atlas, draft) for check in (_one_province, _isolated, _gaps_left, _no_sea))
    return [f"Check the map: {doubt}" for doubt in found if doubt]


def _one_province(atlas: Atlas, draft: Draft) -> str:
    land = sum(not region.sea for region in atlas.regions)
    if land > 1:
        return ""
    if draft.drawn:
        advice = "Each province must be a closed shape of its own; if borders are lines, import a PNG of it."
    elif draft.seamless:
        advice = "In a picture, give each province its own colour, or close the breaks in its lines"
        advice += f" with {_tolerance(0.1)}."
    else:
        advice = "Each province must be a shape of its own in the file."
    return f"it has {'only one province' if land else 'no land'}. {_other_groups(draft)}{advice}"


def _isolated(atlas: Atlas, draft: Draft) -> str:
    pairs = touching_pairs([region.outline for region in atlas.regions])
    pairs |= {(crossing.one, crossing.other) for crossing in atlas.crossings if crossing.link}
    reached = {index for pair in pairs for index in pair}
    alone = [region.name for index, region in enumerate(atlas.regions) if index not in reached]
    if len(alone) < max(2, len(atlas.regions) / 3):
        return ""
    welding = "" if draft.gaps_left or draft.seamless else f"If they should touch, try {_tolerance(0.2)}. "
    return (
        f"{len(alone):,} of its {len(atlas.regions):,} provinces have no neighbour ({some_of(alone, 3)}). "
        f"{_other_groups(draft)}{welding}If they are islands, try --add-seas, or draw links in the window."
    )


def _gaps_left(_atlas: Atlas, draft: Draft) -> str:
    if not draft.gaps_left:
        return ""
    return (
        f"a narrow gap keeps {counted(len(draft.gaps_left), 'pair')} of provinces apart "
        f"({some_of(list(draft.gaps_left), 3)}). "
        f"If that is a border and not water, try {_tolerance(max(draft.gaps_left.values()))}."
    )


def _no_sea(atlas: Atlas, draft: Draft) -> str:
    has_lanes = draft.has_sea_lanes or sum(crossing.link for crossing in atlas.crossings) > 2
    if not has_lanes or any(region.sea for region in atlas.regions):
        return ""
    in_the_file = "put them in a group called “Seas”, or " if draft.drawn else ""
    return (
        "it has ways over water, but no sea for ships. "
        f"If some provinces are water, {in_the_file}import a provinces table whose “sea” column says yes. "
        "To fill the water around the land, try --add-seas."
    )


def _other_groups(draft: Draft) -> str:
    others = [group for group in draft.groups if group not in (draft.chosen_groups or ())]
    return f"Try another group with --group or “Provinces in”: {some_of(others, 6)}. " if others else ""


def _tolerance(share: float) -> str:
    percent = math.ceil(100 * share)
    return f"--tolerance {percent / 100:g} or “Weld gaps to” {percent} %"
