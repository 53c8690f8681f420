"""What holds under every ruleset, whatever legal orders are given."""

from collections import Counter, defaultdict
from decimal import Decimal
from functools import cache
from random import Random

import pytest

from demesne.campaign.founding import found
from demesne.engine import Due, View, total
from demesne.engine.accounts import charges, outlook
from demesne.engine.execution import carry_out
from demesne.engine.records import revise
from demesne.engine.turn import play
from demesne.engine.wording import write_order
from demesne.formats.order_line import read_order
from demesne.geo.generate import generate_world
from demesne.model.snapshot import past_world
from demesne.rules import RULESET_IDS
from demesne.rules.common.diplomacy.clauses import Tribute
from demesne.rules.common.land.projects import Project, later_gold
from demesne.rules.kingdom.land.works import Settlement
from random_play import assert_no_reference_dangles, played_game, random_order
from rule_cases import Player, read_cases

TURNS = 4
ACTIONS_TRIED = 12
"""By each regent in each turn."""


@cache
def atlas(seed):
    return generate_world(20, seed)


def new_game(ruleset, seed):
    game, _ = found("Random", ruleset, seed, atlas(seed), populated=True)
    game.accepts_proposals = True
    for regent in game.world.regents:
        game.receive(regent.id, {game.ruleset.resources[0].id: Decimal(30)}, "Windfall")
    return game


def legal_orders(game, random, tries):
    for regent in game.world.regents:
        for action in random.sample(list(game.actions.values()), min(tries, len(game.actions))):
            with game.world.recording() as changes:
                quoted = random_order(game, random, regent.id, action)
            assert not changes.changes, f"quoting {action.id} changed the world"
            if quoted:
                yield quoted


def assert_sound(game):
    world = game.world
    for regent in world.regents:
        balance = defaultdict(Decimal)
        for line in world.ledger.by("regent", regent.id):
            balance[line.resource] += line.amount
        assert total(balance) == total(regent.treasury)
    levels = Counter()
    for holding in world.holdings:
        levels[holding.province, holding.type] += holding.level
    for (province, type), level in levels.items():
        assert level <= game.ruleset.holding_cap(game, world.provinces[province], type)
    assert_no_reference_dangles(game)


def assert_as_quoted(game, order, quote):
    world, text = game.world, write_order(game, order)
    lines, entries, effects = world.ledger.last_id, world.log.last_id, set(world.effects.ids)
    with game.step(text):
        carry_out(game, world.put(order))
    charged = [line for line in world.ledger if line.id > lines and line.reason == text and line.amount < 0]
    assert total(*({line.resource: -line.amount} for line in charged)) == total(quote.cost), text
    entry = world.log[entries + 1]
    assert "not carried out" not in entry.text
    if quote.check and entry.roll:
        roll, needed = entry.roll.split(", needed ")
        assert needed == quote.check.describe_need(), text
        assert entry.success <= quote.check.judge(int(roll)).success, text
        assert entry.success == quote.check.judge(int(roll)).success or "GM" in str(quote.notes), text
    elif quote.chance == 0:
        assert not entry.success, text
    for works in (one for one in Project.all(game) if one.id not in effects):
        assert works.price == later_gold(quote) or quote.notes, text


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_books_balance_and_caps_hold_through_turns_of_random_orders(ruleset, seed=1, turns=TURNS):
    game, random, given = new_game(ruleset, seed), Random(seed), 0
    assert_sound(game)
    for turn in range(1, turns + 1):
        for order, _ in legal_orders(game, random, ACTIONS_TRIED):
            given += bool(game.world.put(order))
        while game.turn == turn:
            play(game, "round")
            assert_sound(game)
        assert not list(game.ruleset.breaches(game))
    assert given >= turns
    for regent in game.world.regents:
        assert all(
            other.id == regent.id or not other.treasury for other in View(game, regent.id).world.regents
        )


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_every_action_is_charged_and_rolled_as_quoted_and_reads_back_as_written(ruleset, seed=2):
    """An action that random play does not reach needs a rule case, which checks the same."""
    seen = set()
    for game in (new_game(ruleset, seed), played_game(ruleset)):
        for order, quote in legal_orders(game, Random(seed), len(game.actions)):
            text = write_order(game, order)
            assert write_order(game, read_order(game, order.regent, text)) == text
            with game.world.trial():
                game.ruleset.foresee(game, order.regent)
                assert_as_quoted(game, order, quote)
            seen.add(order.action)
    for case in read_cases():
        if ruleset in case.rulesets:
            seen |= Player(ruleset).play(case).as_quoted
    assert not sorted(set(game.actions) - seen)


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_the_upkeep_takes_what_the_outlook_said_it_would(ruleset):
    """With no orders, and leaving aside what is rolled."""
    game = played_game(ruleset)
    for regent in game.world.regents:
        game.receive(
            regent.id, {resource.id: Decimal(500) for resource in game.ruleset.resources}, "Windfall"
        )
    # Random play may leave nothing else to pay, as when a kingdom's farms feed its whole government.
    payer, partner, *_ = game.world.regents.ids
    Tribute(regent=payer, partner=partner, amount={game.ruleset.resources[0].id: Decimal(3)}).save(game)
    if ruleset == "kingdom":
        revise(game, game.world.regents[payer], {"holidays": 12})
        for town in Settlement.all(game):
            town.save(game, districts=town.districts + 5)
    fixed = (Due.DOMAIN, Due.COURT, Due.TROOPS, Due.SERVANTS, Due.TRIBUTE, Due.DEBTS)
    sources = {
        (r.id, c.source) for r in game.world.regents for c in charges(game, r) if c.due in fixed and c.price
    }
    expected = {(r.id, *line[:2]): line.amount for r in game.world.regents for line in outlook(game, r)}
    play(game)
    paid = Counter()
    for line in past_world(game.world, game.turn - 1).ledger:
        paid[line.regent, line.reason, line.resource] += line.amount
    assert sources
    assert {key: paid[key] for key in expected if key[:2] in sources} == {
        key: amount for key, amount in expected.items() if key[:2] in sources
    }
