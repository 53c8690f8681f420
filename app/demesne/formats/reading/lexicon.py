"""The words that each kind of value can be made of, so that hopeless stretches of a line are not parsed."""

from functools import lru_cache
from itertools import chain
from operator import attrgetter

from demesne.engine import Choice, Flag, Game, Money, Ref
from demesne.engine.naming import NAMED_TABLES
from demesne.engine.params import Amount, Param
from demesne.engine.troops import Troops, armies_of
from demesne.formats.reading.vocabulary import TITLES, keys_of
from demesne.model import Unit

_COUNTS = frozenset("zero one two three four five six seven eight nine ten a an".split())
_LISTS = frozenset("and then & + the my our".split())
_KINDS = _COUNTS | _LISTS | set("another x more new unit units company companies of".split())
_PEOPLE = _LISTS | TITLES | {"myself"}
_PLACES = _LISTS | set(
    "province provinces hex hexes of everywhere all every each lands except but apart from other than save "
    "for in both".split()
)
_TROOPS = _KINDS | set(
    "that who are stationed standing from in at out everything everyone everybody i have all whole entire "
    "troops force forces army men soldiers both plus ship ships number no".split()
)
_AMOUNTS = _COUNTS | set("and + extra more additional of my".split())


def lexicon(game: Game, regent: int, param: Param) -> frozenset[str] | None:
    """Besides numbers. None if any word may be part of it."""
    if isinstance(param, Amount):
        return _COUNTS
    if isinstance(param, Flag):
        return _words((param.words.replace("|", " "),)) or None
    if isinstance(param, Money):
        return _AMOUNTS | _words(
            tuple(w for r in game.ruleset.resources for w in (r.id, r.unit, r.name, *r.aliases))
        )
    if isinstance(param, Choice):
        return None if param.open else _spellings(game, param)
    if isinstance(param, Troops):
        kind = next(field.param for field in game.ruleset.fields[Unit] if field.name == "type")
        names = _words((*armies_of(game, regent), *(unit.name for unit in game.world.units if unit.name)))
        types = _spellings(game, kind) if isinstance(kind, Choice) else frozenset()
        return _TROOPS | names | types | _names(game, "provinces")
    return _names(game, param.table) if type(param) is Ref and param.table in NAMED_TABLES else None


def _spellings(game: Game, param: Choice) -> frozenset[str]:
    return _words(
        tuple(word for value, its in param.spellings(game).items() for word in (str(value), *its)), _KINDS
    )


def _names(game: Game, table: str) -> frozenset[str]:
    def build() -> frozenset[str]:
        names = tuple(map(attrgetter("name"), game.world.tables[table]))
        if table == "provinces":
            return _words(names, _PLACES)
        # A regent may stand where a lieutenant does, as whoever acts.
        regents = map(attrgetter("name", "realm", "abbreviation"), game.world.regents)
        return _words((*names, *chain.from_iterable(regents)), _PEOPLE)

    return game.world.memo(("lexicon", table), build)


@lru_cache(maxsize=256)
def _words(names: tuple[str, ...], glue: frozenset[str] = frozenset()) -> frozenset[str]:
    """In the singular and the plural, and with or without what `fold` ignores."""
    plain = {
        key for name in names for key in (*keys_of(name), *keys_of(name.replace("'", "").replace("’", "")))
    }
    forms = {form for key in plain for form in (key, key + "s", key.removesuffix("s"), key[:-1] + "ies")}
    return glue | forms | {"s"} if plain else glue
