"""What an order can depend on. A condition is judged on its regent's view, so it reveals nothing."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

from demesne.engine.declared import Declared
from demesne.model import Order

if TYPE_CHECKING:
    from demesne.engine.game import Game


class Condition(Declared, frozen=True):
    """Subclass it, and list the subclass in the ruleset's `conditions`."""

    id: ClassVar[str]
    name: ClassVar[str]
    """For a form, after "If"."""
    wordings: ClassVar[tuple[str, ...]]
    """As an action's, without the "If"."""
    clauses: ClassVar[tuple[str, ...]] = ()
    awaits: ClassVar[bool] = True
    """Whether it turns on what others do, so that its order waits for them."""

    def judge(self, view: Game, regent: int) -> tuple[bool, str]:
        """Whether it holds, and a few words to say what is so."""
        raise NotImplementedError

    def suppose(self, game: Game, regent: int) -> bool:
        """Make it true in a rehearsal, and say whether that could be done."""
        return False

    def stored(self, unless: bool = False) -> dict[str, Any]:
        return {"kind": self.id, "args": self.to_args()} | ({"unless": True} if unless else {})


def condition_of(game: Game, order: Order) -> Condition | None:
    kinds = {kind.id: kind for kind in game.ruleset.conditions}
    return kinds[order.condition["kind"]].from_args(order.condition["args"]) if order.condition else None


def lead_of(game: Game, order: Order) -> Order | None:
    """The order that this one is a branch of."""
    return game.world.orders.get(order.follows) if order.branch else None


def alternatives(game: Game, order: Order) -> list[Order]:
    """The earlier orders that are never carried out if this one is."""
    if (lead := lead_of(game, order)) is None:
        return []
    if order.branch != "otherwise":
        return alternatives(game, lead)
    return [lead, *(alternatives(game, lead) if lead.branch == "otherwise" else ())]


def followers(game: Game, order: Order) -> list[Order]:
    """Its branches, and theirs."""
    own = [
        one for one in game.world.orders.by("regent", order.regent) if one.branch and one.follows == order.id
    ]
    return [one for branch in own for one in (branch, *followers(game, branch))]


def is_reaction(game: Game, order: Order) -> bool:
    """Whether it waits to see what the others do in its round."""
    if not order.is_conditional:
        return False
    condition, lead = condition_of(game, order), lead_of(game, order)
    return bool((condition and condition.awaits) or (lead and is_reaction(game, lead)))


def given_before(game: Game, order: Order) -> list[Order]:
    """The regent's earlier orders of the same action this turn, carried out or waiting."""
    rivals = alternatives(game, order)
    return [
        other
        for other in game.world.orders.by("regent", order.regent)
        if other.action == order.action
        and other.stands
        and other.position < order.position
        and other not in rivals
    ]


def waiting_before(game: Game, order: Order) -> list[Order]:
    """The regent's orders that were given before this one, and are still to be carried out."""
    orders = (one for one in game.world.orders.by("regent", order.regent) if one.action in game.actions)
    return [one for one in orders if one.status == "queued" and one.position < order.position]


def relied_on(game: Game, order: Order) -> list[Order]:
    """Of those, the ones that can have succeeded when this one is taken."""
    ruled_out, branch = set(), order
    while lead := lead_of(game, branch):
        if branch.branch != "if_succeeds":
            ruled_out.add(lead.id)
        branch = lead
    return [one for one in waiting_before(game, order) if one.id not in ruled_out]
