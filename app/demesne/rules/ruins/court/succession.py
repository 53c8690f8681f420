"""Death and succession, for rules that have neither lieutenants nor loyalty."""

from typing import Annotated

from msgspec import Meta

from demesne.engine import Game
from demesne.engine.action import Action, Attempt
from demesne.engine.figures import FigureTable, Section
from demesne.model import Order, Regent
from demesne.rules.common.court import succession
from demesne.rules.common.court.succession import Heir, Interregnum, has_domain, is_dead, require_alive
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
    if not _lies_vacant(game, regent):
        succession.settle_succession(game, regent)


def foresee_inheritance(game: Game, heir: int) -> None:
    """A domain passes before the first month, so the heir's orders can use it."""
    for named in Heir.all(game) if not game.world.clock.phase else ():
        if named.heir == heir:
            settle_succession(game, game.world.regents[named.regent])


def _lies_vacant(game: Game, regent: Regent) -> bool:
    """Play a season of waiting for a claimant, if this is one."""
    if not is_dead(regent) or not has_domain(game, regent.id) or succession.heir_of(game, regent.id):
        return False
    begun = Interregnum.all(game, regent=regent.id)
    vacancy = begun[0] if begun else Interregnum(regent=regent.id, since=game.turn).save(game)
    figures = game.figures[VACANCY]
    if game.turn - vacancy.since >= figures.turns:
        return False
    game.pay(regent.id, {"regency": game.funds(regent.id, "regency")}, "Died with the regent")
    for province in game.world.provinces.by("ruler", regent.id):
        shift_prosperity(game, province.id, figures.prosperity)
    game.tell("succession", f"{vacancy.describe(game)}.", regent=regent.id, public=True, headline=True)
    return True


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
