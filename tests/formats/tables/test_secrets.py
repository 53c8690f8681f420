"""Whatever a GM marks as secret, in whatever words, never becomes public."""

import pytest

from demesne.model import Refusal
from table import Table

HOLDING = "Province,Regent,Type,Level{}\nFir,Duke,law,1{}\n"


def secrets(table):
    return [holding.secret for holding in table.world.holdings]


@pytest.mark.parametrize(
    "header",
    [
        *("Notes (GM only)", "GM notes", "DM's Notes", "GMNotes", "gm_notes", "G.M. notes", "Private notes"),
        *("Notes [hidden]", "Notes - not for players", "Description (spoilers)", "Secret", "Secrets", "GM"),
        *("Notes (don't tell Sam)", "Notes (Sam must never see)", "Referee's remarks", "Notes\n,,(GM only)"),
    ],
)
def test_a_secret_note_goes_to_the_gm(table, load, header):
    load(f"Province,Level,{header}\nFir,3,a dragon sleeps here\n")
    fir = table.province("Fir")
    assert (fir.level, fir.note, fir.secret_note) == (3, "", "a dragon sleeps here")


@pytest.mark.parametrize(
    "headers",
    ["Province,Notes (GM),Notes", "Province,Secret,Notes (public)", ",GM only,Players\nProvince,Notes,Notes"],
)
def test_public_and_secret_notes_side_by_side(table, load, headers):
    load(**{"gm-notes": f"{headers}\nFir,a dragon,a fair\n"})
    assert table.province("Fir").secret_note.startswith("a dragon")
    assert "dragon" not in table.province("Fir").note


@pytest.mark.parametrize(
    ("header", "cell"),
    [
        *(("Secret?", "x"), ("GM only", "yes"), ("Hidden from players", "1"), ("Private", "TRUE")),
        *(("Secret holding", "1"), ("Secret", "secret"), ("Visibility", "GM only"), ("Status", "Hidden")),
        *(("Public", "no"), ("Known to players", ""), ("Notes", "secret!")),
    ],
)
def test_ways_of_marking_a_holding(table, load, header, cell):
    load(HOLDING.format(f",{header}", f",{cell}"))
    assert secrets(table) == [True]


@pytest.mark.parametrize(
    ("header", "cell"), [("Secret", ""), ("Secret", "-"), ("Public", "yes"), ("GM notes", "check the level")]
)
def test_an_unmarked_holding_is_public(table, load, header, cell):
    load(HOLDING.format(f",{header}", f",{cell}"))
    assert secrets(table) == [False]


@pytest.mark.parametrize("header", ["Secret", "GM only", "Secret from whom", "Secret holding", "Known to"])
@pytest.mark.parametrize("cell", ["?", "no?", "partly", "#N/A", "..."])
def test_a_mark_that_is_not_understood_is_refused(load, header, cell):
    with pytest.raises(Refusal, match="line 2"):
        load(HOLDING.format(f",{header}", f",{cell}"))


@pytest.mark.parametrize("name", ["secret holdings", "HiddenHoldings", "dm_holdings", "holdings (GM only)"])
def test_a_files_name_or_a_title_makes_its_holdings_secret(table, load, name):
    titled = Table()
    report = load(**{name: HOLDING.format("", "")})
    load(f"{name}\n" + HOLDING.format("", ""), into=titled)
    assert secrets(table) == secrets(titled) == [True]
    assert "Imported as secret" in report.warnings[0]


def test_a_rows_own_word_comes_before_the_files(table, load):
    load(secrets=HOLDING.format(",Secret", ",no") + "Ivy,Duke,law,1,\n")
    assert secrets(table) == [False, True]


def test_a_name_or_a_credit_is_no_mark(table, load):
    table.world.update(table.province("Alder"), name="Hidden Vale")
    load(**{"Hidden Vale": "GM: Sam\nReferee:,Ann\n\n" + HOLDING.format("", "")})
    assert secrets(table) == [False]


def test_a_heading_hides_the_rows_and_tables_under_it(table, load):
    load(
        HOLDING.format("", "") + "\nGM ONLY\nIvy,Duke,law,1\nThe north\nElm,Duke,law,1\n"
        "\nRegent,From,To\nWirt,Alder,Cedar\n"
    )
    assert secrets(table) == [False, True, True]
    assert [route.secret for route in table.world.routes] == [True]


def test_secret_holdings_in_one_row_a_province(table, load):
    load('Province,Guilds,Secret guilds\nFir,"Wirt (1), Bensien (secret) (1)",Duke (2)\n')
    assert [(h.regent, h.secret) for h in table.world.holdings] == [(1, False), (2, True), (3, True)]


def test_a_note_with_a_part_for_the_gm_is_the_gms(table, load):
    table.province("Alder", note="Secret: none")
    notes = {
        "Alder": "Secret: none",
        "Elm": "A fair. [GM: a trap]",
        "Fir": "DM note - a dragon",
        "Ivy": "A secret door",
    }
    load("Province,Public notes\n" + "".join(f"{name},{note}\n" for name, note in notes.items()))
    assert [name for name in notes if table.province(name).note == notes[name]] == ["Alder", "Ivy"]
    assert [name for name in notes if table.province(name).secret_note == notes[name]] == ["Elm", "Fir"]


def test_a_regents_secret_goes_into_the_gms_note(table, load):
    report = load("Regent,Class,Secret\nWirt,Wizard,is a vampire\n")
    assert table.regent("Wirt").character_class == "wizard"
    assert table.regent("Wirt").secret_note == "is a vampire" and not report.warnings


def test_a_secret_column_is_no_public_value(table, load):
    report = load("Province,Level,Ruler (secret)\nFir,3,Duke\n", "Regent,Gold (GM only)\nWirt,5\n")
    assert (table.province("Fir").ruler, table.funds("Wirt")) == (None, 5)
    assert report.warnings == ['t1.csv: "Ruler (secret)" is secret, and is not imported.']


def test_a_secret_table_of_provinces_gives_only_its_notes(table, load):
    report = load(secrets="Province,Ruler,Notes\nFir (7/1),Ysolde,a dragon\n")
    fir = table.province("Fir")
    assert (fir.level, fir.ruler, fir.note, fir.secret_note) == (4, None, "", "a dragon")
    assert len(table.world.regents) == 3
    assert "what players would see is left out: Ruler, Level and Magic" in report.warnings[1]


def test_what_the_rules_cannot_keep_secret_is_left_out(table, load):
    ruins = Table("ruins")
    report = load("Regent,Province,Type,Hidden\nWirt,Elm,archers,x\nWirt,Elm,knights,\n")
    load(HOLDING.format(",Secret", ",yes"), into=ruins)
    assert [unit.type for unit in table.world.units] == ["knights"]
    assert "these rules have no secret units. Left out." in report.warnings[0]
    assert not ruins.world.holdings


@pytest.mark.parametrize(
    "header", ["Notes", "note", "Comments", "Remarks", "Description", "Notes (not all true)"]
)
def test_notes_that_do_not_say_public_are_the_gms(table, load, header):
    load(f"Province,Level,{header}\nFir,3,the steward did it\n")
    fir = table.province("Fir")
    assert (fir.level, fir.note, fir.secret_note) == (3, "", "the steward did it")


def test_plain_notes_join_the_gms_own_once_and_say_how_to_publish(table, load):
    table.province("Fir", secret_note="a dragon")
    assert 'head it "Public notes"' in load("Province,Notes\nFir,a trap\n").warnings[0]
    assert load("Province,Notes\nFir,a trap\n").summary == "Nothing changed."
    assert table.province("Fir").secret_note == "a dragon\na trap"


@pytest.mark.parametrize(
    ("headers", "columns"),
    [
        *(
            (header, {})
            for header in ("Public notes", "Notes (public)", "Notes for players", "note,secret note")
        ),
        ("Notes", {"note": "Notes"}),
    ],
)
def test_ways_of_publishing_notes(table, load, headers, columns):
    load(f"Province,{headers}\nFir,a fair\n", columns=columns)
    assert (table.province("Fir").note, table.province("Fir").secret_note) == ("a fair", "")


@pytest.mark.parametrize(
    ("note", "is_secret"),
    [
        *(
            ("secret - Wirt must not know", True),
            ("Run in secret from the mill", True),
            ("private; ask me", True),
        ),
        *(("Wirt doesn't know", True), ("no longer secret", False), ("a private army guards it", False)),
        *(("trades with Hidden Vale", False), ("the secretary runs it", False)),
    ],
)
def test_a_note_that_is_not_imported_still_keeps_its_row_secret(table, load, note, is_secret):
    table.world.update(table.province("Alder"), name="Hidden Vale")
    load(HOLDING.format(",Notes", f",{note}"), f"Regent,Province,Type,Comment\nWirt,Elm,archers,{note}\n")
    assert (secrets(table), len(table.world.units)) == ([is_secret], 0 if is_secret else 1)


def test_a_story_about_a_regent_does_not_hide_them(table, load):
    load("Regent,Gold,Notes\nYsolde,5,secretly a vampire\n")
    assert table.funds("Ysolde") == 5
