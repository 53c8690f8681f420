"""Spying, counter-spying, and stirring up trouble in another's domain."""

from collections.abc import Iterator, Sequence
from typing import Annotated, ClassVar

from demesne.engine import Attempt, Choice, Game, Quote, Ref, Text
from demesne.engine.boons import ask_reward
from demesne.engine.knowledge import learn
from demesne.model import Order, Refusal
from demesne.model.names import counted
from demesne.rules.common.intrigue.findings import of_dealings, of_units
from demesne.rules.common.intrigue.spying import Victim, follow_trails, survey, victim_in
from demesne.rules.common.refusals import require_text
from demesne.rules.common.vocabulary import OtherRegent, ProvinceRef, other_regents, spellings
from demesne.rules.gold.intrigue.covert import SPYING, Covert, Watch, seat_of
from demesne.rules.gold.intrigue.moles import uncover_moles
from demesne.rules.gold.land.random_events import EVENTS, start_event
from demesne.rules.gold.war.invading import Invade
from demesne.rules.gold.war.wars import MoveTroops

Provinces = Annotated[tuple[int, ...], Ref("Provinces", "provinces", many=True)]


def _findings(game: Game, regent: int, province: int) -> Iterator[str]:
    yield from of_units(
        game, (unit for unit in game.world.units.by("province", province) if unit.regent != regent)
    )
    for march in (one for kind in (MoveTroops, Invade) for one in game.world.orders.by("action", kind.id)):
        if (
            march.regent != regent
            and march.stands
            and not (march.is_conditional and march.status == "queued")
            and province in (march.args.get("path") or (march.args["to"],))
        ):
            units, goal = counted(len(march.args["units"]), "unit"), game.province_name(march.args["to"])
            yield f"{game.regent_name(march.regent)} marches {units} to {goal}"


class Spy(Covert, frozen=True):
    id = "spy"
    name = "Spy"
    help = (
        "Learn the holdings, troops and marches of any number of provinces. You pay for each, and more for "
        "a capital, but roll once for them all."
    )
    wordings: ClassVar[tuple[str, ...]] = (
        "Spy on|in|at [province|provinces] {provinces}",
        "Espionage in|at|on [province|provinces] {provinces}",
    )
    example = "Spy on Birch, Cedar and Elm"

    provinces: Provinces

    def places(self, game: Game, regent: int) -> Sequence[int]:
        return self.provinces

    def apply(self, game: Game, attempt: Attempt) -> str:
        for province in dict.fromkeys(self.provinces):
            survey(game, attempt.regent, province, _findings(game, attempt.regent, province))
        return "The spies bring their report."


class Counterspy(Spy, frozen=True):
    id = "counterspy"
    name = "Counter-espionage"
    help = "Foil others' agents in these provinces through next turn. At your capital it unmasks moles."
    wordings = (
        "Counterspy|Counterespionage in|at|on [province|provinces] {provinces}",
        "Counter espionage|spy in|at|on [province|provinces] {provinces}",
    )
    example = "Counterspy in Alder and Birch"
    icon = "shield-search"
    defends = True

    def before_roll(self, game: Game, order: Order) -> str:
        return ""

    def apply(self, game: Game, attempt: Attempt) -> str:
        until = game.turn + game.figures[SPYING].watch_turns
        for province in dict.fromkeys(self.provinces):
            for earlier in Watch.all(game, regent=attempt.regent, province=province):
                earlier.end(game)
            Watch(regent=attempt.regent, province=province, until=until).save(game)
        uncover_moles(game, attempt.regent, self.provinces)
        return "The watch is set."


class Trace(Spy, frozen=True):
    id = "trace_espionage"
    name = "Trace Espionage"
    help = "Find out whose agents have been at work in these provinces lately."
    wordings = ("Trace [the] espionage|spies in|at [province|provinces] {provinces}",)
    example = "Trace espionage in Alder"
    icon = "shoe-print"

    def apply(self, game: Game, attempt: Attempt) -> str:
        for province in dict.fromkeys(self.provinces):
            follow_trails(game, attempt.regent, province)
        return "The inquiry is complete."


class RevealDealings(Covert, frozen=True):
    id = "reveal_dealings"
    name = "Reveal Dealings"
    help = (
        "Learn a regent's alliances, agreements, tributes and loans, at the price of spying on their court."
    )
    wordings = (
        "Reveal [the] dealings|agreements of {target} [with {other}]",
        "Reveal [the] dealings|agreements between {target} and {other}",
    )
    example = "Reveal dealings of Duke with Bensien"
    icon = "file-eye"
    on = "regent"

    target: OtherRegent
    other: Annotated[int | None, Ref("Only with", "regents", among=other_regents)] = None

    def places(self, game: Game, regent: int) -> Sequence[int]:
        return [seat_of(game, self.target)]

    def apply(self, game: Game, attempt: Attempt) -> str:
        learn(
            game,
            attempt.regent,
            "The dealings of",
            of_dealings(game, self.target, self.other),
            about=self.target,
        )
        return "The papers are copied."


def _plots(game: Game) -> dict[str, Sequence[str]]:
    return spellings({key: row for key, row in game.figures[EVENTS].items() if row.can_be_incited})


class Incite(Covert, frozen=True):
    id = "incite"
    name = "Incite"
    help = "Bring an assassination plot, intrigue, corruption or heresy upon a province's ruler or a holder."
    wordings = ("Incite|Foment [an|a] {event} in|at [province] {province} [against {victim}]",)
    example = "Incite intrigue in Birch against Duke"
    icon = "drama-masks"

    province: ProvinceRef
    event: Annotated[str, Choice("Event", _plots)]
    victim: Victim = None

    def target(self, game: Game, regent: int) -> int:
        if victim := victim_in(game, regent, self.province, self.victim):
            return victim
        raise Refusal(f"Choose a regent who rules or has a holding in {game.province_name(self.province)}.")

    def places(self, game: Game, regent: int) -> Sequence[int]:
        return [self.province]

    def quote(self, game: Game, order: Order) -> Quote:
        self.target(game, order.regent)
        return super().quote(game, order)

    def apply(self, game: Game, attempt: Attempt) -> str:
        start_event(game, self.target(game, attempt.regent), self.province, self.event)
        return "The plot is under way."


class Mission(Covert, frozen=True):
    id = "covert_mission"
    name = "Covert Mission"
    help = (
        "Rescue a prisoner, pass a message, hide your hand: if the roll succeeds, the GM says what follows."
    )
    wordings = ("Covert mission in|at [province] {province} : {what}",)
    example = "Covert mission in Birch: free the envoy"

    province: ProvinceRef
    what: Annotated[str, Text("What")]

    def places(self, game: Game, regent: int) -> Sequence[int]:
        require_text(self.what, "Say what the agents attempt.")
        return [self.province]

    def apply(self, game: Game, attempt: Attempt) -> str:
        question = f"{game.regent_name(attempt.regent)}'s agents succeed: {self.what}. What comes of it?"
        reward = ask_reward(game, question, self.province, "It is done")
        return reward.grant(game, attempt.regent, self.what, self.province)
