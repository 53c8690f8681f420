"""What a regent, or the public, knows. Anything that is not copied into a View stays hidden."""

from collections import defaultdict
from functools import cache
from typing import Any
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from demesne.engine.effects import ActiveEffect
from demesne.engine.game import Game
from demesne.engine.knowledge import Dossier
from demesne.engine.ruleset import Ruleset
from demesne.model import (
    UNKNOWN,
    Character,
    Clock,
    Effect,
    Entity,
    Event,
    Holding,
    Order,
    Province,
    Regent,
    Route,
    Settings,
    Table,
    Unit,
    World,
)
from demesne.model.memos import Memos
from demesne.model.table import E

_USUALLY_PUBLIC: dict[type[Entity], tuple[str, ...]] = {
    Province: (
        *("name", "sea", "terrain", "level", "ruler", "occupier", "magic", "loyalty", "prosperity"),
        *("castle", "tax", "race", "goods", "label", "note"),
    ),
    Regent: ("name", "character_class", "liege", "capital", "colour", "arms", "realm", "abbreviation"),
    Holding: ("province", "regent", "type", "level", "secret", "contested", "fortified"),
    Unit: ("regent", "province", "type", "name", "ship", "aboard"),
    Character: ("regent", "name"),
    Route: ("regent", "start", "end", "kind", "secret"),
    Order: ("regent", "action", "args", "round"),
}
_OWNERS = {"provinces": "ruler", "regents": "id"} | dict.fromkeys(
    ("holdings", "units", "characters", "routes"), "regent"
)
_SHARED = (*_OWNERS, "shapes", "borders", "rivers", "places", "effects", "log", "settings")

UNSEEN_OBSTACLE = "Something unseen stands in the way."


class View(Game):
    """A game of its own that holds only what the viewer knows; None stands for the public.

    `knows` says which of its values are real. Views fork one public world, so each costs what its regent has.
    """

    def __init__(self, game: Game, viewer: int | None) -> None:
        if isinstance(game, View):
            raise TypeError("A view is made from the whole game: it has no truth to filter.")
        public = _public.setdefault(game.world, _Public())
        super().__init__(World(public.tables(game)), game.ruleset)
        self.world.memos = public.memos
        self.world.put(Clock(id=1, turn=game.turn, phase=game.world.clock.phase))
        self._figures, self._house_rules = game.figures, self.world.settings.house_rules
        self.viewer = viewer
        self._learned: set[tuple[str, int, str]] = set()
        if viewer is not None:
            self._add_own(game, viewer, public)
            self._add_learned(game, viewer)
            for effect in public.on_secrets:
                if _rests_on_known(effect, self.world):
                    self.world.put(effect.row())

    def knows(self, entity: Entity, name: str) -> bool:
        self.world.tables["clock"].was_read = True  # Each view has its own, so no other shares the answer.
        if name == "id" or entity.table not in _OWNERS or (entity.table, entity.id, name) in self._learned:
            return True
        if self.viewer is not None and getattr(entity, _OWNERS[entity.table]) == self.viewer:
            return name != "secret_note"
        if isinstance(entity, Holding) and entity.secret and name in _SIZE:
            return False
        if isinstance(entity, Province) and not entity.terrain:
            return name in ("name", "label")  # Nobody has been there.
        return name in _public_names(self.ruleset, type(entity))

    def _add_own(self, game: Game, viewer: int, public: "_Public") -> None:
        true, world = game.world, self.world
        for unit in world.units.by("regent", viewer):
            if true.units[unit.id].regent != viewer:
                world.update(unit, regent=UNKNOWN)  # It only flies their colours.
        for table, owner in _OWNERS.items():
            for row in true.tables[table].by(owner, viewer):
                world.put(replace(row, secret_note="") if isinstance(row, Province | Regent) else row)
        for effect in public.effects_naming(game, viewer):
            if effect.known_to(game, viewer):
                world.put(effect.as_seen(game, viewer).row())
        world.orders.load(true.orders.by("regent", viewer))
        world.ledger.load(true.ledger.by("regent", viewer))
        for event in public.events_for(game, viewer):
            world.put(_as_heard(event, viewer))

    def _add_learned(self, game: Game, viewer: int) -> None:
        true, known = game.world, list[tuple[Entity, str]]()
        for dossier in Dossier.all(game, regent=viewer):
            found: list[Entity] = [true.holdings[id] for id in dossier.holdings]
            found += [true.routes[id] for id in dossier.routes if dossier.in_full]
            for thing in found:
                if thing.id not in self.world.tables[thing.table]:
                    self.world.put(outside(game, thing))
            for holding in self.world.holdings.by("province", dossier.province) if dossier.in_full else ():
                known += [
                    (holding, name) for name in _SIZE if not holding.secret or holding.id in dossier.holdings
                ]
        for thing, name in (*known, *game.ruleset.reveal(game, viewer, self.world)):
            real = true.tables[thing.table][thing.id]
            if name in thing.__struct_fields__:
                self.world.update(thing, **{name: getattr(real, name)})
            else:
                self.set_traits(thing, **{name: real.traits.get(name)})
            self._learned.add((thing.table, thing.id, name))


class _Public:
    """What anyone can see of one world. A table is brought up to date by the rows that have changed."""

    def __init__(self) -> None:
        self._seen: dict[str, tuple[Table[Any], Table[Any]]] = {}
        """A copy of each true table as it was, and its public form."""
        self._concealed: tuple[object, list[Table[Any]]] = None, []
        self.memos = Memos()
        self.on_secrets: list[ActiveEffect] = []
        """Those that everyone would know of, but for the secret holding or route that they name."""

    def tables(self, game: Game) -> list[Table[Any]]:
        state = [game.world.tables[name].revision for name in _SHARED]
        if state != self._concealed[0]:
            world = World(self._table(game, name) for name in _SHARED)
            for effect in self._private_effects(game):
                if effect.known_to(game, None):
                    world.put(effect.as_seen(game, None).row())
            self.on_secrets = [
                effect for effect in _on_things(game, world) if not _rests_on_known(effect, world)
            ]
            for effect in self.on_secrets:
                world.remove(effect.row())
            game.ruleset.conceal(game, world)
            self._concealed = state, [world.tables[name] for name in _SHARED]
        return self._concealed[1]

    def effects_naming(self, game: Game, regent: int) -> list[ActiveEffect]:
        others = (one for one in self._private_effects(game) if regent in one.concerns(game))
        return [*ActiveEffect.all(game, regent=regent), *others]

    def events_for(self, game: Game, regent: int) -> list[Event]:
        def by_hearer() -> dict[int | None, list[Event]]:
            events = defaultdict(list)
            for event in game.world.log:
                for hearer in {event.regent, *event.concerns, *event.seen_by}:
                    events[hearer].append(event)
            return events

        return game.world.memo("events by hearer", by_hearer).get(regent, [])

    def _private_effects(self, game: Game) -> list[ActiveEffect]:
        """Those that others than their own regent may know of, though not everyone does."""
        effects = game.world.effects
        kinds = {k.kind: k for k in game.ruleset.effects if k.shared or _is_veiled(k)}
        return game.world.memo(
            "private effects",
            lambda: [kind.load(row) for name, kind in kinds.items() for row in effects.by("kind", name)],
        )

    def _table(self, game: Game, name: str) -> Table[Any]:
        true = game.world.tables[name]
        earlier, public = self._seen.get(name) or (Table(true.kind), Table(true.kind))
        if earlier.revision != true.revision:
            public = public.fork()
            for id in true.changed_since(earlier):
                public.write(id, _as_public(game, true.get(id)))
            public.detach()
            self._seen[name] = true.fork(), public
        return public


_MAY_BE_SECRET = ("holdings", "routes")
_SIZE = ("level", "fortified")
_public = WeakKeyDictionary[World, _Public]()


def outside(game: Game, entity: E) -> E:
    """With only the values that other regents see."""
    names = _public_names(game.ruleset, type(entity))
    hidden = _SIZE if isinstance(entity, Holding) and entity.secret else ()
    values = {
        name: getattr(entity, name)
        for name in entity.__struct_fields__
        if name in names and name not in hidden
    }
    if traits := getattr(entity, "traits", None):
        values["traits"] = {name: value for name, value in traits.items() if name in names}
    if isinstance(entity, Regent) and entity.player:  # It decides who answers an offer, and so the odds.
        values["player"] = "A player"
    return type(entity)(id=entity.id, **values)


@cache
def _public_names(ruleset: Ruleset, kind: type[Entity]) -> frozenset[str]:
    declared = {
        field.name: field.public for field in ruleset.fields.get(kind, ()) if field.public is not None
    }
    return frozenset(
        name
        for name, is_public in (dict.fromkeys(_USUALLY_PUBLIC[kind], True) | declared).items()
        if is_public
    )


def _on_things(game: Game, world: World) -> list[ActiveEffect]:
    kinds = {kind for table in _MAY_BE_SECRET for kind in game.ruleset.effects_naming(table)}
    return [kind.load(row) for kind in kinds for row in world.effects.by("kind", kind.kind)]


def _rests_on_known(effect: ActiveEffect, world: World) -> bool:
    return all(id in world.tables[table] for table in _MAY_BE_SECRET for id in effect.mentions(table))


def _is_veiled(kind: type[ActiveEffect]) -> bool:
    return kind.answers("known_to") or kind.answers("as_seen")


def _as_public(game: Game, row: Any) -> Entity | None:
    if row is None or getattr(row, "secret", False):
        return None
    if isinstance(row, Settings):
        picture = row.background if row.background and row.background.is_map else None
        return replace(row, seed=0, unplaced=(), kept_orders={}, background=picture)
    if isinstance(row, Event):
        return _as_heard(row, None) if row.public else None
    if isinstance(row, Effect):
        kind = game.ruleset.effects_like(ActiveEffect)[row.kind]
        return row if kind.public and not _is_veiled(kind) else None
    seen: Entity = outside(game, row) if type(row) in _USUALLY_PUBLIC else row
    return seen


def _as_heard(event: Event, viewer: int | None) -> Event:
    is_own = viewer is not None and viewer == event.regent
    has_details = is_own or (viewer in event.concerns and event.success is None)
    return replace(
        event,
        text=event.text if is_own else event.news or event.text,
        roll=(event.known_roll or event.roll) if is_own else "",
        details=event.details if has_details else (),
        about=(),
        secrets=(),
        seen_by=(),
        news="",
        known_roll="",
    )
