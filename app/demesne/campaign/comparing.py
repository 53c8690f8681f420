"""How another version of a campaign differs from the open one."""

from pathlib import Path

from demesne.model import Refusal, World
from demesne.model.names import counted, listed
from demesne.store import CampaignFolder

_NOUNS = {
    "annals": "closed turn",
    "orders": "order",
    "regents": "regent",
    "provinces": "province",
    "holdings": "holding",
    "units": "unit",
    "characters": "lieutenant",
    "routes": "route",
    "borders": "border",
    "places": "place",
    "effects": "lasting effect",
}
_OTHERS = {"shapes": "the map", "settings": "the settings or house rules", "log": "this turn's log or notes"}
_MOST_NAMED = 3


def describe_differences(world: World, database: Path) -> list[str]:
    """Sentences, or none if the other version cannot be read."""
    try:
        other, _ = CampaignFolder(database.parent).decode(database.read_bytes())
    except (OSError, Refusal):
        return []
    only_here, only_there, changed = [], [], []
    for table in _NOUNS:
        here, there = ({row.id: row for row in one.tables[table]} for one in (world, other))
        only_here += _some(world, table, [id for id in here if id not in there])
        only_there += _some(other, table, [id for id in there if id not in here])
        changed += _some(world, table, [id for id in here if id in there and here[id] != there[id]])
    changed += [name for table, name in _OTHERS.items() if [*world.tables[table]] != [*other.tables[table]]]
    parts = {"Only this one has": only_here, "Only the other has": only_there, "They differ in": changed}
    sentences = [f"{opening} {listed(items)}." for opening, items in parts.items() if items]
    return sentences or ["They have the same map, realms and orders."]


def _some(world: World, table: str, ids: list[int]) -> list[str]:
    names = [getattr(world.tables[table][id], "name", "") for id in ids[: _MOST_NAMED + 1]]
    named = f" ({', '.join(names)})" if all(names) and len(ids) <= _MOST_NAMED else ""
    return [counted(len(ids), _NOUNS[table]) + named] if ids else []
