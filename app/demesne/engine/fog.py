"""What a regent, or the public, may know. Anything not copied here stays hidden."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from demesne.engine.game import Game
from demesne.engine.ongoing import Ongoing
from demesne.model import (
    Character,
    Clock,
    Entity,
    Holding,
    LogEntry,
    Order,
    Province,
    Refusal,
    Regent,
    Route,
    Settings,
    Unit,
    World,
)
from demesne.model.table import E, Table

_OPEN_TO_ALL: dict[type[Entity], tuple[str, ...]] = {
    Province: (
        *("name", "sea", "terrain", "level", "ruler", "occupier", "magic", "loyalty", "prosperity"),
        *("castle", "tax", "race", "goods", "label", "note"),
    ),
    Regent: ("name", "character_class", "liege", "capital", "colour"),
    Holding: ("province", "regent", "type", "level", "contested", "fortified"),
    Unit: ("regent", "province", "type", "name", "ship", "aboard"),
    Character: ("regent", "name"),
    Route: ("regent", "start", "end", "kind"),
    Order: ("regent", "action", "args", "round"),
}


def known_game(game: Game, viewer: int | None) -> Game:
    """A separate game that holds only what the viewer knows; None stands for the public."""
    world, settings = game.world, game.world.settings
    view = World.begin(
        Settings(name=settings.name, ruleset=settings.ruleset, seed=0, house_rules=settings.house_rules)
    )
    view.put(Clock(id=1, turn=game.turn, phase=world.clock.phase))

    def show(table: Table[E], owner: str, own: Callable[[E], E] = lambda row: row) -> None:
        owned = map(own, table.by(owner, viewer)) if viewer is not None else ()
        view.tables[table.kind.table].load([*_open_rows(world, table), *owned])

    show(world.provinces, "ruler", lambda province: replace(province, secret_note=""))
    show(world.regents, "id")
    show(world.holdings, "regent")
    show(world.units, "regent")
    show(world.characters, "regent")
    show(world.routes, "regent")
    view.shapes.load(world.shapes)
    view.borders.load(world.borders)
    view.places.load(place for place in world.places if not place.secret)
    effects = world.memo("effects", [world.effects], lambda: Ongoing.all(game))
    view.effects.load(world.effects[effect.id] for effect in effects if effect.known_to(game, viewer))
    view.orders.load(world.orders.by("regent", viewer))
    view.ledger.load(world.ledger.by("regent", viewer))
    view.log.load(filter(None, (_as_heard(entry, viewer) for entry in world.log)))
    game.ruleset.adjust_view(game, viewer, view)
    return Game(view, game.ruleset)


def open_orders(game: Game, round: int) -> list[Order]:
    """That round's orders which others may support or oppose, without their bids, backing or agents."""
    waiting = [order for order in game.world.orders.by("status", "queued") if order.round == round]
    waiting.sort(key=lambda order: (order.regent, order.position))
    return [_outside(order) for order in waiting if _is_open(game, order)]


def _is_open(game: Game, order: Order) -> bool:
    try:
        action = game.action_of(order)
        action.check(game)
        return bool(action.called) and action.is_public(game, order)
    except Refusal:
        return False


def _open_rows(world: World, table: Table[E]) -> list[E]:
    """Remembered, because every regent's report starts from them."""
    return world.memo(
        ("open rows", table.kind.table),
        [table],
        lambda: [_outside(row) for row in table if not getattr(row, "secret", False)],
    )


def _outside(entity: E) -> E:
    values: dict[str, Any] = {name: getattr(entity, name) for name in _OPEN_TO_ALL[type(entity)]}
    return type(entity)(id=entity.id, **values)


def _as_heard(entry: LogEntry, viewer: int | None) -> LogEntry | None:
    if viewer is not None and entry.regent == viewer:
        text, roll, details = entry.text, entry.known_roll or entry.roll, entry.details
    elif entry.public or viewer in entry.seen_by:
        text, roll, details = entry.news or entry.text, "", ()
    else:
        return None
    return replace(
        entry, text=text, roll=roll, details=details, secrets=(), seen_by=(), news="", known_roll=""
    )
