"""From the text of a cell to a value, and back."""

import re
import unicodedata
from contextlib import suppress
from decimal import Decimal
from typing import Any

from demesne.engine import Amount, Choice, Flag, Game, Ref, Text
from demesne.engine.money import plain
from demesne.engine.naming import UnknownName, whole_name
from demesne.formats.tables.kinds import LONGEST_ABBREVIATION, OTHER_NAMES, Column
from demesne.formats.tables.numbers import Notation
from demesne.formats.terrain import terrain_in
from demesne.model import Refusal
from demesne.model.entities import MAX_NAME
from demesne.model.names import fold, listed

ABSENT: Any = object()
"""A cell that says nothing, so that the campaign keeps what it has."""

_PLACEHOLDERS = {"", "n a", "null"}
_YES_OR_NO = Flag("")
_MONTH = (
    r"(?:jan|feb|fev|m[aä]r|mrz|a[pvb]r|ma[yi]|ju[nil]|au?g|ao[uû]|sep|o[ck]t|nov|d[eéi][cz])[^\W\d]{0,2}\.?"
)
_DATE = re.compile(
    rf"\d{{1,4}}([-/])\d\d?\1\d{{1,4}}(?: [\d:]+)?|\d\d?\.\d\d?\.\d{{2,4}}"
    rf"|\d\d?(?:-|\. ?){_MONTH}(?:[- ]\d{{2,4}})?|{_MONTH}-\d\d?",
    re.IGNORECASE,
)


class Unusable(Exception):
    """A well-formed value that this campaign has no place for. The rest of the table still counts."""


def is_blank(text: str) -> bool:
    """Whether a cell is empty, or holds only a dash or the like."""
    return fold(text) in _PLACEHOLDERS


def write_cell(game: Game, column: Column, value: Any) -> str:
    if value is None:
        return ""
    if isinstance(column.param, Choice | Flag):
        return column.param.show(game, value)
    if isinstance(column.param, Ref) and isinstance(value, int):
        return whole_name(game.world, column.param.table, value)
    return column.param.write(game, value)


def read_cell(game: Game, column: Column, text: str, notation: Notation) -> Any:
    param = column.param
    if column.name in OTHER_NAMES:
        return ABSENT if is_blank(text) else _other_name(column, text)
    if isinstance(param, Text):
        return _text(column, text) if text else ABSENT
    if column.name == "river" and (answer := _yes_or_no(game, text)) is not None:
        return answer
    if isinstance(param, Flag):
        if is_blank(text):
            return ABSENT if column.default else False
        return Flag(param.label).parse(game, text)
    if is_blank(text):
        return ABSENT
    if isinstance(param, Amount):
        return _number(game, column, text, notation)
    if isinstance(param, Choice):
        _check_choice(game, param, text)
    try:
        return param.parse(game, text)
    except Refusal as error:
        if column.name == "terrain":
            with suppress(UnknownName):
                return param.parse(game, terrain_in(text))
        if isinstance(param, Choice | Ref):
            raise Unusable(str(error)) from error
        raise


def check_name(text: str) -> str:
    """The name on one line."""
    if len(text) > MAX_NAME:
        raise Refusal(f'The name "{text[:30]}…" is longer than the limit of {MAX_NAME} letters.')
    return " ".join(text.split())


def allowed(game: Game, param: Choice, conjunction: str = "or") -> str:
    return listed((words[0] for words in param.spellings(game).values()), conjunction)


def _check_choice(game: Game, param: Choice, text: str) -> None:
    # Choices are matched without their punctuation, which would read a loyalty of -1 as 1.
    if re.fullmatch(r"[-–−]\d+", text) and not param.open:
        raise Unusable(f'{param.label}: "{text}" is not known. Choose from {allowed(game, param)}.')
    is_name = any(map(str.isalpha, text)) and not _DATE.fullmatch(text) and _yes_or_no(game, text) is None
    if param.open and not is_name and param.parse(game, text) not in param.spellings(game):
        raise Unusable(f'{param.label}: "{text}" is not a name. Choose from {allowed(game, param)}.')


def _text(column: Column, text: str) -> str:
    if column.name == "colour" and not re.fullmatch("#[0-9a-fA-F]{6}", text):
        raise Unusable(f'Colour: "{text}" is not written like #3366cc.')
    return check_name(text) if column.required else text


def _other_name(column: Column, text: str) -> str:
    limit = MAX_NAME if column.name == "realm" else LONGEST_ABBREVIATION
    if len(text) > limit:
        raise Unusable(f'{column.param.label}: "{text[:30]}…" is longer than the limit of {limit} letters.')
    return "" if fold(text) == "none" else " ".join(text.split())


def _yes_or_no(game: Game, text: str) -> bool | None:
    with suppress(Refusal):
        return _YES_OR_NO.parse(game, text)
    return None


def _number(game: Game, column: Column, text: str, notation: Notation) -> Any:
    assert isinstance(column.param, Amount)
    text = unicodedata.normalize("NFKC", text)
    if _DATE.fullmatch(text):
        raise Refusal(
            f'{column.param.label}: "{text}" is a date, which a spreadsheet makes of entries such as 5/2. '
            "Format the column as text, and type the value again."
        )
    if re.fullmatch(r"[+-]?\d[.,]?\d*[eE][+-]?\d\d?", text):
        return column.param.parse(game, plain(Decimal(text.replace(",", "."))))
    # Accounts put a debt in brackets.
    if column.name != "bloodline" and (debt := re.fullmatch(r"\(\s*(\d[^()]*)\)([^()\d]*)", text)):
        text = f"-{debt[1].strip()}{debt[2]}"
    digits = re.findall(r"[+-]?\d+", text)
    if column.name == "fortified" and not digits and (answer := _yes_or_no(game, text)) is not None:
        return answer or 0
    if column.name == "bloodline" and any(map(str.isalpha, text)) and len(digits) < 2:
        if not digits:
            raise Unusable("Bloodline: a lineage is given without a score.")
        text = digits[0]
    resource = game.ruleset.resource(column.name)
    for unit in (resource.unit, resource.name, "%" if "%" in column.param.label else ""):
        text = text.lower().removesuffix(unit.lower()).strip()
    return column.param.parse(game, notation.plain(text, column.param.label, column.param.high))
