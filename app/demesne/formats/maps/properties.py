"""Which of a file's properties name its provinces and hold game values."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from demesne.formats.maps.draft import tidy
from demesne.formats.maps.kinds import words
from demesne.formats.terrain import set_terrain, terrain_in
from demesne.geo.atlas import Region
from demesne.geo.coverage import Outline
from demesne.model import Refusal
from demesne.model.names import did_you_mean, fold, listed

Properties = Mapping[str, Any]

_NAME_WORDS = ("name", "province", "nom", "nombre", "nome", "naam", "navn", "namn", "nazwa", "title", "label")
_GAME_KEYS = {
    "ruler": ("ruler", "regent", "realm", "owner"),
    "terrain": ("terrain",),
    "sea": ("sea", "water", "is sea", "is water", "issea", "iswater"),
}
_FURTHER_COLUMNS = ("magic", "loyalty", "prosperity", "castle", "tax", "race", "goods")
_CLASS_KEYS = ("type", "kind", "class", "category", "featurecla", "fclass", "natural", "layer", "biome")
_WATER_CLASS = re.compile(
    r"((deep|shallow|open|inland|coastal|salt|fresh) )?"
    r"(sea|ocean|lake|water|gulf|bay|strait|lagoon|reservoir)s?( zone| body)?"
)
FEW_PROPERTIES = 5
"""A file with more is likely to be real-world data, not a game's map."""
YES = ("true", "yes", "y", "x", "1")


def cell(value: object) -> str:
    """A property as a table would show it."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return tidy(str(value)) if isinstance(value, str | int | float) else ""


def keys_of(rows: Sequence[Properties]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(key for row in rows for key in row))


def choose_fields(rows: Sequence[Properties], wanted: Mapping[str, str]) -> dict[str, str]:
    """The property for each field: the one wanted, where "" means none, or else a safe guess."""
    keys = keys_of(rows)
    by_fold = {fold(key): key for key in reversed(keys)}
    fields = {"name": _name_key(rows, keys)} if "name" not in wanted else {}
    for field, spellings in _GAME_KEYS.items():
        fields[field] = next((by_fold[word] for word in spellings if word in by_fold), "")

    # Real-world data has levels and taxes too, among dozens of other properties.
    if fields["ruler"] or fields["terrain"] or len(keys) <= FEW_PROPERTIES:
        fields |= {column: by_fold[column] for column in _FURTHER_COLUMNS if column in by_fold}
        if "level" in by_fold and all(_is_level(cell(row.get(by_fold["level"]))) for row in rows):
            fields["level"] = by_fold["level"]

    for field, key in wanted.items():
        if key and key not in keys and fold(key) not in by_fold:
            hint = did_you_mean(key, keys) or (f" It has {listed(keys[:30])}." if keys else "")
            raise Refusal(f"It has no property “{key}” to give the {field}.{hint}")
        fields[field] = key if not key or key in keys else by_fold[fold(key)]
    return {field: key for field, key in fields.items() if key or field in wanted}


def water_keys(rows: Sequence[Properties]) -> list[str]:
    """The properties, such as `type`, that class some of the features as water."""
    classes = (key for key in keys_of(rows) if fold(key).rpartition(" ")[2] in _CLASS_KEYS)
    return [key for key in classes if any(is_water_class(row.get(key)) for row in rows)]


def is_water_class(value: object) -> bool:
    return isinstance(value, str) and bool(_WATER_CLASS.fullmatch(fold(value)))


def is_water_layer(title: str) -> bool:
    """As "Seas" and "ne_110m_lakes" are, and "lake_district_parishes" is not."""
    ending = re.sub(r" (provinces|zones|areas|polygons)$", "", words(title)).rpartition(" ")[2]
    return is_water_class(ending)


def classes_of(row: Properties) -> list[str]:
    """What its properties such as `type` say that a feature is."""
    keys = (*_CLASS_KEYS, "group", "place", "feature", "symbol", "icon")
    return [cell(value) for key, value in row.items() if words(key).rpartition(" ")[2] in keys]


def is_secret(row: Properties) -> bool:
    flags = (value for key, value in row.items() if {"secret", "gm", "hidden"} & set(fold(key).split()))
    return any(cell(flag).lower() in YES for flag in flags)


def _is_level(text: str) -> bool:
    return not text or (text.isdecimal() and int(text) <= 30)


def _name_key(rows: Sequence[Properties], keys: Sequence[str]) -> str:
    sample = rows[:: len(rows) // 500 + 1]
    game_words = {*_FURTHER_COLUMNS, *(word for words in _GAME_KEYS.values() for word in words)}

    def merit(key: str) -> float:
        texts = {cell(row.get(key)) for row in sample} - {""}
        if not texts or fold(key) in game_words:
            return 0
        variety = (len(texts) - 0.9) / (len(sample) - 0.9)
        wordy = sum(text != text.upper() or (text.isalpha() and not text.isascii()) for text in texts)
        if fold(key) in _NAME_WORDS:
            return variety * (4 if fold(key) == "name" else 3) + 0.5
        if any(word in fold(key) for word in _NAME_WORDS):
            return variety * (1.5 + wordy / len(texts))
        plain = sum(text[0].isalpha() and len(text) < 50 and "://" not in text for text in texts)
        return variety * (plain + wordy * bool(plain)) / len(texts) / 2 if variety > 0.3 else 0

    merits = {key: merit(key) for key in keys[:500]}
    return max(merits, key=merits.__getitem__) if any(merits.values()) else ""


def region_from(row: Properties, fields: Mapping[str, str], outline: Outline) -> Region:
    values = {field: text for field, key in fields.items() if (text := cell(row.get(key)))}
    is_sea = (water := values.pop("sea", "")).lower() in YES or is_water_class(water)
    region = Region(values.pop("name", ""), outline, is_sea, values)
    terrain = values.pop("terrain", "")
    set_terrain(region, terrain_in(terrain) or terrain)
    return region
