import json
import shutil
import zipfile
from datetime import datetime, timedelta

import pytest
from tinydb import TinyDB

from demesne.campaign import Campaign, read_game
from demesne.campaign.side_files import read_side_files
from demesne.model import Refusal
from demesne.store import CampaignFolder, Damaged, database
from demesne.store.archives import pack_campaign, unpack_campaign
from demesne.store.backups import back_up, list_backups, restore
from table import state


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.name != ".lock"}


def edit_json(folder, change):
    tables = json.loads((folder / "campaign.json").read_bytes())
    change(tables)
    (folder / "campaign.json").write_text(json.dumps(tables))


def test_stock_tinydb_reads_the_campaign(folder):
    with TinyDB(folder / "campaign.json", encoding="utf-8") as stock:
        assert [regent["name"] for regent in stock.table("regents")] == ["Wirt", "Bensien", "Duke"]


def test_changed_line_endings_and_indentation_do_no_harm(folder):
    before, path = state(read_game(folder).world), folder / "campaign.json"
    path.write_bytes(
        json.dumps(json.loads(path.read_bytes()), indent=2).replace("\n", "\r\n").encode("utf-8-sig")
    )
    assert state(read_game(folder).world) == before


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda f: (f / "campaign.json").write_bytes(b""), "truncated"),
        (lambda f: (f / "campaign.json").write_bytes((f / "campaign.json").read_bytes()[:900]), "truncated"),
        (lambda f: (f / "campaign.json").write_text("{}"), "no format version"),
        (lambda f: (f / "campaign.json").unlink(), "cannot be read"),
        (lambda f: edit_json(f, lambda t: t["holdings"]["1"].update(level="high")), '"holdings".* 1.*level'),
        (lambda f: edit_json(f, lambda t: t["holdings"]["1"].update(regent=99)), "regent 99"),
        (lambda f: edit_json(f, lambda t: t.pop("clock")), '"clock" table is missing'),
        (lambda f: edit_json(f, lambda t: t.pop("holdings")), '"holdings" table is missing'),
        (lambda f: edit_json(f, lambda t: t["demesne"]["1"].update(map="../../secret")), "map"),
        (lambda f: [path.write_bytes(b"junk") for path in (f / "files").iterdir()], "has been altered"),
    ],
)
def test_damage_is_named_and_left_untouched_and_a_backup_restores_it(folder, spoil, cause):
    before = state(read_game(folder).world)
    with Campaign.open(folder) as campaign:
        campaign.back_up("by hand")
    spoil(folder)
    damaged = contents(folder)
    with pytest.raises(Damaged, match=f"{cause}.*A backup can be restored"):
        Campaign.open(folder)
    assert contents(folder) == damaged
    restore(CampaignFolder(folder), list_backups(CampaignFolder(folder))[0])
    assert state(read_game(folder).world) == before


def test_a_newer_format_is_refused(folder):
    edit_json(folder, lambda tables: tables["demesne"]["1"].update(format=database.FORMAT + 1))
    with pytest.raises(Refusal, match="newer Demesne"):
        Campaign.open(folder)


def test_backups_are_thinned_by_age(folder):
    start = datetime(2026, 1, 1, 12)
    list_backups(CampaignFolder(folder))[0].path.unlink()
    with Campaign.open(folder) as campaign:
        back_up(campaign.folder, "abandoned at turn 9", start - timedelta(hours=1))
        for hours in range(0, 24 * 60, 12):
            back_up(campaign.folder, "test", start + timedelta(hours=hours))
    *backups, abandoned = list_backups(campaign.folder)
    taken = [backup.taken for backup in backups]
    assert abandoned.label == "abandoned at turn 9"
    assert taken[:10] == [taken[0] - timedelta(hours=12 * step) for step in range(10)]
    assert len({moment.date() for moment in taken}) >= 14
    assert taken[-1].month == 1
    assert len(taken) < 25


def test_any_text_is_safe_and_what_cannot_be_stored_is_refused(folder):
    note = '"}]\\ <b>\0\u2028 😀'
    with Campaign.open(folder) as campaign:
        with campaign.edit("Note") as game:
            game.world.update(game.world.provinces[1], note=note)
        for values in ({"note": "\ud800"}, {"level": -1}, {"ruler": 99}):
            with pytest.raises(Refusal), campaign.edit("Bad") as game:
                game.world.update(game.world.provinces[1], **values)
        assert state(campaign.world) == state(read_game(folder).world)
    assert read_game(folder).world.provinces[1].note == note


def test_a_zip_opens_elsewhere_and_cannot_write_outside_its_folder(folder, tmp_path):
    with Campaign.open(folder) as campaign:
        campaign.resolve()
    (archive := tmp_path / "sent.zip").write_bytes(pack_campaign(read_game(folder).world))
    before = state(read_game(folder).world)
    shutil.rmtree(folder)
    with zipfile.ZipFile(archive, "a") as packed:
        packed.writestr("../escaped.txt", "x")
        packed.writestr("files/../../escaped.bin", "x")
    unpack_campaign(archive, CampaignFolder(tmp_path / "received"))
    world = read_game(tmp_path / "received").world
    assert state(world) == before
    read_side_files(world)
    assert not list(tmp_path.rglob("escaped*"))
