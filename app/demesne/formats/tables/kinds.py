"""The kinds of table, and the columns that each has under a ruleset."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from demesne.engine import HOLDING_TYPES, Choice, Field, Flag, Game, Number, Ref, Text
from demesne.engine.assumptions import ARCHETYPE
from demesne.engine.params import Param
from demesne.engine.records import fields_of
from demesne.engine.table_columns import ExtraColumn
from demesne.model import Border, Character, Entity, Holding, Province, Regent, Route, Unit
from demesne.model.names import fold

HOLDINGS_OF = "holdings:"
"""Starts the name of a column that lists a province's holdings of one type, as in "RA (3), EH (2)"."""
OTHER_NAMES = ("realm", "abbreviation")
LONGEST_ABBREVIATION = 20
_AFTER_ALL_OTHERS = 1_000


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    """The field that it sets."""
    heading: str
    param: Param
    words: tuple[str, ...]
    """The headers that mean it, as `header_key` gives them, the likeliest first."""
    required: bool = False
    default: Any = None
    stored: bool = True
    """Whether it is a value of the entity, rather than a shorthand."""
    is_discreet: bool = False
    """Whether what it holds can be imported without the public's seeing it."""
    extra: ExtraColumn | None = None
    """How it is read and written, if the ruleset has added it."""

    @property
    def is_incidental(self) -> bool:
        """It takes only a header that no other column wants, and says nothing of the table's kind or shape.

        So a lone "Realm" or "Code" column names the regent.
        """
        return self.name in (*OTHER_NAMES, "arms", ARCHETYPE)

    @property
    def names_regent(self) -> bool:
        return isinstance(self.param, Ref) and self.param.table == "regents" and not self.param.many


@dataclass(frozen=True, eq=False)
class Kind:
    title: str
    entity: type[Entity]
    columns: dict[str, Column]
    hints: tuple[str, ...]
    """Words in the name of a file or sheet that suggest it."""
    in_rules: bool
    usual: frozenset[str]
    """Headers that such a table has under some rules, and which count for it under all."""

    @cached_property
    def meanings(self) -> dict[str, list[tuple[int, int, Column]]]:
        """For each header, the columns that it may mean, with its rank among their words and their order."""
        meanings: dict[str, list[tuple[int, int, Column]]] = {}
        for order, column in enumerate(self.columns.values()):
            for rank, word in enumerate(column.words, _AFTER_ALL_OTHERS * column.is_incidental):
                meanings.setdefault(word, []).append((rank, order, column))
        return meanings


class _Outline(NamedTuple):
    title: str
    hints: str
    required: tuple[Field, ...]
    """These stand in where the ruleset has no such field, so that the table is still recognised."""
    synonyms: dict[str, str]
    """Headers for a field besides its name and label. The first is the heading."""
    extras: tuple[Field, ...] = ()
    usual: str = ""


_PROVINCE = Field("province", Ref("Province", "provinces"))
_REGENT = Field("regent", Ref("Regent", "regents"))
_TYPE = Field("type", Text("Type"))
_RIVER = Choice.of("River", {"": "None", "moderate": "Moderate|Minor|Small", "large": "Large|Major|Great"})

_OWNER_WORDS = "regent|regent name|owner|holder|ruler|held by|controller|realm|domain"
_OWNER_WORDS += "|regent code|regent id|ruler code|ruler id|owner code|owner id|holder code"
_PROVINCE_WORDS = "province|province name|prov|location|territory|county|hex|where"
_NOTE_WORDS = "notes|note|description|comments|comment|remarks|remark"
_SHARED_SYNONYMS = {
    "regent": _OWNER_WORDS,
    "province": _PROVINCE_WORDS,
    "character_class": "class|profession",
    "level": "level|lvl|lv",
    "realm": "realm|realm name|domain|domain name|kingdom|kingdom name|nation|country|faction|organisation"
    "|organization",
    ARCHETYPE: "archetype|role|calling|vocation|occupation|regent type|character type|npc type|type",
    "secret": "secret|hidden|visibility",
    "public": "public|is public|known|publicly known|known to players|known to all|visible|visible to players"
    "|known to|known by|visible to|shown|show to players|players know"
    "|revealed|discovered|not secret|not hidden",
}
_OUTLINES: dict[type[Entity], _Outline] = {
    Province: _Outline(
        "provinces",
        "province",
        (Field("name", Ref("Province", "provinces")),),
        {
            "name": f"{_PROVINCE_WORDS}|name",
            "level": "level|province level|lvl|lv|population level|population|pop|rating|size",
            "terrain": "terrain|terrain type|biome",
            "ruler": f"ruler|ruled by|{_OWNER_WORDS}|kingdom|claimed by",
            "magic": "magic|magic potential|magic level|source potential|source rating|source|sources",
            "loyalty": "loyalty|attitude",
            "castle": "castle|castle level|fortification|fort",
            "tax": "tax|tax rate|taxes|taxation",
            "goods": "goods|trade goods",
            "note": f"public note|{_NOTE_WORDS}",
            "remarks": _NOTE_WORDS,
        },
    ),
    Regent: _Outline(
        "regents",
        "regent|ruler|player|realm|domain",
        (Field("name", Ref("Regent", "regents")),),
        {
            "name": "regent|regent name|ruler|ruler name|full name|name|code|abbreviation|abbr|realm|domain"
            "|kingdom",
            "gold": "gold|gold bars|treasury",
            "regency": "regency|regency points",
            "bloodline": "bloodline|bloodline score|bloodline strength|blood score|blood",
            "liege": "liege|overlord|vassal of",
            "player": "player|player name|played by",
            "email": "email|email address|mail",
            "colour": "colour|color",
            "abbreviation": "abbreviation|abbr|abbrev|code|initials|acronym|regent code|ruler code|regent id",
            "arms": "arms|coat of arms|heraldry",
        },
        tuple(Field(name, Text(name.capitalize())) for name in ("colour", *OTHER_NAMES, "arms")),
    ),
    Holding: _Outline(
        "holdings",
        "holding",
        (_PROVINCE, _REGENT, _TYPE, Field("level", Number("Level"))),
        {
            "type": "type|holding type|holding|kind",
            "level": "level|holding level|lvl|lv|rating|size",
            "fortified": "fortified|fortification|fort",
        },
        usual="fortified|contested",
    ),
    Unit: _Outline(
        "units",
        "unit|troop|army|armies|ship|fleet|navy",
        (_REGENT, _PROVINCE, _TYPE),
        {
            "type": "type|unit type|troop type|ship type|unit|ship|troops|troop|units|ships|kind",
            "name": "name|unit name|ship name",
            "number": "number|count|quantity|qty|amount|units|ships",
        },
    ),
    Character: _Outline(
        "lieutenants",
        "lieutenant|character",
        (_REGENT, Field("name", Text("Lieutenant"))),
        {"name": "lieutenant|lieutenant name|lieutenants|character|henchman|retainer|deputy|name"},
        usual="class|profession|level|lvl|lv|bloodline|bloodlinescore|blood|province|location|intelligence",
    ),
    Route: _Outline(
        "routes",
        "route|trade|ley",
        (_REGENT, Field("start", Ref("From", "provinces")), Field("end", Ref("To", "provinces"))),
        {
            "start": "from|origin|from province",
            "end": "to|destination|to province",
            "kind": "kind|type|route type",
        },
        (Field("secret", Flag("Secret")),),
        usual="kind|type|routetype|level|gold|gb|income",
    ),
    Border: _Outline(
        "borders",
        "border|neighbour|neighbor|adjacency|river|road",
        (Field("low", Ref("Province", "provinces")), Field("high", Ref("Neighbour", "provinces"))),
        {
            "low": f"{_PROVINCE_WORDS}|from",
            "high": "neighbour|neighbor|adjacent|adjacent to|to",
            "river": "river|river chasm|chasm",
            "road": "road|highway",
            "link": "link|strait",
            "blocked": "blocked|impassable",
        },
        (
            Field("river", _RIVER),
            Field("road", Flag("Road")),
            Field("bridge", Flag("Bridge")),
            Field("link", Flag("Link")),
            Field("blocked", Flag("Blocked")),
        ),
    ),
}


def header_key(header: str) -> str:
    return fold(header).replace(" ", "").strip("#*")


def kinds_of(game: Game) -> list[Kind]:
    return [_kind(game, entity, outline) for entity, outline in _OUTLINES.items()]


def _kind(game: Game, entity: type[Entity], outline: _Outline) -> Kind:
    fields = fields_of(game, entity)
    if entity is Character and (servant := game.ruleset.servant.lower()) not in outline.hints:
        synonyms = {"name": f"{servant}|{servant} name|{outline.synonyms['name']}"}
        outline = outline._replace(title=f"{servant}s", hints=f"{servant}|{outline.hints}", synonyms=synonyms)
    required = {
        field.name: field if field.name == "name" else fields.get(field.name, field)
        for field in outline.required
    }
    columns = {}
    for field in (*required.values(), *fields.values(), *outline.extras):
        if field.name not in columns:
            columns[field.name] = _column(game, field, outline, required=field.name in required)
    for field in _shorthands(game, entity):
        columns.setdefault(field.name, _column(game, field, outline, stored=False))
    for extra in game.ruleset.table_columns(game, entity):
        name, *_ = words = extra.headers.split("|")
        keys = tuple(map(header_key, words))
        columns.setdefault(name, Column(name, name, extra.param, keys, stored=False, extra=extra))
    if any(column.extra and column.extra.is_list for column in columns.values()):
        words_of_count = ("count", "number", "quantity", "qty", "howmany")
        columns["count"] = Column("count", "count", Number("Count"), words_of_count, stored=False)
    hints, usual = tuple(outline.hints.split("|")), frozenset(filter(None, outline.usual.split("|")))
    return Kind(outline.title, entity, columns, hints, bool(fields) or entity is Border, usual)


def _shorthands(game: Game, entity: type[Entity]) -> Iterator[Field]:
    yield Field("secret", Flag("Secret"))
    if entity in (Holding, Route, Unit, Character):
        yield Field("public", Flag("Public"))
    if entity is Unit:
        yield Field("number", Number("Number"))
    if entity is Regent and "character_class" in fields_of(game, Regent):
        yield Field(ARCHETYPE, Text("Archetype"))
    if entity is Province:
        yield Field("capital", Flag("Capital"))
        yield Field("realm", Text("Ruler's realm"))
    if entity is Province:
        yield Field("remarks", Text("Add to the GM's note", long=True))
    if entity is Province and fields_of(game, Holding):
        for key, row in game.figures[HOLDING_TYPES].items():
            yield Field(HOLDINGS_OF + key, Text(f"{row.name} holdings"))


def _column(
    game: Game, field: Field, outline: _Outline, required: bool = False, stored: bool = True
) -> Column:
    name = field.name.removeprefix(HOLDINGS_OF)
    synonyms = outline.synonyms.get(field.name) or _SHARED_SYNONYMS.get(field.name)
    words = [*(synonyms or name.replace("_", " ")).split("|"), field.param.label, name]
    if name != field.name:
        row = game.figures[HOLDING_TYPES][name]
        words += [word + ending for word in (row.name, *row.aliases) for ending in ("", "s")]
    for resource in game.ruleset.resources:
        if resource.id == name:
            words += [resource.name, resource.unit, *resource.aliases]
    keys = tuple(dict.fromkeys(map(header_key, words)))
    is_discreet = name != field.name or name in (
        "secret_note",
        "remarks",
        *(r.id for r in game.ruleset.resources),
    )
    return Column(field.name, words[0], field.param, keys, required, field.default, stored, is_discreet)
