"""What needs the GM before the turn can go on."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from demesne.engine import Game
from demesne.engine.accounts import outlook
from demesne.engine.agreements import Offer
from demesne.engine.drafts import answers_to
from demesne.engine.money import times, total
from demesne.engine.phases import rounds_left
from demesne.engine.planning import committed, queued
from demesne.engine.stewards import idle_regents
from demesne.model.names import counted

Matter = Literal["ruling", "kept", "unclear", "silent", "stewards", "offer", "unpaid"]
HEADINGS: dict[Matter, str] = {
    "ruling": "A ruling",
    "kept": "Orders from before you went back",
    "unclear": "Lines that were not accepted",
    "silent": "Players who have sent no orders",
    "stewards": "Stewards who have given no orders",
    "offer": "Offers to regents without a player",
    "unpaid": "About to go unpaid",
}


class Task(NamedTuple):
    matter: Matter
    text: str
    regent: int | None = None
    province: int | None = None
    effect: int | None = None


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
    for regent in without_orders(game, players(game)) if rounds_left(game) else ():
        waiting = sum(regent.id in offer.awaited for offer in offers)
        answers = f"{counted(waiting, 'offer')} to answer" * bool(waiting)
        yield Task(
            "silent", ", with ".join(filter(None, [regent.player or "No orders yet", answers])), regent.id
        )
    idle = [id for id in idle_regents(game) if world.regents[id].steward and not world.clock.phase]
    if idle:
        yield Task("stewards", f"Ask {counted(len(idle), 'steward')} for orders, or they will do nothing.")
    for offer in offers:
        for id in offer.awaited:
            if not (world.regents[id].player or world.regents[id].steward or _has_answered(game, id, offer)):
                yield Task("offer", f"{offer.describe(game)}.", id, effect=offer.id)
    for regent in world.regents if not world.clock.phase else ():
        expected = ({resource: amount} for _, resource, amount in outlook(game, regent))
        left = total(regent.treasury, times(committed(game, regent.id), -1), *expected)
        if short := {id: round(-amount, 1) for id, amount in left.items() if round(amount, 1) < 0}:
            yield Task("unpaid", f"Short by about {game.money(short)} this turn.", regent.id)


def _has_answered(game: Game, regent: int, offer: Offer) -> bool:
    """An acceptance may be queued as the deed itself, such as an alliance."""
    answers = {offer.order.action, *(answer.action for answer in answers_to(game, regent, offer.id))}
    return any(
        order.action in answers and offer.regent in game.action_of(order).named("regents")
        for order in queued(game, regent)
    )
