"""Renaming or removing a river or a road."""

from functools import partial

from PySide6.QtWidgets import QWidget

from demesne.campaign import ways
from demesne.engine.game import Game
from demesne.engine.params import Choice, Text
from demesne.model import Border
from demesne.model.entities import Course
from demesne.ui.dialogs.records import FormDialog
from demesne.ui.forms import Form
from demesne.ui.session import Session

_SIZE = Choice.of("Size", {"moderate": "River", "large": "Large river"})


def edit_river(parent: QWidget, session: Session, river: Course) -> None:
    values = {"name": river.name, "size": river.size}
    form = Form(session.game, {"name": Text("Name"), "size": _SIZE}, values, lambda name: False)
    FormDialog(
        parent,
        session,
        "Edit river",
        form,
        lambda game, entered: ways.revise_river(game, river, **entered),
        lambda game: ways.remove_river(game, river),
    )


def edit_road(parent: QWidget, session: Session, legs: list[Border]) -> None:
    def change(game: Game, **values: object) -> None:
        for leg in legs:
            game.world.set_border(leg.low, leg.high, **values)

    form = Form(session.game, {"name": Text("Name")}, {"name": legs[0].road_name}, lambda name: False)
    FormDialog(
        parent,
        session,
        "Edit road",
        form,
        lambda game, entered: change(game, road_name=entered["name"]),
        partial(change, road=False),
    )
