"""Quoting one order against the world as it stands, and carrying it out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace as amend
from decimal import Decimal

from msgspec.structs import replace

from demesne.engine.action import Action, Attempt, Pending, RuledFailure
from demesne.engine.branches import judge
from demesne.engine.checks import Check, Outcome
from demesne.engine.conditions import lead_of
from demesne.engine.effects import ActiveEffect
from demesne.engine.game import Game
from demesne.engine.params import Money
from demesne.engine.quote import Quote
from demesne.engine.troops import select
from demesne.engine.view import UNSEEN_OBSTACLE, View
from demesne.engine.wording import news_words, write_order
from demesne.model import Amounts, Entity, Event, Order, Refusal

SKIPPED = "skipped"
"""The kind of event that tells of a branch that was not taken."""


def quote_order(game: Game, order: Order) -> Quote:
    """The order's price and odds, leaving aside whether the regent has the funds and a slot."""
    try:
        action = game.action_of(order := _with_troops(game, order))
        action.check(game)
        if order.branch and lead_of(game, order) is None:
            raise Refusal("It follows no order. Write it under the one that it depends on.")
        if order.bid:
            Money("Bid").check(game, order.bid)
        game.ruleset.admit(game, order, action)
        quote = _as_swayed(game, order, action)
        if order.bid and quote.ok:
            quote = action.with_bid(game, order, quote)
    except Refusal as refusal:
        return Quote(refusals=(str(refusal),))
    quote = amend(quote, check=quote.check.trimmed()) if quote.check else quote
    if order.die is not None and quote.check and not 1 <= order.die <= quote.check.sides:
        return quote.refused(f"A d{quote.check.sides} cannot show {order.die}.")
    return quote


def _as_swayed(game: Game, order: Order, action: Action) -> Quote:
    """The action's own quote, with what the effects in force have to say to it."""
    places = {
        action.where(game),
        *action.named("provinces"),
        *(game.world.units[id].province for id in action.named("units")),
    }
    rulers = (province.ruler for id in places if (province := game.world.provinces.get(id)))
    regents = {order.regent, *action.named("regents"), *rulers}
    for effect in ActiveEffect.answering(game, "forbids", regents, places):
        if reason := effect.forbids(game, order, action):
            raise Refusal(reason)
    quote = action.quote(game, order)
    for effect in ActiveEffect.answering(game, "modifiers", regents, places) if quote.check else ():
        quote = amend(quote, check=quote.check and quote.check.plus(*effect.modifiers(game, order, action)))
    return quote


def settled(game: Game, order: Order) -> Order:
    """The order with its troops and its hidden parameters worked out afresh."""
    try:
        action = game.action_of(order := _with_troops(game, order))
        action.check(game)
        return replace(order, args=action.settle(game, order).to_args())
    except Refusal:
        return order  # Its quote gives the reason.


def mustered(game: Game, order: Order) -> Order:
    """With the units that its troops are now. The way that was previewed stays, if they still start on it."""
    try:
        return _with_troops(game, order)
    except Refusal:
        return order


def relieved(game: Game, order: Order, others: Iterable[Order]) -> Order:
    """An invasion goes on with the units that are left, less any that a newer order has sent elsewhere."""
    invasion, march = game.ruleset.invasion, game.ruleset.march
    if not (order.id and invasion and march and order.action == invasion.id and order.troops is None):
        return order
    sent = {
        id
        for one in (others if order.is_carried and not order.repeats else ())
        if one.action in (invasion.id, march.id) and one.stands and not (one.is_carried or one.is_conditional)
        for id in one.args.get("units", ())
    }
    left = [id for id in order.args["units"] if id in game.world.units and id not in sent]
    return replace(order, args={**order.args, "units": left})


def _has_nobody_left(game: Game, order: Order) -> bool:
    rest = relieved(game, order, game.world.orders.by("regent", order.regent))
    return rest is not order and not rest.args["units"]


def _with_troops(game: Game, order: Order) -> Order:
    """Once it is queued, an order goes ahead with those that are left."""
    if order.troops is None:
        if not order.id:
            return order
        if _has_nobody_left(game, order):
            raise Refusal("Its troops are lost, or have other orders.")
        return relieved(game, order, game.world.orders.by("regent", order.regent))
    action = game.action_of(order)
    name, goal = action.references("units")[0], order.args.get("to")
    previewed = order.args.get(name, ()) if order.id else ()
    ids = select(game, order.regent, order.troops, action.troops_at(), goal, bool(order.id), previewed)
    args = {**order.args, name: ids}
    if (path := args.get("path")) and path[0] != game.world.units[ids[0]].province:
        del args["path"]
    return replace(order, args=args)


def shortfalls(game: Game, price: Amounts, available: Amounts) -> list[str]:
    return [
        f"It needs {game.money({resource: amount})}, "
        f"with {game.money({resource: max(left, Decimal())})} to spend."
        for resource, amount in price.items()
        if amount > (left := available.get(resource, Decimal()))
    ]


def carry_out(game: Game, order: Order) -> Event:
    """Check the order again, charge for it, roll, apply and tell."""
    text = write_order(game, order)
    is_taken, why = judge(game, order)
    if is_taken and order.is_carried and _has_nobody_left(game, order):
        is_taken, why = False, "its troops are lost or have other orders"
    if not is_taken:
        game.world.update(order, status="skipped")
        return game.tell(SKIPPED, f"{text}: not taken, as {why}.", regent=order.regent)
    order = game.world.put(mustered(game, order))
    quote = quote_order(game, order)
    short = shortfalls(game, quote.cost, game.world.regents[order.regent].treasury)
    if short or not quote.ok:
        return _void(game, order, text, quote.refusals, short)

    action = game.action_of(order)
    place, is_public = action.where(game), action.is_public(game, order)
    # Named now, as the order may do away with what it names.
    named = news_words(game, order.regent, action) if is_public else {}
    game.pay(order.regent, quote.cost, text)
    modifiers = quote.check.modifiers if quote.check else ()
    for modifier in modifiers:
        if modifier.payer is not None:
            game.pay(
                modifier.payer, modifier.price, f"Bid on {game.regent_name(order.regent)}'s {action.name}"
            )
    # Told now, to keep its place before what it causes.
    event = game.tell(action.id, text, regent=order.regent, about=_own_things(game, order, action))
    before_roll = action.before_roll(game, order)
    outcome, roll = (Outcome(success=False), "") if before_roll else _decide(game, order, quote.check)
    game.world.update(order, status="succeeded" if outcome.success else "failed")

    attempt = Attempt(order, quote, outcome)
    if outcome.success:
        result = action.succeed(game, attempt)
    else:
        result = f"Failed. {before_roll or action.fail(game, attempt)}"
    if isinstance(result, RuledFailure):
        outcome = amend(outcome, success=False)
        game.world.update(order, status="failed")
    is_public = is_public and outcome.success and not isinstance(result, Pending)
    aftermath = game.ruleset.aftermath(game, attempt)
    base = [quote.check.describe_base()] if quote.check else []
    paid = [f"Paid {game.money(quote.cost)}"] if quote.cost else []
    return game.world.update(
        event,
        text=f"{text.removesuffix('.')}: {result.strip()}",
        concerns=tuple(sorted(set(action.named("regents")) - {order.regent})) if is_public else (),
        province=place,
        success=outcome.success,
        roll=roll,
        way=quote.path if outcome.success and action.on == "units" else (),
        details=(
            *[f"Taken, as {why}"] * bool(why),
            *base,
            *(str(m) for m in modifiers if not m.secret),
            *paid,
            *filter(None, [aftermath]),
        ),
        secrets=tuple(str(modifier) for modifier in modifiers if modifier.secret),
        public=is_public,
        news=action.news.format(**named, result=result.strip()).strip() if is_public else "",
        known_roll=_known_roll(quote.check, outcome, roll),
    )


def _void(game: Game, order: Order, text: str, refusals: Sequence[str], short: Sequence[str]) -> Event:
    """The regent reads why as far as they can know it; the GM reads the truth as well."""
    known = refusals
    if refusals and not isinstance(game, View):
        known = quote_order(View(game, order.regent), order).refusals or (UNSEEN_OBSTACLE,)
    game.world.update(order, status="void")
    text = f"{text}: not carried out. {' '.join([*known, *short])}"
    secrets = () if known == refusals else tuple(refusals)
    return game.tell(order.action, text, regent=order.regent, concerns=(), success=False, secrets=secrets)


def _own_things(game: Game, order: Order, action: Action) -> Iterator[Entity]:
    """Those that the order names. What it does to them is no news to their regent."""
    for table in ("units", "routes", "characters"):
        things = (game.world.tables[table][id] for id in action.named(table))
        yield from (thing for thing in things if thing.regent == order.regent)


def _known_roll(check: Check | None, outcome: Outcome, roll: str) -> str:
    """The roll against only the modifiers that the player knows of."""
    if check is None or outcome.roll is None or not any(m.secret for m in check.modifiers):
        return ""
    known = amend(check, modifiers=tuple(m for m in check.modifiers if not m.secret))
    surprise = (
        "" if known.judge(outcome.roll).success == outcome.success else ", but something unseen tipped it"
    )
    return roll.replace(check.describe_need(), known.describe_need()) + surprise


def _decide(game: Game, order: Order, check: Check | None) -> tuple[Outcome, str]:
    if check is None:
        return Outcome(), ""
    if order.die is not None:
        return check.judge(order.die), f"{order.die} (typed by the GM), needed {check.describe_need()}"
    roll = game.roll_check(order.regent, check, write_order(game, order), "check")
    return check.judge(roll), f"{roll}, needed {check.describe_need()}"
