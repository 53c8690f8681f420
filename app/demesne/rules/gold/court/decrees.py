"""Decrees, all of which need a law holding."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Annotated, Any

from demesne.engine import Action, ActiveEffect, Amount, Attempt, Dice, Game, Quote, Ref, Text, amounts
from demesne.engine.boons import Reward, reward_in
from demesne.engine.conditions import given_before
from demesne.engine.params import Args
from demesne.model import Order, Refusal
from demesne.rules.common.ending import Ending
from demesne.rules.common.land.holdings import ruled_by, working_level
from demesne.rules.common.land.loyalty import shift_loyalty
from demesne.rules.common.local import InRuledLand
from demesne.rules.common.refusals import require_text
from demesne.rules.common.vocabulary import AnyProvince, ProvinceRef, in_gold
from demesne.rules.gold.economy.trade import (
    TRADE,
    Edict,
    Suppression,
    Tariff,
    cannot_suppress,
    charter_of,
    parties,
)
from demesne.rules.gold.land.random_events import settle_troubles


def require_law(game: Game, regent: int, province: int | None) -> None:
    if province is None:
        places = [holding.province for holding in game.world.holdings.by("regent", regent)]
        if not any(working_level(game, regent, place, "law") for place in places):
            raise Refusal("A decree needs a working law holding.")
    elif not working_level(game, regent, province, "law"):
        raise Refusal(f"A decree needs a working law holding in {game.province_name(province)}.")


class Decree(Action, frozen=True):
    id = "decree"
    name = "Decree"
    help = (
        "Set your servants any task in your own domain. It needs a working law holding, and the GM rules on"
        " what comes of it."
    )
    wordings = ("Decree [in|at {province}] : {what}", "Decree that {what}")
    example = "Decree in Alder: a curfew at dusk"
    group = "Decrees"
    icon = "script-text"
    on = "regent"

    what: Annotated[str, Text("What")]
    province: AnyProvince = None

    def quote(self, game: Game, order: Order) -> Quote:
        require_law(game, order.regent, self.province)
        require_text(self.what, "Say what is decreed.")
        return Quote(game.terms(self).cost, notes=("The GM rules on the outcome.",))

    def apply(self, game: Game, attempt: Attempt) -> str:
        effective = "It takes effect"
        options = (
            effective,
            f"{effective} and raises gold",
            "It comes to nothing",
            f"{effective} and gives more",
        )
        question = f"{game.regent_name(attempt.regent)} decrees: {self.what}"
        with game.ruling(question, self.province) as form:
            choice = form.choose(options)
            raised = form.number("How much gold does the decree raise?", 1) if choice == 1 else 0
            reward = Reward(is_granted=choice != 2, words=f"{options[choice]}. {form.note}".strip())
            if choice == 3:
                reward = reward_in(game, form, effective)
        game.receive(attempt.regent, amounts(gold=raised), "Raised by decree")
        if reward.is_granted and self.province:
            settle_troubles(game, attempt.regent, self.province, "decree")
        return reward.grant(game, attempt.regent, self.what, self.province)


class SeizeAssets(InRuledLand, frozen=True):
    id = "seize_assets"
    name = "Seize Assets"
    help = "Decree a confiscation in a province that you rule. It raises gold and costs a step of loyalty."
    wordings = ("Seize assets in|at [province] {province}",)
    example = "Seize assets in Alder"
    group = "Decrees"
    icon = "hand-coin"

    province: ProvinceRef

    def dice(self, game: Game, regent: int) -> Dice:
        level = min(
            working_level(game, regent, self.province, "law"), game.world.provinces[self.province].level
        )
        return Dice(1, max(level, 1), game.terms(self).whole("bonus"))

    def quote(self, game: Game, order: Order) -> Quote:
        province = ruled_by(game, order.regent, self.province)
        require_law(game, order.regent, self.province)
        if province.occupier or not province.loyalty:
            raise Refusal(f"{province.name} is {'occupied' if province.occupier else 'rebellious'}.")
        if any(other.args == order.args for other in given_before(game, order)):
            raise Refusal("A province's assets can be seized only once a turn.")
        return Quote(game.terms(self).cost, notes=(f"Raises {self.dice(game, order.regent)} gold.",))

    def apply(self, game: Game, attempt: Attempt) -> str:
        gold = game.roll(self.dice(game, attempt.regent), "seizure")
        game.receive(attempt.regent, amounts(gold=gold), f"Seized in {game.province_name(self.province)}")
        shift_loyalty(game, self.province, -1)
        return f"It raises {in_gold(game, gold)}, and loyalty falls."


def _passing_routes(game: Game, regent: int, args: Args) -> list[int]:
    province = args.get("province")
    if province is None:
        return [route.id for route in game.world.routes]
    if not working_level(game, regent, province, "law"):
        return []
    charters = ((route, charter_of(game, route)) for route in game.world.routes)
    return [r.id for r, charter in charters if province in charter.path and parties(r, charter) != [regent]]


class RouteDecree(Action, frozen=True):
    group = "Decrees"
    public = True

    province: ProvinceRef
    route: Annotated[int, Ref("Route", "routes", among=_passing_routes, spread=True)]

    def quote(self, game: Game, order: Order) -> Quote:
        route = game.world.routes[self.route]
        charter = charter_of(game, route)
        require_law(game, order.regent, self.province)
        if self.province not in charter.path:
            raise Refusal(f"That route does not pass through {game.province_name(self.province)}.")
        if parties(route, charter) == [order.regent]:
            raise Refusal(f"That route is {game.regent_name(order.regent)}'s alone.")
        return Quote(game.terms(self).cost, path=charter.path)

    def replace_earlier(self, game: Game, regent: int, kind: type[Edict]) -> None:
        for edict in kind.all(game, regent=regent, province=self.province):
            if edict.route == self.route:
                edict.end(game)


class TaxRoute(RouteDecree, frozen=True):
    id = "tax_route"
    name = "Tax Trade Route"
    help = "Take gold each turn from a route that passes your law holding: up to 5 for each domain in it."
    wordings = (
        "Tax [trade] route {route} in|at [province] {province} for|at {gold} gold|GB",
        "Tax [trade] route {route} [for|at] {gold} gold|GB in|at [province] {province}",
    )
    example = "Tax route 1 in Birch for 2 gold"
    news = "{regent} taxes the trade route from {route} at {gold} gold in {province}."
    icon = "cash-plus"

    gold: Annotated[Decimal, Amount("Gold a turn", 1)]

    @classmethod
    def in_force(cls, game: Game, regent: int, args: dict[str, Any]) -> dict[str, Any]:
        levied = Tariff.all(game, regent=regent, province=args.get("province"))
        return next(
            (
                {"route": one.route, "gold": one.gold}
                for one in levied
                if args.get("route", one.route) == one.route
            ),
            {},
        )

    def quote(self, game: Game, order: Order) -> Quote:
        quote, route = super().quote(game, order), game.world.routes[self.route]
        most = game.figures[TRADE].highest_tax * len(parties(route, charter_of(game, route)))
        if self.gold > most:
            raise Refusal(f"The tax on this route can be at most {in_gold(game, most)}.")
        return quote

    def apply(self, game: Game, attempt: Attempt) -> str:
        self.replace_earlier(game, attempt.regent, Tariff)
        Tariff(regent=attempt.regent, province=self.province, route=self.route, gold=self.gold).save(game)
        return "The tax is levied from next month."


class SuppressRoute(RouteDecree, frozen=True):
    id = "suppress_route"
    name = "Suppress Trade Route"
    help = (
        "Stop a route that crosses a province that you rule. Your law there must be at least the level of "
        "the guild that opened it."
    )
    wordings = ("Suppress [trade] route {route} in|at [province] {province}",)
    example = "Suppress route 1 in Birch"
    news = "{regent} suppresses the trade route from {route} in {province}."
    icon = "cancel"

    def quote(self, game: Game, order: Order) -> Quote:
        quote = super().quote(game, order)
        if reason := cannot_suppress(game, order.regent, self.province, game.world.routes[self.route]):
            raise Refusal(reason)
        return quote

    def apply(self, game: Game, attempt: Attempt) -> str:
        self.replace_earlier(game, attempt.regent, Suppression)
        Suppression(regent=attempt.regent, province=self.province, route=self.route).save(game)
        return "The route is stopped."


def _decreed_routes(game: Game, regent: int, args: Args) -> list[int]:
    return sorted({edict.route for edict in Edict.all(game, regent=regent, province=args.get("province"))})


class Repeal(Ending, frozen=True):
    id = "repeal"
    name = "Repeal Decree"
    help = "Stop taxing or suppressing a trade route."
    wordings = ("Repeal [the] [decree|decrees|tax] on [trade] route {route} in|at [province] {province}",)
    example = "Repeal decree on route 1 in Birch"
    news = "{regent} frees the trade route from {route} in {province}."
    kind = "free"
    group = "Decrees"
    icon = "script-text-outline"
    public = True
    nothing_to_end = "{regent} has no decree on that route there."

    province: ProvinceRef
    route: Annotated[int, Ref("Route", "routes", among=_decreed_routes, spread=True)]

    def ending(self, game: Game, regent: int) -> Sequence[ActiveEffect]:
        return [e for e in Edict.all(game, regent=regent, province=self.province) if e.route == self.route]
