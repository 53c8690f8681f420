"""The maps and sample campaigns that come with Demesne."""

import tomllib
from pathlib import Path

import msgspec

from demesne.campaign.founding import found
from demesne.campaign.ordering import queue_written
from demesne.content import shipped
from demesne.engine import Game
from demesne.engine.turn import play
from demesne.formats.maps import read_map


class Sample(msgspec.Struct, frozen=True):
    """A recipe, so that a sample is always in today's format."""

    name: str
    ruleset: str
    map: str
    seed: int
    turns: tuple[str, ...] = ()
    """The orders of each turn already played."""
    orders: str = ""
    """Those waiting in the queue."""

    def build(self) -> Game:
        atlas, _ = read_map(shipped("maps") / self.map)
        game, _ = found(self.name, self.ruleset, self.seed, atlas, populated=True)
        game.accepts_proposals = True
        for orders in self.turns:
            queue_written(game, orders)
            play(game)
        game.accepts_proposals = False
        queue_written(game, self.orders)
        return game


def samples() -> list[Sample]:
    paths = sorted(shipped("campaigns").glob("*.toml"))
    return [msgspec.convert(tomllib.loads(path.read_text("utf-8")), Sample) for path in paths]


def shipped_maps() -> dict[str, Path]:
    return {path.stem.replace("-", " ").title(): path for path in sorted(shipped("maps").glob("*.geojson"))}
