"""Occupying, pillaging and clearing provinces."""

from typing import Annotated, ClassVar

from demesne.engine import Attempt, Flag, Game, Quote, amounts
from demesne.model import Holding, Order, Province, Refusal
from demesne.model.names import counted
from demesne.rules.common.land.holdings import change_province_level, holdings_in, land, mark_contested
from demesne.rules.common.land.loyalty import POOR, shift_loyalty
from demesne.rules.common.tally import add_to_tally, tally
from demesne.rules.common.vocabulary import ProvinceRef, in_gold
from demesne.rules.common.war.declarations import AfterWarMoves, WarAction, expected_enemies
from demesne.rules.common.war.enemies import enemies
from demesne.rules.common.war.fighting import require_clear_field
from demesne.rules.common.war.territory import Occupation, castellan, garrison, holder, lift_occupation

PILLAGED = "Pillaged"


def occupied_by(game: Game, regent: int, province: int) -> Province:
    found = game.world.provinces[province]
    if found.occupier != regent:
        raise Refusal(f"{game.regent_name(regent)} does not occupy {found.name}.")
    return found


def will_occupy(game: Game, regent: int, province: Province) -> bool:
    """Whether the regent occupies it, or has ordered that."""
    return province.occupier == regent or any(
        (order.action, order.status, order.args.get("province")) == (Occupy.id, "queued", province.id)
        for order in game.world.orders.by("regent", regent)
    )


def is_open_to_troops(holding: Holding) -> bool:
    """Walls keep troops out, and a source lies in the wild."""
    return not holding.fortified and holding.type != "source"


class Occupy(WarAction, frozen=True, kw_only=True):
    id = "occupy_province"
    name = "Occupy Province"
    help = "Take an undefended province and its taxes: a unit a level, and more if its castle holds out."
    wordings: ClassVar[tuple[str, ...]] = ("Occupy [the] [province] [of] {province}",)
    clauses = (*WarAction.clauses, "{holdings}")
    example = "Occupy Birch, and its holdings"
    news = "{regent} occupies {province}."
    icon = "flag-variant"

    holdings: Annotated[bool, Flag("Enemies' holdings too", "and its holdings|with its holdings")] = False

    def require_cause(self, game: Game, regent: int, province: Province) -> None:
        if holder(province) not in {*enemies(game, regent), None}:
            raise Refusal(f"{province.name} is not held by an enemy.")

    def needed(self, game: Game, regent: int, province: Province) -> int:
        holds_out = province.castle and castellan(game, province) not in (regent, None)
        return max(province.level, 1) + (province.castle + len(garrison(game, province)) if holds_out else 0)

    def cow(self, game: Game, province: Province) -> None:
        game.world.update(province, loyalty=min(province.loyalty, POOR))

    def quote(self, game: Game, order: Order) -> Quote:
        province, when = land(game, self.province), self.allow(game, order.regent)
        self.require_cause(game, order.regent, province)
        require_clear_field(game, order.regent, province)
        needed, present = self.needed(game, order.regent, province), len(self.army(game, order.regent))
        if present < needed:
            raise Refusal(f"Occupying {province.name} takes {counted(needed, 'unit')}, not {present}.")
        return Quote(game.terms(self).cost, notes=(when,))

    def apply(self, game: Game, attempt: Attempt) -> str:
        province, regent = game.world.provinces[self.province], attempt.regent
        self.tire(game, regent)
        lift_occupation(game, province)
        game.world.update(province, occupier=regent)
        Occupation(regent=regent, province=self.province, since=game.turn).save(game)
        self.cow(game, province)
        hostile = enemies(game, regent) if self.holdings else set()
        here = holdings_in(game, self.province)
        taken = [h for h in here if h.regent in hostile and is_open_to_troops(h) and not h.secret]
        for holding in taken:
            mark_contested(game, holding, regent, by_troops=True)
        also = f", with {counted(len(taken), 'holding')}" if taken else ""
        return f"{game.regent_name(regent)} occupies it{also}."

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return holder(province) in expected_enemies(game, regent)


class InOccupiedLand(AfterWarMoves, frozen=True, kw_only=True):
    province: ProvinceRef

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return will_occupy(game, regent, province)


class ClearOccupation(InOccupiedLand, frozen=True, kw_only=True):
    id = "clear_occupation"
    name = "Clear Occupation"
    help = "Give a province that you occupy back to its ruler, and its holdings to their owners."
    wordings = ("Clear|End|Lift [the] occupation of|in {province}",)
    example = "Clear occupation of Birch"
    news = "{regent} ends the occupation of {province}."
    icon = "flag-off"

    def require(self, game: Game, order: Order) -> None:
        occupied_by(game, order.regent, self.province)

    def apply(self, game: Game, attempt: Attempt) -> str:
        lift_occupation(game, game.world.provinces[self.province])
        return "The occupation ends."


class Pillage(InOccupiedLand, frozen=True, kw_only=True):
    id = "pillage"
    name = "Pillage"
    help = "Strip a province that you occupy. It loses a level and a step of loyalty."
    wordings = ("Pillage|Plunder [the] [province] [of] {province}",)
    example = "Pillage Birch"
    news = "{regent} pillages {province}. {result}"
    icon = "fire"

    def quote(self, game: Game, order: Order) -> Quote:
        province = occupied_by(game, order.regent, self.province)
        if not province.level:
            raise Refusal(f"{province.name} has nothing left to take.")
        if tally(game, PILLAGED, province=self.province).count:
            raise Refusal(f"{province.name} has been pillaged this turn already.")
        loot = in_gold(game, province.level * game.terms(self).figures["gold_per_level"])
        return Quote(game.terms(self).cost, notes=(f"Yields {loot}.",))

    def apply(self, game: Game, attempt: Attempt) -> str:
        province = game.world.provinces[self.province]
        loot = amounts(gold=province.level * game.terms(self).figures["gold_per_level"])
        game.receive(attempt.regent, loot, f"Plunder from {province.name}")
        change_province_level(game, province, -1)
        shift_loyalty(game, self.province, -1)
        add_to_tally(game, tally(game, PILLAGED, province=self.province))
        return f"It yields {game.money(loot)} and falls to level {province.level - 1}."
