import errno
import os
import shutil
import sys
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from demesne.campaign import Campaign, read_game
from demesne.campaign.map_editing import merge
from demesne.model import Refusal
from demesne.store import CampaignFolder, Conflict, Damaged
from demesne.store.backups import back_up, list_backups, list_copies, restore
from demesne.store.layout import conflicted_copies
from sync import play_elsewhere


def annotate(campaign, note="Mine"):
    with campaign.edit("Note") as game:
        game.world.update(game.world.provinces[1], note=note)


@pytest.mark.parametrize("step", [annotate, Campaign.resolve, lambda campaign: campaign.back_up("by hand")])
def test_a_version_that_arrives_is_never_overwritten(folder, step):
    with Campaign.open(folder) as campaign:
        play_elsewhere(folder)
        with pytest.raises(Conflict, match="changed by another program"):
            step(campaign)
        assert (campaign.game.turn, campaign.world.provinces[1].note) == (1, "")
    assert read_game(folder).turn == 3


def test_a_version_of_the_same_size_and_date_is_noticed(folder):
    database = folder / "campaign.json"
    with Campaign.open(folder) as campaign:
        status = database.stat()
        database.write_bytes(database.read_bytes().replace(b"Birch", b"Beech"))
        os.utime(database, ns=(status.st_atime_ns, status.st_mtime_ns))
        with pytest.raises(Conflict):
            annotate(campaign)


def test_a_database_that_is_touched_or_emptied_is_no_conflict(folder):
    database = folder / "campaign.json"
    with Campaign.open(folder) as campaign:
        for note, content in (("One", database.read_bytes()), ("Two", b"")):
            database.write_bytes(content)
            annotate(campaign, note)
            assert read_game(folder).world.provinces[1].note == note


def test_work_done_in_a_conflict_is_on_disk_beside_the_other_version(folder):
    with Campaign.open(folder) as campaign:
        campaign.save_in_background(lambda failure: None)
        play_elsewhere(folder)
        annotate(campaign)
    assert read_game(folder).turn == 3
    restore(CampaignFolder(folder), *list_copies(campaign.folder))
    assert (read_game(folder).world.provinces[1].note, conflicted_copies(folder)) == ("Mine", [])


def test_the_version_set_aside_outlasts_later_backups_and_maps(folder):
    with Campaign.open(folder) as campaign:
        play_elsewhere(folder, "campaign 2.json")
        for other in (2, 3, 4, 5):
            with campaign.edit("Merge") as game:
                merge(game, [1, other])
    restore(CampaignFolder(folder), *list_copies(campaign.folder))
    with Campaign.open(folder) as campaign:
        assert (campaign.game.turn, len(campaign.world.provinces)) == (3, 10)
        for minutes in range(1, 13):
            back_up(campaign.folder, "test", datetime.now() + timedelta(minutes=minutes))
    restore(CampaignFolder(folder), list_backups(campaign.folder)[-1])
    assert len(read_game(folder).world.provinces) == 6


@pytest.mark.parametrize(
    "name",
    [
        "campaign (conflicted copy).json",
        "campaign (Ann's conflicted copy 2026-03-01).json",
        "campaign (In Konflikt stehende Kopie von Ann 2026-03-01).json",
        "campaign-DESKTOP-4F2K9.json",
        "campaign.sync-conflict-20260301-101500-ABCDEFG.json",
        "campaign (conflicted copy 2026-03-01 101500).json",
        "campaign_conflict-20260301-101500.json",
        "campaign 2.json",
        "campaign (1).json",
        "campaign[Conflict].json",
        "Copy of campaign.json",
    ],
)
def test_a_conflicted_copy_is_found_whichever_program_named_it(folder, name):
    shutil.copy(folder / "campaign.json", folder / name)
    (folder / "campaign-state.json").write_text('{"name": "What show printed"}')
    assert conflicted_copies(folder) == [folder / name]


def test_a_campaign_left_with_only_a_conflicted_copy_says_so(folder):
    (folder / "campaign.json").rename(folder / "campaign 2.json")
    with pytest.raises(Damaged, match=r'"campaign 2\.json" can be restored'):
        Campaign.open(folder)


def test_a_version_that_does_not_load_replaces_nothing(folder):
    (folder / "campaign (conflicted copy).json").write_text("{")
    with pytest.raises(Refusal, match="not a whole campaign"):
        restore(CampaignFolder(folder), *list_copies(CampaignFolder(folder)))
    assert read_game(folder).turn == 1


@pytest.mark.skipif(sys.platform == "win32", reason="Windows lets nobody delete a lock that is held")
def test_deleting_the_lock_lets_no_second_writer_in(folder):
    with Campaign.open(folder):
        (folder / ".lock").unlink()
        with pytest.raises(Refusal, match="open in another window"):
            Campaign.open(folder)
    Campaign.open(folder).close()


def test_an_old_backup_that_cannot_be_deleted_does_not_stop_the_turn(folder, monkeypatch):
    real = Path.unlink

    def held(path, **options):
        if path.suffix == ".zip":
            raise PermissionError(errno.EACCES, "In use")
        real(path, **options)

    monkeypatch.setattr(Path, "unlink", held)
    with Campaign.open(folder) as campaign:
        for _ in range(11):
            campaign.back_up("by hand")
        campaign.resolve()
    assert (read_game(folder).turn, len(list_backups(campaign.folder))) == (2, 13)


@pytest.mark.skipif(sys.platform == "win32", reason="it has no fcntl to stand in for a Mac's")
def test_on_a_mac_a_save_empties_the_drives_cache(folder, monkeypatch):
    calls = []
    with Campaign.open(folder) as campaign, monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        patch.setattr("fcntl.F_FULLFSYNC", 51, raising=False)
        patch.setattr("fcntl.fcntl", lambda descriptor, command: calls.append(command))
        annotate(campaign)
    assert calls == [51, 51]
