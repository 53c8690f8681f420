"""Giving up what costs upkeep or takes up room: holdings, castles, walls, buildings, roads and routes."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from demesne.engine.action import Attempt, Spot
from demesne.engine.belongings import told_as_one
from demesne.engine.effects import ActiveEffect
from demesne.engine.game import Game
from demesne.engine.params import Args, Choice, Ref
from demesne.model import Order, Province, Refusal
from demesne.model.names import fold
from demesne.rules.common.ending import Ending
from demesne.rules.common.land.buildings import Building
from demesne.rules.common.land.holdings import destroy_holding, holding_of, holdings_in, ruled_by
from demesne.rules.common.land.roads import between
from demesne.rules.common.local import Local
from demesne.rules.common.magic.ley_lines import LEY, collapse
from demesne.rules.common.vocabulary import FromRef, OwnHoldingType, ProvinceRef, ToRef
from demesne.rules.common.war.territory import castellan, holder


class GiveUp(Local, frozen=True):
    kind = "free"
    group = "Works"

    def gives_up(self, game: Game, regent: int) -> bool:
        return True


class DisbandHolding(GiveUp, frozen=True):
    id = "disband_holding"
    name = "Disband Holding"
    help = "Give up a holding, with its income and its share of the upkeep."
    wordings = ("Disband|Abandon [my] {type} [holding] in|at [province] {province}",)
    example = "Disband guild in Alder"
    news = "{regent} gives up the {type} holding in {province}."
    group = "Holdings"
    icon = "flag-remove"

    province: ProvinceRef
    type: OwnHoldingType

    def require(self, game: Game, order: Order) -> None:
        holding_of(game, order.regent, self.province, self.type)

    def apply(self, game: Game, attempt: Attempt) -> str:
        destroy_holding(game, holding_of(game, attempt.regent, self.province, self.type))
        return "Disbanded."

    def is_public(self, game: Game, order: Order) -> bool:
        return not holding_of(game, order.regent, self.province, self.type).secret


class RazeCastle(GiveUp, frozen=True):
    id = "disband_castle"
    name = "Disband Castle"
    help = "Pull down a castle of yours, and stop paying for it."
    wordings = ("Disband|Raze [the] castle in|at {province}",)
    example = "Disband castle in Alder"
    news = "{regent} pulls down the castle in {province}."
    icon = "wall"
    public = True

    province: ProvinceRef

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return bool(province.castle) and province.ruler == regent

    def require(self, game: Game, order: Order) -> None:
        province = ruled_by(game, order.regent, self.province)
        if castellan(game, province) != order.regent:
            raise Refusal(f"{game.regent_name(order.regent)} holds no castle in {province.name}.")

    def apply(self, game: Game, attempt: Attempt) -> str:
        game.world.update(game.world.provinces[self.province], castle=0)
        return "It is pulled down."


class RazeWalls(GiveUp, frozen=True):
    id = "disband_walls"
    name = "Disband Walls"
    help = "Pull down the walls of a fortified holding of yours, and stop paying for them."
    wordings = ("Disband|Raze [the] walls|wall|fortification of [my] {type} [holding] in|at {province}",)
    example = "Disband walls of guild in Alder"
    icon = "wall"

    province: ProvinceRef
    type: OwnHoldingType

    def require(self, game: Game, order: Order) -> None:
        if not holding_of(game, order.regent, self.province, self.type).fortified:
            raise Refusal("That holding has no walls.")

    def apply(self, game: Game, attempt: Attempt) -> str:
        game.world.update(holding_of(game, attempt.regent, self.province, self.type), fortified=0)
        return "They are pulled down."

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return any(one.fortified and one.regent == regent for one in holdings_in(game, province.id))


def _own_titles(game: Game, regent: int, args: Args) -> list[str]:
    return [one.title or one.name for one in Building.all(game, regent=regent, province=args.get("province"))]


class RazeBuilding(Ending, frozen=True):
    id = "disband_building"
    name = "Disband Building"
    help = "Pull down a building or palace of yours."
    wordings = ("Disband|Raze building {title} in|at {province}",)
    example = "Disband building library in Alder"
    kind = "free"
    group = "Works"
    icon = "bank-remove"
    nothing_to_end = "{regent} has no building called {title} there."

    province: ProvinceRef
    title: Annotated[str, Choice.of("Building", {}, open=True, among=_own_titles, spread=True)]

    def gives_up(self, game: Game, regent: int) -> bool:
        return True

    def ending(self, game: Game, regent: int) -> Sequence[ActiveEffect]:
        here = Building.all(game, regent=regent, province=self.province)
        return [one for one in here if fold(one.title or one.name) == fold(self.title)][:1]


class RazeRoad(GiveUp, frozen=True):
    id = "disband_road"
    name = "Disband Road"
    help = "Tear up the road, or pull down the bridge, on a border of a province that you rule."
    wordings = (
        "Disband|Raze [the] {way} from {start} to {end}",
        "Disband|Raze [the] {way} between {start} and {end}",
    )
    example = "Disband road from Alder to Birch"
    news = "{regent} tears up the {way} from {start} to {end}."
    icon = "road-variant"
    on = "border"
    public = True

    start: FromRef
    end: ToRef
    way: Annotated[str, Choice.of("What", {"road": "Road", "bridge": "Bridge"}, spread=True)]

    def require(self, game: Game, order: Order) -> None:
        if not getattr(game.world.border(self.start, self.end), self.way):
            raise Refusal(f"There is no {self.way} {between(game, self.start, self.end)}.")
        if order.regent not in (holder(game.world.provinces[id]) for id in (self.start, self.end)):
            raise Refusal(f"{game.regent_name(order.regent)} holds neither side of that border.")

    def apply(self, game: Game, attempt: Attempt) -> str:
        game.world.set_border(self.start, self.end, **{self.way: False})
        return "It is gone."

    @classmethod
    def offers(cls, game: Game, regent: int, spot: Spot | None) -> Iterator[dict[str, Any]]:
        for args in super().offers(game, regent, spot):
            if not args or getattr(game.world.border(args["start"], args["end"]), args["way"]):
                yield args


def _own_routes(game: Game, regent: int, args: Args) -> list[int]:
    routes = game.world.routes
    ends = [one.province for one in game.world.holdings.by("regent", regent) if one.type == "guild"]
    joint = (
        route
        for end in ends
        for route in routes.by("end", end)
        if regent in game.ruleset.traders(game, route)
    )
    return sorted({route.id for route in (*routes.by("regent", regent), *joint)})


class CloseRoute(GiveUp, frozen=True):
    id = "close_route"
    name = "Close Route"
    help = "Give up a trade route in which you have a part, or a ley line."
    wordings = (
        "Close|Discontinue|Drop|Abandon [my|the] [trade] route {route}",
        "Close|Drop|Disband [my|the] ley line {route}",
    )
    example = "Close route 1"
    news = "{regent} closes the trade route from {route}."
    group = "Trade"
    icon = "close-octagon-outline"
    on = "regent"

    route: Annotated[int, Ref("Route", "routes", among=_own_routes)]

    def require(self, game: Game, order: Order) -> None:
        if self.route not in _own_routes(game, order.regent, {}):
            raise Refusal(f"{game.regent_name(order.regent)} has no part in such a route.")

    def apply(self, game: Game, attempt: Attempt) -> str:
        route = game.world.routes[self.route]
        if route.kind == LEY:
            collapse(game, route, "it is given up")
        else:
            text = f"{game.regent_name(attempt.regent)} closes the route from {game.route_ends(route)}."
            partners = set(game.ruleset.traders(game, route)) - {attempt.regent}
            with told_as_one(game, "route_lost", text, regent=attempt.regent, concerns=partners):
                game.world.remove(route)
        return "Closed."

    def is_public(self, game: Game, order: Order) -> bool:
        return not game.world.routes[self.route].secret
