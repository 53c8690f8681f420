"""Resources, the seasons, and the parameters and wording that most actions share."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Annotated, Any

from demesne.engine import HOLDING_TYPES, Choice, Game, Named, Ref, Resource, amounts
from demesne.engine.action import Spot
from demesne.engine.params import Args
from demesne.engine.troops import Troops

GOLD = Resource("gold", "Gold", "GB", ("gold bar", "gold bars"))
REGENCY = Resource("regency", "Regency", "RP", ("regency point", "regency points"))
SEASONS = ("Spring", "Summer", "Autumn", "Winter")


def season(turn: int) -> str:
    return f"{SEASONS[(turn - 1) % 4]}, year {(turn - 1) // 4 + 1}"


def in_gold(game: Game, amount: Decimal | int) -> str:
    return game.money(amounts(gold=amount))


def spellings(rows: Mapping[str, Named]) -> dict[str, Sequence[str]]:
    return {key: (row.name, *row.aliases) for key, row in rows.items()}


def other_regents(game: Game, regent: int, args: Args) -> list[int]:
    return [other.id for other in game.world.regents if other.id != regent]


def to_its_ruler(game: Game, regent: int, spot: Spot | None, name: str) -> Iterator[dict[str, Any]]:
    """The offers of an action that a click on another's province addresses to them."""
    if spot is None:
        yield {}
    elif (ruler := game.world.provinces[spot.province].ruler) not in (None, regent) and not spot.units:
        yield {name: ruler}


def own_troops(game: Game, regent: int, args: Args) -> list[int]:
    return [unit.id for unit in game.world.units.by("regent", regent) if not unit.ship]


def own_units_of(game: Game, regent: int, args: Args) -> list[int]:
    return [unit.id for unit in game.world.units.by("regent", regent)]


def own_types_here(game: Game, regent: int, args: Args) -> list[str]:
    return [h.type for h in game.world.holdings.by("province", args.get("province")) if h.regent == regent]


STANCE = Choice.of(
    "If attacked",
    {
        "fight": "Fight|Stand and fight|Stand|Hold|Hold their ground",
        "withdraw": "Withdraw|Retreat|Fall back|Avoid battle",
        "castle": "Take to the castle|Castle|Retreat to the castle|Withdraw to the castle|Shelter",
    },
)

ProvinceRef = Annotated[int, Ref("Province", "provinces")]
AnyProvince = Annotated[int | None, Ref("Province", "provinces")]
FromRef = Annotated[int, Ref("From", "provinces")]
ToRef = Annotated[int, Ref("To", "provinces")]
Waypoints = Annotated[tuple[int, ...], Ref("By way of", "provinces", many=True)]
PathRef = Annotated[tuple[int, ...], Ref("Path", "provinces", many=True, hidden=True)]
RegentRef = Annotated[int, Ref("Regent", "regents")]
OtherRegent = Annotated[int, Ref("Regent", "regents", among=other_regents)]
OwnTroops = Annotated[tuple[int, ...], Troops("Units", among=own_troops)]
OwnUnits = Annotated[tuple[int, ...], Ref("Units", "units", many=True, among=own_units_of)]
"""Troops or ships."""
HoldingType = Annotated[str, Choice.rows("Holding", HOLDING_TYPES, spread=True)]
OwnHoldingType = Annotated[str, Choice.rows("Holding", HOLDING_TYPES, spread=True, among=own_types_here)]
Direction = Annotated[int, Choice.of("Side", {1: "For|In favour of|In favor of", -1: "Against"}, spread=True)]
