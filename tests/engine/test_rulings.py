"""A ruling is a form, and an answer stays with what it was given to."""

import pytest

from demesne.engine.agreements import agreements
from demesne.engine.rulings import file_answer
from demesne.engine.turn import play, waiting_form
from demesne.model import Answer
from table import Table

ATTACKER_WON, UNHURT, DESTROYED = 1, 0, 3


@pytest.fixture
def battle():
    table = Table(event_roll={"most_unanswered": 0})
    table.province("Birch", ruler="Bensien")
    for regent in ("Wirt", "Wirt", "Bensien"):
        table.unit(regent, "infantry", "Birch")
    table.order("Wirt", "Declare war on Bensien", "Attack in Birch")
    table.play()
    return table


def strengths(table):
    return {unit.id: unit.strength for unit in table.world.units}


def test_the_whole_battle_is_one_form_answered_once(battle):
    key = battle.world.clock.ruling.key
    form = waiting_form(battle.game, Answer(key=key, form={"choice": ATTACKER_WON})).form
    assert [(one.name, one.value) for one in form.questions[1:]] == [
        ("unit 1", 0),
        ("unit 2", 0),
        ("unit 3", 1),
    ]
    battle.play(
        answers=[Answer(key=key, form={"choice": ATTACKER_WON, "unit 1": 2, "unit 2": 0, "unit 3": 3})]
    )
    assert (strengths(battle), battle.game.turn) == ({1: 50, 2: 100}, 2)


def test_deleting_a_unit_between_answers_does_not_hand_its_fate_to_the_next(battle):
    battle.play(answers=[ATTACKER_WON, DESTROYED])
    battle.world.remove(battle.world.units[1])
    battle.play(answers=[UNHURT, DESTROYED])
    assert strengths(battle) == {2: 100}


def test_an_answer_about_a_unit_that_has_gone_is_not_used(battle):
    battle.play(answers=[ATTACKER_WON])
    battle.world.remove(battle.world.units[1])
    file_answer(battle.world, Answer(DESTROYED))
    play(battle.game)
    assert "unit 2" in battle.world.clock.ruling.question


def test_an_answer_is_not_used_for_an_order_that_was_changed_after_it_was_shown():
    table = Table(event_roll={"most_unanswered": 0})
    table.regent("Wirt", court=6)
    order = table.order("Wirt", "Demand tribute of 2 GB from Duke")
    table.play()
    table.world.update(order, args={**order.args, "tribute": {"gold": "15"}})
    file_answer(table.world, Answer(0))
    play(table.game)
    assert ("15 GB" in table.world.clock.ruling.question, agreements(table.game)) == (True, [])
