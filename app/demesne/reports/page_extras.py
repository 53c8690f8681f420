"""What bids, backing, lieutenants and larger amounts do to a quote, found by asking for more quotes."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from typing import Any

from msgspec.structs import replace

from demesne.engine import Action, Game, Quote, total
from demesne.engine.drafts import agents, biddable
from demesne.engine.money import times
from demesne.engine.naming import name_of
from demesne.engine.params import Amount, Money
from demesne.engine.planning import quote_drafts
from demesne.model import Amounts, Order, Refusal
from demesne.reports.page_drafts import Entry

_BACKING_TRIALS = 6
"""An action that nothing backs in this many provinces of the regent's is taken to have no backing."""


def in_order(game: Game, amounts: Amounts) -> tuple[float, ...]:
    """One number for each resource."""
    values = (amounts.get(resource.id, 0) for resource in game.ruleset.resources)
    return tuple(float(value) if value % 1 else int(value) for value in values)


def draws_of(game: Game, order: Order) -> tuple[tuple[str, ...], ...] | None:
    with suppress(Refusal):
        action = game.action_of(order)
        if (meant := action.stands_for(game, order)) is not action:
            order = replace(order, action=meant.id, args=meant.to_args())
        return tuple(game.ruleset.draws(game, order, meant))
    return None


def action_extras(game: Game, entries: Sequence[Entry]) -> dict[str, dict[str, Any]]:
    """By action, judged from its cheapest legal entry."""
    samples: dict[str, Entry] = {}
    for entry in sorted(entries, key=lambda one: (not one.quote.ok, sum(one.quote.price.values()))):
        samples.setdefault(entry.order.action, entry)
    trials = {
        id: _trials(game, entry.order) if entry.quote.ok and not entry.first else {}
        for id, entry in samples.items()
    }
    quoted = iter(quote_drafts(game, [order for tried in trials.values() for order in tried.values()]))
    return {
        id: _extras(game, samples[id], {key: (order, next(quoted).quote) for key, order in tried.items()})
        for id, tried in trials.items()
    }


def untried(game: Game, action: type[Action]) -> dict[str, Any]:
    """For an action with no entry, whose form can still take a bid."""
    return {"bids": [game.ruleset.resource(id).unit for id in biddable(game, action)]}


def _trials(game: Game, order: Order) -> dict[tuple[str, str], Order]:
    action = game.actions[order.action]
    trials = {("bid", id): replace(order, bid={id: Decimal(1)}) for id in biddable(game, action)}
    if action.kind != "free":
        for id in agents(game, order.regent):
            trials["agent", name_of(game.world, "characters", id)] = replace(order, agent=id)
    if game.ruleset.is_realm_action(action):
        trials["realm", ""] = replace(order, realm=True)
    for name, param in action.params().items():
        value = order.args.get(name, action.defaults().get(name))
        if isinstance(param, Amount) and value is not None and not param.hidden:
            trials["more", name] = replace(order, args={**order.args, name: int(Decimal(value)) + 1})
        elif isinstance(param, Money):
            first = game.ruleset.resources[0].id
            more = {first: int(Decimal((value or {}).get(first, 0))) + 1}
            trials["more", name] = replace(order, args={**order.args, name: more})
    return trials


def _extras(game: Game, sample: Entry, tried: dict[tuple[str, str], tuple[Order, Quote]]) -> dict[str, Any]:
    base, action = sample.quote, game.action_of(sample.order)
    if not base.ok:
        return untried(game, type(action))
    extras: dict[str, Any] = {"bids": [], "agents": [], "grows": {}}
    for (what, name), (order, quote) in tried.items():
        added = total(quote.price, times(base.price, -1))
        if what == "bid" and (quote.ok or added):
            extras["bids"].append(game.ruleset.resource(name).unit)
        elif what == "agent" and quote.ok:
            extras["agents"].append((name, draws_of(game, order)))
        elif what == "realm" and quote.ok:
            extras["realm"] = draws_of(game, order)
        elif what == "more" and quote.price and added:
            is_count = order.args[name] == 2 and added == base.price and not sample.asks
            extras["grows"][name] = "times" if is_count else in_order(game, added)
    with suppress(Refusal):
        extras["joins"] = action.joins(game, sample.order, [action])
    return extras


def backings(game: Game, entries: Sequence[Entry]) -> dict[int, tuple[tuple[str, int], ...]]:
    """By the entry's index: each of the regent's own sources that helps, and by how many steps of a bid."""
    by_action: defaultdict[type[Action], list[tuple[int, list[str]]]] = defaultdict(list)
    for index, (order, quote, place, *_) in enumerate(entries):
        if quote.ok and quote.check and place and (sources := _sources(game, order.regent, place)):
            by_action[game.actions[order.action]].append((index, sources))
    found = _backed(game, entries, [one for some in by_action.values() for one in some[:_BACKING_TRIALS]])
    backed = {game.actions[entries[index].order.action] for index in found}
    rest = [one for action, some in by_action.items() if action in backed for one in some[_BACKING_TRIALS:]]
    return found | _backed(game, entries, rest)


def _sources(game: Game, regent: int, place: int) -> list[str]:
    held = {
        one.type for one in game.world.holdings.by("province", place) if one.regent == regent and one.level
    }
    return sorted(held) + ["province"] * (game.world.provinces[place].ruler == regent)


def _backed(
    game: Game, entries: Sequence[Entry], wanted: list[tuple[int, list[str]]]
) -> dict[int, tuple[tuple[str, int], ...]]:
    trials = [(index, source) for index, sources in wanted for source in sources]
    drafts = [replace(entries[index].order, backing=(source,)) for index, source in trials]
    found: dict[int, tuple[tuple[str, int], ...]] = {}
    for (index, source), (_, quote) in zip(trials, quote_drafts(game, drafts), strict=True):
        base = entries[index].quote.check
        if (
            quote.ok
            and quote.check
            and base
            and (steps := (quote.check.bonus - base.bonus) // base.per_bid) > 0
        ):
            found[index] = (*found.get(index, ()), (source, steps))
    return found
