"""What the `default.map` and `adjacencies.csv` of Paradox's games say about a picture's provinces."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from demesne.formats.maps.beside import file_in
from demesne.formats.maps.draft import Draft, tidy
from demesne.formats.tables.grids import split_text
from demesne.formats.text import read_bytes
from demesne.geo.atlas import Crossing, Routine
from demesne.geo.coverage import touching_pairs
from demesne.model import Refusal
from demesne.model.names import counted

_WATER = ("sea_starts", "sea_zones", "impassable_seas", "lakes", "major_rivers", "river_provinces")
_TOKEN = re.compile(r'#.*|"[^"\n]*"|[{}=]|[^\s{}=#"]+')
_COLOUR = re.compile("x[0-9a-f]{6}", re.IGNORECASE)
_NUMBER = re.compile("[0-9]{1,9}")


@dataclass
class Provinces:
    """Provinces listed by number, by a range of numbers, or by colour as in Victoria 3."""

    numbers: set[int] = field(default_factory=set)
    ranges: list[range] = field(default_factory=list)
    colours: set[int] = field(default_factory=set)

    def has(self, number: int | None, colour: int) -> bool:
        numbered = number is not None and (number in self.numbers or any(number in r for r in self.ranges))
        return numbered or colour in self.colours


@dataclass
class DefaultMap:
    path: Path
    files: dict[str, str] = field(default_factory=dict)
    water: Provinces = field(default_factory=Provinces)
    mountains: Provinces = field(default_factory=Provinces)

    def file(self, key: str) -> Path | None:
        return file_in(self.path.parent, self.files.get(key, ""))


def default_map_beside(picture: Path, draft: Draft) -> DefaultMap | None:
    if not (path := file_in(picture.parent, "default.map")):
        return None
    found = DefaultMap(path)
    for key, form, words in _statements(_text_of(path)):
        if form == "word":
            found.files[key] = words[0]
        elif key in _WATER or key == "impassable_mountains":
            provinces = found.water if key in _WATER else found.mountains
            numbers = [int(word) for word in words if _NUMBER.fullmatch(word)]
            provinces.colours |= {int(word[1:], 16) for word in words if _COLOUR.fullmatch(word)}
            # Crusader Kings II writes a range without the word.
            if len(numbers) == 2 and (form == "range" or (key, form) == ("sea_zones", "")):
                provinces.ranges.append(range(min(numbers), max(numbers) + 1))
            else:
                provinces.numbers.update(numbers)
    if (other := found.file("provinces")) and other.stem.lower() != picture.stem.lower():
        draft.notes.append(f"{path.name} says that the picture of provinces is {other.name}.")
    return found


def _text_of(path: Path) -> str:
    # Only the ASCII matters, and the comments come in every encoding.
    return read_bytes(path).decode("utf-8-sig", errors="replace")


def _statements(text: str) -> Iterator[tuple[str, str, list[str]]]:
    """Each outermost `key = word`, or `key = FORM { words }`. Inner keys mean something else."""
    depth, before = 0, ["", "", ""]
    inside: list[str] = []
    for token in _TOKEN.findall(text):
        if token == "{":
            depth += 1
        elif token == "}" and depth:
            if not (depth := depth - 1):
                key, form = (before[1], "") if before[2] == "=" else (before[0], before[2])
                yield key.lower(), form.lower(), inside
                before, inside = ["", "", ""], []
        elif token.startswith("#"):
            continue
        elif depth:
            inside += [token.strip('"')] * (depth == 1)
        else:
            before = [*before[1:], token]
            if before[1] == "=" and token.lower() not in ("range", "list"):
                yield before[0].lower(), "word", [token.strip('"')]


def add_adjacencies(default: DefaultMap, draft: Draft, index: dict[int, int]) -> None:
    """Link the straits and block the impassable borders. `index` gives each province number's region."""
    if not index or not (path := default.file("adjacencies")):
        return
    try:
        rows = [line.cells for line in split_text(path.name, _text_of(path)).lines]
    except Refusal as refusal:
        draft.notes.append(f"Passed over {path.name}. {refusal}")
        return
    straits: set[tuple[int, int]] = set()
    barriers: set[tuple[int, int]] = set()
    for row in rows:
        ends = sorted({index[int(n)] for n in row[:2] if _NUMBER.fullmatch(n) and int(n) in index})
        if len(ends) == 2:
            (barriers if row[2:3] == ["impassable"] else straits).add((ends[0], ends[1]))
    touching = touching_pairs([region.outline for region in draft.regions]) if straits or barriers else set()
    links, walls = sorted(straits - touching), sorted(barriers & touching)
    draft.crossings += [Crossing(*pair, link=True) for pair in links]
    draft.crossings += [Crossing(*pair, blocked=True) for pair in walls]
    draft.notes.append(
        Routine(
            f"Took {counted(len(links), 'link')} and {counted(len(walls), 'blocked border')} "
            f"from {path.name}."
        )
    )


def note_unread(default: DefaultMap, draft: Draft) -> None:
    others = [key for key in default.files if key not in ("provinces", "definitions", "adjacencies")][:50]
    draft.note("Not read", [tidy(path.name) for key in others if (path := default.file(key))])
