"""Undo, adding and correcting entities, and finding things."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QToolBar

from demesne.ui.commands import Commands
from demesne.ui.dialogs.finder import Findable, Finder
from demesne.ui.dialogs.records import addable, edit_entities, new_entity, noun
from demesne.ui.map.view import MapView
from demesne.ui.ordering import Ordering
from demesne.ui.session import Session
from demesne.ui.widgets import menu_text, tooltip

_Key = QKeySequence.StandardKey


class EditMenu(QObject):
    def __init__(
        self, session: Session, view: MapView, commands: Commands, toolbar: QToolBar, ordering: Ordering
    ) -> None:
        super().__init__(view)
        self._view, self._session, self._commands, self._ordering = view, session, commands, ordering
        self.undo = commands.add("Edit", "Undo", session.campaign.undo, _Key.Undo, "undo")
        self.redo = commands.add("Edit", "Redo", session.campaign.redo, _Key.Redo, "redo")
        commands.separate("Edit")
        for kind in addable(ruleset := session.game.ruleset):
            commands.add("Edit", f"New {noun(ruleset, kind)}…", partial(new_entity, view, session, kind))
        commands.separate("Edit")
        commands.add("Edit", "Edit the selected provinces…", self.edit_provinces, "Ctrl+E", "pencil")
        commands.add("Edit", "Edit the acting regent…", self._edit_regent, icon="account-edit-outline")
        commands.separate("Edit")
        tables = commands.add("Edit", "Tables…", self._show_tables, "Ctrl+T", "table")
        commands.add("Edit", "Wars, alliances and oaths…", partial(self._show_tables, "Relations"))
        find = commands.add("Edit", "Find…", self._find, "Ctrl+K", "magnify")
        toolbar.addActions([self.undo, self.redo, find, tables])
        toolbar.addSeparator()
        session.changed.connect(self._follow)
        self._follow()

    def edit_provinces(self) -> None:
        session = self._session
        if session.provinces:
            edit_entities(self._view, session, [session.game.world.provinces[id] for id in session.provinces])
        else:
            session.say("Select a province first.")

    def _show_tables(self, page: str = "") -> None:
        from demesne.ui.dialogs.tables import TablesDialog

        TablesDialog(self._view, self._session, page)

    def _edit_regent(self) -> None:
        if regent := self._session.game.world.regents.get(self._session.regent):
            edit_entities(self._view, self._session, [regent])

    def _follow(self) -> None:
        campaign = self._session.campaign
        for action, steps in ((self.undo, campaign.done), (self.redo, campaign.undone)):
            text = f"{action.objectName()}: {steps[-1].label}" if steps else action.objectName()
            action.setEnabled(bool(steps) and self._session.is_live)
            action.setText(menu_text(text))
            action.setToolTip(tooltip(text))

    def _find(self) -> None:
        session, game = self._session, self._session.game
        entries = [
            Findable(game.province_name(p.id), "province", partial(session.go_to, p.id))
            for p in game.world.provinces
        ]
        entries += [
            Findable(
                regent.name,
                "regent",
                partial(self._go_to_regent, regent.id),
                (regent.realm, regent.abbreviation),
            )
            for regent in game.world.regents
        ]
        entries += [
            Findable(a.name, "order", partial(self._ordering.choose, a)) for a in game.actions.values()
        ]
        entries += [
            Findable(c.objectName(), "command", c.trigger) for c in self._commands.all if c.isEnabled()
        ]
        Finder(self._view, entries)

    def _go_to_regent(self, regent: int) -> None:
        world = self._session.game.world
        self._session.act_for(regent)
        places = [province.id for province in world.provinces.by("ruler", regent)]
        if places := places or [holding.province for holding in world.holdings.by("regent", regent)]:
            self._view.bring_into_view(places)
