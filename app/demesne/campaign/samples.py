"""The maps and sample campaigns that come with Demesne."""

import tomllib
from collections.abc import Callable
from itertools import cycle
from pathlib import Path

import msgspec

from demesne.content import shipped
from demesne.engine import Game
from demesne.engine.stewards import TEMPERAMENTS, give_orders, idle_regents
from demesne.engine.turn import play
from demesne.model import Refusal


class Sample(msgspec.Struct, frozen=True):
    """A recipe, so that a sample is always in today's format."""

    name: str
    ruleset: str
    map: str
    seed: int
    story: tuple[str, ...]
    """The orders of each turn that has been played. Every check in them succeeds."""
    opening: str
    """What the GM is told."""
    stewards_play: bool = False
    """Whether the stewards gave orders in those turns too, which takes time."""

    def build(self, progress: Callable[[str, float], None] = lambda doing, share: None) -> Game:
        """The first regent is a player's. Stewards run the others, and have orders waiting."""
        # The first screen lists the samples, and must not wait for the readers to load.
        from demesne.campaign.founding import found
        from demesne.formats.maps import read_map

        atlas, _ = read_map(shipped("maps") / self.map)
        game, _ = found(self.name, self.ruleset, self.seed, atlas, populated=True)
        first, *others = game.world.regents
        game.world.update(first, player="You")
        for regent, temperament in zip(others, cycle(TEMPERAMENTS)):
            game.world.update(regent, steward=temperament)
        game.accepts_proposals = True
        for played, orders in enumerate(self.story):
            progress(f"Playing turn {game.turn}", (played + 1) / (len(self.story) + 2))
            _give(game, orders)
            give_orders(game, idle_regents(game) if self.stewards_play else [])
            play(game)
        game.accepts_proposals = False
        progress("The stewards write their orders", 1 - 1 / (len(self.story) + 2))
        give_orders(game, idle_regents(game)[1:])
        return game


def _give(game: Game, orders: str) -> None:
    from demesne.campaign.ordering import queue_written

    for line in queue_written(game, orders):
        if not (line.order and line.quote.ok):
            raise Refusal(f'The sample cannot give "{line.written.text}". {" ".join(line.quote.refusals)}')
        if check := line.quote.check:
            lucky = [die for die in range(1, check.sides + 1) if check.judge(die).success]
            game.world.update(line.order, die=lucky[len(lucky) // 2])


def samples() -> list[Sample]:
    paths = sorted(shipped("campaigns").glob("*.toml"))
    return [msgspec.convert(tomllib.loads(path.read_text("utf-8")), Sample) for path in paths]


def shipped_maps() -> dict[str, Path]:
    return {path.stem.replace("-", " ").title(): path for path in sorted(shipped("maps").glob("*.geojson"))}
