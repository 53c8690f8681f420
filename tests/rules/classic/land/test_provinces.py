import pytest

from table import Table


@pytest.fixture
def table():
    table = Table()
    table.province("Alder", level=3, ruler="Duke", loyalty="very good")
    return table


@pytest.mark.parametrize(("loyalty", "target"), [("very good", 14), ("good", 19), ("average", 24)])
def test_ruling_level_3_to_4_needs_14_less_what_loyalty_lacks(table, loyalty, target):
    table.province("Alder", loyalty=loyalty)
    quote = table.quote("Duke", "Rule province Alder")
    assert (quote.cost, quote.check.target) == ({"gold": 4, "regency": 4}, target)


def test_only_the_ruler_can_rule_a_province_and_only_a_loyal_one_with_room(table):
    assert "does not rule" in table.refusal("Wirt", "Rule province Alder")
    table.province("Alder", terrain="desert")
    assert "above level 3" in table.refusal("Duke", "Rule province Alder")
    table.province("Alder", loyalty="poor")
    assert "below average" in table.refusal("Duke", "Rule province Alder")


def test_growth_costs_loyalty_and_magic_and_comes_once_a_turn(table):
    table.hold("Wirt", "source", "Alder", 2)
    table.order("Duke", "Rule province Alder")
    table.play("round", check=14)
    assert (table.province("Alder").level, table.province("Alder").loyalty) == (4, 3)
    assert table.holding("Wirt", "source", "Alder").level == 1
    assert "already grown" in table.refusal("Duke", "Rule province Alder")


def test_only_a_source_holder_can_bid_against_growth(table):
    table.hold("Wirt", "source", "Alder", 2)
    table.hold("Bensien", "guild", "Alder", 2)
    for rival in ("Wirt", "Bensien"):
        table.order(rival, "Oppose Duke's rule province in Alder, bid 3 RP")
    assert table.quote("Duke", "Rule province Alder").check.target == 17


def test_agitation_is_harder_by_the_gap_and_eased_by_gold_and_the_rulers_law(table):
    table.hold("Wirt", "guild", "Alder", 1)
    table.hold("Duke", "law", "Alder", 3)
    quote = table.quote("Wirt", "Agitate in Alder for the ruler")
    assert (quote.cost, quote.check.target) == ({"gold": 1, "regency": 1}, 12)
    table.order("Duke", "Support Wirt in Alder")
    assert table.quote("Wirt", "Agitate in Alder for the ruler, bid 2 GB").check.target == 12 - 3 - 2
    assert "no working holding" in table.refusal("Bensien", "Agitate in Alder against the ruler")


@pytest.mark.parametrize(("roll", "loyalty"), [(7, 4), (8, 3), (17, 3), (18, 2)])
def test_agitation_moves_two_steps_on_a_margin_of_10(table, roll, loyalty):
    table.hold("Wirt", "guild", "Alder", 3)
    table.order("Wirt", "Agitate in Alder against the ruler, bid 2 RP")
    table.play("round", check=roll)
    assert table.province("Alder").loyalty == loyalty


def test_a_priest_agitates_once_a_turn_without_using_an_action(table):
    table.regent("Wirt", character_class="priest")
    table.hold("Wirt", "temple", "Alder", 3)
    for _ in range(4):
        table.order("Wirt", "Agitate in Alder for the ruler")
    assert "No domain action is left" in table.refusal("Wirt", "Agitate in Alder for the ruler")


@pytest.mark.parametrize(
    ("tax", "law", "loyalty"),
    [
        ("none", 0, 3),
        ("light", 0, 2),
        ("moderate", 0, 1),
        ("moderate", 1, 2),
        ("severe", 1, 1),
        ("severe", 2, 2),
    ],
)
def test_loyalty_follows_tax_unless_half_the_law_is_the_rulers(table, tax, law, loyalty):
    table.province("Alder", level=4, loyalty="average")
    if law:
        table.hold("Duke", "law", "Alder", law)
    table.order("Duke", f"Set tax to {tax} in Alder")
    table.play()
    assert table.province("Alder").loyalty == loyalty


def test_an_event_harms_from_the_next_turn_until_it_is_answered(table):
    table.play(event=[10, 10, 14])
    assert "Brigands in Alder" in table.log()
    assert table.ledger("Duke", "Brigands") == 0
    table.order("Duke", "Answer brigands in Alder")
    table.play(check=9, harm=[3, 0])
    assert table.ledger("Duke", "Brigands") == -3
    table.order("Duke", "Answer brigands in Alder")
    table.play(check=10)
    assert table.ledger("Duke", "Brigands") == 0
    assert "No such event" in table.refusal("Duke", "Answer brigands in Alder")


def test_initiative_is_d10_plus_level(table):
    table.regent("Duke", level=5)
    table.play("round", initiative=[8, 10, 5])
    assert table.world.clock.initiative == (2, 3, 1)


def test_a_grant_moves_gold_and_regency(table):
    table.order("Duke", "Grant 2 GB and 3 RP to Wirt")
    table.play("round")
    assert [table.funds(who, what) for who in ("Duke", "Wirt") for what in ("gold", "regency")] == [
        98,
        97,
        102,
        103,
    ]


def test_the_catch_all_charges_and_waits_for_the_gm(table):
    table.order("Duke", "Other: hold a tourney, costing 2 GB")
    table.play("round")
    assert "hold a tourney" in table.world.clock.ruling.question
    table.play("round", answers=[1])
    assert "It fails" in table.log()
    assert table.funds("Duke") == 98


@pytest.mark.parametrize(("law", "loyalty"), [(1, 0), (2, 1), (4, 2)])
def test_all_of_the_law_ignores_two_steps(table, law, loyalty):
    table.province("Alder", level=5, loyalty="average", tax="severe")
    table.hold("Duke", "law", "Alder", law)
    table.order("Duke", "Raise levy in Alder")
    table.play()
    assert table.province("Alder").loyalty == loyalty


@pytest.mark.parametrize(
    ("terrain", "figures"),
    {
        "plains": (10, 1, 5),
        "steppe": (6, 1, 5),
        "hills": (9, 2, 5),
        "highland": (8, 2, 6),
        "forest": (8, 1, 7),
        "heavy forest": (6, 2, 9),
        "mountains": (7, 2, 7),
        "high mountains": (3, 4, 9),
        "swamp": (6, 2, 8),
        "marsh": (6, 2, 5),
        "tundra": (2, 2, 5),
        "desert": (3, 1, 5),
        "glacier": (1, 4, 7),
    }.items(),
)
def test_each_terrains_highest_level_move_and_magic(table, terrain, figures):
    highest, move, magic = figures
    table.province("Alder", terrain=terrain, level=highest)
    assert f"above level {highest}" in table.refusal("Duke", "Rule province Alder")
    assert table.game.ruleset.marching(table.game, None)(2, 1) == move
    assert table.game.ruleset.holding_cap(table.game, table.province("Alder", level=1), "source") == magic - 1


def test_the_event_table(table):
    names = (
        "Blood challenge,Assassination plot,Festival,Feud,Natural event,Diplomatic matter,Corruption,,,,,"
        "Monsters,Brigands,Trade matter,Intrigue,Unrest,Matter of justice,Great captain,Magical event"
    )
    for roll, name in enumerate(names.split(","), 2):
        with table.world.trial():
            table.play("round", event=roll)
            events = [entry.text.partition(" in ")[0] for entry in table.world.log.by("phase", "Events")]
        assert "".join(events) == name


def test_a_regent_with_three_unanswered_events_gets_no_more(table):
    for roll in (14, 15, 16, 17):
        table.play(event=roll)
    assert "Intrigue in Alder" in table.log()
    assert "Unrest" not in table.log()
    table.order("Duke", "Answer brigands in Alder")
    table.play(check=10)
    table.play(event=17)
    assert "Unrest in Alder" in table.log()
