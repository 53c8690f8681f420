"""The ways in which loading and saving fail."""

from demesne.model import Refusal


class Damaged(Refusal):
    """The campaign's files cannot be read as they are; a backup may help."""


class SaveFailed(Refusal):
    """Nothing was committed, and the campaign on disk is as it was."""


class BackupFailed(SaveFailed):
    """The campaign is saved, but its folder has no room for a backup or will not take one."""
