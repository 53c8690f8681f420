"""The map's speed in whichever version of Demesne is on the path. `speed.py` runs it for two in turn."""

import json
import statistics
import sys
import time
from inspect import signature
from pathlib import Path

from continent import build_continent
from PySide6.QtCore import QPoint, QPointF, qInstallMessageHandler
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from demesne.campaign import Campaign
from demesne.ui.desk import Desk
from demesne.ui.launch import prepare_application, settle_in


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def slow_frame(frames):
    return statistics.quantiles([seconds(frame) for frame in frames], n=20)[-1]


def our_frames(view):
    for step in range(40):
        yield lambda: (view.look_at(view.viewport.panned(QPointF(4, 2))), view.repaint())
        yield lambda step=step: (view.zoom(1.02 if step < 20 else 1 / 1.02), view.repaint())
    view.redraw(smooth=False)
    for step in range(40):
        yield lambda step=step: (QTest.mouseMove(view, QPoint(600 + 15 * step, 400)), view.repaint())


def open_window(path, rest=2000):
    desk = Desk()
    desk.open_path(path)
    desk.window.showNormal()
    desk.window.view.setFixedSize(1920, 1080)
    QTest.qWait(20)
    # The release's takes the desk and the application.
    settle_in(*(desk, QApplication.instance())[: len(signature(settle_in).parameters)])
    QTest.qWait(rest)
    return desk.window


def main(task, path):
    if task.isdigit():
        Campaign.create(path, build_continent(int(task))).close()
        return
    prepare_application()
    qInstallMessageHandler(lambda *_: None)
    window = open_window(path, rest=5000)
    view = window.view
    redraw = statistics.median(seconds(lambda: view.redraw(smooth=False)) for _ in range(15))
    print(json.dumps([redraw, slow_frame(our_frames(view))]))
    window.close()


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
