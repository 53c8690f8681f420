"""The Needs you dock: what waits for the GM. A click goes to its place."""

from collections.abc import Callable
from itertools import groupby

from demesne.campaign.agenda import HEADINGS, Task, agenda
from demesne.render.arms import arms_of
from demesne.ui.docks.base import Dock
from demesne.ui.ordering import Ordering
from demesne.ui.rows import Row
from demesne.ui.session import Session


class AgendaDock(Dock):
    def __init__(
        self, session: Session, ordering: Ordering, take_orders: Callable[[str], None], treasury: Dock
    ) -> None:
        super().__init__(session, "Needs you", stretch=1, sortable=False)
        self._ordering, self._take_orders, self._treasury = ordering, take_orders, treasury
        self.view.hint = "Nothing waits for you."
        self.arrange(self.filter_box())

    def follow_selection(self) -> None:
        """Its rows are about regents."""

    def refresh(self) -> None:
        game, rows = self.session.game, []
        for matter, group in groupby(agenda(game) if self.session.is_live else (), lambda task: task.matter):
            tasks = list(group)
            rows.append(Row([HEADINGS[matter] + f" ({len(tasks)})" * (len(tasks) > 1)], tone="heading"))
            for task in tasks:
                text = f"{game.regent_name(task.regent)}: {task.text}" if task.regent else task.text
                rows.append(Row([text], arms=arms_of(game.world, task.regent), about=task))
        self.view.show_rows(("",), rows)

    def open_row(self, row: Row) -> None:
        """The second click of two closes the menu that the first has opened."""
        if isinstance(row.about, Task) and row.about.effect:
            self.pick(row)

    def come_forward(self) -> None:
        """If anything waits."""
        if next(agenda(self.session.game), None):
            self.raise_()

    def pick(self, row: Row) -> None:
        session, task = self.session, row.about
        if not isinstance(task, Task):
            return
        session.act_for(task.regent or session.regent)
        regent = session.game.world.regents.get(task.regent)
        session.go_to(task.province or (regent.capital if regent else None))
        if task.matter == "kept":
            self._take_orders(session.game.world.settings.kept_orders[session.game.turn])
        elif task.matter in ("unclear", "silent"):
            self._take_orders("")
        elif task.order:
            self._ordering.amend(task.order)
        elif task.matter == "unpaid":
            self._treasury.show()
            self._treasury.raise_()
        elif task.regent and task.effect:
            self._ordering.offer_answers(task.regent, task.effect)
