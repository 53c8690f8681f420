"""Spies and false flags."""

from collections.abc import Sequence
from typing import Annotated

from demesne.engine import Action, Attempt, Game, Quote, Ref
from demesne.engine.knowledge import learn
from demesne.model import Holding, Order, Province, Route
from demesne.rules.classic.checks import d20
from demesne.rules.common.economy.trade import routes_at
from demesne.rules.common.intrigue.findings import (
    of_holdings,
    of_routes,
    of_troops_in,
)
from demesne.rules.common.land.holdings import holdings_in, land
from demesne.rules.common.local import Local
from demesne.rules.common.vocabulary import OwnUnits, ProvinceRef
from demesne.rules.common.war.troops import own_units


class SpyOnProvince(Local, frozen=True):
    id = "spy_on_province"
    name = "Spy on Province"
    help = (
        "Learn a province's open holdings and troops whatever the roll. A total of 10 also shows its trade"
        " routes, and 20 its secret holdings and smuggling."
    )
    wordings = (
        "Spy on|in [the] province [of] {province}",
        "Espionage in|province {province}",
        "Spy in {province}",
    )
    example = "Spy on province Birch, bid 3 GB"
    group = "Secrets"
    icon = "incognito"

    province: ProvinceRef

    def quote(self, game: Game, order: Order) -> Quote:
        land(game, self.province)
        terms = game.terms(self)
        note = (
            "Its open holdings are learned whatever the roll. A success shows its trade routes, "
            f"and one by {terms.whole('margin_for_secrets')} or more its secrets."
        )
        return Quote(terms.cost, d20(terms.target), notes=(note,))

    def apply(self, game: Game, attempt: Attempt) -> str:
        routes = [route for route in routes_at(game, self.province) if route.regent != attempt.regent]
        found = [*of_routes(game, (route for route in routes if not route.secret))] or [
            "No other regent has an open trade route there"
        ]
        if attempt.outcome.margin < game.terms(self).whole("margin_for_secrets"):
            return self._report(game, attempt.regent, found)
        holdings = [h for h in holdings_in(game, self.province) if h.secret and h.regent != attempt.regent]
        secrets = [*of_holdings(game, holdings, secret_levels=False)]
        secrets += ["Someone runs a smuggling route" for route in routes if route.secret]
        return self._report(
            game,
            attempt.regent,
            found + (secrets or ["The spies find no secret holding and no smuggling"]),
            [*holdings, *routes],
        )

    def fail(self, game: Game, attempt: Attempt) -> str:
        self._report(game, attempt.regent, [])
        return "The spies learn of its open holdings, but of nothing more."

    def _report(self, game: Game, spy: int, found: list[str], secrets: Sequence[Holding | Route] = ()) -> str:
        holdings = of_holdings(
            game, (holding for holding in holdings_in(game, self.province) if not holding.secret)
        )
        troops = of_troops_in(game, spy, self.province)
        learn(game, spy, "Spies in", [*holdings, *troops, *found], province=self.province, secrets=secrets)
        return "The spies bring their report."

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return not province.sea


class FalseFlag(Action, frozen=True):
    id = "false_flag"
    name = "False Flag"
    help = "Make units seem to be another regent's, until they fight or you flag them as your own."
    wordings = (
        "Flag unit|units|ship|ships {units} as {colours}",
        "Flag unit|units|ship|ships {units} as {colours}'s",
    )
    example = "Flag unit 1 as Duke"
    kind = "free"
    group = "Secrets"
    icon = "flag-outline"
    on = "units"

    units: OwnUnits
    colours: Annotated[int, Ref("In the colours of", "regents")]

    def require(self, game: Game, order: Order) -> None:
        own_units(game, order.regent, self.units)

    def apply(self, game: Game, attempt: Attempt) -> str:
        for unit in own_units(game, attempt.regent, self.units):
            game.set_traits(unit, flag=None if self.colours == attempt.regent else self.colours)
        return f"They show {game.regent_name(self.colours)}'s colours."
