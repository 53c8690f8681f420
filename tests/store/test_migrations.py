"""A campaign saved by any release opens whole, history included."""

import gzip
import json
from pathlib import Path
from zipfile import ZipFile

import msgspec
import pytest

from demesne.campaign import Campaign, read_game
from demesne.cli.state import state_json
from demesne.engine import Game, View
from demesne.engine.agreements import agreements
from demesne.model import Answer, Effect
from demesne.model.migrations import FORMAT, migrate
from demesne.model.snapshot import past_world, rewind
from demesne.reports.editions import regent_report
from demesne.reports.happenings import Period
from demesne.rules import RULESET_IDS
from demesne.store import CampaignFolder
from demesne.store.archives import unpack_campaign
from demesne.store.backups import list_backups
from random_play import assert_no_reference_dangles
from table import Table

SAVED = sorted((Path(__file__).parents[1] / "saved").glob("format-*/*.zip"))
REWORDED = {
    "known_holding",
    "known_route",
    "spy_report",
    "survey",
    "espionage_trail",
    "overture",
    "route_offer",
    "consent",
}
"""The kinds of effect of format 1 that have become others."""


def name_of(path):
    return f"{path.parent.name}-{path.stem}"


@pytest.fixture(params=SAVED, ids=name_of)
def archive(request):
    return request.param


@pytest.fixture
def campaign(archive, tmp_path):
    unpack_campaign(archive, CampaignFolder(tmp_path / "old"))
    with Campaign.open(tmp_path / "old") as campaign:
        yield campaign


def test_it_opens_whole_and_plays_on(archive, campaign):
    stored, world = json.loads(ZipFile(archive).read("campaign.json")), campaign.world
    for name in (
        "provinces",
        "regents",
        "holdings",
        "units",
        "characters",
        "routes",
        "orders",
        "log",
        "ledger",
    ):
        assert len(world.tables[name]) == len(stored[name])
    lost = [row for id, row in stored["effects"].items() if int(id) not in world.effects]
    assert {row["kind"] for row in lost} <= {"alliance", "consent"}, "only the second row of a pair goes"
    assert_no_reference_dangles(campaign.game)
    if waiting := stored["clock"]["1"].get("ruling"):
        assert world.clock.ruling.options[: len(waiting["options"])] == tuple(waiting["options"])
        campaign.resolve("step", answer=Answer(waiting["proposed"]))
    campaign.resolve(accept_proposals=True)
    assert read_game(campaign.folder.path).turn == stored["clock"]["1"]["turn"] + 1


def test_its_closed_turns_can_be_read_reported_and_gone_back_to(campaign):
    game = campaign.game
    for annal in game.world.annals:
        past = Game(past_world(game.world, annal.id), game.ruleset)
        assert len(past.world.log)
        assert_no_reference_dangles(past)
    assert regent_report(Period.of(game), 1).sections
    last = game.turn - 1
    with campaign.edit("Go back"):
        rewind(game.world, last)
    campaign.resolve(accept_proposals=True)
    assert game.turn == last + 1


@pytest.mark.parametrize(
    "archive", [path for path in SAVED if path.with_suffix(".json.gz").exists()], ids=name_of
)
def test_it_shows_what_its_own_release_showed(archive, campaign):
    then = json.loads(gzip.decompress(archive.with_suffix(".json.gz").read_bytes()))
    now = json.loads(json.dumps(state_json(campaign.game, None)))
    for name in ("provinces", "regents", "holdings", "units", "lieutenants", "routes", "borders"):
        assert [
            {key: new[key] for key in old} for old, new in zip(then[name], now[name], strict=True)
        ] == then[name]
    assert [order["action"] for order in now["orders"]] == [order["action"] for order in then["orders"]]
    kept = {effect["id"]: effect for effect in now["effects"]}
    for old in then["effects"]:
        if old["kind"] not in REWORDED and old["id"] in kept:
            assert (kept[old["id"]]["regent"], kept[old["id"]]["province"]) == (
                old["regent"],
                old["province"],
            )
            assert (
                old["kind"] not in ("tribute", "treaty", "loan", "passage", "embassy")
                or kept[old["id"]]["text"] == old["text"]
            )


def test_an_upgrade_is_backed_up_first(tmp_path):
    unpack_campaign(SAVED[0], CampaignFolder(tmp_path / "old"))
    with Campaign.open(tmp_path / "old") as campaign:
        assert [backup.label for backup in list_backups(campaign.folder)] == ["before an upgrade"]


def test_every_ruleset_has_a_played_save_in_every_format():
    kept = {name_of(path) for path in SAVED}
    assert kept >= {f"format-{format}-{id}-played" for format in range(1, FORMAT + 1) for id in RULESET_IDS}


def upgraded(table, *effects):
    """The table's world with these rows of format 1."""
    rows = {
        name: msgspec.to_builtins(list(rows)) for name, rows in table.world.tables.items() if name != "shapes"
    }
    rows["effects"] = [{"id": id, **effect} for id, effect in enumerate(effects, 1)]
    migrate(rows, table.game.ruleset.id, 1)
    table.world.effects.load(msgspec.convert(rows["effects"], list[Effect]))
    return table


def test_half_of_a_joint_route_becomes_an_offer_that_can_be_accepted():
    table = Table("d20")
    table.province("Birch", terrain="hills")
    table.border("Alder", "Birch", road=True)
    table.hold("Wirt", "guild", "Alder", 2)
    table.hold("Duke", "guild", "Birch", 2)
    params = {"partner": 3, "far_end": 2, "share": 75, "until": 2}
    upgraded(table, {"kind": "route_offer", "regent": 1, "province": 1, "params": params})
    table.order("Duke", "Accept Wirt's offer")
    table.play(check=20)
    assert [route.traits for route in table.world.routes] == [{"partner": 1, "share": 25}]


def test_an_alliance_is_one_agreement_and_what_spies_found_is_still_known():
    table = Table()
    guild = table.hold("Duke", "guild", "Alder", 2, secret=True)
    upgraded(
        table,
        {"kind": "alliance", "regent": 1, "params": {"guest": 2}},
        {"kind": "alliance", "regent": 2, "params": {"guest": 1}},
        {"kind": "known_holding", "regent": 1, "province": 1, "params": {"owner": 3, "type": "guild"}},
    )
    assert [(one.kind, one.parties) for one in agreements(table.game)] == [("alliance", (1, 2))]
    assert [guild.id in View(table.game, viewer).world.holdings for viewer in (1, 2)] == [True, False]


def test_answers_given_before_the_upgrade_go_to_the_questions_that_they_were_for(tmp_path):
    table = Table(event_roll={"most_unanswered": 0})
    table.province("Birch", ruler="Bensien")
    for regent in ("Wirt", "Wirt", "Bensien"):
        table.unit(regent, "infantry", "Birch")
    table.order("Wirt", "Declare war on Bensien", "Attack in Birch")
    table.play()
    Campaign.create(tmp_path / "old", table.game).close()
    stored = json.loads((path := tmp_path / "old" / "campaign.json").read_bytes())
    stored["demesne"]["1"]["format"] = 1
    stored["clock"]["1"] |= {
        "answers": [{"value": 1}, {"value": 2}],
        "ruling": {"question": "What became of 2?"},
    }
    path.write_text(json.dumps(stored))
    with Campaign.open(tmp_path / "old") as campaign:
        assert "unit 2" in campaign.world.clock.ruling.question
        campaign.resolve(accept_proposals=True)
        assert campaign.world.units[1].strength == 50
