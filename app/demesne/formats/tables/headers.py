"""What the words of a header say: which field, and whether it holds today's value or a secret."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from demesne.formats.tables.kinds import HOLDINGS_OF, Column, Kind, header_key
from demesne.formats.tables.secrecy import Secrecy, secrecy_of, without_secrecy, words_of
from demesne.model import Character, Regent
from demesne.model.names import fold

_REMARK = re.compile(r"\(.*\)|\[.*\]", re.DOTALL)
_NOTES = {*"note notes description comment comments remark remarks info information details text".split()}
_PUBLIC_NOTES = re.compile(
    r"(?:public|published|(?:(?:known|visible|shown) to |for )?(?:all|everyone)"
    r"|(?:(?:known|visible|shown) to|for) (?:all |the )?players)"
)
_FLAGS = {"", *"yes no y n x true false 1 0 ✓ ✔ secret hidden public".split()}


class Fit(IntEnum):
    """How surely a header gives the present value of its field, the surest first."""

    CURRENT = 0
    PLAIN = 1
    REMARKED = 2
    NEW = 3
    """Surely so beside an old value, but perhaps only a plan beside a present one."""
    FIRST = 4
    SECRET = 5
    LIMIT = 6
    OTHER = 7


_QUALIFIERS = {
    word: fit
    for fit, words in {
        Fit.CURRENT: "current cur curr now present today remaining",
        Fit.NEW: "new updated after end ending final closing",
        Fit.FIRST: "start starting initial opening base",
        Fit.LIMIT: "max maximum cap limit potential",
        Fit.OTHER: "old previous prev prior last former was before original min minimum next planned target "
        "projected change income spent owed",
    }.items()
    for word in words.split()
}
_TIMES = {"turn", "season", "year", "month", "round", "of", "at", "value"}
_QUALIFYING = _TIMES | _QUALIFIERS.keys()


class Offer(NamedTuple):
    """That the header at an index may mean a column. The least is the likeliest."""

    is_last_resort: bool
    rank: int
    fit: Fit
    order: int
    at: int
    name: str


def may_mean_something(kind: Kind, header: str) -> bool:
    """A quick test, since every one of the first lines is tried as the headers of every kind."""
    is_known = any(word in kind.meanings for word, _ in _readings(header))
    return is_known or bool(secrecy_of(header)) or _says_public_notes(header)


def holds_notes(header: str) -> bool:
    return not _NOTES.isdisjoint(words_of(header).split())


def offers(kind: Kind, at: int, header: str, sample: Sequence[str]) -> Iterator[Offer]:
    if "note" in kind.columns and _says_public_notes(header):
        yield Offer(False, 0, Fit.PLAIN, 0, at, "note")
        return
    known = [column.name for _, _, column in kind.meanings.get(header_key(header), ())]
    secrecy = Secrecy.OPEN if known and known != ["secret"] else secrecy_of(header)
    if secrecy and (name := _secret_meaning(kind, header, sample)):
        yield Offer(False, 0, Fit.REMARKED, 0, at, name)
        return
    for word, fit in _readings(without_secrecy(header) if secrecy else header):
        for rank, order, column in kind.meanings.get(word, ()):
            if not _suits(column, word, sample) or (secrecy and not (column.required or column.is_discreet)):
                continue
            name = column.name
            # No list could hold every way of saying "keep this from the players".
            if name == "note":
                continue
            if name == "remarks" and fit is Fit.REMARKED:
                name = "secret_note"
            if name in ("secret", "public"):
                yield Offer(False, 0, Fit.REMARKED, 0, at, name)
            elif name in kind.columns and (fit < Fit.LIMIT or (fit, name) == (Fit.LIMIT, "magic")):
                fit = Fit.SECRET if secrecy else fit
                yield Offer(fit > Fit.NEW, rank, fit, order, at, name)
        if word in kind.meanings:
            return


def joined(upper: Sequence[str], lower: Sequence[str]) -> list[str] | None:
    """The headers that two lines make, as "Level" over "Now" and "Max" does. None if they make none."""
    first = next(index for index, cell in enumerate(lower) if cell)
    is_title = sum(map(bool, upper)) == 1 and any(upper[: first + 1])
    if is_title or any(cell.isdigit() for cell in lower):
        return None
    headers, group = [], ""
    for index in range(max(len(upper), len(lower))):
        above, own = (line[index] if index < len(line) else "" for line in (upper, lower))
        # A text file has a merged label only in its first column, and a workbook has it in all.
        group = above or ("" if upper.count(group) > 1 else group)
        if not own or own == above:
            headers.append(above)
            group = ""
        elif lower.count(own) > 1 or any(map(_is_qualifier, (group, own))):
            headers.append(f"{group} {own}".strip())
        else:
            headers.append(own)
    return headers if any(a != b for a, b in zip(headers, lower, strict=False)) else None


@lru_cache(maxsize=4096)
def _says_public_notes(header: str) -> bool:
    rest = " ".join(word for word in words_of(header).split() if word not in _NOTES)
    return holds_notes(header) and bool(_PUBLIC_NOTES.fullmatch(rest))


def _is_qualifier(text: str) -> bool:
    words = set(words_of(text).split()) - _TIMES
    return bool(words) and (words <= _QUALIFIERS.keys() or bool(secrecy_of(text)))


@lru_cache(maxsize=4096)
def _readings(header: str) -> list[tuple[str, Fit]]:
    """The header whole, and then without its qualifiers and without its remarks."""
    whole, bare = words_of(header).split(), words_of(_REMARK.sub(" ", header[:100])).split()
    fit = max((_QUALIFIERS[word] for word in whole if word in _QUALIFIERS), default=None)
    if fit is None:
        return [(header_key(header), Fit.PLAIN), ("".join(bare), Fit.REMARKED)]
    core, bare_core = ("".join(word for word in words if word not in _QUALIFYING) for words in (whole, bare))
    bare_fit = Fit.REMARKED if fit < Fit.LIMIT and bare_core in _NOTES else fit
    return [(header_key(header), Fit.PLAIN), (core, fit), (bare_core, bare_fit)]


def _secret_meaning(kind: Kind, header: str, sample: Sequence[str]) -> str:
    """The column for a header that says secret, unless it names some other field."""
    rest = without_secrecy(header)
    are_flags = all(fold(cell) in _FLAGS for cell in sample)
    names_field = any(word in kind.meanings for word, _ in _readings(rest))
    if _NOTES.intersection(rest.split()) or (not rest and not are_flags and "secret_note" in kind.columns):
        return "secret_note" if "secret_note" in kind.columns else ""
    if names_field and rest.removesuffix("s") not in kind.hints:
        return "secret" if are_flags and any(map(str.isalpha, sample)) else ""
    if "secret_note" in kind.columns and not (are_flags and sample):
        return "secret_note"
    # A person's secret is a story about them, and a column headed "GM" may hold anything.
    may_be_words = kind.entity in (Regent, Character) or secrecy_of(header) is Secrecy.GAME_MASTERS
    are_words = all(len(fold(cell)) > 2 and fold(cell) not in _FLAGS for cell in sample)
    return "" if may_be_words and sample and are_words else "secret"


def _suits(column: Column, word: str, sample: Sequence[str]) -> bool:
    """Tell apart the meanings of a header by what lies under it."""
    has_names = any(letter.isalpha() for cell in sample for letter in cell)
    if column.name.startswith(HOLDINGS_OF):
        return has_names or not any(letter.isdigit() for cell in sample for letter in cell)
    if word in ("source", "sources") and column.name == "magic":
        return not has_names
    if word in ("population", "pop", "size"):
        return all(len(cell) < 5 and not re.search(r"\d{3}", cell) for cell in sample)
    if column.name == "capital" and not column.stored:
        return all(len(cell) < 2 or fold(cell) in ("yes", "no", "true", "false") for cell in sample)
    return True
