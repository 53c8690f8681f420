"""What stands in a hex: improvements, a settlement and its buildings. They belong to whoever rules it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from demesne.engine import Choice, FigureTable, Game, Mark, Number, Ref, Section, Text
from demesne.engine.naming import AmbiguousName, UnknownName
from demesne.model import Refusal
from demesne.model.names import counted, fold
from demesne.rules.common.land.buildings import Structure
from demesne.rules.kingdom.vocabulary import GOVERNMENT, Divisor, Influence, Prices, Whole, attribute_changes

MOST_DISTRICTS = 99
FOUND_SETTLEMENT = "found_settlement"

Icon = Literal[
    "axe", "bank", "barley", "chess-rook", "cube-outline", "diamond-stone", "fish", "hammer", "pickaxe",
    "sheep", "tower-fire", "tree", "wall", "waves",
]  # fmt: skip


class Work(Influence, frozen=True, kw_only=True):
    income: Whole = 0
    upkeep: int = 0
    """Below 0, it lowers the kingdom's overhead."""
    waterside: bool = False
    """Whether it needs a river or the sea."""

    def benefits(self, *, lasting: bool = False) -> str:
        """With `lasting`, without what it did once."""
        parts = attribute_changes(self)
        parts += [f"{self.income} BP a month"] * bool(self.income)
        parts += [f"{self.upkeep:+} BP upkeep"] * bool(self.upkeep)
        parts += [f"{self.unrest:+} unrest when built"] * bool(self.unrest and not lasting)
        return ", ".join(parts) or "No lasting effect"


class ImprovementType(Work, frozen=True, kw_only=True):
    price: Prices
    """It can be built only on a terrain that has a price."""
    icon: Icon = "hammer"
    site: bool = False
    """A hex has room for only one site."""


class BuildingType(Work, frozen=True, kw_only=True):
    price: Whole
    lots: Whole = 1
    limit: Whole = 2
    """The most that one district can have."""
    needs: str = ""
    """A building that the settlement must have first."""


class Roads(FigureTable, frozen=True):
    price: Prices
    river_factor: Whole
    hexes_per_economy: Divisor
    hexes_per_stability: Divisor


IMPROVEMENTS = Section("improvements", "Terrain improvements", dict[str, ImprovementType])
BUILDINGS = Section("buildings", "Buildings", dict[str, BuildingType])
CLEARING = Section("clearing", "Clearing a hex", Prices)
ROADS = Section("roads", "Roads", Roads)
IMPROVEMENT, BUILDING = Choice.rows("Improvement", IMPROVEMENTS), Choice.rows("Building", BUILDINGS)


@dataclass(frozen=True)
class _HexOrSettlement(Ref):
    """A hex, which may also go by the name of its settlement."""

    def parse(self, game: Any, text: str, regent: int | None = None) -> int | tuple[int, ...]:
        try:
            return super().parse(game, text, regent)
        except UnknownName:
            found = _settled_hexes(game).get(fold(text), [])
            found = [hex for hex in found if game.world.provinces[hex].ruler == regent] or found
            if len(found) > 1:
                raise AmbiguousName(f'More than one settlement is called "{text}". Name its hex.') from None
            if found:
                return (found[0],) if self.many else found[0]
            if self.many and len(parts := re.split(r"\s*(?:,\s*and\b|,|\band\b)\s*", text)) > 1:
                return tuple(hex for part in parts for hex in self.ids(self.parse(game, part, regent)))
            raise


def _settled_hexes(game: Game) -> dict[str, list[int]]:
    """By the folded name of the settlement that stands there, or that a queued order will found."""
    world = game.world

    def index() -> dict[str, list[int]]:
        planned = (o.args for o in world.orders.by("action", FOUND_SETTLEMENT) if o.status == "queued")
        named = {(fold(args.get("title", "")), args.get("province")) for args in planned}
        named |= {(fold(settlement.title), settlement.province) for settlement in Settlement.all(game)}
        hexes: dict[str, list[int]] = {}
        for name, hex in named:
            if hex is not None and hex in world.provinces:
                hexes.setdefault(name, []).append(hex)
        return hexes

    return world.memo("settled hexes", index)


def all_works(game: Game) -> dict[str, Sequence[str]]:
    return {**BUILDING.spellings(game), **IMPROVEMENT.spellings(game)}


@dataclass(frozen=True)
class WorkChoice(Choice):
    """Improvements and buildings are ordered in the same words, so a misspelling could be of either."""

    def parse(self, game: Any, text: str, regent: int | None = None) -> Any:
        try:
            Choice("Building or improvement", all_works).parse(game, text)
        except UnknownName:
            if "bridge" in fold(text).split():
                raise Refusal(
                    'A bridge comes with the road that crosses the river: write "Build road from A to B".'
                ) from None
            raise
        return super().parse(game, text)


def hex_ref(label: str) -> Ref:
    return _HexOrSettlement(label, "provinces")


HexRef = Annotated[int, hex_ref("Hex")]


class Improvement(Structure, frozen=True, kw_only=True):
    kind = "improvement"
    name = "Terrain improvement"

    province: HexRef
    type: Annotated[str, IMPROVEMENT]

    def label(self, game: Game) -> str:
        return IMPROVEMENT.show(game, self.type)

    def mark(self, game: Game) -> Mark:
        row = game.figures[IMPROVEMENTS].get(self.type)
        return Mark(row.icon, (self.province,), meaning=row.name) if row else Mark("hammer", (self.province,))


class Settlement(Structure, frozen=True, kw_only=True):
    kind = "settlement"
    name = "Settlement"

    province: HexRef
    title: Annotated[str, Text("Name")]
    districts: Annotated[int, Number("Districts", 1, MOST_DISTRICTS)] = 1

    def lots(self, game: Game) -> int:
        return self.districts * game.figures[GOVERNMENT].district_lots

    def describe(self, game: Game) -> str:
        return f"{self.title}, a settlement of {counted(self.districts, 'district')}"

    def mark(self, game: Game) -> Mark:
        caption = self.title if self.title != game.world.provinces[self.province].name else ""
        return Mark(
            "home-group" if self.districts == 1 else "city-variant",
            (self.province,),
            caption,
            is_settlement=True,
        )


class Building(Structure, frozen=True, kw_only=True):
    kind = "building"
    name = "Building"
    icon = ""  # Its settlement's mark stands for it.

    province: HexRef
    type: Annotated[str, BUILDING]

    def describe(self, game: Game) -> str:
        return f"{BUILDING.show(game, self.type)} in {place_name(game, self.province)}"


def settlement_in(game: Game, hex: int) -> Settlement | None:
    return next(iter(Settlement.all(game, province=hex)), None)


def place_name(game: Game, hex: int) -> str:
    settlement = settlement_in(game, hex)
    return settlement.title if settlement else game.province_name(hex)


def improvements_in(game: Game, hex: int) -> list[ImprovementType]:
    rows = game.figures[IMPROVEMENTS]
    return [rows[one.type] for one in Improvement.all(game, province=hex) if one.type in rows]


def buildings_in(game: Game, hex: int) -> list[BuildingType]:
    rows = game.figures[BUILDINGS]
    return [rows[one.type] for one in Building.all(game, province=hex) if one.type in rows]


def standing_works(game: Game, hex: int) -> list[Improvement | Building]:
    return [*Improvement.all(game, province=hex), *Building.all(game, province=hex)]


def lots_used(game: Game, hex: int) -> int:
    return sum(building.lots for building in buildings_in(game, hex))


def has_road(game: Game, hex: int) -> bool:
    """One that leads out of the hex, or one that so far lies only within it."""
    world = game.world
    return bool(world.provinces[hex].traits.get("road")) or any(one.road for one in world.borders_of(hex))
