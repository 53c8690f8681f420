"""The Province and Regent docks: every value of one entity, and what belongs to it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QLabel, QMenu, QToolButton

from demesne.engine import ActiveEffect, Game, Sheet
from demesne.engine.records import fields_of, known_value
from demesne.engine.troops import describe_troops
from demesne.model import Character, Effect, Entity, Holding, Province, Regent, Route, Unit
from demesne.model.names import counted
from demesne.render.arms import arms_of
from demesne.ui.dialogs.records import addable, edit_entities, new_effect, new_entity, noun
from demesne.ui.docks.base import Dock
from demesne.ui.docks.holdings import holders
from demesne.ui.docks.likeliest import LikeliestOrders
from demesne.ui.ordering import Ordering
from demesne.ui.rows import Row
from demesne.ui.session import Session
from demesne.ui.theme import symbol_icon
from demesne.ui.widgets import ElidedLabel, icon_button, menu_text

_SHOWN_ELSEWHERE = ("name", "sea")
_ARMS_SIZE = 22


class _Details(Dock):
    def __init__(self, session: Session, ordering: Ordering, title: str) -> None:
        super().__init__(session, title, stretch=1, sortable=False)
        self._ordering = ordering
        self.heading = ElidedLabel("heading")
        self.edit_button = icon_button("pencil", f"Edit the {title.lower()}", self.edit)
        self.add_button = icon_button("plus", "Add", lambda: None)
        self.add_button.setMenu(self._add_menu())
        self.add_button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.arms = QLabel()
        self.arms.setFixedWidth(_ARMS_SIZE)
        self.arrange(self.arms, self.heading, self.edit_button, self.add_button)

    def subjects(self) -> list[Entity]:
        raise NotImplementedError

    def edit(self, focus: str = "") -> None:
        if subjects := self.subjects():
            edit_entities(self, self.session, subjects, focus)

    def open_row(self, row: Row) -> None:
        """An offer or a trouble is more often answered than edited."""
        regent, edit = self.session.regent, partial(super().open_row, row)
        if (
            regent
            and isinstance(row.entity, Effect)
            and (menu := self._ordering.offer_answers(regent, row.entity.id))
        ):
            menu.addSeparator()
            menu.addAction("Edit…", edit)
        elif row.entity:
            edit()
        else:
            self.edit(row.about or "")

    def show_subject(self, heading: str, rows: Iterable[Row], regent: int | None = None) -> None:
        arms = arms_of(self.session.game.world, regent)
        self.arms.setPixmap(symbol_icon(arms).pixmap(_ARMS_SIZE) if arms else QPixmap())
        self.arms.setVisible(arms is not None)
        self.heading.setText(heading)
        self.edit_button.setEnabled(bool(heading))
        self.view.show_rows(("", ""), list(rows))

    def _add_menu(self) -> QMenu:
        menu, ruleset = QMenu(self), self.session.game.ruleset
        for kind in addable(ruleset):
            menu.addAction(
                f"{noun(ruleset, kind).capitalize()}…", partial(new_entity, self, self.session, kind)
            )
        effects = menu.addMenu("Works, agreement or condition")
        kinds = {kind.name: kind for kind in ruleset.effects if kind.is_addable}
        for name, effect in sorted(kinds.items()):
            effects.addAction(f"{menu_text(name)}…", partial(new_effect, self, self.session, effect))
        return menu


class ProvinceDock(_Details):
    """The province's card: all that stands there, and the likeliest orders."""

    def __init__(self, session: Session, ordering: Ordering, show_holdings: Callable[[], None]) -> None:
        super().__init__(session, ordering, "Province")
        self._show_holdings = show_holdings
        self.likeliest = LikeliestOrders(session, ordering)
        if layout := self.widget().layout():
            layout.addWidget(self.likeliest)
        self.view.hint = "Click a province to see it here. Right-click one to give an order."

    def subjects(self) -> list[Entity]:
        return [self.session.game.world.provinces[id] for id in self.session.provinces]

    def follow_selection(self) -> None:
        self.invalidate()

    def refresh(self) -> None:
        game, chosen = self.session.game, self.session.provinces
        self.likeliest.refresh()
        if len(chosen) > 1:
            self.show_subject(
                counted(len(chosen), "province"), (Row([game.province_name(id)]) for id in chosen)
            )
        elif province := game.world.provinces.get(self.session.province):
            self.show_subject(game.province_name(province.id), self._rows(game, province), province.ruler)
        else:
            self.show_subject("", [])

    def open_row(self, row: Row) -> None:
        if row.about is Holding:
            self._show_holdings()
        elif isinstance(row.about, list):
            edit_entities(self, self.session, row.about)
        else:
            super().open_row(row)

    def _rows(self, game: Game, province: Province) -> Iterator[Row]:
        world = game.world
        if province.sea or not province.terrain:
            yield Row(["Sea" if province.sea else "Unexplored"])
        else:
            facts = [
                row.cells for row in _values(game, province) if row.cells[1] != "0" or row.about == "level"
            ]
            yield Row([" · ".join(f"{name}:\u00a0{value}" for name, value in facts)])
            yield from holders(game, province)
        effects = [e for e in ActiveEffect.all(game) if _concerns(game, e, province.id)]
        yield from (_effect(game, effect) for effect in effects)
        for regent, units in _stacks(world.units.by("province", province.id)).items():
            yield from _stack_rows(game, regent, units)
        people = world.characters.by("province", province.id)
        yield from _section(
            f"{game.ruleset.servant}s", [Row([game.regent_name(one.regent), one.name], one) for one in people]
        )
        routes = [*world.routes.by("start", province.id), *world.routes.by("end", province.id)]
        yield from _section(
            "Routes", [_route(game, route, game.regent_name(route.regent)) for route in routes]
        )
        yield from _sheets(game.ruleset.province_sheets(game, province))


class RegentDock(_Details):
    def __init__(self, session: Session, ordering: Ordering) -> None:
        super().__init__(session, ordering, "Regent")
        self.view.hint = "There are no regents yet. Add one with the + button, or import a table of them."
        self.open_sheet: Callable[[], None] = self.edit
        """For a double-click on a figure that the rules work out, such as a vacant seat."""

    def open_row(self, row: Row) -> None:
        if row.entity or row.about:
            super().open_row(row)
        else:
            self.open_sheet()

    def subjects(self) -> list[Entity]:
        return [regent] if (regent := self.session.game.world.regents.get(self.session.regent)) else []

    def follow_selection(self) -> None:
        """It would scroll the regent's sheet out of sight."""

    def refresh(self) -> None:
        game = self.session.game
        regent = game.world.regents.get(self.session.regent)
        heading = " – ".join(filter(None, (regent.name, regent.realm))) if regent else ""
        self.show_subject(heading, self._rows(game, regent) if regent else [], self.session.regent)

    def _rows(self, game: Game, regent: Regent) -> Iterator[Row]:
        world = game.world
        yield from _sheets(game.ruleset.regent_sheets(game, regent))
        yield from _section("Particulars", list(_values(game, regent)))
        ruled = world.provinces.by("ruler", regent.id)
        yield from _section("Provinces", [Row([p.name, game.terrain(p).name], p, p.id) for p in ruled])
        units = world.units.by("regent", regent.id)
        rows = [
            Row([game.province_name(unit.province), _unit(game, unit)], unit, unit.province) for unit in units
        ]
        yield from _section("Armies and ships", rows)
        people = world.characters.by("regent", regent.id)
        yield from _section(
            f"{game.ruleset.servant}s", [Row([p.name, _summary(game, p)], p, p.province) for p in people]
        )
        routes = world.routes.by("regent", regent.id)
        yield from _section("Routes", [_route(game, route, route.kind.title()) for route in routes])
        effects = [effect for effect in ActiveEffect.all(game) if regent.id in effect.mentions("regents")]
        yield from _section("Works and affairs", [_effect(game, effect) for effect in effects])


def _values(game: Game, entity: Entity) -> Iterator[Row]:
    for name, field in fields_of(game, type(entity)).items():
        value = known_value(game, entity, name)
        if name not in _SHOWN_ELSEWHERE and value not in (None, "") and (value is not False or field.default):
            yield Row([field.param.label, field.param.show(game, value)], about=name)


def _summary(game: Game, character: Character) -> str:
    rows = (row for row in _values(game, character) if row.cells[0] != "Regent")
    return ", ".join(f"{row.cells[0]}: {row.cells[1]}" for row in rows)


def _section(title: str, rows: list[Row]) -> list[Row]:
    return [Row([title], tone="heading"), *rows] if rows else []


def _sheets(sheets: Iterable[Sheet]) -> list[Row]:
    return [
        row for sheet in sheets for row in _section(sheet.title, [Row(list(cells)) for cells in sheet.rows])
    ]


def _unit(game: Game, unit: Unit) -> str:
    kind = fields_of(game, Unit)["type"].param.show(game, unit.type)
    states = {
        f"{unit.strength}%": unit.strength < 100,
        "unpaid": unit.unpaid,
        f"aboard {unit.aboard}": unit.aboard,
    }
    return ", ".join(
        [f"{unit.id}: {kind}", *filter(None, [unit.name]), *(text for text, holds in states.items() if holds)]
    )


def _route(game: Game, route: Route, owner: str) -> Row:
    problem = game.ruleset.trace_route(game, route).problem
    text = game.title("routes", route.id) + (f". {problem}" if problem else "")
    return Row([owner, text], route, tone="problem" if problem else "")


def _effect(game: Game, effect: ActiveEffect) -> Row:
    stored, tone = game.world.effects[effect.id], "problem" if effect.foretell(game) else ""
    arms = arms_of(game.world, stored.regent)
    return Row([effect.describe(game)], stored, stored.province, tone, arms=arms)


def _stacks(units: Iterable[Unit]) -> dict[int, list[Unit]]:
    stacks = defaultdict(list)
    for unit in units:
        stacks[unit.regent].append(unit)
    return stacks


def _stack_rows(game: Game, regent: int, units: list[Unit]) -> Iterator[Row]:
    tip, entity = [_unit(game, unit) for unit in units[:40]], units[0] if len(units) == 1 else None
    cells = [game.regent_name(regent), describe_troops(game, units)]
    yield Row(cells, entity, tip=tip, arms=arms_of(game.world, regent), about=units)


def _concerns(game: Game, effect: ActiveEffect, province: int) -> bool:
    mark = effect.mark(game)
    return getattr(effect, "province", None) == province or bool(mark and province in mark.provinces)
