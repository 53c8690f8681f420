"""Creating, ruling, contesting and giving up holdings."""

from typing import Annotated

from msgspec import Meta

from demesne.engine import Attempt, FigureTable, Game, Modifier, Quote, Section, amounts, total
from demesne.model import Holding, Order, Province, Refusal
from demesne.rules.common.land import defence, domain_actions, giving_up
from demesne.rules.common.land.holdings import (
    concerned,
    end_contest,
    find_holding,
    free_levels,
    holding_of,
    is_occupied,
    mark_contested,
    rival_holding,
    working_level,
)
from demesne.rules.common.war.territory import troops_in
from demesne.rules.gold.checks import STEP, knows_levels, percent, sway
from demesne.rules.gold.war.militia import Militia


class Limits(FigureTable, frozen=True):
    levels_per_type: Annotated[int, Meta(ge=0, le=99)]
    """What the holdings of one type can total in a province."""


LIMITS = Section("limits", "Limits", Limits)


def holding_cap(game: Game, province: Province, type: str) -> int:
    return 0 if province.sea else game.figures[LIMITS].levels_per_type


def require_vacancy(game: Game, province: Province, type: str) -> None:
    """Levels that are away as militia are kept for their return."""
    away = sum(militia.type == type for militia in Militia.all(game, province=province.id))
    if free_levels(game, province, type) - away < 1:
        cap = holding_cap(game, province, type)
        raise Refusal(f"{province.name} has no vacant {type} level: it holds {cap} in all.")


def remove_holding(game: Game, holding: Holding) -> None:
    game.world.remove(holding)
    end_baseless_contests(game, holding.regent)


def end_baseless_contests(game: Game, regent: int) -> None:
    """A regent who is left with no holding at all can keep up no contest."""
    if not game.world.holdings.by("regent", regent):
        for freed in game.world.holdings.by("contested_by", regent):
            if not is_occupied(freed):
                end_contest(game, freed)


def lower_holding(game: Game, holding: Holding) -> str:
    if holding.level <= 1:
        remove_holding(game, holding)
        return "is destroyed"
    game.world.update(holding, level=holding.level - 1)
    return "loses a level"


def holding_name(game: Game, holding: Holding) -> str:
    return f"{game.regent_name(holding.regent)}'s {holding.type} in {game.province_name(holding.province)}"


class CreateHolding(domain_actions.CreateHolding, frozen=True):
    help = "Found a holding of level 1. Others in the province may lend their levels or gold to either side."

    def quote(self, game: Game, order: Order) -> Quote:
        province = self.site(game, order.regent)
        require_vacancy(game, province, self.type)
        return Quote(game.terms(self).cost, percent(game, self, sway(game, order, self, [self.province])))

    def apply(self, game: Game, attempt: Attempt) -> str:
        game.world.put(Holding(province=self.province, regent=attempt.regent, type=self.type, level=1))
        return "Founded at level 1."


class RuleHolding(domain_actions.RuleHolding, frozen=True):
    help = (
        "Raise a holding by one level or, if it is contested, end the contest. The price grows with the "
        "level. Once a turn for each holding."
    )
    example = "Rule guild in Alder, bid 3 gold"

    def require_room(self, game: Game, province: Province) -> None:
        require_vacancy(game, province, self.type)

    def quote(self, game: Game, order: Order) -> Quote:
        holding, terms = self.holding(game, order.regent), game.terms(self)
        self.require_first(game, order)
        level, note = self.change(game, holding)
        return Quote(
            total(terms.cost, amounts(gold=level * terms.figures["gold_per_level"])),
            percent(game, self, sway(game, order, self, [self.province], counted=[holding.id])),
            notes=(note,),
        )

    def apply(self, game: Game, attempt: Attempt) -> str:
        holding = self.holding(game, attempt.regent)
        others = concerned(game, self.province) - {attempt.regent}
        if others and not (holding.contested or holding.secret):
            text = f"{holding_name(game, holding)} is now level {holding.level + 1}."
            game.tell("holding_grown", text, province=self.province, seen_by=tuple(sorted(others)))
        return super().apply(game, attempt)

    def is_public(self, game: Game, order: Order) -> bool:
        """Only those who are concerned in the province know a holding's level."""
        return False


class ContestHolding(domain_actions.ContestHolding, frozen=True):
    help = (
        "Stop a rival's holding from earning, for its level in gold, or 10 if you do not know it. Contested"
        " twice, or at level 1 without troops, it is destroyed."
    )
    example = "Contest guild of Bensien in Alder, bid 2 gold"

    def quote(self, game: Game, order: Order) -> Quote:
        defender = rival_holding(game, order.regent, self.owner, self.province, self.type)
        terms = game.terms(self)
        known = knows_levels(game, order.regent, self.province)
        levels = max(defender.level, 1 if known else terms.whole("unknown_level"))
        own = find_holding(game, order.regent, self.province, self.type)
        modifiers = [
            Modifier(f"own {self.type}", STEP * working_level(game, order.regent, self.province, self.type)),
            Modifier(f"the defending {self.type}", -STEP * defender.level, secret=not known),
            *sway(game, order, self, [self.province], counted=[h.id for h in (own, defender) if h]),
        ]
        return Quote(
            total(terms.cost, amounts(gold=levels * terms.figures["gold_per_level"])),
            percent(game, self, modifiers),
            notes=() if known else (f"Its level is not known, so the price is that of {levels} levels.",),
        )

    def apply(self, game: Game, attempt: Attempt) -> str:
        holding = self.defender(game)
        frail = holding.level <= game.terms(self).whole("frail_level")
        guarded = any(unit.regent == self.owner for unit in troops_in(game, self.province))
        if holding.contested or (frail and not guarded):
            remove_holding(game, holding)
            return "The holding is destroyed."
        mark_contested(game, holding, attempt.regent)
        return "The holding is contested and earns nothing."


class DisbandHolding(giving_up.DisbandHolding, frozen=True):
    def apply(self, game: Game, attempt: Attempt) -> str:
        remove_holding(game, holding_of(game, attempt.regent, self.province, self.type))
        return "The holding is given up."


class Defend(defence.Defend, frozen=True, kw_only=True):
    example = "Oppose any contest against my law, up to 5 gold"
