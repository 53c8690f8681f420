"""The five types of action, and how many of each a regent has.

Domain, realm and character actions all take the regent's month. Court actions come on top of it.
"""

from collections.abc import Sequence
from decimal import Decimal
from typing import Annotated, Self

from msgspec import Meta

from demesne.engine import Action, FigureTable, Game, Pool, Section
from demesne.engine.conditions import given_before
from demesne.model import Order, Refusal, Regent
from demesne.rules.common.bands import Band
from demesne.rules.common.court.lieutenants import actor
from demesne.rules.common.court.succession import require_living
from demesne.rules.common.economy.regency import classes_of
from demesne.rules.common.local import Local
from demesne.rules.common.war.declarations import WAR, require_declaration, war_draws, war_pools
from demesne.rules.common.war.invading import Invade
from demesne.rules.common.war.war_marches import March
from demesne.rules.d20.sequence import InSequence

ROUNDS = (1, 2, 3)
_REGENTS_OWN = {"hire_lieutenant", "coronation", "name_heir", "swear_fealty"}
DOMAIN, COURT, SEQUEL = ("domain",), ("court",), ("sequel",)


class Court(FigureTable, frozen=True):
    actions_per_level: Annotated[float, Meta(ge=0, le=10)]
    least_actions: Annotated[int, Meta(ge=0)]
    class_actions: dict[str, tuple[str, ...]]
    """The domain actions that a regent of each class may leave to the court."""
    decree_cost: dict[Band, Decimal]
    """By the court's level."""


COURT_FIGURES = Section("court", "Court", Court)


class RealmAction(Local, frozen=True):
    """A domain action that may take many targets at once. Each is still paid and rolled for."""

    kind = "realm"

    def joins(self, game: Game, order: Order, others: Sequence[Self]) -> bool:
        return order.realm


def court_actions(game: Game, regent: Regent) -> int:
    figures = game.figures[COURT_FIGURES]
    return max(int(regent.court * figures.actions_per_level), figures.least_actions)


def pools(game: Game, regent: Regent) -> list[Pool]:
    lieutenants = game.world.characters.by("regent", regent.id)
    return [
        Pool("domain", "Domain action"),
        Pool("court", "Court action", court_actions(game, regent)),
        *([Pool("lieutenant", "Lieutenant's domain action", per_round=False)] if lieutenants else []),
        *(Pool(f"lieutenant-{one.id}", f"Action for {one.name}") for one in lieutenants),
        *war_pools(game, regent),
        Pool("sequel", "Free action after another", 999, shown=False),
    ]


def draws(game: Game, order: Order, action: Action) -> list[tuple[str, ...]]:
    kinds = action_kinds(game, order, action)
    if order.realm and "realm" not in kinds:
        raise Refusal(f"{action.name} cannot be a realm action.")
    if order.agent is not None:
        return [_lieutenant_draw(game, order, action, kinds)]
    if order.realm:
        return [DOMAIN]
    if isinstance(action, Invade) and action.needs_own_action(game, order):
        return [DOMAIN]
    # A march into an enemy's land is a war move, but nothing else of the court's is.
    at_war = war_draws(game, order, action) if kinds != ("court",) or isinstance(action, March) else None
    if at_war == [(WAR,)]:
        return at_war
    if kinds == ("free",) and isinstance(action, InSequence) and action.follows(game, order):
        return [SEQUEL]
    if at_war:
        return at_war
    if kinds == ("court",) and action.gives_up(game, order.regent) and not _is_retry(game, order):
        return [COURT, SEQUEL]
    return list(dict.fromkeys({"free": (), "court": COURT}.get(kind, DOMAIN) for kind in kinds))


def admit(game: Game, order: Order, action: Action) -> None:
    require_living(game, order, action)
    actor(game, order)
    require_declaration(game, order, action)
    if isinstance(action, InSequence):
        action.require_arrival(game, order)


def action_kinds(game: Game, order: Order, action: Action) -> tuple[str, ...]:
    """The types that this order could be, cheapest first. An action with `kinds` decides for itself."""
    kinds: tuple[str, ...] = getattr(action, "kinds", (action.kind,))
    privileges = game.figures[COURT_FIGURES].class_actions
    classes = classes_of(game, game.world.regents[order.regent])
    return ("court", *kinds) if any(action.id in privileges.get(key, ()) for key in classes) else kinds


def _is_retry(game: Game, order: Order) -> bool:
    """A court with no action left can still drop a cost, but gets only one roll at it."""
    return any(earlier.args == order.args for earlier in given_before(game, order))


def _lieutenant_draw(game: Game, order: Order, action: Action, kinds: tuple[str, ...]) -> tuple[str, ...]:
    if order.realm:
        raise Refusal("A lieutenant cannot take a realm action.")
    if action.id in _REGENTS_OWN:
        raise Refusal(f"{action.name} is for the regent alone.")
    month = f"lieutenant-{actor(game, order).id}"
    if "character" in kinds:
        return (month,)
    if {"domain", "realm"} & set(kinds):
        return ("lieutenant", month)
    raise Refusal(f"{action.name} needs no lieutenant.")
