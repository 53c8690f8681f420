import pytest

from demesne.engine import View
from table import Table


@pytest.fixture
def table():
    table = Table()
    table.province("Alder", ruler="Duke")
    table.hold("Duke", "law", "Alder", 3)
    return table


@pytest.mark.parametrize(
    ("order", "gold"),
    [
        ("castle to level 4 in Alder", 32),
        ("castle to level 5 in Alder", 48),
        ("castle to level 2 in Alder at medium speed", 20),
        ("castle to level 2 in Alder at fast speed", 24),
        ("law to level 2 in Alder", 8),
        ("law to level 3 in Alder at medium speed", 15),
    ],
)
def test_the_price_of_walls(table, order, gold):
    assert table.quote("Duke", f"Fortify {order}").price == {"gold": gold}


def test_walls_cannot_outgrow_their_holding(table):
    assert "cannot be fortified to level 4" in table.refusal("Duke", "Fortify law to level 4 in Alder")


def test_one_action_starts_many_walls_and_each_is_paid_once_a_turn(table):
    first = table.order("Duke", "Fortify castle to level 1 in Alder")
    second = table.order("Duke", "Fortify law to level 2 in Alder at medium speed")
    assert first.round == second.round
    table.play(building=5)
    assert (table.ledger("Duke", "Castle (1)"), table.province("Alder").castle) == (-5, 0)
    assert table.holding("Duke", "law", "Alder").fortified == 2
    table.play(building=5)
    assert (table.ledger("Duke", "Castle (1)"), table.province("Alder").castle) == (-3, 1)
    assert table.ledger("Duke", "Fortified holdings") == -1


def test_walling_a_secret_holding_does_not_give_it_away(table):
    table.hold("Wirt", "guild", "Alder", 1, secret=True)
    table.order("Wirt", "Fortify guild in Alder")
    table.play("round", building=6)
    assert table.holding("Wirt", "guild", "Alder").fortified == 1
    assert not [entry for entry in View(table.game, None).world.log if "guild" in entry.text]


def test_a_road_costs_twice_each_provinces_move_and_less_in_one_piece(table):
    table.province("Birch", terrain="hills")
    assert table.quote("Duke", "Build road from Alder to Cedar").price == {"gold": 2 + 4 + 2}
    for half in ("Alder to Birch", "Birch to Cedar"):
        assert table.quote("Duke", f"Build road from {half}").price == {"gold": 6}


def test_a_road_opens_when_it_is_paid_for(table):
    table.order("Duke", "Build road from Alder to Cedar")
    table.play(building=4)
    assert not table.border("Alder", "Birch").road
    table.play(building=4)
    assert table.border("Alder", "Birch").road
    assert table.border("Birch", "Cedar").road
    assert table.ledger("Duke", "Road") == -2


@pytest.mark.parametrize(("river", "gold"), [("moderate", 3), ("large", 8)])
def test_a_bridge_needs_a_river(table, river, gold):
    assert "no river" in table.refusal("Duke", "Build bridge from Alder to Birch")
    table.border("Alder", "Birch", river=river)
    table.order("Duke", "Build bridge from Alder to Birch")
    table.play(building=9)
    assert (table.border("Alder", "Birch").bridge, table.ledger("Duke", "Bridge")) == (True, -gold)
