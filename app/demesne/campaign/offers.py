"""What a regent can do at a spot on the map, each with its quote."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from demesne.engine import Action, Choice, Game, Quote, Spot
from demesne.engine.drafts import missing, next_target, with_target
from demesne.engine.planning import quote_drafts
from demesne.engine.wording import write_action
from demesne.model import Order
from demesne.rules.common.war.declarations import expected_enemies

_TRIAL_TARGETS = 3


@dataclass(frozen=True)
class Offer:
    action: type[Action]
    draft: Order
    label: str
    quote: Quote | None
    """None until the rest is chosen, unless no choice could help."""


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
