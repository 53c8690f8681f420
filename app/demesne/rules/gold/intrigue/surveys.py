"""Who knows the level of a holding."""

from demesne.engine import Game, Ongoing
from demesne.rules.common.land.holdings import concerned
from demesne.rules.common.vocabulary import ProvinceRef, RegentRef


class Survey(Ongoing, frozen=True, kw_only=True):
    kind = "survey"
    name = "Province spied on"

    regent: RegentRef
    province: ProvinceRef

    def describe(self, game: Game) -> str:
        return f"Knows the holdings of {game.province_name(self.province)} through spies"


def knows_levels(game: Game, regent: int | None, province: int) -> bool:
    if regent is None:
        return False
    return regent in concerned(game, province) or bool(Survey.all(game, regent=regent, province=province))
