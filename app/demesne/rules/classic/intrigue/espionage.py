"""Spies and false flags."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from demesne.engine import Action, Attempt, Choice, Game, Quote, Ref, Text
from demesne.engine.boons import ask_reward
from demesne.engine.knowledge import learn
from demesne.model import Holding, Order, Province, Refusal, Route
from demesne.rules.classic.checks import d20
from demesne.rules.common.court.succession import Heir, require_alive
from demesne.rules.common.economy.trade import routes_at
from demesne.rules.common.intrigue.findings import (
    of_dealings,
    of_effects,
    of_holdings,
    of_routes,
    of_treasury,
    of_units,
)
from demesne.rules.common.land.holdings import holdings_in, land
from demesne.rules.common.land.random_events import start_trouble, strike_at
from demesne.rules.common.land.stances import Stance
from demesne.rules.common.local import Local
from demesne.rules.common.refusals import require_other
from demesne.rules.common.vocabulary import OtherRegent, OwnUnits, ProvinceRef
from demesne.rules.common.war.troops import own_units


class SpyOnProvince(Local, frozen=True):
    id = "spy_on_province"
    name = "Spy on Province"
    help = (
        "Always learn its open holdings; on 10, its trade routes; on 20, its secret holdings and smuggling."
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
        note = f"Secrets come out on {terms.whole('margin_for_secrets')} more than the trade routes need."
        return Quote(terms.cost, d20(terms.target), notes=(note,))

    def apply(self, game: Game, attempt: Attempt) -> str:
        routes = [route for route in routes_at(game, self.province) if route.regent != attempt.regent]
        found = [*of_routes(game, (route for route in routes if not route.secret))] or [
            "It has no open trade route"
        ]
        if attempt.outcome.margin < game.terms(self).whole("margin_for_secrets"):
            return self._report(game, attempt.regent, found)
        holdings = [h for h in holdings_in(game, self.province) if h.secret and h.regent != attempt.regent]
        secrets = [*of_holdings(game, holdings, secret_levels=False)]
        secrets += ["Someone runs a smuggling route" for route in routes if route.secret]
        return self._report(
            game, attempt.regent, found + (secrets or ["It hides nothing"]), [*holdings, *routes]
        )

    def fail(self, game: Game, attempt: Attempt) -> str:
        return self._report(game, attempt.regent, [])

    def _report(self, game: Game, spy: int, found: list[str], secrets: Sequence[Holding | Route] = ()) -> str:
        holdings = of_holdings(
            game, (holding for holding in holdings_in(game, self.province) if not holding.secret)
        )
        learn(game, spy, "Spies in", [*holdings, *found], province=self.province, secrets=secrets)
        return "The spies bring their report."

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return not province.sea


_AIMS = {
    "spying": "Spying",
    "intrigue": "Intrigue",
    "corruption": "Corruption",
    "assassination": "Assassination",
}


class Espionage(Action, frozen=True):
    id = "espionage"
    name = "Espionage"
    help = "Learn a regent's affairs, stir up an event in their capital, or try a plot for the GM to judge."
    wordings = (
        "Espionage against|on {target} [for {aim}]",
        "Espionage against|on {target} : {plot}",
        "Spy on [regent] {target}",
    )
    example = "Espionage against Duke for intrigue, bid 5 GB"
    group = "Secrets"
    icon = "incognito"
    on = "regent"

    target: OtherRegent
    aim: Annotated[str, Choice.of("Aim", _AIMS)] = "spying"
    plot: Annotated[str, Text("Or another plot")] = ""

    def quote(self, game: Game, order: Order) -> Quote:
        require_other(order, self.target)
        if self.aim != "spying":
            if self.plot:
                raise Refusal("Choose an aim or describe a plot, not both.")
            require_alive(game.world.regents[self.target])
            self._seat(game)
        return Quote(game.terms(self).cost, d20(game.terms(self).target))

    def apply(self, game: Game, attempt: Attempt) -> str:
        spy, target = game.regent_name(attempt.regent), game.regent_name(self.target)
        if self.plot:
            question = f"{spy}'s plot against {target} succeeds: {self.plot}. What comes of it?"
            reward = ask_reward(game, question, None, "It takes effect")
            return f"The plot succeeds. {reward.grant(game, attempt.regent, self.plot, None)}"
        if self.aim == "spying":
            learn(game, attempt.regent, "Spies on", self._affairs(game), about=self.target)
            return "The spies bring their report."
        is_deadly = self.aim == "assassination"
        if is_deadly and strike_at(game, self.target, game.terms(self).whole("death_percent")):
            return f"{target} is dead."
        start_trouble(game, self.target, self._seat(game), self.aim)
        return f"{target} {'survives the blow, and ' * is_deadly}must now answer it."

    def _seat(self, game: Game) -> int:
        target = game.world.regents[self.target]
        seats = [target.capital, *(province.id for province in game.world.provinces.by("ruler", target.id))]
        if not (seat := next(filter(None, seats), None)):
            raise Refusal(f"{target.name} has no capital.")
        return seat

    def _affairs(self, game: Game) -> Iterator[str]:
        target = game.world.regents[self.target]
        yield from of_treasury(game, target.id)
        yield f"The bloodline is {target.bloodline}"
        yield from of_dealings(game, target.id)
        yield from of_effects(game, [*Heir.all(game, regent=target.id), *Stance.all(game, regent=target.id)])
        yield from of_units(
            game, (unit for unit in game.world.units.by("regent", target.id) if "flag" in unit.traits)
        )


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
