"""Attacking in the field, and the retreat of the beaten side."""

from collections.abc import Sequence

from demesne.engine import Attempt, Game, Quote
from demesne.model import Order, Province, Refusal, Unit
from demesne.model.names import counted
from demesne.rules.common.war.battle import Battle
from demesne.rules.common.war.declarations import WarAction, defenders, expected_enemies
from demesne.rules.common.war.enemies import enemies
from demesne.rules.common.war.marching import hosts
from demesne.rules.common.war.territory import castellan, drop_unheld, garrison, holder, troops_in
from demesne.rules.common.war.troops import lose_unit, move_unit
from demesne.rules.common.war.war_marches import may_enter

_NOBODY_YET = "No enemy stands in the field there yet. It is fought if one does by then."


def retreat(game: Game, province: Province, units: Sequence[Unit]) -> None:
    """Into their own castle while it has room, else to a neighbour free of enemies. The rest surrender."""
    for unit in units:
        inside = [other for other in garrison(game, province) if other.id != unit.id]
        title = f"{game.regent_name(unit.regent)}'s unit {unit.id}"
        if castellan(game, province) == unit.regent and len(inside) < province.castle:
            game.set_traits(unit, garrison=province.id)
            text = f"{title} retreats into the castle of {province.name}."
        elif refuge := _refuge(game, unit):
            move_unit(game, unit, refuge.id)
            text = f"{title} retreats to {refuge.name}."
        else:
            lose_unit(game, unit)
            text = f"{title} has nowhere to go and surrenders."
        is_lost = unit.id not in game.world.units
        kind = "unit_lost" if is_lost else "retreat"
        game.tell(
            kind, text, regent=unit.regent, province=province.id, public=True, headline=is_lost, about=[unit]
        )
    drop_unheld(game, province.id)


def _refuge(game: Game, unit: Unit) -> Province | None:
    near = [game.world.provinces[id] for id in game.world.neighbours(unit.province)]
    safe = [
        p
        for p in near
        if not p.sea and may_enter(game, unit.regent, p.id) and not defenders(game, unit.regent, p)
    ]
    welcome = hosts(game, unit.regent)
    return min(safe, key=lambda p: (holder(p) != unit.regent, holder(p) not in welcome), default=None)


def require_clear_field(game: Game, regent: int, province: Province) -> None:
    if standing := defenders(game, regent, province):
        raise Refusal(f"{province.name} is defended in the field by {counted(len(standing), 'unit')}.")


class Attack(WarAction, frozen=True, kw_only=True):
    id = "attack"
    name = "Attack"
    help = "Give battle to the enemies in the field. The beaten side retreats, into its castle if it can."
    wordings = ("Attack|Battle in|at {province}", "Give|Do battle in|at {province}", "Attack {province}")
    example = "Attack in Birch with units 1 and 2"
    icon = "sword-cross"

    def battle(self, game: Game, regent: int) -> Battle | None:
        province, army = game.world.provinces[self.province], self.army(game, regent)
        defence = defenders(game, regent, province)
        return Battle.between(game, province, army, defence) if defence else None

    def quote(self, game: Game, order: Order) -> Quote:
        when, cost = self.allow(game, order.regent), game.terms(self).cost
        if battle := self.battle(game, order.regent):
            return Quote(cost, notes=(*battle.describe(game), when), odds=battle.odds(game))
        if not enemies(game, order.regent):
            raise Refusal(f"{game.regent_name(order.regent)} is at war with nobody.")
        return Quote(cost, notes=(_NOBODY_YET, when))

    def is_public(self, game: Game, order: Order) -> bool:
        return self.battle(game, order.regent) is not None

    def before_roll(self, game: Game, order: Order) -> str:
        if (battle := self.battle(game, order.regent)) is None:
            return ""
        for unit in battle.attacker.units:
            game.set_traits(unit, garrison=None)
        if battle.fight(game):
            return ""
        self.tire(game, order.regent)
        retreat(game, battle.province, battle.attacker.survivors(game))
        return "The attack is thrown back."

    def apply(self, game: Game, attempt: Attempt) -> str:
        if _NOBODY_YET in attempt.quote.notes:
            return "No enemy is in the field, so there is no battle."
        self.tire(game, attempt.regent)
        province = game.world.provinces[self.province]
        retreat(game, province, defenders(game, attempt.regent, province))
        return "The field is won."

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return bool({unit.regent for unit in troops_in(game, province.id)} & expected_enemies(game, regent))
