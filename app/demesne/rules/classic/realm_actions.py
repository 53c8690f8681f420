"""Realm actions: several orders of one kind for the price of one action."""

from collections.abc import Iterable, Sequence
from typing import Self

from demesne.engine import Action, Game
from demesne.model import Order


def in_one_realm(game: Game, provinces: Iterable[int | None]) -> bool:
    places = {place.id: place.ruler for id in provinces if (place := game.world.provinces.get(id))}
    return len(places) == 1 or (len(set(places.values())) == 1 and None not in places.values())


class RealmAction(Action, frozen=True):
    """It covers holdings of one type across a realm, or of any type in one province, each once."""

    def joins(self, game: Game, order: Order, others: Sequence[Self]) -> bool:
        places = {action.where(game) for action in (self, *others)}
        types = {getattr(action, "type", None) for action in (self, *others)}
        in_scope = len(places) == 1 or (len(types) == 1 and in_one_realm(game, places))
        return order.realm and in_scope and self not in others
