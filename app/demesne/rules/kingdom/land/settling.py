"""Founding settlements, adding districts, and raising buildings in them."""

from typing import Annotated

from demesne.engine import Attempt, Game, Quote, Text
from demesne.engine.params import Args
from demesne.model import Order, Province, Refusal
from demesne.model.names import counted
from demesne.rules.common.land.waterways import is_port
from demesne.rules.kingdom.court.edicts import Edict
from demesne.rules.kingdom.economy.census import census
from demesne.rules.kingdom.land.exploration import own_hex
from demesne.rules.kingdom.land.improving import ClearHex, clearing_price, finish_work
from demesne.rules.kingdom.land.works import (
    BUILDING,
    BUILDINGS,
    FOUND_SETTLEMENT,
    MOST_DISTRICTS,
    Building,
    HexRef,
    Settlement,
    WorkChoice,
    lots_used,
    settlement_in,
)
from demesne.rules.kingdom.vocabulary import GOVERNMENT

_LONGEST_NAME = 60


def _district_note(game: Game) -> str:
    figures = game.figures[GOVERNMENT]
    return f"{figures.district_lots} lots, {figures.district_upkeep} BP of upkeep, and 1 on the Control DC."


class FoundSettlement(Edict, frozen=True):
    id = FOUND_SETTLEMENT
    name = "Found Settlement"
    help = "Start a settlement of one district in a cleared hex. The first becomes the capital."
    wordings = ("Found [a] settlement|town|village|city [{title}] in|at|on [hex] {province}",)
    clauses = ("called|named {title}",)
    example = "Found settlement Oakford in Alder"
    news = "{regent} founds a settlement in {province}."
    group = "Settlement"
    icon = "home-plus"
    public = True

    province: HexRef
    title: Annotated[str, Text("Name")] = ""

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return super().suits(game, regent, province) and not settlement_in(game, province.id)

    def quote(self, game: Game, order: Order) -> Quote:
        hex = own_hex(game, order.regent, self.province)
        if settlement := settlement_in(game, hex.id):
            raise Refusal(f"{settlement.title} stands in {hex.name} already.")
        if len(self.title) > _LONGEST_NAME:
            raise Refusal(f"A settlement's name has at most {_LONGEST_NAME} characters.")
        if not hex.traits.get("cleared"):
            return Quote(refusals=(f"{hex.name} must be cleared first.",), suggestions=(ClearHex(hex.id),))
        notes = [_district_note(game)]
        if not census(game, order.regent).settlements:
            notes.append("From now on, vacant roles and a lack of holidays count against the kingdom.")
        return self.priced(game, 0, *notes)

    def apply(self, game: Game, attempt: Attempt) -> str:
        title = self.title.strip() or game.world.provinces[self.province].name
        is_first = not census(game, attempt.regent).settlements
        Settlement(province=self.province, title=title).save(game)
        if not is_first:
            return "Founded."
        game.world.update(game.world.regents[attempt.regent], capital=self.province)
        return "Founded, as the capital."


class SettlementEdict(Edict, frozen=True):
    group = "Settlement"

    province: HexRef

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        planned = (o.args.get("province") for o in game.world.orders.by("action", FoundSettlement.id))
        return super().suits(game, regent, province) and (
            bool(settlement_in(game, province.id)) or province.id in planned
        )

    def settlement(self, game: Game, kingdom: int) -> Settlement:
        hex = own_hex(game, kingdom, self.province)
        if settlement := settlement_in(game, hex.id):
            return settlement
        raise Refusal(f"{hex.name} has no settlement.")


class AddDistrict(SettlementEdict, frozen=True):
    id = "add_district"
    name = "Add District"
    help = "Make room for more buildings, at the price of clearing the hex."
    wordings = ("Add [a] district to|in|at [hex] {province}",)
    example = "Add district to Alder"
    icon = "city-variant"

    def quote(self, game: Game, order: Order) -> Quote:
        if self.settlement(game, order.regent).districts >= MOST_DISTRICTS:
            raise Refusal(f"A settlement has at most {MOST_DISTRICTS} districts.")
        return self.priced(
            game, clearing_price(game, game.world.provinces[self.province]), _district_note(game)
        )

    def apply(self, game: Game, attempt: Attempt) -> str:
        settlement = self.settlement(game, attempt.regent)
        settlement.save(game, districts=settlement.districts + 1)
        return f"{settlement.title} has {settlement.districts + 1} districts."


def building_obstacle(game: Game, settlement: Settlement, type: str) -> str:
    """Why the building cannot be added to the settlement, if it cannot."""
    row, hex = game.figures[BUILDINGS][type], settlement.province
    standing = [building.type for building in Building.all(game, province=hex)]
    if row.needs and row.needs not in standing:
        return f"{settlement.title} needs its {BUILDING.write(game, row.needs)} first."
    if row.waterside and not is_port(game, hex):
        return f"{settlement.title} has no river or coast."
    if standing.count(type) >= row.limit * settlement.districts:
        return f"{row.name}: {settlement.title} can have only {row.limit} for each district."
    free = settlement.lots(game) - lots_used(game, hex)
    if row.lots > max(free, 0):
        return f"It takes {counted(row.lots, 'lot')}, and {settlement.title} has {max(free, 0)} free."
    return ""


def _cheapest_first(game: Game, kingdom: int, args: Args) -> list[str]:
    return sorted(game.figures[BUILDINGS], key=lambda key: game.figures[BUILDINGS][key].price)


class AddBuilding(SettlementEdict, frozen=True):
    id = "add_building"
    name = "Add Building"
    help = "Raise a building on a settlement's free lots."
    wordings = ("Build|Add [a|an] {type} in|at|to [hex] {province}",)
    example = "Build granary in Alder"
    icon = "domain-plus"

    type: Annotated[str, WorkChoice.rows("Building", BUILDINGS, among=_cheapest_first)]

    def quote(self, game: Game, order: Order) -> Quote:
        if obstacle := building_obstacle(game, self.settlement(game, order.regent), self.type):
            raise Refusal(obstacle)
        row = game.figures[BUILDINGS][self.type]
        return self.priced(game, row.price, f"{row.benefits()}.", f"Takes {counted(row.lots, 'lot')}.")

    def apply(self, game: Game, attempt: Attempt) -> str:
        Building(province=self.province, type=self.type).save(game)
        return finish_work(game, attempt.regent, game.figures[BUILDINGS][self.type])
