"""What ends with what it stood on: trade routes, ley lines, and the contests of a domain that is gone."""

from demesne.engine import Attempt, Game
from demesne.model import Character, Province, Regent
from demesne.rules.common.court import succession
from demesne.rules.common.court.succession import has_domain, is_dead
from demesne.rules.common.land.holdings import end_contest
from demesne.rules.common.war.territory import review_occupations
from demesne.rules.d20.economy import trade
from demesne.rules.d20.intrigue.spies import Agent
from demesne.rules.d20.magic import ley


def drop_lapsed(game: Game) -> None:
    """Whether it went to an order, a war or the GM's hand."""
    review_occupations(game)
    for regent in game.world.regents:
        if is_dead(regent) and not has_domain(game, regent.id):
            for holding in game.world.holdings.by("contested_by", regent.id):
                end_contest(game, holding)
    places = {link.province for link in trade.ChainLink.all(game)}
    for id in sorted(places | {end for route in game.world.routes for end in (route.start, route.end)}):
        _drop_lapsed_in(game, game.world.provinces[id])


def settle_succession(game: Game, regent: Regent) -> None:
    """Agents at a court that is no more come home, and are not lost with it."""
    if is_dead(regent) and not isinstance(succession.heir_of(game, regent.id), Character):
        for agent in Agent.all(game):
            if agent.target == regent.id:
                agent.come_home(game)
    succession.settle_succession(game, regent)


def aftermath(game: Game, attempt: Attempt) -> str:
    if province := game.world.provinces.get(game.action_of(attempt.order).where(game)):
        _drop_lapsed_in(game, province)
    return ""


def _drop_lapsed_in(game: Game, province: Province) -> None:
    trade.end_orphaned_trade(game, province)
    ley.end_orphaned_lines(game, province)


def seat_heir(game: Game, regent: Regent) -> None:
    succession.seat_heir(game, regent, settle_succession)
