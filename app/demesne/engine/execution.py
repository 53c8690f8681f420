"""Quoting one order against the world as it stands, and carrying it out."""

from dataclasses import replace as amend
from decimal import Decimal

from msgspec.structs import replace

from demesne.engine.action import Attempt, RuledFailure
from demesne.engine.checks import Check, Outcome
from demesne.engine.dice import Dice
from demesne.engine.game import Game
from demesne.engine.params import Money
from demesne.engine.quote import Quote
from demesne.engine.wording import order_phrases
from demesne.model import Amounts, LogEntry, Order, Refusal


def quote_order(game: Game, order: Order) -> Quote:
    """The order's price and odds, leaving aside whether the regent has the funds and a slot."""
    try:
        action = game.action_of(order)
        action.check(game)
        Money("Bid").check(game, order.bid)
        game.ruleset.admit(game, order, action)
        quote = action.quote(game, order)
        if order.bid and quote.ok:
            quote = action.with_bid(game, order, quote)
    except Refusal as refusal:
        return Quote(refusals=(str(refusal),))
    if order.die is not None and quote.check and not 1 <= order.die <= quote.check.sides:
        return quote.refused(f"A d{quote.check.sides} cannot show {order.die}.")
    return quote


def settled(game: Game, order: Order) -> Order:
    """The order with its hidden parameters worked out afresh."""
    try:
        action = game.action_of(order)
        action.check(game)
        return replace(order, args=action.settle(game, order).to_args())
    except Refusal:
        return order  # Its quote gives the reason.


def shortfalls(game: Game, price: Amounts, available: Amounts) -> list[str]:
    return [
        f"It needs {game.money({resource: amount})}, "
        f"with {game.money({resource: max(left, Decimal())})} to spend."
        for resource, amount in price.items()
        if amount > (left := available.get(resource, Decimal()))
    ]


def carry_out(game: Game, order: Order) -> None:
    """Check the order again, charge for it, roll, apply and log."""
    phrases = order_phrases(game, order)
    deed, text = phrases[0], ", ".join(phrases)
    quote = quote_order(game, order)
    quote = quote.refused(*shortfalls(game, quote.cost, game.world.regents[order.regent].treasury))
    if not quote.ok:
        game.world.update(order, status="void")
        reasons = " ".join(quote.refusals)
        game.world.put(
            LogEntry(
                phase=game.phase_name,
                text=f"{text}: not carried out. {reasons}",
                regent=order.regent,
                success=False,
            )
        )
        return

    action = game.action_of(order)
    place, is_public = action.where(game), action.is_public(game, order)
    game.pay(order.regent, quote.cost, text)
    modifiers = quote.check.modifiers if quote.check else ()
    for modifier in modifiers:
        if modifier.payer is not None:
            game.pay(
                modifier.payer, modifier.price, f"Bid on {game.regent_name(order.regent)}'s {action.name}"
            )
    # Written now, to keep its place before what it causes.
    entry = game.world.put(LogEntry(phase=game.phase_name, text=text))
    setback = action.setback(game, order)
    outcome, roll = (Outcome(success=False), "") if setback else _decide(game, order, quote.check)
    game.world.update(order, status="succeeded" if outcome.success else "failed")

    attempt = Attempt(order, quote, outcome)
    if outcome.success:
        result = action.apply(game, attempt)
    else:
        result = f"Failed. {setback or action.fail(game, attempt)}"
    if isinstance(result, RuledFailure):
        outcome = amend(outcome, success=False)
        game.world.update(order, status="failed")
    news = f"{deed}." if action.private_result else f"{deed}: {result.strip()}"
    aftermath = game.ruleset.aftermath(game, attempt)
    base = [quote.check.describe_base()] if quote.check else []
    paid = [f"Paid {game.money(quote.cost)}"] if quote.cost else []
    game.world.update(
        entry,
        text=f"{text}: {result.strip()}",
        regent=order.regent,
        province=place,
        success=outcome.success,
        roll=roll,
        details=(*base, *(str(m) for m in modifiers if not m.secret), *paid, *filter(None, [aftermath])),
        secrets=tuple(str(modifier) for modifier in modifiers if modifier.secret),
        public=outcome.success and is_public,
        news=news if is_public and (deed != text or action.private_result) else "",
        known_roll=_known_roll(quote.check, outcome, roll),
    )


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
    roll = game.roll(Dice(1, check.sides), "check")
    return check.judge(roll), f"{roll}, needed {check.describe_need()}"
