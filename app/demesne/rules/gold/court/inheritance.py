"""Inheriting a domain, whose lieutenants may be more than a court can hold."""

from collections.abc import Iterator
from contextlib import contextmanager

from demesne.engine.action import Attempt
from demesne.engine.game import Game
from demesne.rules.common.court import succession
from demesne.rules.common.court.lieutenants import lose_lieutenant
from demesne.rules.gold.intrigue.moles import HireLieutenant
from demesne.rules.gold.land.holdings import end_baseless_contests


@contextmanager
def _within_limit(game: Game, late: int) -> Iterator[None]:
    """Those of the late regent's lieutenants for whom the heir has no room leave."""
    retinue = [one.id for one in game.world.characters.by("regent", late)]
    yield
    most = game.terms(HireLieutenant).whole("most")
    for one in filter(None, map(game.world.characters.get, reversed(retinue))):
        if one.regent != late and len(game.world.characters.by("regent", one.regent)) > most:
            text = f"{one.name} leaves: a domain can have at most {most} lieutenants."
            game.tell("lieutenant_left", text, regent=one.regent, about=[one], headline=True)
            lose_lieutenant(game, one)


def settle_inheritance(game: Game, regent: int) -> None:
    with _within_limit(game, regent):
        succession.settle_succession(game, game.world.regents[regent])
    if succession.is_dead(game.world.regents[regent]):
        end_baseless_contests(game, regent)


class ClaimDomain(succession.ClaimDomain, frozen=True):
    def apply(self, game: Game, attempt: Attempt) -> str:
        with _within_limit(game, self.predecessor):
            return super().apply(game, attempt)
