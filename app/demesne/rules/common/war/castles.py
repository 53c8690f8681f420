"""Sheltering in castles, storming them and handing them back."""

from collections.abc import Sequence

from demesne.engine import Attempt, Dice, Game, Quote
from demesne.model import Order, Province, Refusal, Unit
from demesne.model.names import counted
from demesne.rules.common.local import Local
from demesne.rules.common.vocabulary import OwnTroops, ProvinceRef
from demesne.rules.common.war.battle import Battle, has_tag
from demesne.rules.common.war.declarations import AfterWarMoves, WarAction, expected_enemies
from demesne.rules.common.war.enemies import enemies
from demesne.rules.common.war.fighting import require_clear_field
from demesne.rules.common.war.territory import CapturedCastle, castellan, drop_unheld, garrison, troops_in
from demesne.rules.common.war.troops import lose_unit, name_units, own_units


def require_artillery(game: Game, army: Sequence[Unit]) -> None:
    if not has_tag(game, army, "artillery"):
        raise Refusal("This needs a unit of artillerists.")


def surrender_garrison(game: Game, province: Province, regent: int) -> None:
    if inside := garrison(game, province):
        text = f"The garrison of {province.name} surrenders: {name_units([unit.id for unit in inside])}."
        sides = [regent, *(unit.regent for unit in inside)]
        game.tell(
            "surrender",
            text,
            regent=regent,
            concerns=sides,
            province=province.id,
            public=True,
            headline=True,
            about=inside,
        )
    for unit in inside:
        lose_unit(game, unit)


class CaptureCastle(WarAction, frozen=True, kw_only=True):
    id = "capture_castle"
    name = "Capture Castle"
    help = "Storm an enemy's castle with artillerists. A beaten garrison surrenders, and the walls suffer."
    wordings = ("Capture|Storm [the] castle in|at|of {province}",)
    example = "Capture castle in Birch"
    news = "{regent} takes the castle in {province}. {result}"
    icon = "castle"

    def battle(self, game: Game, regent: int) -> Battle | None:
        province = game.world.provinces[self.province]
        inside = garrison(game, province)
        return Battle.between(game, province, self.army(game, regent), inside) if inside else None

    def quote(self, game: Game, order: Order) -> Quote:
        province, when = game.world.provinces[self.province], self.allow(game, order.regent)
        if castellan(game, province) not in enemies(game, order.regent):
            raise Refusal(f"No enemy holds a castle in {province.name}.")
        require_clear_field(game, order.regent, province)
        require_artillery(game, self.army(game, order.regent))
        if battle := self.battle(game, order.regent):
            return Quote(game.terms(self).cost, notes=(*battle.describe(game), when), odds=battle.odds(game))
        return Quote(game.terms(self).cost, notes=("It has no garrison.", when))

    def before_roll(self, game: Game, order: Order) -> str:
        battle = self.battle(game, order.regent)
        if battle is None or battle.fight(game, may_withdraw=False):
            return ""
        self.tire(game, order.regent)
        drop_unheld(game, self.province)
        return "The garrison holds the walls."

    def apply(self, game: Game, attempt: Attempt) -> str:
        self.tire(game, attempt.regent)
        province, terms = game.world.provinces[self.province], game.terms(self)
        surrender_garrison(game, province, attempt.regent)
        for capture in CapturedCastle.all(game, province=self.province):
            capture.end(game)
        damage = game.roll(Dice(1, max(terms.whole("damage_die"), 1), terms.whole("damage_bonus")), "damage")
        left = game.world.update(province, castle=max(province.castle - damage, 0)).castle
        if left and province.ruler != attempt.regent:
            CapturedCastle(regent=attempt.regent, province=self.province).save(game)
        drop_unheld(game, self.province)
        return f"The castle is taken, and stands at level {left}." if left else "The castle is thrown down."

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return castellan(game, province) in expected_enemies(game, regent)


class ReleaseCastle(AfterWarMoves, frozen=True):
    id = "release_castle"
    name = "Release Castle"
    help = "Hand a captured castle back to the province's ruler, with no further damage."
    wordings = ("Release|Free [the] castle in|at|of {province}",)
    example = "Release castle in Birch"
    news = "{regent} hands back the castle in {province}."
    icon = "key-variant"

    province: ProvinceRef

    def require(self, game: Game, order: Order) -> None:
        if not CapturedCastle.all(game, regent=order.regent, province=self.province):
            raise Refusal(f"{game.regent_name(order.regent)} has captured no castle there.")

    def apply(self, game: Game, attempt: Attempt) -> str:
        for unit in garrison(game, game.world.provinces[self.province]):
            game.set_traits(unit, garrison=None)
        for capture in CapturedCastle.all(game, province=self.province):
            capture.end(game)
        return "Handed back."

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return bool(CapturedCastle.all(game, regent=regent, province=province.id))


class Garrison(Local, frozen=True):
    id = "garrison"
    name = "Garrison Castle"
    help = "Shelter troops in your castle, one unit a level, until they march or attack."
    wordings = ("Garrison|Shelter {units} [in the castle]",)
    example = "Garrison unit 1"
    kind = "free"
    group = "Armies"
    icon = "shield-home"
    on = "units"

    units: OwnTroops

    def require(self, game: Game, order: Order) -> None:
        army = own_units(game, order.regent, self.units)
        province = game.world.provinces[army[0].province]
        if castellan(game, province) != order.regent:
            raise Refusal(f"{game.regent_name(order.regent)} holds no castle in {province.name}.")
        if any(unit not in troops_in(game, province.id) for unit in army):
            raise Refusal(f"Only troops that stand in {province.name} can enter its castle.")
        if len({unit.id for unit in (*army, *garrison(game, province))}) > province.castle:
            raise Refusal(f"The castle has room for {counted(province.castle, 'unit')}.")

    def apply(self, game: Game, attempt: Attempt) -> str:
        for unit in own_units(game, attempt.regent, self.units):
            game.set_traits(unit, garrison=unit.province)
        return "They are behind the walls."

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return castellan(game, province) == regent
