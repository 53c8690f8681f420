"""Investiture: the rite by which a priest makes a province, a holding or a realm another regent's."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, ClassVar, Literal, Self

from msgspec.structs import replace

from demesne.engine import Action, Attempt, Check, D20Check, Game, Quote, Ref, Spot, amounts, total
from demesne.engine.belongings import wind_up
from demesne.engine.params import Args
from demesne.model import Holding, Order, Province, Refusal
from demesne.rules.common.court.succession import has_domain, heir_of, is_dead
from demesne.rules.common.court.transfers import (
    end_own_occupation,
    transfer_domain,
    transfer_holding,
    transfer_province,
)
from demesne.rules.common.diplomacy.offers import Consent, Joint, Party
from demesne.rules.common.economy.regency import casts_as
from demesne.rules.common.land.holdings import (
    RivalOwner,
    RivalType,
    concerned,
    end_contest,
    holding_wordings,
    holdings_in,
    is_occupied,
    land,
    rival_holding,
)
from demesne.rules.common.land.stances import OpenToAll, Stance, interventions
from demesne.rules.common.local import Local
from demesne.rules.common.refusals import require_other
from demesne.rules.common.vocabulary import OtherRegent, ProvinceRef
from demesne.rules.common.war.enemies import enemies
from demesne.rules.common.war.territory import castellan, troops_in


def _is_priest(game: Game, id: int) -> bool:
    regent = game.world.regents[id]
    return "priest" in casts_as(game, regent) and not is_dead(regent)


def _priests(game: Game, regent: int, args: Args) -> list[int]:
    return [one.id for one in game.world.regents if _is_priest(game, one.id)]


class Officiate(Action, frozen=True):
    id = "officiate"
    name = "Officiate"
    help = "As a priest, agree to perform another regent's investitures this turn. It costs you nothing."
    wordings = ("Officiate for {partner}", "Perform [the] investiture for {partner}")
    example = "Officiate for Duke"
    kind = "free"
    group = "Investiture"
    icon = "hands-pray"
    on = "regent"
    announces = True

    partner: OtherRegent

    def require(self, game: Game, order: Order) -> None:
        require_other(order, self.partner)
        if "priest" not in casts_as(game, game.world.regents[order.regent]):
            raise Refusal(f"{game.regent_name(order.regent)} is not a priest.")

    def apply(self, game: Game, attempt: Attempt) -> str:
        Consent(regent=attempt.regent, partner=self.partner, deed=self.id, until=game.turn).save(game)
        return "Agreed."


def _officiating_for(game: Game, regent: int) -> list[int]:
    return [c.regent for c in Consent.all(game) if (c.partner, c.deed) == (regent, Officiate.id)]


class Rite(Joint, Local, OpenToAll, frozen=True, kw_only=True):
    group = "Investiture"
    icon = "crown"
    public = True
    clauses: ClassVar[tuple[str, ...]] = ("with {priest} officiating", "with|before [priest] {priest}")

    priest: Annotated[int | None, Ref("Priest", "regents", among=_priests)] = None
    """Left out, it is the regent, or else a priest who has agreed."""

    def roll_against(self, target: int) -> Check:
        return D20Check(target)

    def givers(self, game: Game, order: Order) -> Iterable[int]:
        """Those who must agree, besides the priest."""
        return ()

    def officiant(self, game: Game, order: Order) -> int:
        for id in [self.priest] if self.priest else [order.regent, *_officiating_for(game, order.regent)]:
            if _is_priest(game, id):
                return id
        raise Refusal(
            f"{game.regent_name(self.priest)} is not a living priest."
            if self.priest
            else "Name the priest who officiates."
        )

    def parties(self, game: Game, order: Order) -> list[Party]:
        priest = self.officiant(game, order)
        needed: Literal["nothing", "the province"] = "the province" if self.named("provinces") else "nothing"
        givers = [Party(giver, self.id, must_state=needed) for giver in self.givers(game, order)]
        return [*givers, Party(priest, Officiate.id, willing=priest not in enemies(game, order.regent))]

    def as_offered(self, game: Game, order: Order) -> Self:
        return replace(self, priest=self.officiant(game, order))

    def offer(self, game: Game, order: Order, level: int, willing: bool) -> Quote:
        """The quote for something of this level. Anyone may bid, but not against a willing gift."""
        terms, place = game.terms(self), self.where(game)
        bidders = {stance.regent for stance in Stance.all(game)}
        bids = [] if willing or place is None else interventions(game, order, self, place, (), bidders)
        check = self.roll_against(terms.whole("willing_target") if willing else terms.target + level)
        cost = total(terms.cost, amounts(regency=level * terms.figures["regency_per_level"]))
        return self.pending(game, order, Quote(cost, check.plus(*bids)))

    @classmethod
    def offers(cls, game: Game, regent: int, spot: Spot | None) -> Iterator[dict[str, Any]]:
        """Each names the likeliest priest, whom the form can change."""
        offers = list(super().offers(game, regent, spot))
        priest = cls._likeliest_priest(game, regent, spot) if offers else None
        for args in offers:
            yield args if priest in (None, regent) else {**args, "priest": priest}

    @classmethod
    def _likeliest_priest(cls, game: Game, regent: int, spot: Spot | None) -> int | None:
        place = spot.province if spot else game.world.regents[regent].capital
        temples = sorted(holdings_in(game, place or 0, "temple"), key=lambda temple: -temple.level)
        local = [temple.regent for temple in temples if not temple.secret]
        candidates = (
            regent,
            *_officiating_for(game, regent),
            *local,
            *(one.id for one in game.world.regents),
        )
        hostile = enemies(game, regent)
        return next((id for id in candidates if id not in hostile and _is_priest(game, id)), None)


class InvestProvince(Rite, frozen=True, kw_only=True):
    id = "invest_province"
    name = "Invest Province"
    help = "Take the rule of a province that you have conquered, castle and all, or are given."
    wordings = ("Invest [the] province [of] {province}", "Invest {province}")
    example = "Invest province Birch, with Bensien officiating"
    news = "{regent} is invested with {province}."
    called = ("Invest province",)

    province: ProvinceRef

    def is_conquered(self, game: Game, order: Order) -> bool:
        province = game.world.provinces[self.province]
        return province.occupier == order.regent and castellan(game, province) in (None, order.regent)

    def givers(self, game: Game, order: Order) -> list[int]:
        """An ally who has conquered the province can give it in its ruler's place."""
        province = game.world.provinces[self.province]
        if province.occupier and castellan(game, province) in (None, province.occupier):
            return [province.occupier]
        return [id for id in (province.ruler, province.occupier) if id]

    def quote(self, game: Game, order: Order) -> Quote:
        province = land(game, self.province)
        if province.ruler == order.regent:
            raise Refusal(f"{game.regent_name(order.regent)} rules {province.name} already.")
        willing = province.ruler is not None and self.has_agreed(
            game, order, Party(province.ruler, self.id, must_state="the province")
        )
        if province.occupier == order.regent and not (willing or self.is_conquered(game, order)):
            raise Refusal(f"The castle of {province.name} must be captured first.")
        present = concerned(game, self.province) | {unit.regent for unit in troops_in(game, self.province)}
        if province.ruler is None and order.regent not in present:
            raise Refusal(f"Claiming {province.name} needs troops or a holding there.")
        is_gift = province.ruler is not None and province.ruler in self.givers(game, order)
        return self.offer(game, order, province.level, willing or is_gift)

    def apply(self, game: Game, attempt: Attempt) -> str:
        transfer_province(game, game.world.provinces[self.province], attempt.regent)
        return f"{game.regent_name(attempt.regent)} now rules {game.province_name(self.province)}."

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return not province.sea and province.ruler != regent


class InvestHolding(Rite, frozen=True, kw_only=True):
    id = "invest_holding"
    name = "Invest Holding"
    help = "Take over another's holding: easily if they agree, or against their will once it is contested."
    wordings = holding_wordings("Invest")
    example = "Invest guild of Bensien in Alder, with Duke officiating"
    news = "{regent} is invested with the {type} holding of {owner} in {province}."
    called = ("Invest",)

    province: ProvinceRef
    type: RivalType
    owner: RivalOwner

    def holding(self, game: Game, order: Order) -> Holding:
        return rival_holding(game, order.regent, self.owner, self.province, self.type)

    def givers(self, game: Game, order: Order) -> list[int]:
        """A holding that someone else contested needs their agreement in place of its owner's."""
        holding = self.holding(game, order)
        if not holding.contested or self.has_agreed(
            game, order, Party(self.owner, self.id, must_state="the province")
        ):
            return [self.owner]
        return [holding.contested_by] if holding.contested_by else []

    def quote(self, game: Game, order: Order) -> Quote:
        holding = self.holding(game, order)
        willing = self.owner in self.givers(game, order)
        if not willing and is_occupied(holding) and holding.traits.get("contested_in") == game.turn:
            raise Refusal("An occupied holding can be invested from the next turn.")
        return self.offer(game, order, holding.level, willing)

    def apply(self, game: Game, attempt: Attempt) -> str:
        holding = self.holding(game, attempt.order)
        if self.owner not in self.givers(game, attempt.order):
            end_contest(game, holding)  # It has served its purpose.
        transfer_holding(game, game.world.holdings[holding.id], attempt.regent)
        end_own_occupation(game, self.province)
        return f"The holding passes to {game.regent_name(attempt.regent)}."

    def is_public(self, game: Game, order: Order) -> bool:
        return not self.holding(game, order).secret


class Coronation(Rite, frozen=True, kw_only=True):
    id = "coronation"
    name = "Coronation"
    help = "Take a whole domain, from a regent who gives it up or one who died without an heir."
    wordings = ("Coronation as successor to|of {predecessor}", "Invest [the] realm|domain of {predecessor}")
    example = "Coronation as successor to Duke, with Bensien officiating"
    news = "{regent} is crowned as successor to {predecessor}."
    on = "regent"
    called = ("Coronation",)

    predecessor: OtherRegent

    def givers(self, game: Game, order: Order) -> list[int]:
        return [] if is_dead(game.world.regents[self.predecessor]) else [self.predecessor]

    def where(self, game: Game) -> int | None:
        predecessor = game.world.regents.get(self.predecessor)
        return predecessor.capital if predecessor else None

    def quote(self, game: Game, order: Order) -> Quote:
        require_other(order, self.predecessor)
        if not has_domain(game, self.predecessor):
            raise Refusal(f"{game.regent_name(self.predecessor)} has no domain.")
        if not self.givers(game, order) and heir_of(game, self.predecessor):
            raise Refusal(f"{game.regent_name(self.predecessor)} has left an heir.")
        provinces = len(game.world.provinces.by("ruler", self.predecessor))
        return self.offer(game, order, provinces, willing=bool(self.givers(game, order)))

    def apply(self, game: Game, attempt: Attempt) -> str:
        predecessor = game.world.regents[self.predecessor]
        transfer_domain(game, predecessor, attempt.regent)
        if is_dead(predecessor):
            wind_up(game, predecessor)
        return f"{game.regent_name(attempt.regent)} takes the domain of {predecessor.name}."
