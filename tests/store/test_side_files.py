import errno
import shutil
from pathlib import Path

import pytest

from demesne.campaign import Campaign, read_game
from demesne.campaign.side_files import read_side_files
from demesne.model import Refusal
from demesne.model.snapshot import past_world
from demesne.store import CampaignFolder, Damaged
from demesne.store.archives import back_up, pack_campaign, unpack_campaign
from table import state


def truncate(path):
    path.write_bytes(path.read_bytes()[:20])


def annotate(campaign):
    with campaign.edit("Note") as game:
        game.world.update(game.world.provinces[1], note="Saved")


@pytest.fixture
def copies(folder):
    """The record of a closed turn, and its spare."""
    with Campaign.open(folder) as campaign:
        campaign.resolve()
    name = f"{campaign.world.annals[1].close.tables.digest}.bin"
    return folder / "files" / name, folder / "backups" / "files" / name


@pytest.mark.parametrize("spoil", [truncate, Path.unlink])
def test_a_damaged_record_is_read_from_its_spare_and_mended_by_the_next_save(folder, copies, spoil):
    record, _ = copies
    content, before = record.read_bytes(), state(past_world(read_game(folder).world, 1))
    spoil(record)
    with Campaign.open(folder) as campaign:
        assert state(past_world(campaign.world, 1)) == before
        annotate(campaign)
    assert record.read_bytes() == content


@pytest.mark.parametrize("spoil", [truncate, Path.unlink])
def test_an_export_takes_the_spare_of_a_damaged_record(folder, copies, tmp_path, spoil):
    spoil(copies[0])
    (archive := tmp_path / "sent.zip").write_bytes(pack_campaign(CampaignFolder(folder)))
    unpack_campaign(archive, CampaignFolder(tmp_path / "received"))
    assert len(past_world(read_game(tmp_path / "received").world, 1).log)


@pytest.mark.parametrize("spoil", [truncate, Path.unlink])
def test_play_goes_on_when_both_copies_of_a_record_are_lost(folder, copies, spoil):
    for copy in copies:
        spoil(copy)
    with Campaign.open(folder) as campaign:
        campaign.resolve()
    world = read_game(folder).world
    assert len(past_world(world, 2).log)
    with pytest.raises(Damaged, match=r"record of turn 1 cannot be read.*backup"):
        past_world(world, 1)


def test_a_campaign_without_spares_gets_them_at_its_next_save(folder, copies):
    shutil.rmtree(folder / "backups")
    with Campaign.open(folder) as campaign:
        annotate(campaign)
    assert copies[1].read_bytes() == copies[0].read_bytes()


def test_files_deleted_under_an_open_campaign_come_back_with_the_next_save(folder, copies):
    with Campaign.open(folder) as campaign:
        shutil.rmtree(folder / "files")
        annotate(campaign)
    shutil.rmtree(folder / "backups")
    read_side_files(world := read_game(folder).world)
    assert state(world) == state(campaign.world)


def test_closed_turns_outlive_the_folder_that_the_campaign_has_left(folder, copies, tmp_path):
    with Campaign.open(folder) as campaign:
        for name in ("second", "third"):
            left = campaign.folder.path
            assert campaign.move_to(tmp_path / name) == []
            shutil.rmtree(left)
        assert len(past_world(campaign.world, 1).log)


@pytest.mark.parametrize("pack", [pack_campaign, lambda folder: back_up(folder, "by hand")])
def test_no_zip_is_made_without_a_map_that_is_only_held_by_another_program(folder, monkeypatch, pack):
    real = Path.read_bytes

    def held(path):
        if path.suffix == ".bin":
            raise PermissionError(errno.EACCES, "In use")
        return real(path)

    monkeypatch.setattr(Path, "read_bytes", held)
    with pytest.raises(Refusal, match="In use"):
        pack(CampaignFolder(folder))


def test_spares_are_not_written_through_a_link(folder, tmp_path):
    (folder / "backups").mkdir()
    (folder / "backups" / "files").symlink_to(tmp_path)
    with pytest.raises(Refusal, match="is a link"):
        Campaign.open(folder)
