"""Investiture on this ruleset's d20, and making a regent of a lieutenant."""

from typing import Annotated

from demesne.engine import HOLDING_TYPES, Attempt, Choice, Game, Quote
from demesne.engine.records import create
from demesne.model import Order, Province, Refusal, Regent
from demesne.rules.classic.checks import WithCriticals
from demesne.rules.classic.court.characters import bloodline_of
from demesne.rules.classic.realm_actions import RealmAction
from demesne.rules.common.court import investiture
from demesne.rules.common.court.lieutenants import OwnLieutenant, lieutenant_of, lose_lieutenant
from demesne.rules.common.court.transfers import transfer_holding, transfer_province
from demesne.rules.common.land.holdings import concerned, ruled_by, working_holding
from demesne.rules.common.vocabulary import ProvinceRef, own_types_here


class InvestProvince(WithCriticals, investiture.InvestProvince, frozen=True, kw_only=True):
    help = (
        "Take the rule of a province that you have conquered, castle and all, or are given. A priest must "
        "officiate."
    )


class InvestHolding(WithCriticals, RealmAction, investiture.InvestHolding, frozen=True, kw_only=True):
    help = (
        "Take over another's holding: easily if they agree, or against their will once it is contested. A "
        "priest must officiate."
    )


class Coronation(WithCriticals, investiture.Coronation, frozen=True, kw_only=True):
    help = (
        "Take a whole domain, from a regent who gives it up or one who died without an heir. A priest must "
        "officiate."
    )


class InvestLieutenant(WithCriticals, investiture.Rite, frozen=True, kw_only=True):
    id = "invest_lieutenant"
    name = "Invest Lieutenant"
    help = (
        "Give a province or a holding to a blooded lieutenant, who becomes a regent and your vassal. A "
        "priest must officiate."
    )
    wordings = (
        "Invest {lieutenant} with [the] [province] [of] {province}",
        "Invest {lieutenant} with [my] {type} [holding] in {province}",
    )
    example = "Invest Dan with Birch, with Bensien officiating"
    news = "{regent} invests {lieutenant} with {province}."

    province: ProvinceRef
    lieutenant: OwnLieutenant
    type: Annotated[
        str | None, Choice.rows("Holding, if not the province", HOLDING_TYPES, among=own_types_here)
    ] = None

    def quote(self, game: Game, order: Order) -> Quote:
        lieutenant = lieutenant_of(game, order.regent, self.lieutenant)
        if not bloodline_of(lieutenant):
            raise Refusal(f"{lieutenant.name} is not blooded.")
        if self.type:
            return self.offer(
                game, order, working_holding(game, order.regent, self.province, self.type).level, True
            )
        return self.offer(game, order, ruled_by(game, order.regent, self.province).level, True)

    def apply(self, game: Game, attempt: Attempt) -> str:
        lieutenant = game.world.characters[self.lieutenant]
        values = {name: getattr(lieutenant, name) for name in ("name", "character_class", "level")}
        values |= {
            **lieutenant.traits,
            "liege": attempt.regent,
            "capital": self.province,
            "gold": 0,
            "regency": 0,
        }
        known = {field.name for field in game.ruleset.fields[Regent]}
        vassal = create(game, Regent, {name: value for name, value in values.items() if name in known})
        lose_lieutenant(game, lieutenant)
        if self.type:
            transfer_holding(game, working_holding(game, attempt.regent, self.province, self.type), vassal.id)
        else:
            transfer_province(game, game.world.provinces[self.province], vassal.id)
        return f"{vassal.name} is now a regent."

    def is_public(self, game: Game, order: Order) -> bool:
        return not (self.type and working_holding(game, order.regent, self.province, self.type).secret)

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        kin = any(map(bloodline_of, game.world.characters.by("regent", regent)))
        return kin and regent in concerned(game, province.id)
