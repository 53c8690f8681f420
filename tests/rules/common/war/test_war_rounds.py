import pytest

from table import Table


@pytest.fixture(params=["classic", "d20"])
def table(request):
    """Duke's infantry (1) is in Alder and Bensien's (2) in Cedar. Bensien also rules Birch."""
    table = Table(request.param, battle={"ask_gm": False})
    table.province("Alder", ruler="Duke")
    table.province("Birch", ruler="Bensien", level=1)
    table.province("Cedar", ruler="Bensien")
    table.regent("Duke", level=9)  # Duke has the initiative.
    table.unit("Duke", "infantry", "Alder")
    table.unit("Bensien", "infantry", "Cedar")
    table.order("Duke", "Declare war on Bensien")
    return table


def deeds(table):
    texts = (entry.text.partition(":")[0] for entry in table.records().log)
    return [text for text in texts if text.startswith(("Declare", "Move", "Occupy", "Create"))]


@pytest.mark.parametrize("stride", ["turn", "step"])
def test_rivals_go_move_by_move(table, stride):
    table.province("Damson", ruler="Duke")
    table.unit("Bensien", "infantry", "Birch")
    table.order("Duke", "Move unit 1 to Birch", "Move unit 1 to Alder", "Move unit 1 to Damson")
    table.order("Bensien", "Declare war on Duke", "Move unit 3 to Alder", "Move unit 3 to Birch")
    while table.game.turn == 1:
        table.play(stride)
    assert deeds(table) == [
        *("Declare war on Bensien", "Declare war on Duke"),
        *("Move unit 1 to Birch", "Move unit 3 to Alder"),
        *("Move unit 1 to Alder", "Move unit 3 to Birch"),
        "Move unit 1 to Damson",
    ]


def test_everyone_marches_before_anyone_acts(table):
    table.world.update(table.world.units[2], type="cavalry")
    table.order("Duke", "Move unit 1 to Birch", "Occupy Birch")
    table.order("Bensien", "Declare war on Duke", "Move unit 2 to Alder")
    table.play()
    assert deeds(table)[2:] == ["Move unit 1 to Birch", "Move unit 2 to Alder", "Occupy Birch"]


def test_war_moves_follow_the_other_actions_of_their_round(table):
    table.order("Duke", "Move unit 1 to Birch")
    table.order("Wirt", "Create law holding in Birch")
    table.play()
    assert deeds(table)[1:] == ["Create law holding in Birch", "Move unit 1 to Birch"]


def test_unused_war_moves_end_with_their_round(table):
    assert "no war is declared in round 2" in table.refusal("Duke", "Move unit 1 to Birch, in round 2")
    table.play("round")
    assert "declare war first" in table.refusal("Duke", "Move unit 1 to Birch")
    table.order("Duke", "Declare war on Bensien")
    assert table.quote("Duke", "Move unit 1 to Birch").ok
