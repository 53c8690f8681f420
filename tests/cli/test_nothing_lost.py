"""No command costs the GM a file or some work."""

import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest

from sync import play_elsewhere

DATABASE = Path("game/campaign.json")


@pytest.fixture(autouse=True)
def game(start):
    start()


def labels(demesne):
    return [line.split("  ")[-1] for line in demesne("backups", "game").out.splitlines()]


def test_replacing_orders_lists_them_and_keeps_a_backup(demesne, order, state):
    order("Regent: Duke", "Rule law in Alder")
    (first,) = state()["orders"]
    lines = "Regent: Duke", "Rule province Birch"
    assert (
        f"Would drop an order of Duke: {first['text']}"
        in order(*lines, options=("--replace", "--dry-run")).err
    )
    assert f"Dropped an order of Duke: {first['text']}" in order(*lines, options=("--replace",)).err
    assert labels(demesne)[0] == "before replacing orders"
    demesne("backups", "game", "--restore", 1)
    assert state()["orders"] == [first]


def test_an_import_shows_treasuries_can_be_tried_and_is_backed_up(demesne, state):
    Path("old.csv").write_text("regent,gold\nDuke,12.5\n")
    before, backups = state(), labels(demesne)
    assert "Changed regent: Duke — Gold: 50 → 12.5" in demesne("import", "game", "old.csv", "--dry-run").out
    assert (state(), labels(demesne)) == (before, backups)
    assert demesne("import", "game", "old.csv").out == "Changed 1 regent.\nTreasury of Duke: 50 → 12.5 GB.\n"
    demesne("import", "game", "old.csv")
    assert labels(demesne) == ["before an import", *backups]
    demesne("backups", "game", "--restore", 1)
    assert state() == before


def test_many_imports_do_not_crowd_out_the_turns(demesne):
    for _ in range(2):
        demesne("resolve", "game", "--default-rulings")
    for gold in range(12):
        Path("gold.csv").write_text(f"regent,gold\nDuke,{gold}\n")
        demesne("import", "game", "gold.csv")
    assert labels(demesne) == ["before an import"] * 10 + ["before turn 2", "before turn 1", "at the start"]


def test_a_database_cut_short_comes_back_as_last_saved(demesne, order, state):
    order("Regent: Duke", "Rule law in Alder")
    before = state()
    DATABASE.write_bytes(DATABASE.read_bytes()[:200])
    assert labels(demesne)[0] == "when last saved"
    demesne("backups", "game", "--restore", 1)
    assert (state(), demesne("check", "game").out) == (before, "game is intact.\n")


@pytest.mark.parametrize("is_whole_folder", [False, True])
@pytest.mark.parametrize("plays_on", [False, True])
def test_an_older_version_is_noticed_and_the_newer_can_be_had_back(
    demesne, order, state, is_whole_folder, plays_on
):
    shutil.copytree("game", "older")
    order("Regent: Duke", "Rule law in Alder")
    newer = state()
    if is_whole_folder:
        shutil.copytree("older", "game", dirs_exist_ok=True)
    else:
        shutil.copy("older/campaign.json", DATABASE)
    checked = demesne("check", "game")
    assert "older than what was last saved" in checked.out and "replaced by an older version" in checked.err
    if plays_on:
        demesne("note", "game", "Hello")
        assert "another version" in demesne("check", "game").out
    demesne("backups", "game", "--restore", len(labels(demesne)) if plays_on else 1)
    assert (state(), demesne("check", "game").out) == (newer, "game is intact.\n")


def test_a_newer_version_or_a_restored_one_raises_no_alarm(demesne):
    play_elsewhere(Path("game"))
    assert demesne("check", "game").out == "game is intact.\n"
    demesne("backups", "game", "--restore", len(labels(demesne)))
    assert demesne("check", "game").out == "game is intact.\n"


def test_having_no_backups_is_said(demesne):
    shutil.rmtree("game/backups")
    result = demesne("backups", "game")
    assert result.out == "" and "has no backups" in result.err


def test_an_export_keeps_the_gms_workbook_and_replaces_its_own(demesne):
    Path("mine.xlsx").write_text("My work")
    assert 'kept as "mine (earlier).xlsx"' in demesne("export", "game", "mine.xlsx").err
    Path("land.csv").write_text("province,level,ruler\nAlder,7,Wirt\n")
    demesne("import", "game", "land.csv")
    assert "kept" not in demesne("export", "game", "mine.xlsx").err
    assert [kept.read_text() for kept in Path().glob("*earlier*")] == ["My work"]


def test_an_output_that_the_gm_has_changed_is_kept(demesne):
    Path("mine.xlsx").write_text("First")
    demesne("export", "game", "mine.xlsx")
    with ZipFile("mine.xlsx", "a") as book:
        book.writestr("more.xml", "")
    changed = Path("mine.xlsx").read_bytes()
    demesne("export", "game", "mine.xlsx")
    assert Path("mine (earlier).xlsx").read_text() == "First"
    assert Path("mine (earlier 2).xlsx").read_bytes() == changed


def test_outputs_say_whose_eyes_they_are_for(demesne):
    for name in ("all.xlsx", "all.zip", "all.geojson"):
        assert "secrets included: do not give it to players" in demesne("export", "game", name).out
    assert "what Duke knows" in demesne("export", "game", "duke.geojson", "--as", "Duke").out
    assert "gm.html holds every secret" in demesne("report", "game", "--out", "out").out
