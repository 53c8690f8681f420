"""Espionage, the guard against it, and rumours."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from demesne.engine import (
    Action,
    ActiveEffect,
    Attempt,
    Choice,
    Game,
    Modifier,
    Money,
    Number,
    Quote,
    Text,
    total,
)
from demesne.engine.action import RuledFailure
from demesne.engine.boons import ask_reward
from demesne.engine.knowledge import learn
from demesne.model import Amounts, Order, Refusal
from demesne.rules.common.court.lieutenants import MoveCharacter, actor, household
from demesne.rules.common.court.succession import require_alive, risk_death
from demesne.rules.common.intrigue.findings import of_dealings, of_effects, of_routes, of_units
from demesne.rules.common.intrigue.spying import Trail, Victim, follow_trails, leave_trail, survey, victim_in
from demesne.rules.common.land.holdings import best_holding, strongest, working_holdings
from demesne.rules.common.land.random_events import EVENTS, start_trouble
from demesne.rules.common.land.stances import Stance, interventions
from demesne.rules.common.land.troubles import Trouble
from demesne.rules.common.refusals import require_text
from demesne.rules.common.vocabulary import ProvinceRef, RegentRef
from demesne.rules.d20.checks import dc, helping, hindering, skill
from demesne.rules.d20.intrigue.spies import Spy

_MISSIONS = {
    "survey": "Survey the province|Reveal holdings|Gather information",
    "treaties": "Reveal treaties|Reveal diplomatic treaties",
    "armies": "Reveal armies|Reveal troops",
    "investigate": "Investigate espionage|Investigate",
    "event": "Create an event|Create event|Stir up trouble",
    "rescue": "Rescue a captive|Rescue",
    "travel": "Travel covertly|Covert travel",
    "assassin": "Hire an assassin|Hire assassin|Assassinate",
    "other": "Do something else|Other",
}
_INQUIRIES = {"survey", "treaties", "armies", "investigate"}
_NEED_A_VICTIM = {"treaties", "armies", "event", "assassin"}


class Vigilance(ActiveEffect, frozen=True, kw_only=True):
    kind = "counter_espionage"
    name = "Counter-espionage"
    reads = "Counter-espionage adds {points} to the DC"

    regent: RegentRef
    points: Annotated[int, Number("Added to the DC", 0, 10_000_000)]

    def modifiers(self, game: Game, order: Order, action: Action) -> Iterator[Modifier]:
        """Against espionage on the regent, or in their land."""
        if isinstance(action, Espionage) and self.regent != order.regent:
            yield Modifier(f"{game.regent_name(self.regent)}'s counter-espionage", -self.points, secret=True)


class Espionage(Action, frozen=True):
    id = "espionage"
    name = "Espionage"
    help = "Send agents into a province. If they fail by 10 or more, their victim learns who sent them."
    wordings = (
        "Espionage in|at {province} [against {target}] [to {mission}]",
        "Spy on|in {province} [against {target}] [to {mission}]",
    )
    clauses = ("namely {event}", "note : {plan}")
    example = "Espionage in Birch against Bensien to reveal armies"
    group = "Intrigue"
    icon = "eye-outline"
    called = ("Espionage",)

    province: ProvinceRef
    mission: Annotated[str, Choice.of("Mission", _MISSIONS)] = "survey"
    target: Victim = None
    event: Annotated[str | None, Choice.rows("Event to create", EVENTS)] = None
    plan: Annotated[str, Text("Note for the GM")] = ""

    def quote(self, game: Game, order: Order) -> Quote:
        victim, terms = victim_in(game, order.regent, self.province, self.target), game.terms(self)
        if victim is None and self.mission in _NEED_A_VICTIM:
            raise Refusal("Name the regent to spy on.")
        if victim and self.mission == "assassin":
            require_alive(game.world.regents[victim])
        if (self.event is None) == (self.mission == "event"):
            raise Refusal('An event is created by writing "to create an event, namely brigands" or the like.')
        notes = () if self.mission in {*_INQUIRIES, "event"} else ("The GM rules on what follows a success.",)
        return Quote(terms.cost, dc(terms.target, self._modifiers(game, order, victim)), notes=notes)

    def apply(self, game: Game, attempt: Attempt) -> str:
        victim = victim_in(game, attempt.regent, self.province, self.target)
        self._leave_trail(game, attempt.regent)
        if self.mission in _INQUIRIES:
            self._inquire(game, attempt.regent, victim)
            return "The agents bring their report."
        if victim and self.event:
            start_trouble(game, victim, self.province, self.event)
            return "The trouble has begun."
        if victim and self.mission == "assassin":
            return self._assassinate(game, victim)
        mission, place = self.params()["mission"].write(game, self.mission), game.province_name(self.province)
        master = game.regent_name(attempt.regent)
        question = f"{master}'s agents are in place in {place} to {mission}. {self.plan}".strip()
        reward = ask_reward(
            game, question, self.province, "The mission is carried out", "It comes to nothing"
        )
        if reward.is_granted and self.mission == "travel":
            MoveCharacter(self.province).apply(game, attempt)
        return reward.grant(game, attempt.regent, f"agents in {place}", self.province)

    def fail(self, game: Game, attempt: Attempt) -> str:
        trail = self._leave_trail(game, attempt.regent)
        victim = victim_in(game, attempt.regent, self.province, self.target)
        if victim is None or -attempt.outcome.margin < game.terms(self).whole("exposed_margin"):
            return ""
        trail.expose(game, victim)
        return f"{game.regent_name(victim)} learns who sent them."

    def _assassinate(self, game: Game, victim: int) -> str:
        """The mark is the regent, unless the note names one of their lieutenants."""
        regent, *lieutenants = household(game, victim)
        named = (one for one in lieutenants if re.search(rf"\b{re.escape(one.name)}\b", self.plan, re.I))
        mark, percent = next(named, regent), game.terms(self).whole("death_percent")
        if risk_death(game, mark, "by an assassin's hand", percent, self.province):
            return f"{mark.name} is killed."
        return RuledFailure(f"{mark.name} survives.")

    def _modifiers(self, game: Game, order: Order, victim: int | None) -> Iterator[Modifier]:
        province, terms = game.world.provinces[self.province], game.terms(self)
        yield Modifier("the province's level", province.level)
        yield helping(best_holding(game, order.regent, self.province))
        yield hindering(
            game,
            strongest(h for h in working_holdings(game, self.province, "law") if h.regent != order.regent),
        )
        spies = [spy for spy in Spy.all(game, regent=order.regent) if spy.target is not None]
        if any(spy.province == self.province or spy.target == victim for spy in spies):
            yield Modifier("own spy", terms.whole("spy_bonus"))
        if self.mission in _INQUIRIES:
            yield Modifier("Gather Information", skill(actor(game, order), "gather_information"))
        if any(spy.guards and spy.regent != order.regent for spy in Spy.all(game, province=self.province)):
            yield Modifier("a spy on guard", -terms.whole("guard_penalty"), secret=True)
        yield from (replace(one, secret=True) for one in interventions(game, order, self, self.province))

    def _inquire(self, game: Game, regent: int, victim: int | None) -> None:
        world, place = game.world, self.province
        if self.mission == "survey":
            routes = of_routes(game, [*world.routes.by("start", place), *world.routes.by("end", place)])
            survey(game, regent, place, [*routes, *of_effects(game, Trouble.all(game, province=place))])
        elif self.mission == "investigate":
            spies = (spy for spy in Spy.all(game, province=place) if spy.regent != regent)
            follow_trails(
                game,
                regent,
                place,
                (f"{spy.describe(game)} for {game.regent_name(spy.regent)}" for spy in spies),
            )
        elif self.mission == "armies":
            learn(
                game, regent, "The armies of", of_units(game, world.units.by("regent", victim)), about=victim
            )
        elif victim is not None:
            support = (stance for stance in Stance.all(game, regent=victim) if stance.side == "support")
            learn(
                game,
                regent,
                "The dealings of",
                [*of_dealings(game, victim), *of_effects(game, support)],
                about=victim,
            )

    def _leave_trail(self, game: Game, regent: int) -> Trail:
        mission = self.params()["mission"].write(game, self.mission)
        return leave_trail(game, regent, self.province, mission, game.terms(self).whole("trail_turns"))


class CounterEspionage(Action, frozen=True):
    id = "counter_espionage"
    name = "Counter-Espionage"
    help = "From the start of its round to the end of the turn, each GB or RP adds 1 to the DC of espionage."
    wordings = ("Counter espionage with|spending|investing {stake}", "Counterespionage [with] {stake}")
    example = "Counter espionage with 2 GB and 1 RP"
    kind = "court"
    group = "Intrigue"
    icon = "shield-search"
    on = "regent"
    announces = defends = True

    stake: Annotated[Amounts, Money("Invest")]

    def quote(self, game: Game, order: Order) -> Quote:
        if not total(self.stake) or any(amount % 1 for amount in self.stake.values()):
            raise Refusal("Invest a whole number of GB or RP.")
        return Quote(total(game.terms(self).cost, self.stake), notes=("It is spent even if nobody tries.",))

    def apply(self, game: Game, attempt: Attempt) -> str:
        watch = Vigilance(regent=attempt.regent, points=int(sum(self.stake.values())), until=game.turn)
        return f"{watch.save(game).describe(game)}."


class InstigateRumor(Action, frozen=True):
    id = "instigate_rumor"
    name = "Instigate Rumor"
    help = "Put a story in the public news, with no name attached."
    wordings = ("Instigate|Start|Spread [a] rumor|rumour : {story}",)
    example = "Instigate rumor: the duke has no heir"
    kind = "court"
    group = "Intrigue"
    icon = "message-alert-outline"
    on = "regent"

    story: Annotated[str, Text("Rumour")]

    def require(self, game: Game, order: Order) -> None:
        require_text(self.story, "Say what the rumour is.")

    def apply(self, game: Game, attempt: Attempt) -> str:
        game.tell("rumour", f"Rumour has it: {self.story}", public=True)
        return "It is in the news."
