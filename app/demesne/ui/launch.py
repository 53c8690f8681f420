"""Starting the application."""

from pathlib import Path


def run_window(campaign: Path | None) -> int:
    raise NotImplementedError
