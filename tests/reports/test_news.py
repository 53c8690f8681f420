from string import Formatter

import pytest

from demesne.campaign.ordering import queue_read, queue_written
from demesne.campaign.refusals import tell_refusals
from demesne.engine.action import Action
from demesne.engine.stewards import give_orders
from demesne.formats.orders import read_orders
from demesne.reports import news
from demesne.reports.chat import write_chat
from demesne.reports.editions import gazette, regent_report
from demesne.reports.happenings import Period
from demesne.rules import RULESET_IDS, load_ruleset
from demesne.rules.common.land.random_events import start_trouble
from random_play import generated, play_at_random


def chat(table, regent):
    return write_chat(regent_report(Period.of(table.game), table.regent(regent).id))


def take_in(table, text):
    tell_refusals(table.game, queue_written(table.game, text))


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_every_deed_that_others_hear_of_has_a_sentence_of_news(ruleset):
    for action in load_ruleset(ruleset).actions:
        if action.public or action.is_public is not Action.is_public:
            blanks = [name for _, name, _, _ in Formatter().parse(action.news) if name]
            assert blanks.count("regent") == 1 or action.id == "declare_war", action.id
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
    assert opening == [
        "What befell you, turn 1",
        "• Bensien declares war on Wirt.",
        "• Bensien invades Alder. 4 units of the invader enter Alder. "
        "Wirt's Alder is occupied by the invader. Loyalty in Alder falls to poor.",
    ]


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


def test_a_mail_that_is_taken_in_twice_is_not_told_of_as_refused(table):
    for _ in range(2):
        take_in(table, "Hi,\nRegent: Wirt\nRule law in Alder\nMuster 2 wyverns in Alder")
    assert chat(table, "Wirt").count("Not accepted") == chat(table, "Wirt").count("Muster 2 wyverns") == 1


def test_a_mail_that_replaces_the_last_takes_back_what_was_told_of_that(table):
    take_in(table, "Hi,\nRegent: Wirt\nRule law in Alder\nMuster 2 wyverns in Alder")
    lines = read_orders(table.game, "Hi,\nRegent: Wirt\nIgnore my last mail.\nRule law in Alder, bid 1 RP")
    tell_refusals(table.game, queue_read(table.game, list(lines), replacing=True), replacing=True)
    assert [order.bid for order in table.world.orders] == [{"regency": 1}]
    assert "Not accepted" not in chat(table, "Wirt")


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


def headlines(table):
    return [row.cells[0] for row in gazette(Period.of(table.game)).sections[0].blocks[0].rows]


def test_an_invasion_is_one_headline_and_a_war_is_declared_only_once(table):
    table.world.remove(table.world.units[1])
    for _ in range(4):
        table.unit("Bensien", "knights", "Birch")
    table.order("Bensien", "Declare war on Wirt", "Invade Alder with everything in Birch")
    table.play()
    assert headlines(table)[:2] == ["Bensien declares war on Wirt.", "Bensien invades Alder and occupies it."]
    table.order("Bensien", "Declare war on Wirt")
    table.play()
    assert headlines(table)[0] == "Bensien presses on the war with Wirt."


def test_a_crowded_chat_text_keeps_distant_wars_before_routine_and_small_news(table):
    for number in range(40):
        table.game.tell("rumour", f"Rumour {number} goes round the market of Alder.", province=1, public=True)
    table.order("Duke", "Declare war on Bensien")
    table.play()
    text = chat(table, "Wirt")
    assert "Duke declares war on Bensien." in text and "Actions left" in text
    assert "Rumour 0 " in text and "Collects" not in text


def test_a_report_keeps_the_nearest_of_much_distant_news(table, monkeypatch):
    monkeypatch.setattr(news, "_MOST_FROM_AFAR", 1)
    for name in ("Ivy", "Cedar"):
        table.game.tell("rumour", f"Rain in {name}.", province=table.province(name).id, public=True)
    report = regent_report(Period.of(table.game), 1)
    [block] = next(part.blocks for part in report.sections if part.title == "News")
    assert [row.cells[0] for row in block.rows] == ["Rain in Cedar.", "The gazette has 1 more."]


def test_a_toll_and_a_plot_read_as_what_they_are(table):
    table.border("Alder", "Birch", road=True)
    for place in ("Alder", "Birch"):
        table.hold("Duke", "guild", place, 1)
    table.route("Duke", "Alder", "Birch")
    start_trouble(table.game, 1, 1, "assassination")
    table.play()
    text = chat(table, "Wirt")
    assert "Another's trade route from Alder to Birch pays you 1 GB." in text
    assert "Assassination plot in Alder" in text and "Assassination in" not in text
    assert "Trade route from Alder to Birch earns" in chat(table, "Duke")


def test_the_summary_says_why_there_is_less_to_spend_than_the_treasury_holds():
    game = generated("kingdom", 12)
    play_at_random(game, 3)
    regent = min(one.ruler for one in game.world.provinces if one.ruler)
    summary = dict(regent_report(Period.of(game), regent).summary)
    assert summary["To spend, after this turn's accounts"] != summary["Build points"]


def test_a_player_is_told_when_a_steward_has_given_their_orders(table):
    give_orders(table.game, [table.regent("Wirt", player="Ann").id])
    table.play()
    assert "so a steward gives this turn's" in chat(table, "Wirt")
    assert "steward" not in chat(table, "Duke")


def test_a_branch_whose_line_above_is_refused_is_told_so(table):
    take_in(table, "Regent: Wirt\nRule temple in Alder\nIf that fails: Rule law in Alder")
    assert "It depends on the line above" in chat(table, "Wirt")
