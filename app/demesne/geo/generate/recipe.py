"""What a GM can ask of the generator."""

from dataclasses import dataclass
from typing import NamedTuple

from demesne.geo.naming import name_styles
from demesne.model import Refusal
from demesne.model.names import listed


class Climate(NamedTuple):
    """Warmth runs from 0 for ice to 1 for the tropics."""

    north: float
    south: float
    wetter: float = 0


SHAPES = {
    "continent": "A continent",
    "islands": "Islands",
    "inland-sea": "An inland sea",
    "peninsula": "A peninsula",
}
CLIMATES = {
    "temperate": Climate(0.25, 0.65),
    "cold": Climate(-0.1, 0.4),
    "dry": Climate(0.6, 1, -0.27),
    "tropical": Climate(0.7, 1, 0.25),
    "varied": Climate(0, 1),
}


@dataclass(frozen=True)
class Recipe:
    shape: str = "continent"
    climate: str = "temperate"
    realms: int | None = None
    """None for one to every nine provinces."""
    names: str = "invented"
    on_hexes: bool = False

    def __post_init__(self) -> None:
        for what, value, known in (
            ("shape", self.shape, SHAPES),
            ("climate", self.climate, CLIMATES),
            ("style of names", self.names, name_styles()),
        ):
            if value not in known:
                raise Refusal(f'There is no {what} "{value}". Choose from {listed(known, "or")}.')
