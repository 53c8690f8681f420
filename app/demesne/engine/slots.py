"""Fitting orders into the rounds and pools of actions that a regent has left."""

from collections import Counter

from msgspec.structs import replace

from demesne.engine.action import Action
from demesne.engine.conditions import is_reaction, lead_of
from demesne.engine.game import Game
from demesne.engine.phases import rounds_left
from demesne.engine.ruleset import Pool
from demesne.model import Order, Refusal


class Slots:
    """One regent's slots, as some orders have filled them."""

    def __init__(self, game: Game, regent: int, orders: list[Order]) -> None:
        self._game = game
        self._rounds = [phase.number for phase in rounds_left(game)]
        self.pools = {pool.id: pool for pool in game.ruleset.pools(game, game.world.regents[regent])}
        self._used: Counter[tuple[str, int]] = Counter()
        self._groups: list[list[Order]] = []
        self._shared: set[int] = set()
        """The orders whose action an Otherwise has taken up."""
        for order in orders:
            self._take(order)

    def left(self, pool: Pool, round: int) -> int:
        return pool.size - self._used[self._key(pool.id, round)]

    def left_this_turn(self, pool: Pool) -> int:
        rounds = self._rounds if pool.per_round else self._rounds[:1]
        return sum(max(self.left(pool, round), 0) for round in rounds)

    def place(self, order: Order) -> Order:
        """The order with a round and slots. It keeps a round that it asks for."""
        action = self._game.action_of(order)
        if not self._rounds:
            raise Refusal("This turn's action rounds are over. Finish the turn first.")
        if order.round and order.round not in self._rounds:
            raise Refusal(f"Round {order.round} is not one of the rounds left this turn.")
        draws, lead = self._game.ruleset.draws(self._game, order, action), lead_of(self._game, order)
        if (
            lead
            and order.branch == "otherwise"
            and lead.slots
            and lead.slots in draws
            and self._may_share(order, lead)
        ):
            return replace(order, round=lead.round, slots=lead.slots)
        first = max(action.first_round(self._game, order), lead.round if lead else 0)
        if lead and 0 < order.round < lead.round:
            raise Refusal(f"It follows an order of round {lead.round}, and cannot come before it.")
        rounds = [order.round] if order.round else [round for round in self._rounds if round >= first]
        if draws != [()] and action.first_round(self._game, order) == 1 and self._waits(order, lead):
            rounds.reverse()  # The later it comes, the more it can answer.
        for group in self._groups:
            if group[0].round in rounds and group[0].slots in draws and self._joins(order, action, group):
                return replace(order, round=group[0].round, slots=group[0].slots)
        for slots in draws:
            for round in rounds:
                if self._has_room(slots, range(round, round + action.rounds)):
                    return replace(order, round=round, slots=slots)
        if action.rounds > 1:
            raise Refusal(f"{action.name} needs {action.rounds} rounds free of other actions.")
        name = next((self.pools[id].name for id in draws[-1] if id in self.pools), "action")
        name = name[:1].lower() + name[1:]
        raise Refusal(f"No {name} is left {f'in round {order.round}' if order.round else 'this turn'}.")

    def try_place(self, order: Order) -> tuple[Order, tuple[str, ...]]:
        """As `place`, or else the order as it is, with why it has no room."""
        try:
            return self.place(order), ()
        except Refusal as refusal:
            return order, (str(refusal),)

    def _may_share(self, order: Order, lead: Order) -> bool:
        rounds = [self._game.actions.get(one.action, Action).rounds for one in (order, lead)]
        is_joined = any(len(group) > 1 and lead.id in (one.id for one in group) for group in self._groups)
        return (
            not (lead.id in self._shared or is_joined)
            and order.round in (0, lead.round)
            and rounds[0] <= rounds[1]
        )

    def _shares(self, order: Order) -> bool:
        lead = lead_of(self._game, order) if order.branch == "otherwise" else None
        return bool(
            lead and (lead.round, lead.slots) == (order.round, order.slots) and self._may_share(order, lead)
        )

    def _waits(self, order: Order, lead: Order | None) -> bool:
        return is_reaction(self._game, order) and (lead is None or order.branch == "otherwise")

    def _has_room(self, slots: tuple[str, ...], rounds: range) -> bool:
        return all(
            round in self._rounds and id in self.pools and self.left(self.pools[id], round) > 0
            for id in slots
            for round in rounds
        )

    def _take(self, order: Order) -> None:
        if not order.slots or order.action not in self._game.actions:
            return
        if self._shares(order):
            self._shared.add(order.follows)
            return
        action = self._game.action_of(order)
        for group in self._groups:
            same_slot = (group[0].round, group[0].slots) == (order.round, order.slots)
            if same_slot and self._joins(order, action, group):
                group.append(order)
                return
        self._groups.append([order])
        rounds = range(order.round, order.round + action.rounds)
        self._used.update({self._key(id, round) for id in order.slots for round in rounds})

    def _joins(self, order: Order, action: Action, group: list[Order]) -> bool:
        first = group[0]
        if (first.action, first.agent, first.realm) != (order.action, order.agent, order.realm):
            return False
        if first.id in self._shared:  # The action may go to its Otherwise instead.
            return False
        return action.joins(self._game, order, [self._game.action_of(other) for other in group])

    def _key(self, pool: str, round: int) -> tuple[str, int]:
        return pool, round if pool in self.pools and self.pools[pool].per_round else 0
