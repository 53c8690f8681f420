"""The percentile check, on which a gold or a holding's level is worth 5%."""

from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from demesne.engine import Action, Check, Game, Modifier, PercentCheck, amounts
from demesne.engine.knowledge import Dossier
from demesne.model import Order, Refusal
from demesne.rules.common.land.holdings import concerned
from demesne.rules.common.land.stances import Stance, holding_sways, interventions
from demesne.rules.common.vocabulary import in_gold

STEP = PercentCheck.per_bid


def percent(game: Game, action: Action, modifiers: Iterable[Modifier] = ()) -> Check:
    return PercentCheck(game.terms(action).target).plus(*modifiers)


def knows_levels(game: Game, regent: int, province: int) -> bool:
    surveyed = any(dossier.in_full for dossier in Dossier.all(game, regent=regent, province=province))
    return surveyed or regent in concerned(game, province)


def sway(
    game: Game, order: Order, action: Action, provinces: Sequence[int], counted: Collection[int] = ()
) -> list[Modifier]:
    """The levels and bids of those who have taken a side, less the holdings that a formula has `counted`."""
    spent = {(h.regent, h.type) for h in (game.world.holdings[id] for id in counted)}
    modifiers: list[Modifier] = []
    for province in provinces:
        known = knows_levels(game, order.regent, province)
        sways = [
            one._replace(secret=one.secret or not known)
            for one in holding_sways(game, province)
            if (one.regent, one.source) not in spent
        ]
        payers = {modifier.payer for modifier in modifiers if modifier.price}
        found = interventions(game, order, action, province, sways, per_point=STEP)
        modifiers += [modifier for modifier in found if modifier.payer not in payers]
        order = replace(order, backing=())
    return modifiers


def foreign_bids(game: Game, order: Order, action: Action) -> list[Modifier]:
    """Bids on something done at court, which any domain may make and no holding can sway."""
    refuse_backing(order, action)

    def by_target() -> dict[int, list[Stance]]:
        found: dict[int, list[Stance]] = {}
        for stance in Stance.all(game):
            found.setdefault(stance.target, []).append(stance)
        return found

    stances = game.world.memo("stances by target", by_target).get(order.regent, [])
    seat = game.world.regents[order.regent].capital or 0
    modifiers = []
    for stance in {s.regent: s for s in stances if s.stance_on(game, order.regent, action, seat)}.values():
        gold = int(min(stance.bid.get("gold", 0), game.funds(stance.regent, "gold")))
        label = f"{game.regent_name(stance.regent)} {stance.side}s with {in_gold(game, gold)}"
        value = gold * (STEP if stance.side == "support" else -STEP)
        modifiers.append(Modifier(label, value, stance.regent, amounts(gold=gold)))
    return modifiers


def refuse_backing(order: Order, action: Action) -> None:
    if order.backing:
        raise Refusal(f"Holdings have no influence on {action.name}.")
