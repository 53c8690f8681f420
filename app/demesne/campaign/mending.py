"""Keeping borders, orders and works true to a map that has changed."""

from collections.abc import Collection
from itertools import pairwise

from demesne.engine import Game
from demesne.engine.execution import quote_order, settled
from demesne.routes import StepCost, cheapest_path


def within(provinces: Collection[int]) -> StepCost:
    return lambda start, end: 1 if start in provinces and end in provinces else None


def drop_lost_borders(game: Game, provinces: Collection[int]) -> list[str]:
    """Remove what lay on borders that no longer exist, and straits between provinces that now touch."""
    world, notes = game.world, []
    for border in {border.id: border for id in provinces for border in world.borders_of(id)}.values():
        if border.high in world.shapes[border.low].touching:
            world.set_border(border.low, border.high, link=False)
        elif not border.link:
            world.remove(border)
            names = game.province_name(border.low), game.province_name(border.high)
            notes.append(f"{names[0]} and {names[1]} no longer touch, so what lay between them is gone.")
    return notes


def mend_paths(game: Game, provinces: Collection[int]) -> None:
    """Lead works and queued orders through the pieces of provinces that have been cut or joined."""
    world = game.world

    def mended(path: list[int]) -> list[int]:
        whole = path[:1]
        for start, end in pairwise(path):
            leg = cheapest_path(world, start, end, within({*provinces, start, end}))
            whole += leg[1:] or [end]
        return whole

    for effect in world.effects:
        if not set(path := effect.params.get("path") or []).isdisjoint(provinces):
            world.update(effect, params={**effect.params, "path": mended(path)})
    for order in world.orders.by("status", "queued"):
        if not set(path := order.args.get("path") or []).isdisjoint(provinces):
            order = world.update(order, args={**order.args, "path": mended(path)})
            if not quote_order(game, order).ok and quote_order(game, fresh := settled(game, order)).ok:
                world.put(fresh)
