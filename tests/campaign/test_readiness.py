from demesne.campaign.readiness import mend_all, obstacles
from demesne.engine.records import create
from demesne.engine.view import View
from demesne.formats.tables.importer import import_files
from demesne.model import Regent
from table import Table


def test_what_would_stop_a_first_turn_is_found_and_mended_without_loss():
    table = Table()
    game, world = table.game, table.world
    stray = create(game, Regent, {"name": "Bensein"})
    table.province("Birch", ruler=stray.id)
    table.province("Alder", ruler=1, level=2, terrain="hills")
    world.update(world.regents[2], realm="Benseinn")
    table.hold("Wirt", "law", "Alder", 3)
    table.hold("Bensien", "temple", "Birch", 2)
    texts = " ".join(finding.text for finding in obstacles(game))
    assert all(words in texts for words in ("meant for Bensien", "no capital", "over its cap of 2"))
    mend_all(game)
    assert obstacles(game) == []
    assert (table.province("Birch").ruler, table.province("Alder").level, world.regents[1].capital) == (
        2,
        3,
        1,
    )
    assert [holding.level for holding in world.holdings] == [3, 2]


def test_rows_whose_province_is_misspelt_wait_to_be_placed_and_stay_secret(tmp_path):
    table = Table()
    table.unit("Wirt", "infantry", "Ivy")
    (tmp_path / "units.csv").write_text("Regent,Province,Unit\nWirt,Damsen,Infantry\nWirt,Atlantis,Archers\n")
    import_files(table.game, [tmp_path / "units.csv"])
    assert View(table.game, 2).world.settings.unplaced == ()
    mend_all(table.game)
    (left,) = (finding for finding in obstacles(table.game) if finding.place)
    assert '"Atlantis"' in left.text
    left.place(table.game, 5)
    assert [(unit.type, unit.province) for unit in table.world.units] == [
        ("infantry", 9),
        ("infantry", 4),
        ("archers", 5),
    ]
    assert table.world.settings.unplaced == ()
