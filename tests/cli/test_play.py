from decimal import Decimal

import pytest

from demesne.rules import RULESET_IDS


def treasuries(state):
    return {regent["name"]: regent["treasury"] for regent in state["regents"]}


@pytest.mark.parametrize(
    ("rules", "goal", "path", "cost"),
    [
        ("classic", "Birch", ["Alder", "Birch"], 3),
        ("classic", "Dale", ["Alder", "Cedar", "Dale"], 2.5),
        ("gold", "Birch", ["Alder", "Birch"], 1),
    ],
)
def test_the_cheapest_march(start, demesne, rules, goal, path, cost):
    start(rules)
    assert demesne("route", "game", "Alder", goal, "--json").json == {"path": path, "cost": cost}


def test_a_regents_march_is_barred_by_anothers_land(start, demesne):
    start()
    result = demesne("route", "game", "Alder", "Dale", "--regent", "Duke", "--json")
    assert (result.status, result.out) == (1, "")
    assert "Baron holds it" in result.err


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_season_pays_within_the_tables(start, demesne, state, seed):
    start(seed=seed)
    result = demesne("resolve", "game", "--json")
    assert (result.status, result.json["turn"], result.json["finished"]) == (0, 2, True)
    after = treasuries(state())
    # Duke has 13 levels of province and 3 of law. Wirt's 5 of guild are over a bloodline of 4.
    assert (after["Duke"]["regency"], after["Wirt"]["regency"]) == ("36", "24")
    assert 10 + 1 <= Decimal(after["Baron"]["gold"]) <= 10 + 3
    # Taxes of d8+1, d4 and d4+1, and claims of up to 2 and 2, less 1 for the domain and 3 for troops.
    assert 50 + 5 - 4 <= Decimal(after["Duke"]["gold"]) <= 50 + 18 + 4 - 4


def test_one_round_plays_only_its_own_orders(start, order, demesne, state):
    start()
    order("Regent: Wirt", "Create law holding in Birch", "Create law holding in Cedar")
    assert demesne("resolve", "game", "--round").out.endswith("Turn 1 is under way.\n")
    assert [queued["status"] == "queued" for queued in state()["orders"]] == [False, True]
    assert treasuries(state())["Wirt"]["gold"] == "49"


def test_the_turn_waits_for_a_ruling(start, order, demesne):
    start()
    order("Regent: Duke", "Other: hold a tourney")
    waiting = demesne("resolve", "game", "--json")
    assert (waiting.status, waiting.json["finished"]) == (3, False)
    assert waiting.json["ruling"]["options"][:2] == ["It succeeds", "It fails"]
    assert demesne("resolve", "game", "--ruling", 9).status == 1
    answered = demesne("resolve", "game", "--ruling", 2, "--note", "Rain.")
    assert answered.status == 0
    assert "It fails. Rain." in answered.out


def test_default_rulings_take_the_proposal(start, order, demesne):
    start()
    order("Regent: Duke", "Other: hold a tourney")
    result = demesne("resolve", "game", "--default-rulings")
    assert result.status == 0
    assert "It succeeds" in result.out


@pytest.mark.parametrize("rules", RULESET_IDS)
def test_a_seed_gives_the_same_turn_whole_or_by_rounds(demesne, state, rules):
    for folder, stride in (("whole", ()), ("rounds", ("--round",))):
        demesne("new", folder, "--rules", rules, "--seed", 5, "--generate", 10)
        demesne("resolve", folder, "--stewards", "--default-rulings", *stride)
    while state(folder="rounds")["turn"] == 1:
        demesne("resolve", "rounds", "--default-rulings", "--round")
    assert state(folder="whole") | {"name": "rounds"} == state(folder="rounds")


def test_a_forecast_changes_nothing(start, demesne, state):
    start()
    before = state()
    forecast = demesne("forecast", "game", "--runs", 3, "--json").json
    assert (forecast["runs"], len(forecast["regents"])) == (3, 4)
    assert ", 36 RP;" in demesne("forecast", "game", "--runs", 3).out
    assert state() == before


def test_house_rules_change_a_quote(start, order, demesne, tmp_path):
    start()
    (tmp_path / "house.toml").write_text("[actions.create_holding]\ntarget = 15\n")
    assert "target = 15" in demesne("house-rules", "game", "--import", "house.toml").out
    assert order("Regent: Wirt", "Create law holding in Birch").json[0]["target"] == 15


def test_a_backup_takes_a_turn_back(start, demesne, state):
    start()
    before = state()
    demesne("resolve", "game")
    assert "before turn 1" in demesne("backups", "game").out
    assert demesne("backups", "game", "--restore", 1).status == 0
    assert state() == before
