"""What the docks show of a regent's trade, and what players are not shown."""

from collections.abc import Iterator

from demesne.engine import Game, Sheet
from demesne.model import Regent, Route, World
from demesne.rules.common.intrigue.knowledge import show_discoveries
from demesne.rules.common.vocabulary import in_gold
from demesne.rules.gold.court.adventure import Relic
from demesne.rules.gold.economy.trade import charter_of, earnings, problem_of, routes_of
from demesne.rules.gold.intrigue.surveys import Survey


def _route_row(game: Game, route: Route, regent: int) -> tuple[str, str]:
    charter = charter_of(game, route)
    gold = earnings(game, route, charter, regent)
    state = problem_of(game, route, charter) or f"{in_gold(game, gold)} a turn"
    return f"Route {game.route_ends(route)}", state


def regent_sheets(game: Game, regent: Regent) -> Iterator[Sheet]:
    if routes := routes_of(game, regent.id):
        yield Sheet("Trade", [_route_row(game, route, regent.id) for route in routes])


def hide_secrets(game: Game, viewer: int | None, view: World) -> None:
    """Strangers to a province know who holds what there, but not how much. Nobody knows of a curse."""
    for relic in Relic.all(game, regent=viewer) if viewer else ():
        view.update(view.effects[relic.id], params={"relic": relic.relic})
    show_discoveries(game, viewer, view)
    known = {survey.province for survey in Survey.all(game, regent=viewer)} if viewer else set()
    if viewer:
        known |= {holding.province for holding in game.world.holdings.by("regent", viewer)}
        known |= {province.id for province in game.world.provinces.by("ruler", viewer)}
    for holding in view.holdings:
        if holding.province not in known:
            view.update(holding, level=0, fortified=min(holding.fortified, 1), traits={"level_unknown": True})
        elif holding.secret:
            view.update(holding, level=game.world.holdings[holding.id].level)
