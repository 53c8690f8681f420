"""What becomes of a world in which stewards run every regent.

    python tests/benchmarks/living_worlds.py [--seeds N] [--provinces N] [--turns N] [RULESET...]

A regent is idle who gives no order for three turns running, yet could pay for one in their own land.
A treasury is counted in turns of income before charges, at the end.
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, product
from statistics import median

from demesne.campaign.founding import found
from demesne.campaign.offers import offers_at
from demesne.engine import Spot
from demesne.engine.stewards import TEMPERAMENTS, give_orders, income_of
from demesne.engine.turn import play
from demesne.geo.generate import generate_world
from demesne.render.modes import pairs
from demesne.reports.possessions import domain_of
from demesne.rules import RULESET_IDS


def could_act(game, regent):
    actions = [action for action in game.actions.values() if action.on == "province"]
    offers = (offer for id in domain_of(game, regent) for offer in offers_at(game, regent, Spot(id), actions))
    return any(
        offer.quote and offer.quote.ok and offer.quote.price and offer.quote.chance for offer in offers
    )


def live(ruleset, seed, provinces, turns):
    game, _ = found("Trial", ruleset, seed, generate_world(provinces, seed), populated=True)
    world, game.accepts_proposals = game.world, True
    for regent, temperament in zip(list(world.regents), cycle(TEMPERAMENTS)):
        world.update(regent, steward=temperament)
    wars, changes, resting, idle, unpaid = 0, 0, Counter(), set(), set()
    for _ in range(turns):
        give_orders(game, list(world.regents.ids))
        for id in world.regents.ids:
            resting[id] = 0 if world.orders.by("regent", id) else resting[id] + 1
            if resting[id] >= 3 and id not in idle and could_act(game, id):
                idle.add(id)
        at_war, rulers = pairs(game, "war"), [province.ruler for province in world.provinces]
        play(game, keeps_annals=False)
        wars += len(pairs(game, "war") - at_war)
        changes += sum(before != now.ruler for before, now in zip(rulers, world.provinces, strict=True))
        unpaid |= {unit.regent for unit in world.units if unit.unpaid}
    first, *others = game.ruleset.resources
    hoards = [
        game.funds(one.id, first.id) / income for one in world.regents if (income := income_of(game, one))
    ]
    most = max((game.funds(one.id, other.id) for one in world.regents for other in others), default=0)
    return wars, changes, len(idle), len(unpaid), len(world.regents), float(median(hoards)), int(most)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rulesets", nargs="*", default=RULESET_IDS)
    for name, default in (("seeds", 3), ("provinces", 200), ("turns", 40), ("workers", 2)):
        parser.add_argument(f"--{name}", type=int, default=default)
    asked = parser.parse_args()
    print("| Rules | Seed | Wars | Changes of hands | Idle | Ever unpaid | Regents | Treasury | Most RP |")
    print("|---" * 9 + "|")
    games = list(product(asked.rulesets, range(asked.seeds), [asked.provinces], [asked.turns]))
    with ProcessPoolExecutor(asked.workers) as pool:
        for (ruleset, seed, *_), figures in zip(
            games, pool.map(live, *zip(*games, strict=True)), strict=True
        ):
            print(
                f"| `{ruleset}` | {seed} | {' | '.join(f'{round(one, 1):,}' for one in figures)} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
