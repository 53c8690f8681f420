"""Invented place names that can be said aloud."""

from collections.abc import Collection, Iterator
from random import Random

_OPENINGS = "b|br|c|cr|d|dr|f|g|gl|h|k|l|m|n|p|r|s|st|t|th|tr|v|w|y".split("|")
_VOWELS = "a|a|a|e|e|e|i|o|o|u|ae|ai|ea".split("|")
_MIDDLES = "l|ll|r|rr|n|nn|m|v|s|th|nd|rd|ld|rn|lm|sk|st".split("|")
_ENDINGS = "a|ia|en|on|or|et|is|el|ar|wick|mere|mark|dale|ford|holt|moor|fell|gard|wold|by|ton".split("|")


def place_names(random: Random, taken: Collection[str] = ()) -> Iterator[str]:
    """An endless supply, none repeated."""
    used = set(taken)
    while True:
        name, ending = random.choice(_OPENINGS) + random.choice(_VOWELS), random.choice(_ENDINGS)
        if random.random() < 0.25 + len(used) / 20_000:
            name += random.choice(_MIDDLES) + random.choice("aeio")
        name += random.choice(_MIDDLES if ending[0] in "aeiou" else ("l", "r", "n", "s"))
        if (name := (name + ending).title()) not in used:
            used.add(name)
            yield name
