"""Who knows the level of a holding."""

from demesne.engine import Game, Ongoing
from demesne.model import World
from demesne.rules.common.holdings import concerned
from demesne.rules.common.knowledge import show_discoveries
from demesne.rules.common.vocabulary import ProvinceRef, RegentRef
from demesne.rules.gold.adventure import Relic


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


def hide_secrets(game: Game, viewer: int | None, view: World) -> None:
    """Strangers to a province know who holds what there, but not how much. Nobody knows of a curse."""
    for relic in Relic.all(game, regent=viewer) if viewer else ():
        view.update(view.effects[relic.id], params={"relic": relic.relic})
    show_discoveries(game, viewer, view)
    known = {survey.province for survey in Survey.all(game, regent=viewer)} if viewer else set()
    if viewer:
        known |= {holding.province for holding in game.world.holdings.by("regent", viewer)}
        known |= {province.id for province in game.world.provinces.by("ruler", viewer)}
    for holding in view.holdings:
        if holding.province not in known:
            view.update(holding, level=0, fortified=min(holding.fortified, 1), traits={"level_unknown": True})
        elif holding.secret:
            view.update(holding, level=game.world.holdings[holding.id].level)
