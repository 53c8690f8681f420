"""Marching in wartime: freely through friendly land, and by war moves into an enemy's."""

from collections.abc import Sequence
from dataclasses import replace as amend
from itertools import pairwise
from typing import Self

from msgspec.structs import replace

from demesne.engine import Attempt, Game, Quote
from demesne.model import Order, Refusal, Unit
from demesne.routes import StepCost
from demesne.rules.common.land.paths import finder, through
from demesne.rules.common.magic.spells import warded_against
from demesne.rules.common.war.declarations import (
    WAR,
    Manoeuvre,
    defenders,
    expected_enemies,
    require_war_move,
    spend_war_move,
)
from demesne.rules.common.war.enemies import enemies
from demesne.rules.common.war.marching import MoveTroops, by_terrain, hosts
from demesne.rules.common.war.territory import drop_unheld, holder
from demesne.rules.common.war.troops import unit_type

ONLY_MARCHES = "It only marches. To fight and occupy as well, order an invasion."


def may_enter(game: Game, regent: int, province: int) -> bool:
    """Whether the land is open to the regent's troops, as a friend's or an enemy's, and not warded."""
    held_by = holder(game.world.provinces[province])
    is_open = held_by in hosts(game, regent) or held_by in enemies(game, regent)
    return is_open and province not in warded_against(game, regent)


def in_wartime(game: Game, regent: int | None) -> StepCost:
    """Steps by terrain, open in the land of friends and of enemies, and closed by wards."""
    step = by_terrain(game, None)
    if regent is None:
        return step
    welcome, warded = hosts(game, regent) | enemies(game, regent), warded_against(game, regent)
    provinces = game.world.provinces
    return lambda a, b: step(a, b) if holder(provinces[b]) in welcome and b not in warded else None


def count_marches(game: Game, army: Sequence[Unit], path: Sequence[int]) -> int:
    """The war moves that a path takes at the pace of the slowest. Each goes at least one province."""
    step, pace = by_terrain(game, None), min(unit_type(game, unit).move for unit in army)
    marches, left = 0, 0.0
    for start, end in pairwise(path):
        points = step(start, end) or 0
        if points > left:
            marches, left = marches + 1, pace
        left -= points
    return marches


class March(MoveTroops, Manoeuvre, frozen=True):
    """For rules whose `marching` is `in_wartime`."""

    help = "March any distance through friendly land or, after declaring war, by war moves into an enemy's."

    def is_war_move(self, game: Game, order: Order) -> bool:
        """Whether it heads for an enemy's land, or follows a war order given to the same units."""
        stops = (game.world.provinces.get(id) for id in (*self.via, self.to))
        return bool({holder(stop) for stop in stops if stop} & expected_enemies(game, order.regent)) or any(
            (earlier.status, earlier.slots) == ("queued", (WAR,))
            and earlier.position < order.position
            and set(earlier.args.get("units", self.units)) & set(self.units)
            for earlier in game.world.orders.by("regent", order.regent)
        )

    def settle(self, game: Game, order: Order) -> Self:
        """It keeps out of an enemy's land, or else away from their troops, wherever it can."""
        stops = (self.army(game, order.regent)[0].province, *self.via, self.to)
        regent, at_war = order.regent, WAR in order.slots

        def clear() -> StepCost:
            step, hostile = game.ruleset.marching(game, regent), enemies(game, regent)

            def cost(start: int, end: int) -> float | None:
                if not at_war and holder(game.world.provinces[end]) in hostile:
                    return None
                is_held = start != stops[0] and defenders(game, regent, game.world.provinces[start])
                return None if is_held else step(start, end)

            return cost

        key = ("clear march", regent, at_war, stops[0])
        if enemies(game, regent) and (path := through(stops, finder(game, key, clear))):
            return replace(self, path=path)
        if self.to in warded_against(game, order.regent):
            raise Refusal(f"{game.province_name(self.to)} is warded.")
        return super().settle(game, order)

    def quote(self, game: Game, order: Order) -> Quote:
        quote, provinces = super().quote(game, order), game.world.provinces
        for province in (provinces[id] for id in quote.path[1:-1]) if enemies(game, order.regent) else ():
            if defenders(game, order.regent, province):
                raise Refusal(f"Enemy troops hold the way at {province.name}.")
        if marches := self._marches(game, order, quote.path):
            note = require_war_move(game, order.regent, self.army(game, order.regent), marches)
            is_hostile = holder(provinces[self.to]) in enemies(game, order.regent)
            return amend(quote, notes=(*quote.notes, note, *[ONLY_MARCHES] * is_hostile), is_far=marches > 1)
        return quote

    def apply(self, game: Game, attempt: Attempt) -> str:
        if marches := self._marches(game, attempt.order, attempt.quote.path):
            spend_war_move(game, attempt.regent, self.army(game, attempt.regent), marches)
        result = super().apply(game, attempt)
        drop_unheld(game, attempt.quote.path[0])
        return result

    def _marches(self, game: Game, order: Order, path: Sequence[int]) -> int:
        hostile = enemies(game, order.regent)
        invades = hostile and any(holder(game.world.provinces[id]) in hostile for id in path[1:])
        return (
            count_marches(game, self.army(game, order.regent), path) if invades or WAR in order.slots else 0
        )
