"""The Turn log dock: what happened, with each roll and its modifiers."""

from collections.abc import Iterator
from itertools import groupby

from demesne.engine import Game
from demesne.model import Event, World
from demesne.model.names import listed
from demesne.render.arms import arms_of
from demesne.ui.docks.base import Dock
from demesne.ui.rows import Row
from demesne.ui.session import Session
from demesne.ui.widgets import combo, fill_combo


class LogDock(Dock):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Turn log", stretch=1)
        self.view.hint = "What happens appears here as the turn is played."
        self._latest = 0
        self.turn = combo("Turn", width=6)
        self.scope = combo(
            "Whose happenings", {"all": "Everyone", "orders": "Orders only", "regent": "This regent"}, 9
        )
        for box in (self.turn, self.scope):
            box.currentIndexChanged.connect(self.invalidate)
        self.arrange(self.turn, self.scope, self.filter_box())

    def refresh(self) -> None:
        game, turns = self.session.game, self.session.turns()
        latest = turns[0] if len(game.world.log) or len(turns) == 1 else turns[1]
        is_new = latest != self._latest
        fill_combo(self.turn, {turn: f"Turn {turn}" for turn in turns}, latest if is_new else None)
        before, self._latest = len(self.view.source.rows), latest
        self.view.show_rows(
            ("Regent", "What happened"), list(self._rows(game, self.session.records(self.turn.currentData())))
        )
        if self.turn.currentData() == game.turn and len(self.view.source.rows) > before:
            self.view.show_end()
        elif is_new and (acting := self.session.regent):
            name = game.regent_name(acting)
            self.view.show_first(lambda row: row.cells[0] == name and "\nRolled " in row.cells[-1])

    def _rows(self, game: Game, records: World) -> Iterator[Row]:
        for phase, entries in groupby(filter(self._is_wanted, records.log), key=lambda entry: entry.phase):
            if phase:
                yield Row([phase], tone="heading")
            for entry in entries:
                details = [*entry.details, *entry.secrets]
                unseen = entry.secrets if entry.success is False and not entry.roll else ()
                lines = [
                    entry.text,
                    *unseen,
                    *([f"Rolled {entry.roll}. {'; '.join(details)}."] if entry.roll else []),
                ]
                yield Row(
                    [
                        listed(map(game.regent_name, [entry.regent] if entry.regent else entry.concerns)),
                        "\n".join(lines),
                    ],
                    province=entry.province,
                    arms=arms_of(game.world, entry.regent),
                    tone="problem" if entry.success is False else "",
                    tip=details[:40],
                )

    def _is_wanted(self, entry: Event) -> bool:
        scope = self.scope.currentData()
        return bool(
            scope == "all"
            or (
                entry.success is not None
                if scope == "orders"
                else self.session.regent in (entry.regent, *entry.concerns)
            )
        )
