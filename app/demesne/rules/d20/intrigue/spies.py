"""Training spies, sending them abroad and setting them on guard."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, ClassVar

from demesne.engine import Action, Attempt, Charge, Due, FigureTable, Game, Quote, Ref, Section, total
from demesne.engine.conditions import waiting_before
from demesne.engine.knowledge import learn
from demesne.model import Amounts, Order, Province, Refusal
from demesne.rules.common.intrigue.findings import of_court, of_effects, of_holdings, of_orders, of_treasury
from demesne.rules.common.intrigue.spying import Informant, Victim, victim_in
from demesne.rules.common.land.holdings import best_holding, concerned, present_in
from demesne.rules.common.land.projects import Project
from demesne.rules.common.land.stances import interventions
from demesne.rules.common.land.troubles import Trouble
from demesne.rules.common.local import Local
from demesne.rules.common.vocabulary import AnyProvince, ProvinceRef, RegentRef
from demesne.rules.d20.checks import dc, helping, hindering


class Agents(FigureTable, frozen=True):
    spy_upkeep: Amounts
    spy_abroad_upkeep: Amounts
    """On top of `spy_upkeep`."""
    ambassador_upkeep: Amounts
    dangerous_events: tuple[str, ...]
    """The events that make a province unsafe for an ambassador."""


AGENTS = Section("agents", "Spies and ambassadors", Agents)


class Agent(Informant, frozen=True, kw_only=True):
    """A servant who is paid each turn, and who reports on the regent that they are sent to."""

    payroll: ClassVar[str]

    regent: RegentRef
    target: Annotated[int | None, Ref("Sent to", "regents")] = None

    @property
    def is_out(self) -> bool:
        return bool(self.target or getattr(self, "province", None))

    def upkeep(self, game: Game) -> Amounts:
        raise NotImplementedError

    def come_home(self, game: Game) -> None:
        self.save(game, target=None)

    def findings(self, game: Game, target: int) -> Iterator[str]:
        yield from of_court(game, target)
        works = (work for work in Project.all(game, regent=target) if work.known_to(game, None))
        yield from of_effects(game, [*Trouble.all(game, regent=target), *works])

    def report(self, game: Game) -> None:
        if self.target is not None:
            learn(
                game,
                self.regent,
                f"{self.name}'s report on",
                self.findings(game, self.target),
                about=self.target,
            )

    def charges(self, game: Game) -> Iterator[Charge]:
        yield Charge(self.payroll, self.upkeep(game), Due.SERVANTS, partial(self._keep, game))

    def _keep(self, game: Game) -> None:
        if game.can_pay(self.regent, self.upkeep(game)):
            game.pay(self.regent, self.upkeep(game), self.payroll)
        else:
            self.end_because(game, f"the {self.name.lower()} goes unpaid and leaves")


class Spy(Agent, frozen=True, kw_only=True):
    kind = "spy"
    name = "Spy"
    payroll = "Spies"
    icon = "incognito"

    province: AnyProvince = None

    @property
    def guards(self) -> bool:
        return self.province is not None and self.target is None

    def describe(self, game: Game) -> str:
        if self.province is None:
            return "A spy waits for orders"
        task = f"watches {game.regent_name(self.target)} in" if self.target else "guards"
        return f"A spy {task} {game.province_name(self.province)}"

    def upkeep(self, game: Game) -> Amounts:
        figures = game.figures[AGENTS]
        return total(figures.spy_upkeep, figures.spy_abroad_upkeep if self.target else {})

    def come_home(self, game: Game) -> None:
        self.save(game, province=None, target=None)

    def findings(self, game: Game, target: int) -> Iterator[str]:
        yield from of_treasury(game, target)
        yield from super().findings(game, target)
        yield from of_holdings(
            game, (holding for holding in game.world.holdings.by("regent", target) if holding.secret)
        )
        yield from of_orders(
            game, (order for order in game.world.orders.by("regent", target) if order.status == "succeeded")
        )


def _idle(game: Game, regent: int) -> list[Spy]:
    return [spy for spy in Spy.all(game, regent=regent) if spy.province is None]


def idle_spy(game: Game, regent: int) -> Spy:
    if idle := _idle(game, regent):
        return idle[0]
    raise Refusal(f"{game.regent_name(regent)} has no spy to spare: train or recall one.")


class TrainSpy(Action, frozen=True):
    id = "train_spy"
    name = "Train Spy"
    help = "Train a spy, who costs regency each turn whether sent out or not."
    wordings = ("Train [a] spy",)
    example = "Train spy"
    kind = "court"
    group = "Intrigue"
    icon = "incognito"
    on = "regent"

    def quote(self, game: Game, order: Order) -> Quote:
        note = f"Upkeep is {game.money(game.figures[AGENTS].spy_upkeep)} a turn."
        return Quote(game.terms(self).cost, dc(game.terms(self).target), notes=(note,))

    def apply(self, game: Game, attempt: Attempt) -> str:
        Spy(regent=attempt.regent).save(game)
        return "The spy waits for orders."


class SendSpy(Local, frozen=True):
    id = "send_spy"
    name = "Send Spy"
    help = "Plant a trained spy, who reports on a domain each turn and aids espionage against it."
    wordings = ("Send [a] spy to {province} [against {target}]",)
    example = "Send spy to Birch against Bensien"
    group = "Intrigue"
    icon = "incognito"

    province: ProvinceRef
    target: Victim = None

    def victim(self, game: Game, regent: int) -> int:
        if victim := victim_in(game, regent, self.province, self.target):
            return victim
        raise Refusal("Name the regent to spy on.")

    def quote(self, game: Game, order: Order) -> Quote:
        victim, terms = self.victim(game, order.regent), game.terms(self)
        idle_spy(game, order.regent)
        modifiers = [
            helping(best_holding(game, order.regent, self.province, "guild")),
            hindering(game, best_holding(game, victim, self.province)),
            *interventions(game, order, self, self.province),
        ]
        upkeep = game.money(Spy(regent=order.regent, target=victim).upkeep(game))
        return Quote(terms.cost, dc(terms.target, modifiers), notes=(f"Upkeep becomes {upkeep} a turn.",))

    def apply(self, game: Game, attempt: Attempt) -> str:
        victim = self.victim(game, attempt.regent)
        spy = idle_spy(game, attempt.regent).save(game, province=self.province, target=victim)
        return f"{spy.describe(game)}."

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return bool(_idle(game, regent) and concerned(game, province.id) - {regent})


class PostSpy(Local, frozen=True):
    id = "post_spy"
    name = "Set Spy on Guard"
    help = "Put a trained spy to counter-espionage, which makes others' espionage in the province harder."
    wordings = ("Set|Post [a] spy to guard {province}",)
    example = "Set spy to guard Alder"
    kind = "court"
    group = "Intrigue"
    icon = "shield-search"
    announces = defends = True

    province: ProvinceRef

    def first_round(self, game: Game, order: Order) -> int:
        """A guard is posted as a round begins, so one yet to be trained or recalled waits a round."""
        if _idle(game, order.regent):
            return 1
        freeing = (one for one in waiting_before(game, order) if one.action in (TrainSpy.id, RecallSpy.id))
        return 1 + min((one.round for one in freeing), default=0)

    def require(self, game: Game, order: Order) -> None:
        present_in(game, order.regent, self.province)
        if any(spy.guards for spy in Spy.all(game, regent=order.regent, province=self.province)):
            raise Refusal("A spy of yours guards it already.")
        idle_spy(game, order.regent)

    def apply(self, game: Game, attempt: Attempt) -> str:
        idle_spy(game, attempt.regent).save(game, province=self.province)
        return "Posted."

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return bool(_idle(game, regent)) and regent in concerned(game, province.id)


class RecallSpy(Local, frozen=True):
    id = "recall_spy"
    name = "Recall Spy"
    help = "Bring a spy home, ready to be sent elsewhere."
    wordings = ("Recall [my] spy from {province}",)
    example = "Recall spy from Birch"
    kind = "court"
    group = "Intrigue"
    icon = "incognito-off"

    province: ProvinceRef

    def require(self, game: Game, order: Order) -> None:
        if not Spy.all(game, regent=order.regent, province=self.province):
            raise Refusal(f"{game.regent_name(order.regent)} has no spy there.")

    def apply(self, game: Game, attempt: Attempt) -> str:
        Spy.all(game, regent=attempt.regent, province=self.province)[0].come_home(game)
        return "The spy is home."

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return bool(Spy.all(game, regent=regent, province=province.id))
