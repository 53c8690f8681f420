"""Whatever is done to a regent concerns them, and heads their report."""

import pytest

from demesne.campaign import Campaign
from demesne.cli.state import state_json
from demesne.reports.editions import regent_report
from demesne.reports.happenings import Period
from table import Table


@pytest.fixture
def table():
    table = Table(event_roll={"most_unanswered": 0}, battle={"ask_gm": False})
    table.province("Alder", ruler="Wirt")
    table.province("Birch", ruler="Bensien", level=1)
    return table


def headlines(table, regent):
    events = state_json(table.game, table.regent(regent).id)["events"]
    return {e["kind"]: e for e in events if e["headline"] and table.regent(regent).id in e["concerns"]}


def test_a_war_concerns_the_enemy_and_opens_their_report(table):
    table.order("Wirt", "Declare war on Bensien")
    table.play()
    war = headlines(table, "Bensien")["war"]
    assert (war["regent"], war["text"]) == (1, "Wirt is at war with Bensien.")
    first = regent_report(Period.of(table.game), 2).sections[0]
    assert (first.title, first.blocks[0].rows[0].cells) == ("Headlines", ["Wirt declares war on Bensien."])
    assert headlines(table, "Duke") == {}


def test_a_contest_far_from_home_concerns_the_holder(table):
    table.hold("Wirt", "guild", "Ivy", 2)
    table.hold("Duke", "guild", "Ivy", 1)
    table.order("Wirt", "Contest guild of Duke in Ivy")
    table.play(check=20)
    contest = headlines(table, "Duke")["holding_contested"]
    assert (contest["province"], contest["regent"]) == (table.province("Ivy").id, 1)
    assert contest["text"] == "Duke's hold on the guild holding in Ivy is contested by Wirt."


def test_an_invasion_tells_of_the_battle_the_lost_unit_and_the_occupation(table):
    for _ in range(4):
        table.unit("Wirt", "knights", "Alder")
    table.unit("Bensien", "infantry", "Birch")
    table.order(
        "Wirt",
        "Declare war on Bensien",
        "Move units 1, 2, 3 and 4 to Birch",
        "Attack in Birch",
        "Occupy Birch",
    )
    table.play(battle=[6, 6, 6, 6, 1])
    told = headlines(table, "Bensien")
    assert told["unit_lost"]["text"] == "Bensien loses unit 5 (Infantry) in Birch."
    assert told["province_occupied"]["text"] == "Bensien's Birch is occupied by Wirt."
    assert told["battle"]["concerns"] == (1, 2)


def test_a_province_that_is_invested_is_lost_to_its_ruler(table):
    table.regent("Wirt", character_class="priest")
    table.province("Birch", occupier="Wirt")
    table.unit("Wirt", "infantry", "Birch")
    table.order("Wirt", "Invest province Birch")
    table.play(check=20)
    assert headlines(table, "Bensien")["province_lost"]["text"] == "Bensien loses Birch to Wirt."


def test_what_a_regent_does_to_their_own_is_no_headline(table):
    table.unit("Wirt", "infantry", "Alder")
    table.order("Wirt", "Disband unit 1")
    table.play()
    assert headlines(table, "Wirt") == {}


def test_what_the_gm_deletes_is_told_to_its_owner(table, tmp_path):
    unit = table.unit("Duke", "archers", "Elm")
    with Campaign.create(tmp_path / "game", table.game) as campaign, campaign.edit("Delete") as game:
        game.world.remove(unit)
    assert headlines(table, "Duke")["unit_lost"]["text"] == "Duke loses unit 1 (Archers) in Elm."
