"""Contests, embargoes, routes and lines end when what they stood on is gone."""

from demesne.engine import Attempt, Game
from demesne.model import Province
from demesne.rules.common.war.territory import review_occupations
from demesne.rules.d20.economy import trade
from demesne.rules.d20.economy.embargo import end_broken_embargo
from demesne.rules.d20.economy.services import end_orphaned_services
from demesne.rules.d20.land.provinces import end_lapsed_contests
from demesne.rules.d20.magic import ley


def drop_lapsed(game: Game) -> None:
    """End what has lost its footing, whether to an order, a war or the GM's hand."""
    world = game.world
    review_occupations(game)
    places = {effect.province for effect in world.effects if effect.province}
    places |= {end for route in world.routes for end in (route.start, route.end)}
    for id in sorted(places):
        _drop_lapsed_in(game, world.provinces[id])


def aftermath(game: Game, attempt: Attempt) -> str:
    if province := game.world.provinces.get(game.action_of(attempt.order).where(game)):
        _drop_lapsed_in(game, province)
    return ""


def _drop_lapsed_in(game: Game, province: Province) -> None:
    end_lapsed_contests(game, province)
    end_broken_embargo(game, province)
    end_orphaned_services(game, province)
    trade.end_orphaned_trade(game, province)
    ley.end_orphaned_lines(game, province)
