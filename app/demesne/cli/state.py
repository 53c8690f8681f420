"""The JSON of `demesne show`."""

from typing import Any

from demesne.cli.application import amounts_json
from demesne.engine import ActiveEffect, Game
from demesne.engine.agreements import agreements
from demesne.engine.wording import write_order
from demesne.model import UNKNOWN, Entity, Province, Regent
from demesne.render.colours import regent_colours
from demesne.reports.happenings import Period

Json = dict[str, Any]

_PROVINCE = (
    "name",
    "sea",
    "terrain",
    "level",
    "ruler",
    "occupier",
    "magic",
    "loyalty",
    "prosperity",
    "castle",
    "tax",
)


def state_json(whole: Game, viewer: int | None) -> Json:
    """With a viewer, what they do not know is null or left out."""
    period = Period.of(whole) if viewer is None else Period.of(whole).known_to(viewer)
    game, world = period.now, period.now.world
    colours = regent_colours(whole.world)

    def pick(entity: Entity, *names: str) -> Json:
        values = {
            name: getattr(entity, name) if game.knows(entity, name) else None for name in ("id", *names)
        }
        return values | ({"regent": None} if values.get("regent") == UNKNOWN else {})

    def counted(rows: list[Json]) -> list[Json]:
        """These share their ids with others' secret ones, so a gap would tell of those."""
        return rows if viewer is None else [row | {"id": id} for id, row in enumerate(rows, 1)]

    def province_json(province: Province) -> Json:
        return (
            pick(province, *_PROVINCE)
            | ({"terrain": "sea"} if province.sea else {})
            | {"neighbours": world.neighbours(province.id)}
        )

    def regent_json(regent: Regent) -> Json:
        known = {**pick(regent, "name", "liege", "capital"), "class": regent.character_class}
        known |= {"realm": regent.realm or None, "abbreviation": regent.abbreviation or None}
        known["colour"] = colours[regent.id]
        if not game.knows(regent, "treasury"):
            return {**known, "treasury": None}
        treasury = amounts_json({r.id: game.funds(regent.id, r.id) for r in game.ruleset.resources})
        return {**known, **pick(regent, "bloodline", "stability", "court", "traits"), "treasury": treasury}

    return {
        "name": world.settings.name,
        "ruleset": game.ruleset.id,
        "turn": game.turn,
        "provinces": [province_json(province) for province in world.provinces],
        "regents": [regent_json(regent) for regent in world.regents],
        "holdings": [
            pick(one, "province", "regent", "type", "contested", "secret", "fortified", "level")
            for one in world.holdings
        ],
        "units": [
            pick(unit, "regent", "province", "type", "name", "ship", "strength") for unit in world.units
        ],
        "lieutenants": [pick(one, "regent", "name", "province") for one in world.characters],
        "routes": [pick(route, "regent", "start", "end", "kind") for route in world.routes],
        "borders": [
            {"provinces": [b.low, b.high], "river": b.river or None, "road": b.road, "bridge": b.bridge}
            for b in world.borders
        ],
        "orders": counted(
            [
                pick(order, "regent", "action", "round", "status") | {"text": write_order(game, order)}
                for order in world.orders
            ]
        ),
        "effects": counted(
            [
                pick(one.row(), "kind", "regent", "province") | {"text": one.describe(game)}
                for one in ActiveEffect.all(game)
            ]
        ),
        "agreements": counted(
            [
                {name: getattr(one, name) for name in ("id", "parties", "kind", "status")}
                | {"text": one.describe(game)}
                for one in agreements(game)
            ]
        ),
        "events": [
            {
                name: getattr(event, name)
                for name in ("kind", "regent", "concerns", "province", "headline", "text")
            }
            | {"turn": turn.turn}
            for turn in filter(None, (period.last, period.now))
            for event in turn.world.log
        ],
    }
