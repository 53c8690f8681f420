"""The order form: its quote, with every modifier, follows each change."""

from contextlib import suppress
from dataclasses import replace as amend
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QShortcut
from PySide6.QtWidgets import QComboBox, QSizePolicy, QVBoxLayout

from demesne.engine import HOLDING_TYPES, Choice, Flag, Game, Number, Quote, Ref, amounts
from demesne.engine.drafts import agents, biddable, opening_values, preludes, quote_with_preludes
from demesne.engine.params import Param, Text
from demesne.engine.phases import rounds_left
from demesne.engine.planning import enqueue, queued, quote_draft, quote_drafts
from demesne.engine.troops import Troops, as_selection
from demesne.engine.wording import write_order
from demesne.model import Order, Refusal
from demesne.model.play import Selection
from demesne.render.colours import ACCENT
from demesne.ui.forms import Form, align_labels
from demesne.ui.map.arrows import paint_arrow
from demesne.ui.map.view import MapView
from demesne.ui.panels.base import Panel
from demesne.ui.panels.plan import PlanForm
from demesne.ui.quotes import cost_line, giving_words, quote_lines, quote_summary
from demesne.ui.session import Session
from demesne.ui.theme import map_style
from demesne.ui.widgets import boxed, button, column, label, row, scrolling, tooltip

WIDTH = 340
_MARGINS_AND_SCROLL_BAR = 40
_UNFOLDED = 9
"""A form of more parameters shows the optional ones only as they are added."""


class OrderPanel(Panel):
    def __init__(self, session: Session, view: MapView, draft: Order) -> None:
        super().__init__(session, view, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight, WIDTH)
        game = session.game
        self._action, self._given, self.draft = game.actions[draft.action], draft, draft
        self.quote = Quote()
        params = {name: param for name, param in self._action.params().items() if not param.hidden}
        defaults = self._action.defaults()
        values = opening_values(game, draft)
        self.form = Form(game, params, values, lambda name: defaults.get(name, ...) is None, draft.regent)
        self.extras = self._extras_form(game)
        self.plan = PlanForm(game, draft)
        self.adding = (
            self.form.fold(name for name in defaults if values[name] in (defaults[name], [], {}))
            if len(params) > _UNFOLDED
            else None
        )
        align_labels(self.form, self.extras, self.plan.form)
        self.summary, self.details, self.problem = label(role="heading"), label(), label(role="problem")
        self.suggestions = QVBoxLayout()
        self.ok = button(giving_words(game, draft), self.queue, primary=True)

        self._body = boxed(
            column(
                label(self._action.help, "quiet"),
                self.form,
                *filter(None, [self.adding]),
                self.extras,
                self.plan,
                self.details,
                self.problem,
                self.suggestions,
                None,
            )
        )
        scroller = scrolling(self._body)
        filling = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        filling.setVerticalStretch(1)
        scroller.setSizePolicy(filling)
        self.arrange(
            column(
                label(f"{game.regent_name(draft.regent)}: {self._action.name}", "heading"),
                scroller,
                self.summary,
                row(None, button("Cancel", self.dismiss), self.ok),
            )
        )

        for form in (self.form, self.extras, self.plan):
            form.changed.connect(self.requote)
        QShortcut(QKeySequence.StandardKey.Cancel, self, self.dismiss)
        self._body.installEventFilter(self)
        self.session.changed.connect(self._follow_world)
        view.overlays.append(self._paint)
        view.covered = WIDTH
        self.pop_up()
        self.requote()
        unnamed = (name for name, param in params.items() if type(param) is Text and not values.get(name))
        to_type = [box for name in unnamed if (box := self.form.editors[name].widget).isVisible()]
        (to_type[0] if to_type and not self.quote.ok else self.ok if self.quote.ok else self).setFocus()
        before = view.viewport
        if places := self._places(game):
            view.bring_into_view(places, zoom_in=False)
        self._viewports = before, view.viewport
        """Where the GM looked, and where the map has moved to, to be clear of the form."""

    def _places(self, game: Game) -> list[int]:
        with suppress(Refusal):
            action = game.action_of(self.draft)
            armies = (game.world.units[id].province for id in action.named("units") if id in game.world.units)
            places = self.quote.path or (*action.named("provinces"), *armies)
            return [id for id in places if id in game.world.shapes]
        return []

    def wanted_height(self, width: int) -> int:
        return self.heightForWidth(width) + self._body.heightForWidth(width - _MARGINS_AND_SCROLL_BAR) + 4

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The scrolling part does not pass on its wish for more room."""
        if event.type() == QEvent.Type.LayoutRequest:
            self.place()
        return False

    def requote(self) -> None:
        game = self.session.game
        try:
            self.draft = self._read()
            self.quote = quote_with_preludes(game, [self.draft])[0].quote
            if (asked := game.action_of(self.draft)).stands_for(game, self.draft) is not asked:
                self.quote = amend(
                    self.quote, notes=(*asked.quote(game, self.draft).notes, *self.quote.notes)
                )
        except Refusal as refusal:
            self.quote = Quote(refusals=(str(refusal),))
        for box in (editor.widget for editor in self.form.editors.values()):
            if isinstance(box, QComboBox) and not box.count() and not self.quote.ok:
                self.quote = Quote(refusals=(f"{box.accessibleName()}: there is none to choose here.",))
        quote = self.quote
        for shown, lines in (
            (self.summary, [cost_line(game, quote)] if quote.ok or quote.price else []),
            (self.details, quote_lines(game, quote)),
            (self.problem, list(quote.refusals)),
        ):
            shown.setText("\n".join(lines))
            shown.setVisible(bool(lines))
        self.ok.setEnabled(quote.ok)
        self._offer_suggestions(game)
        self.view.update()

    def queue(self) -> None:
        if self.quote.ok and self._enqueue(self.draft):
            self.dismiss()
            self.session.ordered.emit()

    def dismiss(self) -> None:
        if self.isVisible():
            self.session.changed.disconnect(self._follow_world)
            self.view.overlays.remove(self._paint)
            self.view.covered = 0
            if (before := self._viewports[0]) != self._viewports[1] == self.view.viewport:
                self.view.look_at(before)
            self.view.setFocus()
            self.view.update()
            self.hide()
            self.deleteLater()

    def event(self, event: QEvent) -> bool:
        """What is typed in the form must not reach the map's tools, whose keys are single letters."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            is_letter = event.text().isalnum() and not event.modifiers() & ~Qt.KeyboardModifier.ShiftModifier
            if is_letter or event.matches(QKeySequence.StandardKey.SelectAll):
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.queue()

    def _args(self) -> dict[str, Any]:
        return {name: value for name, value in self.form.values().items() if value is not None}

    def _read(self) -> Order:
        extras = self.extras.values()
        return replace(
            self._given,
            args=self._args(),
            bid=amounts(**{name[4:]: value for name, value in extras.items() if name.startswith("bid ")}),
            backing=tuple(name[5:] for name, value in extras.items() if name.startswith("back ") and value),
            agent=extras.get("agent"),
            realm=extras.get("realm", False),
            round=extras.get("round") or 0,
            die=extras.get("die"),
            troops=self._troops(),
            **self.plan.values(),
        )

    def _troops(self) -> Selection | None:
        """Troops that were picked by kind are ordered so, and are whoever is there when the time comes."""
        for name, param in self._action.params().items():
            if isinstance(param, Troops):
                ids = self.form.values()[name]
                if self._given.troops and ids == list(self._given.args.get(name, ())):
                    return self._given.troops
                if self._have_other_orders(ids):
                    return None
                troops = as_selection(self.session.game, self._given.regent, ids)
                meant = quote_draft(self.session.game, replace(self._given, args=self._args(), troops=troops))
                # An earlier order may muster more there, whom "everything" would take along.
                return troops if list(meant.order.args.get(name, ())) == ids else None
        return None

    def _have_other_orders(self, units: list[int]) -> bool:
        """They may then be somewhere else by the time that this one comes up."""
        game = self.session.game
        others = (one for one in queued(game, self._given.regent) if one.id != self._given.id)
        return any(
            set(units) & set(game.action_of(one).named("units"))
            for one in others
            if one.action in game.actions
        )

    def _extras_form(self, game: Game) -> Form:
        """The controls that any order may have, where they apply to this one."""
        given, action, resources = self._given, self._action, game.ruleset.resources
        plain = replace(given, args=self._args(), bid={}, backing=(), die=None)
        sources = [*game.figures[HOLDING_TYPES], "province"]
        base, *backed = quote_drafts(
            game, [plain, *(replace(plain, backing=(source,)) for source in sources)]
        )
        bids = biddable(game, action)
        params: dict[str, Param] = {
            f"bid {r.id}": Number(f"Bid ({r.unit})") for r in resources if r.id in bids
        }
        for source, (_, quote) in zip(sources, backed, strict=True):
            if quote.check and base.quote.check and quote.check.bonus != base.quote.check.bonus:
                params[f"back {source}"] = Flag(f"Support it with my {source}")
        if lieutenants := agents(game, given.regent):
            params["agent"] = Ref("Done by", "characters", among=lambda *_: lieutenants)
        if game.ruleset.is_realm_action(action):
            params["realm"] = Flag("As part of a realm action")
        if len(rounds := rounds_left(game)) > 1:
            params["round"] = Choice.of(
                "When", {0: "As soon as it can be", **{r.number: r.name for r in rounds}}
            )
        if base.quote.check or game.terms(action).target:
            params["die"] = Number(
                "Roll at the table", 1, base.quote.check.sides if base.quote.check else 100
            )
        values: dict[str, Any] = {name: getattr(given, name) for name in ("agent", "realm", "round", "die")}
        values |= {f"bid {resource}": amount for resource, amount in given.bid.items()}
        values |= {f"back {source}": True for source in given.backing}
        return Form(game, params, values, lambda name: name in ("agent", "die"), given.regent)

    def _offer_suggestions(self, game: Game) -> None:
        while item := self.suggestions.takeAt(0):
            if old := item.widget():
                old.hide()
                old.deleteLater()
        for action in self.quote.suggestions:
            draft = Order(regent=self.draft.regent, action=action.id, args=action.to_args())
            quote = quote_draft(game, draft).quote
            offer = button("Queue it", partial(self._enqueue, draft))
            offer.clicked.connect(self.setFocus)
            offer.setEnabled(quote.ok)
            offer.setToolTip(tooltip(*quote.refusals))
            text = label(f"{write_order(game, draft)}: {quote_summary(game, quote)}")
            line = boxed(row(text, offer))
            text.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
            self.suggestions.addWidget(line)
            line.show()

    def _enqueue(self, draft: Order) -> bool:
        def add(game: Game) -> None:
            for first in preludes(game, draft):
                enqueue(game, first)
            order, quote = enqueue(game, draft)
            if not quote.ok:
                raise Refusal(" ".join(quote.refusals))
            self.session.say(f"Queued: {write_order(game, order)}")

        return self.session.edit(f"Order: {self.session.game.actions[draft.action].name}", add)

    def _follow_world(self) -> None:
        world, given = self.session.game.world, self._given
        is_gone = given.id and (given.id not in world.orders or world.orders[given.id].status != "queued")
        if is_gone or given.regent not in world.regents:
            self.dismiss()
        else:
            self.requote()

    def _paint(self, painter: QPainter) -> None:
        if len(self.quote.path) > 1:
            colour = ACCENT if self.quote.ok else map_style()["danger"]
            paint_arrow(self.view, painter, self.quote.path, colour, dashed=True)
