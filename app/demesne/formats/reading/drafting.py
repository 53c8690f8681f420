"""From a reading to its orders. Whatever else the line states must be true, or it is not understood."""

import re
from contextlib import suppress
from decimal import Decimal
from itertools import product
from typing import Any

from msgspec.structs import replace

from demesne.engine import Action, Game, Money
from demesne.engine.agreements import Offer
from demesne.engine.params import Amount
from demesne.engine.planning import quote_draft
from demesne.engine.troops import Selected, select
from demesne.formats.reading.values import Everywhere, Several
from demesne.formats.reading.vocabulary import usage
from demesne.model import Amounts, Order, Refusal
from demesne.model.names import fold

MOST_ORDERS = 40
_AS_GIVEN = ("bid", "round", "agent", "backing", "realm")
_EXTRA = re.compile(r"\b(?:extra|more|additional|bid)\b", re.IGNORECASE)
_TOPICS = (
    "alli|ally",
    "peace|truce",
    "trade",
    "tribute|a turn",
    "loan|lend|borrow|owes",
    "passage",
    "fealty|vassal",
    "embassy",
)
_ANSWER = re.compile(r"\b(?:yes|aye|no|accept|agree|decline|refuse|reject|deal)(?:s|d|ed)?\b", re.IGNORECASE)


def drafts(
    game: Game, regent: int, action: type[Action], values: dict[str, Any], text: str
) -> tuple[Order, ...]:
    said = {name[1:]: value for name, value in values.items() if name.startswith("_")}
    args = {name: value for name, value in values.items() if not name.startswith("_")}
    if "ordinal" in said and said.setdefault("round", said["ordinal"]) != said["ordinal"]:
        raise Refusal("It names two rounds.")
    named = [args.get(name) for name in action.refs("regents")]
    if any(isinstance(some, tuple) and one in some for one in named for some in named):
        raise Refusal("It names one regent twice.")
    if "but" in said:
        if not isinstance(where := args.get("province"), Everywhere):
            raise Refusal("It is not clear what the exception is from.")
        args["province"] = Everywhere(where.but + said["but"])
    each = _spread(game, regent, action, args)
    if said.get("each") and len(each) < 2:
        raise Refusal('It is not clear what "each" covers.')
    if len(each) > 1 and not said.get("each") and _may_be_shared(action, args, said):
        raise Refusal('It is not clear whether the amount is for each or for all. Add "each" if it is.')
    orders = []
    for one in each:
        order = Order(regent=regent, action=action.id, **{n: said[n] for n in _AS_GIVEN if n in said})
        order = _with_troops(game, action, order, one, said.get("from"))
        _check_levels(game, order, said)
        _check_regents(game, order, said)
        order = _about_the_offer(game, order, text)
        _check_not_an_answer(game, order, text)
        orders.append(_with_amounts(game, action, order, said, text))
    return tuple(orders)


def with_each_bid(game: Game, action: type[Action], values: dict[str, Any]) -> list[dict[str, Any]]:
    """A bid that gives no unit may be of whatever the action takes."""
    if "_points" not in values:
        return [values]
    if not action.bids(game) or "_bid" in values:
        raise Refusal(f"It is not clear what the {values['_points']} is a bid of.")
    return [values | {"_bid": {resource: Decimal(values["_points"])}} for resource in action.bids(game)]


def _check_not_an_answer(game: Game, order: Order, text: str) -> None:
    """ "Tell Duke yes" may be meant to take his offer, which a letter does not do."""
    action = game.action_of(order)
    if action.id != "letter" or fold(text).startswith("letter") or not _ANSWER.search(text):
        return
    for offer in Offer.all(game):
        if order.regent in offer.awaited and offer.regent in action.named("regents"):
            name = game.regent_name(offer.regent)
            raise Refusal(
                f'It may be a letter or an answer. Write "Accept {name}\'s offer" or "Letter to {name}: …".'
            )


def _about_the_offer(game: Game, order: Order, text: str) -> Order:
    """What an answer says of the offer must be true of it, and picks it out from others."""
    action, args = game.action_of(order), order.args
    if not {"partner", "deed"} <= action.params().keys():
        return order
    answers = ((one, way) for one in Offer.all(game) for way in action.answers_to(game, order.regent, one.id))
    theirs = [(one, way) for one, way in answers if way["partner"] == args["partner"]]
    if any(one.order.action == args.get("deed") for one, _ in theirs):
        return order
    said = fold(text.replace(args.get("reason") or "\0", ""))
    said = said.replace(fold(game.regent_name(args["partner"])), "")  # "Stjordvik Traders" offer no trade.
    topics = [words for words in _TOPICS if re.search(rf"\b(?:{words})", said)]
    meant = [
        way for one, way in theirs if all(re.search(words, fold(one.describe(game))) for words in topics)
    ]
    if theirs and not meant:
        raise Refusal(f"The offer that stands is another: {theirs[0][0].describe(game)}.")
    if len(meant) != 1 or args.get("province") or not (topics or args.get("deed")):
        return order
    return replace(order, args=action.from_args(args | {"deed": None} | meant[0]).to_args())


def _check_regents(game: Game, order: Order, said: dict[str, Any]) -> None:
    """Those who are named only by their part in it."""
    if not said.keys() & {"ruler", "foe"}:
        return
    province = game.world.provinces[order.args["province"]]
    if said.get("ruler", province.ruler) != province.ruler:
        raise Refusal(f"{game.regent_name(said['ruler'])} does not rule {province.name}.")
    if "foe" in said and all(u.regent != said["foe"] for u in game.world.units.by("province", province.id)):
        raise Refusal(f"{game.regent_name(said['foe'])} has no troops in {province.name}.")


def _spread(game: Game, regent: int, action: type[Action], args: dict[str, Any]) -> list[dict[str, Any]]:
    """The arguments of each order that lists and counts stand for."""
    lists = {name: value.items for name, value in args.items() if isinstance(value, Several)}
    found = []
    for picks in product(*lists.values()):
        one, times = args | {name: value for name, (value, _) in zip(lists, picks, strict=True)}, 1
        for _, count in picks:
            if count and "count" in one:
                raise Refusal("It gives two counts.")
            if count and "count" in action.params():
                one["count"] = count
            elif count:
                times = count
        found += [one | place for place in _places(game, regent, action, one)] * times
        if len(found) > MOST_ORDERS and not isinstance(args.get("province"), Everywhere):
            raise Refusal(f"One line can stand for at most {MOST_ORDERS} orders.")
    return found


def _places(game: Game, regent: int, action: type[Action], args: dict[str, Any]) -> list[dict[str, int]]:
    more, where = usage(action.id), args.get("province")
    if not isinstance(where, Everywhere) and not (where is None and more.implied):
        return [{}]
    ids = sorted(province.id for province in game.world.provinces.by("ruler", regent))
    if where is None:
        tried = (Order(regent=regent, action=action.id, args={**args, "province": id}) for id in ids)
        ids = [order.args["province"] for order in tried if quote_draft(game, order).quote.ok]
        if len(ids) != 1:
            raise Refusal("Say where.")
        return [{"province": ids[0]}]
    if more.everywhere == "held":
        ids = sorted({h.province for h in game.world.holdings.by("regent", regent) if h.type == args["type"]})
    if not more.everywhere or not set(where.but) < set(ids):
        raise Refusal("It is not clear which provinces are meant. Name them.")
    return [{"province": id} for id in ids if id not in where.but]


def _may_be_shared(action: type[Action], args: dict[str, Any], said: dict[str, Any]) -> bool:
    """As the 6 GB are in "Give 6 GB to Duke and Mara"."""
    if said.keys() & {"bid", "spent", "cost"}:
        return True
    counted, params = usage(action.id).counted, action.params()
    has_sum = any(isinstance(params[name], Money | Amount) and name != "level" for name in args)
    kinds = args.get(counted)
    has_count = isinstance(kinds, Several) and any(count for _, count in kinds.items)
    is_spread = any(isinstance(args[name], Several | Everywhere) for name in args if name != counted)
    return has_sum or (has_count and is_spread)


def _with_troops(
    game: Game, action: type[Action], order: Order, args: dict[str, Any], origin: int | None
) -> Order:
    name = next((name for name in action.references("units") if name in args), "")
    units, troops = args.get(name), None
    if isinstance(units, Selected):
        troops, args = units.selection, args | {name: tuple(units)}
    if origin and troops and not troops.province:
        troops, args[name] = replace(troops, province=origin), ()
        with suppress(Refusal):  # Earlier orders may bring them there.
            args[name] = tuple(select(game, order.regent, troops))
    elif origin and (not units or any(game.world.units[id].province != origin for id in units)):
        raise Refusal(f"It is not clear which units in {game.province_name(origin)} are meant.")
    return replace(order, args=action.from_args(args).to_args(), troops=troops)


def _check_levels(game: Game, order: Order, said: dict[str, Any]) -> None:
    if not said.keys() & {"from_level", "to_level", "levels"}:
        return
    province = game.world.provinces[order.args["province"]]
    level = province.level
    if type := order.args.get("type"):
        here = game.world.holdings.by("province", province.id)
        level = next((h.level for h in here if (h.regent, h.type) == (order.regent, type)), 0)
    true = {"from_level": level, "to_level": level + 1, "levels": 1}
    if any(said.get(name, value) != value for name, value in true.items()):
        raise Refusal(f"In {province.name} one order would raise it from level {level} to {level + 1}.")


def _with_amounts(game: Game, action: type[Action], order: Order, said: dict[str, Any], text: str) -> Order:
    """An amount that does not say what it is for is the order's cost if it is just that, or else a bid."""
    if not said.keys() & {"spent", "cost"}:
        return order
    cost: Amounts = quote_draft(game, replace(order, bid={})).quote.cost
    if "cost" in said and not said["cost"].items() <= cost.items():
        raise Refusal(f"It does not cost {game.money(said['cost'])}.")
    if "spent" not in said:
        return order
    spent, is_extra = said["spent"], bool(_EXTRA.search(text))
    may_bid = action.with_bid is not Action.with_bid or spent.keys() <= set(game.terms(action).bids)
    is_no_cost = spent != cost if len(spent) == 1 else spent.items().isdisjoint(cost.items())
    if may_bid and not order.bid and (is_extra or is_no_cost):
        return replace(order, bid=spent)
    if (spent == cost and len(spent) > 1) or (not may_bid and spent.items() <= cost.items()):
        return order
    raise Refusal(f"It is not clear what the {game.money(spent, ' and ')} is for.")
