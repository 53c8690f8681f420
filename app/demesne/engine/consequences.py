"""Telling each regent what a step did to them, from the changes that it made.

So no rule can take or harm something in silence. A rule that words it better tells it first, with `about`.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

from demesne.engine.arrivals import tell_arrivals
from demesne.engine.effects import ActiveEffect
from demesne.engine.game import Game
from demesne.engine.naming import NOUNS
from demesne.engine.records import fields_of
from demesne.model import (
    Change,
    ChangeSet,
    Character,
    Effect,
    Entity,
    Event,
    Holding,
    Province,
    Regent,
    Route,
    Unit,
)
from demesne.model.names import listed

_FALLING = ("level", "castle", "loyalty", "prosperity")

Told = set[tuple[str, int, int | None]]
"""The table and id of a thing, and a regent who has heard what became of it."""


class Blow(NamedTuple):
    """What befell things of one regent's in one place. `sentence` has room for the owner and the things."""

    kind: str
    owner: int
    province: int | None
    sentence: str
    gainer: int | None = None
    rival: int | None = None
    is_secret: bool = False


def follow_up(game: Game, start: int, deed: Event | None) -> None:
    """After a step that began at that point of the journal. `deed` is its order's event, if it had one."""
    changes = game.world.changes_since(start)
    if end_lapsed(game, _shaken(game, changes)):
        changes = game.world.changes_since(start)
    told = tell_arrivals(game, changes) | tell_consequences(game, changes, deed)
    if deed and set(deed.concerns) - told:
        game.world.update(deed, headline=True)


def tell_of_removals(game: Game, start: int) -> None:
    """After an edit by the GM. A turn that is played tells of its own, and one that is taken back of none."""
    changes = game.world.changes_since(start)
    if not any(change.table in ("clock", "annals") for change in changes):
        tell_consequences(game, [one for one in changes if one.after is None or one.table == "log"])


def end_lapsed(game: Game, effects: Iterable[ActiveEffect]) -> bool:
    """End those that have lost their footing, and say whether any had."""
    lapsed = False
    for effect in effects:
        if effect.id in game.world.effects and (reason := effect.lapse(game)):
            effect.end_because(game, reason)
            lapsed = True
    return lapsed


def tell_consequences(game: Game, changes: Sequence[Change], deed: Event | None = None) -> set[int]:
    """Tell what no event has told yet. Returns all the regents who got a headline."""
    events = [change.after for change in changes if isinstance(change.after, Event)]
    told: Told = {(*thing, id) for one in events for thing in one.about for id in (one.regent, *one.concerns)}
    events += _tell_blows(game, changes, told, deed) + _tell_effects(game, changes, told, deed)
    return {regent for event in events if event.headline for regent in event.concerns}


def _shaken(game: Game, changes: Sequence[Change]) -> list[ActiveEffect]:
    """The effects that the changes may have undermined."""
    regents, provinces = set[int | None](), set[int | None]()
    for _, id, before, after in changes:
        if isinstance(row := after or before, Province | Holding):
            provinces.add(getattr(row, "province", id))
        elif isinstance(row, Effect) and before is None:
            regents |= {row.regent, *ActiveEffect.of(game, row).mentions("regents")}
        elif isinstance(before, Regent) and isinstance(after, Regent) and before.liege != after.liege:
            regents |= {id, before.liege, after.liege}
    return ActiveEffect.answering(game, "lapse", regents, provinces)


@contextmanager
def _as_before(game: Game, changes: Sequence[Change]) -> Iterator[None]:
    """What has gone is named as it was."""
    with game.world.trial():
        game.world.apply(ChangeSet([change for change in changes if change.table != "log"]).inverted())
        yield


def _tell_blows(game: Game, changes: Sequence[Change], told: Told, deed: Event | None) -> list[Event]:
    actor, things = deed.regent if deed else None, defaultdict[Blow, list[Entity]](list)
    for table, id, before, after in changes:
        for blow in _blows(game, before, after, actor):
            if before and (table, id, blow.owner) not in told:
                things[blow].append(before)
    if not things:
        return []
    with _as_before(game, changes):
        texts = {blow: _sentence(game, blow, rows) for blow, rows in things.items()}
    return [
        game.tell(
            blow.kind,
            texts[blow]
            + "".join(
                f" {word} {game.regent_name(id)}"
                for word, id in (("to", blow.gainer), ("by", blow.rival))
                if id
            )
            + ".",
            regent=actor if deed and deed.public and not blow.is_secret else None,
            concerns=[blow.owner, blow.gainer],
            province=blow.province,
            headline=blow.owner != actor,
            about=rows,
        )
        for blow, rows in things.items()
    ]


def _blows(game: Game, before: Any, after: Any, actor: int | None) -> Iterator[Blow]:
    if isinstance(before, Province) and before.ruler:
        yield from _province_blows(game, before, after, before.ruler, actor)
    if not isinstance(before, Holding | Unit | Route | Character):
        return
    noun, owner = NOUNS[before.table], before.regent
    place = before.start if isinstance(before, Route) else before.province
    blow = partial(Blow, owner=owner, province=place, is_secret=getattr(before, "secret", False))
    if after is None or after.regent != owner:
        yield blow(f"{noun}_lost", sentence="{owner} loses {things}", gainer=after and after.regent)
    elif isinstance(before, Holding):
        if after.contested and (not before.contested or after.contested_by != before.contested_by):
            yield blow(
                "holding_contested",
                sentence="{owner}'s hold on {things} is contested",
                rival=after.contested_by,
            )
        if after.level < before.level and owner != actor:
            yield blow(
                "holding_reduced",
                sentence=f"{{owner}} is down to level {after.level} in {{things}}",
                is_secret=True,
            )
    elif isinstance(before, Unit) and after.strength < before.strength:
        yield blow("unit_harmed", sentence="{owner} suffers losses in {things}")


def _province_blows(
    game: Game, before: Province, after: Province | None, ruler: int, actor: int | None
) -> Iterator[Blow]:
    if after is None or after.ruler != ruler:
        yield Blow(
            "province_lost", ruler, before.id, "{owner} loses {things}", after.ruler if after else None
        )
        return
    if after.occupier not in (None, ruler, before.occupier):
        yield Blow(
            "province_occupied", ruler, before.id, "{owner}'s {things} is occupied", rival=after.occupier
        )
    for name in _FALLING if actor not in (None, ruler) else ():
        if getattr(after, name) < getattr(before, name) and (field := fields_of(game, Province).get(name)):
            now = field.param.write(game, getattr(after, name))
            yield Blow(f"{name}_fell", ruler, before.id, f"{field.param.label} in {{things}} falls to {now}")


def _sentence(game: Game, blow: Blow, things: Sequence[Entity]) -> str:
    names = listed(_name(game, thing) for thing in things)
    if isinstance(things[0], Holding | Unit) and blow.province:
        names += f" in {game.province_name(blow.province)}"
    return blow.sentence.format(owner=game.regent_name(blow.owner), things=names)


def _name(game: Game, thing: Entity) -> str:
    if isinstance(thing, Holding):
        return f"the {game.type_name(thing).lower()} holding"
    if isinstance(thing, Unit):
        return f"{'ship' if thing.ship else 'unit'} {thing.id} ({thing.name or game.type_name(thing)})"
    if isinstance(thing, Route):
        return f"the route from {game.route_ends(thing)}"
    return game.title(thing.table, thing.id)


def _tell_effects(game: Game, changes: Sequence[Change], told: Told, deed: Event | None) -> list[Event]:
    """Those that another's order begins or ends, that end between two regents, or go with what they name."""
    actor = deed.regent if deed else None
    begun = [after for _, _, before, after in changes if isinstance(after, Effect) and not before and actor]
    ended = [
        ActiveEffect.of(game, row) for _, _, row, after in changes if isinstance(row, Effect) and not after
    ]
    orphans = [effect for effect in ended if _is_orphan(game, effect)]
    ended = [
        effect
        for effect in ended
        if effect in orphans
        or (actor and effect.mentions("regents") != {actor})
        or len(effect.mentions("regents")) > 1
    ]
    news = [
        (one, "", f"{one.describe(game)}.", one.audience(game))
        for one in map(partial(ActiveEffect.of, game), begun)
    ]
    if ended:
        with _as_before(game, changes):
            for one in ended:
                audience = one.audience(game)
                how = (
                    f"{game.regent_name(actor)} has put an end to this"
                    if actor and actor in audience
                    else "This no longer holds"
                )
                news.append((one, "_ended", f"{how}: {one.describe(game)}.", audience))
    return [
        game.tell(
            effect.kind + ending,
            text,
            regent=actor if (deed and deed.public) or actor in aware else None,
            concerns=others,
            province=getattr(effect, "province", None),
            headline=True,
            about=[effect.row()],
        )
        for effect, ending, text, aware in news
        if (
            others := {id for id in aware if ("effects", effect.id, id) not in told}
            - {None if effect in orphans else actor}
        )
    ]


def _is_orphan(game: Game, effect: ActiveEffect) -> bool:
    return any(id not in game.world.tables[table] for table in NOUNS for id in effect.mentions(table))
