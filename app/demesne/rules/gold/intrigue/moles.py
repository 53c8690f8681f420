"""Hiring lieutenants, and planting one of your own in a court that is hiring."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Annotated, ClassVar

from demesne.engine import ActiveEffect, Attempt, Game, Number, Quote, Ref, amounts
from demesne.engine.conditions import given_before
from demesne.engine.knowledge import learn
from demesne.model import Order, Refusal
from demesne.rules.common.court import lieutenants
from demesne.rules.common.court.lieutenants import (
    AnyLieutenant,
    OwnLieutenant,
    lieutenant_of,
    lose_lieutenant,
)
from demesne.rules.common.ending import Ending
from demesne.rules.common.intrigue.findings import of_orders, of_treasury
from demesne.rules.common.intrigue.spying import Informant
from demesne.rules.common.refusals import require_other
from demesne.rules.common.vocabulary import OtherRegent, RegentRef
from demesne.rules.gold.checks import foreign_bids, percent
from demesne.rules.gold.court.adventure import Quest, quest_of
from demesne.rules.gold.intrigue.covert import SPYING, Covert, seat_of


class Disguise(ActiveEffect, frozen=True, kw_only=True):
    kind = "disguise"
    name = "Disguise"
    reads = "{spy} has a disguise ready"

    regent: RegentRef
    spy: OwnLieutenant
    applies_to: Annotated[int | None, Ref("Seeks a post with", "regents")] = None


class Mole(Informant, frozen=True, kw_only=True):
    """The spy stays on the rolls of their own court, so that nobody notices them gone."""

    kind = "mole"
    name = "Planted lieutenant"

    regent: RegentRef
    spy: OwnLieutenant
    cover: Annotated[int, Ref("Known as", "characters")]

    def host(self, game: Game) -> int:
        return game.world.characters[self.cover].regent

    def describe(self, game: Game) -> str:
        spy, cover = (game.title("characters", id) for id in (self.spy, self.cover))
        return f"{spy} serves {game.regent_name(self.host(game))} under the name of {cover}"

    def report(self, game: Game) -> None:
        host = self.host(game)
        found = [*of_treasury(game, host), *of_orders(game, game.world.orders.by("regent", host))]
        learn(game, self.regent, f"{game.title('characters', self.spy)} reports on", found, about=host)


def absence(game: Game, regent: int, lieutenant: int) -> str:
    """Why the lieutenant is not at court, if they are not."""
    name = game.title("characters", lieutenant)
    if quest_of(game, regent, lieutenant):
        return f"{name} is away on an adventure."
    is_planted = any(mole.spy == lieutenant for mole in Mole.all(game, regent=regent))
    return f"{name} is planted in another court." if is_planted else ""


def work_moles(game: Game) -> None:
    """At the month's end, spies take the posts that they applied for, and all moles report."""
    taken = {mole.cover for mole in Mole.all(game)}
    for disguise in Disguise.all(game):
        if disguise.applies_to is None:
            continue
        court = game.world.characters.by("regent", disguise.applies_to)
        posts = [one.id for one in court if one.traits.get("hired_in") == game.turn and one.id not in taken]
        if posts and not absence(game, disguise.regent, disguise.spy):
            disguise.end(game)
            taken.add(posts[0])
            mole = Mole(regent=disguise.regent, spy=disguise.spy, cover=posts[0]).save(game)
            game.tell("mole", f"{mole.describe(game)}.", regent=disguise.regent)
        else:
            disguise.save(game, applies_to=None)
            spy, hirer = game.title("characters", disguise.spy), game.regent_name(disguise.applies_to)
            game.tell("mole", f"{spy} finds no post open at {hirer}'s court.", regent=disguise.regent)
    for mole in Mole.all(game):
        mole.report(game)


def uncover_moles(game: Game, regent: int, searched: Collection[int]) -> None:
    for mole in Mole.all(game):
        if mole.host(game) != regent or not _has_seat_in(game, regent, searched):
            continue
        spy, cover = game.world.characters[mole.spy], game.world.characters[mole.cover]
        text = f"{cover.name} is unmasked as {game.regent_name(mole.regent)}'s {spy.name}, and is seized."
        game.tell(
            "spies_caught",
            text,
            regent=regent,
            concerns=[regent, mole.regent],
            headline=True,
            about=[spy, cover, mole.row()],
        )
        lose_lieutenant(game, spy)
        lose_lieutenant(game, cover)


def _has_seat_in(game: Game, regent: int, provinces: Collection[int]) -> bool:
    try:
        return seat_of(game, regent) in provinces
    except Refusal:
        return False


class HireLieutenant(lieutenants.HireLieutenant, frozen=True, kw_only=True):
    name = "Hire Lieutenant"
    help = "Recruit a lieutenant, who takes one more action each turn. Any domain may bid for or against."
    wordings = ("Hire|Recruit|Seek [a] [new] [{calling}] lieutenant named|called {recruit}",)
    clauses = ("at a cost of 5 gold [base] + {_bid} [to raise the success chance to {boast} %]",)
    example = "Hire a lieutenant named Orla, bid 9 gold"
    kind = "domain"
    called = ("Hire", "Hiring", "Lieutenant")

    boast: Annotated[int, Number("Chance hoped for", hidden=True)] = 0
    """Read, because players write it, and otherwise unused."""

    def quote(self, game: Game, order: Order) -> Quote:
        quote, most = super().quote(game, order), game.terms(self).whole("most")
        court = game.world.characters.by("regent", order.regent)
        names = {one.name for one in court}
        waiting = [
            o for o in given_before(game, order) if o.status == "queued" and o.args["recruit"] not in names
        ]
        if len(court) + len(waiting) >= most:
            raise Refusal(f"A domain can have at most {most} lieutenants.")
        return replace(quote, check=percent(game, self, foreign_bids(game, order, self)))

    def apply(self, game: Game, attempt: Attempt) -> str:
        recruit = self.enlist(game, attempt.regent)
        game.set_traits(recruit, hired_in=game.turn)
        return f"{recruit.name} enters service."

    def fail(self, game: Game, attempt: Attempt) -> str:
        return "Nobody fit for the post is found."


class DisguiseSpy(Covert, frozen=True):
    id = "disguise_spy"
    name = "Disguise Spy"
    help = "Give a lieutenant a false past, the first of two steps to plant them in another court."
    wordings: ClassVar[tuple[str, ...]] = ("Disguise [lieutenant] {spy}",)
    example = "Disguise Dan"
    on = "regent"

    spy: OwnLieutenant

    def disguises(self, game: Game, regent: int) -> list[Disguise]:
        lieutenant_of(game, regent, self.spy)
        if away := absence(game, regent, self.spy):
            raise Refusal(away)
        return [disguise for disguise in Disguise.all(game, regent=regent) if disguise.spy == self.spy]

    def places(self, game: Game, regent: int) -> Sequence[int]:
        return [seat_of(game, regent)]

    def quote(self, game: Game, order: Order) -> Quote:
        if self.disguises(game, order.regent):
            raise Refusal(f"{game.title('characters', self.spy)} has a disguise already.")
        return replace(super().quote(game, order), cost=amounts(gold=game.figures[SPYING].province))

    def apply(self, game: Game, attempt: Attempt) -> str:
        Disguise(regent=attempt.regent, spy=self.spy).save(game)
        return "The disguise is ready."


class PlantSpy(DisguiseSpy, frozen=True):
    id = "plant_spy"
    name = "Plant Spy"
    help = "Put a disguised lieutenant forward at a court. It works only if that court hires this turn."
    wordings = (
        "Plant [lieutenant] {spy} in|at {host}'s court",
        "Plant [lieutenant] {spy} in|at [the] court of {host}",
    )
    example = "Plant Dan in Duke's court"

    host: OtherRegent

    def places(self, game: Game, regent: int) -> Sequence[int]:
        return [seat_of(game, self.host)]

    def quote(self, game: Game, order: Order) -> Quote:
        require_other(order, self.host)
        if not self.disguises(game, order.regent):
            raise Refusal(f"Disguise {game.title('characters', self.spy)} first.")
        return Covert.quote(self, game, order)

    def apply(self, game: Game, attempt: Attempt) -> str:
        self.disguises(game, attempt.regent)[0].save(game, applies_to=self.host)
        return "The name is put forward."


class Recall(Ending, frozen=True):
    id = "recall"
    name = "Recall"
    help = "Call off an adventure, or bring a planted spy home. Whoever returns can act from next turn."
    wordings = ("Recall [lieutenant] {lieutenant}", "Abandon|End [the|my] adventure")
    example = "Recall Dan"
    kind = "free"
    icon = "account-arrow-left"
    on = "regent"
    nothing_to_end = "There is no such adventurer or planted spy to recall."

    lieutenant: AnyLieutenant = None

    def ending(self, game: Game, regent: int) -> Sequence[ActiveEffect]:
        quests = [quest for quest in Quest.all(game, regent=regent) if quest.lieutenant == self.lieutenant]
        return [*quests, *(mole for mole in Mole.all(game, regent=regent) if mole.spy == self.lieutenant)]

    def apply(self, game: Game, attempt: Attempt) -> str:
        for errand in self.ending(game, attempt.regent):
            errand.end(game)
            if isinstance(errand, Mole):
                lose_lieutenant(game, game.world.characters[errand.cover])
        return "They are back at court, and can act from next turn."
