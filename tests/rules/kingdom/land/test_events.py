import pytest

from demesne.engine import View
from demesne.model.snapshot import past_world
from demesne.rules.kingdom.land.random_events import EVENTS, Crisis, StoryEvent
from demesne.rules.kingdom.land.works import BUILDINGS, IMPROVEMENTS, Building, Improvement


def plan(table, **story):
    StoryEvent(regent=table.regent("Wirt").id, **story).save(table.game)


def test_an_event_comes_in_a_quarter_of_months_and_three_quarters_after_a_quiet_one(table):
    quiet = []
    for roll in (26, 76, 75, 26, 75, 25):
        table.play(event_chance=roll, event=1)
        quiet.append("A quiet month" in table.log())
    assert quiet == [True, True, False, True, False, False]


def test_an_event_comes_only_where_it_has_what_it_needs(table):
    table.play(event_chance=1, event=1)
    assert "Fat year" not in table.log()
    table.improve("Birch", "farm")
    table.play(event_chance=1, event=1, event_size=4)
    assert "Fat year in Birch" in table.log()
    assert table.points("Fat year") == 4


def test_a_bad_event_is_averted_by_its_check(table):
    plan(table, event="flood")
    table.play(event_check=12)
    assert "Stability check passed" in table.log()
    assert table.points("Flood") == 0


def test_a_lasting_event_strikes_each_month_until_its_check_is_passed(table):
    plan(table, event="brigands")
    losses = []
    for roll in (11, 11, 12, 1):
        table.play(event_check=roll, event_size=3)
        losses.append(table.points("Brigands"))
    assert losses == [-3, -3, 0, 0]
    assert not Crisis.all(table.game)


def test_a_change_to_an_attribute_lasts_its_months(table):
    plan(table, event="ballad")
    loyalty = []
    for _ in range(3):
        table.play()
        loyalty.append(table.attributes()[1])
    assert loyalty == [2, 2, 0]


def test_a_fire_takes_a_building_and_spares_the_farm(table):
    table.settle("Birch", "smithy")
    table.improve("Birch", "farm")
    plan(table, event="fire")
    table.play(event_check=1)
    assert (len(Building.all(table.game)), len(Improvement.all(table.game))) == (0, 1)


def test_a_story_event_waits_unseen_for_its_turn(table):
    plan(
        table, title="The stag lord", text="He wants tribute.", turn=2, build_points=-5, unrest=2, province=2
    )
    assert not len(View(table.game, table.regent("Wirt").id).world.effects)
    table.play(stability=20)
    assert "stag" not in table.log()
    table.play(stability=20)
    assert "The stag lord in Birch. He wants tribute." in table.log()
    assert (table.points("stag"), table.unrest()) == (-5, 2)


def test_players_cannot_tell_a_story_event_from_a_random_one(table):
    def as_the_player_sees_it():
        past = type(table.game)(past_world(table.world, 1), table.game.ruleset)
        seen = View(past, table.regent("Wirt").id).world
        return list(seen.log), list(seen.ledger), list(seen.regents), list(seen.effects)

    with table.world.trial():
        table.play(event_chance=1, event=1)
        random = as_the_player_sees_it()
    plan(table, event="buried_hoard")
    table.play()
    assert as_the_player_sees_it() == random


def test_each_of_at_least_30_events_can_come_and_does_something(table):
    events = table.game.figures[EVENTS]
    assert len(events) >= 30
    assert {e.needs for e in events.values()} <= {"", "settlement", *table.game.figures[IMPROVEMENTS]}
    table.settle("Alder", next(iter(table.game.figures[BUILDINGS])))
    table.improve("Alder", *table.game.figures[IMPROVEMENTS])
    table.regent("Wirt", unrest=4)

    def outcome(key):
        with table.world.trial():
            if key:
                plan(table, event=key, province=1)
            table.play(event_check=1)
            return table.funds("Wirt", "build_points"), table.unrest(), len(table.world.effects)

    quiet = outcome(None)
    assert [key for key in events if outcome(key) == quiet] == []


@pytest.mark.parametrize("table", [{"event_chance": {"usual": 0}}], indirect=True)
def test_house_rules_can_still_the_dice(table):
    table.play(event_chance=1)
    assert "A quiet month" in table.log()
