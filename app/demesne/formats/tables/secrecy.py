"""Recognising the words with which a GM marks something as not for the players."""

import re
from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache

from demesne.engine import Flag, Game
from demesne.model import Refusal
from demesne.model.names import fold

_GAME_MASTER = (
    r"[gd] ?ms?|(?:game|dungeon) ?masters?|referees?|judges?|storytellers?|narrators?|spielleiter\w*"
)
_PLAYERS = r"(?:the |my )?(?:players?|pcs?|public|party|anyone)"
_SECRET = (
    r"secret(?!ar)\w*|secrecy|hid(?:e|den)|privat\w*|priv(?:e|ee|ad[oa])s?|confidential|classified|covert\w*"
    r"|clandestine|conceal\w*|spoilers?|internal|restricted|unrevealed|undisclosed|undiscovered|invisible"
    r"|geheim\w*|verborgen\w*|versteckt\w*|ocult[oa]s?|segret\w*|eyes only|behind the (?:screen|scenes)"
    rf"|(?:{_GAME_MASTER}|ref|me|admin|staff)(?: eyes| use)? ?only|(?:only|just|nur) (?:for |fur )?(?:the )?"
    rf"(?:{_GAME_MASTER}|me)|(?:not|non|never|unknown|no) (?:\w+ ){{0,2}}{_PLAYERS}|nonpublic"
    rf"|{_PLAYERS} (?:dont|do not|must not|cannot|cant|never|keep out)"
    r"|(?:do not|dont|never|not to be|not) (?:share|show|tell|reveal|publish|read|print|known|visible)\w*"
)
_SAYS_SECRET = re.compile(rf"\b(?:{_SECRET})\b")
_SAYS_EITHER = re.compile(rf"\b(?:{_SECRET}|{_GAME_MASTER})\b")
_PUBLIC = re.compile(r"(?:public|open|known|visible|revealed|overt|not secret|not hidden|everyone|all)\b")
_FILLERS = set(
    "is it its a the for to from by of only very top keep kept this yes no y n player players".split()
)
_WORD_BREAK = re.compile(
    r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=[^\W\d])(?=\d)|[*#+=|<>{}~]"
    r"|(?i:(?<=[gd]m)(?=note|only|info|secret)|(?<=hidden)(?=\w))"
)
_INNER_LABEL = re.compile(r"(?:^|(?<=[(\[.;!\n]))([^:()\[\].;!\n]{1,30})(?:[:)\]]| [-–—] )")
_CLAUSE_BREAK = re.compile(r"[,;.!()\[\]\n]|\s[-–—]+\s|[–—]")
_MENTION = re.compile(
    r"\b(?:secret(?:s|ly)?|secrecy|hidden|covert(?:ly)?|clandestine|concealed|undercover|unrevealed"
    r"|undiscovered|confidential|geheim\w*|[gd]m (?:eyes )?only|not for (?:the )?players?|unknown to"
    r"|(?:dont|do not|never) tell"
    r"|(?:not|never|mustnt|doesnt|dont|cant|cannot|shouldnt) (?:yet |to )?(?:know|find out|be told)"
    r"|(?:nobody|no one) (?:\w+ )?knows?|not (?:yet )?(?:public|known|revealed))\b"
)
_DENIAL = re.compile(
    r"\b(?:no|not|isnt|no longer|formerly|once|was) (?:a |an )?(?:secret|hidden|covert|concealed)\b"
)
_DASHES = re.compile(r"[-–—\s]*|n/?a", re.IGNORECASE)


class Secrecy(IntEnum):
    """What the name or title of a table says."""

    OPEN = 0
    GAME_MASTERS = 1
    """It only says whose table it is. What can be secret is, unless the table marks its own secrets."""
    SECRET = 2
    """Nothing in it may become public."""


@lru_cache(maxsize=4096)
def words_of(text: str) -> str:
    """The text folded, with "GMNotes" as two words."""
    return fold(_WORD_BREAK.sub(" ", text[:300]))


@lru_cache(maxsize=4096)
def secrecy_of(text: str) -> Secrecy:
    words = words_of(text)
    if _SAYS_SECRET.search(words):
        return Secrecy.SECRET
    return Secrecy.GAME_MASTERS if _SAYS_EITHER.search(words) else Secrecy.OPEN


def label_secrecy(game: Game, label: str) -> Secrecy:
    """What a title says, apart from names such as that of a province called Hidden Vale."""
    if not secrecy_of(label):
        return Secrecy.OPEN
    words, world = f" {words_of(label)} ", game.world
    for name in (world.settings.name, *(p.name for p in world.provinces), *(r.name for r in world.regents)):
        if f" {fold(name)} " in words and without_secrecy(name):
            words = words.replace(f" {fold(name)} ", " ")
    return secrecy_of(words)


def without_secrecy(text: str) -> str:
    """What else it says: "notes", of "Notes (for the GM only)"."""
    return " ".join(word for word in _SAYS_EITHER.sub("", words_of(text)).split() if word not in _FILLERS)


def only_says_secret(text: str) -> bool:
    return len(text) < 60 and secrecy_of(text) is Secrecy.SECRET and not without_secrecy(text)


def marks_secret(note: str) -> bool:
    """Whether a clause of it says that and no more: "secret - Osk must not know"."""
    return any(map(only_says_secret, _CLAUSE_BREAK.split(note[:1000])))


def mentions_secret(note: str, names: Iterable[str] = ()) -> bool:
    """Whether it speaks of secrecy at all, apart from these names and from "no longer secret"."""
    words = fold(note)
    for name in names:
        words = words.replace(fold(name), " ")
    return bool(_MENTION.search(_DENIAL.sub(" ", words)))


def has_secret_part(note: str) -> bool:
    """Whether some of a note is set apart as the GM's: "A fair. [GM: a dragon]"."""
    labels = (label for label in _INNER_LABEL.findall(note) if secrecy_of(label))
    return any(without_secrecy(label) in ("", "note", "notes", "info") for label in labels)


def says_public(text: str) -> bool:
    return bool(_PUBLIC.match(words_of(text)))


def read_secret(game: Game, text: str, yes_means: bool = True) -> bool | None:
    """Whether a cell under "Secret", or under "Public", means secret. None if it is empty."""
    if _DASHES.fullmatch(text):
        return None
    if _PUBLIC.fullmatch(words_of(text)):
        return False
    if secrecy_of(text) and not without_secrecy(text):
        return True
    label = "Secret" if yes_means else "Public"
    # Folding leaves nothing of a question mark, and nothing would pass for no.
    if not fold(text) or "?" in text:
        raise Refusal(f'{label}: "{text}" is not yes or no.')
    return Flag(label).parse(game, text) == yes_means
