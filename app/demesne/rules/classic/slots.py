"""How many actions a regent has."""

from demesne.engine import Action, Game, Pool
from demesne.model import Order, Refusal, Regent
from demesne.rules.classic.provinces import Agitate
from demesne.rules.common.regency import classes_of
from demesne.rules.common.war import war_draws, war_pools


def pools(game: Game, regent: Regent) -> list[Pool]:
    found = [Pool("domain", "Domain action")]
    if "priest" in classes_of(game, regent):
        found.append(Pool("sermon", "Free agitation", per_round=False))
    return found + war_pools(game, regent)


def draws(game: Game, order: Order, action: Action) -> list[tuple[str, ...]]:
    if order.agent is not None or order.realm:
        raise Refusal("Only the regent can take this action, on one target.")
    if in_war := war_draws(game, order, action):
        return in_war
    if action.kind == "free":
        return [()]
    return [("sermon",), ("domain",)] if isinstance(action, Agitate) else [("domain",)]
