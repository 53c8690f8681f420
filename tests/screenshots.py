"""Retake the pictures in docs/images from the sample campaigns: `python tests/screenshots.py`."""

import os
import tempfile
from pathlib import Path

from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication

from demesne.campaign import Campaign
from demesne.campaign.samples import samples
from demesne.engine.planning import enqueue
from demesne.engine.stewards import propose
from demesne.model import Order
from demesne.ui.desk import Desk
from demesne.ui.launch import prepare_application

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def open_sample(desk, sample, folder):
    game = sample.build()
    desk.show_campaign(Campaign.create(folder, game))
    desk.window.showNormal()
    desk.window.resize(1366, 740)
    QApplication.processEvents()
    return desk.window, game


def save(window, name):
    for _ in range(20):
        QApplication.processEvents()
    window.view.redraw()
    window.grab().save(str(IMAGES / name))


def giving_an_order(window, game):
    regent, world = game.world.regents[1], game.world
    *queued, last = [proposal.order for proposal in propose(game, regent.id)][:3]
    army = [unit.id for unit in world.units.by("regent", regent.id)]
    far = min(world.provinces.by("ruler", regent.id), key=lambda province: province.level)
    for order in (*queued, Order(regent=regent.id, action="move_troops", args={"units": army, "to": far.id})):
        window.session.edit("Order", lambda game, order=order: enqueue(game, order))
    window.session.select([last.args["province"]])
    window.holdings.raise_()
    window.ordering.begin(last)
    window.view.bring_into_view([province.id for province in world.provinces.by("ruler", regent.id)])
    window.view.zoom(1.3, QPointF(330, 330))
    save(window, "orders.png")
    window.ordering.panel.dismiss()
    window.turn_menu.play("turn")
    window.toast.hide()
    window.session.select([])
    window.treasury.raise_()
    window.view.fit()
    save(window, "continent.png")


def main():
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(QT_QPA_PLATFORM="offscreen", XDG_CONFIG_HOME=scratch)
        prepare_application()
        desk = Desk()
        giving_an_order(*open_sample(desk, samples()[0], Path(scratch, "sample")))
        desk.window.close()


if __name__ == "__main__":
    main()
