"""Random legal orders for any ruleset, drawn from what its menus and forms would offer."""

from decimal import Decimal
from functools import cache
from random import Random

from demesne.campaign.founding import found
from demesne.engine import ActiveEffect, Amount, Flag, Game, Money, Offer, Ref, Spot, Text
from demesne.engine.agreements import Fealty
from demesne.engine.planning import quote_drafts
from demesne.engine.turn import play
from demesne.geo.generate import generate_world
from demesne.model import Order, World
from demesne.model.integrity import faults


def generated(ruleset, provinces=30, seed=1):
    game, _ = found("Test", ruleset, seed, generate_world(provinces, seed), populated=True)
    game.accepts_proposals = True
    return game


def played_game(ruleset, seed=1):
    """A fresh copy of a small world after some turns in which rich regents have tried everything."""
    played = _played(ruleset, seed)
    world = World(played.world.tables.values())
    return accepting(Game(world, played.ruleset))


def accepting(game):
    game.accepts_proposals = True
    return game


@cache
def _played(ruleset, seed):
    game = generated(ruleset, 20, seed)
    for regent in game.world.regents:
        game.world.update(regent, player="Someone" * (regent.id % 2))
        game.receive(
            regent.id, {resource.id: Decimal(300) for resource in game.ruleset.resources}, "Windfall"
        )
    play_at_random(game, turns=4, tries=25, seed=seed)
    return game


def assert_no_reference_dangles(game):
    """And every trait is declared, with its type."""
    world = game.world
    assert not list(faults(world, (row for table in world.tables.values() for row in table)))
    effects = ActiveEffect.all(game)
    assert len(effects) == len(world.effects)
    for effect in effects:
        assert effect.describe(game)
        for declared in (effect, game.action_of(effect.order)) if isinstance(effect, Offer) else (effect,):
            for name, param in declared.params().items():
                if isinstance(param, Ref):
                    param.check(game, getattr(declared, name))
    for kind, fields in game.ruleset.fields.items():
        params = {field.name: field.param for field in fields}
        for thing in world.tables[kind.table]:
            for name, value in thing.traits.items():
                params[name].check(game, value)
    for regent in world.regents:
        assert [oath.partner for oath in Fealty.all(game, regent=regent.id)] == [regent.liege] * bool(
            regent.liege
        )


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


def random_order(game, random, regent, action):
    """A draft of the action with a quote that allows it, or None if a few tries find none."""
    quotes = quote_drafts(game, random_drafts(game, random, regent, action))
    return next((quoted for quoted in quotes if quoted.quote.ok), None)


def random_drafts(game, random, regent, action, tries=3):
    drafts = []
    for _ in range(tries):
        spot = None if action.on == "regent" else _spot(game, random, regent)
        if offers := list(action.offers(game, regent, spot)):
            args = _completed(game, random, regent, action, random.choice(offers), spot)
            drafts.append(
                Order(regent=regent, action=action.id, args=args, **_extras(game, random, regent, action))
            )
    return drafts


def _spot(game, random, regent):
    world = game.world
    haunts = [
        [province.id for province in world.provinces.by("ruler", regent)],
        [holding.province for holding in world.holdings.by("regent", regent)],
        [unit.province for unit in world.units.by("regent", regent)],
    ]
    province = random.choice(random.choice([*filter(None, haunts)] or [[p.id for p in world.provinces]]))
    if random.random() < 0.2:
        province = _near(game, random, province)
    units = tuple(unit.id for unit in world.units.by("province", province) if unit.regent == regent)
    return Spot(province, _near(game, random, province), units[: random.choice((1, 99))])


def _near(game, random, province):
    return random.choice(game.world.neighbours(province) or [province])


def _completed(game, random, regent, action, args, spot):
    args = dict(args)
    for name, param in action.params().items():
        is_wanted = name not in action.defaults() or random.random() < 0.25
        if name in args or param.hidden or not is_wanted:
            continue
        if (value := _value(game, random, regent, param, args, spot)) is not None:
            args[name] = [value] if getattr(param, "many", False) else value
    return args


def _value(game, random, regent, param, args, spot):
    if isinstance(param, Ref) and param.table == "provinces" and spot and not param.among:
        return random.choice((spot.across, _near(game, random, spot.across)))
    if isinstance(param, Amount):
        return random.randint(param.low, min(param.high, param.low + 6))
    if isinstance(param, Money):
        return {random.choice(game.ruleset.resources).id: str(random.randint(1, 3))}
    if isinstance(param, Flag):
        return True
    if isinstance(param, Text):
        return random.choice(("Administration", "Strategy", "Orla", "Hesper", "Tam"))
    return random.choice(param.offered(game, regent, args) or [None])


def _extras(game, random, regent, action):
    extras = {}
    if (bids := game.terms(action).bids) and random.random() < 0.5:
        extras["bid"] = {random.choice(bids): Decimal(random.randint(1, 6))}
    if (lieutenants := game.world.characters.by("regent", regent)) and random.random() < 0.25:
        extras["agent"] = random.choice(lieutenants).id
    return extras
