"""Sieges, which last until the castle is starved out or the besiegers leave."""

from demesne.engine.action import Action, Attempt
from demesne.engine.effects import ActiveEffect
from demesne.engine.game import Game
from demesne.engine.quote import Quote
from demesne.model import Order, Province, Refusal
from demesne.model.names import counted
from demesne.rules.common.vocabulary import ProvinceRef, RegentRef
from demesne.rules.common.war.castles import surrender_garrison
from demesne.rules.common.war.declarations import AfterWarMoves, defenders, expected_enemies
from demesne.rules.common.war.enemies import enemies
from demesne.rules.common.war.fighting import require_clear_field
from demesne.rules.common.war.territory import CapturedCastle, castellan, troops_in
from demesne.rules.common.war.troops import Muster


def _obstacle(game: Game, regent: int, province: Province) -> str:
    besiegers = [unit for unit in troops_in(game, province.id) if unit.regent == regent]
    if castellan(game, province) not in enemies(game, regent):
        return f"no enemy holds a castle in {province.name}"
    if len(besiegers) < province.castle:
        return (
            f"a siege of {province.name} takes {counted(province.castle, 'unit')} there, not {len(besiegers)}"
        )
    return ""


def _length(game: Game, province: Province) -> int:
    return province.castle * game.terms(Besiege).whole("turns_per_level")


class Siege(ActiveEffect, frozen=True, kw_only=True):
    kind = "siege"
    name = "Siege"
    public = personal = True
    icon = "tent"

    regent: RegentRef
    province: ProvinceRef
    since: int = 0

    def describe(self, game: Game) -> str:
        province = game.world.provinces[self.province]
        falls = self.since + _length(game, province)
        who = game.regent_name(self.regent)
        return f"{who} besieges the castle of {province.name}, which can hold out through turn {falls}"

    def concerns(self, game: Game) -> set[int]:
        return {self.regent, castellan(game, game.world.provinces[self.province]) or self.regent}

    def lapse(self, game: Game) -> str:
        return _obstacle(game, self.regent, game.world.provinces[self.province])

    def forbids(self, game: Game, order: Order, action: Action) -> str:
        keeper = castellan(game, game.world.provinces[self.province])
        is_barred = isinstance(action, Muster) or action.id in ("fortify", "levy")
        if is_barred and order.regent == keeper and action.where(game) == self.province:
            return f"{game.province_name(self.province)} is under siege."
        return ""


def press_sieges(game: Game) -> None:
    """A relieving army in the field gives the castle a turn's respite."""
    for siege in Siege.all(game):
        province = game.world.provinces[siege.province]
        if reason := siege.lapse(game):
            siege.end_because(game, reason)
        elif siege.since < game.turn and defenders(game, siege.regent, province):
            siege.save(game, since=siege.since + 1)
        elif game.turn >= siege.since + _length(game, province):
            _starve_out(game, siege, province)


def _starve_out(game: Game, siege: Siege, province: Province) -> None:
    text = f"The castle of {province.name} is starved out, and falls to {game.regent_name(siege.regent)}."
    sides = siege.concerns(game)
    game.tell(
        "castle_fell",
        text,
        regent=siege.regent,
        concerns=sides,
        province=province.id,
        public=True,
        headline=True,
        about=[siege.row()],
    )
    surrender_garrison(game, province, siege.regent)
    for ended in (siege, *CapturedCastle.all(game, province=province.id)):
        ended.end(game)
    if province.ruler != siege.regent:
        CapturedCastle(regent=siege.regent, province=province.id).save(game)


class Besiege(AfterWarMoves, frozen=True):
    id = "besiege"
    name = "Besiege"
    help = "Surround an enemy's castle, with a unit for each level. It falls in time, unless it is relieved."
    wordings = (
        "Besiege [the] [castle in|at|of] {province}",
        "Lay siege to [the] [castle in|at|of] {province}",
    )
    example = "Besiege Birch"
    news = "{regent} lays siege to the castle in {province}. {result}"
    icon = "tent"

    province: ProvinceRef

    def quote(self, game: Game, order: Order) -> Quote:
        province = game.world.provinces[self.province]
        if reason := _obstacle(game, order.regent, province):
            raise Refusal(f"{reason[0].upper()}{reason[1:]}.")
        if Siege.all(game, regent=order.regent, province=self.province):
            raise Refusal(f"{province.name} is under siege already.")
        require_clear_field(game, order.regent, province)
        return Quote(
            game.terms(self).cost,
            notes=(f"It can hold out through turn {game.turn + _length(game, province)}.",),
        )

    def apply(self, game: Game, attempt: Attempt) -> str:
        siege = Siege(regent=attempt.regent, province=self.province, since=game.turn).save(game)
        return f"{siege.describe(game)}."

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return castellan(game, province) in expected_enemies(game, regent)
