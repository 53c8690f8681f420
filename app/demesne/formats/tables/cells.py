"""From the text of a cell to a value, and back."""

import re
import unicodedata
from contextlib import suppress
from decimal import Decimal
from typing import Any

from demesne.engine import Amount, Choice, Flag, Game, Ref, Text
from demesne.engine.money import plain
from demesne.engine.naming import UnknownName
from demesne.formats.maps.terrain import terrain_in
from demesne.formats.tables.kinds import Column
from demesne.model import Refusal
from demesne.model.entities import MAX_NAME
from demesne.model.names import fold, listed

ABSENT: Any = object()
"""A cell that says nothing, so that the campaign keeps what it has."""

_PLACEHOLDERS = {"", "n a", "#n a", "null"}
_YES_OR_NO = Flag("")
_GROUPED = re.compile(r"[+-]?\d{1,3}(?:([\s'’.,])\d{3})(?:\1\d{3})*(?:(?!\1)([.,])\d+)?")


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
    return column.param.write(game, value)


def read_cell(game: Game, column: Column, text: str, separator: str = "") -> Any:
    param = column.param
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
        return _number(game, column, text, separator)
    # Choices are matched without their punctuation, which would read a loyalty of -1 as 1.
    if isinstance(param, Choice) and re.fullmatch(r"[-–−]\d+", text) and not param.open:
        names = listed((words[0] for words in param.spellings(game).values()), "or")
        raise Unusable(f'{param.label}: "{text}" is not known. Choose from {names}.')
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


def _text(column: Column, text: str) -> str:
    if column.name == "colour" and not re.fullmatch("#[0-9a-fA-F]{6}", text):
        raise Unusable(f'Colour: "{text}" is not written like #3366cc.')
    return check_name(text) if column.required else text


def _yes_or_no(game: Game, text: str) -> bool | None:
    with suppress(Refusal):
        return _YES_OR_NO.parse(game, text)
    return None


def _number(game: Game, column: Column, text: str, separator: str) -> Any:
    text = unicodedata.normalize("NFKC", text)
    if re.fullmatch(r"[+-]?\d[.,]?\d*[eE][+-]?\d\d?", text):
        return column.param.parse(game, plain(Decimal(text.replace(",", "."))))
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
    return column.param.parse(game, _ungrouped(column, text, separator))


def _ungrouped(column: Column, text: str, separator: str) -> str:
    """The number without its separators of thousands, where they can be nothing else."""
    match = _GROUPED.fullmatch(text)
    if not match:
        return text
    mark, decimal_mark = match.groups()
    if mark not in ".," or decimal_mark or text.count(mark) > 1:
        return text.replace(mark, "")
    # Semicolons come from the countries that write 1.250 for 1250.
    if mark == "." and separator == ";" and not text.lstrip("+-").startswith("0"):
        raise Refusal(f'{column.param.label}: the point in "{text}" could mean thousands or decimals.')
    return text
