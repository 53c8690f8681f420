"""Seasons or months of random legal orders on a generated world."""

from random import Random

from demesne.campaign.founding import found
from demesne.engine.turn import play
from demesne.geo.generate import generate_world
from rules.random_play import random_order


def generated(ruleset, provinces=30, seed=1):
    game, _ = found("Test", ruleset, seed, generate_world(provinces, seed), populated=True)
    game.accepts_proposals = True
    return game


def play_at_random(game, turns, tries=8, seed=1):
    """Returns the ids of the actions that succeeded."""
    random, succeeded = Random(seed), set()
    for _ in range(turns):
        for regent in game.world.regents:
            for action in random.choices(list(game.actions.values()), k=tries):
                if quoted := random_order(game, random, regent.id, action):
                    game.world.put(quoted.order)
        turn = game.turn
        while game.turn == turn:
            play(game, "step")
            succeeded |= {order.action for order in game.world.orders.by("status", "succeeded")}
    return succeeded
