import pytest

RULE = "Rule guild in Alder"
CONTEST = "Contest guild of Bensien in Alder"
AGITATE = "Agitate in Alder against the ruler"

# Regent, order, action, gold, regency, target, chance.
ANCHORS = {
    "classic": [
        ("Wirt", "Create law holding in Birch", "create_holding", "1", None, 10, 0.55),
        ("Wirt", f"{RULE}, bid 3 RP", "rule_holding", "1", "7", 11, 0.5),
        ("Duke", "Rule province Alder", "rule_province", "7", "7", 27, 0.05),
        ("Wirt", f"{CONTEST}, bid 2 gold", "contest_holding", "2", "1", 7, 0.7),
        ("Wirt", AGITATE, "agitate", "1", "1", 13, 0.4),
        ("Duke", "Build road from Alder to Birch", "build_road", "6", None, None, 1),
        ("Duke", "Build bridge from Alder to Birch", "build_bridge", "3", None, None, 1),
        ("Wirt", "Trade route from Alder to Cedar", "trade_route", "1", "1", 7, 0.7),
        ("Duke", "Fortify castle to level 5 in Birch", "fortify", "56", None, None, 1),
        ("Duke", "Muster 2 infantry in Alder", "muster", "4", None, None, 1),
        ("Duke", "Move unit 3 to Birch", "move_troops", "0.3", None, None, 1),
        ("Wirt", "Oppose Bensien's rule guild in Alder, bid 5 RP", "take_side", None, "5", None, 1),
        ("Wirt", "Support Duke in Birch, standing", "take_side", None, None, None, 1),
    ],
    "d20": [
        ("Wirt", f"{RULE}, bid 3 RP", "rule_holding", "1", "7", 11, 0.5),
        ("Duke", "Rule province Alder", "rule_province", "7", "7", 17, 0.2),
        ("Wirt", CONTEST, "contest_holding", None, "1", 9, 0.6),
        ("Wirt", AGITATE, "agitate", "1", "1", 13, 0.4),
        ("Duke", "Build road from Alder to Birch", "build_road", "8", None, 2, 0.95),
        ("Wirt", "Trade route from Alder to Cedar", "trade_route", "1", "1", 8, 0.65),
        ("Duke", "Fortify castle to level 5 in Alder", "fortify", "40", "1", 2, 0.95),
        ("Duke", "Move unit 3 to Birch", "move_troops", "1", None, None, 1),
    ],
    "gold": [
        ("Wirt", "Create law holding in Birch", "create_holding", "1", None, None, 0.5),
        ("Wirt", RULE, "rule_holding", "5", None, None, 0.5),
        ("Wirt", CONTEST, "contest_holding", "2", None, None, 0.55),
        ("Bensien", "Contest guild of Wirt in Alder", "contest_holding", "3", None, None, 0.45),
        ("Duke", "Build road from Alder to Birch", "build_road", "3", None, None, 0.75),
        ("Duke", "Fortify castle to level 5 in Alder", "fortify", "40", None, None, 0.9),
        ("Duke", "Muster 2 infantry in Cedar", "muster", "4", None, None, 1),
    ],
    "ruins": [
        ("Wirt", "Create law holding in Birch", "create_holding", "1", None, 13, 0.4),
        ("Wirt", RULE, "rule_holding", "4", None, 20, 0.05),
        ("Duke", "Rule province Alder", "rule_province", "1", None, 21, 0),
        ("Wirt", CONTEST, "contest_holding", "1", None, 18, 0.15),
        ("Wirt", AGITATE, "agitate", "1", None, 16, 0.25),
    ],
}


@pytest.mark.parametrize("rules", ANCHORS)
def test_the_common_wordings_are_quoted_by_each_rulesets_figures(start, order, rules):
    start(rules)
    for regent, text, action, *terms in ANCHORS[rules]:
        result = order(f"Regent: {regent}", text, options=("--json", "--dry-run"))
        (line,) = result.json
        assert (result.status, line["line"], line["action"], line["ok"]) == (0, 2, action, True), text
        quoted = [line["cost"].get("gold"), line["cost"].get("regency"), line["target"], line["chance"]]
        assert quoted == terms, text


def test_a_kingdom_pays_in_build_points(start, order):
    start("kingdom")
    assert order("Regent: Duke", "Clear Birch").json[0]["cost"] == {"build_points": "2"}


def test_a_dry_run_queues_nothing(start, order, state):
    start()
    assert order("Regent: Wirt", RULE, options=("--dry-run",)).status == 0
    assert state()["orders"] == []


def test_valid_orders_are_queued_though_others_are_refused(start, order, state):
    start()
    result = order("Regent: Wirt", "# Spring", RULE, "Rule province Alder", "Dance")
    assert result.status == 1
    assert [(line["line"], line["ok"]) for line in result.json] == [(3, True), (4, False), (5, False)]
    assert result.json[1]["reasons"] == ["Wirt does not rule Alder."]
    assert "orders.txt, line 4" in result.err
    assert [queued["text"] for queued in state()["orders"]] == [RULE]


@pytest.mark.parametrize(("rules", "actions"), [("classic", 3), ("d20", 3), ("gold", 1), ("ruins", 3)])
def test_a_regent_has_only_so_many_actions(start, order, rules, actions):
    start(rules)
    places = ("Alder", "Birch", "Cedar", "Dale")
    lines = order("Regent: Wirt", *(f"Create law holding in {place}" for place in places)).json
    assert [line["ok"] for line in lines] == [True] * actions + [False] * (4 - actions)


def test_a_quote_allows_for_opposition_further_down_the_file(start, order):
    start()
    lines = order("Regent: Bensien", RULE, "Regent: Wirt", "Oppose Bensien's rule guild in Alder, bid 2 RP")
    assert lines.json[0]["target"] == 13 + 3 + 2


def test_a_quote_says_when_its_price_is_an_average(start, order):
    start("gold")
    result = order("Regent: Duke", "Build bridge from Alder to Birch", options=())
    assert "costs 3.5 gold, 75%" in result.out
    assert "its average is shown" in result.out
