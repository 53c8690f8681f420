"""What befalls a regent's things on a gift, a cession, a death or a merge. Each kind declares its own fate.

An effect does so with `personal` and `with_province`, a trait with `personal`, and both by their `Ref`s.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from demesne.engine.agreements import set_liege
from demesne.engine.conditions import condition_of
from demesne.engine.effects import ActiveEffect
from demesne.engine.game import Game
from demesne.engine.naming import NOUNS
from demesne.model import Character, Entity, Holding, Province, Regent, Route, Unit

Owned = Holding | Unit | Route | Character


def give(game: Game, thing: Owned, to: int) -> None:
    """One thing changes hands, without the traits that tied it to its former owner."""
    if isinstance(thing, Holding):
        part_with(game, thing, thing.regent, thing.province, to)
    game.set_traits(thing, **dict.fromkeys(personal_traits(game, type(thing))))
    _rehome(game, game.world.tables[thing.table][thing.id], regent=to)


def cede(game: Game, province: Province, ruler: int | None) -> None:
    """The province changes hands, with what goes with its rule."""
    world, former = game.world, game.world.regents.get(province.ruler)
    if former:
        part_with(game, province, former.id, province.id, ruler)
    world.update(province, ruler=ruler)
    if former and former.capital == province.id:
        largest = max(world.provinces.by("ruler", former.id), key=lambda p: p.level, default=None)
        world.update(former, capital=largest and largest.id)
    if (successor := world.regents.get(ruler)) and successor.capital is None:
        world.update(successor, capital=province.id)


def pass_belongings(game: Game, giver: Regent, heir: int) -> None:
    """All that is not personal passes to the heir, but for provinces and the treasury."""
    world = game.world
    for effect in ActiveEffect.all(game):
        if _goes_with_domain(game, effect) and giver.id in (
            getattr(effect, name, None) for name in ("regent", "partner")
        ):
            _pass_effect(game, effect, giver.id, heir, is_told=False)
    for table, name in game.ruleset.traits_naming("regents"):
        for thing in world.tables[table].by(f"traits.{name}", giver.id):
            game.set_traits(thing, **{name: heir})
    for owner in (world.holdings, world.units, world.routes, world.characters):
        for thing in owner.by("regent", giver.id):
            _rehome(game, thing, regent=heir)
    for holding in world.holdings.by("contested_by", giver.id):
        _rehome(game, holding, contested_by=heir)
    for province in world.provinces.by("occupier", giver.id):
        world.update(province, occupier=heir)
    for vassal in world.regents.by("liege", giver.id):
        set_liege(game, vassal.id, None if vassal.id == heir else heir)


def wind_up(game: Game, regent: Regent) -> None:
    """End the wars, oaths and spells of a regent who is gone."""
    for effect in ActiveEffect.all(game):
        if regent.id in effect.mentions("regents") and effect.id in game.world.effects:
            effect.end_because(game, f"{regent.name} is no more")
    for vassal in (regent, *game.world.regents.by("liege", regent.id)):
        set_liege(game, vassal.id, None)
    game.world.update(regent, court=0)


def move_contents(game: Game, source: int, target: int) -> Counter[str]:
    """Make all that names one province name another, but its shape and borders. It counts them by table."""
    world, moved = game.world, Counter[str]()
    moved["effects"] = len(world.effects.by("province", source))
    game.repoint("provinces", source, target)
    for thing, field in world.referrers(world.provinces[source]):
        if thing.table not in ("shapes", "borders"):
            moved[thing.table] += 1
            _rehome(game, thing, **{field: target})
    for order in world.orders:
        action = game.actions.get(order.action) or next(
            (a for a in game.ruleset.actions if a.id == order.action), None
        )
        args = action and action.repointed(game, order.args, "provinces", source, target)
        if args and args != order.args:
            world.update(order, args=args)
            moved["orders"] += 1
        if order.troops and order.troops.province == source:
            world.update(order, troops=replace(order.troops, province=target))
        if condition := condition_of(game, order):
            args = condition.repointed(game, order.condition["args"], "provinces", source, target)
            world.update(order, condition={**order.condition, "args": args or order.condition["args"]})
    return moved


@contextmanager
def told_as_one(game: Game, kind: str, text: str, **values: Any) -> Iterator[None]:
    """One event stands for all that the block moves or ends, and is their headline."""
    event = game.tell(kind, text, headline=True, **values)
    with game.world.atomic() as start:
        yield
        things = [(table, id) for table, id, _, _ in game.world.changes_since(start) if table in NOUNS]
    game.world.update(event, about=tuple(things))


def personal_traits(game: Game, kind: type[Entity]) -> list[str]:
    return [field.name for field in game.ruleset.fields.get(kind, ()) if field.personal]


def part_with(game: Game, thing: Province | Holding, owner: int, province: int, heir: int | None) -> None:
    """The works and buildings that rest on it pass on or end."""
    for effect in ActiveEffect.all(game, regent=owner, province=province):
        footing = effect.rests_on(game) if effect.id in game.world.effects else None
        if footing is None or (footing.table, footing.id) != (thing.table, thing.id):
            continue
        if effect.with_province == "passes" and heir:
            _pass_effect(game, effect.as_taken_over(game), owner, heir)
        elif effect.with_province != "stays":
            what = thing.name if isinstance(thing, Province) else "its holding"
            effect.end_because(game, f"{what} has changed hands")


def _goes_with_domain(game: Game, effect: ActiveEffect) -> bool:
    """What was agreed along with a personal oath stays with the oath."""
    first = game.world.effects.get(getattr(effect, "agreement", 0))
    return not (effect.personal or (first and ActiveEffect.of(game, first).personal))


def _pass_effect(
    game: Game, effect: ActiveEffect, giver: int | None, heir: int, is_told: bool = True
) -> None:
    sides = [name for name in ("regent", "partner") if getattr(effect, name, None) == giver]
    if heir in effect.mentions("regents"):
        effect.end_because(game, f"{game.regent_name(heir)} is now on both sides of it")
        return
    passed = effect.save(game, **dict.fromkeys(sides, heir))
    if is_told or passed.mentions("regents") != {heir}:
        text = f"Passes to {game.regent_name(heir)}: {passed.describe(game)}."
        aware = [
            id
            for id in (giver, *passed.mentions("regents"))
            if effect.known_to(game, id) or passed.known_to(game, id)
        ]
        game.tell(f"{effect.kind}_passed", text, concerns=aware, headline=True, about=[passed.row()])


def _rehome(game: Game, thing: Entity, **values: int) -> None:
    """A holding joins any of its owner's that has the same type there. Nobody contests their own."""
    world = game.world
    moved = world.update(thing, **values)
    if not isinstance(moved, Holding):
        return
    if moved.contested_by == moved.regent:
        moved = world.update(moved, contested=False, contested_by=None)
    for twin in world.holdings.by("province", moved.province):
        if twin.id != moved.id and (twin.regent, twin.type) == (moved.regent, moved.type):
            world.update(twin, level=twin.level + moved.level, fortified=max(twin.fortified, moved.fortified))
            game.repoint("holdings", moved.id, twin.id)
            world.remove(moved)
