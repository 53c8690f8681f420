"""The ways in which loading and saving fail."""

from demesne.model import Refusal
from demesne.model.errors import Withheld


class Damaged(Refusal):
    """The campaign's files cannot be read as they are; a backup may help."""


class Unreadable(Damaged, Withheld):
    """A side file that may well be sound."""


class SaveFailed(Refusal):
    """Nothing was committed, and the campaign on disk is as it was."""


class Conflict(SaveFailed):
    """Another program has replaced the database since this one read it."""


def cause(error: Exception) -> str:
    """Why it failed, to end a sentence with."""
    return (getattr(error, "strerror", None) or str(error)).rstrip(".")
