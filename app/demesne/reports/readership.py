"""Who is likely to read a regent's page. Quotes take most of the time that it takes to write one."""

from typing import Literal

from demesne.engine import Game

FEW_REGENTS = 20
"""In a campaign of no more, every page is written as if for a player."""


def readership(game: Game, regent: int) -> Literal["player", "unknown", "steward"]:
    ruler = game.world.regents[regent]
    if ruler.player or ruler.email or len(game.world.regents) <= FEW_REGENTS:
        return "player"
    return "steward" if ruler.steward else "unknown"
