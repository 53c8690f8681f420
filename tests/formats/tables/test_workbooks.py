import io
import zipfile
from datetime import date
from decimal import Decimal
from random import Random

import pytest
from xlsxwriter import Workbook

from demesne.engine.records import fields_of, value_of
from demesne.formats.tables import write_workbook
from demesne.model import Refusal
from demesne.rules import RULESET_IDS
from table import NAMES, Table

NAMESPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
)
AWKWARD = [
    "=1+1",
    "+SUM(A1)",
    "@cmd",
    "<r>a & b</r>",
    "007",
    "two\r\nlines",
    "_x0041_\x01",
    "# 1",
    "http://a.b",
]


def contents(table):
    """Every value of every field, with names for ids."""
    game = table.game
    return {
        kind.table: sorted(
            [
                field.param.show(game, value_of(game, row, name))
                for name, field in fields_of(game, kind).items()
            ]
            for row in table.world.tables[kind.table]
        )
        for kind in game.ruleset.fields
        if kind.table != "places"
    }


def excel(fill):
    output = io.BytesIO()
    with Workbook(output, {"in_memory": True}) as book:
        fill(book)
    return output.getvalue()


def open_document(rows):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table {NAMESPACES} table:name="Land">{rows}</table:table>')
    return output.getvalue()


def open_row(*cells, times=1):
    texts = "".join(
        f'<table:table-cell office:value-type="string"><text:p>{cell}</text:p></table:table-cell>'
        for cell in cells
    )
    padding = '<table:table-cell table:number-columns-repeated="1000"/>'
    return f'<table:table-row table:number-rows-repeated="{times}">{texts}{padding}</table:table-row>'


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_a_workbook_imports_again_unchanged_and_rebuilds_the_campaign(load, ruleset):
    played, fresh = Table(ruleset), Table(ruleset)
    for index, name in enumerate(NAMES):
        regent = played.regent(("Wirt", "Bensien", "Duke")[index // 3])
        played.world.update(regent, capital=played.province(name, ruler=regent.id).id)
    played.game.ruleset.populate(played.game, Random(1))
    played.border("Alder", "Birch", river="large", bridge=True)
    played.border("Alder", "Ivy", link=True)
    played.game.accepts_proposals = True
    played.play()
    workbook = write_workbook(played.game)

    for name in ("campaign", "GM copy", "secret"):
        assert load(into=played, **{name: workbook}).changes.changes == []
    load(workbook, into=fresh)
    assert contents(fresh) == contents(played)
    assert all(fresh.world.border(b.low, b.high).river == b.river for b in played.world.borders)
    assert fresh.world.neighbours(1) == [2, 4, 9]


def test_text_stays_text(table, load):
    for name, text in zip(NAMES, AWKWARD, strict=True):
        table.province(name, note=text)
    table.world.update(table.regent("Wirt"), name='=HYPERLINK("x")', player="Max")
    table.world.update(table.regent("Duke"), name="# 1", player="Sam")
    workbook, fresh = write_workbook(table.game), Table()

    with zipfile.ZipFile(io.BytesIO(workbook)) as archive:
        sheets = b"".join(archive.read(part) for part in archive.namelist() if "worksheets/" in part)
    assert b"<f>" not in sheets
    assert b"hyperlink" not in sheets
    load(workbook, into=fresh)
    assert [fresh.province(name).note for name in NAMES] == AWKWARD
    assert (fresh.regent('=HYPERLINK("x")').player, fresh.regent("# 1").player) == ("Max", "Sam")


def test_what_no_form_would_accept_survives_a_round_trip(table, load):
    table.game.receive(1, {"gold": Decimal(-200), "regency": Decimal(1) / 3}, "Debt")
    table.world.update(table.province("Alder"), terrain="lava", note="long " * 10_000, secret_note=" padded ")
    table.world.update(table.province("Birch"), name="Cedar")
    table.world.update(table.regent("Bensien"), name="Duke")
    for strength in (40, 100):
        table.unit("Wirt", "infantry", "Elm", strength=strength)
    for level in (2, 2, 5):
        table.lieutenant("Wirt", "Dan", level=level)
    assert load(write_workbook(table.game)).changes.changes == []


def test_an_excel_workbook_with_a_title_formulas_merged_cells_and_notes(table, load):
    def fill(book):
        book.add_worksheet("Read me").write("A1", "Kept by the game master")
        sheet = book.add_worksheet("Turn 4")
        sheet.merge_range("B1:E1", "Who holds what")
        sheet.write_row("B3", ["Province", "Regent", "Type", "Level", "Secret"])
        sheet.merge_range("B4:B5", "Alder")
        sheet.write_row("C4", ["Wirt", "Law", 2, True])
        sheet.write_row("C5", ["Duke", "Guild"])
        sheet.write_formula("E5", "=E4+1", None, 3)

    report = load(book=excel(fill))
    assert [(h.province, h.level, h.secret) for h in table.world.holdings] == [(1, 3, False), (1, 2, True)]
    assert report.warnings == [
        "book.csv, sheet Read me is not imported.",
        "book.csv, sheet Turn 4: Not imported, being above the headers: row 1.",
    ]


def test_an_open_document_with_empty_rows_to_the_end_of_the_sheet(table, load):
    load(open_document(open_row("province", "level") + open_row("Elm", 7) + open_row(times=1_048_574)))
    assert table.province("Elm").level == 7


@pytest.mark.parametrize(
    ("value", "cause"),
    [("#DIV/0!", 'shows the error "#DIV/0!"'), ("", "no saved value"), (0, "no saved value")],
)
def test_a_broken_cell_is_refused_by_name_unless_it_is_not_read(table, load, value, cause):
    def book(header):
        def fill(book):
            sheet = book.add_worksheet("Regents")
            sheet.write_row("A1", ["Regent", header, "Regency"])
            sheet.write_row("A2", ["Wirt", None, 5])
            sheet.write_formula("B2", "=1/A9", None, value)

        return excel(fill)

    with pytest.raises(Refusal, match=f"sheet Regents, row 2: Gold: cell B2 .*{cause}"):
        load(book("Gold"))
    load(book("Luck"))
    assert table.funds("Wirt", "regency") == 5


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ('<table:table-cell table:formula="of:=1+1"/>', "no saved value"),
        ('<table:table-cell table:formula="of:=A9"><text:p>Err:502</text:p></table:table-cell>', "the error"),
    ],
)
def test_a_broken_cell_of_an_open_document(load, cell, cause):
    row = open_row("Elm").replace("</table:table-cell>", "</table:table-cell>" + cell)
    with pytest.raises(Refusal, match=f"cell B2 .*{cause}"):
        load(open_document(open_row("province", "level") + row))


def test_a_date_that_was_a_rating_is_read_only_if_it_still_looks_like_one(table, load):
    def book(code):
        def fill(book):
            sheet = book.add_worksheet()
            sheet.write_column("A1", ["Province", "Elm"])
            sheet.write("B1", "Level")
            sheet.write_datetime("B2", date(2024, 5, 2), book.add_format({"num_format": code}))

        return excel(fill)

    with pytest.raises(Refusal, match=r"row 2: Level.* is a date.* Format the column as text"):
        load(book("d-mmm"))
    load(book("m/d"))
    assert (table.province("Elm").level, table.province("Elm").magic) == (5, 2)


def test_a_refusal_names_the_sheet_and_row(load):
    with pytest.raises(Refusal, match="sheet Land, row 5: Level"):
        load(open_document(open_row(times=3) + open_row("province", "level") + open_row("Elm", "tall")))


def test_a_small_file_that_spans_too_many_cells_is_refused(load):
    far_corner = excel(lambda book: book.add_worksheet().write("CZ900000", "stray"))
    for content in (far_corner, open_document(open_row(*range(90), times=1_000_000))):
        with pytest.raises(Refusal, match="limit of 10,000,000 cells"):
            load(content)
