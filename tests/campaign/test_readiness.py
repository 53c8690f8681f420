from demesne.campaign.readiness import mend_all, obstacles
from demesne.engine.records import create
from demesne.model import Regent
from table import Table


def test_what_would_stop_a_first_turn_is_found_and_mended_without_loss():
    table = Table()
    game, world = table.game, table.world
    stray = create(game, Regent, {"name": "Bensein"})
    table.edit("Birch", ruler=stray.id)
    table.edit("Alder", ruler=1, level=2, terrain="hills")
    world.update(world.regents[2], realm="Benseinn")
    table.holding("Wirt", "law", "Alder", 3)
    table.holding("Bensien", "temple", "Birch", 2)
    texts = " ".join(finding.text for finding in obstacles(game))
    assert all(words in texts for words in ("meant for Bensien", "no capital", "over its cap of 2"))
    mend_all(game)
    assert obstacles(game) == []
    assert (table.province("Birch").ruler, table.province("Alder").level, world.regents[1].capital) == (2, 3, 1)
    assert [holding.level for holding in world.holdings] == [3, 2]
