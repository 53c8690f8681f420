"""Demesne, a campaign manager for games of realms and regents."""
