"""Nobody gains by the order of the mail, or by doing and undoing."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from demesne.campaign.ordering import queue_written
from demesne.engine import Game, Spot
from demesne.engine.execution import carry_out
from demesne.engine.planning import enqueue
from demesne.engine.turn import play
from demesne.engine.wording import write_order
from demesne.model import World
from demesne.model.snapshot import past_world
from demesne.rules import RULESET_IDS
from random_play import accepting, played_game, random_order

THINGS = {"provinces": "ruler", "holdings": "regent", "units": "regent", "routes": "regent"}


def copy(game):
    return accepting(Game(World(game.world.tables.values()), game.ruleset))


def owned(game, regent):
    """Without ids and bookkeeping, which may differ."""
    things = Counter(
        repr(replace(thing, id=0, traits={}))
        for table, owner in THINGS.items()
        for thing in game.world.tables[table].by(owner, regent)
    )
    return things, repr(replace(game.world.regents[regent], treasury={}, traits={}))


def outcome(game):
    events = sorted(event.text for event in past_world(game.world, game.turn - 1).log)
    return events, [(regent.treasury, owned(game, regent.id)) for regent in game.world.regents]


def random_mail(game, random):
    """Each regent's lines. They were drawn one after another, so many bear on the others'."""
    game, mail = copy(game), {regent.name: [] for regent in game.world.regents}
    for _ in range(30):
        for regent in game.world.regents:
            action = random.choice(list(game.actions.values()))
            if quoted := random_order(game, random, regent.id, action):
                mail[regent.name].append(write_order(game, game.world.put(quoted.order)))
    return mail


@pytest.mark.parametrize("ruleset", RULESET_IDS)
@pytest.mark.parametrize("seed", [1, 2])
def test_reordering_the_lines_of_different_regents_changes_nothing(ruleset, seed):
    start, random, results = played_game(ruleset), Random(seed), []
    mail = random_mail(start, random)
    writers = [name for name, lines in mail.items() for _ in lines]
    for names in (writers, writers[::-1], random.sample(writers, len(writers))):
        game, lines = copy(start), {name: iter(lines) for name, lines in mail.items()}
        reviewed = queue_written(game, "".join(f"Regent: {name}\n{next(lines[name])}\n" for name in names))
        quotes = sorted(
            (name, one.written.text, one.quote.ok, str(one.quote.ok and (one.quote.price, one.quote.chance)))
            for name, one in zip(names, reviewed, strict=True)
        )
        play(game)
        results.append((quotes, *outcome(game)))
    assert len(writers) > 10
    for part in zip(*results, strict=True):
        assert part[0] == part[1] == part[2]


def round_trips(start, random, regent):
    """Games in which two certain orders of the regent's leave their things and court as they were."""
    before = owned(start, regent)
    for first in start.actions.values():
        done = copy(start)
        quoted = random_order(done, random, regent, first)
        if not quoted or quoted.quote.chance < 1:
            continue
        done.world.put(quoted.order)
        ahead = played_alone(done)
        if owned(ahead, regent) == before:
            continue
        place = ahead.action_of(quoted.order).where(ahead)
        new = tuple(id for id in ahead.world.units.ids - start.world.units.ids)
        for second in start.actions.values():
            spot = Spot(place, units=new) if place and second.on != "regent" else None
            for args in list(second.offers(ahead, regent, spot))[:4]:
                game = copy(done)
                order, quote = enqueue(
                    game, replace(quoted.order, id=0, action=second.id, args=args, **PLAIN)
                )
                if quote.ok and quote.chance == 1 and owned(played_alone(game), regent) == before:
                    yield game, f"{write_order(game, quoted.order)}; {write_order(game, order)}"


PLAIN = {"bid": {}, "agent": None, "round": 0, "slots": (), "position": 0}


def played_alone(game):
    """The queued orders, without the rest of the turn."""
    game = copy(game)
    for order in sorted(game.world.orders, key=lambda order: order.position):
        with game.step(str(order.position)):
            carry_out(game, order)
    return game


def worth(game, regent):
    world = game.world
    levels = (*world.provinces.by("ruler", regent), *world.holdings.by("regent", regent))
    return sum(one.level for one in levels), len(world.units.by("regent", regent))


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_doing_and_undoing_neither_pays_nor_harms_a_rival(ruleset):
    start, random = played_game(ruleset), Random(1)
    play(idle := copy(start))
    for regent in sorted(start.world.regents, key=lambda one: worth(start, one.id))[-2:]:
        for game, orders in round_trips(start, random, regent.id):
            rivals = [one.id for one in start.world.regents if one.id != regent.id]
            assert [worth(played_alone(game), id) for id in rivals] == [worth(start, id) for id in rivals], (
                orders
            )
            play(game)
            for resource in game.ruleset.resources:
                assert game.funds(regent.id, resource.id) <= idle.funds(regent.id, resource.id), orders
