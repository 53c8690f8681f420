"""A battle on the screen: both sides before it is fought, and afterwards its losses and retreats."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import dropwhile, takewhile

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QComboBox, QGridLayout, QLabel, QProgressBar, QWidget

from demesne.engine.game import Game
from demesne.engine.money import plain
from demesne.engine.rulings import BattleCard, SideCard
from demesne.model import Event
from demesne.model.names import listed
from demesne.ui.editors import Editor
from demesne.ui.map.arrows import paint_arrow
from demesne.ui.map.view import MapView
from demesne.ui.panels.base import PassingPanel
from demesne.ui.session import Session
from demesne.ui.theme import symbol_icon
from demesne.ui.widgets import boxed, button, column, label, row

_ENDINGS = ("retreat", "unit_lost", "surrender")


def battle_view(session: Session, view: MapView, card: BattleCard, fates: Mapping[str, Editor]) -> QWidget:
    """`fates` are the form's editors. Each unit's stands beside it, in place of its expected loss."""
    game, province = session.game, card.province
    ground = ["At sea" if province.sea else game.terrain(province).name]
    ground += [f"castle of level {province.castle}"] * bool(province.castle)
    odds = QProgressBar(
        maximum=1000, value=round(card.odds * 1000), format=f"The attacker wins {card.odds:.0%} of the time"
    )
    odds.setAccessibleName("Odds")
    sides = row(
        *(
            _side(game, view, role, side, fates)
            for role, side in (("Attacking", card.attacker), ("Defending", card.defender))
        )
    )
    sides.setSpacing(22)
    sides.setStretch(0, 1)
    sides.setStretch(1, 1)
    return boxed(column(label(", ".join(ground), "quiet"), odds, sides))


def _side(game: Game, view: MapView, role: str, side: SideCard, fates: Mapping[str, Editor]) -> QWidget:
    arms = [QLabel(pixmap=symbol_icon(view.scene.situation.arms(id)).pixmap(32)) for id in side.regents]
    names = column(
        label(listed(map(game.regent_name, side.regents)), "heading"),
        label(f"{role}, rated {plain(side.rating)}", "quiet"),
    )
    names.setSpacing(0)
    head, units = row(*arms, names), QGridLayout()
    head.setStretch(len(arms), 1)
    units.setColumnStretch(0, 1)
    lines = Counter[tuple[str, QWidget | str]]()
    for unit, loss in side.units:
        name = f"{unit.name or game.type_name(unit)}{f', {unit.strength}%' * (unit.strength < 100)}"
        fate = fates.get(f"unit {unit.id}")
        lines[name, fate.widget if fate else f"expects to lose {loss:.0f}%"] += 1
    for line, ((name, beside), count) in enumerate(sorted(lines.items(), key=lambda item: item[0][0])):
        units.addWidget(label(f"{name} ×{count}" if count > 1 else name), line, 0)
        if isinstance(beside, QComboBox):
            beside.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        units.addWidget(label(beside, "quiet", wrap=False) if isinstance(beside, str) else beside, line, 1)
    led = [f"Led by {listed(side.commanders)}"] * bool(side.commanders)
    return boxed(column(head, units, label("\n".join([*led, *side.modifiers])), None))


class AftermathPanel(PassingPanel):
    """While it shows, the map has an arrow for each retreat."""

    def __init__(self, session: Session, view: MapView) -> None:
        super().__init__(session, view, Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignRight, width=400)
        self.ways: list[tuple[int, ...]] = []
        self.outcome, self.losses = label(role="heading"), label()
        self.arrange(column(self.outcome, self.losses, row(None, button("Close", self.leave))))
        view.overlays.append(self._paint)
        session.changed.connect(self.hide)

    def tell(self, events: Iterable[Event], province: int) -> None:
        """Of the first battle there among the events."""
        here = dropwhile(
            lambda one: one.kind not in ("battle", "withdrawal"),
            (one for one in events if one.province == province),
        )
        if battle := next(here, None):
            after = [one for one in takewhile(lambda one: one.kind != "battle", here) if one.kind in _ENDINGS]
            self.ways = [one.way for one in after if one.way]
            self.outcome.setText(battle.text)
            self.losses.setText("\n".join(one.text for one in after))
            self.pop_up()
            self.view.update()

    def _paint(self, painter: QPainter) -> None:
        for way in self.ways if self.isVisible() else ():
            paint_arrow(self.view, painter, way, self.view.look["danger"], dashed=True)
