import pytest

from demesne.engine import Spot, View
from demesne.engine.effects import ActiveEffect
from demesne.model import Place, Province, Refusal
from demesne.rules.common.war.marching import march_path
from demesne.rules.kingdom.land.works import BUILDINGS, IMPROVEMENTS


def view(table, who):
    return View(table.game, who and table.regent(who).id).world


def test_a_claim_needs_exploration_costs_1_bp_and_joins_after_the_next_stability_check(table):
    assert "not explored" in table.refusal("Wirt", "Claim Cedar")
    table.order("Wirt", "Explore Cedar", "Claim Cedar")
    assert "next month" in table.refusal("Wirt", "Build farm in Cedar")
    table.play()
    assert (table.points("Claim"), table.province("Cedar").ruler) == (-1, None)
    table.order("Wirt", "Build farm in Cedar")
    table.play()
    assert "DC 12" in table.log()
    assert (table.points("farm"), table.province("Cedar").ruler) == (-2, table.regent("Wirt").id)


def test_a_kingdom_with_no_land_starts_anywhere_and_spreads_from_there(table):
    table.order("Duke", "Explore Ivy", "Claim Ivy", "Explore Hazel", "Claim Hazel")
    table.play()
    assert table.funds("Duke", "build_points") == 98
    table.play()
    assert [hex.name for hex in table.world.provinces.by("ruler", table.regent("Duke").id)] == [
        "Hazel",
        "Ivy",
    ]


def test_land_is_explored_and_claimed_outwards_three_hexes_a_month(table):
    assert "does not adjoin" in table.refusal("Wirt", "Explore Ivy")
    table.order("Wirt", "Explore Elm", "Explore Fir", "Explore Ivy")
    assert "only 3 hexes a month" in table.refusal("Wirt", "Explore Cedar")
    assert "does not adjoin Wirt" in table.refusal("Wirt", "Claim Fir")
    assert "part of Wirt" in table.refusal("Duke", "Claim Alder")


def test_of_two_claims_on_one_hex_the_second_is_void_and_free(table):
    table.province("Elm", explored=True)
    table.order("Wirt", "Claim Elm")
    table.order("Duke", "Claim Elm")
    table.play()
    assert "Wirt is already incorporating Elm" in table.log()
    assert table.funds("Duke", "build_points") == 100


def test_among_numbered_hexes_a_name_is_hidden_until_its_hex_is_explored(table):
    elm = table.province("Elm")
    for hex in table.world.provinces:
        table.world.update(hex, name="Lair of the Hydra" if hex.id == elm.id else f"01{hex.id:02}")
    table.order("Wirt", f"Explore Wilds {elm.id}")
    table.play()
    names = [view(table, regent).provinces[elm.id].name for regent in ("Wirt", "Duke")]
    assert names == ["Lair of the Hydra", f"Wilds {elm.id}"]


def test_an_unexplored_hex_shows_players_nothing_but_its_name(table):
    elm = table.province("Elm", terrain="swamp", note="A hydra.")
    table.improve("Elm", "fort")
    table.border("Elm", "Fir", river="large")
    table.world.put(Place(name="Lair", at=(150, 150)))
    table.order("Wirt", "Explore Elm")
    table.play()
    for stranger in (view(table, "Duke"), view(table, None)):
        assert stranger.provinces[elm.id] == Province(id=elm.id, name="Elm", terrain="")
        assert not (len(stranger.borders) or len(stranger.places) or len(stranger.effects))
        assert stranger.provinces[table.province("Alder").id].terrain == "plains"
    known = view(table, "Wirt")
    assert (known.provinces[elm.id].note, len(known.borders), len(known.places)) == ("A hydra.", 1, 1)


def test_the_sea_is_known_from_its_shore_and_cannot_be_claimed(table):
    sea = table.province("The Sound").id
    assert not view(table, "Wirt").provinces[sea].sea
    assert "not explored" in table.refusal("Wirt", "Claim The Sound")
    table.rule("Gorse")
    assert view(table, "Wirt").provinces[sea].sea
    assert "is sea" in table.refusal("Wirt", "Claim The Sound")


@pytest.mark.parametrize(
    ("terrain", "clearing", "road"),
    [
        ("plains", 1, 1),
        ("hills", 2, 3),
        ("forest", 4, 2),
        ("desert", 4, 4),
        ("marsh", 8, 4),
        ("mountains", 12, 4),
    ],
)
def test_clearing_and_roads_are_priced_by_terrain_and_a_river_doubles_a_road(table, terrain, clearing, road):
    for hex in ("Alder", "Birch"):
        table.province(hex, terrain=terrain)
    assert (table.cost("Clear Alder"), table.cost("Build road from Alder to Birch")) == (clearing, 2 * road)
    table.border("Alder", "Birch", river="moderate")
    assert table.cost("Build road from Alder to Birch") == 4 * road


def test_a_road_stays_in_the_kingdom_pays_for_each_hex_once_and_speeds_travel(table):
    table.rule("Damson", "Fir")
    assert "within Wirt" in table.refusal("Wirt", "Build road from Alder to Fir")
    table.rule("Elm")
    table.border("Elm", "Fir", river="large")
    table.order("Wirt", "Build road from Alder to Elm via Damson")
    assert table.cost("Build road from Alder to Fir") == 2
    table.order("Wirt", "Build road from Alder to Fir")
    table.play()
    assert (table.points("road"), table.border("Elm", "Fir").bridge) == (-3 - 2, True)
    assert (table.sheet("Economy"), table.sheet()["Improvements"]) == ({"Roads": "+1"}, "4")
    assert march_path(table.game, table.regent("Wirt").id, (1, 6)) == (1, 4, 5, 6)


@pytest.mark.parametrize(
    ("type", "terrain", "price", "attributes", "income"),
    [
        ("farm", "plains", 2, [0, 0, 0], 0),
        ("farm", "desert", 8, [0, 0, 0], 0),
        ("mine", "hills", 6, [1, 0, 0], 1),
        ("quarry", "mountains", 6, [0, 0, 1], 1),
        ("sawmill", "forest", 3, [0, 0, 1], 1),
        ("watchtower", "swamp", 12, [0, 0, 1], 0),
        ("fort", "plains", 24, [0, 0, 2], 0),
    ],
)
def test_an_improvement_is_paid_for_at_once_and_marked_on_the_map(
    table, type, terrain, price, attributes, income
):
    table.province("Birch", terrain=terrain)
    table.order("Wirt", f"Build {type} in Birch")
    table.play()
    assert (table.points("Build "), table.points("Improvements")) == (-price, income)
    assert table.attributes() == attributes
    assert [effect.mark(table.game).provinces for effect in ActiveEffect.all(table.game)] == [(2,)]
    assert "already" in table.refusal("Wirt", f"Build {type} in Birch")


def test_where_an_improvement_cannot_stand(table):
    assert "No mine can be built in plains" in table.refusal("Wirt", "Build mine in Alder")
    assert "no river or coast" in table.refusal("Wirt", "Build fishery in Alder")
    table.province("Alder", terrain="hills")
    table.improve("Alder", "mine")
    assert "its mine already" in table.refusal("Wirt", "Build quarry in Alder")


def test_a_settlement_needs_a_cleared_hex_and_then_goes_by_its_own_name(table):
    assert "cleared first" in table.refusal("Wirt", "Found settlement Oakford in Alder")
    table.order("Wirt", "Clear Alder", "Found settlement Oakford in Alder", "Build granary in Oakford")
    table.play()
    assert table.regent("Wirt").capital == table.province("Alder").id
    assert table.sheet("Loyalty")["Buildings"] == table.sheet("Stability")["Buildings"] == "+1"
    assert table.cost("Build smithy in oakford") == 8
    assert "no settlement" in table.refusal("Wirt", "Build smithy in Birch")


def test_a_district_has_36_lots(table):
    table.settle("Alder", *["barracks"] * 17, "well")
    assert "has 1 free" in table.refusal("Wirt", "Build village green in Alder")
    table.order("Wirt", "Add district to Alder", "Build village green in Alder")
    table.play()
    assert table.sheet("Settlements") == {"Alderton": "37 of 72 lots"}


def test_buildings_have_prerequisites_and_limits(table):
    table.settle("Alder", "well")
    assert "needs its shrine" in table.refusal("Wirt", "Build temple in Alder")
    assert "only 1 for each district" in table.refusal("Wirt", "Build well in Alder")


def test_the_calm_that_a_building_brings_goes_when_it_is_pulled_down(table):
    table.settle("Alder")
    table.regent("Wirt", unrest=4)
    table.order("Wirt", "Build almshouse in Alder")
    table.play(stability=1)
    assert table.unrest() == 4 + 1 - 2
    table.order("Wirt", "Demolish almshouse in Alder")
    table.play(stability=1)
    assert (table.unrest(), table.sheet("Settlements")) == (3 + 1 + 2, {"Alderton": "0 of 36 lots"})


def test_abandoning_a_hex_lowers_the_dc_and_adds_unrest(table):
    table.order("Wirt", "Abandon Birch")
    table.play(stability=20)
    assert (table.sheet()["Control DC"], table.unrest()) == ("11", 1)


def test_every_one_of_at_least_30_buildings_can_be_built(table):
    rows = table.game.figures[BUILDINGS]
    assert len(rows) >= 30
    assert not rows.keys() & table.game.figures[IMPROVEMENTS].keys()
    table.settle("Alder", *{row.needs for row in rows.values()} - {""}, districts=2)
    table.border("Alder", "Birch", river="large")
    table.regent("Wirt", build_points=200)
    assert [table.cost(f"Build {row.name} in Alder") for row in rows.values()] == [
        r.price for r in rows.values()
    ]


def test_a_menu_lists_only_what_makes_sense_in_the_hex(table):
    def menu(hex):
        spot, actions = Spot(table.province(hex).id), table.game.actions.values()
        return {action.id for action in actions if list(action.offers(table.game, 1, spot))}

    assert menu("Elm") == {"explore", "claim_hex"}
    assert menu("Birch") == {
        "abandon_hex",
        "clear_hex",
        "build_improvement",
        "build_road",
        "build_road_in_hex",
        "found_settlement",
    }


@pytest.mark.parametrize(("typed", "meant"), [("smithie", "Smithy"), ("sawmil", "Sawmill")])
def test_a_misspelt_work_is_matched_among_buildings_and_improvements(table, typed, meant):
    with pytest.raises(Refusal, match=f"Did you mean {meant}"):
        table.quote("Wirt", f"Build {typed} in Alder")


def test_a_preview_does_not_tell_that_an_unexplored_hex_is_sea(table):
    table.order("Duke", "Explore The Sound", "Claim The Sound")
    table.play()
    assert "The Sound is sea" in table.log()
    assert (table.funds("Duke", "build_points"), table.world.effects.by("kind", "claim")) == (100, [])


def test_nor_does_it_tell_that_a_hex_to_be_explored_is_a_shore(table):
    table.order("Duke", "Explore Ivy")
    for hex in ("Fir", "The Sound"):
        assert table.refusal("Duke", f"Claim {hex}") == f"{hex} is not explored."
        assert table.quote("Duke", f"Explore {hex}").ok


@pytest.mark.parametrize("order", ["Build bridge from Alder to Birch", "Build a stone bridge in Alder"])
def test_an_order_for_a_bridge_is_pointed_to_the_road(table, order):
    with pytest.raises(Refusal, match=r"^A bridge comes with the road"):
        table.quote("Wirt", order)
