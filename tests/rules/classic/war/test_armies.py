from decimal import Decimal

import pytest

from table import Table


@pytest.fixture
def table():
    table = Table()
    table.province("Alder", ruler="Duke", level=5)
    table.hold("Duke", "law", "Alder", 5)
    return table


@pytest.mark.parametrize(
    ("type", "muster", "upkeep", "law"),
    [
        ("irregulars", 1, 1, 1),
        ("scouts", 2, 1, 1),
        ("infantry", 2, 1, 1),
        ("pikemen", 2, 1, 2),
        ("archers", 2, 1, 1),
        ("heavy infantry", 3, 1, 2),
        ("elite infantry", 4, 2, 3),
        ("cavalry", 4, 2, 3),
        ("artillerists", 4, 2, 5),
        ("knights", 6, 2, 4),
        ("mercenary cavalry", 6, 2, 0),
        ("mercenary infantry", 4, 2, 0),
        ("mercenary archers", 4, 1, 0),
    ],
)
def test_the_price_upkeep_and_law_of_each_unit(table, type, muster, upkeep, law):
    holding, order = table.holding("Duke", "law", "Alder"), f"Muster 2 {type} in Alder"
    if law:
        table.world.update(holding, level=law - 1)
        assert f"level {law}" in table.refusal("Duke", order)
    table.world.update(holding, level=law)
    table.order("Duke", order)
    table.play()
    assert (table.ledger("Duke", "Muster"), table.ledger("Duke", "Troops")) == (-2 * muster, -2 * upkeep)


def test_a_province_raises_its_level_in_units_a_turn(table):
    table.order("Duke", "Muster 4 infantry in Alder")
    assert "only 1 more unit" in table.refusal("Duke", "Muster 2 archers in Alder")
    table.play()
    assert table.quote("Duke", "Muster 5 archers in Alder").ok


@pytest.mark.parametrize(
    ("border", "gold"),
    [
        ({}, "0.4"),
        ({"road": True}, "0.2"),
        ({"road": True, "river": "large"}, "0.6"),
        ({"road": True, "river": "large", "bridge": True}, "0.2"),
    ],
)
def test_a_march_costs_a_tenth_for_each_unit_and_point(table, border, gold):
    table.province("Birch", terrain="hills")
    table.border("Alder", "Birch", **border)
    for _ in range(2):
        table.unit("Duke", "infantry", "Alder")
    assert table.quote("Duke", "Move units 1 and 2 to Birch").cost == {"gold": Decimal(gold)}


def test_a_march_goes_round_foreign_land_until_passage_is_granted(table):
    table.unit("Duke", "infantry", "Alder")
    table.province("Birch", ruler="Wirt")
    assert table.quote("Duke", "Move unit 1 to Cedar").path == (1, 4, 5, 6, 3)
    assert "barred at Birch" in table.refusal("Duke", "Move unit 1 to Birch")
    table.order("Wirt", "Grant passage to Duke")
    table.play()
    table.order("Duke", "Move unit 1 to Cedar")
    table.play()
    assert "Alder – Birch – Cedar" in table.log()
    assert table.world.units[1].province == table.province("Cedar").id


def test_a_disbanded_unit_costs_nothing_more(table):
    table.unit("Duke", "infantry", "Alder")
    assert "does not belong" in table.refusal("Wirt", "Disband unit 1")
    table.order("Duke", "Disband unit 1")
    table.play()
    assert (len(table.world.units), table.ledger("Duke", "Troops")) == (0, 0)


@pytest.mark.parametrize(
    ("old", "new", "gold"),
    [
        ("infantry", "heavy infantry", 1),
        ("heavy infantry", "elite infantry", 1),
        ("cavalry", "knights", 2),
        *(("irregulars", new, 1) for new in ("infantry", "archers", "pikemen")),
    ],
)
def test_an_upgrade_costs_the_difference(table, old, new, gold):
    table.unit("Duke", old, "Alder")
    assert "cannot become" in table.refusal("Duke", "Upgrade unit 1 to scouts")
    table.order("Duke", f"Upgrade unit 1 to {new}")
    table.play()
    assert (table.world.units[1].type, table.ledger("Duke", "Upgrade")) == (new.replace(" ", "_"), -gold)


def test_a_researched_unit_can_be_mustered_from_the_next_turn(table):
    table.order("Duke", "Research unit longbowmen")
    table.play("round", check=10)
    assert "researched" in table.refusal("Duke", "Muster longbowmen in Alder")
    table.play()
    assert table.quote("Duke", "Muster longbowmen in Alder").ok


@pytest.mark.parametrize(
    ("how", "cost", "unpaid"),
    [("", {"gold": 2}, []), (", in regency", {"regency": 10}, []), (", instead of unit 2", {"gold": 1}, [2])],
)
def test_arrears_are_paid_in_gold_or_at_5_rp_a_gb_or_passed_to_another_unit(table, how, cost, unpaid):
    table.unit("Duke", "knights", "Alder", unpaid=True)
    table.unit("Duke", "infantry", "Alder")
    assert table.quote("Duke", f"Pay unit 1{how}").cost == cost
    table.order("Duke", f"Pay unit 1{how}")
    table.play("round")
    assert [unit.id for unit in table.world.units if unit.unpaid] == unpaid
    table.play()
    assert (table.ledger("Duke", "Arrears"), table.ledger("Duke", "Troops")) == (-len(unpaid), -3)
