import pytest

from demesne.rules.common.war.troops import unit_type


def raise_army(table, regent, province, count, type="infantry"):
    return " and ".join(str(table.unit(regent, type, province).id) for _ in range(count))


def places(table):
    return [table.game.province_name(unit.province) for unit in table.world.units]


@pytest.mark.parametrize(
    ("turn", "units", "gold"), [(1, 1, 1), (2, 5, 1), (2, 6, 2), (3, 5, 2), (4, 5, 3), (4, 1, 1)]
)
def test_a_gold_bar_buys_10_points_which_autumn_doubles_and_winter_triples(table, terms, turn, units, gold):
    table.world.update(table.world.clock, turn=turn)
    army = raise_army(table, "Duke", "Alder", units)
    assert terms("Duke", f"Move units {army} to Cedar") == (gold, 0, None)
    assert table.order("Duke", f"Move units {army} to Cedar").slots == ("court",)


def test_mustering_is_a_certain_court_action(table, terms):
    table.hold("Duke", "law", "Alder", 1)
    assert terms("Duke", "Muster 2 infantry in Alder") == (4, 0, None)
    assert table.order("Duke", "Muster 2 infantry in Alder").slots == ("court",)


@pytest.mark.parametrize(("roll", "brigands"), [(1, True), (2, False)])
def test_disbanded_mercenaries_turn_brigand_on_a_1(table, terms, roll, brigands):
    raise_army(table, "Wirt", "Alder", 1)
    raise_army(table, "Wirt", "Alder", 1, "mercenary infantry")
    assert (terms("Wirt", "Disband unit 1")[2], terms("Wirt", "Disband unit 2")[2]) == (None, 2)
    table.order("Wirt", "Disband unit 2")
    table.play(check=roll)
    assert (len(table.world.units), table.quote("Duke", "Answer brigands in Alder").ok) == (1, brigands)


def test_training_goes_on_each_month_a_point_easier_with_no_more_actions(table, terms):
    army = raise_army(table, "Duke", "Alder", 2, "cavalry")
    assert terms("Duke", f"Train units {army} in archery, bid 1 RP") == (2, 3, 19)
    assert terms("Duke", f"Improve rating of units {army}") == (2, 2, 7)
    table.order("Duke", f"Improve rating of units {army}")
    table.play(check=6, training=[5, 5])
    assert (table.ledger("Duke", "Training"), table.ledger("Duke", "Training", "regency")) == (-4, -4)
    assert [unit_type(table.game, unit).rating for unit in table.world.units] == [4, 4]


@pytest.mark.parametrize(("ruling", "rating", "upkeep"), [(0, 5, 3), (1, 5, 2), (2, 4, 2)])
def test_the_gm_rules_on_a_stat_above_4(table, ruling, rating, upkeep):
    table.order("Duke", f"Improve rating of unit {raise_army(table, 'Duke', 'Alder', 1, 'knights')}")
    table.play(answers=[ruling])
    assert (unit_type(table.game, table.world.units[1]).rating, table.ledger("Duke", "Troops")) == (
        rating,
        -upkeep,
    )


def test_a_declaration_gives_four_war_moves_that_take_no_court_action(table):
    army = raise_army(table, "Wirt", "Cedar", 6)
    table.order("Wirt", "Declare war on Duke")
    assert table.order("Wirt", f"Move units {army} to Alder").slots == ("war",)
    table.order("Wirt", "Occupy Alder")
    assert "war move 5" in table.refusal("Wirt", f"Move units {army} to Hazel")
    table.play("round")
    assert (table.province("Alder").occupier, table.province("Alder").loyalty) == (table.regent("Wirt").id, 5)


def test_several_wars_are_free_to_declare_and_cost_1_and_1_to_extend(table, terms):
    assert terms("Wirt", "Declare war on Bensien and Duke") == (0, 0, None)
    assert "no war to extend" in table.refusal("Wirt", "Extend the war to Duke")
    table.order(
        "Wirt",
        "Declare war on Bensien and Duke",
        f"Move unit {raise_army(table, 'Wirt', 'Birch', 1)} to Alder",
    )
    table.play()
    assert (len(table.world.effects.by("kind", "war")), places(table)) == (2, ["Alder"])
    assert terms("Duke", "Extend the war to Bensien") == (1, 1, None)


@pytest.mark.parametrize(("units", "gold"), [(5, 1), (6, 2)])
def test_embarking_costs_1_for_five_units_and_the_rest_of_the_voyage_is_free(table, terms, units, gold):
    army, fleet = raise_army(table, "Duke", "Gorse", units), raise_army(table, "Duke", "Gorse", 2, "galleon")
    assert terms("Duke", f"Embark units {army}") == (gold, 0, None)
    table.order("Duke", f"Embark units {army}", f"Sail ships {fleet} to Ivy")
    table.play("round")
    table.order("Duke", f"Disembark units {army}")
    table.play("round")
    assert (set(places(table)), table.funds("Duke")) == ({"Ivy"}, 100 - gold)


@pytest.mark.parametrize(("roll", "left"), [(5, []), (6, ["Ivy", "Ivy"])])
def test_a_storm_tests_seaworthiness_and_a_wreck_drowns_all_aboard(table, roll, left):
    ship = table.unit("Duke", "galleon", "Gorse")
    table.unit("Duke", "infantry", "Gorse", aboard=ship.id)
    assert table.quote("Duke", "Sail ship 1 to Ivy").chance == pytest.approx(1 - 0.05 * 0.25)
    table.order("Duke", "Sail ship 1 to Ivy")
    table.play("round", weather=1, seaworthiness=roll)  # DC 20 - 15, and 1 for the storm
    assert places(table) == left


@pytest.mark.parametrize(
    ("type", "start", "end", "sailing", "reached"),
    [
        ("cog", "Gorse", "Birch", 0, "Damson"),
        ("cog", "Birch", "Gorse", 0, "Gorse"),
        ("longship", "Gorse", "Birch", 0, "Birch"),
        ("coaster", "Gorse", "Alder", 0, "Damson"),
        ("coaster", "Gorse", "Alder", 5, "Alder"),
    ],
)
def test_in_a_calm_the_current_oars_and_a_navigator_tell(table, type, start, end, sailing, reached):
    for banks in (("Gorse", "Damson"), ("Damson", "Alder"), ("Alder", "Birch")):
        table.border(*banks, river="large")
    table.unit("Duke", type, start)
    table.lieutenant("Duke", "Dan", province=start, sailing=sailing)
    table.order("Duke", f"Sail ship 1 to {end}, navigated by Dan")
    table.play("round", weather=2, navigation=10)
    assert places(table) == [reached] == [table.game.province_name(table.world.characters[1].province)]


@pytest.mark.parametrize(
    ("weather", "areas", "rolls", "afloat"),
    [(1, 4, [6, 7], 1), (1, 4, [6, 6], 0), (10, 9, [1], 1), (10, 10, [5], 1), (10, 10, [4], 0)],
)
def test_a_storms_penalty_adds_up_and_a_long_voyage_is_checked_in_any_weather(
    table, weather, areas, rolls, afloat
):
    world, last = table.world, table.province("Alder").id
    for number in range(1, areas + 1):
        sea = world.put(world.provinces.kind(name=f"Deep {number}", sea=True))
        world.set_border(last, sea.id, link=True)
        last = sea.id
    table.unit("Duke", "galleon", "Alder")
    table.order("Duke", f"Sail ship 1 to Deep {areas}")
    table.play("round", weather=weather, seaworthiness=list(rolls))
    assert len(world.units) == afloat
