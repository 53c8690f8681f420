"""Death and succession, for rules that have neither lieutenants nor loyalty."""

from typing import Annotated

from msgspec import Meta

from demesne.engine import Game
from demesne.engine.action import Action, Attempt
from demesne.engine.figures import FigureTable, Section
from demesne.model import Order, Regent
from demesne.rules.common.court import succession
from demesne.rules.common.court.succession import Heir, is_dead, require_alive
from demesne.rules.common.land.stances import Stance
from demesne.rules.common.vocabulary import OtherRegent
from demesne.rules.ruins.land.welfare import shift_prosperity


class Vacancy(FigureTable, frozen=True):
    turns: Annotated[int, Meta(ge=0)]
    """How long a domain with no heir waits for a claimant."""
    prosperity: int
    """What each of those turns does to its provinces."""


VACANCY = Section(succession.SUCCESSION.key, "Succession", Vacancy)
"""It stands in for the shared section, of which only `turns` is read without lieutenants or loyalty."""


def settle_succession(game: Game, regent: Regent) -> None:
    if is_dead(regent):
        for stance in Stance.all(game, regent=regent.id):
            stance.end(game)
    succession.settle_succession(game, regent, _lose_prosperity)


def foresee_inheritance(game: Game, heir: int) -> None:
    """A domain passes before the first month, so the heir's orders can use it."""
    for named in Heir.all(game) if not game.world.clock.phase else ():
        if named.heir == heir:
            settle_succession(game, game.world.regents[named.regent])


def _lose_prosperity(game: Game, province: int) -> None:
    shift_prosperity(game, province, game.figures[VACANCY].prosperity)


class NameHeir(Action, frozen=True):
    id = succession.NameHeir.id
    name = "Name Heir"
    help = "Choose the regent who takes your domain when you die."
    wordings = (
        "Name {heir} as heir",
        "Name|Designate [regent] {heir} [as] [my] heir",
    )
    example = "Name Bensien as heir"
    kind = "free"
    icon = "account-child"
    on = "regent"

    heir: OtherRegent

    def require(self, game: Game, order: Order) -> None:
        succession.NameHeir(heir=self.heir).require(game, order)
        require_alive(game.world.regents[self.heir])

    def apply(self, game: Game, attempt: Attempt) -> str:
        return succession.NameHeir(heir=self.heir).apply(game, attempt)
