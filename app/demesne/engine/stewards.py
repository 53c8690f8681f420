"""Stewards: orders for a regent, chosen from the ruleset's ideas by their quotes."""

from collections import Counter, defaultdict
from decimal import Decimal
from typing import NamedTuple

from msgspec.structs import replace

from demesne.engine.accounts import outlook
from demesne.engine.game import Game
from demesne.engine.money import times, total
from demesne.engine.planning import committed, enqueue, has_ordered, quote_draft, quote_drafts
from demesne.engine.quote import Quote
from demesne.engine.ruleset import Idea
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


class Proposal(NamedTuple):
    order: Order
    text: str
    price: Amounts
    chance: float
    reason: str


def idle_regents(game: Game) -> list[int]:
    return [regent.id for regent in game.world.regents if not has_ordered(game, regent.id)]


def income_of(game: Game, regent: Regent) -> Decimal:
    """In the first resource, before any charge."""
    first = game.ruleset.resources[0].id
    return sum(
        (amount for _, resource, amount in outlook(game, regent) if resource == first and amount > 0),
        Decimal(),
    )


def is_hoarding(game: Game, regent: Regent) -> bool:
    """Whether the treasury holds more than it needs, so that spending costs nothing."""
    return (
        game.funds(regent.id, game.ruleset.resources[0].id)
        > _TURNS_OF_INCOME_KEPT * income_of(game, regent) + 5
    )


def propose(game: Game, regent: int, temperament: str = "") -> list[Proposal]:
    """From that regent's knowledge alone. The real game is not changed."""
    temperament = temperament or game.world.regents[regent].steward or "builder"
    game = View(game, regent)
    game.world.update(game.world.regents[regent], steward=temperament)
    spare, proposals, done = _spare(game, regent), list[Proposal](), Counter[str]()
    for idea, draft in _ranked(game, regent, TEMPERAMENTS[temperament], spare):
        if len(proposals) < _MOST_ORDERS and done[idea.action] < idea.most:
            given = _give(game, idea, draft, spare, shares=max(3 - len(proposals), 1))
            spare = total(spare, *(times(proposal.price, -1) for proposal in given))
            done[idea.action] += bool(given)
            proposals += given
    return proposals


def _give(game: Game, idea: Idea, draft: Order, spare: Amounts, shares: int) -> list[Proposal]:
    """Queue it, with what must come first; or nothing."""
    slots = Slots(game, draft.regent, game.world.orders.by("regent", draft.regent))
    if not idea.first and slots.try_place(draft)[1]:
        return []
    given, quote = [], quote_draft(game, draft).quote
    if idea.first and not quote.ok:
        first = enqueue(game, Order(regent=draft.regent, action=idea.first[0], args=idea.first[1]))
        given, quote = [first] * first.quote.ok, quote_draft(game, draft).quote
    price = total(quote.price, *(one.quote.price for one in given))
    is_affordable = idea.urgent or all(amount <= spare.get(resource, 0) for resource, amount in price.items())
    if not (quote.ok and is_affordable and quote.odds >= idea.least_odds):
        for order, _ in given:
            game.world.remove(order)
        return []
    bidding = replace(draft, bid=_bid(game, draft, quote, spare, shares))
    given.append(enqueue(game, bidding if bidding.bid and quote_draft(game, bidding).quote.ok else draft))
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


def propose_for(game: Game, regents: list[int]) -> dict[int, list[Proposal]]:
    return {regent: propose(game, regent) for regent in regents}


def give_orders(game: Game, regents: list[int]) -> None:
    """Each is proposed before any is queued, as players write without seeing each other's."""
    for proposals in propose_for(game, regents).values():
        for proposal in proposals:
            enqueue(game, proposal.order)


def _spare(game: Game, regent: int) -> Amounts:
    """The treasury, less what is committed and what a deficit would eat."""
    owner = game.world.regents[regent]
    net = total(*({resource: amount} for _, resource, amount in outlook(game, owner)))
    deficit = {resource: amount * _TURNS_OF_DEFICIT_KEPT for resource, amount in net.items() if amount < 0}
    cushion = {game.ruleset.resources[0].id: Decimal(-1)}
    return total(owner.treasury, deficit, cushion, times(committed(game, regent), -1))


def _ranked(game: Game, regent: int, weights: dict[str, float], spare: Amounts) -> list[tuple[Idea, Order]]:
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
    drafts = [Order(regent=regent, action=idea.action, args=idea.args) for idea in ideas]
    scored, thrift = [], 0 if is_hoarding(game, game.world.regents[regent]) else _THRIFT
    for idea, draft, (_, quote) in zip(ideas, drafts, quote_drafts(game, drafts), strict=True):
        if idea.first and not quote.ok:
            scored.append((worth(idea), idea, draft))
        elif quote.ok:
            bid = sum(_bid(game, draft, quote, spare, shares=3).values())
            chance = min(quote.chance + float(bid) * 0.05, 1)
            strain = sum(
                float(amount / (max(spare.get(r, Decimal()), Decimal()) + 5))
                for r, amount in quote.price.items()
            )
            scored.append((worth(idea) * chance - thrift * strain * (not idea.urgent), idea, draft))
    return [
        (idea, draft)
        for score, idea, draft in sorted(scored, key=lambda row: -row[0])
        if score >= _WORTH_DOING
    ]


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
