from decimal import Decimal

import pytest

from demesne.rules.common.land.holdings import destroy_holding


@pytest.fixture(autouse=True)
def wizards(table):
    for name in ("Wirt", "Bensien"):
        table.regent(name, character_class="wizard", level=5, spells="Ward, Blight")
    table.hold("Wirt", "source", "Gorse", 4)
    table.hold("Wirt", "source", "Ivy", 0)
    table.hold("Bensien", "source", "Ivy", 1)


def test_a_line_links_two_sources_lends_the_higher_level_and_costs_1_rp_a_turn(table, terms):
    assert "no source holding" in table.refusal("Wirt", "Forge ley line from Gorse to Hazel")
    assert "level 3" in table.refusal("Wirt", "Cast ward on Ivy")
    assert terms("Wirt", "Forge ley line from Gorse to Ivy") == (3, 3, 5)
    table.order("Bensien", "Oppose Wirt's ley line, bid 2 RP")
    table.order("Wirt", "Forge ley line from Gorse to Ivy")
    table.play(check=7)
    assert "needed 7+" in table.log()
    assert table.ledger("Wirt", "Ley lines", "regency") == -1
    assert terms("Wirt", "Cast ward on Ivy")[2] is None
    assert terms("Wirt", "Cast blight on Ivy")[2] == 10


def test_a_hook_up_is_free_3_easier_and_falls_with_its_line(table, terms):
    table.route("Wirt", "Gorse", "Ivy", kind="ley")
    for place in ("Damson", "Birch"):
        table.hold("Wirt", "source", place, 0)
    assert "passes close" in table.refusal("Wirt", "Hook up source in Birch to ley line 1")
    assert terms("Wirt", "Hook up source in Damson to ley line 1") == (0, 0, 2)
    table.order("Wirt", "Hook up source in Damson to ley line 1")
    table.play()
    assert table.ledger("Wirt", "Ley lines", "regency") == -1
    assert table.quote("Wirt", "Cast ward on Damson").ok
    destroy_holding(table.game, table.holding("Wirt", "source", "Ivy"))
    table.play()
    assert len(table.world.routes) == 0


def test_an_unfed_line_is_1_easier_to_reforge_for_a_year(table, terms):
    table.route("Wirt", "Gorse", "Ivy", kind="ley")
    table.regent("Wirt", regency=Decimal(0), bloodline=0)
    table.play()
    table.regent("Wirt", regency=Decimal(9))
    for target in (4, 4, 4, 4, 5):
        assert terms("Wirt", "Forge ley line from Ivy to Gorse")[2] == target
        table.play()


def test_a_link_lends_a_source_for_two_months_and_the_lender_does_without(table, terms):
    assert terms("Wirt", "Lend source in Gorse to Bensien") == (0, 1, None)
    assert "not a wizard with a source" in table.refusal("Wirt", "Lend source in Gorse to Duke")
    assert table.order("Wirt", "Lend source in Gorse to Bensien").slots == ()
    for name, expected in (("Bensien", [True, True, False]), ("Wirt", [False, False, True])):
        assert [table.quote(name, f"Cast ward on Gorse, round {n}").ok for n in (1, 2, 3)] == expected
    table.play("round")
    table.order("Wirt", "Break ley link with Bensien")
    assert table.quote("Wirt", "Cast ward on Gorse").ok
