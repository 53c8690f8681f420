"""Tables as a GM keeps them from turn to turn: old copies, whole army lists, slips and shorthand."""

import pytest

from demesne.model import Refusal

HOLDINGS = "Province,Regent,Type,Level\n{},Duke,law,1\n"
ARMY = "Owner,Unit,Qty,Location\n"


def army(table):
    return sorted((unit.type, table.game.province_name(unit.province)) for unit in table.world.units)


@pytest.mark.parametrize(
    "name", ["Holdings (old)", "Copy of Holdings", "holdings_backup2", "Last turn", "OLD"]
)
def test_an_old_copy_beside_the_table_is_passed_over(table, load, name):
    report = load(**{"Holdings": HOLDINGS.format("Alder"), name: HOLDINGS.format("Birch")})
    assert [holding.province for holding in table.world.holdings] == [table.province("Alder").id]
    assert "old copy beside Holdings.csv" in report.warnings[0]


def test_an_old_table_alone_and_a_place_called_old_are_imported(table, load):
    load(**{"Holdings (old)": HOLDINGS.format("Alder")})
    load(**{"North": HOLDINGS.format("Birch"), "Old Marches": HOLDINGS.format("Cedar")})
    assert len(table.world.holdings) == 3


def test_a_whole_army_list_moves_its_units(table, load):
    load(ARMY + "Duke,Infantry,2,Alder\nDuke,Knights,1,Alder\n")
    report = load(ARMY + "Duke,Infantry,3,Birch\nDuke,Knights,1,Alder\n")
    assert army(table) == [("infantry", "Birch")] * 3 + [("knights", "Alder")]
    assert "these have moved: 2 Infantry that stood in Alder" in report.warnings[0]


def test_a_list_of_more_units_adds_them_and_names_those_left(table, load):
    load(ARMY + "Duke,Infantry,1,Alder\n")
    report = load(ARMY + "Duke,Infantry,1,Birch\n")
    assert army(table) == [("infantry", "Alder"), ("infantry", "Birch")]
    assert "not listed: 1 Infantry that stood in Alder" in report.warnings[0]


@pytest.mark.parametrize(
    "cell", ["2 x Archers", "2x archers", "2×Archers", "Archers x2", "Archers (x2)", "2 Archers"]
)
def test_a_number_beside_the_type(table, load, cell):
    load(ARMY + f"Duke,{cell},,Alder\n")
    assert army(table) == [("archers", "Alder")] * 2


def test_two_numbers_for_one_row_are_refused(load):
    with pytest.raises(Refusal, match=r"line 2.*number of its own"):
        load(ARMY + "Duke,2 x Archers,3,Alder\n")


def test_a_new_regent_who_may_be_a_slip_is_pointed_out(load):
    assert "Did you mean Bensien?" in load("Regent,Gold\nBensein,7\n").warnings[0]


def test_a_number_in_brackets_is_negative(load):
    with pytest.raises(Refusal, match=r"Gold must be from 0 to 1000000, not -3\.5"):
        load("Regent;Gold\nDuke;(3,5 GB)\n")
