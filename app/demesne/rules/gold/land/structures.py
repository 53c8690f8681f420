"""Finished buildings, and the loss of roads and bridges."""

from typing import Annotated

from demesne.engine import Game, Mark, Ongoing, Text
from demesne.rules.common.land.roads import between
from demesne.rules.common.vocabulary import ProvinceRef, RegentRef, ToRef


class Building(Ongoing, frozen=True, kw_only=True):
    kind = "building"
    name = "Building"
    public = True

    regent: RegentRef
    province: ProvinceRef
    title: Annotated[str, Text("What")]

    def describe(self, game: Game) -> str:
        return f"{self.title[:1].upper()}{self.title[1:]} in {game.province_name(self.province)}"


class Palace(Building, frozen=True, kw_only=True):
    kind = "palace"
    name = "Palace"

    title: Annotated[str, Text("What")] = "palace"

    def mark(self, game: Game) -> Mark:
        return Mark("town-hall", (self.province,))


class StoneBridge(Ongoing, frozen=True, kw_only=True):
    """Any bridge without this record is of wood."""

    kind = "stone_bridge"
    name = "Stone bridge"
    public = True

    province: ProvinceRef
    across: ToRef

    def describe(self, game: Game) -> str:
        return f"Stone bridge {between(game, self.province, self.across)}"


def stone_bridges(game: Game, one: int, other: int) -> list[StoneBridge]:
    near = (*StoneBridge.all(game, province=one), *StoneBridge.all(game, province=other))
    return [bridge for bridge in near if {bridge.province, bridge.across} == {one, other}]


def break_crossing(game: Game, one: int, other: int, what: str) -> str:
    """Destroy the "road" or the "bridge" on a border, and say so."""
    game.world.set_border(one, other, **{what: False})
    for bridge in stone_bridges(game, one, other) if what == "bridge" else ():
        bridge.end(game)
    return f"The {what} {between(game, one, other)} is destroyed."
