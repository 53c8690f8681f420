"""Regents' names and codes, and what is assumed where the tables are silent."""

from itertools import permutations

import pytest

from demesne.campaign.proposing import complete_regents
from demesne.formats.tables import import_files, write_workbook
from demesne.model import Refusal
from demesne.rules.common.war.troops import unit_type
from table import Table, state

REGENTS = "regent,name,archetype\nYV,Ysolde Varn,Knight\nOB,Orrin Bask,Commoner\n"
LAND = "province,ruler,level\nAlder,YV,6\nBirch,YV,9\nCedar,YV,7\n"
HELD = "province,regent,type,level\nAlder,YV,law,4\nBirch,YV,law,5\nAlder,OB,temple,2\nElm,OB,temple,4\n"


def names(table):
    return [(r.name, r.abbreviation, r.realm) for r in table.world.regents][3:]


def sheet(table, name):
    regent = table.regent(name)
    return regent.character_class, regent.bloodline, regent.court, table.game.province_name(regent.capital)


@pytest.mark.parametrize(
    "text",
    [
        "regent,name,realm\nYV,Ysolde Varn,Fenmark",
        "name,code,realm\nYsolde Varn,YV,Fenmark",
        "Nation,Full name,Ruler\nFenmark,Ysolde Varn,YV",
        "ID,Domain,Regent\nYV,Fenmark,Ysolde Varn",
        "name,regent,faction\nYV,Ysolde Varn,Fenmark",
        "Tag,Ruler name,Country\nYV,Ysolde Varn,Fenmark",
    ],
)
def test_names_codes_and_realms_under_any_heading(table, load, text):
    held = "province,regent,type,level\nAlder,YV,law,1\nBirch,Fenmark,law,1\nElm,ysolde varn,law,1"
    load(held, regents=text)
    assert names(table) == [("Ysolde Varn", "YV", "Fenmark")]
    assert load(held, regents=text).summary == "Nothing changed."


def test_namesakes_stay_two(table, load):
    tables = (
        "name,code,realm,gold\nAldric,AN,Fenmark,1\nAldric,AS,Fenmark,2",
        "province,regent,type,level\nAlder,AS,law,1\nBirch,Aldric,law,1",
    )
    warnings = "\n".join(load(*tables).warnings)
    assert [(name, table.funds(code)) for name, code, _ in names(table)] == [
        ("Aldric (AN)", 1),
        ("Aldric (AS)", 2),
    ]
    assert [holding.regent for holding in table.world.holdings] == [table.regent("AS").id]
    assert 'told apart: "Aldric (AN)" and "Aldric (AS)"' in warnings
    assert 'share the realm "Fenmark"' in warnings
    assert 'Write "Aldric (AN)" or "Aldric (AS)". Left out.' in warnings
    assert load(*tables).summary == "Nothing changed."


def test_namesakes_without_codes_go_by_their_realms(table, load):
    text = "regent,realm\nAldric,Fenmark\nAldric,Highmoor"
    load(text)
    assert names(table) == [("Aldric (Fenmark)", "", "Fenmark"), ("Aldric (Highmoor)", "", "Highmoor")]
    assert load(text).summary == "Nothing changed."


def test_a_code_given_twice_shares_out_the_holdings_by_class(table, load):
    regents = "regent,name,archetype\nAD,Ansel Dray,Knight\nAD,Ada Dunn,Merchant"
    held = "province,regent,type,level\nAlder,AD,law,2\nAlder,AD,guild,3"
    assert any('"AD" is the code of both' in warning for warning in load(regents, held).warnings)
    assert [table.game.regent_name(h.regent) for h in table.world.holdings] == ["Ansel Dray", "Ada Dunn"]
    assert load(regents, held).summary == load(held).summary == "Nothing changed."


def test_a_stranger_with_a_known_code_overwrites_nobody(table, load):
    table.regent("Wirt", abbreviation="W")
    load("regent,code,gold\nWanda Osk,W,3")
    assert (table.funds("W"), table.funds("Wanda Osk")) == (100, 3)


@pytest.mark.parametrize(
    ("rules", "bloodline"),
    # 22 levels of province and 9 of law: power to the next five, or a fifth of that and the 5 RP in hand.
    [("classic", 35), ("d20", 35), ("gold", 0), ("ruins", 8)],
)
def test_a_domain_suggests_the_rest_in_any_order(load, rules, bloodline):
    together = Table(rules)
    report = load(REGENTS, LAND, HELD, into=together)
    calling, score, court, capital = sheet(together, "YV")
    assert (calling, score, court > 0, capital) == ("fighter", bloodline, rules != "gold", "Birch")
    assert sheet(together, "OB")[::3] == ("priest", "Elm")
    assert [row[:2] for row in report.assumed_table()][::2] == [
        ("Regent", "Class"),
        ("Ysolde Varn", "Fighter"),
    ]
    for texts in permutations((REGENTS, LAND, HELD)):
        apart = Table(rules)
        for text in texts:
            load(text, into=apart)
        assert sorted(names(apart)) == sorted(names(together))
        assert [sheet(apart, code) for code in ("YV", "OB")] == [
            sheet(together, code) for code in ("YV", "OB")
        ]


@pytest.mark.parametrize(
    ("archetype", "type", "calling"),
    [
        ("High Priest", "law", "priest"),
        ("Mage", "temple", "priest"),
        ("Bandit", "law", "fighter"),
        ("Ranger", "guild", "ranger"),
        ("", "source", "wizard"),
    ],
)
def test_an_archetype_counts_unless_it_would_earn_nothing(table, load, archetype, type, calling):
    load(f"regent,role,gold\nOsk,{archetype},1", f"province,regent,type,level\nAlder,Osk,{type},2")
    assert table.regent("Osk").character_class == calling


def test_a_secret_holding_suggests_nothing_public(table, load):
    load("province,regent,type,level,secret\nAlder,Osk,guild,4,yes")
    assert (table.regent("Osk").character_class, table.regent("Osk").capital) == ("fighter", None)


def test_stated_values_stay(table, load):
    load("regent,class,bloodline,court\nYV,Wizard,20,0")
    load(LAND, HELD, "province,capital\nAlder,yes")
    assert sheet(table, "YV") == ("wizard", 20, 0, "Alder")


def test_what_the_gm_has_set_stays(table, load):
    load(REGENTS, LAND, HELD)
    table.world.update(table.regent("YV"), name="The Queen", character_class="thief", court=0, capital=None)
    before = state(table.world)
    assert load(REGENTS, LAND, HELD).summary == "Nothing changed."
    assert state(table.world) == before
    load("province,regent,type,level\nFir,Ysolde Varn,guild,4")
    queen = table.regent("The Queen")
    assert (queen.character_class, queen.court, queen.capital, len(names(table))) == ("thief", 0, None, 2)


def test_the_workbook_of_an_import_changes_nothing(table, load, tmp_path):
    load(REGENTS, LAND, HELD, ships="regent,province,ship\nYV,Ivy,Knarr")
    (path := tmp_path / "all.xlsx").write_bytes(write_workbook(table.game))
    assert import_files(table.game, [path]).summary == "Nothing changed."


def test_a_running_campaign_is_completed_on_request(table):
    table.province("Elm", ruler="Wirt")
    table.hold("Wirt", "source", "Alder", 3)
    wirt = table.regent("Wirt", character_class="", bloodline=7)
    assert complete_regents(table.game, [wirt.id], ["character_class", "bloodline", "capital"]) == [
        "Assumed for Wirt: class Wizard and capital Elm."
    ]
    assert sheet(table, "Wirt") == ("wizard", 7, 0, "Elm")


def test_unlisted_types_take_the_figures_of_their_like(table, load):
    load(
        troops="regent,province,type\nWirt,Elm,Fen Bows\nWirt,Elm,Mercenary Troll Cavalry\nWirt,Elm,Wyrm",
        navy="regent,province,type\nWirt,Ivy,Wherry",
    )
    *troops, ship = table.world.units
    assert [unit_type(table.game, unit).tags for unit in troops] == [
        ("archers",),
        ("mercenary", "cavalry"),
        (),
    ]
    assert (ship.type, ship.ship) == ("Wherry", True)


@pytest.mark.parametrize("rules", ["classic", "d20", "gold", "ruins"])
@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("t", "regent,lieutenant,class,level,bloodline\nWirt,Dan,Wizard,4,9"),
        ("t", "regent,henchman,level,province\nWirt,Dan,7,Elm"),
        ("t", "regent,name,class,level\nWirt,Dan,Wizard,4\nWirt,Eve,Thief,2"),
        ("lieutenants", "regent,name,class,level,bloodline,gold\nWirt,Dan,Wizard,4,9,1"),
    ],
)
def test_lieutenants_are_never_read_as_regents(load, rules, file, text):
    table = Table(rules)
    before = list(table.world.regents), list(table.world.provinces)
    report = load(into=table, **{file: text})
    assert (list(table.world.regents), list(table.world.provinces)) == before
    assert (f"{file}.csv is not imported: these rules have no lieutenants." in report.warnings) == (
        rules == "ruins"
    )


@pytest.mark.parametrize(
    "text", ["regent,spy,level\nWirt,Dan,4", "province,owner,building,level\nElm,Wirt,Mill,2"]
)
def test_the_level_of_something_else_is_not_taken(load, text):
    with pytest.raises(Refusal, match="such a table is not read"):
        load(text)
