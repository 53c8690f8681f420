"""What is wrong with a campaign that loads: breaches of its rules, and faults in its map."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

import networkx as nx
import numpy as np
import shapely

from demesne.engine import Game
from demesne.model import Annal, Blob, Clock, Entity, Refusal, Settings, World
from demesne.model.names import counted, fold
from demesne.routes import adjacency

_SLIVER_AREA = 0.002
"""As a share of the typical province's area."""
_SLIVER_ROUNDNESS = 0.02


class Finding(NamedTuple):
    text: str
    province: int


def rule_warnings(game: Game) -> Iterator[str]:
    yield from game.ruleset.breaches(game)
    for regent in game.world.regents:
        balance: defaultdict[str, Decimal] = defaultdict(Decimal)
        for line in game.world.ledger.by("regent", regent.id):
            balance[line.resource] += line.amount
        if any(balance[r.id] != game.funds(regent.id, r.id) for r in game.ruleset.resources):
            yield f"{regent.name}'s treasury differs from the ledger."


def read_side_files(world: World) -> None:
    """Raise if a closed turn or the background picture is missing or altered."""
    for blob in {blob for row in (*world.annals, world.clock, world.settings) for blob in _side_files(row)}:
        blob.read()


def drop_unreadable(world: World) -> list[str]:
    """Let go of what can no longer be read from disk, so that the rest can be saved."""
    lost = []
    for row in (*world.annals, world.clock, world.settings):
        try:
            for blob in _side_files(row):
                blob.read()
        except Refusal:
            if isinstance(row, Annal):
                world.remove(row)
                lost.append(f"The record of turn {row.id} could not be read from the old folder.")
            elif isinstance(row, Clock):
                world.update(row, opening=None)
            else:
                world.update(row, background=None)
                lost.append("The background picture could not be read from the old folder.")
    return lost


def _side_files(row: Entity) -> list[Blob]:
    if isinstance(row, Settings):
        return [row.background.picture] if row.background else []
    moments = (getattr(row, name, None) for name in ("opening", "close"))
    return [blob for moment in moments if moment for blob in (moment.tables, moment.map)]


def map_findings(game: Game) -> Iterator[Finding]:
    world = game.world
    groups = sorted(nx.connected_components(adjacency(world)), key=len, reverse=True)
    for group in groups[1:]:
        first = min(group)
        company = f", with {counted(len(group) - 1, 'other province')}," if len(group) > 1 else ""
        yield Finding(f"{game.province_name(first)}{company} cannot be reached from the rest.", first)
    repeats = Counter(fold(province.name) for province in world.provinces)
    for province in world.provinces:
        if repeats[fold(province.name)] > 1:
            yield Finding(f"{game.province_name(province.id)} shares its name with another.", province.id)
    yield from _slivers(game)
    for border in world.borders:
        if border.bridge and not border.river:
            ends = game.province_name(border.low), game.province_name(border.high)
            yield Finding(f"The bridge between {ends[0]} and {ends[1]} has no river.", border.low)


def _slivers(game: Game) -> Iterator[Finding]:
    if shapes := list(game.world.shapes):
        outlines = np.array([shape.outline for shape in shapes])
        areas = shapely.area(outlines)
        roundness = 4 * np.pi * areas / shapely.length(outlines) ** 2
        small, thin = areas < _SLIVER_AREA * np.median(areas), roundness < _SLIVER_ROUNDNESS
        for index in np.flatnonzero(small | (thin & (areas < np.median(areas)))):
            yield Finding(f"{game.province_name(shapes[index].id)} is a sliver.", shapes[index].id)
