"""Whether some words may stand as they are, as a new name or the text of a letter."""

import re

from demesne.engine import Choice
from demesne.engine.params import Param
from demesne.formats.reading.asides import has_aside
from demesne.formats.reading.frames import Frame, Term
from demesne.formats.reading.progress import Reading
from demesne.formats.reading.values import Values
from demesne.formats.reading.vocabulary import WEIGHTY, Sentence

_NO_NAME = re.compile(
    r"^\d|^(?:gb|rp|bp|gold)\b|\d ?(?:gb|rp|bp|gold)\b|[;?]|, the |^an? .*[\"“]|,? (?:and )?then ",
    re.IGNORECASE,
)
_RUNS_ON = re.compile(r"of .*|(?:the )?[A-Z].* (?:as|from|for|to|and|with) (?:[a-z]+ )*[a-z]+")
"""As "Wren as a lieutenant" does, past the name."""


def may_be_free(
    values: Values, sentence: Sentence, frame: Frame, param: Param, so_far: Reading, end: int
) -> bool:
    """Anything may follow a colon. Without one, free text is a name, and must look like one."""
    at, piece = so_far.at, so_far.pieces[-1]
    if at == so_far.after_filler or so_far.padding or (so_far.faults and not so_far.faults[-1].name):
        return False
    if piece.follows_colon and any(":" in sentence.gap(before) for before in range(at)):
        return False  # The text began there, whatever its first words look like.
    if piece.follows_colon and sentence.gap(at) == "," and frame.kind.id != "letter":
        return False  # What follows a comma is as likely a bid or an aside.
    if sentence.keys[at - 1].isdigit() and not sentence.gap(at):
        return False  # The number belongs to it, or it is that number's unit.
    if piece.follows_colon and sentence.gap(at).strip("'’"):
        return end == sentence.size or bool(sentence.gap(end)) or not getattr(param, "long", False)
    is_introduced = sentence.keys[at - 1] in ("named", "called", "because", "that", "as")
    if not is_introduced and (so_far.omitted or _has_synonym(sentence, frame, so_far)):
        return False
    if sentence.keys[at - 1] in ("because", "that"):
        return True
    text = sentence.text[sentence.span(at, end)]
    if has_aside(text) or (sentence.keys[at] == "s" and sentence.gap(at)):
        return False
    if isinstance(param, Choice):
        return not values.starts_with_known(param, at, end)
    if not getattr(param, "long", False) and _RUNS_ON.fullmatch(text):
        return False
    return not (_NO_NAME.search(text) or WEIGHTY.intersection(re.findall(r"\b[a-z]{2,}\b", text)))


def _has_synonym(sentence: Sentence, frame: Frame, so_far: Reading) -> bool:
    """ "Build a library" may name anything, but "Raise an army" is not about a building."""
    said = sentence.keys[slice(*so_far.verb)] if so_far.verb else None
    verbs = (part for piece in so_far.pieces for part in piece.parts if isinstance(part, Term))
    is_specific = len(frame.keywords) > 1
    return bool(said) and not is_specific and not any(said in verb.own for verb in verbs)
