"""The Holdings dock: those in the selection, with the levels still free, or a regent's."""

from collections.abc import Iterator

from demesne.engine import HOLDING_TYPES, Game
from demesne.engine.records import free_levels, shown_level
from demesne.model import Holding, Province
from demesne.render.arms import arms_of
from demesne.ui.dialogs.records import new_entity
from demesne.ui.docks.base import Dock
from demesne.ui.rows import Row
from demesne.ui.session import Session
from demesne.ui.widgets import combo, icon_button


class HoldingsDock(Dock):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Holdings", stretch=1)
        self.scope = combo("Whose holdings", {"selection": "In the selection", "regent": "The regent's"})
        self.scope.currentIndexChanged.connect(self.invalidate)
        self.add_button = icon_button("plus", "Add a holding", lambda: new_entity(self, session, Holding))
        self.arrange(self.scope, self.filter_box(), self.add_button)

    def follow_selection(self) -> None:
        if self.scope.currentData() == "selection":
            self.invalidate()
        else:
            super().follow_selection()

    def refresh(self) -> None:
        game = self.session.game
        if self.scope.currentData() == "selection":
            self.view.hint = "Click a province to see who holds what in it."
            rows = [row for province in self.session.provinces for row in self._in_province(game, province)]
            self.view.show_rows(("Type", "Regent", "Level", "State"), rows)
        else:
            self.view.hint = "This regent has no holdings."
            holdings = game.world.holdings.by("regent", self.session.regent)
            rows = [
                _row(game, holding, game.province_name(holding.province), holding.province)
                for holding in holdings
            ]
            self.view.show_rows(("Type", "Province", "Level", "State"), rows)

    def _in_province(self, game: Game, id: int) -> Iterator[Row]:
        province, here = game.world.provinces[id], game.world.holdings.by("province", id)
        if len(self.session.provinces) > 1:
            yield Row([game.province_name(id)], tone="heading")
        for type, row in game.figures[HOLDING_TYPES].items() if here or not province.sea else ():
            holdings = sorted((holding for holding in here if holding.type == type), key=lambda h: -h.level)
            yield from (_row(game, holding, game.regent_name(holding.regent)) for holding in holdings)
            if free := free_levels(game, province, type):
                state = "Free" if free > 0 else "Over the cap"
                yield Row([row.name, state, str(abs(free)), ""], tone="quiet" if free > 0 else "problem")


def holders(game: Game, province: Province) -> Iterator[Row]:
    """A line for each type of holding: who holds how much, and what is free."""
    here = game.world.holdings.by("province", province.id)
    for type, row in game.figures[HOLDING_TYPES].items() if Holding in game.ruleset.fields else ():
        holdings = sorted((holding for holding in here if holding.type == type), key=lambda h: -h.level)
        parts = [
            f"{game.regent_name(one.regent)}\u00a0({shown_level(game, one)})"
            + ", contested" * one.contested
            + ", secret" * one.secret
            for one in holdings
        ]
        if (free := free_levels(game, province, type) or 0) > 0:
            parts.append(f"{free}\u00a0free")
        if parts:
            tone = "problem" if any(one.contested for one in holdings) else "" if holdings else "quiet"
            yield Row([row.name, " · ".join(parts)], tone=tone, about=Holding)


def _row(game: Game, holding: Holding, second: str, province: int | None = None) -> Row:
    states = {
        "contested": holding.contested,
        "secret": holding.secret,
        f"fortified {holding.fortified}": holding.fortified,
    }
    kind = game.figures[HOLDING_TYPES].get(holding.type)
    return Row(
        [
            kind.name if kind else holding.type,
            second,
            shown_level(game, holding),
            ", ".join(s for s, on in states.items() if on),
        ],
        holding,
        province,
        tone="problem" if holding.contested else "",
        tip=[f"Contested by {game.regent_name(holding.contested_by)}"] if holding.contested_by else (),
        arms=arms_of(game.world, holding.regent),
    )
