"""Build points, the three attributes, and the figures that hold for the whole government."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta

from demesne.engine import Choice, FigureTable, Named, Ref, Resource, Section, amounts
from demesne.model import Amounts, Province

BUILD_POINTS = Resource("build_points", "Build points", "BP", ("build point",))

Attribute = Literal["economy", "loyalty", "stability"]
ATTRIBUTES: tuple[Attribute, ...] = ("economy", "loyalty", "stability")
ATTRIBUTE_WORDS = {"economy": "Economy|Econ", "loyalty": "Loyalty|Loy", "stability": "Stability|Stab"}
ATTRIBUTE = Choice.of("Attribute", ATTRIBUTE_WORDS)

KingdomRef = Annotated[int, Ref("Kingdom", "regents")]
Whole = Annotated[int, Meta(ge=0, le=100_000)]
Divisor = Annotated[int, Meta(ge=1)]
Prices = dict[str, Whole]
"""Build points by terrain. The key `other` stands for every terrain that is not listed."""


class Government(FigureTable, frozen=True):
    control_dc: int
    """Before hexes and districts are added."""
    hexes_per_upkeep: Divisor
    """The hexes and improvements that cost 1 BP."""
    district_upkeep: Whole
    district_lots: Whole
    tax_divisor: Divisor
    gp_per_build_point: Divisor


class Influence(Named, frozen=True, kw_only=True):
    """Anything that bears on the attributes."""

    economy: int = 0
    loyalty: int = 0
    stability: int = 0
    unrest: int = 0
    """Added once."""


GOVERNMENT = Section("government", "Government", Government)


def bp(points: int) -> Amounts:
    return amounts(build_points=points)


def month(turn: int) -> str:
    return f"Month {(turn - 1) % 12 + 1}, year {(turn - 1) // 12 + 1}"


def price_on(prices: Mapping[str, int], hex: Province) -> int | None:
    return prices.get(hex.terrain, prices.get("other"))


def attribute_changes(source: object) -> list[str]:
    """Such as "+1 Economy", for anything that has the three attributes."""
    return [f"{value:+} {name.title()}" for name in ATTRIBUTES if (value := getattr(source, name))]
