import pytest

from demesne.engine import house_rules
from demesne.engine.drafts import biddable
from demesne.formats.house_rules import import_house_rules, write_house_rules
from demesne.model import Refusal
from demesne.reports.reference import reference_html
from demesne.rules import RULESET_IDS
from table import Table


def entry(table, dotted):
    everything = (found for section in house_rules.entries(table.game) for found in section.walk())
    return next(found for found in everything if ".".join(found.path) == dotted)


def change(table, dotted, text):
    with table.world.atomic():
        house_rules.set_figure(table.game, entry(table, dotted), text)


def test_a_changed_figure_is_quoted_and_a_reset_one_is_forgotten():
    table = Table()
    change(table, "actions.create_holding.target", "13")
    change(table, "actions.create_holding.cost.regency", "2,5")
    quote = table.quote("Wirt", "Create law holding in Alder")
    assert (quote.check.target, quote.cost) == (13, {"gold": 1, "regency": 2.5})
    assert "Target: <b>13</b>" in reference_html(table.game)
    change(table, "actions.create_holding.target", "10")
    house_rules.reset(table.game, ("actions", "create_holding", "cost"))
    assert table.world.settings.house_rules == {}


@pytest.mark.parametrize(
    ("dotted", "text", "cause"),
    [
        ("terrain.hills.move", "0", "Terrain, hills, move: Expected int >= 1"),
        ("terrain.hills.move", "fast", 'Move: "fast" is not a number'),
        ("actions.agitate.cost.gold", "-1", "Actions, Agitate, Cost, Gold: it cannot be below 0"),
        ("actions.agitate.bids", "silver", "Actions, Agitate, Bids: it takes only gold and regency"),
        ("building.pace", "many", 'Building, pace: "many" is not a number or dice'),
    ],
)
def test_a_bad_value_is_refused_by_name(dotted, text, cause):
    table = Table()
    with pytest.raises(Refusal) as refusal:
        change(table, dotted, text)
    assert cause in str(refusal.value)
    assert table.world.settings.house_rules == {}


def test_an_action_that_is_switched_off_is_refused_and_its_queued_order_is_void():
    table = Table()
    table.order("Wirt", "Create law holding in Alder")
    change(table, "actions.create_holding.enabled", "no")
    assert "switched off" in table.refusal("Wirt", "Create law holding in Birch")
    table.play(check=20)
    assert table.holding("Wirt", "law", "Alder") is None


def test_a_new_unit_can_be_mustered():
    table = Table()
    table.hold("Wirt", "law", "Alder", 2)
    house_rules.add_row(table.game, entry(table, "units"), "Slingers of Dale", entry(table, "units.pikemen"))
    change(table, "units.slingers_of_dale.muster", "3")
    assert table.quote("Wirt", "Muster 2 slingers of dale in Alder").cost == {"gold": 6}


def test_an_added_kind_of_unit_stays_while_one_is_on_the_map():
    table = Table()
    for name in ("Slingers", "Ogres"):
        house_rules.add_row(table.game, entry(table, "units"), name, entry(table, "units.pikemen"))
    table.unit("Wirt", "slingers", "Alder")
    house_rules.reset(table.game, ())
    assert list(table.world.settings.house_rules["units"]) == ["slingers"]
    with pytest.raises(Refusal, match="on the map"):
        house_rules.reset(table.game, ("units", "slingers"))


FEAST = {"name": "Hold a feast", "aimed_at": "own province", "cost": {"gold": 3}, "check": "d20", "target": 8}


def test_an_action_of_the_gms_own_is_written_quoted_and_resolved():
    table = Table(
        house_actions={"house_feast": {**FEAST, "changes": "loyalty", "by": 5, "gain": {"regency": 2}}}
    )
    table.province("Alder", ruler="Wirt", tax="light")
    assert "does not rule Birch" in table.refusal("Wirt", "Hold a feast in Birch")
    assert table.quote("Wirt", "hold a feast in alder").chance == 0.65
    table.order("Wirt", "Hold a feast in Alder")
    table.play("round", check=8)
    assert (table.province("Alder").loyalty, table.funds("Wirt"), table.funds("Wirt", "regency")) == (
        4,
        97,
        102,
    )


def test_a_house_action_adds_to_the_magic_that_follows_from_the_land():
    rite = {"name": "Rite", "aimed_at": "any province", "changes": "magic", "by": 1}
    table = Table(house_actions={"house_rite": rite})
    table.province("Alder", terrain="forest", level=2)  # A forest has 7, less the level.
    table.order("Wirt", "Rite in Alder")
    table.play()
    assert table.province("Alder").magic == 6


def test_a_set_survives_a_file_and_is_refused_by_other_rules(tmp_path):
    table = Table(house_actions={"house_feast": FEAST})
    change(table, "tax.light.by_level.3", "2d4")
    (path := tmp_path / "ours.toml").write_bytes(write_house_rules(table.game))
    import_house_rules((other := Table()).game, path)
    assert other.world.settings.house_rules == table.world.settings.house_rules
    with pytest.raises(Refusal, match='for the "classic" rules'):
        import_house_rules(Table("ruins").game, path)


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_every_figure_reads_back_as_it_is_shown(ruleset):
    table = Table(ruleset)
    leaves = [
        found for section in house_rules.entries(table.game) for found in section.walk() if not found.is_table
    ]
    for leaf in leaves:
        value = house_rules.read_figure(
            table.game, leaf.type, house_rules.write_figure(leaf.value), leaf.label
        )
        assert house_rules.write_figure(value) == house_rules.write_figure(leaf.value), leaf.path
    assert any(leaf.is_ours for leaf in leaves)
    assert not any(leaf.differs for leaf in leaves)
    assert "†" in reference_html(table.game).partition("<h2>")[2]


def test_an_empty_file_does_not_wipe_the_house_rules(tmp_path):
    (tmp_path / "failed.toml").touch()
    with pytest.raises(Refusal, match="it is empty"):
        import_house_rules(Table(house_actions={"house_feast": FEAST}).game, tmp_path / "failed.toml")


FESTIVAL = {
    "name": "Festival",
    "kind": "edict",
    "aimed_at": "own province",
    "cost": {"build_points": 2},
    "check": "loyalty",
    "changes": "own unrest",
    "by": -2,
    "failure_changes": "own unrest",
    "failure_by": 1,
    "failure_loses": {"build_points": 3},
    "most_a_turn": 1,
}


def kingdom_with(**terms):
    table = Table("kingdom", house_actions={"house_festival": {**FESTIVAL, **terms}})
    table.province("Alder", ruler="Wirt")
    table.regent("Wirt", loyalty=4, unrest=4)
    return table


@pytest.mark.parametrize(("die", "unrest", "lost"), [(7, 1, 0), (6, 4, 3)])
def test_a_house_action_rolls_the_rules_check_and_has_an_effect_either_way(die, unrest, lost):
    table = kingdom_with()
    quote = table.quote("Wirt", "Festival in Alder")
    assert (quote.check.base, quote.check.bonus) == (10 + 1, 4)
    table.order("Wirt", "Festival in Alder")
    table.play(check=die, stability=20, event_chance=100)  # The upkeep takes unrest to 3.
    assert table.regent("Wirt").traits["unrest"] == unrest
    assert table.ledger("Wirt", "Festival", "build_points") == -2 - lost


def test_a_house_action_takes_another_target_and_a_modifier():
    check = kingdom_with(target=20, modifier=-2).quote("Wirt", "Festival in Alder").check
    assert (check.base, check.bonus) == (20, 2)


def test_a_house_actions_limit_is_for_each_regent_and_turn():
    table = kingdom_with()
    table.province("Birch", ruler="Duke")
    table.order("Wirt", "Festival in Alder")
    assert "only once a turn" in table.refusal("Wirt", "Festival in Alder")
    assert table.quote("Duke", "Festival in Birch").ok
    table.play(event_chance=100)
    assert table.quote("Wirt", "Festival in Alder").ok


def test_a_house_action_takes_bids_only_where_the_rules_have_them():
    game = kingdom_with(check="d20", target=10, bids=["build_points"]).game
    assert biddable(game, game.actions["house_festival"]) == []
    game = Table(house_actions={"house_feast": {**FEAST, "bids": ["regency"]}}).game
    assert biddable(game, game.actions["house_feast"]) == ["regency"]


def test_a_check_that_the_rules_lack_is_refused():
    with pytest.raises(Refusal, match="Check: choose from none"):
        house_rules.adopt(Table().game, {"house_actions": {"house_feast": {**FEAST, "check": "loyalty"}}})
