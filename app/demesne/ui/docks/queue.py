"""The Action queue dock: waiting orders by regent and round, with their cost and odds."""

from collections.abc import Callable, Iterator

from demesne.engine import Game
from demesne.engine.money import times, total
from demesne.engine.planning import quote_queue, shift, withdraw, worst_case
from demesne.engine.slots import Slots
from demesne.engine.wording import write_order
from demesne.model import Order, Refusal
from demesne.model.names import counted
from demesne.ui.docks.base import Dock
from demesne.ui.quotes import chance_text, quote_lines
from demesne.ui.rows import Row
from demesne.ui.session import Session
from demesne.ui.widgets import combo, icon_button


class QueueDock(Dock):
    def __init__(self, session: Session, amend: Callable[[Order], None]) -> None:
        super().__init__(session, "Action queue", stretch=1)
        self._amend = amend
        self.view.hint = "No orders yet. Right-click a province, a border or an army."
        self.view.delete_pressed.connect(self.remove)
        self.scope = combo("Whose orders", {"regent": "This regent", "all": "Everyone"}, width=9)
        self.scope.currentIndexChanged.connect(self.invalidate)
        self.arrange(
            self.scope,
            self.filter_box(),
            icon_button("pencil", "Edit the order", self._edit),
            icon_button(
                "arrow-up",
                "Do it earlier",
                lambda: self._change("Reorder", lambda game, order: shift(game, order, -1)),
            ),
            icon_button(
                "arrow-down",
                "Do it later",
                lambda: self._change("Reorder", lambda game, order: shift(game, order, 1)),
            ),
            icon_button("delete-outline", "Remove the order", self.remove),
        )

    def refresh(self) -> None:
        game, acting = self.session.game, self.session.regent
        regents = [acting] if acting else []
        if self.scope.currentData() == "all":
            regents += sorted({order.regent for order in game.world.orders} - {acting})
        rows = [row for regent in regents for row in _rows(game, regent)]
        others = sum(order.regent != acting for order in game.world.orders.by("status", "queued"))
        if rows and not any(row.entity for row in rows):
            rows.append(Row([self.view.hint], tone="quiet"))
        if others and len(regents) == 1:
            rows.append(Row([f"Other regents have {counted(others, 'order')} waiting."], tone="quiet"))
        self.view.show_rows(("Round", "Order", "Cost", "Odds"), rows)

    def open_row(self, row: Row) -> None:
        if isinstance(row.entity, Order):
            self._amend(row.entity)

    def _edit(self) -> None:
        if self.view.current:
            self.open_row(self.view.current)

    def remove(self) -> None:
        self._change("Remove an order", withdraw)

    def _change(self, label: str, change: Callable[[Game, Order], None]) -> None:
        row = self.view.current
        if row and isinstance(order := row.entity, Order):
            self.session.edit(label, lambda game: change(game, order))
        else:
            self.session.say("Select an order first.")


def _rows(game: Game, regent: int) -> Iterator[Row]:
    slots = Slots(game, regent, game.world.orders.by("regent", regent))
    left = [
        counted(slots.left_this_turn(pool), pool.name.lower()) for pool in slots.pools.values() if pool.shown
    ]
    name = game.regent_name(regent)
    yield Row([name], tone="heading")
    if left:
        yield Row([f"Left: {', '.join(left)}"], tone="quiet", tip=[name])
    queue = quote_queue(game, regent)
    if any(order.is_conditional for order, _ in queue):
        rest = total(game.world.regents[regent].treasury, times(worst := worst_case(queue), -1))
        yield Row(
            [f"At worst it costs {game.money(worst)}, and leaves {game.money(rest)}."],
            tone="quiet",
            tip=[name],
        )
    for order, quote in queue:
        text = "\n".join([write_order(game, order), *quote.refusals])
        yield Row(
            [
                f"{order.round}{'' if order.slots else ' free'}",
                text,
                game.money(quote.price) if quote.price else "",
                chance_text(quote),
            ],
            order,
            _where(game, order),
            tone="" if quote.ok else "problem",
            tip=[name, *quote_lines(game, quote)],
        )


def _where(game: Game, order: Order) -> int | None:
    try:
        return game.action_of(order).where(game)
    except Refusal:
        return None
