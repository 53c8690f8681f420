import errno
import shutil
from pathlib import Path

import pytest

from demesne.campaign import Campaign, read_game
from demesne.campaign.exporting import export_file
from demesne.campaign.side_files import read_side_files
from demesne.model import Refusal
from demesne.model.snapshot import past_world
from demesne.store import CampaignFolder, Damaged, SaveFailed, atomic
from demesne.store.archives import pack_campaign, unpack_campaign
from demesne.store.backups import list_backups, restore
from table import state


def truncate(path):
    path.write_bytes(path.read_bytes()[:20])


def annotate(campaign):
    with campaign.edit("Note") as game:
        game.world.update(game.world.provinces[1], note="Saved")


def hold(monkeypatch, pattern):
    real = Path.read_bytes

    def held(path):
        if path.match(pattern):
            raise PermissionError(errno.EACCES, "In use")
        return real(path)

    monkeypatch.setattr(Path, "read_bytes", held)
    monkeypatch.setattr(atomic.time, "sleep", lambda _: None)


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
    (archive := tmp_path / "sent.zip").write_bytes(pack_campaign(read_game(folder).world))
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


@pytest.mark.parametrize("name", ["campaign.json", "*.bin"])
def test_a_file_that_another_program_holds_is_not_called_damaged(folder, copies, monkeypatch, name):
    hold(monkeypatch, name)
    with pytest.raises(Refusal, match=r"In use.*Try again") as refused:
        Campaign.open(folder)
    assert not isinstance(refused.value, Damaged)
    assert "backup" not in str(refused.value).replace(str(folder), "")


def test_no_export_is_made_without_a_record_that_another_program_holds(folder, copies, tmp_path, monkeypatch):
    game = read_game(folder)
    hold(monkeypatch, "*.bin")
    with pytest.raises(Refusal, match=r"Nothing has been exported.*In use"):
        export_file(game, tmp_path / "sent.zip")
    assert not (tmp_path / "sent.zip").exists()


@pytest.mark.parametrize("spoil", [truncate, Path.unlink])
def test_a_map_spoilt_under_an_open_campaign_is_written_again_by_a_save_backup_or_export(
    folder, tmp_path, spoil
):
    with Campaign.open(folder) as campaign:
        [map_file] = (folder / "files").iterdir()
        spoil(map_file)
        export_file(campaign.game, tmp_path / "sent.zip")
        campaign.back_up("by hand")
        before = state(read_game(folder).world)
        spoil(map_file)
        annotate(campaign)
    assert state(read_game(folder).world) == state(campaign.world)
    shutil.move(list_backups(campaign.folder)[0].path, tmp_path / "backup.zip")
    for name in ("sent", "backup"):
        assert state(unpack_campaign(tmp_path / f"{name}.zip", CampaignFolder(tmp_path / name))) == before


@pytest.mark.parametrize("which", [0, 1], ids=["record", "spare"])
@pytest.mark.parametrize("mend", [annotate, lambda campaign: campaign.back_up("by hand")])
def test_either_copy_of_a_record_is_mended_though_nobody_has_read_it(folder, copies, which, mend):
    content = copies[which].read_bytes()
    copies[which].write_bytes(content[::-1])
    with Campaign.open(folder) as campaign:
        mend(campaign)
    assert [copy.read_bytes() for copy in copies] == [content, content]


def test_a_backup_whose_spares_cannot_be_written_is_refused(folder, copies):
    shutil.rmtree(folder / "backups" / "files")
    (folder / "backups" / "files").write_text("")
    with Campaign.open(folder) as campaign, pytest.raises(SaveFailed, match="backup could not be written"):
        campaign.back_up("by hand")


def test_a_backup_brings_back_its_closed_turns_when_restored_or_unpacked(folder, copies, tmp_path):
    with Campaign.open(folder) as campaign:
        campaign.back_up("by hand")
    shutil.rmtree(folder / "files")
    (folder / "campaign.json").unlink()
    backup = list_backups(campaign.folder)[0]
    unpack_campaign(backup.path, CampaignFolder(tmp_path / "copy"))
    restore(CampaignFolder(folder), backup)
    shutil.rmtree(folder / "backups")
    for place in (folder, tmp_path / "copy"):
        assert len(past_world(read_game(place).world, 1).log)


def test_spares_are_not_written_through_a_link(folder, tmp_path):
    (folder / "backups" / "files").symlink_to(tmp_path)
    with pytest.raises(Refusal, match="is a link"):
        Campaign.open(folder)


@pytest.mark.parametrize("is_first_lost", [False, True])
def test_a_closed_turn_that_is_held_is_not_called_damaged(folder, monkeypatch, is_first_lost):
    with Campaign.open(folder) as campaign:
        campaign.resolve()
    world, real = read_game(folder).world, Path.read_bytes
    if is_first_lost:
        (folder / "files" / f"{world.annals[1].close.tables.digest}.bin").unlink()

    def held(path):
        if path.suffix == ".bin":
            raise PermissionError(errno.EACCES, "In use")
        return real(path)

    monkeypatch.setattr(Path, "read_bytes", held)
    with pytest.raises(Refusal, match="turn 1 cannot be read just now"):
        past_world(world, 1)
