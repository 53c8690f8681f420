from collections import Counter

import pytest

from demesne.campaign.founding import found
from demesne.engine import ActiveEffect
from demesne.engine.records import revise
from demesne.formats.tables import import_files, write_workbook
from demesne.geo.generate import Recipe, generate_world
from demesne.model import Refusal
from demesne.rules.kingdom.court.attributes import Circumstance
from demesne.rules.kingdom.land.exploration import Claim


@pytest.fixture
def take(table, tmp_path):
    def take(text, name="hexes.csv"):
        (path := tmp_path / name).write_text(text, encoding="utf-8")
        return import_files(table.game, [path])

    return take


def works(table):
    return sorted(effect.describe(table.game) for effect in ActiveEffect.all(table.game))


def test_marks_in_a_table_of_hexes_become_improvements_roads_and_a_settlement(table, take):
    text = "hex,terrain,owner,farm,road,mine,settlement\nGorse,Hills,March,x,x,,\nIvy,Plains,March,x,,,\n"
    text += "Hazel,Hills,March,,x,x,Stonecross\n"
    report = take(text)
    assert works(table) == [
        "Farm in Gorse",
        "Farm in Ivy",
        "Mine in Hazel",
        "Stonecross, a settlement of 1 district",
    ]
    assert "3 terrain improvements and 1 settlement" in report.summary
    assert table.border("Gorse", "Hazel").road
    assert table.regent("March").capital == table.province("Hazel").id
    assert take(text).summary == "Nothing changed."


def test_buildings_come_as_a_list_or_a_row_each(table, take):
    take(
        "Hex,Town,Districts,Buildings,Improvements\n"
        'Alder,Oakford,2,"House x2, 2 shrines; Tavern (1)","farm, road"\n'
    )
    report = take("Hex,Settlement,Building\nBirch,Ashby,Well\nBirch,Ashby,Smithy\nBirch,Ashby,Smithy\n")
    assert not report.warnings
    assert Counter(works(table)) == {
        "Oakford, a settlement of 2 districts": 1,
        "Cottages in Oakford": 2,
        "Shrine in Oakford": 2,
        "Alehouse in Oakford": 1,
        "Farm in Alder": 1,
        "Ashby, a settlement of 1 district": 1,
        "Well in Ashby": 1,
        "Smithy in Ashby": 2,
    }


def test_a_settlements_name_stands_for_its_hex_whichever_table_comes_first(table, tmp_path):
    tables = {
        "buildings": "Settlement,Building,Count\nOakford,Shrine,2\nOakford,Well,\n",
        "kingdoms": "Kingdom,BP,Unrest,Capital\nWirt,12,3,Oakford\n",
        "hexes": "Hex,Kingdom,Settlement\nAlder,Wirt,Ashby\nElm,Wirt,Oakford\n",
    }
    for name, text in tables.items():
        (tmp_path / f"{name}.csv").write_text(text)
    assert import_files(table.game, [tmp_path / f"{name}.csv" for name in tables]).warnings == []
    assert works(table)[2:] == ["Shrine in Oakford", "Shrine in Oakford", "Well in Oakford"]
    assert (table.regent("Wirt").capital, table.unrest()) == (table.province("Elm").id, 3)


def test_a_list_replaces_the_buildings_unless_it_has_a_slip(table, take):
    table.settle("Alder", "well", "granary")
    report = take("hex,buildings\nAlder,Well; Granery\n")
    assert '"Granery" is not known' in report.warnings[0]
    assert "Granary in Alderton" in works(table)
    assert take("hex,buildings\nAlder,-\n").summary == "Nothing changed."
    assert take("hex,buildings\nAlder,Well\n").summary == "Removed 1 building."


def test_an_endless_list_is_refused_and_changes_nothing(table, take):
    with pytest.raises(Refusal, match="too long"):
        take("hex,settlement,buildings\nAlder,Oakford," + "999 wells;" * 50)
    assert works(table) == []


def test_leaders_come_with_their_roles(table, take):
    report = take("Kingdom,Leader,Role,Wisdom\nWirt,Dan,Treasurer,3\n", "council.csv")
    assert report.summary == "Added 1 leader."
    assert table.attributes()[0] == 3


def test_an_exported_kingdom_comes_back_the_same_on_the_bare_map(tmp_path):
    atlas = generate_world(40, 2, Recipe(on_hexes=True))
    game, _ = found("Played", "kingdom", 2, atlas, populated=True)
    first = next(iter(game.world.regents))
    revise(game, first, {"unrest": 7, "holidays": 6, "holidays_for": "stability", "build_points": 13})
    Circumstance(regent=first.id, title="Feud: north", economy=2, loyalty=-1, until=4).save(game)
    Claim(regent=first.id, province=next(p.id for p in game.world.provinces if not p.ruler)).save(game)
    (path := tmp_path / "out.xlsx").write_bytes(write_workbook(game))
    assert import_files(game, [path]).summary == "Nothing changed."

    for region in atlas.regions:
        region.values.clear()
    atlas.crossings.clear()
    bare, _ = found("Bare", "kingdom", 2, atlas)
    assert import_files(bare, [path]).warnings == []

    def seen(game):
        boards = [game.ruleset.screens.board(game, regent) for regent in game.world.regents]
        lines = [line.cells for board in boards for its in board.columns for one in its for line in one.lines]
        effects = sorted((one.describe(game), one.until or 0) for one in ActiveEffect.all(game))
        return [board.gauges for board in boards], lines, effects

    assert seen(bare) == seen(game)
