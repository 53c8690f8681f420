import errno
import os
import random
import shutil
import subprocess
import sys
import time
from itertools import count
from pathlib import Path

import pytest

from demesne.campaign import Campaign, read_game
from demesne.campaign.map_editing import merge
from demesne.campaign.side_files import read_side_files
from demesne.formats.tables import import_files
from demesne.model import Refusal, Unit
from demesne.store import SaveFailed, atomic
from demesne.store.backups import list_backups, restore
from table import state

KILLS = 500 if os.environ.get("DEMESNE_LONG_TESTS") else 12
HOLDER = "import sys; from pathlib import Path; from demesne.campaign import Campaign; "
HOLDER += "campaign = Campaign.open(Path(sys.argv[1])); print(flush=True); input()"


def edit(campaign):
    with campaign.edit("Edit") as game:
        game.world.update(game.world.provinces[1], note=f"{game.world.provinces[1].note}!")


def redraw(campaign):
    with campaign.edit("Merge") as game:
        merge(game, [1, game.world.neighbours(1)[0]])


def import_table(campaign):

    (table := campaign.folder.path.parent / "regents.csv").write_text(
        f"regent,gold\nHeir {campaign.game.turn},5\n"
    )
    with campaign.edit("Import") as game:
        import_files(game, [table])


def resolve(campaign):
    campaign.resolve(accept_proposals=True)


STEPS = (edit, import_table, resolve, redraw)


def saved(folder):
    read_side_files(world := read_game(folder).world)
    return state(world)


@pytest.mark.parametrize("step", STEPS)
@pytest.mark.parametrize(("owner", "call"), [(Path, "open"), (os, "fsync"), (Path, "replace")])
def test_each_failed_write_leaves_the_campaign_as_before_or_after(
    folder, tmp_path, monkeypatch, step, owner, call
):
    real, before = getattr(owner, call), saved(folder)
    with Campaign.open(shutil.copytree(folder, tmp_path / "reference")) as campaign:
        step(campaign)
    after = saved(tmp_path / "reference")
    for doomed in count():
        calls = count()

        def failing(*arguments, calls=calls, doomed=doomed, **options):
            if (call != "open" or "xb" in arguments) and next(calls) == doomed:
                raise OSError(errno.ENOSPC, "No space left on device")
            return real(*arguments, **options)

        with (
            Campaign.open(copy := shutil.copytree(folder, tmp_path / str(doomed))) as campaign,
            monkeypatch.context() as patch,
        ):
            patch.setattr(owner, call, failing)
            try:
                step(campaign)
                expected = after
            except SaveFailed as failure:
                assert "No space left" in str(failure)
                expected = before
        assert saved(copy) == state(campaign.world) == expected
        if next(calls) <= doomed:
            assert doomed, "no write was made to fail"
            return


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks, to start each victim quickly")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_process_killed_at_any_moment_leaves_a_whole_campaign_and_no_lock(folder, tmp_path):
    steps, chance = STEPS * 3, random.Random(1)
    with Campaign.open(shutil.copytree(folder, tmp_path / "reference")) as campaign:
        states, start = [state(campaign.world)], time.perf_counter()
        for step in steps:
            step(campaign)
            states.append(state(campaign.world))
        duration = time.perf_counter() - start
    for _ in range(KILLS):
        copy = shutil.copytree(folder, tmp_path / "victim")
        if not (victim := os.fork()):
            try:
                campaign = Campaign.open(copy)
                for step in steps:
                    step(campaign)
            finally:
                os._exit(0)
        time.sleep(chance.uniform(0, duration))
        os.kill(victim, 9)
        os.waitpid(victim, 0)
        assert saved(copy) in states
        with Campaign.open(copy) as survivor:
            edit(survivor)
        shutil.rmtree(copy)


def test_a_second_program_may_read_but_not_write(folder):
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    command, pipe = [sys.executable, "-c", HOLDER, folder], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment) as holder:
        holder.stdout.readline()
        with pytest.raises(Refusal, match="open in another window"):
            Campaign.open(folder)
        assert read_game(folder).turn == 1
        holder.kill()
    Campaign.open(folder).close()


def test_a_file_held_briefly_by_a_sync_program_is_waited_for(folder, monkeypatch):
    real, refusals = Path.replace, [PermissionError(errno.EACCES, "In use")] * 2

    def held(path, target):
        if refusals:
            raise refusals.pop()
        return real(path, target)

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr(atomic.time, "sleep", lambda _: None)
    with Campaign.open(folder) as campaign:
        edit(campaign)
    assert read_game(folder).world.provinces[1].note == "!"


def test_when_the_folder_vanishes_the_work_stays_in_memory_and_can_be_saved_elsewhere(folder, tmp_path):
    with Campaign.open(folder) as campaign:
        resolve(campaign)
    reports = []
    with Campaign.open(folder) as campaign:
        campaign.save_in_background(reports.append)
        campaign.folder.unlock()
        shutil.rmtree(folder)
        edit(campaign)
        with pytest.raises(SaveFailed, match="could not be saved"):
            campaign.flush()
        assert "could not be saved" in str(reports[0])
        lost = campaign.move_to(tmp_path / "rescued")
        campaign.flush()
        assert saved(tmp_path / "rescued") == state(campaign.world)
    assert lost == ["The record of turn 1 could not be read from the old folder."]
    assert read_game(tmp_path / "rescued").world.provinces[1].note == "!"


def test_an_unexpected_error_in_a_turn_changes_nothing(folder, monkeypatch):
    before = saved(folder)
    with Campaign.open(folder) as campaign:
        monkeypatch.setattr("demesne.engine.turn.make_annal", lambda world: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            resolve(campaign)
        assert state(campaign.world) == saved(folder) == before


def test_the_backup_made_while_a_turn_is_played_holds_the_campaign_before_it(folder):
    before = saved(folder)
    with Campaign.open(folder) as campaign:
        resolve(campaign)
    restore(campaign.folder, list_backups(campaign.folder)[0])
    assert saved(folder) == before


def test_a_table_saved_in_several_parts_comes_back_whole(folder):
    with Campaign.open(folder) as campaign, campaign.edit("Muster") as game:
        for _ in range(1000):
            game.world.put(Unit(regent=1, province=1, type="infantry"))
    assert saved(folder) == state(campaign.world)
