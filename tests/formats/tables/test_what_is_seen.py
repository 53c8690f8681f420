"""One untidy workbook in every format. `saved` holds LibreOffice's copies of what `write_book` makes."""

from decimal import Decimal
from pathlib import Path

import pytest
from xlsxwriter import Workbook

from demesne.formats.tables import import_files


def add_sheet(book, name, *rows):
    sheet = book.add_worksheet(name)
    for number, row in enumerate(rows):
        sheet.write_row(number, 0, row)
    return sheet


def write_book(path):
    with Workbook(path) as book:
        struck = book.add_format({"font_strikeout": True})

        regents = add_sheet(
            book, "Regents", ["Regent", "Gold", "Regency", "Court", "Player"], ["Wirt", 7, 99]
        )
        regents.set_column("C:C", options={"hidden": True})
        regents.write_row("A3", ["Bensien", 99])
        regents.set_row(2, options={"hidden": True})
        regents.write_row("A4", ["Ysolde", 99], struck)
        regents.write("A5", "Duke")
        regents.write("B5", 1250.5, book.add_format({"num_format": '#,##0 "GB"'}))
        regents.write_formula("D5", "=8/3", book.add_format({"num_format": "0"}), 8 / 3)
        regents.write("D2", 9, struck)
        regents.write_rich_string("E2", struck, "Ann", " Max")
        regents.write_comment("B2", "Owes Duke 3")

        add_sheet(book, "Old", ["Regent", "Gold"], ["Wirt", 99]).hide()

        land = add_sheet(book, "Land", [], [None, "Max", "Now", "Law", "Guilds"], [None, 9, 6, "Wirt (2)"])
        land.merge_range("A1:A2", "Province")
        land.merge_range("B1:C1", "Level")
        land.merge_range("D1:E1", "Holdings")
        land.merge_range("F1:G2", "Notes")
        land.merge_range("A3:A4", "Alder")
        land.merge_range("F3:G3", "Fair")
        land.write("D4", "Duke (1)")
        land.write_row("A5", ["Birch", 9, 9], struck)
        land.write("E6", "Duke (3)")
        land.write("A7", 102, book.add_format({"num_format": "0000"}))
        land.write("C7", 2)

        header = ["Province", "Regent", "Type", "Level", "Secret"]
        held = add_sheet(book, "Holdings", header, ["Fir", "Duke", "law", 1], ["Ivy", "Duke", "guild", 2])
        held.merge_range("E2:E3", "yes")
        held.set_column("E:E", options={"hidden": True})

        header = ["Regent", "Province", "Type", "Strength"]
        units = add_sheet(book, "Units", header, ["Duke", "Fir", "infantry"], ["Wirt", "Elm", "archers"])
        units.write("D2", 1, book.add_format({"num_format": "0%"}))
        units.autofilter("A1:D3")
        units.filter_column("A", "x == Duke")
        units.set_row(2, options={"hidden": True})
        for column, text in zip("ABC", ["Duke", "Fir", "knights"], strict=True):
            units.merge_range(f"{column}4:{column}5", text)
        units.write("D4", 0.55, book.add_format({"num_format": "0%"}))


@pytest.fixture(params=["", "xlsx", "ods", "xls"])
def warnings(request, table, tmp_path):
    path = Path(__file__).parent / "saved" / f"book.{request.param}"
    if not request.param:
        write_book(path := tmp_path / "book.xlsx")
    table.world.update(table.province("Gorse"), name="0102")
    return "\n".join(import_files(table.game, [path]).warnings).replace(f"{path.name}, sheet ", "")


def test_what_is_hidden_is_named_and_not_read(request, table, warnings):
    assert (table.funds("Wirt"), table.funds("Bensien"), table.funds("Wirt", "regency")) == (7, 100, 100)
    assert [unit.type for unit in table.world.units] == ["infantry", "knights"]
    assert "Old is hidden, and is not imported." in warnings
    assert 'Regents: "Regency" is hidden, and is not imported.' in warnings
    assert "Regents: Not imported, being hidden: row 3." in warnings
    # The old format does not tell a filter from other hiding.
    cause = "hidden" if "xls]" in request.node.name else "hidden by a filter"
    assert f"Units: Not imported, being {cause}: row 3." in warnings
    assert "Regents: Comments are not imported: cell B2." in warnings


def test_what_is_struck_through_is_named_and_not_read(table, warnings):
    assert (len(table.world.regents), table.regent("Wirt").player) == (3, "Max")
    assert table.regent("Wirt").court == table.regent("Bensien").court
    assert table.province("Birch").level == 4
    assert "Regents: Not imported, being struck through: row 4, cell D2 and part of cell E2." in warnings
    assert "Land, row 6: It continues a row that is struck through or hidden. Left out." in warnings


def test_numbers_are_read_as_they_are_shown_but_money_keeps_its_fractions(table, warnings):
    assert [unit.strength for unit in table.world.units] == [100, 55]
    assert (table.regent("Duke").court, table.funds("Duke")) == (3, Decimal("1250.5"))
    assert table.province("0102").level == 2


def test_merged_cells_belong_to_all_that_they_cover(table, warnings):
    assert (table.province("Alder").level, table.province("Alder").secret_note) == (6, "Fair")
    assert [(h.province, h.regent, h.type, h.level, h.secret) for h in table.world.holdings] == [
        (1, 1, "law", 2, False),
        (1, 3, "law", 1, False),
        (6, 3, "law", 1, True),
        (9, 3, "guild", 2, True),
    ]
    assert 'Land: "Level Max" is not imported.' in warnings
    assert "repeats" not in warnings
