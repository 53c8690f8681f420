"""Support and opposition. Another regent's levels and bids count only once they have taken a side."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Annotated, Any, NamedTuple, Self

from demesne.engine import (
    HOLDING_TYPES,
    Action,
    ActiveEffect,
    Attempt,
    Choice,
    Flag,
    Game,
    Modifier,
    Money,
    Quote,
    Ref,
    Spot,
    amounts,
)
from demesne.model import Amounts, Order, Refusal
from demesne.rules.common.ending import Ending
from demesne.rules.common.land.holdings import concerned, holdings_in, present_in, working_holdings
from demesne.rules.common.vocabulary import AnyProvince, OtherRegent, RegentRef


def _deeds(game: Game) -> dict[str, tuple[str, ...]]:
    return {id: (*action.called, action.name) for id, action in game.actions.items() if action.called}


Side = Annotated[str, Choice.of("Side", {"support": "Support|Help|Aid", "oppose": "Oppose|Hinder"})]
Deed = Annotated[str | None, Choice("Action", _deeds)]
AnyType = Annotated[str | None, Choice.rows("Holding", HOLDING_TYPES)]


class OpenToAll(Action, frozen=True):
    """Any regent may bid on it, with or without a stake in its province."""


class Partisan(ActiveEffect, frozen=True, kw_only=True):
    """An effect by which its regent takes a side on others' actions."""

    def stance_on(self, game: Game, actor: int, action: Action, province: int) -> "Stance | None":
        raise NotImplementedError


class Stance(Partisan, frozen=True, kw_only=True):
    kind = "stance"
    name = "Support or opposition"
    personal = True

    regent: RegentRef
    side: Side
    target: Annotated[int, Ref("Towards", "regents")]
    deed: Deed = None
    type: AnyType = None
    province: AnyProvince = None
    bid: Annotated[Amounts, Money("Bid")] = {}
    is_ceiling: bool = False
    """Whether it bids only as much of that as it needs to."""

    def stance_on(self, game: Game, actor: int, action: Action, province: int) -> Self | None:
        fits = self.deed in (None, action.id) and self.type in (None, getattr(action, "type", None))
        return self if self.target == actor and fits and self.province in (None, province) else None

    def describe(self, game: Game) -> str:
        deed = f"'s {game.actions[self.deed].name}" if self.deed in game.actions else ""
        place = f" in {game.province_name(self.province)}" if self.province else ""
        bid = f", bidding {game.money(self.bid)}" if self.bid else ""
        return f"{self.side.title()}s {game.regent_name(self.target)}{deed}{place}{bid}"


class TakeSide(Action, frozen=True, kw_only=True):
    id = "take_side"
    name = "Support or Oppose"
    help = "Lend your levels, and any bid, for or against another regent: this turn, or until withdrawn."
    wordings = (
        "{side} {target}'s {deed} [{type}] [holding] [in {province}]",
        "{side} {target} [in {province}]",
    )
    clauses = ("{standing}",)
    example = "Oppose Bensien's rule guild in Alder"
    kind = "free"
    group = "Holdings"
    icon = "scale-balance"
    announces = True

    side: Side = "oppose"
    target: OtherRegent
    deed: Deed = None
    type: AnyType = None
    province: AnyProvince = None
    standing: Annotated[bool, Flag("Standing", "standing|always|until further notice")] = False

    def quote(self, game: Game, order: Order) -> Quote:
        if self.target == order.regent:
            raise Refusal('To back your own action, add "supported by my law" to that order.')
        if self.type and not self.deed:
            raise Refusal("Choose the action as well as the holding.")
        if self.province is None or order.regent in concerned(game, self.province):
            return Quote()
        deeds = [game.actions[self.deed]] if self.deed else game.actions.values()
        if order.bid and any(issubclass(deed, OpenToAll) for deed in deeds):
            return Quote(notes=("With no stake there, the bid counts only on an investiture.",))
        if not self.standing:
            present_in(game, order.regent, self.province)
        name, place = game.regent_name(order.regent), game.province_name(self.province)
        return Quote(notes=(f"It counts only once {name} rules {place} or has a holding there.",))

    def with_bid(self, game: Game, order: Order, quote: Quote) -> Quote:
        if self.deed and not order.bid.keys() <= set(game.terms(game.actions[self.deed]).bids):
            return quote.refused(f"{game.money(order.bid)} cannot be bid on {game.actions[self.deed].name}.")
        if any(amount % 1 for amount in order.bid.values()):
            return quote.refused("A bid must be a whole number.")
        return replace(
            quote, pledged=order.bid, notes=(*quote.notes, "The bid is paid each time that it counts.")
        )

    def apply(self, game: Game, attempt: Attempt) -> str:
        scope: dict[str, Any] = {name: getattr(self, name) for name in ("target", "deed", "type", "province")}
        until = None if self.standing else game.turn
        Stance(regent=attempt.regent, side=self.side, bid=attempt.order.bid, until=until, **scope).save(game)
        return "Declared."

    @classmethod
    def replies_to(cls, game: Game, order: Order) -> Iterator[dict[str, Any]]:
        action = game.action_of(order)
        scope = {"target": order.regent, "deed": order.action, "province": action.where(game)}
        if getattr(action, "type", None) in game.figures[HOLDING_TYPES]:
            scope["type"] = order.args.get("type")
        return ({**scope, "side": side} for side in ("support", "oppose"))

    @classmethod
    def offers(cls, game: Game, regent: int, spot: Spot | None) -> Iterator[dict[str, Any]]:
        """Besides a blank form, both sides of each order that others have queued here."""
        if spot is not None and spot.across is None:
            for order in game.world.orders.by("status", "queued"):
                here = order.args.get("province") == spot.province
                if here and order.regent != regent and order.action in _deeds(game):
                    scope = {"deed": order.action, "type": order.args.get("type"), "province": spot.province}
                    yield from (
                        {"side": side, "target": order.regent, **scope} for side in ("support", "oppose")
                    )
        yield from super().offers(game, regent, spot)


class WithdrawStance(Ending, frozen=True):
    id = "withdraw_stance"
    name = "Stand Aside"
    help = "End all your support for and opposition to a regent."
    wordings = ("Stand aside from {target}", "Stop supporting|opposing {target}")
    example = "Stop supporting Duke"
    kind = "free"
    group = "Holdings"
    on = "regent"
    announces = True
    nothing_to_end = "{regent} has taken no side on {target}."

    target: OtherRegent

    def ending(self, game: Game, regent: int) -> Sequence[ActiveEffect]:
        return [stance for stance in Stance.all(game, regent=regent) if stance.target == self.target]


class Sway(NamedTuple):
    """Something of a regent's that may count for or against an action."""

    regent: int
    source: str
    """A holding type, or "province"."""
    value: int
    secret: bool = False


def holding_sways(game: Game, province: int, *types: str) -> list[Sway]:
    return [Sway(h.regent, h.type, h.level, h.secret) for h in working_holdings(game, province, *types)]


def with_ruler(game: Game, province: int, sways: list[Sway]) -> list[Sway]:
    """The sways, with the province's level in place of any of its ruler's that are no greater."""
    place = game.world.provinces[province]
    if place.ruler is None or any(one.regent == place.ruler and one.value > place.level for one in sways):
        return sways
    return [
        *(one for one in sways if one.regent != place.ruler),
        Sway(place.ruler, "province", place.level),
    ]


def interventions(
    game: Game,
    order: Order,
    action: Action,
    province: int,
    sways: Sequence[Sway] = (),
    bidders: Iterable[int] | None = None,
    per_point: int = 1,
) -> list[Modifier]:
    """What declared support and opposition do to a check, and the sways that the order itself names.

    `bidders` may add a bid; by default they are all who are concerned in the province.
    """
    modifiers = [_own(order, source, sways, per_point) for source in order.backing]
    bidders = set(concerned(game, province) if bidders is None else bidders)
    for regent in sorted({*bidders, *(sway.regent for sway in sways)} - {order.regent}):
        taken = (
            one.stance_on(game, order.regent, action, province) for one in Partisan.all(game, regent=regent)
        )
        stances = list(filter(None, taken))
        if not stances:
            continue
        # A side that is taken on purpose goes before a standing defence.
        stance, name = max(reversed(stances), key=lambda one: not one.is_ceiling), game.regent_name(regent)
        step, verb = (per_point, "supports") if stance.side == "support" else (-per_point, "opposes")
        modifiers += [
            Modifier(f"{name}'s {sway.source} {verb}", step * sway.value, secret=sway.secret)
            for sway in sways
            if sway.regent == regent
        ]
        allowed = [resource for resource in game.terms(action).bids if regent in bidders]
        bid = amounts(**{r: int(min(stance.bid.get(r, 0), game.funds(regent, r))) for r in allowed})
        unseen = {h.secret for h in holdings_in(game, province) if h.regent == regent} == {True}
        unseen &= game.world.provinces[province].ruler != regent
        label, ceiling = f"{name} {verb} with {game.money(bid)}", f"{name} {verb}" * stance.is_ceiling
        modifiers.append(Modifier(label, step * int(sum(bid.values())), regent, bid, unseen, ceiling))
    return modifiers


def _own(order: Order, source: str, sways: Sequence[Sway], per_point: int) -> Modifier:
    for sway in sways:
        if (sway.regent, sway.source) == (order.regent, source):
            return Modifier(f"own {source} supports", sway.value * per_point)
    raise Refusal(f"Your {source} cannot support this action here.")
