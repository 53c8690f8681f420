"""What the annals tell: how regents fared, and each province's chronicle."""

from collections import Counter, defaultdict
from typing import NamedTuple

from demesne.engine import Game, View
from demesne.model import Event, Regent, World
from demesne.model.snapshot import past_world

_BOOKKEEPING = ("Brought forward", "Set by the GM", "Starting treasury")


class Standing(NamedTuple):
    """None for what the viewer does not know."""

    treasury: float | None
    income: float | None
    power: float | None
    """The levels of provinces and holdings; a province with none counts one."""


class History(NamedTuple):
    standings: dict[int, dict[int, Standing]]
    """By regent, then by turn."""
    chronicles: dict[int, list[tuple[int, Event]]]
    """By province, each entry with its turn."""


def power(world: World) -> Counter[int]:
    levels = Counter[int]()
    for province in world.provinces:
        if province.ruler:
            levels[province.ruler] += max(province.level, 1)
    for holding in world.holdings:
        levels[holding.regent] += holding.level
    return levels


def history(game: Game, viewer: int | None = None) -> History:
    """As the GM knows it, unless a viewer is given."""
    found = History(defaultdict(dict), defaultdict(list))
    for annal in game.world.annals:
        only = None if viewer else {"regents", "provinces", "holdings", "ledger", "log"}
        past = Game(past_world(game.world, annal.id, only), game.ruleset)
        past = View(past, viewer) if viewer else past
        levels = power(past.world)
        for regent in past.world.regents:
            found.standings[regent.id][annal.id] = _standing(past, regent, levels[regent.id])
        for event in past.world.log:
            if event.province:
                found.chronicles[event.province].append((annal.id, event))
    return found


def _standing(past: Game, regent: Regent, levels: int) -> Standing:
    money, holdings = past.ruleset.resources[0].id, past.world.holdings.by("regent", regent.id)
    lines = (line for line in past.world.ledger.by("regent", regent.id) if line.resource == money)
    income = sum(
        line.amount for line in lines if line.amount > 0 and not line.reason.startswith(_BOOKKEEPING)
    )
    purse = (
        (float(past.funds(regent.id, money)), float(income))
        if past.knows(regent, "treasury")
        else (None, None)
    )
    return Standing(
        purse[0], purse[1], levels if all(past.knows(holding, "level") for holding in holdings) else None
    )
