from decimal import Decimal

import pytest

from table import Table


@pytest.fixture
def table():
    table = Table()
    table.province("Gorse", ruler="Duke")
    return table


@pytest.mark.parametrize(
    ("type", "price", "units"),
    [
        ("coaster", 2, 0),
        ("longship", 3, 1),
        ("cog", 5, 1),
        ("caravel", 6, 1),
        ("roundship", 12, 2),
        ("galleon", 15, 3),
    ],
)
def test_the_price_upkeep_and_room_of_each_ship(table, type, price, units):
    table.order("Duke", f"Build {type} in Gorse")
    table.play(building=20)
    assert table.ledger("Duke", f"{type.title()} in Gorse") == -price
    assert table.ledger("Duke", "Troops and ships") == -round(Decimal(price) / 12, 2)
    for _ in range(units):
        table.order("Duke", f"Embark unit {table.unit('Duke', 'infantry', 'Gorse').id}")
    assert "No ship has room" in table.refusal(
        "Duke", f"Embark unit {table.unit('Duke', 'infantry', 'Gorse').id}"
    )


def test_ships_are_built_on_a_coast_or_a_river(table):
    table.province("Alder", ruler="Duke")
    assert "no coast or river" in table.refusal("Duke", "Build cog in Alder")
    table.border("Alder", "Birch", river="moderate")
    assert table.quote("Duke", "Build cog in Alder").ok


def test_ships_sail_over_sea_and_up_rivers(table):
    table.unit("Duke", "cog", "Gorse")
    assert table.quote("Duke", "Sail ship 1 to Hazel").path == (7, 10, 8)
    assert "No sea or river" in table.refusal("Duke", "Sail ship 1 to Elm")
    table.border("Fir", "Ivy", river="large")
    table.border("Fir", "Elm", river="large")
    assert table.quote("Duke", "Sail ship 1 to Elm").path == (7, 10, 9, 6, 5)


def test_ships_do_not_cross_an_isthmus(table):
    table.unit("Duke", "cog", "The Sound")
    table.province("Elm", sea=True)
    assert "No sea or river" in table.refusal("Duke", "Sail ship 1 to Elm")


@pytest.fixture
def laden(table):
    table.unit("Duke", "cog", "Gorse")
    table.unit("Duke", "infantry", "Gorse")
    table.order("Duke", "Embark unit 2 on ship 1")
    return table


def test_troops_travel_with_their_ship(laden):
    laden.order("Duke", "Sail ship 1 to Ivy", "Disembark unit 2", "Move unit 2 to Fir", "Scuttle ship 1")
    laden.play()
    assert [(unit.type, unit.province, unit.aboard) for unit in laden.world.units] == [("infantry", 6, None)]


def test_at_sea_troops_can_neither_land_nor_be_scuttled(laden):
    laden.order("Duke", "Sail ship 1 to The Sound")
    assert "is sea" in laden.refusal("Duke", "Disembark unit 2")
    assert "troops aboard" in laden.refusal("Duke", "Scuttle ship 1")


def test_landing_on_a_foreign_shore_is_a_war_move(laden):
    laden.province("Ivy", ruler="Wirt", level=1)
    laden.order("Duke", "Sail ship 1 to Ivy")
    assert "closed" in laden.refusal("Duke", "Disembark unit 2")
    laden.order("Duke", "Declare war on Wirt", "Disembark unit 2")
    assert laden.quote("Duke", "Occupy Ivy").notes == ("War move 1 of 4.",)
