"""Giving troops and ships that the rules do not list the figures of the type that they resemble."""

from collections.abc import Mapping
from typing import Any

from demesne.engine import Game
from demesne.engine.figures import overlay
from demesne.engine.house_rules import adopt
from demesne.formats.tables.reader import RowReader
from demesne.formats.tables.rows import Row
from demesne.model.names import fold

_KINDRED = {
    "infantry": "guard guardsmen footmen swordsmen",
    "archers": "bowmen bow crossbow crossbowmen longbow longbowmen slinger",
    "cavalry": "horse horsemen rider lancer",
    "pikemen": "spear spearmen halberdier",
    "irregulars": "marauder raider skirmisher",
    "artillerists": "catapult trebuchet",
    "longship": "drakkar galley",
    "coaster": "keelboat boat barge",
    "galleon": "carrack warship",
    "cog": "knarr dhow dhoura zebec ship",
}
_USUAL_SHIP = "cog"
_MAX_TYPES = 50
_LONGEST_NAME = 60


def add_unit_types(reader: RowReader, rows: list[Row]) -> None:
    """As house rules, under the names that they are written with, so that the GM can change them."""
    game, notes = reader.game, dict[str, str]()
    seen = {fold(unit.type) for unit in game.world.units}
    for row in rows:
        text = row.cells.get("type", "")
        if not reader.provinces.find(row.cells.get("province", "")):
            continue
        if fold(text) not in seen and len(notes) < _MAX_TYPES and (model := _add_type(game, row, text)):
            notes[fold(text)] = (
                f'Type: "{text}" is not in these rules, and is added to the house rules '
                f"with the figures of {model}."
            )
        seen.add(fold(text))
        if note := notes.get(fold(text)):
            reader.warnings.add(note, row)


def _add_type(game: Game, row: Row, text: str) -> str:
    """The name of the type that it is copied from, if it is new and like one."""
    troops, ships = (game.figures.tree.get(section, {}) for section in ("units", "ships"))
    is_name = (
        sum(map(str.isalpha, text)) > 2 and len(text) <= _LONGEST_NAME and not any(map(str.isdigit, text))
    )
    if not is_name or not troops or row.kind.columns["type"].param.parse(game, text) in troops | ships:
        return ""
    like = (_likest(text, ships) or _USUAL_SHIP) if row.lists_ships else _likest(text, troops | ships)
    if not (model := (troops | ships).get(like)):
        return ""
    rule = {"ships" if like in ships else "units": {text: {**model, "name": text, "aliases": []}}}
    adopt(game, overlay(game.world.settings.house_rules, rule))
    return str(model["name"])


def _likest(text: str, types: Mapping[str, Any]) -> str:
    """The type with the longest name that the text holds, as "Mercenary Gnoll Infantry" does of two."""
    words = _words(text)
    akin = [key for key, its in _KINDRED.items() if key in types and words & _words(its)][-1:]
    found = [
        (len(own), own <= words, -order, key)
        for order, (key, row) in enumerate(types.items())
        for name in (row["name"], *row.get("aliases", ()))
        if (own := _words(name)) and own <= words | _words(" ".join(akin))
    ]
    return max(found)[-1] if found else ""


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in fold(text).split()}
