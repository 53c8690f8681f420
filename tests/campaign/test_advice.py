import pytest

from benchmarks.stewards import play_game
from demesne.campaign.forecasting import forecast
from demesne.campaign.history import history
from demesne.campaign.map_editing import merge
from demesne.engine.stewards import propose
from demesne.geo.generate import generate_world
from demesne.model.snapshot import opening_world, past_world, rewind
from demesne.render.modes import changed_provinces
from demesne.rules import RULESET_IDS
from table import Table, state


@pytest.fixture
def table():
    table = Table()
    table.province("Alder", ruler="Wirt", level=6)
    table.hold("Wirt", "law", "Alder", 2)
    return table


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_a_steward_does_better_than_nothing_and_pays_the_troops(ruleset):
    atlas = generate_world(10, 0)
    (steward, bankrupt), (idle, _) = (
        play_game(ruleset, 0, atlas, way, turns=6) for way in ("steward", "idle")
    )
    assert steward > idle
    assert not bankrupt


def test_a_steward_cannot_act_on_secrets_and_changes_nothing(table):
    before = propose(table.game, 1)
    table.hold("Bensien", "law", "Alder", 4, secret=True)
    table.order("Bensien", "Oppose Wirt in Alder, bid 9 RP")
    start = state(table.world)
    assert propose(table.game, 1) == before
    assert state(table.world) == start
    assert any("Rule law in Alder" in proposal.text for proposal in before)


def test_a_steward_follows_house_rules(table):
    table.world.update(table.world.settings, house_rules={"actions": {"rule_holding": {"enabled": False}}})
    assert {proposal.order.action for proposal in propose(table.game, 1)}.isdisjoint({"rule_holding"})


def test_a_forecast_spans_the_dice_and_leaves_the_game_alone(table):
    table.regent("Duke", gold=0)
    table.unit("Duke", "knights", "Elm")
    start = state(table.world)
    outlooks, runs = forecast(table.game, runs=60)
    low, _, high = outlooks[1].treasury["gold"]
    assert runs == 60
    assert 102 <= low < high <= 109, "moderate tax at level 6 is d8+1, and two assets cost nothing"
    assert (outlooks[1].unpaid_risk, outlooks[3].unpaid_risk) == (0, 1)
    assert state(table.world) == start


def test_history_keeps_each_turn_with_its_own_map_and_can_go_back(table):
    table.order("Wirt", "Rule law in Alder")
    start = state(table.world)
    table.play(check=15, tax=4)
    merge(table.game, [1, 2])
    table.play(tax=5)
    past = past_world(table.world, 1)
    assert (len(past.shapes), len(table.world.shapes)) == (10, 9)
    assert list(changed_provinces(opening_world(table.world, 1), past)) == [1]
    standings, chronicles = history(table.game)
    assert standings[1][1] == (103, 4, 9)
    assert "rises to level 3" in chronicles[1][0][1].text
    rewind(table.world, 1)
    assert state(table.world)[0] == start[0]
