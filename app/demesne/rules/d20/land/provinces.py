"""Creating, ruling and contesting provinces, and moving the capital."""

from collections.abc import Sequence

from demesne.engine import ActiveEffect, Attempt, Game, Modifier, Quote
from demesne.engine.money import times
from demesne.model import Order, Province, Refusal
from demesne.rules.common.court import affairs
from demesne.rules.common.ending import Ending
from demesne.rules.common.land import domain_actions
from demesne.rules.common.land.holdings import (
    best_holding,
    change_province_level,
    concerned,
    find_holding,
    holdings_in,
    land,
    ruled_by,
)
from demesne.rules.common.land.rebellion import rebels_against
from demesne.rules.common.land.stances import interventions
from demesne.rules.common.local import InRuledLand, Local
from demesne.rules.common.vocabulary import ProvinceRef, RegentRef
from demesne.rules.d20.checks import dc, helping
from demesne.rules.d20.waiting import Wait


class CreateProvince(Local, frozen=True):
    id = "create_province"
    name = "Create Province"
    help = "Claim wild land as a province of level 0. It costs triple away from your other provinces."
    wordings = ("Create [a] province [in|at|of] {province}", "Claim {province}")
    example = "Create province Birch"
    news = "{regent} founds the province of {province}."
    group = "Province"
    icon = "map-marker-plus"
    public = True

    province: ProvinceRef

    def quote(self, game: Game, order: Order) -> Quote:
        province, terms, world = land(game, self.province), game.terms(self), game.world
        if province.ruler is not None:
            raise Refusal(f"{game.regent_name(province.ruler)} rules {province.name}.")
        if province.occupier not in (None, order.regent):
            raise Refusal(f"{province.name} is occupied.")
        if any(holding.level and holding.type != "source" for holding in holdings_in(game, self.province)):
            raise Refusal(f"{province.name} is settled already: holdings have grown there.")
        notes = [f"It drops from level {province.level} to 0."] if province.level else []
        cost = terms.cost
        if all(world.provinces[id].ruler != order.regent for id in world.neighbours(self.province)):
            cost = times(cost, terms.figures["distant_factor"])
            notes.append("It costs more, since it borders none of your provinces.")
        return Quote(cost, dc(terms.target), notes=tuple(notes))

    def apply(self, game: Game, attempt: Attempt) -> str:
        province = game.world.update(game.world.provinces[self.province], ruler=attempt.regent, occupier=None)
        change_province_level(game, province, -province.level)
        return "Claimed, at level 0."

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return province.ruler is None and not province.sea


class RuleProvince(InRuledLand, domain_actions.RuleProvince, frozen=True):
    help = "Raise a province by one level. It then waits as many turns as its new level before the next."

    def quote(self, game: Game, order: Order) -> Quote:
        province, terms = ruled_by(game, order.regent, self.province), game.terms(self)
        if province.occupier not in (None, order.regent):
            raise Refusal(f"{province.name} is occupied.")
        level = self.next_level(game, province)
        check = dc(terms.target + level, interventions(game, order, self, self.province))
        return Quote(self.price(game, level), check, notes=(f"Raises it to level {level}.",))

    def apply(self, game: Game, attempt: Attempt) -> str:
        change_province_level(game, game.world.provinces[self.province], 1)
        level = game.world.provinces[self.province].level
        if turns := int(level * game.terms(self).figures["wait_per_level"]):
            Wait(province=self.province, matter="growth", until=game.turn + turns).save(game)
        return f"It rises to level {level}."


class ProvinceContest(ActiveEffect, frozen=True, kw_only=True):
    kind = "province_contest"
    name = "Contested province"
    public = True
    reads = "{regent} contests {province}"
    icon = "sword-cross"

    regent: RegentRef
    province: ProvinceRef

    def concerns(self, game: Game) -> set[int]:
        return {self.regent, game.world.provinces[self.province].ruler or self.regent}

    def lapse(self, game: Game) -> str:
        return (
            ""
            if self.regent in contesters(game, game.world.provinces[self.province])
            else "its grounds are gone"
        )


class ContestProvince(Local, frozen=True):
    id = "contest_province"
    name = "Contest Province"
    help = "Stop a disloyal province with no ruler's law from yielding anything, and open it to investiture."
    wordings = ("Contest [the] province [of] {province}",)
    example = "Contest province Birch"
    news = "{regent} contests the rule of {province}. {result}"
    group = "Province"
    icon = "sword-cross"
    called = ("Contest province",)
    public = True

    province: ProvinceRef

    def quote(self, game: Game, order: Order) -> Quote:
        province, terms = land(game, self.province), game.terms(self)
        if province.ruler == order.regent:
            raise Refusal("A regent cannot contest their own province.")
        if defence := _defence(game, province):
            raise Refusal(defence)
        if not (holding := best_holding(game, order.regent, self.province)):
            raise Refusal(f"{game.regent_name(order.regent)} has no working holding in {province.name}.")
        if order.regent in contesters(game, province):
            raise Refusal(f"{game.regent_name(order.regent)} contests {province.name} already.")
        modifiers = [helping(holding), Modifier("the province's level", -province.level)]
        return Quote(
            terms.cost, dc(terms.target, modifiers + interventions(game, order, self, self.province))
        )

    def apply(self, game: Game, attempt: Attempt) -> str:
        ProvinceContest(regent=attempt.regent, province=self.province).save(game)
        return "The province is contested and yields its ruler nothing."

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return province.ruler not in (None, regent) and regent in concerned(game, province.id)


class RelentOnProvince(Ending, Local, frozen=True):
    id = "relent_province"
    name = "Relent on Province"
    help = "Give up your contest of a province."
    wordings = ("Relent on [the] province [of] {province}", "Stop contesting [the] province [of] {province}")
    example = "Relent on province Birch"
    kind = "free"
    group = "Province"
    icon = "handshake-outline"
    nothing_to_end = "{regent} is not contesting that province."

    province: ProvinceRef

    def ending(self, game: Game, regent: int) -> Sequence[ActiveEffect]:
        return ProvinceContest.all(game, regent=regent, province=self.province)

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return regent in contesters(game, province)


class RelocateCapital(affairs.MoveCapital, frozen=True):
    id = "relocate_capital"
    name = "Relocate Capital"
    wordings = ("Relocate|Move [my] capital|HQ|headquarters to {province}",)
    example = "Relocate capital to Birch"
    news = "{regent} moves the court to {province}."
    kind = "domain"
    group = "Province"
    public = True


def contesters(game: Game, province: Province) -> list[int]:
    contests = ProvinceContest.all(game, province=province.id)
    if not contests or _defence(game, province):
        return []
    return [contest.regent for contest in contests if contest.regent != province.ruler]


def require_yield(game: Game, province: Province, ruler: int) -> None:
    if contesters(game, province):
        raise Refusal(f"{province.name} is contested, and yields nothing.")
    if rebels_against(game, province, ruler):
        raise Refusal(f"{province.name} is in rebellion, and yields its ruler nothing.")


def _defence(game: Game, province: Province) -> str:
    """Why the province cannot be contested, if it cannot."""
    most = game.terms(ContestProvince).whole("highest_loyalty")
    if province.ruler is None:
        return f"Nobody rules {province.name}."
    if (law := find_holding(game, province.ruler, province.id, "law")) and law.level:
        return f"The ruler has a law holding of level {law.level} in {province.name}."
    return (
        f"{province.name}'s loyalty is {province.loyalty}, above {most}." if province.loyalty > most else ""
    )
