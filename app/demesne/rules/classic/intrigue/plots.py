"""Espionage against a regent: learning their affairs, stirring up an event, or a plot that the GM judges."""

from collections.abc import Iterator
from typing import Annotated

from demesne.engine import Action, Attempt, Choice, Game, Quote, Text
from demesne.engine.action import RuledFailure
from demesne.engine.boons import Reward, reward_in
from demesne.engine.knowledge import learn
from demesne.model import Order, Refusal
from demesne.model.names import fold, listed
from demesne.rules.classic.checks import d20
from demesne.rules.common.court.succession import Heir, require_alive
from demesne.rules.common.intrigue.findings import of_dealings, of_effects, of_treasury, of_units
from demesne.rules.common.land.random_events import start_trouble, strike_at
from demesne.rules.common.land.stances import Stance
from demesne.rules.common.refusals import require_other
from demesne.rules.common.vocabulary import OtherRegent

_EVENTS = {"intrigue": "Intrigue", "corruption": "Corruption", "assassination": "Assassination"}
_AIMS = {"spying": "Spying", "forgery": "Forgery", **_EVENTS}
_TOPICS = {
    "treaties": "Treaties|Treaty|Agreements|Alliances|Allies|Dealings|Pacts|Tribute",
    "treasury": "Treasury|Finances|Wealth",
    "troops": "Troops|Army|Armies|Units|Forces|Ships",
    "affairs": "Affairs|Secrets|Information|Intelligence",
}
_PRYING = {"learn", "find", "discover", "reveal", "uncover", "spy", "what", "which", "who", "whether", "how"}
_THEIR = "[their|his|her|its|the|any]"


def _findings(game: Game, target: int, topic: str) -> Iterator[str]:
    """Where there is nothing to find, the report says so, since that is news too."""
    name, units = game.regent_name(target), game.world.units.by("regent", target)
    if topic in ("treasury", "affairs"):
        yield from of_treasury(game, target)
    if topic in ("treaties", "affairs"):
        yield from [*of_dealings(game, target)] or [f"{name} has no treaty or agreement with anyone"]
    if topic == "troops":
        yield from [*of_units(game, units)] or [f"{name} has no troops or ships"]
    if topic == "affairs":
        yield f"The bloodline is {game.world.regents[target].bloodline}"
        yield from of_effects(game, [*Heir.all(game, regent=target), *Stance.all(game, regent=target)])
        yield from of_units(game, (unit for unit in units if "flag" in unit.traits))


def _topic_of(plot: str) -> str | None:
    """What a written plot seems to want to know, if it reads as a question."""
    words = set(fold(plot).split())
    if not words & _PRYING:
        return None
    return next(
        (topic for topic, names in _TOPICS.items() if words & {*map(fold, names.split("|"))}), "affairs"
    )


class Espionage(Action, frozen=True):
    id = "espionage"
    name = "Espionage"
    help = (
        "Learn a regent's affairs, treaties, treasury or troops, or bring intrigue, corruption or an "
        "assassin upon them. The GM rules on a forgery, or on any plot that you write after a colon."
    )
    wordings = (
        "Espionage against|on {target} [for {aim}]",
        f"Espionage against|on {{target}} for {_THEIR} {{topic}}",
        f"Espionage against|on {{target}} to learn|find|discover|reveal {_THEIR} {{topic}}",
        "Espionage against|on {target} : {plot}",
        "Spy on [regent] {target}",
        f"Spy on [regent] {{target}} for {_THEIR} {{topic}}",
    )
    example = "Espionage against Duke for intrigue, bid 5 GB"
    group = "Secrets"
    icon = "incognito"
    on = "regent"

    target: OtherRegent
    aim: Annotated[str, Choice.of("Aim", _AIMS)] = "spying"
    plot: Annotated[str, Text("Or another plot")] = ""
    topic: Annotated[str | None, Choice.of("Spying on their", _TOPICS)] = None

    def quote(self, game: Game, order: Order) -> Quote:
        require_other(order, self.target)
        if sum(map(bool, (self.aim != "spying", self.topic, self.plot))) > 1:
            raise Refusal("Choose only one of an aim, a thing to learn and a plot.")
        # The colon is optional, so words after "for" that name no aim are read as a plot.
        first, _, rest = self.plot.partition(" ")
        if fold(first) == "for":
            aims = listed([*_AIMS, *_TOPICS], "or")
            raise Refusal(
                f'Espionage has no aim "{rest}". It can be for {aims}. For the GM to judge another plot, '
                f'write it like "Espionage against {game.regent_name(self.target)}: steal the seal".'
            )
        if self.aim in _EVENTS:
            require_alive(game.world.regents[self.target])
            self._seat(game)
        notes = ("If it succeeds, the GM rules on what comes of it.",) if self._for_gm else ()
        return Quote(game.terms(self).cost, d20(game.terms(self).target), notes=notes)

    def apply(self, game: Game, attempt: Attempt) -> str:
        if self._for_gm:
            return self._judge(game, attempt.regent)
        if self.aim == "spying":
            return self._report(game, attempt.regent, self.topic or "affairs")
        target, is_deadly = game.regent_name(self.target), self.aim == "assassination"
        if is_deadly and strike_at(game, self.target, game.terms(self).whole("death_percent")):
            return f"{target} is dead."
        start_trouble(game, self.target, self._seat(game), self.aim)
        if is_deadly:
            return f"{target} survives the blow, but the assassins are still at large."
        return f"{target} now has {self.aim} to deal with."

    def fail(self, game: Game, attempt: Attempt) -> str:
        return "The agents come back with nothing to show."

    @property
    def _for_gm(self) -> str:
        return "forgery" if self.aim == "forgery" else self.plot

    def _judge(self, game: Game, spy: int) -> str:
        plot, target, topics = self._for_gm, game.regent_name(self.target), [*_TOPICS]
        effective, nothing = "It takes effect", "It comes to nothing"
        reports = [f"The spies learn of {target}'s {topic}" for topic in topics]
        options = [effective, f"{effective}, and gives more", nothing, *reports]
        proposed = options.index(reports[topics.index(topic)]) if (topic := _topic_of(plot)) else 0
        question = f"{game.regent_name(spy)}'s plot against {target} succeeds: {plot}. What comes of it?"
        with game.ruling(question) as form:
            choice = options[form.choose(options, proposed)]
            reward = Reward(words=f"{choice}. {form.note}".strip())
            if choice == options[1]:
                reward = reward_in(game, form, effective)
        if choice in reports:
            return f"{self._report(game, spy, topics[reports.index(choice)])} {form.note}"
        return RuledFailure(reward.words) if choice == nothing else reward.grant(game, spy, plot, None)

    def _report(self, game: Game, spy: int, topic: str) -> str:
        heading = "Spies on" if topic == "affairs" else f"The {topic} of"
        learn(game, spy, heading, _findings(game, self.target, topic), about=self.target)
        return "The spies bring their report."

    def _seat(self, game: Game) -> int:
        target = game.world.regents[self.target]
        seats = [target.capital, *(province.id for province in game.world.provinces.by("ruler", target.id))]
        if not (seat := next(filter(None, seats), None)):
            raise Refusal(f"{target.name} has no capital.")
        return seat
