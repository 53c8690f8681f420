"""Demesne, a campaign manager for games of realms and regents."""

__version__ = "2.0.0"
