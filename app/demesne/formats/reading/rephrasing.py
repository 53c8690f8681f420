"""Putting a spreadsheet's row, a passive or a roundabout sentence as a plain command."""

import re
from collections.abc import Iterator

import msgspec

from demesne.formats.reading.vocabulary import word_file


class _Group(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    why: str
    ways: list[tuple[str, str]]


class _Rephrasings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    labels: str
    headings: dict[str, str]
    participles: dict[str, str]
    sentences: list[_Group]


_SAID = word_file("rephrasing.toml", _Rephrasings)
_BETWEEN_CELLS = re.compile(r" *[|\t] *| +/ +|; +")
_HEADED_CELLS = re.compile(r" *[,;|] +(?=\w+ ?[:=])")
_VERB_CELL = re.compile(r"(?i)(?:order|action) ?[:=]|(?:build|muster|move)$")
_COUNT_CELL = re.compile(r"(?i)(?:qty|quantity|count|number)\b")
_UNIT_FIRST = re.compile(r"(?i)^(rp|gb|bp|gold) ?[:=]? ?(\d+)$")
_PASSIVE = re.compile(
    r"(?i)(?:let )?(?P<what>.+?) (?:(?:shall|must|(?:is|are) to) (?:now |henceforth )?be|be|(?:is|are) hereby"
    r"|(?:is|are)(?= (?:accepted|declined|rejected|refused|denied|granted|dismissed|revoked|withdrawn)\b))"
    r" (?P<done>\w+)(?P<particle> down| up| off| out)?(?P<rest>\b.*)"
)
_ANOTHERS_DEED = re.compile(r"(?i)\b(?:by|to me|to us)\b")


def rephrased(text: str) -> Iterator[str]:
    """The likeliest first. The line itself may be among them."""
    for joined in _from_cells(text):
        for group in _SAID.sentences:
            for pattern, words in group.ways:
                joined = re.sub(pattern, words, joined, flags=re.IGNORECASE)
        yield from _as_commands(joined.strip())


def _from_cells(text: str) -> Iterator[str]:
    """A row's cells as words, and then as a list. Two cells may be two sentences, unless a bar parts them."""
    cells = [text] if "?" in text else _BETWEEN_CELLS.split(text.strip(" |"))
    if re.match(r"\w+ ?[:=]", text) and len(headed := _HEADED_CELLS.split(text)) > 1:
        cells = headed
    elif len(cells) < (2 if "|" in text else 3) or (":" in text and not re.match(r"(?i)a\d:", text)):
        yield text
        return
    cells[0] = re.sub(r"(?i)^a\d: ", "", cells[0])
    count = len(cells)
    while len(cells) > 1 and re.fullmatch(_SAID.labels, cells[0], re.IGNORECASE):
        cells.pop(0)
    if any(map(_VERB_CELL.match, cells[1:])):  # "Unit: Archers; Qty: 2; Order: move" is "move 2 archers".
        cells.sort(key=lambda cell: (not _VERB_CELL.match(cell), not _COUNT_CELL.match(cell)))
    verb, *rest = [_without_heading(cell) for cell in cells if cell]
    yield " ".join([verb, *rest])
    yield f"{verb} {', '.join(rest)}"
    if len(rest) > 1:
        yield f"{verb} {' '.join(rest[:-1])} to {rest[-1]}"
        yield f"{verb} {' '.join(rest[:-1])} in {rest[-1]}"
        yield f"{verb} to {' '.join(rest)}"
    if (
        len(cells) < count and 0 < len(rest) < 3
    ):  # The label may be all the verb there is: "Building | Elm | Mill".
        yield f"{' '.join(reversed(rest))} in {verb}"
        yield f"{' '.join(rest)} as {verb}"


def _without_heading(cell: str) -> str:
    for names, word in _SAID.headings.items():
        mark = "[:= ]" if word == "of " else " ?[:=]"
        cell = re.sub(rf"(?i)^(?:{names}){mark} ?(?=\w)", word, cell)
    return _UNIT_FIRST.sub(r"\2 \1", re.sub(r"(?<=\w)=(?=\w)", " ", cell))


def _as_commands(text: str) -> Iterator[str]:
    """ "A road shall be laid" is "lay a road". Each way to undo the "ed" is tried."""
    yield text
    if (passive := _PASSIVE.fullmatch(text)) and not _ANOTHERS_DEED.search(passive["rest"]):
        done = passive["done"].lower()
        regular = [done[:-2], done[:-1], done[:-3], f"{done[:-3]}y"] if done.endswith("ed") else []
        for verb in [*filter(None, [_SAID.participles.get(done)]), *regular]:
            yield f"{verb}{passive['particle'] or ''} {passive['what']}{passive['rest']}"
