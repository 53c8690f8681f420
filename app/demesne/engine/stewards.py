"""Stewards: orders for a regent, chosen from the ruleset's ideas by their quotes."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from decimal import Decimal
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from msgspec.structs import replace

from demesne.engine.accounts import outlook
from demesne.engine.game import Game
from demesne.engine.money import ZERO, times, total
from demesne.engine.planning import committed, enqueue, enqueue_all, has_ordered, quote_draft
from demesne.engine.quote import Quote
from demesne.engine.ruleset import Estimate, Idea
from demesne.engine.slots import Slots
from demesne.engine.view import View
from demesne.engine.wording import write_order
from demesne.model import Amounts, Order, Regent

TEMPERAMENTS: dict[str, dict[str, float]] = {
    "builder": {"growth": 1.4, "war": 0.7, "intrigue": 0.4},
    "merchant": {"trade": 1.9, "war": 0.4, "intrigue": 0.7},
    "warlord": {"war": 3, "trade": 0.6},
    "schemer": {"intrigue": 2.4, "war": 0.6},
}
"""How much each prizes an aim; the rest count 1."""

_QUOTED_OF_EACH = 10
_MOST_ORDERS = 12
_TURNS_OF_INCOME_KEPT = 3
_WORTH_DOING = 0.1
_THRIFT = 0.35
"""The worth that spending everything in hand would cost."""
_SURE_ENOUGH = 0.9
_TURNS_OF_DEFICIT_KEPT = 4
_LEAN_TURN = Decimal("0.2")
"""The share of an income that bad dice may take."""


class Proposal(NamedTuple):
    order: Order
    text: str
    price: Amounts
    chance: float
    reason: str


def idle_regents(game: Game) -> list[int]:
    return [regent.id for regent in game.world.regents if not has_ordered(game, regent.id)]


def _outlook(game: Game, regent: Regent) -> list[Estimate]:
    """Many ideas ask, and it is slow to work out."""
    return game.world.memo(("steward's outlook", regent.id), lambda: outlook(game, regent))


def _amounts(game: Game, regent: Regent) -> list[Decimal]:
    first = game.ruleset.resources[0].id
    return [amount for _, resource, amount in _outlook(game, regent) if resource == first]


def income_of(game: Game, regent: Regent) -> Decimal:
    """In the first resource, before any charge."""
    return sum((amount for amount in _amounts(game, regent) if amount > 0), Decimal())


def net_income(game: Game, regent: Regent) -> Decimal:
    return sum(_amounts(game, regent), Decimal())


def is_hoarding(game: Game, regent: Regent, turns: int = _TURNS_OF_INCOME_KEPT) -> bool:
    """Whether the treasury holds more than it needs, so that spending costs nothing."""
    return game.funds(regent.id, game.ruleset.resources[0].id) > turns * income_of(game, regent) + 5


def propose(game: Game, regent: int, temperament: str = "") -> list[Proposal]:
    """From that regent's knowledge alone. The real game is not changed."""
    temperament = temperament or game.world.regents[regent].steward or "builder"
    game, untouched = View(game, regent), View(game, regent)
    for view in (game, untouched):
        view.world.update(view.world.regents[regent], steward=temperament)
    spare, proposals, done = _spare(untouched, regent), list[Proposal](), Counter[str]()

    def has_room(idea: Idea, draft: Order) -> bool:
        if len(proposals) >= _MOST_ORDERS or done[idea.action] >= idea.most:
            return False
        return bool(idea.first) or not _slots(game, regent).try_place(draft)[1]

    for score, idea, draft, quote in _ranked(untouched, regent, TEMPERAMENTS[temperament], spare, has_room):
        acts = sum(bool(order.slots) for order in game.world.orders.by("regent", regent))
        # A small gain is better than a turn of doing nothing.
        is_worth_it = score >= _WORTH_DOING or not acts
        if is_worth_it and _can_afford(idea, quote.price, spare):
            given = _give(game, idea, draft, quote, spare, shares=max(3 - acts, 1))
            spare = total(spare, *(times(proposal.price, -1) for proposal in given))
            done[idea.action] += bool(given)
            proposals += given
    return proposals


def _slots(game: Game, regent: int) -> Slots:
    return game.world.memo(
        ("slots", regent), lambda: Slots(game, regent, game.world.orders.by("regent", regent))
    )


def _can_afford(idea: Idea, price: Amounts, spare: Amounts) -> bool:
    return idea.urgent or all(amount <= spare.get(resource, 0) for resource, amount in price.items())


def _give(game: Game, idea: Idea, draft: Order, ranked: Quote, spare: Amounts, shares: int) -> list[Proposal]:
    """Queue it, with what must come first; or nothing. `ranked` is its quote before any other was queued."""
    given = []
    earlier = game.world.orders.by("regent", draft.regent)
    # A war that is only pressed on must lapse if peace is made first, which its prelude sees to.
    if first := idea.first and game.action_of(draft).prelude(game, draft, earlier):
        given.append(enqueue(game, Order(regent=draft.regent, action=first.id, args=first.to_args())))
    elif idea.first and not quote_draft(game, draft).quote.ok:
        given.append(enqueue(game, Order(regent=draft.regent, action=idea.first[0], args=idea.first[1])))
    if all(one.quote.ok for one in given):
        bid = _bid(game, draft, ranked, spare, shares)
        queued = enqueue(game, replace(draft, bid=bid))
        given.append(enqueue(game, draft) if bid and not queued.quote.ok else queued)
    price, last = total(*(one.quote.price for one in given)), given[-1].quote
    if not (last.ok and _can_afford(idea, price, spare) and last.odds >= idea.least_odds):
        for order in (one.order for one in given if one.quote.ok):
            game.world.remove(order)
        return []
    return [
        Proposal(
            replace(order, id=0, round=0, slots=(), position=0),
            write_order(game, order),
            quote.price,
            quote.chance,
            idea.reason,
        )
        for order, quote in given
    ]


def propose_for(
    game: Game, regents: list[int], progress: Callable[[float], None] = lambda share: None
) -> dict[int, list[Proposal]]:
    proposed = {}
    for index, regent in enumerate(regents):
        progress(index / len(regents))
        proposed[regent] = propose(game, regent)
    return proposed


def give_orders(
    game: Game, regents: list[int], progress: Callable[[float], None] = lambda share: None
) -> None:
    """Each is proposed before any is queued, as players write without seeing each other's."""
    for proposals in propose_for(game, regents, progress).values():
        list(enqueue_all(game, [proposal.order for proposal in proposals]))
    for regent in (id for id in regents if game.world.regents[id].player and has_ordered(game, id)):
        text = f"No orders of {game.regent_name(regent)}'s were accepted, so a steward gives this turn's."
        game.tell("stewarded", text, regent=regent, headline=True)


def _spare(game: Game, regent: int) -> Amounts:
    """The treasury, less what is committed and what a deficit or a lean turn would eat."""
    owner, first = game.world.regents[regent], game.ruleset.resources[0].id
    net = total(*({resource: amount} for _, resource, amount in _outlook(game, owner)))
    kept = {resource: amount * _TURNS_OF_DEFICIT_KEPT for resource, amount in net.items() if amount < 0}
    if game.world.units.by("regent", regent):
        lean = net_income(game, owner) - _LEAN_TURN * income_of(game, owner)
        kept = total(kept, {first: min(lean, Decimal()) - 1})
    else:  # With no troops to pay, saving up would only stop them from mending the deficit.
        kept = {resource: max(amount, -game.funds(regent, resource) / 2) for resource, amount in kept.items()}
    return total(owner.treasury, kept, times(committed(game, regent), -1))


def _ranked(
    game: Game,
    regent: int,
    weights: dict[str, float],
    spare: Amounts,
    has_room: Callable[[Idea, Order], bool],
) -> Iterator[tuple[float, Idea, Order, Quote]]:
    """The best first, each with its score and its quote.

    No score is above its idea's worth, so an idea is quoted only once it may be the best that is left.
    """

    def worth(idea: Idea) -> float:
        return idea.worth * weights.get(idea.aim, 1) / game.actions[idea.action].rounds

    ideas = [
        idea for idea in game.ruleset.ideas(game, game.world.regents[regent]) if idea.action in game.actions
    ]
    ideas.sort(key=worth, reverse=True)
    # Each action keeps a few of its best, so that one kind cannot crowd out the rest.
    kinds = defaultdict(list)
    for idea in ideas:
        kinds[idea.action].append(idea)
    ideas = [idea for kind in kinds.values() for idea in kind[:_QUOTED_OF_EACH]]
    thrift = 0 if is_hoarding(game, game.world.regents[regent]) else _THRIFT
    waiting: list[tuple[float, int, Quote | None]] = [
        (-worth(idea), at, None) for at, idea in enumerate(ideas)
    ]
    heapify(waiting)
    while waiting:
        score, at, quote = heappop(waiting)
        idea = ideas[at]
        if not has_room(idea, draft := Order(regent=regent, action=idea.action, args=idea.args)):
            continue
        if quote is not None:
            yield -score, idea, draft, quote
        elif not (quote := quote_draft(game, draft).quote).ok:
            if idea.first:
                heappush(waiting, (score, at, Quote()))
        elif chance := min(quote.chance + float(sum(_bid(game, draft, quote, spare, 3).values())) * 0.05, 1):
            strain = sum(float(part / (max(spare.get(r, ZERO), ZERO) + 5)) for r, part in quote.price.items())
            heappush(waiting, (score * chance + thrift * strain * (not idea.urgent), at, quote))


def _bid(game: Game, draft: Order, quote: Quote, spare: Amounts, shares: int) -> Amounts:
    """A share of what is spare, up to the point where success is likely enough."""
    if quote.check is None:
        return {}
    step = quote.check.per_bid / quote.check.sides
    short = (
        quote.check.target - (1 - _SURE_ENOUGH) * quote.check.sides - 1
        if quote.check.target
        else (_SURE_ENOUGH - quote.chance) / step
    )
    wanted, bid = max(round(short), 0), {}
    for resource in game.terms(game.actions[draft.action]).bids:
        left = spare.get(resource, Decimal()) - quote.price.get(resource, Decimal())
        if (points := min(wanted, int(left / (shares + 1)))) > 0:
            bid[resource] = Decimal(points)
            wanted -= points
    return bid
