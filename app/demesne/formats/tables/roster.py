"""The provinces or regents of a campaign, by the names that a table may give them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from rapidfuzz import fuzz, process

from demesne.engine.naming import OtherNames
from demesne.model import Province, Regent, Table
from demesne.model.names import did_you_mean, fold, listed

_WITH_ID = re.compile(r"(.*\S) ?\((\d{1,9})\)", re.DOTALL)
_INITIALS = re.compile("[A-Z][A-Za-z]|[A-Z][a-z][A-Za-z]|[A-Z][A-Z][a-z]")
_MAX_SEARCHES = 1_000
LISTED_AS = "listed_as"
"""The trait that keeps the name which a table gave a regent, so that it finds them after a renaming."""


class Roster:
    """Unlike `naming.find`, it stays valid while the import writes to the table."""

    def __init__(self, table: Table[Province] | Table[Regent], meanings: Mapping[str, int] = {}) -> None:
        self._apart: set[str] = set()
        self._meanings = meanings
        self.misses: dict[str, list[int]] = {}
        """Each name that was in doubt, with the rows that it may mean."""
        self._passing: list[tuple[int, str]] = []
        self.learn(table)

    def learn(self, table: Table[Province] | Table[Regent]) -> None:
        """Take the names as they are now."""
        self._names: dict[int, str] = {}
        self._exact: defaultdict[str, list[int]] = defaultdict(list)
        self._folded: defaultdict[str, list[int]] = defaultdict(list)
        self._aliases: defaultdict[str, list[int]] = defaultdict(list)
        self.others = OtherNames(row for row in table if isinstance(row, Regent))
        for row in table:
            self.add(row.id, row.name)
            if alias := row.traits.get(LISTED_AS):
                self._aliases[_key(str(alias))].append(row.id)
            if isinstance(row, Province):
                key = _key(row.name)
                self._aliases[key[4:] if key.startswith("the ") else f"the {key}"].append(row.id)
        for id, name in self._passing:
            self._aliases[_key(name)].append(id)

    def add_alias(self, id: int, name: str) -> None:
        """Another name, for this import only."""
        self._passing.append((id, name))
        self._aliases[_key(name)].append(id)

    def add(self, id: int, name: str) -> None:
        self._names[id] = name
        self._exact[name.strip()].append(id)
        self._folded[_key(name)].append(id)

    def find(self, text: str) -> list[int]:
        """All who answer to the name, be it their own, their realm's or an abbreviation."""
        named = self.named(text)
        return self.others.find(text, (self._names[id] for id in named), text not in self._apart) or named

    def named(self, text: str) -> list[int]:
        """Those whose own name it is. One of several namesakes is written with its id: "Fairfax (12)"."""
        if text in self._meanings:
            return [self._meanings[text]]
        if text in self._exact or text in self._apart:
            return self._exact.get(text, [])
        if match := _WITH_ID.fullmatch(text):
            namesakes = self._folded.get(_key(match[1]), [])
            if len(namesakes) > 1 and int(match[2]) in namesakes:
                return [int(match[2])]
        return self._folded.get(_key(text)) or self._aliases.get(_key(text), [])

    def keep_apart(self, names: Iterable[str]) -> list[list[str]]:
        """Initials in one table that differ only in case, as CA and Ca do, belong to different people."""
        alike = defaultdict(list)
        for name in filter(_INITIALS.fullmatch, dict.fromkeys(names)):
            alike[name.lower()].append(name)
        groups = [sorted(group) for group in alike.values() if len(group) > 1]
        self._apart.update(*groups)
        return groups

    def identity(self, text: str) -> str:
        """The same for all spellings of one name."""
        return text if text in self._apart else _key(text)

    def options(self, ids: list[int]) -> str:
        names = {id: self._names[id] for id in ids[:8]}
        written = (
            name if len(self._folded[_key(name)]) == 1 else f"{name} ({id})" for id, name in names.items()
        )
        return listed((f'"{name}"' for name in written), "or")

    def near(self, text: str) -> list[int]:
        """The near misses, nearest first. A table of another world altogether gets only so many searches."""
        if text not in self.misses and len(self.misses) < _MAX_SEARCHES:
            keys = [*self._folded, *self.others.realms]
            found = process.extract(_key(text), keys, scorer=fuzz.ratio, limit=3, score_cutoff=70)
            ids = ((self._folded.get(key) or self.others.realms[key])[0] for key, _, _ in found)
            self.misses[text] = list(dict.fromkeys(ids))
        return self.misses.get(text, [])

    def suggestion(self, text: str) -> str:
        return did_you_mean(text, [self._names[id] for id in self.near(text)])


def _key(name: str) -> str:
    return fold(name) or name
