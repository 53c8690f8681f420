"""Filling in what the tables leave unsaid about new regents, and listing it."""

import json
from collections.abc import Collection, Mapping
from typing import Any

from demesne.engine import Game
from demesne.engine.assumptions import ASSUMED, LACKING, UNSCORED, assume, labelled
from demesne.engine.records import fields_of, value_of
from demesne.formats.tables.report import Assumption
from demesne.model import Change, Regent
from demesne.model.names import counted, listed

_MAX_NAMES_LISTED = 6


def assume_unsaid(
    game: Game, new: Collection[int], stated: Mapping[int, Collection[str]], changes: list[Change]
) -> tuple[list[Assumption], list[str]]:
    """For new regents, and for this turn's earlier ones whose domains have changed. Also gives warnings."""
    fields, concerned = fields_of(game, Regent), _concerned(changes)
    assumptions, defaulted = [], dict[str, list[str]]()
    for regent in list(game.world.regents):
        is_new, said = regent.id in new, stated.get(regent.id, ())
        before = dict.fromkeys(LACKING) if is_new else _still_assumed(game, regent)
        values = {name: value for name, value in before.items() if name in fields and name not in said}
        if is_listed := bool(said) and "bloodline" in values and UNSCORED not in regent.traits:
            game.set_traits(regent, **{UNSCORED: True})
        if values and (is_new or regent.id in concerned or is_listed):
            values = _fit(game, game.world.regents[regent.id], values)
        if is_new or values != before:
            mark = json.dumps({"turn": game.turn, **values}, separators=(",", ":"))
            game.set_traits(regent, **{ASSUMED: mark if values else None})
        shown = {n: v for n, v in values.items() if v is not None and (is_new or v != before[n])}
        if is_new:
            unsaid = [resource.id for resource in game.ruleset.resources if resource.id not in said]
            shown |= {name: value_of(game, regent, name) for name in unsaid}
            if not _has_domain(game, regent):
                unsaid += [n for n in ("character_class", "bloodline") if n in values]
            for name in unsaid:
                if shown[name] == fields[name].default:
                    defaulted.setdefault(name, []).append(game.regent_name(regent.id))
        if shown:
            assumptions.append(Assumption(game.regent_name(regent.id), labelled(game, shown)))
    return assumptions, [_default_taken(game, name, defaulted[name]) for name in fields if name in defaulted]


def _fit(game: Game, regent: Regent, names: Collection[str]) -> dict[str, Any]:
    """A court costs gold each turn, so only a regent who was listed without such figures is given one."""
    values = {name: LACKING[name] for name in names}
    if "court" in values and not (_has_domain(game, regent) and regent.traits.get(UNSCORED)):
        values["court"], names = fields_of(game, Regent)["court"].default or 0, set(names) - {"court"}
    return values | assume(game, game.world.update(regent, **values), names)


def _still_assumed(game: Game, regent: Regent) -> dict[str, Any]:
    """What the GM has changed, or a turn has been played with, is no longer an assumption."""
    try:
        mark = dict(json.loads(str(regent.traits.get(ASSUMED, "{}"))))
    except (ValueError, TypeError):
        return {}
    if mark.get("turn") != game.turn or game.world.clock.phase:
        return {}
    return {name: mark[name] for name in LACKING if name in mark and mark[name] == getattr(regent, name)}


def _concerned(changes: list[Change]) -> set[int | None]:
    things = (thing for change in changes for thing in (change.before, change.after))
    return {
        thing.id if isinstance(thing, Regent) else getattr(thing, "ruler", getattr(thing, "regent", None))
        for thing in things
    }


def _has_domain(game: Game, regent: Regent) -> bool:
    return bool(game.world.provinces.by("ruler", regent.id) or game.world.holdings.by("regent", regent.id))


def _default_taken(game: Game, name: str, regents: list[str]) -> str:
    field, more = fields_of(game, Regent)[name], len(regents) - _MAX_NAMES_LISTED
    names = regents[:_MAX_NAMES_LISTED] + [f"{more} more"] * (more > 0)
    return (
        f"{field.param.label} takes the default of {field.param.show(game, field.default)} "
        f"for {counted(len(regents), 'new regent')}: {listed(names)}."
    )
