"""Spies and false flags."""

from collections.abc import Iterator
from typing import Annotated

from demesne.engine import Action, Attempt, Choice, Game, Ongoing, Quote, Ref, Text
from demesne.model import Order, Province, Refusal
from demesne.rules.classic.checks import d20
from demesne.rules.common.economy.trade import routes_at
from demesne.rules.common.intrigue.knowledge import learn_holding, learn_route
from demesne.rules.common.land.holdings import holdings_in, land
from demesne.rules.common.land.random_events import Trouble
from demesne.rules.common.local import Local
from demesne.rules.common.refusals import require_other
from demesne.rules.common.traits import set_traits
from demesne.rules.common.vocabulary import AnyProvince, OtherRegent, OwnUnits, ProvinceRef, RegentRef
from demesne.rules.common.war.troops import own_units


class Report(Ongoing, frozen=True, kw_only=True):
    """The latest that a regent's spies have told of a province or of another regent."""

    kind = "spy_report"
    name = "Spies' report"
    intelligence = True

    regent: RegentRef
    province: AnyProvince = None
    about: Annotated[int | None, Ref("About", "regents")] = None
    turn: int = 0
    text: Annotated[str, Text("Report", long=True)] = ""

    def describe(self, game: Game) -> str:
        subject = game.regent_name(self.about) if self.about else game.province_name(self.province or 0)
        return f"Spies on {subject}, turn {self.turn}: {self.text}"

    def file(self, game: Game) -> str:
        for older in Report.all(game, regent=self.regent):
            if (older.province, older.about) == (self.province, self.about):
                older.end(game)
        return self.save(game, turn=game.turn).text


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
        findings = [*self._holdings(game)]
        routes = [route for route in routes_at(game, self.province) if not route.secret]
        findings += [f"{game.regent_name(r.regent)} has trade route {game.route_ends(r)}." for r in routes]
        findings += [] if routes else ["It has no open trade route."]
        if attempt.outcome.margin >= game.terms(self).whole("margin_for_secrets"):
            findings += [*self._secrets(game, attempt.regent)] or ["It hides nothing."]
        return Report(regent=attempt.regent, province=self.province, text=" ".join(findings)).file(game)

    def fail(self, game: Game, attempt: Attempt) -> str:
        text = " ".join(self._holdings(game)) or "It has no open holding."
        return Report(regent=attempt.regent, province=self.province, text=text).file(game)

    def _holdings(self, game: Game) -> Iterator[str]:
        for holding in holdings_in(game, self.province):
            if not holding.secret:
                rival = (
                    f", contested by {game.regent_name(holding.contested_by)}" if holding.contested_by else ""
                )
                yield f"{game.regent_name(holding.regent)} has {holding.type} {holding.level}{rival}."

    def _secrets(self, game: Game, spy: int) -> Iterator[str]:
        for holding in holdings_in(game, self.province):
            if holding.secret and holding.regent != spy:
                learn_holding(game, spy, holding)
                yield f"{game.regent_name(holding.regent)} has a secret {holding.type}."
        for route in routes_at(game, self.province):
            if route.secret and route.regent != spy:
                learn_route(game, spy, route, self.province)
                yield "Someone runs a smuggling route."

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
            self._trouble(game)
        return Quote(game.terms(self).cost, d20(game.terms(self).target))

    def apply(self, game: Game, attempt: Attempt) -> str:
        spy, target = game.regent_name(attempt.regent), game.regent_name(self.target)
        if self.plot:
            question = f"{spy}'s plot against {target} succeeds: {self.plot}. Note what comes of it."
            return f"The plot succeeds. {game.ask(question, ('It takes effect',)).note}"
        if self.aim == "spying":
            return Report(regent=attempt.regent, about=self.target, text=self._affairs(game)).file(game)
        self._trouble(game).save(game).announce(game)
        return f"{target} must now answer it."

    def _trouble(self, game: Game) -> Trouble:
        target = game.world.regents[self.target]
        seats = [target.capital, *(province.id for province in game.world.provinces.by("ruler", target.id))]
        if not (seat := next(filter(None, seats), None)):
            raise Refusal(f"{target.name} has no capital.")
        return Trouble(regent=target.id, province=seat, event=self.aim, since=game.turn)

    def _affairs(self, game: Game) -> str:
        target = game.world.regents[self.target]
        facts = [f"The treasury holds {game.money(target.treasury)}", f"The bloodline is {target.bloodline}"]
        ties = ("treaty", "trade_pact", "tribute", "passage", "embassy", "heir", "stance")
        facts += [
            tie.describe(game)
            for tie in Ongoing.all(game)
            if tie.kind in ties and tie.known_to(game, target.id)
        ]
        units = game.world.units.by("regent", target.id)
        facts += [f"Unit {unit.id} flies false colours" for unit in units if "flag" in unit.traits]
        return ". ".join(facts) + "."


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

    def quote(self, game: Game, order: Order) -> Quote:
        own_units(game, order.regent, self.units)
        return Quote(game.terms(self).cost)

    def apply(self, game: Game, attempt: Attempt) -> str:
        for unit in own_units(game, attempt.regent, self.units):
            set_traits(game, unit, flag=None if self.colours == attempt.regent else self.colours)
        return f"They show {game.regent_name(self.colours)}'s colours."
