"""Pulling down buildings, improvements, roads, districts and settlements. Nothing is paid back."""

from collections import Counter
from typing import Annotated

from demesne.engine.action import Attempt
from demesne.engine.game import Game
from demesne.engine.params import Args, Choice
from demesne.engine.quote import Quote
from demesne.model import Order, Province, Refusal
from demesne.rules.kingdom.court.edicts import Edict
from demesne.rules.kingdom.court.unrest import stir_unrest
from demesne.rules.kingdom.land.exploration import choose_capital, own_hex
from demesne.rules.kingdom.land.works import (
    BUILDINGS,
    IMPROVEMENTS,
    Building,
    HexRef,
    Improvement,
    Settlement,
    all_works,
    buildings_in,
    has_road,
    lots_used,
    settlement_in,
    standing_works,
)
from demesne.rules.kingdom.vocabulary import GOVERNMENT


class Demolition(Edict, frozen=True):
    group = "Improvements"
    icon = "home-remove"

    province: HexRef

    def gives_up(self, game: Game, regent: int) -> bool:
        return True

    def unrest(self, game: Game) -> int:
        """What it stirs up. Raise Refusal if there is nothing to pull down."""
        raise NotImplementedError

    def pull_down(self, game: Game, kingdom: int) -> None:
        raise NotImplementedError

    def quote(self, game: Game, order: Order) -> Quote:
        own_hex(game, order.regent, self.province)
        unrest = self.unrest(game)
        return self.priced(game, 0, *[f"{unrest:+} unrest."] * bool(unrest))

    def apply(self, game: Game, attempt: Attempt) -> str:
        unrest = self.unrest(game)
        self.pull_down(game, attempt.regent)
        return f"Pulled down. {stir_unrest(game, attempt.regent, unrest) if unrest else ''}"


def _calmed(game: Game, work: Improvement | Building) -> int:
    """That unrest comes back, so that rebuilding it gains nothing."""
    rows = game.figures[BUILDINGS] if isinstance(work, Building) else game.figures[IMPROVEMENTS]
    return max(-rows[work.type].unrest, 0) if work.type in rows else 0


def _works_here(game: Game, kingdom: int, args: Args) -> list[str]:
    return list(dict.fromkeys(work.type for work in standing_works(game, args.get("province") or 0)))


class Demolish(Demolition, frozen=True):
    id = "demolish"
    name = "Demolish"
    help = "Pull down a building or an improvement, to make room or save its upkeep. Nothing is paid back."
    wordings = ("Demolish [the] {type} in|at [hex] {province}",)
    example = "Demolish farm in Alder"

    type: Annotated[str, Choice("What", all_works, among=_works_here)]

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return super().suits(game, regent, province) and bool(standing_works(game, province.id))

    def doomed(self, game: Game) -> Improvement | Building:
        for work in standing_works(game, self.province):
            if work.type == self.type:
                return work
        raise Refusal(
            f"{game.province_name(self.province)} has no {self.params()['type'].write(game, self.type)}."
        )

    def unrest(self, game: Game) -> int:
        return _calmed(game, self.doomed(game))

    def pull_down(self, game: Game, kingdom: int) -> None:
        self.doomed(game).end(game)


class DemolishRoad(Demolition, frozen=True):
    id = "demolish_road"
    name = "Demolish Road"
    help = "Tear up a hex's road and its bridges. The hexes around keep their own roads."
    wordings = ("Demolish|Disband|Raze [the] road in|at [hex] {province}",)
    example = "Demolish road in Alder"
    icon = "road-variant"

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return super().suits(game, regent, province) and has_road(game, province.id)

    def unrest(self, game: Game) -> int:
        if not has_road(game, self.province):
            raise Refusal(f"{game.province_name(self.province)} has no road.")
        return 0

    def pull_down(self, game: Game, kingdom: int) -> None:
        world = game.world
        for border in [one for one in world.borders_of(self.province) if one.road]:
            for hex in (border.low, border.high):
                game.set_traits(world.provinces[hex], road=True)
            world.set_border(border.low, border.high, road=False, bridge=False)
        game.set_traits(world.provinces[self.province], road=None)


class RazeSettlement(Demolition, frozen=True):
    id = "raze_settlement"
    name = "Demolish District or Settlement"
    help = "Give up a district that the buildings can spare, or a settlement with all its buildings."
    wordings = ("Demolish|Abandon|Raze [the|a] {part} in|at|of [hex] {province}",)
    example = "Demolish settlement in Alder"
    group = "Settlement"

    part: Annotated[
        str, Choice.of("What", {"district": "District", "settlement": "Settlement|Town|Village|City"})
    ]

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return super().suits(game, regent, province) and bool(settlement_in(game, province.id))

    def settlement(self, game: Game) -> Settlement:
        if settlement := settlement_in(game, self.province):
            return settlement
        raise Refusal(f"{game.province_name(self.province)} has no settlement.")

    def unrest(self, game: Game) -> int:
        settlement, each = self.settlement(game), game.terms(self).whole("unrest")
        if self.part == "settlement":
            buildings = Building.all(game, province=self.province)
            return each * settlement.districts + sum(_calmed(game, one) for one in buildings)
        left, standing = settlement.districts - 1, Counter(buildings_in(game, self.province))
        is_full = lots_used(game, self.province) > left * game.figures[GOVERNMENT].district_lots
        if is_full or any(count > left * row.limit for row, count in standing.items()):
            raise Refusal(f"The buildings of {settlement.title} need every district: demolish some first.")
        return each

    def pull_down(self, game: Game, kingdom: int) -> None:
        settlement = self.settlement(game)
        if self.part == "district" and settlement.districts > 1:
            settlement.save(game, districts=settlement.districts - 1)
            return
        for doomed in (*Building.all(game, province=self.province), settlement):
            doomed.end(game)
        if game.world.regents[kingdom].capital == self.province:
            choose_capital(game, kingdom)
