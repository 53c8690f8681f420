"""Orders in the making: what the window's form and the player's page both ask of one."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from demesne.engine.action import Action
from demesne.engine.game import Game
from demesne.engine.planning import enqueue, queued, quote_draft, quote_drafts
from demesne.engine.rehearsal import Quoted
from demesne.engine.wording import write_order
from demesne.model import Order, Refusal


def missing(action: type[Action], args: dict[str, Any]) -> list[str]:
    return [name for name in action.params() if name not in args and name not in action.defaults()]


def next_target(action: type[Action], args: dict[str, Any]) -> str | None:
    """The first parameter still to be picked on the map."""
    return next((name for name in missing(action, args) if name in action.refs("provinces")), None)


def with_target(action: type[Action], args: dict[str, Any], name: str, province: int) -> dict[str, Any]:
    return {**args, name: [province] if getattr(action.params()[name], "many", False) else province}


def opening_values(game: Game, draft: Order) -> dict[str, Any]:
    """What a form starts with. A queued order has left out only the values that it meant to."""
    action = game.actions[draft.action]
    in_force = {} if draft.id else action.in_force(game, draft.regent, draft.args)
    return {**action.defaults(), **in_force, **draft.args}


def biddable(game: Game, action: type[Action]) -> list[str]:
    """The resources that a form asks a bid in."""
    own = action.with_bid is not Action.with_bid
    return [one.id for one in game.ruleset.resources if own or one.id in action.bids(game)]


def agents(game: Game, regent: int) -> list[int]:
    """The lieutenants who could carry out an order."""
    has_actions = game.ruleset.pools(game, game.world.regents[regent])
    return [one.id for one in game.world.characters.by("regent", regent) if has_actions]


def preludes(game: Game, draft: Order) -> list[Order]:
    """The order that must come before this one, if there is one and it goes without saying."""
    with suppress(Refusal):
        if first := game.action_of(draft).prelude(game, draft, queued(game, draft.regent)):
            return [Order(regent=draft.regent, action=first.id, args=first.to_args())]
    return []


def quote_with_preludes(game: Game, drafts: list[Order]) -> list[Quoted]:
    quoted = quote_drafts(game, drafts)
    for index, draft in enumerate(drafts):
        for first in () if quoted[index].quote.ok else preludes(game, draft):
            with game.world.trial():
                if enqueue(game, first).quote.ok:
                    order, quote = quote_draft(game, draft)
                    note = f'It comes with "{write_order(game, first)}", which takes an action.'
                    quoted[index] = Quoted(order, replace(quote, notes=(*quote.notes, note)))
    return quoted


def answers_to(game: Game, regent: int, effect: int) -> list[Order]:
    """The orders with which the regent could answer that offer or event."""
    return [
        Order(regent=regent, action=action.id, args=args)
        for action in game.actions.values()
        for args in action.answers_to(game, regent, effect)
    ]
