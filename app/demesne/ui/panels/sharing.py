"""After a split: the shares of each piece, for the GM to change."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import QGridLayout, QSpinBox, QWidget

from demesne.campaign.checking import over_the_cap
from demesne.campaign.sharing import Share, shares
from demesne.engine.game import Game
from demesne.ui.map.view import MapView
from demesne.ui.panels.base import PassingPanel
from demesne.ui.session import Session
from demesne.ui.widgets import boxed, button, column, label, row, scrolling

_MOST_PIECES = 50


class SharingPanel(PassingPanel):
    """The piece that kept the name has whatever the others do not, so the totals hold."""

    def __init__(self, session: Session, view: MapView) -> None:
        super().__init__(session, view, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight)
        self._splits: list[list[int]] = []
        self._area = scrolling(QWidget())
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.boxes: dict[tuple[str, int], QSpinBox] = {}
        self.problem = label(role="problem")
        heading = row(label("Share out", "heading"), None, button("Done", self.leave, primary=True))
        self.arrange(column(heading, self._area, self.problem))
        session.changed.connect(self._follow)
        view.tool_changed.connect(self.hide)

    def offer(self, splits: list[list[int]]) -> None:
        """Only where there is more than a blank province's one level to share."""
        game, grid = self.session.game, QGridLayout()
        self._splits = [
            pieces[:_MOST_PIECES]
            for pieces in splits
            if [one.counts for one in shares(game, pieces)] not in ([], [[1] * len(pieces)])
        ]
        self.boxes = {}
        for pieces in self._splits:
            at = grid.rowCount()
            for place, id in enumerate(pieces, 1):
                grid.addWidget(label(game.province_name(id), "quiet", wrap=False), at, place)
            for line, share in enumerate(shares(game, pieces), at + 1):
                grid.addWidget(label(share.label, wrap=False), line, 0)
                for place, id in enumerate(pieces, 1):
                    box = self.boxes[share.label, id] = QSpinBox()
                    box.setEnabled(place > 1)
                    box.setKeyboardTracking(False)
                    box.setAccessibleName(f"{share.label} in {game.province_name(id)}")
                    box.valueChanged.connect(partial(self._give, pieces, share.label, id))
                    grid.addWidget(box, line, place)
        self._area.setWidget(table := boxed(grid))
        self._area.setMinimumSize(
            (table.sizeHint() + QSize(20, 16)).boundedTo(self.area().size() - QSize(40, 140))
        )
        self.setVisible(bool(self._splits))
        if self._splits:
            self.pop_up()
            self._follow()

    def _give(self, pieces: list[int], what: str, piece: int, count: int) -> None:
        def change(game: Game) -> None:
            share = self._shares(pieces)[what]
            more = count - share.counts[pieces.index(piece)]
            share.move(game, *((pieces[0], piece, more) if more > 0 else (piece, pieces[0], -more)))

        self.session.edit("Share out", change)

    def _shares(self, pieces: list[int]) -> dict[str, Share]:
        return {share.label: share for share in shares(self.session.game, pieces)}

    def _follow(self) -> None:
        game = self.session.game
        if not all(id in game.world.provinces for pieces in self._splits for id in pieces):
            self.hide()
        if self.isHidden():
            return
        for pieces in self._splits:
            for what, share in self._shares(pieces).items():
                for id, count in zip(pieces, share.counts, strict=True):
                    if box := self.boxes.get((what, id)):
                        with QSignalBlocker(box):
                            box.setMaximum(count + share.counts[0])
                            box.setValue(count)
        ids = {id for pieces in self._splits for id in pieces}
        self.problem.setText("\n".join(one.text for one in over_the_cap(game) if one.province in ids))
