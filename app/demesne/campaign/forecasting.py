"""Playing the queued turn many times with other dice."""

import secrets
import time
from collections import Counter, defaultdict
from collections.abc import Collection
from decimal import Decimal
from typing import NamedTuple

from demesne.engine import Game, View
from demesne.engine.stewards import give_orders
from demesne.engine.turn import play

RUNS = 300
_FEWEST_RUNS = 20
_PATIENCE_SECONDS = 30


class Spread(NamedTuple):
    """Nine runs in ten end between `low` and `high`."""

    low: Decimal
    middle: Decimal
    high: Decimal


class Outlook(NamedTuple):
    treasury: dict[str, Spread]
    unpaid_risk: float


def forecast(
    game: Game, runs: int = RUNS, viewer: int | None = None, stewarded: Collection[int] = ()
) -> tuple[dict[int, Outlook], int]:
    """Each regent's outlook, and how many runs there was time for. The campaign's own seed is never used.

    A viewer gets only their own, from only what they know. Stewards first give orders for the `stewarded`.
    """
    with game.world.trial():
        give_orders(game, [id for id in stewarded if viewer in (None, id)])
        return _play_often(View(game, viewer) if viewer else game, runs, viewer)


def _play_often(game: Game, runs: int, viewer: int | None) -> tuple[dict[int, Outlook], int]:
    world, deadline, done = game.world, time.monotonic() + _PATIENCE_SECONDS, 0
    ends: defaultdict[int, defaultdict[str, list[Decimal]]] = defaultdict(lambda: defaultdict(list))
    unpaid = Counter[int]()
    while done < runs and (done < _FEWEST_RUNS or time.monotonic() < deadline):
        with world.trial():
            world.update(world.settings, seed=2**62 + 1 + secrets.randbits(60))
            other = Game(world, game.ruleset)
            other.accepts_proposals = True
            owing = {unit.id: unit.regent for unit in world.units.by("unpaid", True)}
            play(other, keeps_annals=False)
            unpaid.update(
                {u.regent for u in world.units.by("unpaid", True)}
                | {r for id, r in owing.items() if id not in world.units}
            )
            for regent in world.regents:
                for resource in game.ruleset.resources:
                    ends[regent.id][resource.id].append(other.funds(regent.id, resource.id))
        done += 1
    outlooks = {
        regent.id: Outlook(
            {id: _spread(values) for id, values in ends[regent.id].items()}, unpaid[regent.id] / done
        )
        for regent in world.regents
        if viewer in (None, regent.id)
    }
    return outlooks, done


def _spread(values: list[Decimal]) -> Spread:
    values.sort()
    return Spread(values[len(values) // 20], values[len(values) // 2], values[-1 - len(values) // 20])
