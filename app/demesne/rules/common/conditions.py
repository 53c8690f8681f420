"""The conditions that an order can be given under."""

import operator
from typing import Annotated

from demesne.engine.agreements import Offer
from demesne.engine.arrivals import TROOPS_ENTERED
from demesne.engine.conditions import Condition
from demesne.engine.figures import HOLDING_TYPES
from demesne.engine.game import Game
from demesne.engine.money import ZERO
from demesne.engine.params import Choice, Money, Ref
from demesne.model import Amounts, Event
from demesne.rules.common.diplomacy.answers import accept_offer
from demesne.rules.common.vocabulary import ProvinceRef, other_regents
from demesne.rules.common.war.enemies import War, enemies

Anyone = Annotated[int | None, Ref("Who, if not anyone", "regents", among=other_regents)]
Anywhere = Annotated[int | None, Ref("Where, if not anywhere", "provinces")]

Comparison = Annotated[
    str,
    Choice.of(
        "My treasury is",
        {
            "above": "Above|Over|More than",
            "below": "Below|Under|Less than|Fewer than",
            "least": "At least",
            "most": "At most",
        },
    ),
]
COMPARE = {"above": operator.gt, "below": operator.lt, "least": operator.ge, "most": operator.le}


def _heard(view: Game, regent: int, kind: str, province: int | None = None) -> list[Event]:
    """This turn's events of that kind in which the regent had a part."""
    events = view.world.log.by("kind", kind)
    return [
        one for one in events if regent in (one.regent, *one.concerns) and province in (None, one.province)
    ]


def _who(view: Game, regent: int | None) -> str:
    return f"{view.regent_name(regent)} has not" if regent else "nobody has"


def _where(view: Game, province: int | None) -> str:
    return f" in {view.province_name(province)}" if province else ""


class WarDeclared(Condition, frozen=True):
    id = "war_declared"
    name = "war is declared on me"
    wordings = (
        "{enemy} declares|declare|declared war on|against me|us",
        "anyone|anybody|someone declares war on|against me|us",
        "{enemy} declares war",
        "anyone|anybody|someone declares war",
        "{enemy} has declared war [on|against me|us]",
        "war is declared [on|against me|us] [by {enemy}]",
    )

    enemy: Anyone = None

    def judge(self, view: Game, regent: int) -> tuple[bool, str]:
        declarers = [war.regent for war in War.all(view) if war.enemy == regent]
        declarers += [one.regent or 0 for one in _heard(view, regent, "declare_war") if one.regent != regent]
        if found := [id for id in declarers if self.enemy in (None, id)]:
            return True, f"{view.regent_name(found[0])} has declared war on you"
        return False, f"{_who(view, self.enemy)} declared war on you"

    def suppose(self, game: Game, regent: int) -> bool:
        if self.enemy and self.enemy not in enemies(game, regent):
            next(iter(game.ruleset.effects_like(War).values()))(regent=self.enemy, enemy=regent).save(game)
        return bool(self.enemy)


class TroopsEnter(Condition, frozen=True):
    id = "troops_enter"
    name = "troops enter my land"
    wordings = (
        "{owner}'s troops|units|army|forces enter|enters|reach|reaches {province}",
        "{owner}'s troops|units|army|forces enter|enters my|our land|lands|realm|territory",
        "{whose} troops|units|armies|forces enter|reach {province}",
        "{whose} troops|units|armies|forces enter my|our land|lands|realm|territory",
        "troops|anyone|someone enter|enters {province}",
        "troops|anyone|someone enter|enters my|our land|lands|realm|territory",
        "{owner} enters|invades|attacks {province}",
        "{owner} invades|attacks [me|us]",
        "{owner} enters|invades my|our land|lands|realm|territory",
    )

    owner: Anyone = None
    whose: Annotated[str, Choice.of("Which troops", {"foreign": "Foreign|Any", "enemy": "Enemy|Hostile"})] = (
        "foreign"
    )
    province: Anywhere = None

    def judge(self, view: Game, regent: int) -> tuple[bool, str]:
        world, hostile = view.world, enemies(view, regent)
        places = [self.province] if self.province else [one.id for one in world.provinces.by("ruler", regent)]
        seen = [(u.regent, id) for id in places for u in world.units.by("province", id) if not u.ship]
        seen += [
            (one.regent or 0, one.province or 0)
            for one in _heard(view, regent, TROOPS_ENTERED, self.province)
        ]
        for owner, place in seen:
            if (
                owner != regent
                and self.owner in (None, owner)
                and (self.whose != "enemy" or owner in hostile)
            ):
                return True, f"{view.regent_name(owner)}'s troops have entered {view.province_name(place)}"
        return False, f"no such troops have been seen{_where(view, self.province) or ' in your land'}"


class HoldingContested(Condition, frozen=True):
    id = "holding_contested"
    name = "a holding of mine is contested"
    wordings = (
        "my|our {type} [holding] [in {province}] is|gets contested [by {rival}]",
        "a|any holding of mine|ours [in {province}] is|gets contested [by {rival}]",
        "any of my|our holdings [in {province}] is|are contested [by {rival}]",
        "{rival} contests my|our [{type}] [holding|holdings] [in {province}]",
        "anyone|someone contests my|our [{type}] [holding|holdings] [in {province}]",
    )

    type: Annotated[str | None, Choice.rows("Holding, if not any", HOLDING_TYPES)] = None
    province: Anywhere = None
    rival: Anyone = None

    def judge(self, view: Game, regent: int) -> tuple[bool, str]:
        found = [
            (h.type, h.province, h.contested_by)
            for h in view.world.holdings.by("regent", regent)
            if h.contested
        ]
        for event in _heard(view, regent, "contest_holding"):  # In some rules a contest leaves no mark.
            if event.regent != regent and event.success and event.province:
                found += [
                    (type, event.province, event.regent)
                    for type in view.figures[HOLDING_TYPES]
                    if f" {type} " in event.text
                ]
        for type, place, rival in found:
            if self.type in (None, type) and self.province in (None, place) and self.rival in (None, rival):
                return True, f"your {type} in {view.province_name(place)} has been contested"
        return False, "no such holding of yours has been contested"

    def suppose(self, game: Game, regent: int) -> bool:
        for holding in game.world.holdings.by("regent", regent):
            if self.type in (None, holding.type) and self.province in (None, holding.province):
                game.world.update(holding, contested=True, contested_by=self.rival)
        return True


class OfferAnswered(Condition, frozen=True):
    id = "offer_answered"
    name = "my offer is answered"
    wordings = ("{partner} {answer} my|our|the offer|proposal|demand", "{partner} {answer}")

    partner: Annotated[int, Ref("Offered to", "regents", among=other_regents)]
    answer: Annotated[
        str,
        Choice.of(
            "What they do",
            {"agreed": "Accepts|Agrees|Agrees to|Takes", "declined": "Declines|Refuses|Rejects"},
        ),
    ]

    def judge(self, view: Game, regent: int) -> tuple[bool, str]:
        holds = any(self.partner in (one.regent, *one.concerns) for one in _heard(view, regent, self.answer))
        return holds, f"{view.regent_name(self.partner)} has {'' if holds else 'not '}{self.answer}"

    def suppose(self, game: Game, regent: int) -> bool:
        offers = [offer for offer in Offer.all(game, regent=regent) if self.partner in offer.awaited]
        for offer in offers if self.answer == "agreed" else ():
            accept_offer(game, offer, self.partner)
        return bool(offers) or self.answer != "agreed"


class BattleFought(Condition, frozen=True):
    id = "battle_fought"
    name = "I win or lose a battle"
    wordings = (
        "I|We {result} a|the|that battle|fight [in|at|for {province}]",
        "I|We {result} [in|at {province}]",
    )

    result: Annotated[
        str,
        Choice.of(
            "How it goes for me", {"won": "Win|Have won", "lost": "Lose|Have lost|Are beaten|Am beaten"}
        ),
    ]
    province: Anywhere = None

    def judge(self, view: Game, regent: int) -> tuple[bool, str]:
        battles = _heard(view, regent, "battle", self.province) + _heard(
            view, regent, "withdrawal", self.province
        )
        holds = any((regent in battle.winners) == (self.result == "won") for battle in battles)
        return holds, f"you have {self.result} {'a' if holds else 'no'} battle{_where(view, self.province)}"


class Holds(Condition, frozen=True):
    id = "holds"
    name = "I hold a province"
    wordings = ("I|We [still] hold|rule|occupy|own|take {province}",)

    province: ProvinceRef

    def judge(self, view: Game, regent: int) -> tuple[bool, str]:
        place = view.world.provinces[self.province]
        holds = (place.occupier or place.ruler) == regent
        return holds, f"you {'hold' if holds else 'do not hold'} {place.name}"


class Treasury(Condition, frozen=True):
    id = "treasury"
    name = "my treasury is above or below a sum"
    wordings = (
        "my|our|the treasury is|has|holds|falls {side} {sum}",
        "I|We [still] have {side} {sum} [left]",
    )
    awaits = False

    side: Comparison
    sum: Annotated[Amounts, Money("This sum")]

    def judge(self, view: Game, regent: int) -> tuple[bool, str]:
        funds = {resource: view.funds(regent, resource) for resource in self.sum}
        holds = all(COMPARE[self.side](funds[resource], self.sum[resource]) for resource in funds)
        return holds, f"you have {view.money(funds)}"

    def suppose(self, game: Game, regent: int) -> bool:
        if self.side in ("above", "least"):
            game.receive(
                regent, {r: max(amount - game.funds(regent, r), ZERO) for r, amount in self.sum.items()}, ""
            )
        return True


IN_PEACE = (Treasury, OfferAnswered, Holds)
OF_HOLDINGS = (HoldingContested, TroopsEnter, *IN_PEACE)
IN_WAR = (WarDeclared, BattleFought, *OF_HOLDINGS)
