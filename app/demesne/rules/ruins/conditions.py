"""What an order can depend on in these rules, besides the shared conditions."""

from typing import Annotated

from demesne.engine.conditions import Condition
from demesne.engine.figures import HOLDING_TYPES
from demesne.engine.game import Game
from demesne.engine.params import Choice, Number
from demesne.rules.common.conditions import COMPARE, OF_HOLDINGS, Comparison
from demesne.rules.common.land.holdings import find_holding
from demesne.rules.common.vocabulary import ProvinceRef
from demesne.rules.ruins.land.welfare import WIDEST_SCALE

Step = Annotated[int, Number("Value", -WIDEST_SCALE, WIDEST_SCALE)]


class Prosperity(Condition, frozen=True):
    id = "prosperity"
    name = "a province's prosperity is above or below a value"
    wordings = (
        "prosperity in|of {province} is|falls|rises {side} {value}",
        "the prosperity in|of {province} is|falls|rises {side} {value}",
        "{province}'s prosperity is|falls|rises {side} {value}",
    )

    province: ProvinceRef
    side: Comparison
    value: Step

    def judge(self, view: Game, regent: int) -> tuple[bool, str]:
        place = view.world.provinces[self.province]
        holds = COMPARE[self.side](place.prosperity, self.value)
        return holds, f"prosperity in {place.name} is {place.prosperity:+}"


class Stability(Condition, frozen=True):
    id = "stability"
    name = "my stability is above or below a value"
    wordings = ("my|our stability is|falls|rises {side} {value}", "stability is|falls|rises {side} {value}")

    side: Comparison
    value: Step

    def judge(self, view: Game, regent: int) -> tuple[bool, str]:
        stability = view.world.regents[regent].stability
        return COMPARE[self.side](stability, self.value), f"your stability is {stability:+}"


class HoldingLevel(Condition, frozen=True):
    id = "holding_level"
    name = "a holding of mine is above or below a level"
    wordings = (
        "my|our {type} [holding] in {province} is|falls|rises {side} level {level}",
        "my|our {type} [holding] in {province} is|falls|rises {side} {level}",
    )

    type: Annotated[str, Choice.rows("Holding", HOLDING_TYPES)]
    province: ProvinceRef
    side: Comparison
    level: Annotated[int, Number("Level", 0, 99)]

    def judge(self, view: Game, regent: int) -> tuple[bool, str]:
        """One that is gone is below every level."""
        holding = find_holding(view, regent, self.province, self.type)
        what = f"{self.type} in {view.province_name(self.province)}"
        fact = f"your {what} is at level {holding.level}" if holding else f"you have no {what}"
        return COMPARE[self.side](holding.level if holding else -1, self.level), fact


CONDITIONS = (*OF_HOLDINGS, Prosperity, Stability, HoldingLevel)
