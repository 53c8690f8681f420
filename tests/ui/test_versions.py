"""A sync program brings in another version of the open campaign."""

import pytest
from PySide6.QtCore import Qt

from demesne.campaign import Campaign, read_game
from demesne.model import Regent
from demesne.store import CampaignFolder
from demesne.store.backups import list_backups, restore
from demesne.store.layout import conflicted_copies
from sync import play_elsewhere
from table import Table

MINE, THEIRS = (1, 4), (3, 3)


def version(world):
    return world.clock.turn, len(world.regents)


def meet_conflict(gm):
    gm.open(Table())
    play_elsewhere(gm.folder)
    gm.press("New regent")
    gm.save(name="Maud")
    gm.qtbot.waitUntil(gm.window.file_menu.versions.isVisible)


def find_copy(gm):
    with Campaign.create(gm.folder, Table().game) as campaign:
        play_elsewhere(gm.folder, "campaign-LAPTOP.json")
        with campaign.edit("New regent") as game:
            game.world.put(Regent(name="Maud"))
    gm.desk.open_path(gm.folder)
    gm.look()


@pytest.mark.parametrize("arrive", [meet_conflict, find_copy])
@pytest.mark.parametrize(
    ("choice", "chosen", "other"), [("Keep this one", MINE, THEIRS), ("Open the other", THEIRS, MINE)]
)
def test_the_gm_chooses_a_version_and_the_other_is_a_backup(gm, arrive, choice, chosen, other):
    arrive(gm)
    assert "at turn 3" in gm.window.file_menu.versions.versions.text()
    differences = gm.window.file_menu.versions.differences.text()
    assert differences.startswith("Only this one has 1 regent (Maud). Only the other has 2 closed turns")
    gm.press(choice)
    gm.look()
    assert version(gm.world) == version(read_game(gm.folder).world) == chosen
    assert gm.window.file_menu.versions.isHidden()
    gm.menu("File", "Close campaign")
    assert not conflicted_copies(gm.folder)
    (aside,) = (backup for backup in list_backups(CampaignFolder(gm.folder)) if "set aside" in backup.label)
    restore(CampaignFolder(gm.folder), aside)
    assert version(read_game(gm.folder).world) == other


def test_no_turn_is_played_before_the_choice_and_closing_loses_neither_version(gm):
    meet_conflict(gm)
    gm.press("Decide later")
    gm.key(Qt.Key.Key_F9)
    assert gm.window.file_menu.versions.isVisible() and gm.window.file_menu.unsaved.isHidden()
    gm.menu("File", "Close campaign")
    gm.desk.open_path(gm.folder)
    gm.look()
    assert version(gm.world) == THEIRS
    gm.press("Open the other")
    assert version(gm.world) == MINE


def test_a_window_that_was_only_looked_at_leaves_no_copy(gm):
    gm.open(Table())
    play_elsewhere(gm.folder)
    gm.menu("File", "Close campaign")
    assert (read_game(gm.folder).turn, conflicted_copies(gm.folder)) == (3, [])


def test_a_version_that_has_not_all_arrived_is_not_opened(gm):
    meet_conflict(gm)
    (gm.folder / "campaign.json").write_text('{"demesne"')
    gm.press("Open the other")
    assert "has not all arrived" in gm.said()
    gm.press("Keep this one")
    assert version(read_game(gm.folder).world) == MINE


def test_an_older_version_that_arrived_while_the_window_was_closed_is_noticed(gm):
    gm.open(Table())
    older = (gm.folder / "campaign.json").read_bytes()
    gm.press("New regent")
    gm.save(name="Maud")
    gm.menu("File", "Close campaign")
    (gm.folder / "campaign.json").write_bytes(older)
    gm.desk.open_path(gm.folder)
    gm.look()
    assert gm.window.file_menu.versions.differences.text().startswith("Only the other has 1 regent (Maud).")
    gm.press("Open the other")
    gm.look()
    assert version(gm.world) == MINE and gm.window.file_menu.versions.isHidden()
