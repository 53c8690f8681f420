"""Notices, before a round, of the open actions that each regent may support or oppose."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from demesne.engine import Game, View
from demesne.engine.execution import quote_order
from demesne.engine.phases import rounds_left
from demesne.engine.planning import open_orders
from demesne.engine.wording import write_order
from demesne.model import Order
from demesne.model.names import listed


@dataclass(frozen=True)
class Notice:
    regent: int
    subject: str
    text: str


def notices(game: Game) -> list[Notice]:
    """For the next round. A regent is told of what happens where they rule or hold."""
    rounds, world = rounds_left(game), game.world
    if not rounds:
        return []
    concerning: defaultdict[int, list[Order]] = defaultdict(list)
    for order in open_orders(game, rounds[0].number):
        if place := world.provinces.get(game.action_of(order).where(game)):
            present = {place.ruler, *(holding.regent for holding in world.holdings.by("province", place.id))}
            for regent in filter(None, present - {order.regent}):
                concerning[regent].append(order)
    found = (_notice(View(game, id), id, orders) for id, orders in sorted(concerning.items()))
    return [notice for notice in found if notice]


def _notice(game: Game, regent: int, orders: list[Order]) -> Notice | None:
    items = [item for order in orders if (item := "\n".join(_item(game, regent, order)))]
    if not items:
        return None
    name, round = game.regent_name(regent), rounds_left(game)[0].name.lower()
    subject = f"{game.world.settings.name}, turn {game.turn}, {round}: notice for {name}"
    opening = (
        f"These actions are about to be tried. You have {game.money(game.world.regents[regent].treasury)}.\n"
        f'To take a side, reply with "Regent: {name}" and the lines that you choose.'
    )
    return Notice(regent, subject, "\n\n".join([opening, *items]) + "\n")


def _item(game: Game, regent: int, order: Order) -> Iterator[str]:
    action = game.action_of(order)
    replies = [
        Order(regent=regent, action=reply.id, args=args)
        for reply in game.actions.values()
        for args in reply.replies_to(game, order)
    ]
    if replies and quote_order(game, replies[0]).ok:
        yield f"{game.regent_name(order.regent)} intends: {write_order(game, order)}"
        yield from (f"    {write_order(game, reply)}" for reply in replies)
        if units := [game.ruleset.resource(id).unit for id in game.terms(action).bids]:
            yield f'    You may bid {listed(units, "or")}: add ", bid 2 {units[0]}".'
