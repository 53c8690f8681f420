"""From wherever random play leads, a regent can act, and whatever has begun can end."""

from random import Random

import pytest

from demesne.engine import ActiveEffect, Spot
from demesne.engine.planning import enqueue
from demesne.engine.records import fields_of
from demesne.engine.turn import play
from demesne.model import Order, Regent
from demesne.rules import RULESET_IDS
from demesne.rules.common.court.succession import is_dead
from random_play import generated, play_at_random, random_order

ENDINGS = (
    *("make_peace", "repay", "default_on_loan", "relent", "drop_claim"),
    *("release_holding", "clear_occupation"),
)
"""The orders that the regents give, when they want all to end."""
PATIENCE = 40


def living(game):
    return [regent for regent in game.world.regents if not is_dead(regent)]


def can_act(game, regent):
    random = Random(regent.id)
    return any(random_order(game, random, regent.id, action) for action in game.actions.values())


def unfinished(game):
    kinds = ("war", "loan", "province_contest", "claim", "blood_challenge", "interregnum", "anarchy")
    left = [one.describe(game) for one in ActiveEffect.all(game) if one.kind in kinds]
    return left + [f"Contested: {one}" for one in game.world.holdings if one.contested]


def order_endings(game, regent):
    spots = [None, *(Spot(province.id) for province in game.world.provinces)]
    for action in (game.actions[id] for id in ENDINGS if id in game.actions):
        for args in (args for spot in spots for args in action.offers(game, regent.id, spot)):
            enqueue(game, Order(regent=regent.id, action=action.id, args=args))
        if quoted := random_order(game, Random(game.turn), regent.id, action):
            game.world.put(quoted.order)


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_after_forty_turns_everyone_can_act_and_every_quarrel_can_end(ruleset, seed=1):
    game = generated(ruleset, 12, seed)
    for decade in range(4):
        play_at_random(game, turns=10, tries=6, seed=seed + decade)
        assert all(can_act(game, regent) for regent in living(game))
        if decade == 2 and "dead" in fields_of(game, Regent):
            game.set_traits(living(game)[0], dead=True)
    for _ in range(PATIENCE):
        if not unfinished(game):
            break
        for regent in living(game):
            order_endings(game, regent)
        play(game)
    assert not unfinished(game)
