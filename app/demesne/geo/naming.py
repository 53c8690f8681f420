"""Invented names that can be said aloud, in the styles of `names.toml`."""

import re
import tomllib
from collections.abc import Collection, Iterator
from functools import cache
from importlib.resources import files
from random import Random
from typing import Literal

_STUMBLING = re.compile(r"(.)\1\1|(..)\2|[^aeiouy]{5}|aa|ii|uu|hh|ww|vv|yy")


@cache
def _styles() -> dict[str, dict[str, str]]:
    return tomllib.loads(files("demesne.geo").joinpath("names.toml").read_text("utf-8"))


def name_styles() -> dict[str, str]:
    return {id: style["label"] for id, style in _styles().items()}


class Namer:
    """It never gives a name twice."""

    def __init__(self, random: Random, style: str = "invented", taken: Collection[str] = ()) -> None:
        self._random, self._used = random, set(taken)
        self._parts = {part: words.split() for part, words in _styles()[style].items()}

    def __call__(self, ending: Literal["ends", "realms", "people"] = "ends") -> str:
        return next(name for name in self._tries(ending) if self._take(name))

    def _tries(self, ending: str) -> Iterator[str]:
        """They grow longer as the short ones run out."""
        pick, parts, middles = self._random.choice, self._parts, 0.15
        while True:
            inner = (pick(parts["middles"]) for _ in range(int(middles + self._random.random())))
            yield "".join([pick(parts["starts"]), *inner, pick(parts[ending])])
            middles += 0.06

    def _take(self, name: str) -> bool:
        if name in self._used or _STUMBLING.search(name.lower()):
            return False
        self._used.add(name)
        return True
