"""Orders that go on into the next turn."""

from collections.abc import Iterable

from msgspec.structs import replace

from demesne.engine.action import Action
from demesne.engine.game import Game
from demesne.engine.slots import Slots
from demesne.engine.wording import write_order
from demesne.model import Order, Refusal

_KEPT = ("regent", "action", "bid", "backing", "agent", "realm", "troops", "condition", "branch", "repeats")


def lasting_orders(game: Game) -> list[Order]:
    """As the turn ends: those that repeat, and those that have more to do."""
    orders = []
    for order in sorted(game.world.orders, key=lambda order: (order.regent, order.position)):
        if not (kind := game.actions.get(order.action)) or not (
            order.repeats or kind.goes_on is not Action.goes_on
        ):
            continue
        try:
            action = game.action_of(order)
            if order.repeats:
                if not order.troops:
                    action.check(game)
                orders.append(order)
            elif order.status == "succeeded" and (rest := action.goes_on(game, order)):
                orders.append(replace(order, args=rest.to_args(), troops=None, condition={}, branch=""))
        except Refusal:
            text = f"A standing order ends, as what it names is gone: {kind.name}."
            game.tell("standing_order_ended", text, regent=order.regent, headline=True)
    return orders


def carry_over(game: Game, orders: Iterable[Order]) -> None:
    """Into a turn that has just begun. They are checked when their moment comes."""
    ids: dict[int, int] = {}
    for order in orders:
        own, hidden = game.world.orders.by("regent", order.regent), game.actions[order.action].params()
        args = {
            name: value for name, value in order.args.items() if not (name in hidden and hidden[name].hidden)
        }
        draft = Order(
            **{name: getattr(order, name) for name in _KEPT},
            args=args,
            follows=ids.get(order.follows, 0),
            position=len(own) + 1,
            is_carried=True,
        )
        placed, why_not = Slots(game, order.regent, own).try_place(draft)
        if why_not:
            text = f"A standing order ends: {write_order(game, draft)}. {why_not[0]}"
            game.tell("standing_order_ended", text, regent=order.regent, headline=True)
        else:
            ids[order.id] = game.world.put(placed).id
