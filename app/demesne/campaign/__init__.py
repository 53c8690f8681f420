"""The open campaign, and the operations on it that the window and the command line share."""

from demesne.campaign.campaign import Campaign, read_game

__all__ = ["Campaign", "read_game"]
