from dataclasses import replace
from hashlib import blake2b

from demesne.engine import Dice
from demesne.engine.dice import Roller
from demesne.engine.phases import EachRegent
from demesne.engine.rulings import file_answer
from demesne.engine.turn import play
from demesne.model import Answer
from table import Table


def test_a_phase_that_stops_for_rulings_deals_with_each_regent_once():
    def reward(game, regent):
        gold = 1 if regent.name == "Wirt" else game.ask("How much?").value
        game.receive(regent.id, {"gold": gold}, "Reward")

    table = Table()
    table.game.ruleset = replace(table.game.ruleset, phases=(EachRegent("rewards", "Rewards", reward),))
    for done, gold in (((1,), 20), ((1, 2), 300)):
        play(table.game)
        assert table.world.clock.done == done
        file_answer(table.game.world, Answer(gold))
    play(table.game)
    assert [table.funds(name) for name in ("Wirt", "Bensien", "Duke")] == [101, 120, 400]
    assert (table.game.turn, table.world.clock.done) == (2, ())


def test_each_die_is_the_hash_of_what_it_is_for():
    """Rewinding an old campaign replays its turns, so this must never change."""

    def die(number):
        return int(blake2b(f"7/2/income/tax/5/{number}".encode(), digest_size=8).hexdigest(), 16) % 100 + 1

    dice = Roller()
    dice.begin("7/2/income")
    assert dice.roll(Dice(2, 100, 3), "tax", 5) == die(1) + die(2) + 3
    dice.roll(Dice(1, 100), "tax", 6)
    assert dice.roll(Dice(1, 100), "tax", 5) == die(3)
