"""The maps and sample campaigns that come with Demesne."""

import tomllib
from collections.abc import Callable
from itertools import cycle
from pathlib import Path

import msgspec

from demesne.campaign.founding import found
from demesne.content import shipped
from demesne.engine import Game
from demesne.engine.stewards import TEMPERAMENTS, give_orders, idle_regents
from demesne.engine.turn import play
from demesne.formats.maps import read_map


class Sample(msgspec.Struct, frozen=True):
    """A recipe, so that a sample is always in today's format."""

    name: str
    ruleset: str
    map: str
    seed: int
    turns_played: int = 0

    def build(self, progress: Callable[[str, float], None] = lambda doing, share: None) -> Game:
        """Stewards play the first turns, and have orders waiting for all but the first regent."""
        atlas, _ = read_map(shipped("maps") / self.map)
        game, _ = found(self.name, self.ruleset, self.seed, atlas, populated=True)
        for regent, temperament in zip(list(game.world.regents)[1:], cycle(TEMPERAMENTS)):
            game.world.update(regent, steward=temperament)
        game.accepts_proposals = True
        for played in range(self.turns_played):
            progress(f"The stewards play turn {game.turn}", (played + 1) / (self.turns_played + 2))
            give_orders(game, idle_regents(game))
            play(game)
        game.accepts_proposals = False
        progress("The stewards write their orders", 1 - 1 / (self.turns_played + 2))
        give_orders(game, idle_regents(game)[1:] if self.turns_played else [])
        return game


def samples() -> list[Sample]:
    paths = sorted(shipped("campaigns").glob("*.toml"))
    return [msgspec.convert(tomllib.loads(path.read_text("utf-8")), Sample) for path in paths]


def shipped_maps() -> dict[str, Path]:
    return {path.stem.replace("-", " ").title(): path for path in sorted(shipped("maps").glob("*.geojson"))}
