"""Seasons or months of random legal orders on a generated world."""

from random import Random

from demesne.campaign.founding import found
from demesne.engine import Amount, Flag, Money, Spot, Text
from demesne.engine.planning import quote_drafts
from demesne.engine.turn import play
from demesne.geo.generate import generate_world
from demesne.model import Order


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
                drafts = _drafts(game, random, regent.id, action)
                if legal := [order for order, quote in quote_drafts(game, drafts) if quote.ok]:
                    game.world.put(random.choice(legal))
        turn = game.turn
        while game.turn == turn:
            play(game, "step")
            succeeded |= {order.action for order in game.world.orders.by("status", "succeeded")}
    return succeeded


def _drafts(game, random, regent, action):
    world = game.world
    homes = [p.id for p in world.provinces.by("ruler", regent)]
    homes += [holding.province for holding in world.holdings.by("regent", regent)]
    drafts = []
    for _ in range(1 if action.on == "regent" else 3):
        home = random.choice(homes or [province.id for province in world.provinces])
        other = random.choice(world.neighbours(home) or [home])
        units = tuple(unit.id for unit in world.units.by("regent", regent)[:1])
        spot = Spot(random.choice((home, home, other)), other if action.on == "border" else None, units)
        for args in action.offers(game, regent, None if action.on == "regent" else spot):
            for name, param in action.params().items():
                wanted = name not in action.defaults() or random.random() < 0.5
                if name not in args and not param.hidden and wanted:
                    args[name] = _value(game, random, regent, param, args, (home, other))
            given = {name: value for name, value in args.items() if value is not None}
            drafts.append(Order(regent=regent, action=action.id, args=given))
    return drafts


def _value(game, random, regent, param, args, near):
    if isinstance(param, Text):
        return "Something"
    if isinstance(param, Flag):
        return True
    if isinstance(param, Money):
        return {game.ruleset.resources[0].id: "1"}
    if isinstance(param, Amount):
        return min(max(random.choice((1, 2, 4, 2000)), param.low), param.high)
    options = near if getattr(param, "table", "") == "provinces" else param.offered(game, regent, args)
    value = random.choice(options) if options else None
    return [value] if value and getattr(param, "many", False) else value
