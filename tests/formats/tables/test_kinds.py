import csv
from decimal import Decimal

import pytest

from demesne.engine.records import create
from demesne.formats.tables import import_files
from demesne.model import Province, Refusal
from table import Table

CAMPAIGN = (
    "province,level,terrain,ruler,magic,castle,tax\nAlder,5,Hills,Ysolde,2,3,severe\nBirch,,forest,Wirt,,,\n",
    "regent,class,gold,regency,bloodline,liege,player\nYsolde,Wizard,12.5,8,31,Orrin,Sam\n",
    "province,regent,type,level,secret,contested\nAlder,Ysolde,law,3,,x\nAlder,Wirt,Guild,0,True,\n",
    "regent,province,type,number,name\nWirt,Alder,Infantry,2,\nWirt,Alder,Infantry,,\nDuke,Ivy,cog,,Tern\n",
    "regent,lieutenant,class,level,province\nWirt,Dan,Wizard,4,Elm\n",
    "regent,from,to\nWirt,Alder,Cedar\n",
    "province,neighbour,river,road,bridge\nAlder,Birch,yes,1,\nBirch,Cedar,large,,x\n",
)


def state(table):
    return {name: list(rows) for name, rows in table.world.tables.items()}


def test_every_kind_is_recognised_from_its_headers(table, load):
    report = load(*CAMPAIGN)

    assert report.summary == (
        "Added 2 regents, 2 holdings, 4 units, 1 lieutenant and 1 route. Changed 2 provinces and 2 borders."
    )
    alder, ysolde = table.province("Alder"), table.regent("Ysolde")
    assert (alder.level, alder.terrain, alder.ruler, alder.magic) == (5, "hills", ysolde.id, 2)
    assert (alder.castle, alder.tax) == (3, "severe")
    assert ysolde.treasury == {"gold": Decimal("12.5"), "regency": 8}
    assert (ysolde.character_class, ysolde.bloodline, ysolde.player) == ("wizard", 31, "Sam")
    assert ysolde.liege == table.regent("Orrin").id
    law, guild = table.holding("Ysolde", "law", "Alder"), table.holding("Wirt", "guild", "Alder")
    assert [(h.level, h.secret, h.contested) for h in (law, guild)] == [(3, False, True), (0, True, False)]
    units = [(unit.type, unit.ship, unit.name) for unit in table.world.units]
    assert units == [("infantry", False, "")] * 3 + [("cog", True, "Tern")]
    assert [(c.name, c.level, c.province) for c in table.world.characters] == [("Dan", 4, 5)]
    assert [(r.start, r.end, r.kind) for r in table.world.routes] == [(1, 3, "land")]
    borders = [(b.river, b.road, b.bridge) for b in table.world.borders]
    assert borders == [("moderate", True, False), ("large", False, True)]


def test_order_does_not_matter(table, load):
    other = Table()
    load(*CAMPAIGN)
    load(*reversed(CAMPAIGN), into=other)
    assert state(other) == state(table)


def test_a_second_import_changes_nothing(table, load):
    repeated = "regent,gold\nDuke,5\nDuke,7\n"
    load(*CAMPAIGN, repeated)
    before = state(table)
    assert load(*CAMPAIGN, repeated).summary == "Nothing changed."
    assert state(table) == before


def test_an_absent_value_keeps_what_the_campaign_has(table, load):
    table.province("Alder", ruler="Wirt", castle=2, terrain="hills")
    load("province,level,ruler,castle\nAlder,6,,-\n")
    alder = table.province("Alder")
    assert (alder.level, alder.ruler, alder.castle, alder.terrain) == (6, 1, 2, "hills")


def test_none_clears_a_ruler(table, load):
    table.province("Alder", ruler="Wirt")
    load("province,ruler\nAlder,None\n")
    assert table.province("Alder").ruler is None
    assert len(table.world.regents) == 3


def test_a_new_regent_takes_defaults_which_are_listed(table, load):
    report = load("regent,gold\nYsolde,3\nOrrin,\nWirt,\n")
    assert (table.funds("Orrin"), table.regent("Orrin").bloodline) == (10, 20)
    assert "Gold takes the default of 10 for 1 new regent: Orrin." in report.warnings
    assert "Bloodline takes the default of 20 for 2 new regents: Ysolde and Orrin." in report.warnings


def test_a_changed_treasury_is_in_the_ledger(table, load):
    load("regent,gold\nWirt,88.5\n")
    assert [line.amount for line in table.world.ledger if line.reason == "Imported"] == [Decimal("-11.5")]


def test_units_are_added_only_beyond_those_already_there(table, load):
    table.unit("Wirt", "infantry", "Alder")
    load("regent,province,type\n" + "Wirt,Alder,infantry\n" * 3)
    assert len(table.world.units) == 3


def test_a_named_unit_is_moved_rather_than_doubled(table, load):
    table.unit("Wirt", "infantry", "Alder", name="Old Guard")
    load("regent,province,type,name\nWirt,Elm,infantry,old guard\nWirt,Alder,infantry,New Guard\n")
    assert [(u.name, u.province) for u in table.world.units] == [("Old Guard", 5), ("New Guard", 1)]


def test_a_route_is_the_same_from_either_end(table, load):
    table.route("Wirt", "Alder", "Cedar")
    load("regent,from,to\nWirt,Cedar,Alder\n")
    assert len(table.world.routes) == 1


def test_a_repeated_lieutenant_is_one_person(table, load):
    report = load("regent,lieutenant\nWirt,Dan\nWirt,DAN\n")
    assert [lieutenant.name for lieutenant in table.world.characters] == ["Dan"]
    assert report.warnings == ["t1.csv, line 3: It repeats line 2 (Wirt, DAN). Left out."]


def test_a_border_listed_from_both_sides_keeps_its_river(table, load):
    table.border("Alder", "Birch", river="large")
    load("province,neighbor,riverchasm,road\nAlder,Birch,1,\nBirch,Alder,,1\n")
    border = table.world.border(1, 2)
    assert (border.river, border.road) == ("large", True)


def test_a_capital_column_marks_the_rulers_seat(table, load):
    load("province,regent,population,capital\nAlder,Wirt,3,False\nBirch,Wirt,5,True\n")
    assert (table.regent("Wirt").capital, table.province("Birch").level) == (2, 5)


def test_fortified_takes_yes_or_a_level(table, load):
    load("province,regent,type,level,fortified\nAlder,Wirt,law,3,yes\nElm,Wirt,law,3,2\nFir,Wirt,law,3,no\n")
    assert [holding.fortified for holding in table.world.holdings] == [3, 2, 0]


def test_columns_and_kinds_follow_the_ruleset(load):
    ruins, kingdom = Table("ruins"), Table("kingdom")
    load("regent,stability\nWirt,-1\n", "province,prosperity,manors\nAlder,2,Wirt (3)\n", into=ruins)
    assert (ruins.regent("Wirt").stability, ruins.province("Alder").prosperity) == (-1, 2)
    assert ruins.holding("Wirt", "manor", "Alder").level == 3

    report = load("regent,BP\nWirt,7\n", "province,regent,type,level\nAlder,Duke,law,1\n", into=kingdom)
    assert (kingdom.funds("Wirt", "build_points"), kingdom.province("Alder").ruler) == (7, None)
    assert "t2.csv is not imported: these rules have no holdings." in report.warnings


def test_a_chosen_column_applies_to_the_tables_that_have_it(table, load):
    load(
        "Shire,Stufe,level\nAlder,7,1\n",
        "province,regent,type,level\nAlder,Wirt,law,2\n",
        columns={"province": "shire", "level": "Stufe"},
    )
    assert (table.province("Alder").level, table.holding("Wirt", "law", "Alder").level) == (7, 2)


@pytest.mark.parametrize(
    ("columns", "cause"),
    [({"levle": "size"}, "no field .*Did you mean level"), ({"level": "sise"}, "No table has .*mean size")],
)
def test_a_chosen_column_that_fits_nothing_is_refused(load, columns, cause):
    with pytest.raises(Refusal, match=cause):
        load("province,size\nAlder,3\n", columns=columns)


def test_a_table_named_for_ley_lines_needs_no_kind(load):
    table = Table("d20")
    ends = "regent,from,to\nWirt,Alder,Cedar\n"
    load(trade=ends, ley_lines=ends, into=table)
    assert [route.kind for route in table.world.routes] == ["land", "ley"]


def test_a_real_campaign_needs_no_columns_named(table, samples):
    folder = samples / "birthright"
    with (folder / "anuire_provinces.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            create(table.game, Province, {"name": row["province"]})
    report = import_files(table.game, sorted(folder.glob("anuire_*.csv")))
    assert report.summary.startswith("Added 97 regents, 926 holdings and 274 units.")
    assert (table.funds("DW"), table.province("Caudraight").level) == (33, 4)
