import pytest


@pytest.mark.parametrize(("court", "each_round"), [(0, 1), (3, 1), (4, 2), (9, 4)])
def test_a_court_gives_half_its_level_in_actions_and_at_least_one(table, court, each_round):
    table.regent("Wirt", court=court)
    rounds = [table.order("Wirt", "Train spy").round for _ in range(3 * each_round)]
    assert rounds == [1] * each_round + [2] * each_round + [3] * each_round
    assert "No court action is left" in table.refusal("Wirt", "Train spy")
    assert table.order("Wirt", "Rule guild in Alder").round == 1


def test_domain_and_character_actions_share_the_regents_three_months(table):
    table.order("Wirt", "Rule guild in Alder", "Adventure: wolves", "Travel to Ivy")
    assert "No domain action is left" in table.refusal("Wirt", "Create law holding in Birch")


@pytest.mark.parametrize(
    ("calling", "order", "pool"),
    [
        ("Cleric", "Agitate in Alder against the ruler", "court"),
        ("Rogue", "Agitate in Alder against the ruler", "domain"),
        ("Rogue", "Espionage in Alder", "court"),
        ("Cleric", "Espionage in Alder", "domain"),
        ("Fighter", "Build road from Alder to Birch", "court"),
        ("Fighter", "Build road from Alder to Birch, supervised", "domain"),
    ],
)
def test_who_can_leave_an_action_to_the_court(table, calling, order, pool):
    table.regent("Wirt", character_class=calling)
    assert table.order("Wirt", order).slots == (pool,)


def test_finance_falls_to_the_regent_when_the_court_is_busy(table):
    table.order("Wirt", *["Train spy"] * 6)
    assert table.order("Wirt", "Convert 2 GB into cash").slots == ("domain",)


def test_a_realm_action_takes_many_targets_in_one_month_and_pays_for_each(table):
    places = ("Birch", "Cedar", "Elm", "Fir")
    for place in places:
        table.hold("Wirt", "guild", place, 1)
        assert table.order("Wirt", f"Rule guild in {place}, as a realm action").round == 1
    table.play("round", check=[12, 11, 12, 12])
    assert [table.holding("Wirt", "guild", place).level for place in places] == [2, 1, 2, 2]
    assert (table.funds("Wirt"), table.funds("Wirt", "regency")) == (96, 92)
    assert "cannot be a realm action" in table.refusal("Wirt", "Create law holding in Elm, as a realm action")


def test_agitation_is_a_realm_action_only_within_one_realm(table):
    for place, ruler in (("Birch", "Duke"), ("Cedar", "Bensien")):
        table.province(place, ruler=ruler)
        table.hold("Wirt", "temple", place, 1)
    orders = [f"Agitate in {place} against the ruler, realm action" for place in ("Alder", "Birch", "Cedar")]
    assert [table.order("Wirt", order).round for order in orders] == [1, 1, 2]


def test_lieutenants_take_one_domain_action_a_turn_and_their_other_months_in_person(table):
    table.lieutenant("Wirt", "Dan")
    table.order("Wirt", "Rule guild in Alder, by Dan", "Adventure: wolves, by Dan")
    assert "lieutenant's domain action" in table.refusal("Wirt", "Create law holding in Elm, by Dan")
    assert table.order("Wirt", "Travel to Ivy, by Dan").round == 3
    assert table.order("Wirt", "Create law holding in Elm").round == 1
    assert "nor one of their lieutenants" in table.refusal("Duke", "Rule province Alder, by Dan")


@pytest.mark.parametrize(("calling", "pool"), [("Rogue", "court"), ("Fighter", "domain")])
def test_a_rogues_court_can_send_a_spy(table, calling, pool):
    table.regent("Wirt", character_class=calling)
    table.order("Wirt", "Train spy")
    table.play()
    assert table.order("Wirt", "Send spy to Alder").slots == (pool,)
