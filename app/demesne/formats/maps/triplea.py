"""TripleA's polygons.txt, with seas, owners and connections from the game file near it."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np
import shapely
from shapely import MultiPolygon, Polygon

from demesne.formats.maps.draft import Draft, check_count, tidy
from demesne.formats.maps.markup import read_xml
from demesne.formats.maps.options import MapOptions
from demesne.formats.text import read_text
from demesne.geo.atlas import Realm, Region
from demesne.geo.weld import typical_width
from demesne.model import Refusal

_POSITION = re.compile(r"\(\s*(-?\d{1,9})\s*,\s*(-?\d{1,9})\s*\)")
_SEA_ZONE = re.compile(r"sea zone|^sz\s*\d", re.IGNORECASE)
_LINE_WIDTH = 3
"""Territories stop short of the line drawn between them, which is a few pixels wide."""


def read(path: Path, _options: MapOptions) -> Draft:
    lines = [(number, line) for number, line in enumerate(read_text(path).splitlines(), 1) if line.strip()]
    check_count(len(lines))
    draft = Draft([_territory(number, line) for number, line in lines])
    if not lines:
        return draft
    width = typical_width(np.array([region.outline for region in draft.regions]))
    draft.tolerance = min(_LINE_WIDTH / max(width, 1), 0.2)
    index = {region.name: number for number, region in enumerate(draft.regions)}
    _place_labels(path.with_name("centers.txt"), draft, index)
    for game in _games(path.parent, draft):
        if any(tidy(territory.get("name", "")) in index for territory in game.iterfind("map/territory")):
            _apply_game(game, draft, index)
            break
    else:
        draft.notes.append("No game file lies beside it, so only territories named as sea zones are seas.")
    return draft


def _territory(number: int, line: str) -> Region:
    name, *rings = line.split("<")
    positions = [np.array(_POSITION.findall(ring), dtype=float) for ring in rings]
    if not any(map(len, positions)):
        raise Refusal(
            f"Line {number} is not a name followed by < (x,y) (x,y) … >, as in TripleA's polygons.txt."
        )
    outline = MultiPolygon([Polygon(ring) for ring in positions if len(ring) >= 3])
    return Region(tidy(name), outline, sea=bool(_SEA_ZONE.search(name)))


def _place_labels(centres: Path, draft: Draft, index: dict[str, int]) -> None:
    for line in read_text(centres).splitlines() if centres.is_file() else ():
        if (found := _POSITION.search(line)) and (name := tidy(line[: found.start()])) in index:
            region, x, y = draft.regions[index[name]], float(found[1]), float(found[2])
            if shapely.contains_xy(region.outline, x, y):
                region.label = (x, y)


def _games(folder: Path, draft: Draft) -> Iterator[Element]:
    for path in [*sorted(folder.glob("*.xml")), *sorted(folder.glob("games/*.xml"))]:
        try:
            yield read_xml(path)
        except Refusal as refusal:
            draft.notes.append(str(refusal))


def _apply_game(game: Element, draft: Draft, index: dict[str, int]) -> None:
    def find(element: Element, attribute: str) -> int | None:
        return index.get(tidy(element.get(attribute, "")))

    for territory in game.iterfind("map/territory"):
        if (at := find(territory, "name")) is not None:
            draft.regions[at].sea = territory.get("water", "").lower() == "true"

    realms: dict[str, Realm] = {}
    for owned in game.iter("territoryOwner"):
        at, owner = find(owned, "territory"), tidy(owned.get("owner", ""))
        if at is not None and owner and not draft.regions[at].sea:
            draft.regions[at].values["ruler"] = owner
            realms.setdefault(owner, Realm(owner))
    for attachment in game.iterfind(".//option[@name='capital']/.."):
        for option in attachment.iterfind("option[@name='capital']"):
            if realm := realms.get(tidy(option.get("value", ""))):
                realm.capital = find(attachment, "attachTo")
    draft.realms = list(realms.values())

    ends = [(find(connection, "t1"), find(connection, "t2")) for connection in game.iter("connection")]
    draft.connections = {
        (min(one, other), max(one, other)) for one, other in ends if one is not None and other is not None
    }
