from itertools import takewhile

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from demesne.campaign.agenda import agenda
from demesne.campaign.ordering import queue_written
from demesne.campaign.refusals import tell_refusals
from demesne.campaign.samples import samples
from demesne.engine import View
from demesne.engine.accounts import outlook, still_to_come
from demesne.engine.drafts import answers_to
from demesne.engine.phases import phases_left, rounds_left
from demesne.engine.rulings import file_answer
from demesne.engine.turn import play
from demesne.model import Answer
from demesne.rules import RULESET_IDS
from demesne.rules.gold.court.senate import challenge
from demesne.ui.dialogs.tables import TablesDialog
from demesne.ui.map.table_window import TableWindow
from gm import LEFT
from random_play import generated
from table import Table

CTRL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def table():
    table = Table()
    table.province("Alder", ruler="Wirt", level=4)
    table.province("Birch", ruler="Bensien")
    table.hold("Wirt", "law", "Alder", 2)
    table.hold("Bensien", "law", "Alder", 1)
    table.regent("Wirt", player="Ann")
    for _ in range(4):
        table.unit("Wirt", "knights", "Alder")
    return table


def cell(dialog, title, row, column):
    """Clicks it, and returns its table."""
    view = dialog.tables[title]
    bar = dialog.tabs.tabBar()
    QTest.mouseClick(bar, LEFT, pos=bar.tabRect(dialog.tabs.indexOf(view)).center())
    line = next(at for at, one in enumerate(view.source.rows) if one.cells[0] == row)
    index = view.source.index(line, view.source.headers.index(column))
    view.scrollTo(index)
    QTest.mouseClick(view.viewport(), LEFT, pos=view.visualRect(index).center())
    return view


def test_a_provinces_card_shows_all_that_stands_there_and_an_order_is_one_click_away(gm, table):
    gm.open(table)
    gm.act_for("Wirt")
    gm.click("Alder")
    window = gm.window
    card = [row.replace("\xa0", " ") for row in gm.rows(window.province)]
    assert "Ruler: Wirt" in card[0] and "Wirt | 4 knights" in card
    assert "Law | Wirt (2) · Bensien (1) · 1 free" in card
    assert all(
        not dock.visibleRegion().isEmpty() for dock in (window.province, window.treasury, window.queue)
    )
    rule = next(
        b for b in window.province.findChildren(QPushButton) if b.isVisible() and "Rule law" in b.text()
    )
    QTest.mouseClick(rule, LEFT)
    gm.settle()
    gm.key(Qt.Key.Key_Return)
    assert [order.action for order in gm.world.orders] == ["rule_holding"]
    assert window.orders_menu.purse.text() == "100 GB · 100 RP · 2 actions left"


def test_what_needs_the_gm_is_in_one_list_and_each_goes_to_its_place(gm, table):
    table.regent("Wirt", court=6)
    table.order("Wirt", "Ally with Duke")
    table.regent("Duke", player="Bo", court=6)
    table.play()
    table.regent("Duke", player="")
    table.regent("Bensien", gold=0, court=30)
    tell_refusals(table.game, queue_written(table.game, "Regent: Wirt\nRule temple in Alder"))
    gm.open(table)
    listed = [row.split(": ")[0] for row in gm.rows(gm.window.agenda)]
    assert listed == [
        *("Lines that were not accepted", "Wirt", "Offers to regents without a player", "Duke"),
        *("About to go unpaid", "Bensien", "Players who have sent no orders", "Wirt"),
    ]
    gm.pick(gm.window.agenda, "Duke: ")
    gm.choose("Accept")
    gm.key(Qt.Key.Key_Return)
    assert [order.action for order in gm.world.orders] == ["ally"]
    assert "Offers to regents without a player" not in gm.rows(gm.window.agenda)


def test_the_digest_leads_with_headlines_is_filtered_and_plays_on_the_map(gm, table):
    table.order("Wirt", "Declare war on Bensien", "Invade Birch with everything in Alder")
    gm.open(table)
    gm.key(Qt.Key.Key_F9)
    log, birch = gm.window.log, gm.id("Birch")
    assert not any("is occupied by" in row for row in gm.rows(log)[:5])
    headlines = list(takewhile(lambda row: " | " in row, gm.rows(log)[1:]))
    assert [row.partition(":")[0] for row in headlines if ":" in row] == [
        "Wirt | Declare war on Bensien",
        "Wirt | Invade Birch with everything in Alder",
    ]
    gm.set(log.scope, "Players")
    assert not any(row.startswith("Bensien | Collects") for row in gm.rows(log))
    seen = []
    while not seen or log.replaying.is_on:
        gm.press(log.step)
        shown = gm.window.session.game.world
        seen.append((shown.units[1].province == birch, shown.provinces[birch].occupier is not None))
    assert seen[:2] == [(False, False)] * 2 and seen[-2] == (True, True)
    assert gm.window.session.is_live and gm.world.clock.turn == 2


def test_tables_are_sorted_edited_with_a_reason_and_pasted_whole_or_not_at_all(gm, table):
    table.regent("Duke", secret_note="=1+1")
    gm.open(table)
    gm.menu("Edit", "Tables")
    dialog = gm.window.findChild(TablesDialog)
    QTest.keyClicks(dialog.reason, "a miscounted tax")
    view = cell(dialog, "Regents", "Wirt", "Gold")
    QTest.keyClicks(view, "-")
    QTest.keyClicks(view.focusWidget(), "93")
    QTest.keyClick(view.focusWidget(), Qt.Key.Key_Return)
    gm.settle()
    wirt = gm.id("Wirt", "regents")
    assert list(gm.world.ledger)[-1].reason == "Set by the GM: a miscounted tax"
    told = [event.text for event in View(gm.window.session.game, wirt).world.log]
    assert told == ["The GM corrects Wirt: gold from 100 to 7. A miscounted tax."]

    cell(dialog, "Regents", "Duke", "GM's note")
    QTest.keyClick(view, Qt.Key.Key_C, CTRL)
    assert QApplication.clipboard().text() == "'=1+1\n"
    duke = gm.id("Duke", "regents")
    assert View(gm.window.session.game, duke).world.regents[duke].secret_note == ""

    view = cell(dialog, "Provinces", "Alder", "Ruler")
    for text, level, problem in (
        ("Duke\t5\r\nNobody\t6\r\n", 4, "Row 2: "),
        ("Duke\t5\r\nWirt\t6\r\n", 5, ""),
    ):
        QApplication.clipboard().setText(text)
        QTest.keyClick(view, Qt.Key.Key_V, CTRL)
        gm.settle()
        assert gm.world.provinces[gm.id("Alder")].level == level
        assert dialog.problem.text()[:7] == problem


def test_the_picture_of_relations_has_wars_and_oaths(gm, table):
    table.order("Wirt", "Declare war on Bensien")
    table.play()
    table.regent("Duke", liege="Wirt")
    gm.open(table)
    gm.menu("Edit", "Wars, alliances")
    picture = gm.window.findChild(TablesDialog).relations
    wirt, bensien, duke = (gm.id(name, "regents") for name in ("Wirt", "Bensien", "Duke"))
    assert set(picture.ties()) == {(*sorted((wirt, bensien)), "war"), (duke, wirt, "fealty")}
    QTest.mouseClick(picture, LEFT, pos=picture.places()[duke].toPoint())
    assert gm.window.session.regent == duke


def test_going_back_offers_the_later_turns_orders_again(gm, table):
    table.play()
    table.order("Wirt", "Disband unit 1")
    table.play()
    table.order("Wirt", "Rule law in Alder, bid 2 RP")
    gm.open(table)
    gm.menu("Turn", "Earlier turns")
    gm.key(Qt.Key.Key_Home)
    gm.press(gm.window.turn_menu.time.replay)
    for order in ("Disband unit 1", "Rule law in Alder, bid 2 RP"):
        gm.key(Qt.Key.Key_F9)
        gm.pick(gm.window.agenda, "Take in the orders")
        assert gm.dialog.text.toPlainText().strip() == f"Regent: Wirt\n{order}"
        gm.press(gm.dialog.ok)


def test_at_the_table_an_order_is_carried_out_as_given_and_asks_for_the_die(gm, table):
    gm.open(table)
    gm.act_for("Wirt")
    gm.menu("Turn", "Players roll")
    gm.menu("Turn", "Carry out orders")
    gm.menu("View", "Players' screen")
    screen = gm.window.findChild(TableWindow)
    gm.window.activateWindow()
    gm.order("Alder", "Holdings", "Rule law")
    gm.key(Qt.Key.Key_Return)
    ruling = gm.window.turn_menu.ruling
    assert ruling.question.text() == "Wirt rolls for: Rule law in Alder. Base target 13 · Needs 13+ on d20"
    QTest.keyClicks(QApplication.focusWidget(), "27")
    assert not ruling.ok.isEnabled() and "at most 20" in ruling.problem.text()
    gm.set(QApplication.focusWidget(), 13)
    ruling.note.setText("The bells ring.")
    gm.key(Qt.Key.Key_Return)
    assert sorted(holding.level for holding in gm.world.holdings) == [1, 3]
    assert gm.world.clock.phase == "round-1"
    assert screen.whose.currentText() == "Wirt" and screen.phase.text().endswith("Round 1")
    assert screen.roll.text().endswith("The bells ring.\nRolled 13, needed 13+ on d20")
    gm.set(screen.whose, "What everyone knows")
    gm.menu("View", "Players' screen")
    assert [one.whose.currentText() for one in gm.window.findChildren(TableWindow)] == ["What everyone knows"]


def test_a_kingdom_is_asked_for_its_stability_and_tax_dice():
    game, asked = next(sample for sample in samples() if sample.ruleset == "kingdom").build(), []
    world, turn, game.accepts_proposals = game.world, game.turn, False
    world.update(world.settings, players_roll=True)
    play(game)
    while game.turn == turn:
        asked.append(world.clock.ruling.question.split(". ")[0])
        file_answer(world, Answer(20 if not world.clock.ruling.options else 0))
        play(game)
    assert asked[:2] == ["Thornwatch rolls for: Stability", "Thornwatch rolls for: Taxes"]
    assert "Thornwatch rolls for: This month's event" in asked


def test_the_ruling_moves_on_where_one_step_asks_for_two_dice(gm):
    table = Table("kingdom")
    table.province("Alder", ruler="Wirt")
    table.world.update(table.world.settings, players_roll=True)
    gm.open(table)
    ruling, after_the_event_die = gm.window.turn_menu.ruling, []
    while not after_the_event_die and gm.world.clock.turn < 12:
        if not gm.world.clock.ruling:
            gm.menu("Turn", "Resolve the turn")
        is_event_die = "This month's event" in ruling.question.text()
        if is_event_die:
            gm.set(QApplication.focusWidget(), 1)
        gm.press(ruling.ok)
        if is_event_die and (waiting := gm.world.clock.ruling) and waiting.question.startswith("Wirt"):
            after_the_event_die = [waiting.question]
    assert after_the_event_die[0].startswith(ruling.question.text())
    assert "This month's event" not in ruling.question.text()


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_what_is_still_expected_leaves_out_what_the_turn_has_booked(ruleset):
    game = generated(ruleset)
    game.accepts_proposals, regent = True, game.world.regents[1]
    assert still_to_come(game, regent) == outlook(game, regent) != []
    for _ in game.ruleset.phases[:-1]:
        if game.turn == 1 and len(phases_left(game)) > 1 and still_to_come(game, game.world.regents[1]):
            play(game, "step")
    assert game.turn == 1 and not still_to_come(game, game.world.regents[1])


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_walking_by_phases_stops_before_the_first_round(ruleset):
    game = Table(ruleset).game
    first = rounds_left(game)[0].id
    for _ in game.ruleset.phases:
        if game.world.clock.phase != first:
            play(game, "phase")
    assert (game.turn, game.world.clock.phase) == (1, first)


def test_a_replay_says_what_it_shows_and_a_form_opened_meanwhile_says_how_to_leave_it(gm, table):
    table.order("Wirt", "Declare war on Bensien")
    gm.open(table)
    gm.key(Qt.Key.Key_F9)
    log = gm.window.log
    gm.press(log.step)
    assert log.caption.isVisible() and log.replaying.event_shown.text in log.caption.text.text()
    QTest.mouseDClick(gm.window.orders_menu.purse, LEFT)
    assert "Back to the present" in gm.dialog.problem.text() and not gm.dialog.ok.isEnabled()
    gm.press("Cancel", gm.dialog)
    gm.press("Back to the present", log.caption)
    assert gm.window.session.is_live and not log.caption.isVisible()


def test_an_order_that_has_lost_its_footing_and_a_players_offer_need_the_gm(gm, table):
    table.regent("Wirt", court=6)
    table.regent("Duke", court=6)
    table.order("Duke", "Ally with Wirt")
    table.play()
    table.order("Wirt", "Rule law in Alder")
    table.world.remove(table.holding("Wirt", "law", "Alder"))
    gm.open(table)
    listed = [row.split(": ")[0] for row in gm.rows(gm.window.agenda)]
    assert listed[:2] == ["Queued orders that cannot be carried out", "Wirt"]
    assert listed[-2:] == ["Waiting for a player's answer", "Wirt"]
    gm.pick(gm.window.agenda, "Rule law in Alder")
    assert gm.panel.ok.text() == "Save order"


def test_an_army_picked_in_the_form_leaves_out_troops_that_are_yet_to_be_mustered(gm, table):
    table.order("Wirt", "Muster 2 infantry in Alder")
    gm.open(table)
    gm.click(gm.army(1))
    gm.click("Damson")
    gm.key(Qt.Key.Key_Return)
    assert list(gm.world.orders)[-1].args["units"] == [1, 2, 3, 4]


@pytest.mark.parametrize("ruleset", ["classic", "d20"])
def test_a_click_on_a_ship_starts_a_voyage(gm, ruleset):
    table = Table(ruleset)
    table.province("Gorse", ruler="Wirt")
    ship = table.unit("Wirt", "cog", "Gorse", ship=True)
    gm.open(table)
    gm.click(gm.army(ship.id))
    assert gm.view.tool.hint.startswith("Move Ships")


def test_accepting_later_proposals_still_asks_for_a_players_die_and_00_is_100(gm):
    table = Table("gold")
    table.province("Alder", ruler="Wirt")
    table.world.update(table.world.settings, players_roll=True)
    table.order("Bensien", "Other: hold a tourney")
    table.order("Wirt", "Create law holding in Alder")
    gm.open(table)
    ruling = gm.window.turn_menu.ruling
    gm.menu("Turn", "Resolve the turn")
    assert "tourney" in ruling.question.text()
    gm.press(ruling.accept_rest)
    assert "Create law" in ruling.question.text()
    QTest.keyClicks(ruling.focusWidget(), "0")
    assert not ruling.ok.isEnabled()
    QTest.keyClicks(ruling.focusWidget(), "0")
    assert list(ruling.form.values().values()) == [100]


def test_a_blood_challenge_needs_the_gm_and_offers_its_answers():
    table = Table("gold")
    wirt = table.regent("Wirt", player="Ann")
    challenge(table.game, wirt.id)
    (task,) = [one for one in agenda(table.game) if one.matter == "unanswered"]
    answers = {order.action for order in answers_to(table.game, wirt.id, task.effect)}
    assert answers == {"answer_challenge", "form_senate"}
