import pytest

from demesne.engine import ActiveEffect, View
from demesne.engine.accounts import outlook
from random_play import generated, play_at_random


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_generated_world_is_legal_and_solvent(seed):
    game = generated("d20", 40, seed)
    assert not list(game.ruleset.breaches(game))
    assert not any(game.ruleset.trace_route(game, route).problem for route in game.world.routes)
    for regent in game.world.regents:
        assert sum(e.amount for e in outlook(game, regent) if e.resource == "gold") >= 0


def test_twenty_turns_of_random_orders_keep_the_world_legal():
    game = generated("d20", 20)
    assert len(play_at_random(game, 20)) >= 35
    assert not list(game.ruleset.breaches(game))
    assert all(amount >= 0 for regent in game.world.regents for amount in regent.treasury.values())
    view = View(game, 1)
    assert all(effect.describe(view) for effect in ActiveEffect.all(view))
    assert outlook(view, view.world.regents[1]) or view.world.regents[1].traits["dead"]
