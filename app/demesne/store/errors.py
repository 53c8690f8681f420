"""The ways in which loading and saving fail."""

from demesne.model import Refusal


class Damaged(Refusal):
    """The campaign's files cannot be read as they are; a backup may help."""


class SaveFailed(Refusal):
    """Nothing was committed, and the campaign on disk is as it was."""
