"""What commands write, and what they must leave alone."""

import errno
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest

from demesne.campaign import Campaign, read_game
from demesne.model import Place, Route
from sync import play_elsewhere


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def picture(demesne, name, *options):
    assert demesne("export", "game", name, *options).status == 0
    return Path(name).read_bytes()


@pytest.mark.parametrize(
    "command",
    [
        "house-rules game --export game/campaign.json",
        "house-rules game --export game/files/../Campaign.JSON",
        "house-rules game --export other/campaign.json",
        "house-rules game --export game/.lock",
        "export game game/backups/mine.zip",
        "export game other/FILES/map.geojson",
        "report game --out game/files",
        "new game/backups --rules classic --hexes 2x2",
        "unpack sent.zip other/files/inner",
    ],
)
def test_no_output_lands_on_a_campaigns_own_files(start, demesne, command):
    start()
    shutil.copytree("game", "other")
    demesne("export", "game", "sent.zip")
    before = contents(".")
    result = demesne(*command.split())
    assert (result.status, "a campaign keeps its own files" in result.err) == (1, True)
    assert contents(".") == before


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
def test_no_output_reaches_a_campaigns_files_through_a_link(start, order, demesne):
    start()
    order("Regent: Wirt", "Rule guild in Alder")
    Path("out").mkdir()
    for name in ("map.geojson", "public.html", "Duke.txt"):
        Path("out", name).symlink_to("../game/campaign.json")
    Path("alias").symlink_to("game")
    Path("hard.toml").hardlink_to("game/campaign.json")
    before = contents("game")
    assert demesne("export", "game", "out/map.geojson").status == 1
    assert demesne("report", "game", "--out", "out").status == 1
    assert demesne("notices", "game", "--out", "out").status == 1
    assert demesne("house-rules", "game", "--export", "alias/campaign.json").status == 1
    assert demesne("house-rules", "game", "--export", "hard.toml").status == 0
    assert contents("game") == before


def test_other_places_in_a_campaigns_folder_may_be_written_to(start, demesne):
    start()
    assert demesne("export", "game", "game/campaign v1.2.zip").status == 0
    assert demesne("report", "game", "--out", "game/reports").status == 0
    assert demesne("export", "game", "files/map.geojson").status == 0


def test_a_conflicted_copy_is_mentioned_and_can_be_restored(start, demesne, state):
    start()
    play_elsewhere(Path("game"), name := "campaign (conflicted copy).json")
    assert name in demesne("check", "game").out
    assert f'"{name}" is another version of this campaign, at turn 3' in demesne("show", "game").err
    assert demesne("house-rules", "game", "--export", f"game/{name}").status == 1
    listing = demesne("backups", "game").out.splitlines()
    assert name in listing[-1]
    demesne("backups", "game", "--restore", len(listing))
    assert (state()["turn"], demesne("check", "game").out) == (3, "game is intact.\n")


def test_a_lost_turn_is_named_and_left_out_of_an_export_only_on_request(start, demesne):
    start()
    demesne("resolve", "game", "--default-rulings")
    for copy in Path("game").rglob(f"{read_game(Path('game')).world.annals[1].close.tables.digest}.bin"):
        copy.unlink()
    for command in ("check game", "export game sent.zip"):
        result = demesne(*command.split())
        assert (result.status, "lost the record of turn 1" in result.err) == (1, True)
    assert not Path("sent.zip").exists()
    assert "lost the record of turn 1" in demesne("resolve", "game", "--default-rulings").err
    assert "lacks the record of turn 1" in demesne("export", "game", "sent.zip", "--without-lost").err
    demesne("unpack", "sent.zip", "copy")
    assert demesne("check", "copy").status == 0
    assert "lacks the record of turn 1" in demesne("backups", "game", "--restore", 1).err


@pytest.mark.parametrize(
    "command", ["new made/here --rules classic --hexes 2x2", "unpack sent.zip made/here"]
)
@pytest.mark.parametrize("written", [0, 1])
def test_a_failed_start_leaves_nothing(start, demesne, monkeypatch, command, written):
    start()
    demesne("export", "game", "sent.zip")
    real, room = Path.replace, [True] * written

    def filling(path, target):
        if not (room and room.pop()):
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", filling)
        assert "No space left" in demesne(*command.split()).err
    assert not Path("made").exists()
    assert demesne(*command.split()).status == 0


def test_a_zip_without_a_whole_campaign_leaves_an_empty_folder_as_it_was(start, demesne):
    start()
    with zipfile.ZipFile("sent.zip", "w") as archive:
        archive.write("game/campaign.json", "campaign.json")
    Path("copy").mkdir()
    assert "not a whole campaign" in demesne("unpack", "sent.zip", "copy").err
    assert not list(Path("copy").iterdir())


@pytest.mark.parametrize("litter", [".DS_Store", "Thumbs.db", "desktop.ini"])
def test_a_zip_made_of_the_folder_unpacks_into_one_that_only_looks_empty(start, demesne, state, litter):
    start()
    demesne("resolve", "game", "--default-rulings")
    with zipfile.ZipFile(shutil.make_archive("sent", "zip", ".", "game"), "a") as archive:
        archive.writestr("__MACOSX/game/._campaign.json", "x")
    Path("copy").mkdir()
    Path("copy", litter).write_text("x")
    assert demesne("unpack", "sent.zip", "copy").status == 0
    assert (state(folder="copy"), demesne("check", "copy").status) == (state(), 0)


def test_a_zip_of_several_campaigns_says_so(start, demesne):
    start(folder="both/one")
    shutil.copytree("both/one", "both/two")
    assert "several campaigns" in demesne("unpack", shutil.make_archive("sent", "zip", "both"), "copy").err


@pytest.mark.parametrize("command", ["resolve game --default-rulings", "--help"])
def test_standard_output_that_cannot_be_written_gets_one_line(start, state, command):
    start()
    reading, writing = os.pipe()
    os.close(reading)
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    arguments = [sys.executable, "-m", "demesne", *command.split()]
    result = subprocess.run(arguments, stdout=writing, stderr=subprocess.PIPE, env=environment, text=True)
    os.close(writing)
    [line] = result.stderr.splitlines()
    assert (result.returncode, line.startswith("demesne: Standard output cannot be written")) == (1, True)
    assert state()["turn"] == 1 + command.startswith("resolve")


@pytest.mark.parametrize("name", ["map.png", "map.svg"])
def test_secrets_change_no_byte_of_a_picture_unless_the_gm_asks(qapp, start, demesne, name):
    def views():
        asked = ([], ["--as", "Duke"], ["--as", "Wirt"], ["--secrets"])
        return [picture(demesne, name, "--width", 700, "--mode", "temple", *options) for options in asked]

    start()
    before = views()
    with Campaign.open(Path("game")) as campaign, campaign.edit("Secrets") as game:
        world = game.world
        world.put(Place(name="The Barrow", at=world.shapes[1].outline.centroid.coords[0], secret=True))
        wirt = next(regent.id for regent in world.regents if regent.name == "Wirt")
        world.put(Route(regent=wirt, start=1, end=3, secret=True))
        world.update(*world.holdings.by("secret", True), level=2)
    assert [old == new for old, new in zip(before, views(), strict=True)] == [True, True, False, False]


def test_only_a_map_can_be_exported_as_a_regent_sees_it(start, demesne):
    start()
    with Campaign.open(Path("game")) as campaign, campaign.edit("Secret") as game:
        game.world.put(Place(name="The Barrow", at=(0, 0), secret=True))
    assert b"The Barrow" in picture(demesne, "map.geojson")
    assert b"The Barrow" not in picture(demesne, "map.geojson", "--as", "Wirt")
    for name in ("all.xlsx", "all.zip"):
        assert "every secret" in demesne("export", "game", name, "--as", "Wirt").err
        assert not Path(name).exists()
    assert demesne("export", "game", "map.png", "--as", "Wirt", "--secrets").status == 2


def test_a_control_character_in_a_name_leaves_the_svg_well_formed(qapp, start, demesne):
    start()
    with Campaign.open(Path("game")) as campaign, campaign.edit("Rename") as game:
        game.world.update(game.world.provinces[1], name="Al\x0bder\x01<&\uffff")
    texts = ElementTree.fromstring(picture(demesne, "map.svg")).itertext()
    assert any(text.startswith("Al der <&") for text in texts)
