"""Loyalty, from 0 to 20, and agitating it."""

from collections.abc import Sequence
from typing import Annotated, Self

from msgspec import Meta

from demesne.engine import Attempt, FigureTable, Game, Modifier, Number, Quote, Section
from demesne.model import Holding, Order, Refusal
from demesne.rules.common.land import domain_actions
from demesne.rules.common.land.holdings import best_holding, land
from demesne.rules.common.land.loyalty import shift_loyalty
from demesne.rules.common.land.stances import holding_sways, interventions
from demesne.rules.common.local import InOwnDomain
from demesne.rules.d20.checks import dc, helping
from demesne.rules.d20.slots import RealmAction

SCALE = Number("Loyalty", 0, 20)


class Loyalty(FigureTable, frozen=True):
    agitators: tuple[str, ...]
    """The holding types that can agitate."""
    occupied: int
    """The most that a province has once it is occupied."""
    agitation: int
    margin_per_point: Annotated[int, Meta(ge=1)]
    """Agitation moves loyalty 1 further for each so many points of margin."""


LOYALTY = Section("loyalty", "Loyalty", Loyalty)


class Agitate(InOwnDomain, RealmAction, domain_actions.Agitate, frozen=True):
    help = "Move a province's loyalty, the further the better you roll. A priest's court can do it."

    def base(self, game: Game, regent: int) -> Holding | None:
        return best_holding(game, regent, self.province, *game.figures[LOYALTY].agitators)

    def quote(self, game: Game, order: Order) -> Quote:
        province, figures, terms = land(game, self.province), game.figures[LOYALTY], game.terms(self)
        base = self.base(game, order.regent)
        if base is None and not (province.ruler == order.regent and self.direction > 0):
            raise Refusal(
                f"{game.regent_name(order.regent)} has no holding that can agitate in {province.name}."
            )
        sways = holding_sways(game, self.province, *figures.agitators)
        sways = [one for one in sways if not base or one[:2] != (base.regent, base.type)]
        modifiers = [helping(base), Modifier("the province's level", -province.level)]
        modifiers += interventions(game, order, self, self.province, sways)
        note = (
            f"Moves loyalty by {figures.agitation}, and 1 more for each {figures.margin_per_point} of margin."
        )
        return Quote(terms.cost, dc(terms.target, modifiers), notes=(note,))

    def apply(self, game: Game, attempt: Attempt) -> str:
        figures = game.figures[LOYALTY]
        points = figures.agitation + attempt.outcome.margin // figures.margin_per_point
        return move_loyalty(game, self.province, points * self.direction)

    def is_public(self, game: Game, order: Order) -> bool:
        base = self.base(game, order.regent)
        return not (base and base.secret)

    def joins(self, game: Game, order: Order, others: Sequence[Self]) -> bool:
        places = [game.world.provinces.get(action.province) for action in (self, *others)]
        return order.realm and len({place.ruler for place in places if place}) == 1


def move_loyalty(game: Game, province: int, points: int) -> str:
    shift_loyalty(game, province, points)
    return f"Loyalty is now {game.world.provinces[province].loyalty}."
