import pytest

from demesne.campaign.ordering import queue_written
from demesne.engine.planning import quote_queue
from demesne.engine.rulings import file_answer
from demesne.engine.turn import play
from demesne.formats.reading.unreadable import Unreadable
from demesne.model import Answer
from table import Table, state


@pytest.fixture
def table():
    table = Table()
    table.hold("Wirt", "guild", "Alder", 1)
    return table


def test_a_fourth_domain_action_finds_no_slot(table):
    table.order("Wirt", *(f"Create law holding in {name}" for name in ("Alder", "Birch", "Cedar")))
    assert "No domain action is left" in table.refusal("Wirt", "Create law holding in Elm")


def test_earlier_orders_commit_the_money(table):
    table.regent("Wirt", gold=3)
    table.order("Wirt", "Grant 2.5 GB to Duke")
    assert "needs 1 GB, with 0.5 GB to spend" in table.refusal("Wirt", "Rule guild in Alder")


def test_an_order_may_hang_on_an_earlier_one_and_is_requoted_without_it(table):
    founding = table.order("Wirt", "Create law holding in Birch")
    table.order("Wirt", "Rule law in Birch")
    assert "depends on an earlier order" in quote_queue(table.game, 1)[1].quote.notes[-1]
    table.world.remove(founding)
    assert not quote_queue(table.game, 1)[0].quote.ok


def test_an_order_whose_moment_has_passed_is_void_and_free(table):
    table.order("Wirt", "Create law holding in Birch", "Rule law in Birch")
    table.play(check=2)
    assert "Rule law in Birch: not carried out" in table.log()
    assert table.ledger("Wirt", "Rule law") == 0


def test_the_path_that_was_previewed_is_the_path_marched(table):
    table.unit("Wirt", "infantry", "Alder")
    table.order("Wirt", "Move unit 1 to Cedar")
    table.province("Birch", terrain="high mountains")
    table.play()
    assert "Marched Alder – Birch – Cedar" in table.log()


def test_a_route_goes_round_land_that_is_closed(table):
    table.unit("Wirt", "infantry", "Alder")
    table.province("Birch", ruler="Duke")
    assert table.quote("Wirt", "Move unit 1 to Cedar").path == (1, 4, 5, 6, 3)


def test_a_repeated_name_asks_which(table):
    table.province("Birch", name="Alder")
    with pytest.raises(Unreadable, match=r'"Alder \(1\)" or "Alder \(2\)"'):
        table.quote("Wirt", "Create law holding in Alder")
    assert table.order("Wirt", "Create law holding in Alder (2)").args["province"] == 2


def rolls(table):
    play(table.game)
    return [entry.roll for entry in table.records().log if entry.roll]


def test_an_unrelated_edit_rerolls_nothing(table):
    edited = Table()
    edited.hold("Wirt", "guild", "Alder", 1)
    for one in (table, edited):
        one.order("Wirt", "Rule guild in Alder", "Create law holding in Birch", "Create law holding in Elm")
    edited.province("Ivy", ruler="Duke", level=9)
    edited.unit("Duke", "knights", "Ivy")
    assert rolls(table) == rolls(edited) != []


def test_stepping_and_pausing_end_where_playing_at_once_does(table):
    at_once = Table()
    at_once.hold("Wirt", "guild", "Alder", 1)
    for one in (table, at_once):
        one.order("Wirt", "Rule guild in Alder", "Other: a hunt", "Create law holding in Elm")
    at_once.game.accepts_proposals = True
    play(at_once.game)
    steps = 0
    while table.game.turn == 1:
        if table.world.clock.ruling:
            file_answer(table.game.world, Answer(0))
        play(table.game, "step")
        steps += 1
    assert steps > 5
    assert state(table.world) == state(at_once.world)


def test_an_order_that_the_gm_rules_against_is_logged_as_a_failure(table):
    table.order("Wirt", "Other: a hunt")
    table.play(answers=[Answer(1, "It rains.")])
    [entry] = [entry for entry in table.records().log if "hunt" in entry.text]
    assert (entry.text, entry.success) == ("Other: a hunt: It fails. It rains.", False)


def test_a_written_plan_starts_early_enough_for_its_last_branch(table):
    plan = "If Duke declares war on me: Grant 1 GB to Bensien\nOtherwise: Rule guild in Alder\n"
    reviewed = queue_written(table.game, f"Regent: Wirt\n{plan}If that fails: Rule guild in Alder")
    assert [(line.quote.ok, line.order.round) for line in reviewed[1:]] == [(True, 2), (True, 3)]
