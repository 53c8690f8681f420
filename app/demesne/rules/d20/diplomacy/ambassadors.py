"""Ambassadors, who report on the courts that receive them."""

from collections.abc import Sequence
from typing import Annotated

from demesne.engine import Action, ActiveEffect, Attempt, Choice, Game, Quote, Ref
from demesne.engine.params import Args
from demesne.model import Amounts, Order, Refusal
from demesne.routes import cheapest_path
from demesne.rules.common.ending import Ending
from demesne.rules.common.land.random_events import Trouble
from demesne.rules.common.vocabulary import other_regents
from demesne.rules.common.war.enemies import enemies
from demesne.rules.d20.checks import dc
from demesne.rules.d20.intrigue.spies import AGENTS, Agent, Spy


class Ambassador(Agent, frozen=True, kw_only=True):
    kind = "ambassador"
    name = "Ambassador"
    payroll = "Ambassadors"
    shared = True

    def describe(self, game: Game) -> str:
        place = f"at the court of {game.regent_name(self.target)}" if self.target else "at home"
        return f"{game.regent_name(self.regent)}'s ambassador is {place}"

    def upkeep(self, game: Game) -> Amounts:
        return game.figures[AGENTS].ambassador_upkeep


class TrainAmbassador(Action, frozen=True):
    id = "train_ambassador"
    name = "Train Ambassador"
    help = "Train an ambassador, who costs regency each turn whether sent out or not."
    wordings = ("Train [an] ambassador",)
    example = "Train ambassador"
    kind = "court"
    group = "Intrigue"
    icon = "account-tie"
    on = "regent"

    def quote(self, game: Game, order: Order) -> Quote:
        note = f"Upkeep is {game.money(game.figures[AGENTS].ambassador_upkeep)} a turn."
        return Quote(game.terms(self).cost, dc(game.terms(self).target), notes=(note,))

    def apply(self, game: Game, attempt: Attempt) -> str:
        Ambassador(regent=attempt.regent).save(game)
        return "The ambassador waits for orders."


def _hosts(game: Game, regent: int, args: Args) -> list[int]:
    return [one.target for one in Ambassador.all(game, regent=regent) if one.target]


class MoveAmbassador(Action, frozen=True):
    id = "move_ambassador"
    name = "Move Ambassador"
    help = "Send an ambassador to another court, or call one home. Only a dangerous journey needs a roll."
    wordings = (
        "Move|Send [an] ambassador [from {origin}] to {host}",
        "Move|Send|Recall [my] ambassador from {origin} [home]",
    )
    example = "Move ambassador to Bensien"
    kind = "court"
    group = "Intrigue"
    icon = "account-tie"
    on = "regent"

    host: Annotated[int | None, Ref("To the court of (none: home)", "regents", among=other_regents)] = None
    origin: Annotated[int | None, Ref("From the court of (none: home)", "regents", among=_hosts)] = None

    def envoy(self, game: Game, regent: int) -> Ambassador:
        for ambassador in Ambassador.all(game, regent=regent):
            if ambassador.target == self.origin:
                return ambassador
        place = f"with {game.regent_name(self.origin)}" if self.origin else "at home"
        raise Refusal(f"{game.regent_name(regent)} has no ambassador {place}.")

    def quote(self, game: Game, order: Order) -> Quote:
        self.envoy(game, order.regent)
        if self.host in (self.origin, order.regent):
            raise Refusal("Choose another regent's court to go to, or one to come home from.")
        terms = game.terms(self)
        start, end = (game.world.regents[id or order.regent].capital for id in (self.origin, self.host))
        if start is None or end is None:
            return Quote(terms.cost)
        if path := cheapest_path(
            game.world, start, end, lambda _, b: None if _is_dangerous(game, order.regent, b) else 1
        ):
            return Quote(terms.cost, notes=("A safe way leads there.",), path=path)
        return Quote(terms.cost, dc(terms.target), notes=("Every way there is dangerous.",))

    def apply(self, game: Game, attempt: Attempt) -> str:
        return f"{self.envoy(game, attempt.regent).save(game, target=self.host).describe(game)}."

    def fail(self, game: Game, attempt: Attempt) -> str:
        return "The ambassador is turned back."


class DismissAgent(Ending, frozen=True):
    id = "dismiss_agent"
    name = "Dismiss Spy or Ambassador"
    help = "Stop paying for a spy or an ambassador. One who is at home goes first."
    wordings = ("Dismiss [a|an] {agent}",)
    example = "Dismiss spy"
    kind = "court"
    group = "Intrigue"
    icon = "account-remove"
    on = "regent"
    nothing_to_end = "{regent} has no {agent}."

    agent: Annotated[str, Choice.of("Who", {Spy.kind: Spy.name, Ambassador.kind: Ambassador.name})]

    def gives_up(self, game: Game, regent: int) -> bool:
        return True

    def ending(self, game: Game, regent: int) -> Sequence[ActiveEffect]:
        agents = [one for one in Agent.all(game, regent=regent) if one.kind == self.agent]
        return sorted(agents, key=lambda one: one.is_out)[:1]


def _is_dangerous(game: Game, regent: int, id: int) -> bool:
    province, dangers = game.world.provinces[id], game.figures[AGENTS].dangerous_events
    if province.ruler is None or province.occupier is not None or province.ruler in enemies(game, regent):
        return True
    return any(trouble.event in dangers for trouble in Trouble.all(game, province=id))
