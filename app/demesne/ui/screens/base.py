"""What the screens share: following the session, and opening the forms that a ruleset names."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtWidgets import QLayout, QWidget

from demesne.engine import Game, Quote
from demesne.engine.drafts import opening_values
from demesne.engine.planning import enqueue, quote_draft
from demesne.engine.screens import NewRecord, Opens
from demesne.engine.wording import write_order
from demesne.model import Order, Province, Refusal
from demesne.ui.dialogs.base import Dialog
from demesne.ui.dialogs.records import FormDialog, edit_entities, new_entity
from demesne.ui.forms import Form
from demesne.ui.quotes import cost_line, giving_words, quote_lines
from demesne.ui.session import Session
from demesne.ui.widgets import button, label, row


class Screen(Dialog):
    """It stays open beside the window, and shows what the window's view may know."""

    def __init__(
        self, parent: QWidget, session: Session, title: str, show_site: Callable[[int], object]
    ) -> None:
        super().__init__(parent, title)
        self.session, self._show_site = session, show_site
        self.buttons = row()
        self.problem = label(role="problem")
        self._offered: Mapping[str, Opens] = {}
        self._refreshing = QTimer(self, singleShot=True)
        self._refreshing.timeout.connect(self.refresh)
        session.changed.connect(self.invalidate)
        session.regent_changed.connect(self.invalidate)
        self.resize(self.screen().availableSize().boundedTo(QSize(1120, 680)))

    def refresh(self) -> None:
        raise NotImplementedError

    def invalidate(self) -> None:
        self.problem.clear()
        self._refreshing.start()

    def offer(self, buttons: Mapping[str, Opens]) -> None:
        buttons = buttons if self.session.is_live else {}
        if list(buttons) != list(self._offered):
            empty(self.buttons)
            for text in buttons:
                self.buttons.addWidget(button(f"{text}…", partial(self._press, text)))
        self._offered = buttons

    def open_form(self, what: Opens) -> None:
        try:
            if isinstance(what, Province):
                self._show_site(what.id)
            elif what is not None:
                self.session.require_live()
            if isinstance(what, NewRecord):
                new_entity(self, self.session, what.kind, **what.values)
            elif isinstance(what, Order):
                ask_order(self, self.session, what)
            elif what is not None and not isinstance(what, Province):
                edit_entities(self, self.session, [what])
        except Refusal as refusal:
            self.problem.setText(str(refusal))

    def _press(self, text: str) -> None:
        self.open_form(self._offered[text])


def empty(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def queue_order(session: Session, game: Game, draft: Order) -> None:
    order, quote = enqueue(game, draft)
    if not quote.ok:
        raise Refusal(" ".join(quote.refusals))
    session.say(f"Queued: {write_order(game, order)}")


def ask_order(parent: QWidget, session: Session, draft: Order) -> None:
    """A short order form, as the full one lies on the map behind the screen."""
    game = session.game
    if (action := game.actions.get(draft.action)) is None:
        raise Refusal("This action is switched off in the house rules.")
    params = {name: param for name, param in action.params().items() if not param.hidden}
    form = Form(
        game,
        params,
        opening_values(game, draft),
        lambda name: action.defaults().get(name, ...) is None,
        draft.regent,
    )
    form.rows.addRow(quoted := label())
    quoted.setMinimumHeight(quoted.fontMetrics().height() * 5)
    quoted.setAlignment(Qt.AlignmentFlag.AlignTop)

    def order(values: dict[str, Any]) -> Order:
        return replace(
            draft, slots=(), args={name: value for name, value in values.items() if value is not None}
        )

    def requote() -> None:
        try:
            quote = quote_draft(game, order(form.values())).quote
        except Refusal as refusal:
            quote = Quote(refusals=(str(refusal),))
        quoted.setText("\n".join(quote.refusals or [cost_line(game, quote), *quote_lines(game, quote)]))
        dialog.ok.setEnabled(quote.ok)

    dialog = FormDialog(
        parent,
        session,
        f"Order: {action.name}",
        form,
        lambda game, values: queue_order(session, game, order(values)),
    )
    dialog.ok.setText(giving_words(game, draft))
    dialog.accepted.connect(session.ordered)
    form.changed.connect(requote)
    requote()
