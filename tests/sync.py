"""Stands in for a sync program and a second computer."""

import shutil
import tempfile
from pathlib import Path

from demesne.campaign import Campaign


def play_elsewhere(folder, arriving_as="campaign.json"):
    """Two turns are played on a copy, whose files then arrive in the folder."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(folder, Path(scratch, "copy"), ignore=shutil.ignore_patterns(".*"))
        with Campaign.open(copy) as campaign:
            for _ in range(2):
                campaign.resolve(accept_proposals=True)
        shutil.copytree(copy / "files", folder / "files", dirs_exist_ok=True)
        shutil.copy(copy / "campaign.json", folder / arriving_as)
