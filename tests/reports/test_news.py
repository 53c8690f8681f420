from string import Formatter

import pytest

from demesne.campaign.ordering import queue_written
from demesne.campaign.refusals import tell_refusals
from demesne.engine.action import Action
from demesne.reports.chat import write_chat
from demesne.reports.editions import gazette, regent_report
from demesne.reports.happenings import Period
from demesne.rules import RULESET_IDS, load_ruleset
from demesne.rules.common.land.random_events import start_trouble


def chat(table, regent):
    return write_chat(regent_report(Period.of(table.game), table.regent(regent).id))


def take_in(table, text):
    tell_refusals(table.game, queue_written(table.game, text))


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_every_deed_that_others_hear_of_has_a_sentence_of_news(ruleset):
    for action in load_ruleset(ruleset).actions:
        if action.public or action.is_public is not Action.is_public:
            blanks = [name for _, name, _, _ in Formatter().parse(action.news) if name]
            assert blanks.count("regent") == 1, action.id
            assert set(blanks) <= {"regent", "result", *action.params()}, action.id
            assert not (action.private_result and "result" in blanks), action.id


def test_the_gazette_leads_with_the_war_and_reads_as_news(table):
    table.order("Wirt", "Rule law in Alder, bid 3 RP")
    table.order("Bensien", "Declare war on Wirt")
    table.play(check=20)
    news = gazette(Period.of(table.game)).sections[0].blocks
    assert [(block.title, [(row.label, *row.cells) for row in block.rows]) for block in news] == [
        ("Headlines, turn 1", [("", "Bensien declares war on Wirt.")]),
        (
            "Around the realms, turn 1",
            [("", "Wirt builds up the law holding in Alder. It rises to level 3.")],
        ),
    ]


@pytest.mark.parametrize("steps", [0, 2, 4])
def test_an_invaded_players_text_opens_with_the_invasion_however_far_the_next_turn_has_gone(table, steps):
    for _ in range(4):
        table.unit("Bensien", "knights", "Birch")
    table.world.remove(table.world.units[1])
    table.order("Bensien", "Declare war on Wirt", "Invade Alder with everything in Birch")
    table.order("Wirt", "Rule law in Alder")
    table.play()
    for _ in range(steps):
        table.play("step")
    opening = chat(table, "Wirt").split("\n\n")[1].splitlines()
    assert opening[:2] == ["What befell you, turn 1", "• Bensien is at war with Wirt."]
    assert "• Wirt's Alder is occupied by Bensien." in opening


def test_an_unanswered_event_is_told_with_its_harm_and_the_line_that_answers_it(table):
    start_trouble(table.game, table.regent("Wirt").id, table.province("Alder").id, "brigands")
    table.play()
    waiting = chat(table, "Wirt").split("Waiting for your answer\n")[1].splitlines()[0]
    assert waiting.startswith("• Brigands in Alder: each turn that it is left, it costs ")
    assert waiting.endswith('Write "Answer brigands in Alder".')


def test_a_refused_line_is_in_its_writers_report_until_it_is_mended(table):
    take_in(table, "Regent: Wirt\nRule temple in Alder\nMuster 2 wyverns in Alder")
    assert '✗ Not accepted: "Rule temple in Alder". ' in chat(table, "Wirt")
    take_in(table, "Regent: Wirt\nRule law in Alder")
    table.play()
    assert "Rule temple" not in chat(table, "Wirt")
    assert '✗ Not accepted: "Muster 2 wyverns in Alder". ' in chat(table, "Wirt")
    assert "wyverns" not in chat(table, "Bensien")


def test_two_routes_with_the_same_ends_are_listed_by_the_names_that_orders_use(table):
    for _ in range(2):
        table.route("Wirt", "Alder", "Birch")
    report = regent_report(Period.of(table.game), table.regent("Wirt").id)
    routes = next(block for part in report.sections for block in part.blocks if block.title == "Routes")
    assert [row.cells[0] for row in routes.rows] == ["route 1", "route 2"]


def test_the_victim_reads_the_deed_before_its_harm_and_what_the_battle_cost(table):
    for _ in range(5):
        table.unit("Bensien", "knights", "Birch")
    table.order("Bensien", "Declare war on Wirt", "Invade Alder with everything in Birch")
    table.game.accepts_proposals = True
    table.play()
    befell = chat(table, "Wirt").split("\n\n")[1]
    assert befell.index("Bensien invades Alder.") < befell.index("Alder is occupied")
    assert "The victors had 5 units: " in befell and "The beaten had 1 unit: " in befell
