"""Declaring and ending wars, and the war moves that a declaration gives."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, ClassVar

from demesne.engine import Action, ActiveEffect, Attempt, Clause, Game, Number, Pool, Quote, Ref, Spot
from demesne.engine.agreements import Offer
from demesne.engine.params import Flag
from demesne.engine.troops import Troops
from demesne.model import Order, Province, Refusal, Regent, Unit
from demesne.model.names import counted
from demesne.rules.common.diplomacy.clauses import give_ways_home
from demesne.rules.common.diplomacy.offers import Joint, Party
from demesne.rules.common.local import Local
from demesne.rules.common.refusals import require_other
from demesne.rules.common.vocabulary import OtherRegent, ProvinceRef, RegentRef, own_troops
from demesne.rules.common.war.enemies import War, enemies
from demesne.rules.common.war.territory import holder, in_the_field, troops_in
from demesne.rules.common.war.troops import own_units

WAR = "war"
"""The kind of action, and the pool, of orders that follow a declaration."""


class WarMoves(ActiveEffect, frozen=True, kw_only=True):
    """In each war move a unit may march and then act, so its time is counted in halves."""

    kind = "war_moves"
    name = "War moves"
    personal = True

    regent: RegentRef
    moves: Annotated[int, Number("War moves")]
    halves: dict[str, int] = {}
    """How many each unit has used, by its id."""

    def describe(self, game: Game) -> str:
        used = -(-max(self.halves.values(), default=0) // 2)
        return f"War moves: the busiest unit has used {used} of {self.moves}"

    def after(self, units: Sequence[Unit], marches: int = 0) -> int:
        """The halves used once the units have together made so many marches, or else one action."""
        used = max(self.halves.get(str(unit.id), 0) for unit in units)
        return used + used % 2 + 2 * marches - 1 if marches else used + 2 - used % 2


def declarations(game: Game, regent: int) -> list[Order]:
    """The regent's declarations of war that are still waiting."""
    waiting = [order for order in game.world.orders.by("regent", regent) if order.status == "queued"]
    return [order for order in waiting if issubclass(game.actions.get(order.action, Action), DeclareWar)]


def expected_enemies(game: Game, regent: int) -> set[int]:
    """The enemies that the regent will have once the queue has run."""
    named = (game.action_of(order).named("regents") for order in declarations(game, regent))
    return enemies(game, regent).union(*named)


def round_of_declaration(game: Game, order: Order) -> int:
    return max((o.round for o in declarations(game, order.regent) if o.position < order.position), default=1)


def war_pools(game: Game, regent: Regent) -> list[Pool]:
    """Orders in this pool come after the declaration. Each unit's war moves are the real limit."""
    if not (declarations(game, regent.id) or WarMoves.all(game, regent=regent.id)):
        return []
    halves = 2 * game.terms(DeclareWar).whole("war_moves")
    return [
        Pool(WAR, "War order", halves * max(len(game.world.units.by("regent", regent.id)), 1), shown=False)
    ]


def war_moves(game: Game, regent: int) -> WarMoves:
    for moves in WarMoves.all(game, regent=regent):
        return moves
    raise Refusal("This takes a war move: declare war first, in the same round.")


def require_paid(units: Sequence[Unit]) -> None:
    for unit in units:
        if unit.unpaid:
            raise Refusal(f"Unit {unit.id} is unpaid and will not go to war.")


def require_war_move(game: Game, regent: int, units: Sequence[Unit], marches: int = 0) -> str:
    """Refuse unless the units have the time, and say which war move they will reach."""
    moves = war_moves(game, regent)
    require_paid(units)
    reached = -(-moves.after(units, marches) // 2)
    if reached > moves.moves:
        raise Refusal(f"That would take until war move {reached}, and a declaration gives {moves.moves}.")
    return f"{'Arrives in war' if marches else 'War'} move {reached} of {moves.moves}."


def spend_war_move(game: Game, regent: int, units: Sequence[Unit], marches: int = 0) -> None:
    moves = war_moves(game, regent)
    moves.save(game, halves=moves.halves | {str(unit.id): moves.after(units, marches) for unit in units})


def army_in(game: Game, regent: int, province: int, ids: Sequence[int]) -> list[Unit]:
    """The units named, or else all the regent's paid troops there."""
    present = [unit for unit in troops_in(game, province) if unit.regent == regent]
    army = own_units(game, regent, ids) if ids else [unit for unit in present if not unit.unpaid]
    for unit in army:
        if unit not in present:
            raise Refusal(f"Unit {unit.id} does not stand in {game.province_name(province)}.")
    if not army:
        raise Refusal(f"{game.regent_name(regent)} has no troops in {game.province_name(province)}.")
    return army


def defenders(game: Game, regent: int, province: Province) -> list[Unit]:
    """The troops of the regent's enemies that stand in the field there."""
    hostile = enemies(game, regent)
    return [unit for unit in in_the_field(game, province) if unit.regent in hostile]


class DeclareWar(Action, frozen=True):
    id = "declare_war"
    name = "Declare War"
    help = "Begin a war or press one on. Your troops get war moves this round: in each they march, then act."
    wordings: ClassVar[tuple[str, ...]] = ("Declare war on|against|at|upon {enemy}",)
    clauses: ClassVar[tuple[str, ...]] = ("{is_renewal}",)
    example = "Declare war on Bensien"
    news = "{result}"
    group = "War"
    icon = "sword"
    on = "regent"
    public = True

    enemy: OtherRegent
    is_renewal: Annotated[bool, Flag("Only if still at war", "only while at war")] = False

    def ties(self, game: Game, regent: int) -> list[Clause]:
        """What a new war ends. Whatever is agreed while it lasts stands."""
        if self.enemy in enemies(game, regent):
            return []
        return [clause for clause in Clause.between(game, regent, self.enemy) if not clause.survives_war]

    def warnings(self, game: Game, regent: int) -> list[str]:
        return [f"Ends this: {tie.describe(game)}." for tie in self.ties(game, regent)]

    def break_ties(self, game: Game, regent: int) -> None:
        for tie in self.ties(game, regent):
            if isinstance(tie, Offer) or not (tie.openness or tie.relation):
                tie.end_because(game, "war has been declared")
            else:
                tie.breach(game, regent, "declaring war")
                tie.end(game)

    def quote(self, game: Game, order: Order) -> Quote:
        require_other(order, self.enemy)
        if self.is_renewal and self.enemy not in enemies(game, order.regent):
            raise Refusal(f"There is no war with {game.regent_name(self.enemy)} to press on.")
        notes = [f"Gives {counted(game.terms(self).whole('war_moves'), 'war move')}."]
        notes += self.warnings(game, order.regent)
        return Quote(game.terms(self).cost, notes=tuple(notes))

    def apply(self, game: Game, attempt: Attempt) -> str:
        self.break_ties(game, attempt.regent)
        for earlier in WarMoves.all(game, regent=attempt.regent):
            earlier.end(game)
        WarMoves(regent=attempt.regent, moves=game.terms(self).whole("war_moves"), until=game.turn).save(game)
        if self.enemy in enemies(game, attempt.regent):
            return (
                f"{game.regent_name(attempt.regent)} presses on the war with {game.regent_name(self.enemy)}."
            )
        War(regent=attempt.regent, enemy=self.enemy).save(game)
        return f"{game.regent_name(attempt.regent)} declares war on {game.regent_name(self.enemy)}."

    @classmethod
    def offers(cls, game: Game, regent: int, spot: Spot | None) -> Iterator[dict[str, Any]]:
        """On the map, it is offered against the province's ruler and its occupier."""
        if spot is None:
            yield {}
        else:
            province = game.world.provinces[spot.province]
            yield from (
                {"enemy": id}
                for id in dict.fromkeys((province.ruler, province.occupier))
                if id not in (None, regent)
            )


Enemy = Annotated[
    int, Ref("Enemy", "regents", among=lambda game, regent, args: sorted(enemies(game, regent)))
]


class MakePeace(Joint, frozen=True):
    id = "make_peace"
    name = "Make Peace"
    help = "End a war, if the enemy agrees. Occupied land stays occupied until it is cleared or invested."
    wordings = ("Make peace with {partner}",)
    example = "Make peace with Bensien"
    news = "{regent} makes peace with {partner}."
    group = "War"
    icon = "peace"
    on = "regent"
    asks = ("Peace",)
    makes = "peace"
    is_mutual = is_weighed = True
    public = True

    partner: Enemy

    def parties(self, game: Game, order: Order) -> list[Party]:
        return [Party(self.partner, self.id, willing=True)]

    def quote(self, game: Game, order: Order) -> Quote:
        if self.partner not in enemies(game, order.regent):
            raise Refusal(f"There is no war with {game.regent_name(self.partner)}.")
        return self.pending(game, order, Quote(game.terms(self).cost))

    def offered_terms(self, game: Game, regent: int) -> str:
        return "an end to the war"

    def apply(self, game: Game, attempt: Attempt) -> str:
        sides = {attempt.regent, self.partner}
        for war in (war for side in sides for war in War.all(game, regent=side) if war.enemy in sides):
            war.end(game)
        give_ways_home(game, attempt.regent, self.partner)
        return f"{game.regent_name(attempt.regent)} and {game.regent_name(self.partner)} are at peace."


Force = Annotated[tuple[int, ...], Troops("Units, if not all", among=own_troops)]


class AfterWarMoves(Local, frozen=True):
    """An order that is free, but waits for this turn's war orders if there are any."""

    kind = "free"
    group = "War"
    public = True

    def first_round(self, game: Game, order: Order) -> int:
        return round_of_declaration(game, order)


class WarAction(AfterWarMoves, frozen=True, kw_only=True):
    """What troops do where they stand. Rules without war moves override `allow` and `tire`."""

    kind = WAR
    clauses: ClassVar[tuple[str, ...]] = ("with {units}",)

    province: ProvinceRef
    units: Force = ()

    def troops_at(self) -> int | None:
        return self.province

    def army(self, game: Game, regent: int) -> list[Unit]:
        return army_in(game, regent, self.province, self.units)

    def allow(self, game: Game, regent: int) -> str:
        """Refuse unless the army can act now. The answer is a note for the quote."""
        return require_war_move(game, regent, self.army(game, regent))

    def tire(self, game: Game, regent: int) -> None:
        """Spend the action of those who are left of the army."""
        left = [unit for unit in troops_in(game, self.province) if unit.regent == regent]
        spend_war_move(game, regent, [unit for unit in left if not self.units or unit.id in self.units])

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        there = {holder(province), province.ruler, *(unit.regent for unit in troops_in(game, province.id))}
        return bool(there & expected_enemies(game, regent))


class Manoeuvre(Action, frozen=True):
    """A free action that is sometimes a war move."""

    def is_war_move(self, game: Game, order: Order) -> bool:
        raise NotImplementedError

    def first_round(self, game: Game, order: Order) -> int:
        return round_of_declaration(game, order) if self.is_war_move(game, order) else 1


def war_draws(game: Game, order: Order, action: Action) -> list[tuple[str, ...]] | None:
    """The pools for an order of war, or None for any other."""
    if not (
        isinstance(action, AfterWarMoves)
        or (isinstance(action, Manoeuvre) and action.is_war_move(game, order))
    ):
        return None
    if war_pools(game, game.world.regents[order.regent]):
        return [(WAR,)]
    return [()]  # If it needs a war move, its quote says so.


def require_declaration(game: Game, order: Order, action: Action) -> None:
    """War moves end with the round of their declaration."""
    if WAR not in order.slots or not (action.kind == WAR or isinstance(action, Manoeuvre)):
        return
    if not any(
        other.round == order.round and issubclass(game.actions.get(other.action, Action), DeclareWar)
        for other in game.world.orders.by("regent", order.regent)
    ):
        raise Refusal(f"This takes a war move, and no war is declared in round {order.round}.")
