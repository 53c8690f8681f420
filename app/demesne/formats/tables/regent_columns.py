"""Which columns of a table of regents hold their names, their codes and their realms."""

import re
from collections.abc import Callable, Sequence
from itertools import starmap

from demesne.formats.tables.grids import Line
from demesne.formats.tables.kinds import LONGEST_ABBREVIATION, OTHER_NAMES, header_key
from demesne.model.names import fold

_FULL_NAMES = ("fullname", "longname", "displayname", "regentname", "rulername", "charactername")
_NAMES = (*_FULL_NAMES, "regent", "ruler", "name")
_KEYS = ("id", "key", "tag", "ref", "short", "shortname")
"""Any table may have these, so they mean a regent's code only beside a name."""
_CODE = re.compile(r"[\w.\-#']{1,8}")


def settle_names(headers: Sequence[str], lines: Sequence[Line], names: list[str], is_chosen: bool) -> None:
    """Correct `names`, the meaning of each header. If the GM chose the regent's column, it stays."""
    keys = [header_key(header) for header in headers]

    def free(words: Sequence[str]) -> list[int]:
        return [at for word in words for at, key in enumerate(keys) if key == word and not names[at]]

    def mostly(test: Callable[[str, str], bool], one: int, other: int) -> bool:
        pairs = [(line.cell(one), line.cell(other)) for line in lines if line.cell(one) and line.cell(other)]
        return 2 * sum(starmap(test, pairs)) > len(pairs)

    if "name" not in names:
        spare = [names.index(name) for name in reversed(OTHER_NAMES) if name in names]
        for at in [*free(_NAMES), *spare][:1]:
            names[at] = "name"
    if names.count("name") != 1:
        return
    own = names.index("name")
    for other in free(_NAMES):
        if "abbreviation" in names:
            break
        if mostly(_stands_for, other, own):
            names[other] = "abbreviation"
        elif not is_chosen and mostly(_fits if keys[other] in _FULL_NAMES else _stands_for, own, other):
            names[own], names[other] = "abbreviation", "name"
    if "abbreviation" not in names:
        for at in free(_KEYS)[:1]:
            names[at] = "abbreviation"


def _fits(short: str, long: str) -> bool:
    return len(short) <= min(LONGEST_ABBREVIATION, len(long))


def _stands_for(short: str, long: str) -> bool:
    """As "DA" and "Avan" both do for "Darien Avan"."""
    is_code = _CODE.fullmatch(short) and (len(short) < 4 or not short.istitle() or not short.isalpha())
    is_part = any(word.startswith(fold(short)) for word in (fold(long), *fold(long).split()))
    return _fits(short, long) and short != long and bool(is_code or is_part)
