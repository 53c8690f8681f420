"""What all edicts share, the holiday edict, and checks and deeds that the GM calls for."""

from functools import partial
from typing import Annotated, Any

from demesne.engine import Action, Attempt, Check, Choice, Game, Number, Quote, Text, total
from demesne.engine.records import revise, value_of
from demesne.engine.ruleset import OwnCheck
from demesne.model import Order, Province, Refusal
from demesne.rules.common.bands import banded
from demesne.rules.common.court import affairs
from demesne.rules.common.local import Local
from demesne.rules.kingdom.court.attributes import HOLIDAYS, Holidays, holidays_of, kingdom_check
from demesne.rules.kingdom.court.unrest import in_anarchy, unrest_of, watch_for_anarchy
from demesne.rules.kingdom.economy.holidays import called_off, record_holidays
from demesne.rules.kingdom.land.exploration import is_or_will_be_own
from demesne.rules.kingdom.vocabulary import ATTRIBUTE, ATTRIBUTE_WORDS, ATTRIBUTES, bp


class Edict(Local, frozen=True):
    """A kingdom issues as many as it can pay for, and in anarchy only those that give something up."""

    kind = "edict"

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return is_or_will_be_own(game, regent, province.id)

    def priced(self, game: Game, points: int, *notes: str, path: tuple[int, ...] = ()) -> Quote:
        return Quote(total(game.terms(self).cost, bp(points)), notes=notes, path=path)


def admit(game: Game, order: Order, action: Action) -> None:
    if (
        action.kind == Edict.kind
        and not action.gives_up(game, order.regent)
        and in_anarchy(game, order.regent)
    ):
        raise Refusal(f"{game.regent_name(order.regent)} is in anarchy: nobody heeds its edicts.")


def aftermath(game: Game, attempt: Attempt) -> str:
    """An action of the house rules may have moved anyone's unrest."""
    for kingdom in (attempt.regent, *game.action_of(attempt.order).named("regents")):
        watch_for_anarchy(game, kingdom)
    return ""


HOLIDAY_COUNT = Choice("Holidays a year", lambda game: {int(key): (key,) for key in game.figures[HOLIDAYS]})
HOLIDAY_AIM = Choice.of("Holidays are for", {key: ATTRIBUTE_WORDS[key] for key in ("loyalty", "stability")})


class HolidayEdict(Edict, frozen=True):
    id = "holiday_edict"
    name = "Holiday Edict"
    help = (
        "Set the number of holidays in a year. They are paid for each month, and raise Loyalty or Stability."
    )
    wordings = (
        "Hold|Declare {holidays} holidays|holiday a|per year [for {aim}]",
        "Hold|Declare {holidays} holidays|holiday [for {aim}]",
    )
    example = "Hold 6 holidays a year for stability"
    icon = "party-popper"
    on = "regent"

    holidays: Annotated[int, HOLIDAY_COUNT]
    aim: Annotated[str, HOLIDAY_AIM] = "loyalty"

    @classmethod
    def in_force(cls, game: Game, regent: int, args: dict[str, Any]) -> dict[str, Any]:
        kingdom = game.world.regents[regent]
        return {
            "holidays": value_of(game, kingdom, "holidays"),
            "aim": value_of(game, kingdom, "holidays_for"),
        }

    def row(self, game: Game) -> Holidays:
        return banded(game.figures[HOLIDAYS], self.holidays) or Holidays()

    def gives_up(self, game: Game, regent: int) -> bool:
        return not self.holidays or self.row(game).cost < holidays_of(game, regent).cost

    def quote(self, game: Game, order: Order) -> Quote:
        row = self.row(game)
        notes = [f"{row.bonus:+} {self.aim.title()}, for {game.money(bp(row.cost))} a month."]
        if owed := called_off(game, order.regent, row.cost):
            notes.append(f"The holidays that it calls off still cost {owed} BP, after this month's income.")
        return self.priced(game, 0, *notes)

    def apply(self, game: Game, attempt: Attempt) -> str:
        revise(
            game, game.world.regents[attempt.regent], {"holidays": self.holidays, "holidays_for": self.aim}
        )
        record_holidays(game, attempt.regent)
        return " ".join(attempt.quote.notes)


class MakeCheck(Action, frozen=True):
    id = "kingdom_check"
    name = "Kingdom Check"
    help = "Roll an attribute when the story calls for it, as in a trade negotiation. The GM tells the rest."
    wordings = ("Check|Roll {attribute} [against DC {dc}] [to|for {purpose}]",)
    example = "Check economy against DC 20 to strike a trade deal"
    kind = "free"
    icon = "dice-d20"
    on = "regent"

    attribute: Annotated[str, ATTRIBUTE]
    dc: Annotated[int | None, Number("DC, if not the Control DC", 1, 999)] = None
    purpose: Annotated[str, Text("In order to")] = ""

    def quote(self, game: Game, order: Order) -> Quote:
        check = kingdom_check(game, order.regent, self.attribute, self.dc, is_order=True)
        may_shift = not game.world.clock.phase and unrest_of(game, order.regent)
        notes = ("The upkeep's Stability check comes first, and may change the odds.",) if may_shift else ()
        return Quote(game.terms(self).cost, check, notes=notes)

    def apply(self, game: Game, attempt: Attempt) -> str:
        return f"Passed by {attempt.outcome.margin}."


def _house_check(attribute: str, game: Game, order: Order, dc: int) -> Check:
    return kingdom_check(game, order.regent, attribute, dc or None, is_order=True)


CHECKS: dict[str, OwnCheck] = {
    name: OwnCheck(f"{name.title()} against the Control DC", partial(_house_check, name), has_target=True)
    for name in ATTRIBUTES
}


class Grant(affairs.Grant, frozen=True):
    help = "Give from your treasury to another kingdom."
    example = "Grant 2 BP to Bensien"


class CatchAll(affairs.CatchAll, frozen=True):
    example = "Other: hold a tourney, costing 2 BP"
