"""What a regent can do at a spot on the map, each with its quote."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from demesne.engine import Action, Choice, Game, Quote, Spot
from demesne.engine.planning import enqueue, queued, quote_draft, quote_drafts
from demesne.engine.rehearsal import Quoted
from demesne.engine.wording import write_action, write_order
from demesne.model import Order, Refusal
from demesne.rules.common.war.declarations import expected_enemies

_TRIAL_TARGETS = 3


@dataclass(frozen=True)
class Offer:
    action: type[Action]
    draft: Order
    label: str
    quote: Quote | None
    """None until the rest is chosen, unless no choice could help."""


def missing(action: type[Action], args: dict[str, Any]) -> list[str]:
    return [name for name in action.params() if name not in args and name not in action.defaults()]


def next_target(action: type[Action], args: dict[str, Any]) -> str | None:
    """The first parameter still to be picked on the map."""
    return next((name for name in missing(action, args) if name in action.refs("provinces")), None)


def with_target(action: type[Action], args: dict[str, Any], name: str, province: int) -> dict[str, Any]:
    return {**args, name: [province] if getattr(action.params()[name], "many", False) else province}


def offers_at(game: Game, regent: int, spot: Spot, actions: Iterable[type[Action]]) -> list[Offer]:
    entries = [(action, args) for action in actions for args in action.offers(game, regent, spot)]
    trials = [_trials(game, spot, action, args) for action, args in entries]
    drafts = [
        Order(regent=regent, action=action.id, args=args)
        for (action, _), tried in zip(entries, trials, strict=True)
        for args in tried
    ]
    quoted = iter(quote_drafts(game, drafts))
    offers = []
    for (action, args), tried in zip(entries, trials, strict=True):
        quotes = [next(quoted).quote for _ in tried]
        draft = Order(regent=regent, action=action.id, args=args)
        if not missing(action, args) and not (action.on == "regent" and action.clauses and len(args) == 1):
            label = write_action(game, action.from_args(args)).replace(
                f" in {game.province_name(spot.province)}", ""
            )
            offers.append(Offer(action, draft, label, quotes[0]))
            continue
        hopeless = len(quotes) > 1 and len({quote.refusals for quote in quotes}) == 1 and not quotes[0].ok
        chosen = [
            p.show(game, args[name])
            for name, p in action.params().items()
            if name in args and (p.spread or isinstance(p, Choice))
        ]
        label = f"{action.name}: {', '.join(chosen)}…" if chosen else f"{action.name}…"
        offers.append(Offer(action, draft, label, quotes[0] if hopeless else None))
    return offers


def _trials(game: Game, spot: Spot, action: type[Action], args: dict[str, Any]) -> list[dict[str, Any]]:
    """If only a destination is missing, a few are tried: a refusal that all share is not about them."""
    absent, target = missing(action, args), next_target(action, args)
    if not absent:
        return [args]
    if absent != [target] or target is None:
        return []
    near = game.world.neighbours(spot.province)[:_TRIAL_TARGETS]
    return [with_target(action, args, target, id) for id in near] if len(near) == _TRIAL_TARGETS else []


def hostile_provinces(game: Game, regent: int) -> set[int]:
    """Those that an enemy holds or stands in, counting the wars that are about to be declared."""
    foes = expected_enemies(game, regent)
    held = {one.id for one in game.world.provinces if (one.occupier or one.ruler) in foes}
    return held | {
        unit.province for id in foes for unit in game.world.units.by("regent", id) if not unit.ship
    }


def preludes(game: Game, draft: Order) -> list[Order]:
    """The order that must come before this one, if there is one and it goes without saying."""
    with suppress(Refusal):
        if first := game.action_of(draft).prelude(game, draft, queued(game, draft.regent)):
            return [Order(regent=draft.regent, action=first.id, args=first.to_args())]
    return []


def quote_with_preludes(game: Game, drafts: list[Order]) -> list[Quoted]:
    quoted = quote_drafts(game, drafts)
    for index, draft in enumerate(drafts):
        for first in () if quoted[index].quote.ok else preludes(game, draft):
            with game.world.trial():
                if enqueue(game, first).quote.ok:
                    order, quote = quote_draft(game, draft)
                    note = f'It comes with "{write_order(game, first)}", which takes an action.'
                    quoted[index] = Quoted(order, replace(quote, notes=(*quote.notes, note)))
    return quoted
