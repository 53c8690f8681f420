"""Each figure beside its baseline from the same run: `python tests/benchmarks/speed.py [PROVINCES...]`.

It draws in software at 1920x1080. The QGIS baselines need Debian's python3-qgis; memory is read on Linux.
"""

import gc
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

import networkx as nx
import shapely
from continent import build_continent
from msgspec.structs import replace
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtGui import QColor, QPen, QPolygonF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QGraphicsScene, QGraphicsView
from tinydb import TinyDB

from demesne.campaign import Campaign
from demesne.campaign.founding import to_atlas
from demesne.engine import Spot
from demesne.engine.planning import enqueue
from demesne.formats.maps import write_geojson
from demesne.model import Blob, Order
from demesne.routes import adjacency
from demesne.ui.desk import Desk
from demesne.ui.launch import prepare_application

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


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def median(work, times=7):
    return statistics.median(seconds(lambda index=index: work(index)) for index in range(times))


def slow_frame(frames):
    return statistics.quantiles([seconds(frame) for frame in frames], n=20)[-1]


def megabytes(pages=None):
    if sys.platform != "linux":
        return 0
    return int(pages or Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def qgis(path):
    script, environment = Path(__file__).with_name("qgis_baseline.py"), {"QT_QPA_PLATFORM": "offscreen"}
    done = subprocess.run(["/usr/bin/python3", script, path], capture_output=True, text=True, env=environment)
    return tuple(map(float, done.stdout.split())) or (None, None)


def our_frames(view):
    for step in range(40):
        yield lambda: (view.look_at(view.viewport.panned(QPointF(4, 2))), view.repaint())
        yield lambda step=step: (view.zoom(1.02 if step < 20 else 1 / 1.02), view.repaint())
    view.redraw(smooth=False)
    for step in range(40):
        yield lambda step=step: (QTest.mouseMove(view, QPoint(600 + 15 * step, 400)), view.repaint())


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
    """Ours against a search for each hover, with every province open to the army."""
    game, view, random = window.session.game, window.view, Random(1)
    world, unit = game.world, game.world.units[1]
    window.session.edit("Open", lambda _: [world.update(p, ruler=unit.regent) for p in world.provinces])
    window.ordering.march(Spot(unit.province, units=(unit.id,)))
    targets = random.sample(sorted(adjacency(world)), 60)
    points = [view.viewport.to_screen(view.map.anchor(id)).toPoint() for id in targets]
    ours = statistics.median(seconds(lambda point=point: QTest.mouseMove(view, point)) for point in points)
    step = game.ruleset.marching(game, unit.regent)
    theirs = median(
        lambda i: nx.dijkstra_path(adjacency(world), unit.province, targets[i], lambda a, b, _: step(a, b)),
        15,
    )
    view.use(None)
    window.session.campaign.undo()
    return ours, theirs


def edits(window):
    session, world = window.session, window.session.game.world
    grant = Order(regent=1, action="grant", args={"gift": {"gold": "1"}, "recipient": 2})
    changes = {
        "An order": lambda i: enqueue(session.game, grant),
        "A holding's level": lambda i: world.update(world.holdings[i + 1], level=0),
        "A province's ruler": lambda i: world.update(world.provinces[i + 1], ruler=len(world.regents) - i),
    }
    pauses = []
    for name, change in changes.items():
        times = []
        for index in range(7):
            session.campaign.flush()
            times.append(
                seconds(
                    lambda i=index, c=change: (
                        session.edit("Edit", lambda _: c(i)),
                        QApplication.processEvents(),
                    )
                )
            )
            until = time.perf_counter() + 0.7
            while time.perf_counter() < until:
                pauses.append(seconds(QApplication.processEvents))
                time.sleep(0.001)
        yield name, statistics.median(times)
    yield "Longest pause while the map then redraws", max(pauses)


def settle():
    for _ in range(3):
        QApplication.processEvents()


def stock_tinydb_write(campaign, folder):
    (copy := folder / "stock.json").write_bytes(campaign.folder.database.read_bytes())
    with TinyDB(copy) as database:
        return median(lambda index: database.table("holdings").update({"level": index}, doc_ids=[1]), 3)


def an_evening(window):
    """Megabytes after each of six spells of 100 edits and 20 redraws."""
    session, world, random = window.session, window.session.game.world, Random(2)
    for _ in range(6):
        for step in range(100):
            holding = world.holdings[random.randint(1, 600)]
            session.edit("Edit", lambda _, h=holding: world.update(h, level=1 - min(h.level, 1)))
            session.select([holding.province])
            if not step % 5:
                window.view.zoom(4 if step % 10 else 1 / 4)
                window.view.redraw(smooth=False)
            settle()
        session.campaign.flush()
        gc.collect()
        yield megabytes()


def opening_and_saving(path):
    def once(index):
        with Campaign.open(path) as campaign, campaign.edit("Edit") as game:
            game.world.update(game.world.provinces[1], note=str(index))

    return median(once, 5)


def after_200_turns(path):
    """Against after one. Only the closed turns pile up, so copies of the first stand in for the rest."""
    early = opening_and_saving(path)
    with Campaign.open(path) as campaign, campaign.edit("Age") as game:
        first = game.world.annals[1]
        for turn in range(2, 200):
            moment = replace(first.close, tables=Blob.of(first.close.tables.read() + bytes([turn])))
            game.world.put(replace(first, id=turn, opening=moment, close=moment))
    return opening_and_saving(path), early


def measure(count, folder):
    game = build_continent(count)
    (folder / "map.geojson").write_bytes(write_geojson(to_atlas(game)))
    Campaign.create(folder / "campaign", game).close()
    del game
    qgis_load, qgis_redraw = qgis(folder / "map.geojson")
    pages = []
    command = [sys.executable, "-c", OPENING, folder / "campaign"]
    yield (
        "Opening, to the painted map",
        median(lambda _: pages.append(subprocess.check_output(command)), 3),
        qgis_load,
    )

    desk = Desk()
    desk.open_path(folder / "campaign")
    window, view, campaign = desk.window, desk.window.view, desk.window.session.campaign
    window.showNormal()
    view.setFixedSize(1920, 1080)
    settle()
    yield "Full redraw", median(lambda _: view.redraw(smooth=False)), qgis_redraw
    yield "Frame, 95th percentile", slow_frame(our_frames(view)), graphics_scene_frame(campaign.world)
    view.fit()
    stock = stock_tinydb_write(campaign, folder)
    *changes, pause = edits(window)
    yield from ((name, ours, stock) for name, ours in changes)
    yield *pause, None
    yield "Route under the cursor", *hovering(window)
    first, *_, last = list(an_evening(window))[1:]
    yield (
        "Resolving the turn, saved",
        seconds(lambda: (campaign.resolve(accept_proposals=True), campaign.flush())),
        None,
    )
    window.close()
    yield "Loading and saving turn 200, against turn 2", *after_200_turns(folder / "campaign")
    print(f"\nMemory: {megabytes(pages[0]):.0f} MB when open; over 400 more edits, {last - first:+.0f} MB.")


def main(counts):
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(QT_QPA_PLATFORM="offscreen", XDG_CONFIG_HOME=scratch)
        gc.set_threshold(100_000)  # As the program does.
        prepare_application()
        for count in counts:
            (folder := Path(scratch, str(count))).mkdir()
            print(f"\n| {count:,} provinces | Ours | Baseline | Baseline ÷ ours |\n|---|---|---|---|")
            for name, ours, baseline in measure(count, folder):
                compared = f"{baseline * 1000:,.0f} ms | {baseline / ours:.1f}" if baseline else " | "
                print(f"| {name} | {ours * 1000:,.1f} ms | {compared} |", flush=True)


if __name__ == "__main__":
    main([int(count) for count in sys.argv[1:]] or [1000, 10_000])
