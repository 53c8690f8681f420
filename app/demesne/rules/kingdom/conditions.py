"""What an edict can depend on, besides the shared conditions."""

from typing import Annotated

from demesne.engine.conditions import Condition
from demesne.engine.figures import TERRAIN
from demesne.engine.game import Game
from demesne.engine.params import Choice, Number
from demesne.rules.common.conditions import COMPARE, IN_PEACE, Anyone, Comparison
from demesne.rules.common.vocabulary import spellings
from demesne.rules.kingdom.court.unrest import MOST_UNREST, unrest_of
from demesne.rules.kingdom.land.exploration import Claim, is_explored
from demesne.rules.kingdom.land.works import HexRef


class UnrestLevel(Condition, frozen=True):
    id = "unrest"
    name = "unrest is above or below a number"
    wordings = ("unrest is|falls|rises {side} {points}", "my|our|the unrest is|falls|rises {side} {points}")
    awaits = False

    side: Comparison
    points: Annotated[int, Number("Unrest", 0, MOST_UNREST)]

    def judge(self, view: Game, regent: int) -> tuple[bool, str]:
        unrest = unrest_of(view, regent)
        return COMPARE[self.side](unrest, self.points), f"unrest is {unrest}"


class StabilityChecked(Condition, frozen=True):
    id = "stability_checked"
    name = "this month's Stability check is passed or failed"
    wordings = ("the|my|our stability check {result}", "the|my|our stability check is|was|has {result}")
    awaits = False

    result: Annotated[str, Choice.of("Result", {"passed": "Passes|Succeeds|Succeeded", "failed": "Fails"})]

    def judge(self, view: Game, regent: int) -> tuple[bool, str]:
        """The upkeep's is the only one before the edicts."""
        for check in view.world.log.by("kind", "check"):
            if check.regent == regent:
                result = "passed" if check.success else "failed"
                return result == self.result, f"the Stability check was {result}"
        return False, "there was no Stability check"


class HexClaimed(Condition, frozen=True):
    id = "hex_claimed"
    name = "another kingdom claims a hex"
    wordings = (
        "{rival} claims|takes [hex] {province}",
        "anyone|someone [else] claims|takes [hex] {province}",
        "another kingdom claims|takes [hex] {province}",
        "[hex] {province} is|gets [being] claimed [by {rival}]",
    )

    province: HexRef
    rival: Anyone = None

    def judge(self, view: Game, regent: int) -> tuple[bool, str]:
        hex = view.world.provinces[self.province]
        for holder in (hex.ruler, *(claim.regent for claim in Claim.all(view, province=hex.id))):
            if holder and holder != regent and self.rival in (None, holder):
                return True, f"{view.regent_name(holder)} has claimed {hex.name}"
        return False, f"you know of no such claim to {hex.name}"


class HexTerrain(Condition, frozen=True):
    id = "hex_terrain"
    name = "a hex proves to be of a terrain"
    wordings = ("[hex] {province} is|has {terrain}", "[hex] {province} proves [to be] {terrain}")
    awaits = False

    province: HexRef
    terrain: Annotated[
        str, Choice("Terrain", lambda game: {**spellings(game.figures[TERRAIN]), "sea": ("Sea",)})
    ]

    def judge(self, view: Game, regent: int) -> tuple[bool, str]:
        hex = view.world.provinces[self.province]
        if not is_explored(view, regent, hex.id):
            return False, f"{hex.name} is not explored"
        terrain = "sea" if hex.sea else hex.terrain
        return terrain == self.terrain, f"{hex.name} is {self.params()['terrain'].write(view, terrain)}"


CONDITIONS = (*IN_PEACE, UnrestLevel, StabilityChecked, HexClaimed, HexTerrain)
