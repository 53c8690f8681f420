"""A campaign on disk: a folder whose `campaign.json` is a TinyDB database."""

from demesne.store.errors import Conflict, Damaged, SaveFailed
from demesne.store.folder import CampaignFolder

__all__ = ["CampaignFolder", "Conflict", "Damaged", "SaveFailed"]
