"""What the annals tell: how regents fared, what changed in a turn, and each province's chronicle."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from demesne.engine import Game
from demesne.model import LogEntry, World
from demesne.model.snapshot import past_world

_BOOKKEEPING = ("Brought forward", "Set by the GM", "Starting treasury")
_WATCHED = ("ruler", "occupier", "level", "castle", "loyalty", "prosperity")


class Standing(NamedTuple):
    treasury: float
    income: float
    power: float
    """The levels of provinces and holdings; a province with none counts one."""


class History(NamedTuple):
    standings: dict[int, dict[int, Standing]]
    """By regent, then by turn."""
    chronicles: dict[int, list[tuple[int, LogEntry]]]
    """By province, each entry with its turn."""


def power(world: World) -> Counter[int]:
    levels = Counter[int]()
    for province in world.provinces:
        if province.ruler:
            levels[province.ruler] += max(province.level, 1)
    for holding in world.holdings:
        levels[holding.regent] += holding.level
    return levels


def history(game: Game) -> History:
    found, money = History(defaultdict(dict), defaultdict(list)), game.ruleset.resources[0].id
    for annal in game.world.annals:
        past = past_world(game.world, annal.id, only={"regents", "provinces", "holdings", "ledger", "log"})
        levels = power(past)
        for regent in past.regents:
            lines = (line for line in past.ledger.by("regent", regent.id) if line.resource == money)
            income = sum(line.amount for line in lines if line.amount > 0 and line.reason not in _BOOKKEEPING)
            standing = Standing(float(regent.treasury.get(money, 0)), float(income), levels[regent.id])
            found.standings[regent.id][annal.id] = standing
        for entry in past.log:
            if entry.province:
                found.chronicles[entry.province].append((annal.id, entry))
    return found


def changed_provinces(before: World, after: World) -> Iterator[int]:
    def facts(world: World, id: int) -> object:
        holdings = sorted((h.regent, h.type, h.level, h.contested) for h in world.holdings.by("province", id))
        return [getattr(world.provinces[id], name) for name in _WATCHED], holdings

    return (
        p.id
        for p in after.provinces
        if p.id not in before.provinces or facts(before, p.id) != facts(after, p.id)
    )
