"""Tables as people really save and type them."""

from decimal import Decimal

import pytest

from demesne.formats.tables.grids import split_text
from demesne.formats.tables.importer import import_layouts
from demesne.formats.tables.layout import guess_layout
from demesne.model import Refusal

CLEAN = "regent,gold,player\nSéverine,12.5,Zoë\nWirt,3,Max\n"
SAME = {
    "semicolons": "regent;gold;player\r\nSéverine;12,5;Zoë\r\nWirt;3;Max\r\n",
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", " | "),
    "old line ends": CLEAN.replace("\n", "\r"),
    "windows": CLEAN.encode("cp1252"),
    "utf-16": CLEAN.encode("utf-16"),
    "byte order mark": CLEAN.encode("utf-8-sig"),
    "title": "Regents of the north, turn 4\n\nsep=,\n" + CLEAN,
    "empty cells": ",,,,\n,REGENT , Gold (GB),Player,\n,Séverine,12.5,Zoë,\n,,,,\n,wirt,3.0,Max,\n",
    "units and quotes": 'Ruler,Gold bars,Player\n"Séverine", "12,5 GB",Zoë\nWirt,3gb,Max',
    "repeated header and totals": CLEAN.replace("Wirt", "regent,gold,player\nWirt") + "Total,15.5,\n",
}


@pytest.mark.parametrize("content", SAME.values(), ids=SAME)
def test_other_ways_of_saving_give_the_same_result(table, load, content):
    assert load(content).summary == "Added 1 regent. Changed 1 regent."
    regents = [(r.name, r.treasury["gold"], r.player) for r in table.world.regents if r.player]
    assert regents == [("Wirt", 3, "Max"), ("Séverine", Decimal("12.5"), "Zoë")]


def test_another_encoding_can_be_named(table, load):
    load("regent,gold\nЯрослав,4\n".encode("cp1251"), encoding="cp1251")
    assert table.funds("Ярослав") == 4


@pytest.mark.parametrize("cell", ["1 250,5", "1,250.5", "1.250,5", "1'250.5", "1,2505E+03"])
def test_thousands_are_read_where_they_are_plain(table, load, cell):
    load(f"regent;gold\nWirt;{cell}\n")
    assert table.funds("Wirt") == Decimal("1250.5")


@pytest.mark.parametrize(
    ("content", "gold"),
    [
        ("regent\tgold\nWirt\t1.250\nDuke\t12,5\n", "1250"),
        ("regent\tgold\nWirt\t1,250\nDuke\t12.5\n", "1250"),
        ("regent\tgold\nWirt\t1.250\nDuke\t0.125\n", "1.25"),
        ("regent;gold\nWirt;1,125\nDuke;2.000,5\n", "1.125"),
        ("regent,gold\nWirt,1.125\n", "1.125"),
    ],
)
def test_a_tables_other_numbers_tell_thousands_from_decimals(table, load, content, gold):
    load(content)
    assert table.funds("Wirt") == Decimal(gold)


@pytest.mark.parametrize(
    "content",
    [
        "Province,Level (current),Level (max)\nFir,3,8\n",
        "Province,Max level,Level\nFir,8,3\n",
        "Province,Level,Current level\nFir,8,3\n",
        "Province,New level,Old level\nFir,3,8\n",
        "Province,Level (last turn),Level now\nFir,8,3\n",
        "Province,Starting level,Population\nFir,8,3\n",
        "Province,Level,,Castle\n,Max,Current,\nFir,8,3,\n",
        ",Old,,New,\nProvince,Level,Castle,Level,Castle\nFir,8,1,3,\n",
    ],
)
def test_of_several_columns_the_present_value_is_read_and_the_other_named(table, load, content):
    report = load(content)
    assert (table.province("Fir").level, table.province("Fir").castle) == (3, 0)
    assert report.warnings[0].endswith("not imported.")


def test_a_maximum_is_no_level(table, load):
    report = load("Province,Level (max),Castle\nFir,8,1\n")
    assert (table.province("Fir").level, table.province("Fir").castle) == (4, 1)
    assert report.warnings == ['t1.csv: "Level (max)" is not imported.']


@pytest.mark.parametrize(
    "content",
    [
        "Land\nProvince,Level\nAlder,7\nElm,2\n\nRulers\nRegent,Gold\nWirt,5\n",
        "Regent,Gold\nWirt,5\nProvince,Level\nAlder,7\nElm,2\n",
        "Land,,,Rulers,\nProvince,Level,,Regent,Gold\nAlder,7,,Wirt,5\nElm,2,,,\n",
        "Province,Level,,Province,Level\nAlder,7,,Elm,2\n\nRegent,Gold\nWirt,5\n",
        "Province,Level\nAlder,7\n\nLevel,Province\n2,Elm\n\nRegent,Gold\nWirt,5\n",
    ],
)
def test_several_tables_in_one_file(table, load, content):
    assert load(content).summary == "Changed 2 provinces and 1 regent."
    assert (table.province("Alder").level, table.province("Elm").level, table.funds("Wirt")) == (7, 2, 5)


def test_a_table_of_something_else_is_named_and_adds_nobody(table, load):
    report = load("Regent,Gold\nWirt,5\n\nChronicle\nEvent,Turn\nPlague,3\n")
    assert report.summary == "Changed 1 regent."
    assert report.warnings == ["t1.csv, table at A5 is not imported."]


def test_a_row_that_is_left_out_adds_no_regent(load):
    assert load("regent,province,type\nYsolde,Atlantis,archers\n").summary == "Nothing changed."


def test_an_empty_column_does_not_cut_a_table_in_two(table, load):
    load("Province,Level,,Ruler,Terrain\nAlder,7,,Duke,hills\n")
    assert (table.province("Alder").ruler, table.province("Alder").terrain) == (3, "hills")


def test_what_is_passed_over_is_named(table, load):
    report = load("The north\nregent,gold,\nWirt,5,owes 3\nSubtotal,5,\nDuke,1,\n\nLast updated in May,,\n")
    assert len(table.world.regents) == 3
    assert report.warnings == [
        "t1.csv: Not imported, being above the headers: line 1.",
        "t1.csv: column C is not imported.",
        "t1.csv, line 4: This row of totals is left out.",
        "t1.csv, line 7: A heading or remark is not imported.",
    ]


def test_tables_that_disagree_are_named(load):
    report = load(spring="regent,gold\nWirt,5\n", summer="regent,gold\nWirt,6\n")
    assert report.warnings == ["summer.csv, line 2: It differs from spring.csv; the later values count."]


@pytest.mark.parametrize("cell", ["9", "TRUE", "2-May"])
def test_what_can_be_no_class_is_ignored_and_the_classes_are_listed(table, load, cell):
    before = table.regent("Wirt").character_class
    report = load(f"regent,class\nWirt,{cell}\nDuke,Dragon\n")
    assert [table.regent(name).character_class for name in ("Wirt", "Duke")] == [before, "Dragon"]
    assert f'Class: "{cell}" is not a name. Choose from Fighter' in report.warnings[0]


def test_pasted_rows(table):
    grid = split_text("Pasted rows", "Province\tLevel\nAlder\t7\n")
    import_layouts(table.game, [guess_layout(table.game, grid)])
    assert table.province("Alder").level == 7


def test_names_match_despite_case_accents_and_underscores(table, load):
    table.world.update(table.province("Alder"), name="Val d'Éor")
    assert not load("province,level,ruler\nVAL_DEOR,2,bensien\n").warnings
    assert (table.world.provinces[1].level, table.world.provinces[1].ruler) == (2, 2)


def test_a_near_miss_is_offered_and_not_taken(table, load):
    report = load("province,level,ruler\nAldor,9,\nBirch,2,Bensein\n")
    assert (table.province("Alder").level, table.province("Birch").level) == (4, 2)
    assert report.warnings[:2] == [
        't1.csv, line 2: "Aldor" is not on the map. Did you mean Alder? Left out.',
        't1.csv, line 3: "Bensein" is added as a new regent. Did you mean Bensien?',
    ]


def test_a_near_miss_counts_once_the_gm_has_chosen_it(table):
    layouts = [guess_layout(table.game, split_text("Land", "province,law\nAldor (7/1),Wirt (2)\n"))]
    assert import_layouts(table.game, layouts).doubts == {"Aldor": [1]}
    import_layouts(table.game, layouts, {"Aldor": 1})
    assert (table.province("Alder").level, table.holding("Wirt", "law", "Alder").level) == (7, 2)


def test_namesakes_need_their_ids(table, load):
    table.world.update(table.province("Birch"), name="Alder")
    report = load("province,level\nAlder,9\nAlder (2),7\n")
    assert [province.level for province in table.world.provinces][:2] == [4, 7]
    assert 'Write "Alder (1)" or "Alder (2)"' in report.warnings[0]


def test_initials_that_differ_in_case_within_a_table_are_different_regents(table, load):
    load("regent,gold\nMR,1\nMr,2\nOT,3\n", "province,ruler\nAlder,Mr\nBirch,ot\n")
    assert [table.funds(name) for name in ("MR", "Mr", "OT")] == [1, 2, 3]
    assert [table.province(name).ruler for name in ("Alder", "Birch")] == [5, 6]


def test_a_lineage_is_no_bloodline_score(table, load):
    report = load("regent,bloodline\nYsolde,Stag\nOrrin,Stag major 34\n")
    assert (table.regent("Ysolde").bloodline, table.regent("Orrin").bloodline) == (20, 34)
    assert "line 2: Bloodline: a lineage is given without a score" in report.warnings[0]


def test_one_row_a_province(table, load):
    load(
        "Province\tLaw\tTemples\tGuilds\tSources\tRuler\n"
        "Alder (5/2)\tRA (3), EH (2)\t—\tWirt(1) Duke(0)\tnone\tRA\n"
        "\t\tEH (4)\n"
        "Birch (3)\tRA 1; Red Hand 2\t\t\tDuke (2)\n"
    )
    alder = table.province("Alder")
    assert (alder.level, alder.magic, alder.ruler) == (5, 2, table.regent("RA").id)
    assert table.province("Birch").level == 3
    assert {
        (h.province, table.game.regent_name(h.regent), h.type, h.level) for h in table.world.holdings
    } == {
        (1, "RA", "law", 3),
        (1, "EH", "law", 2),
        (1, "Wirt", "guild", 1),
        (1, "Duke", "guild", 0),
        (1, "EH", "temple", 4),
        (2, "RA", "law", 1),
        (2, "Red Hand", "law", 2),
        (2, "Duke", "source", 2),
    }


def test_level_and_magic_in_one_cell(table, load):
    load("province,rating\nAlder,6/1\n")
    assert (table.province("Alder").level, table.province("Alder").magic) == (6, 1)


def test_loyalty_goes_by_its_name_and_keeps_its_sign(table, load):
    before = table.province("Birch").loyalty
    report = load("province,loyalty\nAlder,Rebellious\nBirch,-1\n")
    assert (table.province("Alder").loyalty, table.province("Birch").loyalty) == (0, before)
    assert 'line 3: Loyalty: "-1" is not known' in report.warnings[0]


def test_a_census_is_not_taken_for_levels(table, load):
    report = load("province,population,terrain\nAlder,12000,Rolling hills\n")
    assert (table.province("Alder").level, table.province("Alder").terrain) == (4, "hills")
    assert report.warnings == ['t1.csv: "population" is not imported.']


def test_what_breaks_the_rules_is_listed_and_the_rest_imported(table, load):
    report = load(
        holdings="province,regent,type,level\nAlder,Wirt,law,1\nAlder,Duke,law,3\nAlder,Wirt,law,2\n"
        "Alder,Wirt,brewery,1\nAlder,,guild,1\n",
        troops="regent,province,type\nWirt,Alder,Moth Riders\nWirt,Alder,Moth Riders\n",
        borders="province,neighbour,road\nAlder,Ivy,x\n",
    )
    assert [holding.level for holding in table.world.holdings] == [2, 3]
    assert [unit.type for unit in table.world.units] == ["Moth Riders"] * 2
    assert not table.world.borders
    beginnings = [
        "borders.csv, line 2: Alder and Ivy do not touch",
        "holdings.csv, line 4: It repeats line 2 (Alder, Wirt, law)",
        'holdings.csv, line 5: Type: "brewery" is not known',
        "holdings.csv, line 6: It names no regent",
        'troops.csv, line 2 and 1 more: Type: "Moth Riders" is not in these rules',
        "Alder has 5 levels of law, over its cap of 4",
    ]
    assert all(text.startswith(start) for text, start in zip(report.warnings, beginnings, strict=True))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("province,level\nAlder,3\n\nBirch,high\n", 'line 4: Level: "high" is not a number'),
        ("province,level\nAlder,-1\n", "line 2: Level must be from 0"),
        ("province,level\nAlder,2.5\n", "line 2: Level must be a whole number"),
        ("regent,gold\nYsolde,NaN\n", "line 2: Gold.* is not a number"),
        ("regent;gold\nWirt;1.250\n", "line 2: Gold.* thousands or decimals"),
        ("regent\tgold\nWirt\t1.250\n", "line 2: Gold.* Write 1250 or 1.25"),
        ('regent,gold\nWirt,"1,250"\n', "line 2: Gold.* thousands or decimals"),
        ("regent;gold\nWirt;1.250\nDuke;1,5\nOrrin;2.5\n", "line 2: Gold.* thousands or decimals"),
        ("regent,gold\nWirt,#N/A\n", 'line 2: Gold: the cell shows the error "#N/A"'),
        ("province,ruler\nAlder,#BEZUG!\n", "line 2: Ruler: the cell shows the error"),
        ("province,level\nAlder,02. Mai\n", "line 2: Level.* is a date"),
        ("regent,bloodline\nWirt,2-May\n", "line 2: Bloodline.* is a date"),
        ("regent,gold (turn 3),gold (turn 4)\nWirt,1,2\n", "line 1: more than one column could be"),
        ("province,level,new level\nAlder,1,2\n", "line 1: more than one column could be"),
        ("regent,gold\nWirt,1,5\n", "line 2: it has 3 cells under 2 headers"),
        ('regent,player\nWirt,"Max\nDuke,Sam\n', "line 2: a quotation mark is never closed"),
        ("regent,liege\nWirt,Wirt\n", "line 2: Wirt cannot be their own liege"),
        (f"regent\n{'a' * 201}\n", "line 2: .* limit of 200"),
        ("province,regent,type\nAlder,Wirt,law\n", 'line 1: .*holdings has no "level" column'),
        ("province,type,level\nAlder,law,2\n", 'line 1: .*holdings has no "regent" column'),
        ("province,regent,type,level\nAlder,Wirt,law,\n", 'line 2: the "level" cell is empty'),
        ("province,regent,type,level,secret\nAlder,Wirt,law,1,maybe\n", "line 2: Secret.* not yes or no"),
        (
            "province,level,Level\nAlder,1,2\n",
            "line 1: more than one column could be",
        ),
        ('province,law\nAlder,"Wirt (2), Duke"\n', "line 2: .* is not a list of holdings"),
        ("name,age\nSam,31\n", 'line 1: the headers "name" and "age" fit no kind of table'),
        ("\n,,\n", "is empty"),
        (b"PK\x03\x04 torn", "is damaged"),
    ],
)
def test_malformed_input_names_its_place_and_changes_nothing(table, load, content, message):
    with pytest.raises(Refusal, match=f"^bad.csv,? {message}"):
        load(good="regent,gold\nOrrin,5\nDuke,1\n", bad=content)
    assert (len(table.world.regents), table.funds("Duke")) == (3, 100)


def test_the_files_name_tells_what_a_table_lacks(load):
    with pytest.raises(Refusal, match='holdings has no "type" column'):
        load(holdings="province,regent,level\nAlder,Wirt,2\n")
