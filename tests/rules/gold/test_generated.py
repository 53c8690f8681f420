import pytest

from demesne.engine import ActiveEffect, View
from demesne.engine.accounts import outlook
from random_play import generated, play_at_random


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_generated_world_is_legal_solvent_and_trading(seed):
    game = generated("gold", 40, seed)
    assert not list(game.ruleset.breaches(game))
    assert {game.ruleset.trace_route(game, route).problem for route in game.world.routes} == {""}
    for regent in game.world.regents:
        assert sum(estimate.amount for estimate in outlook(game, regent)) >= 0
        assert game.world.characters.by("regent", regent.id)


def test_twenty_turns_of_random_orders_keep_the_world_legal_and_readable():
    game = generated("gold", 20)
    assert len(play_at_random(game, 20, tries=12)) >= 35
    assert not list(game.ruleset.breaches(game))
    assert all(game.funds(regent.id, "gold") >= 0 for regent in game.world.regents)
    for view in (game, View(game, 1), View(game, None)):
        assert all(effect.describe(view) for effect in ActiveEffect.all(view))
        assert any(outlook(view, regent) for regent in view.world.regents)
