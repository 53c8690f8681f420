"""Decrees: court actions whose price falls as the court grows."""

from dataclasses import replace
from typing import Annotated, Self

from msgspec import structs

from demesne.engine import (
    Action,
    ActiveEffect,
    Attempt,
    Choice,
    Dice,
    FigureTable,
    Flag,
    Game,
    Quote,
    Ref,
    Section,
    Text,
)
from demesne.engine.boons import ask_reward
from demesne.engine.execution import quote_order
from demesne.engine.money import amounts, total
from demesne.engine.params import Args
from demesne.engine.planning import queued, sequence
from demesne.model import Amounts, Order, Province, Refusal
from demesne.model.names import listed
from demesne.rules.common.bands import banded
from demesne.rules.common.court import affairs
from demesne.rules.common.land import domain_actions
from demesne.rules.common.land.holdings import land, ruled_by
from demesne.rules.common.land.projects import Project
from demesne.rules.common.land.random_events import EVENTS, start_trouble
from demesne.rules.common.land.works_orders import works_in
from demesne.rules.common.local import InRuledLand
from demesne.rules.common.refusals import require_text
from demesne.rules.common.tally import add_to_tally, tally
from demesne.rules.common.vocabulary import OtherRegent, ProvinceRef, RegentRef
from demesne.rules.d20.checks import Arrests
from demesne.rules.d20.diplomacy.treaties import AGAINST_BANS, breach_notes, break_faith, promises
from demesne.rules.d20.economy import trade
from demesne.rules.d20.economy.trade import passes, routes_through
from demesne.rules.d20.land.loyalty import move_loyalty
from demesne.rules.d20.land.provinces import require_yield
from demesne.rules.d20.slots import COURT_FIGURES


class Decrees(FigureTable, frozen=True):
    seizure: Dice
    seizure_loyalty: int
    arrest_penalty: int


DECREES = Section("decrees", "Decrees", Decrees)


def decree_cost(game: Game, order: Order, action: Action) -> Amounts:
    gold = banded(game.figures[COURT_FIGURES].decree_cost, game.world.regents[order.regent].court)
    return total(game.terms(action).cost, amounts(gold=gold or 0))


class SetTax(domain_actions.SetTax, frozen=True):
    kind = "court"

    def quote(self, game: Game, order: Order) -> Quote:
        return replace(super().quote(game, order), cost=decree_cost(game, order, self))


class SetCourt(affairs.SetCourt, frozen=True):
    help = "Decree a new level for your court. A larger one costs more upkeep and takes more court actions."
    kind = "court"

    is_waived: Annotated[bool, Flag("Price waived", hidden=True)] = False

    def gives_up(self, game: Game, regent: int) -> bool:
        return self.level < game.world.regents[regent].court

    def settle(self, game: Game, order: Order) -> Self:
        """A cut is free to one whose gold is all spent, or set aside for later orders."""
        later = [
            quote_order(game, other).committed
            for other in queued(game, order.regent)
            if other.action != self.id and sequence(game, other) > sequence(game, order)
        ]
        can_pay = game.can_pay(order.regent, total(decree_cost(game, order, self), *later))
        return structs.replace(self, is_waived=not can_pay)

    def quote(self, game: Game, order: Order) -> Quote:
        cost = decree_cost(game, order, self)
        is_short = self.is_waived or not game.can_pay(order.regent, cost)
        return Quote({} if is_short and self.gives_up(game, order.regent) else cost)


class Decree(Action, frozen=True):
    id = "decree"
    name = "Decree"
    help = (
        "Proclaim anything else, such as a guild policy. The GM rules on it; it may cause another an event."
    )
    wordings = ("Decree : {text}",)
    clauses = ("causing {event} for {target} in {province}",)
    example = "Decree: no salt is to leave the realm"
    kind = "court"
    icon = "script-text"
    on = "regent"

    text: Annotated[str, Text("Decree")]
    event: Annotated[str | None, Choice.rows("Event to cause", EVENTS)] = None
    target: Annotated[int | None, Ref("For", "regents")] = None
    province: Annotated[int | None, Ref("In", "provinces")] = None

    def quote(self, game: Game, order: Order) -> Quote:
        require_text(self.text, "Say what is decreed.")
        if len({value is None for value in (self.event, self.target, self.province)}) > 1:
            raise Refusal("To cause an event, name the event, the regent and the province.")
        if self.province:
            land(game, self.province)
        return Quote(decree_cost(game, order, self), notes=("The GM rules on the outcome.",))

    def apply(self, game: Game, attempt: Attempt) -> str:
        proclaimed, aim = f"{game.regent_name(attempt.regent)} decrees: {self.text}", ""
        if self.event and self.target:
            event = game.figures[EVENTS][self.event].name.lower()
            aim = f" (to cause {event} for {game.regent_name(self.target)})"
        reward = ask_reward(game, proclaimed + aim, self.province, "It takes effect", "It is ignored")
        game.tell("decree", proclaimed, public=True)
        if reward.is_granted and self.event and self.target and self.province:
            start_trouble(game, self.target, self.province, self.event)
        return reward.grant(game, attempt.regent, self.text, self.province)


class LocalDecree(InRuledLand, frozen=True):
    """A decree that only the ruler of its province can make."""

    kind = "court"
    group = "Decrees"
    public = True

    province: ProvinceRef

    def quote(self, game: Game, order: Order) -> Quote:
        province = ruled_by(game, order.regent, self.province)
        if province.occupier not in (None, order.regent):
            raise Refusal(f"{province.name} is occupied.")
        return Quote(decree_cost(game, order, self), notes=(self.effect(game, order.regent),))

    def effect(self, game: Game, regent: int) -> str:
        """What it would do, or a Refusal."""
        raise NotImplementedError


class SeizeAssets(LocalDecree, frozen=True):
    id = "seize_assets"
    name = "Seize Assets"
    help = "Take gold from the people of a province, once a turn. They resent it."
    wordings = ("Seize assets in|at {province}",)
    example = "Seize assets in Alder"
    news = "{regent} seizes assets in {province}."
    icon = "hand-coin"

    def effect(self, game: Game, regent: int) -> str:
        require_yield(game, game.world.provinces[self.province], regent)
        if tally(game, "Seizures", province=self.province).count:
            raise Refusal("There is nothing more to seize there this turn.")
        figures = game.figures[DECREES]
        return f"Brings in {figures.seizure} GB and changes loyalty by {figures.seizure_loyalty}."

    def apply(self, game: Game, attempt: Attempt) -> str:
        figures = game.figures[DECREES]
        seized = amounts(gold=game.roll(figures.seizure, "seizure"))
        game.receive(attempt.regent, seized, f"Seized in {game.province_name(self.province)}")
        add_to_tally(game, tally(game, "Seizures", province=self.province))
        return (
            f"It brings in {game.money(seized)}. {move_loyalty(game, self.province, figures.seizure_loyalty)}"
        )


class Arrest(LocalDecree, frozen=True):
    id = "arrest"
    name = "Make Arrests"
    help = "Hold a regent's people. From the start of its round, their actions in your province are harder."
    wordings = ("Arrest {target}'s people|agents in|at {province}",)
    example = "Arrest Bensien's people in Alder"
    news = "{regent} arrests the people of {target} in {province}. {result}"
    icon = "handcuffs"
    announces = defends = True

    target: OtherRegent

    def effect(self, game: Game, regent: int) -> str:
        if self.target == regent:
            raise Refusal("Name another regent.")
        if any(one.target == self.target for one in Arrests.all(game, regent=regent, province=self.province)):
            raise Refusal("They are under arrest already.")
        return f"Adds {game.figures[DECREES].arrest_penalty} to the DC of their actions there."

    def apply(self, game: Game, attempt: Attempt) -> str:
        penalty = game.figures[DECREES].arrest_penalty
        Arrests(
            regent=attempt.regent,
            province=self.province,
            target=self.target,
            penalty=penalty,
            until=game.turn,
        ).save(game)
        return "They are held."


class DestroyRoute(LocalDecree, frozen=True):
    id = "destroy_trade_route"
    name = "Destroy Trade Route"
    help = "Close for good a trade route that passes through your province."
    wordings = ("Destroy|Suppress [trade] route {route} in|at {province}",)
    example = "Destroy trade route 1 in Birch"
    news = "{regent} stops the trade route from {route} in {province}."
    icon = "cancel"

    route: Annotated[int, Ref("Route", "routes", among=routes_through)]

    def effect(self, game: Game, regent: int) -> str:
        route = game.world.routes[self.route]
        if not passes(game, route, self.province):
            raise Refusal(f"That route does not pass through {game.province_name(self.province)}.")
        loss = f"{game.regent_name(route.regent)} loses route {game.route_name(route.id)}."
        broken = promises(game, regent, trade.earners(game, route), AGAINST_BANS)
        return " ".join([loss, *breach_notes(game, broken)])

    def apply(self, game: Game, attempt: Attempt) -> str:
        route, regent = game.world.routes[self.route], attempt.regent
        broken = promises(game, regent, trade.earners(game, route), AGAINST_BANS)
        break_faith(game, regent, broken, "destroying a trade route")
        trade.RULES.close(game, route, f"{game.regent_name(regent)} has forbidden it")
        return "The route is destroyed."

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return province.ruler == regent and bool(routes_through(game, regent, {"province": province.id}))


def _builders(game: Game, regent: int, args: Args) -> list[int]:
    works = works_in(game, args.get("province", 0))
    return sorted({work.regent for work in works if work.known_to(game, regent)} - {regent})


class StopConstruction(LocalDecree, frozen=True):
    id = "stop_construction"
    name = "Stop Construction"
    help = "End another regent's works in your province. What they have paid is lost."
    wordings = ("Stop {builder}'s construction|works in|at {province}",)
    example = "Stop Bensien's construction in Alder"
    news = "{regent} halts the works of {builder} in {province}."
    icon = "hammer-wrench"

    builder: Annotated[int, Ref("Builder", "regents", among=_builders, spread=True)]

    def works(self, game: Game, regent: int) -> list[Project]:
        return [work for work in works_in(game, self.province, self.builder) if work.known_to(game, regent)]

    def effect(self, game: Game, regent: int) -> str:
        if not (works := self.works(game, regent)):
            raise Refusal(f"{game.regent_name(self.builder)} is building nothing there.")
        return f"Stops: {listed(work.subject(game) for work in works)}."

    def apply(self, game: Game, attempt: Attempt) -> str:
        for work in self.works(game, attempt.regent):
            work.end(game)
        return "Stopped."


class MusterBan(ActiveEffect, frozen=True, kw_only=True):
    kind = "muster_ban"
    name = "Ban on mustering"
    with_province = "ends"
    public = True
    reads = "Only {regent} may muster in {province}"

    regent: RegentRef
    province: ProvinceRef


class BanMustering(LocalDecree, frozen=True):
    id = "ban_mustering"
    name = "Ban Mustering"
    help = "Stop other regents from raising troops in your province, for as long as you rule it."
    wordings = ("Ban|Stop|Forbid mustering in|at {province}",)
    example = "Ban mustering in Alder"
    news = "{regent} bans mustering in {province}."
    icon = "account-cancel"
    defends = True

    def effect(self, game: Game, regent: int) -> str:
        if MusterBan.all(game, regent=regent, province=self.province):
            raise Refusal("It is banned already.")
        return "It stands until you allow mustering again."

    def apply(self, game: Game, attempt: Attempt) -> str:
        MusterBan(regent=attempt.regent, province=self.province).save(game)
        return "Decreed."

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return province.ruler == regent and not AllowMustering.suits(game, regent, province)


class AllowMustering(LocalDecree, frozen=True):
    id = "allow_mustering"
    name = "Allow Mustering"
    help = "Lift your ban on mustering."
    wordings = ("Allow mustering in|at {province}",)
    example = "Allow mustering in Alder"
    news = "{regent} allows mustering in {province} again."
    icon = "account-check"

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return bool(MusterBan.all(game, regent=regent, province=province.id))

    def effect(self, game: Game, regent: int) -> str:
        if not MusterBan.all(game, regent=regent, province=self.province):
            raise Refusal("It is not banned.")
        return "Others may muster there again."

    def apply(self, game: Game, attempt: Attempt) -> str:
        for ban in MusterBan.all(game, province=self.province):
            ban.end(game)
        return "Decreed."
