"""The secrets that a regent has found out."""

from typing import Annotated

from demesne.engine import Game, Ongoing, Ref
from demesne.model import Holding, Refusal, Route, World
from demesne.rules.common.land.holdings import find_holding
from demesne.rules.common.vocabulary import HoldingType, ProvinceRef, RegentRef


class KnownHolding(Ongoing, frozen=True, kw_only=True):
    kind = "known_holding"
    name = "Secret holding found"
    intelligence = True

    regent: RegentRef
    province: ProvinceRef
    owner: Annotated[int, Ref("Owner", "regents")]
    type: HoldingType

    def describe(self, game: Game) -> str:
        where = game.province_name(self.province)
        return f"Knows of {game.regent_name(self.owner)}'s secret {self.type} in {where}"


class KnownRoute(Ongoing, frozen=True, kw_only=True):
    kind = "known_route"
    name = "Hidden route found"
    intelligence = True

    regent: RegentRef
    province: ProvinceRef
    route: int = 0
    """Not a reference: the finder does not hear when the route ends."""
    ley: bool = False

    def describe(self, game: Game) -> str:
        what = "ley line" if self.ley else "smuggling route"
        return f"Knows of a {what} in {game.province_name(self.province)}"


def knows_holding(game: Game, regent: int, holding: Holding) -> bool:
    if not holding.secret or holding.regent == regent:
        return True
    found = KnownHolding.all(game, regent=regent, province=holding.province)
    return any((known.owner, known.type) == (holding.regent, holding.type) for known in found)


def knows_route(game: Game, regent: int, route: Route) -> bool:
    is_open = not route.secret or route.regent == regent
    return is_open or any(known.route == route.id for known in KnownRoute.all(game, regent=regent))


def learn_holding(game: Game, regent: int, holding: Holding) -> None:
    if not knows_holding(game, regent, holding):
        KnownHolding(regent=regent, province=holding.province, owner=holding.regent, type=holding.type).save(
            game
        )


def learn_route(game: Game, regent: int, route: Route, province: int) -> None:
    if not knows_route(game, regent, route):
        KnownRoute(regent=regent, province=province, route=route.id, ley=route.kind == "ley").save(game)


def rival_holding(game: Game, regent: int, owner: int, province: int, type: str) -> Holding:
    """Another's holding. The refusal is the same whether there is none or it has not been found."""
    if owner == regent:
        raise Refusal("Choose another regent's holding.")
    holding = find_holding(game, owner, province, type)
    if holding and knows_holding(game, regent, holding):
        return holding
    raise Refusal(f"{game.regent_name(owner)} has no known {type} holding in {game.province_name(province)}.")


def show_discoveries(game: Game, viewer: int | None, view: World) -> None:
    """Add the secret holdings found, without their levels, and the ley lines."""
    if viewer is None:
        return
    for known in KnownHolding.all(game, regent=viewer):
        holding = find_holding(game, known.owner, known.province, known.type)
        if holding and holding.id not in view.holdings:
            view.put(
                Holding(
                    id=holding.id, province=known.province, regent=known.owner, type=known.type, secret=True
                )
            )
    for line in KnownRoute.all(game, regent=viewer):
        if line.ley and (route := game.world.routes.get(line.route)):
            view.put(route)
