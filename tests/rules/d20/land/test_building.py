import pytest


@pytest.mark.parametrize(
    ("level", "terrain", "price"),
    [
        (0, "plains", 20),
        (1, "plains", 20),
        (2, "plains", 15),
        (3, "plains", 15),
        (4, "plains", 10),
        (3, "swamp", 30),
    ],
)
def test_thin_settlement_and_harsh_land_raise_the_price(table, terms, level, terrain, price):
    table.province("Alder", level=level, terrain=terrain)
    assert terms("Duke", "Build in Alder for 10 GB: Mint") == (price, 0, 2)


def test_each_province_of_a_road_has_its_own_multiplier(table, terms):
    table.province("Birch", level=1)
    table.province("Cedar", level=3)
    assert terms("Duke", "Build road from Alder to Cedar via Birch") == (2 + 4 + 3, 0, 2)


def test_work_advances_a_d4_for_each_action_and_not_by_itself(table):
    table.order("Duke", "Build road from Alder to Cedar")
    table.play(building=1)
    table.play()
    assert table.ledger("Duke", "Road") == 0
    assert [one.id for one in table.quote("Duke", "Build road from Alder to Cedar").suggestions] == [
        "continue_building"
    ]
    table.order("Duke", "Continue road in Birch", "Continue road in Cedar")
    table.play(building=[3, 4])
    assert table.ledger("Duke", "Road") == -5
    assert table.border("Birch", "Cedar").road


@pytest.mark.parametrize(
    ("regent", "order", "gold"),
    [
        ("Wirt", "Fortify guild to level 3 in Alder", 12),
        ("Wirt", "Fortify guild to level 3 in Alder at double speed", 15),
        ("Duke", "Fortify castle to level 5 in Alder", 40),
        ("Duke", "Fortify castle to level 8 in Alder", 6 * 8 + 2 * 16),
        ("Duke", "Fortify castle to level 7 in Alder at double speed", 6 * 10 + 20),
    ],
)
def test_fortifying(terms, regent, order, gold):
    assert terms(regent, order) == (gold, 1, 2)


def test_a_castle_rises_by_itself_each_season_and_holders_may_bid_on_it(table, terms):
    table.order("Wirt", "Oppose Duke's fortify in Alder, bid 4 RP")
    assert terms("Duke", "Fortify castle in Alder")[2] == 6
    table.order("Duke", "Fortify castle in Alder at double speed")
    table.play(building=3)
    assert (table.ledger("Duke", "Castle (1)"), table.province("Alder").castle) == (-6, 0)
    table.play(building=3)
    assert (table.ledger("Duke", "Castle (1)"), table.province("Alder").castle) == (-4, 1)
    table.order("Duke", "Disband castle in Alder")
    table.play()
    assert table.province("Alder").castle == 0
