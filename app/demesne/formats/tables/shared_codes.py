"""Sharing out the holdings under a code that a table of regents gives to two of them."""

from msgspec.structs import replace

from demesne.engine.assumptions import ARCHETYPE
from demesne.engine.naming import whole_name
from demesne.formats.tables.reader import RowReader
from demesne.formats.tables.rows import Row
from demesne.model import Regent

SHARED_CODE = "shared_code"
"""The trait of a regent whose code another has taken first."""


def share_holdings(reader: RowReader, rows: list[Row]) -> None:
    """Each goes to the one who has it already, or else whose class lives by its type, or else the first."""
    world = reader.game.world
    later = [regent for regent in world.regents if SHARED_CODE in regent.traits and not regent.abbreviation]
    for row in rows if later else ():
        code = row.cells["regent"]
        others = [regent for regent in later if regent.traits[SHARED_CODE] == code]
        if not others or len(first := reader.regents.find(code)) != 1:
            continue
        if key := reader.key(row):
            sharers = [world.regents[first[0]], *others]
            held = {h.regent for h in world.holdings.by("province", key["province"]) if h.type == key["type"]}
            best = max(sharers, key=lambda one: (one.id in held, _lives_by(reader, one, key["type"])))
            row.cells["regent"] = whole_name(world, "regents", best.id)


def _lives_by(reader: RowReader, regent: Regent, type: str) -> bool:
    game, calling = reader.game, regent.character_class
    if regent.id in reader.added and ARCHETYPE in regent.traits:
        calling = game.ruleset.propose(game, replace(regent, character_class="")).get("character_class", "")
    return bool(game.figures.tree.get("classes", {}).get(calling, {}).get("regency", {}).get(type, 0) >= 1)
