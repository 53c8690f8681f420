"""Passing over an old copy of a table that lies beside the present one."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

from demesne.formats.tables.layout import Layout
from demesne.formats.tables.secrecy import words_of

_STALE = re.compile(
    r"\b(?:old(?:er)?|prev(?:ious)?|last|former|original|backup|bak|copy|kopie|copie|archived?|obsolete|outdated"
    r"|superseded|deprecated|draft|scratch|unused|ignore|(?:do not|dont) use)\b"
)
_FILLERS = re.compile(r"\b(?:of|from|turn|season|year|version|sheet|list|[tv]|\d+)\b")


def without_leftovers(layouts: Sequence[Layout]) -> list[Layout]:
    """The same tables, with "Holdings (old)" of no kind if there are other holdings."""
    present = [layout for layout in layouts if layout.kind and not _STALE.search(_name(layout))]
    return [_beside(layout, present) for layout in layouts]


def _beside(layout: Layout, present: list[Layout]) -> Layout:
    if not layout.kind or not _STALE.search(_name(layout)):
        return layout
    subject = _subject(layout)
    # "Old Kingdom" is a place, unless another sheet is called "Kingdom".
    names_kind = all(word.startswith(layout.kind.hints) for word in subject)
    for other in present:
        if (
            other.kind
            and other.kind.entity is layout.kind.entity
            and (names_kind or subject == _subject(other))
        ):
            return replace(layout, kind=None, columns=(), superseded_by=other.grid.title)
    return layout


def _name(layout: Layout) -> str:
    return words_of(layout.grid.sheet or PurePath(layout.grid.file).stem)


def _subject(layout: Layout) -> list[str]:
    return _FILLERS.sub(" ", _STALE.sub(" ", _name(layout))).split()
