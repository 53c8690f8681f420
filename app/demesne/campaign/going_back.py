"""Going back to an earlier turn without losing the orders of the later ones."""

from contextlib import suppress
from itertools import groupby

from demesne.engine import Game
from demesne.engine.wording import write_order
from demesne.model.snapshot import opening_world, past_world, rewind
from demesne.store.errors import Damaged


def go_back(game: Game, turn: int) -> None:
    """To just before that turn was played. Each later turn's orders are kept until it comes again."""
    world = game.world
    kept = {**world.settings.kept_orders, game.turn: _as_text(game, game)}
    for later in range(turn + 1, game.turn):
        with suppress(Damaged):
            closed = Game(past_world(world, later), game.ruleset)
            kept[later] = _as_text(closed, Game(opening_world(world, later) or closed.world, game.ruleset))
    rewind(world, turn)
    world.update(world.settings, kept_orders={at: text for at, text in kept.items() if text and at > turn})


def _as_text(given: Game, named: Game) -> str:
    """`named` still has the things that the orders did away with. Standing orders come again unasked."""
    orders = sorted(
        (order for order in given.world.orders if not order.is_carried), key=lambda o: (o.regent, o.position)
    )
    return "\n\n".join(
        "\n".join([f"Regent: {named.regent_name(regent)}", *(write_order(named, order) for order in theirs)])
        for regent, theirs in groupby(orders, lambda order: order.regent)
    )
