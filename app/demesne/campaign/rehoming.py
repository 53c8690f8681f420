"""Moving what a province holds into another, and keeping orders and works on a map that has changed."""

from collections.abc import Collection, Mapping
from itertools import groupby, pairwise
from typing import Any

from demesne.engine import Game, Ongoing, Ref
from demesne.engine.declared import Declared
from demesne.engine.execution import quote_order, settled
from demesne.model import Holding, Province, Route, World
from demesne.model.names import counted, listed
from demesne.routes import StepCost, cheapest_path

_COUNTED = {
    "holdings": "holding",
    "units": "unit",
    "characters": "lieutenant",
    "routes": "route",
    "effects": "work or affair",
    "regents": "capital",
    "orders": "order",
}


def absorb(game: Game, source: Province, target: Province) -> str:
    """Move everything but its borders out of `source`, remove it, and say what moved."""
    world, moved = game.world, dict.fromkeys(_COUNTED, 0)
    for entity, field in world.referrers(source):
        if entity.table in _COUNTED:
            moved[entity.table] += 1
            if not (isinstance(entity, Holding) and _joined_twin(world, entity, target.id)):
                rehomed = world.update(entity, **{field: target.id})
                if isinstance(rehomed, Route) and rehomed.start == rehomed.end:
                    world.remove(rehomed)
    for order in world.orders:
        action = next((known for known in game.ruleset.actions if known.id == order.action), None)
        action = game.actions.get(order.action, action)
        if action and (args := _renamed(action, order.args, source.id, target.id)) != order.args:
            world.update(order, args=args)
            moved["orders"] += 1
    for effect in Ongoing.all(game):
        stored = world.effects[effect.id]
        world.update(stored, params=_renamed(type(effect), stored.params, source.id, target.id))
    current = world.provinces[target.id]
    notes = {
        name: "\n".join(filter(None, [getattr(current, name), getattr(source, name)]))
        for name in ("note", "secret_note")
    }
    world.update(target, castle=max(current.castle, source.castle), **notes)
    world.remove(source)
    parts = [
        counted(count, _COUNTED[table], "works or affairs" if table == "effects" else "")
        for table, count in moved.items()
        if count
    ]
    return f"{target.name} takes over {listed(parts)} from {source.name}." if parts else ""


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


def _joined_twin(world: World, holding: Holding, province: int) -> bool:
    """Add the holding's levels to its owner's holding of the same type there, if there is one."""
    for twin in world.holdings.by("province", province):
        if (twin.regent, twin.type) == (holding.regent, holding.type):
            world.update(
                twin, level=twin.level + holding.level, fortified=max(twin.fortified, holding.fortified)
            )
            world.remove(holding)
            return True
    return False


def _renamed(kind: type[Declared], args: Mapping[str, Any], old: int, new: int) -> dict[str, Any]:
    renamed = dict(args)
    for name in kind.references("provinces"):
        if old in Ref.ids(value := args.get(name)):
            ids = [id for id, _ in groupby(new if id == old else id for id in Ref.ids(value))]
            renamed[name] = new if isinstance(value, int) else ids
    return renamed
