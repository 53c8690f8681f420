"""Attacking in the field, and the retreat of the beaten side."""

from collections import defaultdict
from collections.abc import Sequence

from demesne.engine import Attempt, Game, Quote
from demesne.engine.troops import describe_troops
from demesne.model import Order, Province, Refusal, Unit
from demesne.model.names import counted
from demesne.rules.common.war.battle import Battle, tell_withdrawal
from demesne.rules.common.war.declarations import WarAction, defenders, expected_enemies
from demesne.rules.common.war.enemies import enemies
from demesne.rules.common.war.marching import hosts
from demesne.rules.common.war.territory import castellan, drop_unheld, garrison, holder, troops_in
from demesne.rules.common.war.troops import lose_unit, move_unit
from demesne.rules.common.war.war_marches import may_enter

_NOBODY_YET = "No enemy stands in the field there yet. It is fought if one does by then."


def retreat(game: Game, province: Province, units: Sequence[Unit]) -> None:
    """Into their own castle while it has room, else to a neighbour free of enemies. The rest surrender."""
    groups = defaultdict(list)
    for id, refuge in refuges(game, province, units).items():
        groups[game.world.units[id].regent, refuge].append(game.world.units[id])
    for (regent, refuge), group in groups.items():
        if refuge == province.id:
            fate = f"into the castle of {province.name}"
        else:
            fate = f"to {game.province_name(refuge)}" if refuge else ""
        who = f"{game.regent_name(regent)}'s troops in {province.name} ({describe_troops(game, group)})"
        game.tell(
            "retreat" if refuge else "unit_lost",
            f"{who} fall back {fate}." if refuge else f"{who} have nowhere to go, and surrender.",
            regent=regent,
            province=province.id,
            way=(province.id, refuge) if refuge and refuge != province.id else (),
            public=True,
            headline=not refuge,
            about=group,
        )
        for unit in group:
            if refuge == province.id:
                game.set_traits(unit, garrison=province.id)
            elif refuge:
                move_unit(game, unit, refuge)
            else:
                lose_unit(game, unit)
    drop_unheld(game, province.id)


def refuges(game: Game, province: Province, units: Sequence[Unit]) -> dict[int, int | None]:
    """Where each would fall back to: the province itself for its castle, or None."""
    found: dict[int, int | None] = {}
    room = province.castle - len([one for one in garrison(game, province) if one not in units])
    for unit in units:
        away = _refuge(game, unit)
        may_shelter = room > 0 and castellan(game, province) == unit.regent
        if may_shelter and not (away and unit.traits.get("stance") == "withdraw"):
            found[unit.id], room = province.id, room - 1
        else:
            found[unit.id] = away.id if away else None
    return found


def giving_way(game: Game, province: Province, defence: Sequence[Unit]) -> list[Unit]:
    """Those whose stance is not to fight, and who have somewhere to go."""
    unwilling = [unit for unit in defence if "stance" in unit.traits]
    ways = refuges(game, province, unwilling)
    return [
        unit
        for unit in unwilling
        if ways[unit.id] == province.id or (ways[unit.id] and unit.traits["stance"] == "withdraw")
    ]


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
    news = "{regent} gives battle in {province}. {result}"
    icon = "sword-cross"

    def battle(self, game: Game, regent: int) -> Battle | None:
        province, army = game.world.provinces[self.province], self.army(game, regent)
        present = defenders(game, regent, province)
        defence = [unit for unit in present if unit not in giving_way(game, province, present)]
        return Battle.between(game, province, army, defence) if defence else None

    def quote(self, game: Game, order: Order) -> Quote:
        when, cost = self.allow(game, order.regent), game.terms(self).cost
        if battle := self.battle(game, order.regent):
            return Quote(cost, notes=(*battle.describe(game), when), odds=battle.odds(game))
        if defenders(game, order.regent, game.world.provinces[self.province]):
            return Quote(cost, notes=("The defenders will give way without a fight.", when))
        if not enemies(game, order.regent):
            raise Refusal(f"{game.regent_name(order.regent)} is at war with nobody.")
        return Quote(cost, notes=(_NOBODY_YET, when))

    def is_public(self, game: Game, order: Order) -> bool:
        return bool(defenders(game, order.regent, game.world.provinces[self.province]))

    def before_roll(self, game: Game, order: Order) -> str:
        province, battle = game.world.provinces[self.province], self.battle(game, order.regent)
        if leaving := giving_way(game, province, defenders(game, order.regent, province)):
            retreat(game, province, leaving)
        if battle is None:
            if leaving:
                tell_withdrawal(game, province, [order.regent], {unit.regent for unit in leaving})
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
