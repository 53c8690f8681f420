import pytest

from demesne.engine import View
from demesne.engine.accounts import outlook
from random_play import generated, play_at_random

pytestmark = pytest.mark.parametrize("ruleset", ["ruins", "kingdom"])


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_generated_world_is_legal_and_solvent(ruleset, seed):
    game = generated(ruleset, 40, seed)
    assert not list(game.ruleset.breaches(game))
    money = game.ruleset.resources[0].id
    for regent in game.world.regents:
        assert sum(e.amount for e in outlook(game, regent) if e.resource == money) >= 0


def test_twenty_turns_of_random_orders_keep_the_world_legal(ruleset):
    game = generated(ruleset, 20)
    assert len(play_at_random(game, 20, tries=4)) >= 12
    assert not list(game.ruleset.breaches(game))
    assert all(amount >= 0 for regent in game.world.regents for amount in regent.treasury.values())
    view = View(game, 1)
    assert list(view.ruleset.regent_sheets(view, view.world.regents[1])) == list(
        game.ruleset.regent_sheets(game, game.world.regents[1])
    )
