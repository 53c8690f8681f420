"""Whom a lasting effect names."""

from typing import TypeVar

from demesne.engine import Game, Ongoing, Ref

E = TypeVar("E", bound=Ongoing)


def named_by(effect: Ongoing, table: str) -> set[int]:
    return {id for name in effect.references(table) for id in Ref.ids(getattr(effect, name))}


def ties_between(game: Game, kind: type[E], one: int, other: int) -> list[E]:
    """The effects of that class, such as alliances or wars, that either regent has with the other."""
    either = (*kind.all(game, regent=one), *kind.all(game, regent=other))
    return [tie for tie in either if named_by(tie, "regents") == {one, other}]
