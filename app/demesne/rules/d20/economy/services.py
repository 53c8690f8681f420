"""Trade services: two holdings, or a province and a holding, that earn more by working together."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Annotated, NamedTuple

from demesne.engine import (
    HOLDING_TYPES,
    ActiveEffect,
    Attempt,
    Choice,
    Clause,
    Game,
    Number,
    Quote,
    Ref,
)
from demesne.engine.money import times
from demesne.engine.params import Args
from demesne.model import Order, Refusal, Regent
from demesne.model.names import counted
from demesne.rules.common.diplomacy.offers import Joint, Party
from demesne.rules.common.ending import Ending
from demesne.rules.common.land.holdings import (
    find_holding,
    others_concerned,
    rival_holding,
    ruled_by,
    working_holding,
)
from demesne.rules.common.land.stances import interventions
from demesne.rules.common.vocabulary import ProvinceRef, in_gold, own_types_here, spellings
from demesne.rules.d20.checks import dc
from demesne.rules.d20.land.provinces import require_yield
from demesne.rules.d20.slots import RealmAction

PROVINCE = "province"


def _assets(game: Game) -> dict[str, Sequence[str]]:
    return {PROVINCE: ("Province",), **spellings(game.figures[HOLDING_TYPES])}


def _own_assets(game: Game, regent: int, args: Args) -> list[str]:
    province = game.world.provinces.get(args.get("province"))
    return [PROVINCE] * (province is not None and province.ruler == regent) + own_types_here(
        game, regent, args
    )


def _partners_assets(game: Game, regent: int, args: Args) -> list[str]:
    return _own_assets(game, args["partner"], args) if args.get("partner") else list(_assets(game))


OwnAsset = Annotated[str, Choice("Yours", _assets, among=_own_assets, spread=True)]
PartnersAsset = Annotated[str, Choice("Theirs", _assets, among=_partners_assets)]
Share = Annotated[int, Number("Your share (%)", 0, 100)]


class Side(NamedTuple):
    regent: int
    asset: str


class Service(Clause, frozen=True, kw_only=True):
    kind = "trade_service"
    name = "Trade service"
    personal = False

    province: ProvinceRef
    type: OwnAsset
    partner_type: PartnersAsset
    share: Share = 50

    @property
    def sides(self) -> tuple[Side, Side]:
        return Side(self.regent, self.type), Side(self.partner, self.partner_type)

    def describe(self, game: Game) -> str:
        one, other = (f"{game.regent_name(side.regent)}'s {side.asset}" for side in self.sides)
        return f"Trade service of {one} and {other} in {game.province_name(self.province)}"

    def lapse(self, game: Game) -> str:
        ruler = game.world.provinces[self.province].ruler
        held = (
            ruler == regent if asset == PROVINCE else find_holding(game, regent, self.province, asset)
            for regent, asset in self.sides
        )
        return "" if all(held) else "one of its holdings is gone"

    def worth(self, game: Game) -> Decimal:
        """The average of the two levels, or a Refusal if either is out of action."""
        regents = game.world.regents
        if self.regent == regents[self.partner].liege or self.partner == regents[self.regent].liege:
            raise Refusal("A liege and a vassal cannot share a trade service.")
        return Decimal(sum(self._level(game, side) for side in self.sides)) / 2

    def earnings(self, game: Game, regent: int) -> Decimal:
        try:
            return self.worth(game) * (self.share if regent == self.regent else 100 - self.share) / 100
        except Refusal:
            return Decimal()

    def _level(self, game: Game, side: Side) -> int:
        if side.asset != PROVINCE:
            return working_holding(game, side.regent, self.province, side.asset).level
        province = ruled_by(game, side.regent, self.province)
        require_yield(game, province, side.regent)
        if province.occupier not in (None, side.regent):
            raise Refusal(f"{province.name} is occupied.")
        return province.level


class TradeService(Joint, RealmAction, frozen=True):
    id = "trade_service"
    name = "Trade Service"
    help = "Share the average of two levels in gold each turn with another regent in the same province."
    wordings = ("Trade service of [my] {type} with {partner}'s {partner_type} in|at {province}",)
    clauses = ("keeping {share} percent|%",)
    example = "Trade service of guild with Duke's province in Alder"
    group = "Trade"
    icon = "handshake"
    called = ("Trade service",)

    province: ProvinceRef
    type: OwnAsset
    partner: Annotated[int, Ref("Partner", "regents", among=others_concerned)]
    partner_type: PartnersAsset
    share: Share = 50

    def service(self, regent: int) -> Service:
        return Service.from_args({**self.to_args(), "regent": regent})

    def parties(self, game: Game, order: Order) -> list[Party]:
        return [
            Party(
                self.partner,
                self.id,
                willing=self.share <= 50,
                must_state="nothing" if self.share <= 50 else "everything",
            )
        ]

    def quote(self, game: Game, order: Order) -> Quote:
        service = self.service(order.regent)
        terms = game.terms(self)
        place = game.world.provinces[self.province]
        if self.partner == order.regent:
            raise Refusal("A trade service needs two different owners.")
        if self.partner_type != PROVINCE:
            rival_holding(game, order.regent, self.partner, self.province, self.partner_type)
        note = f"Earns {in_gold(game, service.worth(game))} a turn, to be shared."
        for side in service.sides:
            most = place.level if side.asset == PROVINCE else terms.whole("per_holding")
            if sum(side in other.sides for other in Service.all(game, province=self.province)) >= most:
                whose = f"{game.regent_name(side.regent)}'s {side.asset}"
                raise Refusal(f"{whose} can take part in only {counted(most, 'trade service')}.")
        cost = times(terms.cost, sum(side.asset != PROVINCE for side in service.sides))
        check = dc(terms.target, interventions(game, order, self, self.province))
        return self.pending(game, order, Quote(cost, check, notes=(note,)))

    def apply(self, game: Game, attempt: Attempt) -> str:
        service = self.service(attempt.regent)
        service.save(game)
        return f"Agreed, worth {in_gold(game, service.worth(game))} a turn."


class EndService(Ending, frozen=True):
    id = "end_trade_service"
    name = "End Trade Service"
    help = "Withdraw from your trade services with a regent in a province."
    wordings = ("End|Stop [the] trade service with {partner} in|at {province}",)
    example = "End trade service with Duke in Alder"
    kind = "free"
    group = "Trade"
    icon = "handshake-outline"
    nothing_to_end = "{regent} has no such trade service."

    province: ProvinceRef
    partner: Annotated[
        int,
        Ref(
            "Partner",
            "regents",
            spread=True,
            among=lambda game, regent, args: _serving_with(game, regent, args.get("province", 0)),
        ),
    ]

    def ending(self, game: Game, regent: int) -> Sequence[ActiveEffect]:
        return [one for one in Service.between(game, regent, self.partner) if one.province == self.province]


def service_income(game: Game, regent: Regent) -> Decimal:
    return sum((service.earnings(game, regent.id) for service in Service.binding(game, regent.id)), Decimal())


def _serving_with(game: Game, regent: int, province: int) -> list[int]:
    services = [service for service in Service.all(game, province=province) if service.known_to(game, regent)]
    return sorted({service.regent + service.partner - regent for service in services})
