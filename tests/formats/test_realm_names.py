"""A regent answers to their name, their realm and their abbreviation."""

import re

import pytest

from demesne.cli.state import state_json
from demesne.engine.naming import AmbiguousName, UnknownName, find
from demesne.engine.wording import write_order
from demesne.formats.orders import read_orders
from demesne.formats.tables import import_files, write_workbook
from demesne.reports.editions import regent_report
from demesne.reports.happenings import Period
from table import Table

LAW = "Rule law in Alder"


@pytest.fixture
def table():
    table = Table()
    table.regent("Wirt", realm="Fenmark", abbreviation="MR", email="wirt@example.org")
    table.regent("Bensien", realm="Highmoor", abbreviation="Mr")
    table.regent("Duke", realm="Alder", abbreviation="A")
    return table


@pytest.fixture
def load(table, tmp_path):
    def load(*texts, **columns):
        paths = [tmp_path / f"t{index}.csv" for index in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text)
        report = import_files(table.game, paths, columns)
        assert import_files(table.game, paths, columns).summary == "Nothing changed."
        return report

    return load


def called(table, text):
    return table.world.regents[find(table.world, "regents", text)]


def read(table, text):
    return [
        f"{table.game.regent_name(line.regent)}: {write_order(table.game, line.draft)}" if line.draft else "?"
        for line in read_orders(table.game, text)
        if not line.passed
    ]


def test_own_names_win_and_shared_ones_are_refused(table):
    assert [called(table, text).name for text in ("fenmark", "MR", "Mr", "A")] == [
        "Wirt",
        "Wirt",
        "Bensien",
        "Duke",
    ]
    with pytest.raises(UnknownName, match="Did you mean Fenmark"):
        called(table, "Fenmork")
    table.regent("Duke", realm="Fenmark", abbreviation="Wirt")
    assert called(table, "Wirt").name == "Wirt"
    for shared in ("Fenmark", "mr"):
        with pytest.raises(AmbiguousName, match=r'of 2 regents\. Write "Wirt" or'):
            called(table, shared)


@pytest.mark.parametrize("heading", ["Regent: Highmoor", "Regent: Mr", "Highmoor:", "Mr's orders"])
def test_orders_and_headings_take_either(table, heading):
    assert read(table, f"Regent: Wirt\n{heading}\nDeclare war on Fenmark\nDeclare war on A") == [
        "Bensien: Declare war on Wirt",
        "Bensien: Declare war on Duke",
    ]


@pytest.mark.parametrize("abbreviation", ["A", "a", "in", "to", "s", "of", "2", "GB", "bid", "my"])
@pytest.mark.parametrize("rules", ["classic", "kingdom"])
def test_no_other_name_changes_an_ordinary_order(rules, abbreviation):
    table = Table(rules)
    orders = [action.example for action in table.game.ruleset.actions] + ["Spy on Alder"]
    orders += [f"{order} with a bid of 2 RP" for order in orders[:: len(orders) // 4]]
    orders = [order for order in orders if abbreviation.lower() in re.findall(r"\w+", order.lower())][:12]
    text = "\n".join(["Regent: Wirt", *orders, *map(str.upper, orders)])
    before = read(table, text)
    table.regent("Duke", realm="Alder", abbreviation=abbreviation)
    assert [new for old, new in zip(before, read(table, text), strict=True) if old not in ("?", new)] == []


@pytest.mark.parametrize("body", ["Alder:\n{}", "A\n{}", "Orders for Alder:\n{}", "{}\nThanks,\nA", "{}\nMr"])
def test_a_stray_word_does_not_change_whose_mail_it_is(table, body):
    found = read(table, f"From: wirt@example.org\nSubject: Orders for Alder\n\n{body.format(LAW)}")
    assert [order for order in found if order != "?"] == [f"Wirt: {LAW}"]


@pytest.mark.parametrize(
    ("subject", "author"),
    [
        ("Orders for Highmoor", "Bensien"),
        ("Alder's orders", "Duke"),
        ("Re: Vale, turn 2: Duke (Alder)", "Duke"),
    ],
)
def test_a_subject_names_the_author(table, subject, author):
    assert read(table, f"From: x@example.org\nSubject: {subject}\n\n{LAW}") == [f"{author}: {LAW}"]


def test_a_heading_that_may_be_a_province_is_not_guessed_at(table):
    assert read(table, f"Orders for Alder:\n{LAW}") == [f"Duke: {LAW}"]
    assert read(table, f"Regent: Wirt\nOrders for Alder:\n{LAW}") == ["?"]


def test_tables_use_the_names_that_the_same_import_gives(table, load):
    load(
        "province,regent,type,level\nBirch,OK,guild,1\nBirch,Mr,temple,1\nBirch,Fenmark,law,1",
        "realm,gold\nEastfold,7",
        "regent,kingdom,initials,arms\nOsk,Eastfold,OK,Gold  chevron\nWirt,-,,\nDuke,none,,",
    )
    osk = called(table, "Osk")
    assert (osk.realm, osk.abbreviation, osk.arms, table.funds("Osk")) == (
        "Eastfold",
        "OK",
        "Gold  chevron",
        7,
    )
    owners = {holding.type: table.game.regent_name(holding.regent) for holding in table.world.holdings}
    assert owners == {"guild": "Osk", "temple": "Bensien", "law": "Wirt"}
    assert [regent.realm for regent in table.world.regents] == ["Fenmark", "Highmoor", "", "Eastfold"]


def test_a_shared_realm_leaves_the_row_out(table, load):
    table.regent("Duke", realm="Fenmark")
    report = load("province,regent,type,level\nBirch,Fenmark,law,1")
    assert 'realm or abbreviation of 2 regents. Write "Wirt" or "Duke". Left out.' in report.warnings[0]


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("realm,gold\nEC,3", {}),
        ("code,gold\nEC,3", {}),
        ("code,name,gold\nEC,Eluvie,3", {"regent": "code"}),
        ("Land,gold\nEC,3", {"realm": "Land"}),
    ],
)
def test_the_column_that_names_the_regent(table, load, text, columns):
    load(text, **columns)
    assert (called(table, "EC").name, called(table, "EC").realm, table.funds("EC")) == ("EC", "", 3)


def test_provinces_name_a_realm_that_has_no_name(table, load):
    load("domain,province,regent\nOuter,Alder,EC\nCoeranys,,\nCoeranys,Birch,EC\nCoeranys,Cedar,EC")
    load("province,domain,regent\nAlder,Outer,Wirt")
    assert (called(table, "EC").realm, called(table, "Wirt").realm) == ("Coeranys", "Fenmark")


def test_the_workbook_carries_them(table, tmp_path):
    table.regent("Duke", realm="Wirt", arms="gold chevron")
    (path := tmp_path / "all.xlsx").write_bytes(write_workbook(table.game))
    assert import_files(table.game, [path]).summary == "Nothing changed."
    import_files((other := Table()).game, [path])
    names = [[(r.name, r.realm, r.abbreviation, r.arms) for r in one.world.regents] for one in (table, other)]
    assert names[0] == names[1]


def test_everyone_is_shown_them(table):
    table.regent("Duke", realm="", abbreviation="")
    shown = [(regent["realm"], regent["abbreviation"]) for regent in state_json(table.game, 1)["regents"]]
    assert shown == [("Fenmark", "MR"), ("Highmoor", "Mr"), (None, None)]
    assert regent_report(Period.of(table.game), 1).title == "Wirt (Fenmark)"


@pytest.mark.parametrize("name", ["The Fortress", "Tugaere Issimane", "south road guild"])
def test_a_name_with_brackets_answers_to_each_of_its_parts(table, name):
    regent = table.regent("Duke")
    table.world.update(regent, name="The Fortress (Tugaere Issimane, South Road Guild, Birch)")
    (line,) = read_orders(table.game, f"Regent: Wirt\nGive 3 GB to {name}")
    assert line.draft.args["recipient"] == find(table.world, "regents", name) == regent.id
    with pytest.raises(UnknownName):
        find(table.world, "regents", "Birch")


def test_sentences_leave_out_the_brackets_of_a_name_unless_they_tell_two_apart(table):
    names = ("Ann (North Guild)", "Bo (East)", "Bo (West)")
    regents = [
        table.world.update(one, name=name) for one, name in zip(table.world.regents, names, strict=True)
    ]
    called = [table.game.regent_name(one.id) for one in regents]
    assert called == ["Ann", "Bo (East)", "Bo (West)"]
    assert [find(table.world, "regents", name) for name in called] == [one.id for one in regents]


def test_a_heading_may_give_a_first_name(table):
    duke = table.world.update(table.regent("Duke"), name="Mara Voss (North Guild)")
    assert [line.draft.regent for line in read_orders(table.game, f"Regent: Mara\n{LAW}")] == [duke.id]
