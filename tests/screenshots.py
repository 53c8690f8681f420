"""Retake the pictures in docs/images from the sample campaigns: `python tests/screenshots.py`."""

import os
import tempfile
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from demesne.campaign import Campaign
from demesne.campaign.samples import samples
from demesne.engine.action import Spot
from demesne.engine.naming import find
from demesne.engine.planning import enqueue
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
    view, world = window.view, game.world
    army = [
        unit.id for unit in world.units.by("regent", 1) if unit.province == find(world, "provinces", "Wyton")
    ]
    enemy = Order(regent=1, action="declare_war", args={"enemy": find(world, "regents", "Fernmark")})
    window.session.edit("Order", lambda game: enqueue(game, enemy))
    window.toast.hide()
    view.show_legend = False
    target = find(world, "provinces", "Langstow")
    x, y = view.map.anchor(target)
    view.look_at(replace(view.viewport, x=x + 60, y=y + 10, scale=104 / view.map.typical_size))
    window.session.select([world.units[army[0]].province])
    window.ordering.march(Spot(world.units[army[0]].province, units=tuple(army)))
    QTest.qWait(500)
    QTest.mouseMove(view, view.viewport.to_screen((x, y)).toPoint())
    save(window, "march.png")
    view.use(None)
    window.session.select([find(world, "provinces", "Fernford")])
    x, y = view.map.anchor(window.session.province)
    view.look_at(replace(view.viewport, x=x, y=y + 50, scale=170 / view.map.typical_size))
    save(window, "close-up.png")
    view.look_at(replace(view.viewport, x=x + 95, y=y + 70, scale=125 / view.map.typical_size))
    args = {"province": window.session.province, "type": "law"}
    window.ordering.begin(Order(regent=1, action="rule_holding", args=args, bid={"regency": Decimal(4)}))
    save(window, "orders.png")
    window.ordering.panel.dismiss()
    window.session.campaign.resolve(accept_proposals=True)
    window.log.show()
    QTest.qWait(100)
    window.toast.hide()
    view.fit()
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
