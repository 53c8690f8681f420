"""Who may take an action, and which of the turn's actions it uses."""

from demesne.engine import Action, Game, Pool, total
from demesne.model import Order, Refusal, Regent
from demesne.rules.classic.diplomacy.embassies import Embassy, embassy_of
from demesne.rules.classic.diplomacy.treaties import DIPLOMACY
from demesne.rules.classic.land.provinces import Agitate
from demesne.rules.classic.realm_actions import RealmAction
from demesne.rules.common.court.lieutenants import lieutenant_of
from demesne.rules.common.court.succession import require_living
from demesne.rules.common.economy.regency import classes_of
from demesne.rules.common.war.declarations import require_declaration, war_draws, war_pools
from demesne.rules.common.war.invading import Invade

_REGENTS_OWN = {"hire_lieutenant", "train", "coronation", "raise_bloodline", "name_heir", "swear_fealty"}


def pools(game: Game, regent: Regent) -> list[Pool]:
    found = [Pool("domain", "Domain action")]
    if "priest" in classes_of(game, regent):
        found.append(Pool("sermon", "Priest's extra agitation", per_round=False))
    lieutenants = game.world.characters.by("regent", regent.id)
    found += [Pool(f"lieutenant-{one.id}", f"Action for {one.name}", shown=False) for one in lieutenants]
    if lieutenants:
        found.append(Pool("lieutenant", "Lieutenant's domain action", per_round=False))
    found += [
        Pool(
            f"embassy-{embassy.partner}",
            f"Diplomacy with {game.regent_name(embassy.partner)}",
            per_round=False,
            shown=False,
        )
        for embassy in Embassy.all(game, regent=regent.id)
    ]
    return found + war_pools(game, regent)


def draws(game: Game, order: Order, action: Action) -> list[tuple[str, ...]]:
    admit_kind(game, order, action)
    if isinstance(action, Invade) and action.needs_own_action(game, order):
        return [("domain",)]
    if in_war := war_draws(game, order, action):
        return in_war
    if action.kind == "free":
        return [()]
    if order.agent is not None:
        own, cost = f"lieutenant-{order.agent}", total(game.terms(action).cost, getattr(action, "cost", {}))
        return [(own,) if action.kind == "character" and "regency" not in cost else ("lieutenant", own)]
    if isinstance(action, Agitate) and not order.realm:
        return [("sermon",), ("domain",)]
    if action.kind == DIPLOMACY:
        return [*((f"embassy-{partner}",) for partner in action.named("regents")), ("domain",)]
    return [("domain",)]


def admit(game: Game, order: Order, action: Action) -> None:
    admit_kind(game, order, action)
    require_declaration(game, order, action)
    if action.kind == DIPLOMACY and not game.world.regents[order.regent].court:
        raise Refusal("Diplomacy needs a court: set one first.")
    for partner in action.named("regents"):
        if f"embassy-{partner}" in order.slots:
            embassy_of(game, order.regent, partner)


def admit_kind(game: Game, order: Order, action: Action) -> None:
    """The bars that no earlier order can lift."""
    require_living(game, order, action)
    if order.realm and not isinstance(action, RealmAction):
        raise Refusal(f"{action.name} cannot be a realm action.")
    if order.agent is None:
        return
    lieutenant_of(game, order.regent, order.agent)
    if order.realm:
        raise Refusal("A lieutenant cannot take a realm action.")
    if action.id in _REGENTS_OWN:
        raise Refusal(f"{action.name} is for the regent alone.")
    if "regency" in order.bid:
        raise Refusal("No regency can be bid on a lieutenant's action.")
