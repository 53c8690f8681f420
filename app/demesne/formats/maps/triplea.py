"""TripleA's polygons.txt, with seas, owners and connections from the game file near it."""

import re
from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np
import shapely
from shapely import MultiPolygon, Polygon

from demesne.formats.maps.beside import file_in, files_in
from demesne.formats.maps.draft import Draft, check_count, tidy
from demesne.formats.maps.markup import read_xml
from demesne.formats.maps.options import MapOptions
from demesne.formats.terrain import names_water
from demesne.formats.text import read_text
from demesne.geo.atlas import Realm, Region, Routine
from demesne.geo.coverage import typical_width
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
    if centres := file_in(path.parent, "centers.txt"):
        _place_labels(centres, draft, index)
    if (game := _best_game(path.parent, draft, index)) is not None:
        _apply_game(game, draft, index)
    else:
        for region in draft.regions:
            region.sea |= names_water(region.name)
        draft.notes.append("No game file of this map lies beside it, so seas are known only by their names.")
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
    try:
        lines = read_text(centres).splitlines()
    except Refusal as refusal:
        draft.notes.append(f"Passed over {centres.name}. {refusal}")
        return
    draft.notes.append(Routine(f"Took the places for names from {centres.name}."))
    for line in lines:
        if (found := _POSITION.search(line)) and (name := tidy(line[: found.start()])) in index:
            region, x, y = draft.regions[index[name]], float(found[1]), float(found[2])
            if shapely.contains_xy(region.outline, x, y):
                region.label = (x, y)


def _best_game(folder: Path, draft: Draft, index: dict[str, int]) -> Element | None:
    """Of the games played on this map, the one that uses most of it and knows most of its seas."""
    games: dict[Path, Element] = {}
    places = (folder, folder / "games", folder.absolute().parent / "games")
    for path in dict.fromkeys(path.absolute() for place in places for path in files_in(place, r".*\.xml")):
        try:
            games[path] = read_xml(path)
        except Refusal as refusal:
            draft.notes.append(f"Passed over {path.name}. {refusal}")

    def merit(path: Path) -> tuple[int, int]:
        known = [each for each in games[path].iterfind("map/territory") if _name_of(each) in index]
        return len(known), sum(map(_is_water, known))

    best = max((path for path in games if merit(path)[0]), key=merit, default=None)
    if best:
        draft.notes.append(Routine(f"Took seas, owners and connections from {best.name}."))
    draft.note("Game files not read", [path.name for path in games if path != best])
    return games[best] if best else None


def _name_of(territory: Element) -> str:
    return tidy(territory.get("name", ""))


def _is_water(territory: Element) -> bool:
    return territory.get("water", "").lower() == "true"


def _apply_game(game: Element, draft: Draft, index: dict[str, int]) -> None:
    def find(element: Element, attribute: str) -> int | None:
        return index.get(tidy(element.get(attribute, "")))

    water = {_name_of(territory): _is_water(territory) for territory in game.iterfind("map/territory")}
    for region in draft.regions:
        region.sea = water.get(region.name, region.sea)
    draft.note("In the game, but left out for having no shape", [name for name in water if name not in index])
    draft.note("Not in the game", [name for name in index if name not in water])
    if game.find(".//unitPlacement") is not None:
        draft.notes.append("The game's units are not read.")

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
