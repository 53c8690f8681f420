"""Who is likely to read a regent's page. Quotes take most of the time that it takes to write one."""

from typing import Literal

from demesne.model import Regent

Readership = Literal["player", "unknown", "steward"]
FEW_REPORTS = 20
"""Where no more are written, each is written as if for a player."""


def readership(regent: Regent, reports: int) -> Readership:
    if regent.player or regent.email or reports <= FEW_REPORTS:
        return "player"
    return "steward" if regent.steward else "unknown"
