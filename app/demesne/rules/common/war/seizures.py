"""What an occupier's troops can do to the holdings of a province."""

from collections.abc import Iterator
from typing import Annotated, Any

from demesne.engine import Attempt, Game, Quote, Ref, Spot
from demesne.engine.params import Args
from demesne.model import Holding, Order, Refusal
from demesne.rules.common.land.holdings import (
    RivalOwner,
    RivalType,
    destroy_holding,
    end_contest,
    find_holding,
    holding_wordings,
    is_occupied,
    mark_contested,
    rival_holding,
    rival_owners,
)
from demesne.rules.common.war.battle import Battle
from demesne.rules.common.war.castles import require_artillery
from demesne.rules.common.war.declarations import (
    WAR,
    Force,
    WarAction,
    army_in,
    require_war_move,
    spend_war_move,
)
from demesne.rules.common.war.fighting import require_clear_field
from demesne.rules.common.war.occupation import InOccupiedLand, is_open_to_troops, occupied_by
from demesne.rules.common.war.territory import drop_unheld, occupied_since, troops_in


class Seizure(InOccupiedLand, frozen=True, kw_only=True):
    type: RivalType
    owner: RivalOwner

    def holding(self, game: Game, regent: int) -> Holding:
        occupied_by(game, regent, self.province)
        return rival_holding(game, regent, self.owner, self.province, self.type)

    def is_public(self, game: Game, order: Order) -> bool:
        return not self.holding(game, order.regent).secret

    @classmethod
    def fits(cls, holding: Holding) -> bool:
        """Whether to offer it against this holding."""
        raise NotImplementedError

    @classmethod
    def offers(cls, game: Game, regent: int, spot: Spot | None) -> Iterator[dict[str, Any]]:
        for args in super().offers(game, regent, spot):
            holding = find_holding(game, args.get("owner"), args.get("province", 0), args.get("type", ""))
            if holding is None or cls.fits(holding):
                yield args


def _require_open(holding: Holding) -> None:
    if not is_open_to_troops(holding):
        raise Refusal(
            "It is fortified, and must be conquered." if holding.fortified else "A source can only be razed."
        )


class OccupyHolding(Seizure, frozen=True, kw_only=True):
    id = "occupy_holding"
    name = "Occupy Holding"
    help = (
        "Shut an unfortified holding in a province that you occupy. Next turn you can destroy or invest it."
    )
    wordings = holding_wordings("Occupy")
    example = "Occupy guild of Bensien in Birch"
    news = "{regent} occupies the {type} holding of {owner} in {province}."
    icon = "lock"

    def require(self, game: Game, order: Order) -> None:
        holding = self.holding(game, order.regent)
        if is_occupied(holding):
            raise Refusal("It is occupied already.")
        _require_open(holding)

    def apply(self, game: Game, attempt: Attempt) -> str:
        mark_contested(game, self.holding(game, attempt.regent), attempt.regent, by_troops=True)
        return "The holding is occupied and earns nothing."

    @classmethod
    def fits(cls, holding: Holding) -> bool:
        return is_open_to_troops(holding) and not is_occupied(holding)


class ConquerHolding(Seizure, frozen=True, kw_only=True):
    id = "conquer_holding"
    name = "Conquer Holding"
    help = "Storm a fortified holding with artillerists, at a cost in men. It is yours while you occupy."
    wordings = holding_wordings("Conquer")
    example = "Conquer temple of Bensien in Birch"
    news = "{regent} conquers the {type} holding of {owner} in {province}."
    clauses = WarAction.clauses
    kind = WAR
    icon = "hammer"

    units: Force = ()

    def battle(self, game: Game, regent: int) -> Battle:
        army = army_in(game, regent, self.province, self.units)
        return Battle.assault(game, self.holding(game, regent), army)

    def quote(self, game: Game, order: Order) -> Quote:
        if not self.fits(self.holding(game, order.regent)):
            raise Refusal("Only a fortified holding that still holds out is conquered.")
        require_clear_field(game, order.regent, game.world.provinces[self.province])
        battle = self.battle(game, order.regent)
        require_artillery(game, battle.attacker.units)
        when = require_war_move(game, order.regent, battle.attacker.units)
        return Quote(game.terms(self).cost, notes=(*battle.describe(game), when), odds=battle.odds(game))

    def before_roll(self, game: Game, order: Order) -> str:
        battle = self.battle(game, order.regent)
        if battle.fight(game, may_withdraw=False):
            return ""
        spend_war_move(game, order.regent, battle.attacker.survivors(game))
        drop_unheld(game, self.province)
        return "The walls hold."

    def apply(self, game: Game, attempt: Attempt) -> str:
        left = [unit for unit in troops_in(game, self.province) if unit.regent == attempt.regent]
        spend_war_move(game, attempt.regent, [one for one in left if not self.units or one.id in self.units])
        mark_contested(game, self.holding(game, attempt.regent), attempt.regent, by_troops=True)
        game.set_traits(self.holding(game, attempt.regent), conquered=True)
        drop_unheld(game, self.province)
        return "The holding is taken from its owner until the occupation ends."

    @classmethod
    def fits(cls, holding: Holding) -> bool:
        return bool(holding.fortified) and not is_occupied(holding)


class ReleaseHolding(Seizure, frozen=True, kw_only=True):
    id = "release_holding"
    name = "Release Holding"
    help = "Let a holding that your troops occupy work again."
    wordings = holding_wordings("Release|Free")
    example = "Release guild of Bensien in Birch"
    news = "{regent} hands back the {type} holding of {owner} in {province}."
    icon = "lock-open-variant"

    def require(self, game: Game, order: Order) -> None:
        if not is_occupied(self.holding(game, order.regent)):
            raise Refusal("It is not occupied.")

    def apply(self, game: Game, attempt: Attempt) -> str:
        end_contest(game, self.holding(game, attempt.regent))
        return "The holding works again."

    @classmethod
    def fits(cls, holding: Holding) -> bool:
        return is_occupied(holding)


class DestroyHolding(Seizure, frozen=True, kw_only=True):
    id = "destroy_holding"
    name = "Destroy Holding"
    help = "Wreck a holding contested or occupied before this turn: to level 0, or from there to nothing."
    wordings = holding_wordings("Destroy")
    example = "Destroy guild of Bensien in Birch"
    news = "{regent} strikes at the {type} holding of {owner} in {province}. {result}"
    icon = "home-remove"

    def require(self, game: Game, order: Order) -> None:
        holding = self.holding(game, order.regent)
        if not is_occupied(holding):
            _require_open(holding)
        if not holding.contested or int(holding.traits.get("contested_in", 0)) >= game.turn:
            raise Refusal("It must have been contested or occupied since last turn.")

    def apply(self, game: Game, attempt: Attempt) -> str:
        holding = self.holding(game, attempt.regent)
        if not holding.level:
            destroy_holding(game, holding)
            return "The holding is wiped out."
        game.world.update(holding, level=0, fortified=0)
        mark_contested(game, holding, attempt.regent, by_troops=True)
        return "The holding falls to level 0."

    @classmethod
    def fits(cls, holding: Holding) -> bool:
        return holding.contested


def _source_owners(game: Game, regent: int, args: Args) -> list[int]:
    return rival_owners(game, regent, {**args, "type": "source"})


class RazeSource(InOccupiedLand, frozen=True, kw_only=True):
    id = "raze_source"
    name = "Raze Source"
    help = "Take a level from a source, once a turn, in a province that you have occupied since last turn."
    wordings = ("Raze [the] source of {owner} in|at {province}", "Raze {owner}'s source in|at {province}")
    example = "Raze source of Bensien in Birch"
    news = "{regent} lays waste the source of {owner} in {province}. {result}"
    icon = "axe"

    owner: Annotated[int, Ref("Owner", "regents", among=_source_owners, spread=True)]

    def source(self, game: Game, regent: int) -> Holding:
        return rival_holding(game, regent, self.owner, self.province, "source")

    def require(self, game: Game, order: Order) -> None:
        if occupied_since(game, occupied_by(game, order.regent, self.province)) >= game.turn:
            raise Refusal("The province must have been occupied since last turn.")
        source = self.source(game, order.regent)
        if not source.level:
            raise Refusal("The source has no level left to lose.")
        if source.traits.get("razed_in") == game.turn:
            raise Refusal("It has been razed this turn already.")

    def apply(self, game: Game, attempt: Attempt) -> str:
        source = self.source(game, attempt.regent)
        level, traits = source.level - 1, {**source.traits, "razed_in": game.turn}
        game.world.update(source, level=level, fortified=min(source.fortified, level), traits=traits)
        return f"The source falls to level {level}."

    def is_public(self, game: Game, order: Order) -> bool:
        return not self.source(game, order.regent).secret
