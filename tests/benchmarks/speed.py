"""Each figure beside its baseline from the same run: `python tests/benchmarks/speed.py [PROVINCES...]`.

It draws in software at 1920x1080. The QGIS baselines need Debian's python3-qgis; memory is read on Linux.
"""

import argparse
import gc
import json
import multiprocessing
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from operator import truediv
from pathlib import Path
from random import Random

import networkx as nx
import shapely
from continent import build_continent
from map_speed import open_window, our_frames, seconds, slow_frame
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QPointF, Qt, qInstallMessageHandler
from PySide6.QtGui import QColor, QMouseEvent, QPen, QPolygonF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QGraphicsScene, QGraphicsView
from stalls import tour
from tinydb import TinyDB

from demesne.campaign import Campaign
from demesne.campaign.founding import to_atlas
from demesne.engine import Spot
from demesne.engine.planning import enqueue
from demesne.formats.maps import write_geojson
from demesne.model import Blob, Order
from demesne.model.garbage import collect_seldom
from demesne.routes import adjacency
from demesne.ui.launch import prepare_application

ROOT, RELEASE = Path(__file__).parents[2], "2e4ba92"
NO_KEY = Qt.KeyboardModifier.NoModifier

# Run in a process of its own, so that its start is counted and its memory is the program's alone.
OPENING = """
import os, sys
from demesne.cli import main
from demesne.ui.map.view import MapView
paint = MapView.paintEvent
def report(view, event):
    paint(view, event)
    print(open("/proc/self/statm").read().split()[1] if sys.platform == "linux" else 0, flush=True)
    os._exit(0)
MapView.paintEvent = report
main(sys.argv[1:])
"""


def median(work, times=7):
    return statistics.median(seconds(lambda index=index: work(index)) for index in range(times))


def megabytes(pages=None):
    if sys.platform != "linux":
        return 0
    return int(pages or Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def starter(folder, **more):
    """Starts the program on the campaign, from bytecode as an installed copy does."""
    command = [sys.executable, "-c", OPENING, folder / "campaign"]
    environment = {
        **os.environ,
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": str(folder / "bytecode"),
        **more,
    }
    start = partial(subprocess.check_output, command, stderr=subprocess.DEVNULL, env=environment)
    start()
    return start


def against_release(count, folder):
    """The same continent in today's code and in the release's, each in processes of its own."""
    subprocess.run(["git", "clone", "-q", ROOT, folder / "release"], check=True)
    subprocess.run(["git", "checkout", "-q", RELEASE], cwd=folder / "release", check=True)

    def timer(name, root):
        home, path = folder / name, {"PYTHONPATH": str(root / "app")}

        def run(task):
            command = [sys.executable, Path(__file__).with_name("map_speed.py"), task, home / "campaign"]
            return subprocess.check_output(command, env=os.environ | path)

        run(str(count))
        start = starter(home, **path)
        return lambda: (statistics.median(seconds(start) for _ in range(3)), *json.loads(run("time")))

    timers = timer("ours", ROOT), timer("theirs", folder / "release")
    ours, theirs = zip(*[[one() for one in timers] for _ in range(3)], strict=True)
    for index, name in enumerate(("Opening", "First redraw", "Frame")):
        times = (statistics.median(run[index] for run in runs) for runs in (ours, theirs))
        yield f"{name}, against {RELEASE}", *times


def finished_picture(path):
    """With nothing cached, and then after one province has changed hands."""
    window = open_window(path)
    view, session = window.view, window.session
    world = session.game.world

    def afresh():
        view.picture.tiles.fresh.clear()
        view.map.kept.clear()
        view.recolour()
        return seconds(view.redraw)

    def after_an_edit(province):
        session.edit("Edit", lambda _: world.update(province, ruler=None))
        return seconds(view.redraw)

    whole = statistics.median(afresh() for _ in range(5))
    yield "Finished picture", whole, None
    ruled = [province for province in world.provinces if province.ruler][:5]
    yield "The same after an edit, against the whole", statistics.median(map(after_an_edit, ruled)), whole
    window.close()


def qgis(path):
    script, environment = Path(__file__).with_name("qgis_baseline.py"), {"QT_QPA_PLATFORM": "offscreen"}
    done = subprocess.run(["/usr/bin/python3", script, path], capture_output=True, text=True, env=environment)
    return tuple(map(float, done.stdout.split())) or (0, 0)


def opening(folder, map_file):
    """Taken in turn, so that a slow spell of the machine falls on both sides."""
    start = starter(folder)
    runs = [(seconds(start), qgis(map_file)[0]) for _ in range(7)]
    yield "Opening, against QGIS loading the map", *map(statistics.median, zip(*runs, strict=True))


def graphics_scene_frame(world):
    scene, pen = QGraphicsScene(), QPen(QColor("black"), 0)
    for shape in world.shapes:
        scene.addPolygon(
            QPolygonF([QPointF(*xy) for xy in shapely.get_coordinates(shape.outline)]), pen, QColor("tan")
        )
    view = QGraphicsView(scene)
    view.resize(1920, 1080)
    view.show()
    view.scale(*[1080 / scene.height()] * 2)
    QApplication.processEvents()
    result = slow_frame([lambda: (view.scale(1.002, 1.002), view.viewport().repaint())] * 20)
    view.close()
    return result


def hovering(window):
    """A march's route and quote against a search for each hover, with every province open to the army."""
    game, view, random = window.session.game, window.view, Random(1)
    world, unit = game.world, game.world.units[1]
    window.session.edit("Open", lambda _: [world.update(p, ruler=unit.regent) for p in world.provinces])
    window.ordering.march(Spot(unit.province, units=(unit.id,)))
    targets = random.sample(sorted(adjacency(world)), 60)
    step, ours, frames, theirs = game.ruleset.marching(game, unit.regent), [], [], []
    for target in targets:
        point = view.viewport.to_screen(view.map.anchor(target))
        move = QMouseEvent(QEvent.Type.MouseMove, point, point, *[Qt.MouseButton.NoButton] * 2, NO_KEY)
        ours.append(seconds(partial(QApplication.sendEvent, view, move)))
        frames.append(ours[-1] + seconds(view.repaint))
    for target in targets:
        search = partial(nx.dijkstra_path, adjacency(world), unit.province, target)
        theirs.append(seconds(partial(search, lambda a, b, _: step(a, b))))
    view.use(None)
    window.session.campaign.undo()
    yield "Route under the cursor", statistics.median(ours), statistics.median(theirs)
    yield "The same, with its arrow painted", statistics.median(frames), statistics.median(theirs)


def edits(window):
    session, world = window.session, window.session.game.world
    grant = Order(regent=1, action="grant", args={"gift": {"gold": "1"}, "recipient": 2})
    changes = {
        "An order": lambda i: enqueue(session.game, grant),
        "A holding's level": lambda i: world.update(world.holdings[i + 1], level=0),
        "A province's ruler": lambda i: world.update(world.provinces[i + 1], ruler=len(world.regents) - i),
    }

    def edit(change, index):
        session.edit("Edit", lambda _: change(index))
        QApplication.processEvents()

    for name, change in changes.items():
        times = []
        for index in range(7):
            session.campaign.flush()
            times.append(seconds(partial(edit, change, index)))
            QTest.qWait(700)
        yield name, statistics.median(times)


def settle():
    for _ in range(3):
        QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def stock_tinydb_write(campaign, folder):
    (copy := folder / "stock.json").write_bytes(campaign.folder.database.read_bytes())
    with TinyDB(copy) as database:
        return median(lambda index: database.table("holdings").update({"level": index}, doc_ids=[1]), 3)


def an_hour(window):
    """Megabytes after every ten minutes of a GM who does something every two seconds."""
    session, view, world, random = window.session, window.view, window.session.game.world, Random(2)

    def visit():
        holding = world.holdings[random.choice(list(world.holdings.ids))]
        session.act_for(holding.regent)
        yield session.go_to(holding.province)
        yield view.redraw()
        at = view.viewport.to_screen(view.map.anchor(holding.province)).toPoint()
        yield QTest.mouseClick(view, Qt.MouseButton.RightButton, pos=at)
        yield QApplication.activePopupWidget().close()
        args = {"province": holding.province, "type": holding.type}
        yield window.ordering.begin(Order(regent=holding.regent, action="rule_holding", args=args))
        yield window.ordering.panel.dismiss()
        yield session.edit("Edit", lambda _: world.update(holding, level=1 - min(holding.level, 1)))
        yield random.choice(window.docks).raise_()
        yield window.view_menu.mode.setCurrentIndex(random.randrange(4))
        yield view.fit(), view.redraw(smooth=False)

    for _ in range(6):
        for _ in range(30):
            for _ in visit():
                settle()
        session.campaign.flush()
        gc.collect()
        yield megabytes()


def open_and_save(path, note):
    gc.collect()
    start = time.perf_counter()
    with Campaign.open(path) as campaign, campaign.edit("Edit") as game:
        game.world.update(game.world.provinces[1], note=str(note))
    return time.perf_counter() - start


def after_200_turns(young):
    """Against after one. Only the closed turns pile up, so copies of the first stand in for the rest."""
    old = shutil.copytree(young, young.with_name("old"))
    with Campaign.open(old) as campaign, campaign.edit("Age") as game:
        first = game.world.annals[1]
        for turn in range(2, 200):
            moment = replace(first.close, tables=Blob.of(first.close.tables.read() + bytes([turn])))
            game.world.put(replace(first, id=turn, opening=moment, close=moment))
    del campaign, game
    pairs = [(open_and_save(old, note), open_and_save(young, note)) for note in range(9)]
    return map(statistics.median, zip(*pairs, strict=True))


def resolving(folder):
    shutil.rmtree(folder / "played", ignore_errors=True)
    with Campaign.open(shutil.copytree(folder / "campaign", folder / "played")) as campaign:
        gc.collect()
        return seconds(lambda: campaign.resolve(accept_proposals=True))


def turns(folders):
    """Each size's times. They are taken in turn, so that a slow spell of the machine falls on all."""
    collect_seldom()
    return list(zip(*[[resolving(folder) for folder in folders] for _ in range(15)], strict=True))


def start_qt():
    collect_seldom()
    prepare_application()
    qInstallMessageHandler(lambda *_: None)  # Off screen, Qt warns of every menu.


def in_a_window(work, path):
    start_qt()
    window = open_window(path)
    results = list(work(window))
    window.close()
    return results


def apart(work, *arguments):
    """In a new process, which holds none of the baselines' memory."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def measure(count, folder):
    game = build_continent(count)
    (folder / "map.geojson").write_bytes(write_geojson(to_atlas(game)))
    Campaign.create(folder / "campaign", game).close()
    del game
    window = open_window(shutil.copytree(folder / "campaign", folder / "shown"))
    view, campaign = window.view, window.session.campaign
    start, pages = starter(folder), []
    # Taken in turn, so that a slow spell of the machine falls on both sides.
    runs = [
        (
            seconds(lambda: pages.append(start())),
            *qgis(folder / "map.geojson"),
            median(lambda _: view.redraw(smooth=False), times=31),
        )
        for _ in range(5)
    ]
    opening, qgis_load, qgis_redraw, redraw = map(statistics.median, zip(*runs, strict=True))
    yield "Opening, to the painted map", opening, qgis_load
    yield "Full redraw", redraw, qgis_redraw
    scene_frame = graphics_scene_frame(campaign.world)
    yield "Frame, 95th percentile", slow_frame(our_frames(view)), scene_frame
    view.zoom(70 / view.map.typical_size / view.viewport.scale)
    view.redraw()
    yield "The same, zoomed in among names and orders", slow_frame(our_frames(view)), None
    view.fit()
    stock = stock_tinydb_write(campaign, folder)
    yield from ((name, ours, stock) for name, ours in edits(window))
    yield from hovering(window)
    window.close()

    yield from against_release(count, folder)
    yield from finished_picture(folder / "shown")

    used, toured = (shutil.copytree(folder / "campaign", folder / name) for name in ("used", "toured"))
    resolving(folder)
    yield "Loading and saving turn 200, against turn 2", *after_200_turns(folder / "played")
    hour = " ".join(f"{size:.0f}" for size in apart(in_a_window, an_hour, used))
    stalls = sorted(apart(in_a_window, tour, toured), key=lambda step: -step[1])
    yield from ((f"Stall with no notice: {name}", stall, None) for name, stall in stalls[:3])
    print(f"\n{sum(stall > 0.1 for _, stall in stalls)} of {len(stalls)} steps stall for over 100 ms.")
    print(f"Memory: {megabytes(pages[0]):.0f} MB when open. Through an hour of use: {hour} MB.")


def print_turns(counts, times):
    print(f"\n| Resolving the turn, saved | Median | Fastest | Slowest | ÷ {counts[0]:,} |")
    print("|---|---|---|---|---|")
    for count, own in zip(counts, times, strict=True):
        spread = " | ".join(f"{pick(own) * 1000:,.0f} ms" for pick in (statistics.median, min, max))
        print(f"| {count:,} provinces | {spread} | {statistics.median(map(truediv, own, times[0])):.1f} |")


def print_table(title, rows):
    print(f"\n| {title} | Ours | Baseline | Baseline ÷ ours |\n|---|---|---|---|")
    for name, ours, baseline in rows:
        compared = f"{baseline * 1000:,.0f} ms | {baseline / ours:.2f}" if baseline else " | "
        print(f"| {name} | {ours * 1000:,.1f} ms | {compared} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("counts", nargs="*", type=int, default=[1000, 10_000], metavar="PROVINCES")
    parser.add_argument("--release", action="store_true", help=f"only compare the map with {RELEASE}")
    parser.add_argument("--picture", type=Path, metavar="CAMPAIGN", help="only draw this campaign's map")
    parser.add_argument("--opening", type=Path, nargs=2, metavar=("CAMPAIGN", "MAP"), help="only open these")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(QT_QPA_PLATFORM="offscreen", XDG_CONFIG_HOME=scratch)
        start_qt()
        if asked.picture:
            copy = shutil.copytree(asked.picture, Path(scratch, "copy"))
            print_table(asked.picture.name, finished_picture(copy))
            return
        if asked.opening:
            shutil.copytree(asked.opening[0], Path(scratch, "campaign"))
            print_table(asked.opening[0].name, opening(Path(scratch), asked.opening[1]))
            return
        for count in asked.counts:
            (folder := Path(scratch, str(count))).mkdir()
            print_table(
                f"{count:,} provinces", (against_release if asked.release else measure)(count, folder)
            )
        if not asked.release:
            print_turns(asked.counts, apart(turns, [Path(scratch, str(count)) for count in asked.counts]))


if __name__ == "__main__":
    main()
