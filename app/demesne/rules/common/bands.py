"""Tables of figures whose keys are numbers or ranges."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, TypeVar

from msgspec import Meta

T = TypeVar("T")


Band = Annotated[str, Meta(pattern=r"^\d+(-\d+|\+)?$")]
"""A table's key for one number or a range: "3", "4-5" or "6+"."""


def banded(table: Mapping[str, T], value: int) -> T | None:
    """The row of the last band that starts at or below the value."""
    band = _band_for(tuple(table), value)
    return None if band is None else table[band]


@lru_cache(maxsize=4096)
def _band_for(bands: tuple[str, ...], value: int) -> str | None:
    starts = {band: int(band.rstrip("+").partition("-")[0]) for band in bands}
    return max((band for band in bands if starts[band] <= value), key=starts.__getitem__, default=None)
