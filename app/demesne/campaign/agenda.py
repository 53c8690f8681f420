"""What needs the GM before the turn can go on."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from demesne.engine import ActiveEffect, Game
from demesne.engine.accounts import outlook
from demesne.engine.agreements import Offer
from demesne.engine.drafts import answers_to
from demesne.engine.money import times, total
from demesne.engine.phases import rounds_left
from demesne.engine.planning import queued, quote_queue, worst_case
from demesne.engine.wording import write_order
from demesne.model import Order
from demesne.model.names import fold

Matter = Literal["ruling", "kept", "unclear", "blocked", "silent", "offer", "unpaid", "unanswered"]
HEADINGS: dict[Matter, str] = {
    "ruling": "A ruling",
    "kept": "Orders from before you went back",
    "unclear": "Lines that were not accepted",
    "blocked": "Queued orders that cannot be carried out",
    "offer": "Offers to regents without a player",
    "unpaid": "About to go unpaid",
    "silent": "Players who have sent no orders",
    "unanswered": "Waiting for a player's answer",
}


class Task(NamedTuple):
    matter: Matter
    text: str
    regent: int | None = None
    province: int | None = None
    effect: int | None = None
    order: Order | None = None


def agenda(game: Game) -> Iterator[Task]:
    """In the order of `HEADINGS`."""
    # They bring the readers of mail, which the window must not wait for as it opens.
    from demesne.campaign.ordering import players, without_orders
    from demesne.campaign.refusals import refused_lines

    world, offers = game.world, Offer.all(game)
    if ruling := world.clock.ruling:
        yield Task("ruling", ruling.question, province=ruling.province)
    if game.turn in world.settings.kept_orders and not world.clock.phase:
        yield Task("kept", f"Take in the orders that had been given for turn {game.turn}.")
    for line in refused_lines(game):
        yield Task("unclear", line.text, line.regent)
    queues = {regent.id: quote_queue(game, regent.id) for regent in world.regents}
    for order, quote in (one for queue in queues.values() for one in queue if not one.quote.ok):
        yield Task("blocked", f"{write_order(game, order)}: {quote.refusals[0]}", order.regent, order=order)
    waiting = [(world.regents[id], offer) for offer in offers for id in offer.awaited]
    waiting = [(regent, offer) for regent, offer in waiting if not _has_answered(game, regent.id, offer)]
    for regent, offer in waiting:
        if not (regent.player or regent.steward):
            yield Task("offer", f"{offer.describe(game)}.", regent.id, effect=offer.id)
    for regent in world.regents if not world.clock.phase else ():
        expected = ({resource: amount} for _, resource, amount in outlook(game, regent))
        left = total(regent.treasury, times(worst_case(queues[regent.id]), -1), *expected)
        if short := {id: round(-amount, 1) for id, amount in left.items() if round(amount, 1) < 0}:
            yield Task("unpaid", f"Short by about {game.money(short)} this turn.", regent.id)
    silent = without_orders(game, players(game)) if rounds_left(game) else []
    for regent in sorted(silent, key=lambda regent: fold(regent.name)):
        yield Task("silent", regent.player or "No orders yet", regent.id)
    for regent, offer in waiting:
        if regent.player:
            yield Task("unanswered", f"{offer.describe(game)}.", regent.id, effect=offer.id)
    yield from (task for regent in world.regents if regent.player for task in _troubles(game, regent.id))


def _troubles(game: Game, regent: int) -> Iterator[Task]:
    """Those that an order could answer, where none has been given."""
    given = [(order.action, order.args) for order in queued(game, regent)]
    for effect in ActiveEffect.answering(game, "foretell", [regent]):
        answers = list(answers_to(game, regent, effect.id)) if effect.foretell(game) else []
        is_answered = any(
            one.action == action and one.args.items() <= args.items()
            for one in answers
            for action, args in given
        )
        if answers and not is_answered:
            place = game.world.effects[effect.id].province
            yield Task("unanswered", f"{effect.describe(game)}.", regent, place, effect.id)


def _has_answered(game: Game, regent: int, offer: Offer) -> bool:
    """An acceptance may be queued as the deed itself, such as an alliance."""
    answers = {offer.order.action, *(answer.action for answer in answers_to(game, regent, offer.id))}
    return any(
        order.action in answers and offer.regent in game.action_of(order).named("regents")
        for order in queued(game, regent)
    )
