"""Demesne, a campaign manager for games of realms and regents."""

__version__ = "1.0.0"
