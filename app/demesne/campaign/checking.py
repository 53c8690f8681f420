"""What is wrong with a campaign that loads: breaches of its rules, and faults in its map."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

import numpy as np
import shapely

from demesne.engine import Game
from demesne.model.names import counted, fold
from demesne.routes import islands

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


def map_findings(game: Game) -> Iterator[Finding]:
    world = game.world
    groups = sorted(islands(world), key=len, reverse=True)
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
