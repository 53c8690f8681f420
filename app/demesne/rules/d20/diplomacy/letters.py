"""Letters, which the agents at either court may read."""

from collections.abc import Iterable

from demesne.engine import Game
from demesne.rules.common.diplomacy import letters
from demesne.rules.d20.intrigue.spies import Agent


class Letter(letters.Letter, frozen=True):
    help = "Write to another regent. Others' spies and ambassadors at either court may read it too."

    def spies(self, game: Game, regent: int) -> Iterable[int]:
        return (agent.regent for agent in Agent.all(game) if agent.target == regent)
