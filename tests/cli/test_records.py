import pytest

from demesne.rules import RULESET_IDS


def test_the_state_refers_to_things_by_id(start, state):
    start()
    shown = state()
    provinces, regents = ({row["name"]: row for row in shown[kind]} for kind in ("provinces", "regents"))
    alder, duke = provinces["Alder"], regents["Duke"]
    assert (shown["ruleset"], shown["turn"]) == ("classic", 1)
    assert [alder[key] for key in ("sea", "terrain", "level", "ruler")] == [False, "plains", 6, duke["id"]]
    assert set(alder["neighbours"]) == {provinces["Birch"]["id"], provinces["Cedar"]["id"]}
    assert duke["treasury"] == {"gold": "50", "regency": "20"}
    place = {"regent": duke["id"], "province": alder["id"]}
    assert shown["holdings"][0].items() >= {**place, "type": "law", "level": 3, "contested": False}.items()
    assert shown["units"][2].items() >= {**place, "id": 3, "type": "infantry"}.items()


def test_a_regents_view_leaves_out_others_secrets(start, state, demesne):
    start()
    seen = state("--as", "Wirt")
    assert [regent["name"] for regent in seen["regents"] if regent["treasury"]] == ["Wirt"]
    assert len(seen["holdings"]) == len(state()["holdings"]) - 1
    assert "temple (1, secret) in Birch" in demesne("show", "game").out
    assert "temple" not in demesne("show", "game", "--as", "Wirt").out


def test_a_breach_of_the_rules_is_only_a_warning(start, demesne, tmp_path):
    start()
    (tmp_path / "more.csv").write_text("province,regent,type,level\nDale,Baron,law,5\n")
    demesne("import", "game", "more.csv")
    result = demesne("check", "game")
    assert result.status == 0
    assert "Dale has 5 levels of law" in result.err


def test_a_damaged_campaign_fails_its_check(start, demesne, tmp_path):
    start()
    (tmp_path / "game" / "campaign.json").write_text("{")
    result = demesne("check", "game")
    assert result.status == 1
    assert "campaign.json" in result.err


@pytest.mark.parametrize(
    ("extension", "mark"),
    [("png", b"PNG"), ("svg", b"<svg"), ("pdf", b"%PDF"), ("geojson", b"Alder"), ("xlsx", b"xl/")],
)
def test_an_export_goes_by_its_extension(qapp, start, demesne, tmp_path, extension, mark):
    start()
    assert demesne("export", "game", f"out.{extension}", "--width", 200).status == 0
    assert mark in (tmp_path / f"out.{extension}").read_bytes()


def test_a_zip_unpacks_to_the_same_campaign(start, demesne, state):
    start()
    demesne("export", "game", "game.zip")
    assert demesne("unpack", "game.zip", "copy").status == 0
    assert state(folder="copy") == state()


def test_reports_carry_a_note(qapp, start, demesne, tmp_path):
    start()
    demesne("note", "game", "Mind the ford.", "--regent", "Wirt")
    assert demesne("report", "game", "--out", "out").status == 0
    pages = (tmp_path / "out" / f"{name}.html" for name in ("public", "regents/Duke", "regents/Wirt"))
    assert ["Mind the ford." in page.read_text("utf-8") for page in pages] == [False, False, True]
    assert (tmp_path / "out" / "gm.html").is_file()


def test_notices_go_to_those_who_may_take_sides(start, order, demesne):
    start()
    order("Regent: Wirt", "Rule guild in Alder")
    assert "notices for 2 regents" in demesne("notices", "game", "--out", "out").out


def test_the_rulesets_and_their_actions(demesne):
    assert [ruleset["id"] for ruleset in demesne("rules", "--json").json] == list(RULESET_IDS)
    classic = demesne("rules", "classic", "--json").json
    first = {"id": "create_holding", "name": "Create Holding", "example": "Create law holding in Birch"}
    assert classic["id"] == "classic"
    assert classic["actions"][0].items() >= first.items()
    assert "Example: Claim Birch" in demesne("rules", "kingdom").out
