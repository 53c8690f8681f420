"""A campaign on disk: a folder whose `campaign.json` is a TinyDB database."""

from demesne.store.errors import BackupFailed, Damaged, SaveFailed
from demesne.store.folder import CampaignFolder

__all__ = ["BackupFailed", "CampaignFolder", "Damaged", "SaveFailed"]
