"""How a steward fares against ordering at random and doing nothing.

    python tests/benchmarks/stewards.py [SEEDS] [RULESET...]

Each seed generates a small world, which is played three times for 20 turns. One regent, a different
one for each seed, is run in each of the three ways; the others give no orders. `living_worlds.py` has every
regent act.
"""

import sys
from random import Random

from demesne.campaign.founding import found
from demesne.engine import Spot
from demesne.engine.drafts import missing
from demesne.engine.planning import enqueue
from demesne.engine.stewards import TEMPERAMENTS, give_orders
from demesne.engine.turn import play
from demesne.geo.generate import generate_world
from demesne.model import Order
from demesne.rules import RULESET_IDS

TURNS = 20
PROVINCES = 18


def score(game, regent):
    """Province and holding levels or, where there are none, hexes and buildings."""
    world = game.world
    provinces = world.provinces.by("ruler", regent)
    if len(world.holdings):
        return sum(row.level for row in (*provinces, *world.holdings.by("regent", regent)))
    hexes = {province.id for province in provinces}
    return len(hexes) + sum(effect.province in hexes for effect in world.effects.by("kind", "building"))


def order_at_random(game, regent, random):
    """Up to three legal orders that a right-click on the regent's own ground would offer."""
    world = game.world
    places = [p.id for p in world.provinces.by("ruler", regent)]
    places += [holding.province for holding in world.holdings.by("regent", regent)]
    places += [other for id in places for other in world.neighbours(id)[:1]]
    actions, queued = [action for action in game.actions.values() if action.on == "province"], 0
    for _ in range(60 if places else 0):
        action = random.choice(actions)
        offers = [
            a for a in action.offers(game, regent, Spot(random.choice(places))) if not missing(action, a)
        ]
        if offers and queued < 3:
            queued += enqueue(
                game, Order(regent=regent, action=action.id, args=random.choice(offers))
            ).quote.ok


def play_game(ruleset, seed, atlas, way, turns=TURNS):
    """The regent's final score, and whether their troops ever went unpaid."""
    game, _ = found("Trial", ruleset, seed, atlas, populated=True)
    game.accepts_proposals = True
    regent, random, bankrupt = list(game.world.regents)[seed % len(game.world.regents)], Random(seed), False
    game.world.update(regent, steward=list(TEMPERAMENTS)[seed % len(TEMPERAMENTS)])
    for _ in range(turns):
        if way == "steward":
            give_orders(game, [regent.id])
        elif way == "random":
            order_at_random(game, regent.id, random)
        play(game, keeps_annals=False)
        bankrupt |= any(unit.unpaid for unit in game.world.units.by("regent", regent.id))
    return score(game, regent.id), bankrupt


def main(seeds, rulesets):
    atlases = [generate_world(PROVINCES, seed) for seed in range(seeds)]
    print("| Rules | Beats random | Beats idle | Unpaid troops | Mean score: steward, random, idle |")
    print("|---|---|---|---|---|")
    for ruleset in rulesets:
        games = [
            [play_game(ruleset, seed, atlas, way) for way in ("steward", "random", "idle")]
            for seed, atlas in enumerate(atlases)
        ]
        wins = [sum(game[0][0] > game[other][0] for game in games) for other in (1, 2)]
        means = ", ".join(f"{sum(game[way][0] for game in games) / seeds:.0f}" for way in range(3))
        counts = " | ".join(f"{count} of {seeds}" for count in (*wins, sum(game[0][1] for game in games)))
        print(f"| `{ruleset}` | {counts} | {means} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 20, sys.argv[2:] or RULESET_IDS)
