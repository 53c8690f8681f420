"""What these rules add to and take from a player's view of the world."""

from msgspec.structs import replace

from demesne.engine import Game
from demesne.model import World
from demesne.rules.common.knowledge import show_discoveries
from demesne.rules.common.ley_lines import LEY
from demesne.rules.common.succession import is_dead

UNSEEN_ROUTES = "unseen_routes"
"""A province's trait in a view: smugglers are hidden, but the slots that they take are not."""


def adjust_view(game: Game, viewer: int | None, view: World) -> None:
    show_discoveries(game, viewer, view)
    for unit in game.world.units:
        if unit.regent == viewer:
            continue
        # A regent knows that units in their colours are not their own.
        flag = unit.traits.get("flag")
        owner = int(flag) if flag and flag != viewer and flag in game.world.regents else unit.regent
        traits = {name: value for name, value in unit.traits.items() if name == "garrison"}
        view.put(replace(view.units[unit.id], regent=owner, traits=traits))
    for route in game.world.routes:
        if route.kind != LEY and route.id not in view.routes:
            for end in (view.provinces[route.start], view.provinces[route.end]):
                view.update(end, traits={UNSEEN_ROUTES: int(end.traits.get(UNSEEN_ROUTES, 0)) + 1})
    for regent in filter(is_dead, game.world.regents):
        view.update(regent, traits={**view.regents[regent.id].traits, "dead": True})
