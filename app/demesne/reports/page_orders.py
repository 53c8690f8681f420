"""All that a regent's page needs to build a turn's orders, made from that regent's view."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any, NamedTuple

from demesne.engine import Action, Game, Quote, total
from demesne.engine.checks import Check, Modifier
from demesne.engine.money import times
from demesne.engine.naming import name_of
from demesne.engine.planning import committed, queued
from demesne.engine.slots import Slots
from demesne.engine.troops import ARMY, describe_troops
from demesne.engine.wording import BRANCHES, words_of, write_order
from demesne.model import Amounts, Order, Refusal
from demesne.reports.document import Report
from demesne.reports.next_turn import to_spend
from demesne.reports.page_drafts import Entry, quoted_entries
from demesne.reports.page_extras import action_extras, backings, draws_of, in_order, untried
from demesne.reports.page_forms import Forms, Numbered
from demesne.reports.surroundings import surroundings

_HIGHEST_BID = 60
_HERE = "\ue000"
"""Stands for the name of an entry's province, so that many entries share a refusal."""
_MOST_REGENTS = 300


class PageOrders(NamedTuple):
    data: dict[str, Any]
    topics: dict[int, int]
    """For each effect that orders can answer, its place in the data. Its id would count others' secrets."""
    entries: list[Entry]


def page_orders(report: Report, provinces: Collection[int], spellings: dict[int, str]) -> PageOrders | None:
    game, world, regent = report.game, report.game.world, report.regent
    if regent is None:
        return None
    around = surroundings(game, regent)
    entries = [
        one
        for one in quoted_entries(game, regent, around, report.readership)
        if one.quote.ok or _is_whole(game, one.order)
    ]
    forms, extras, table = Forms(game, regent, around.home), action_extras(game, entries), _Table(game)
    backed, numbers = backings(game, entries), {id: number for number, id in enumerate(game.actions)}
    rows = [
        [numbers[entry.order.action], *table.row(entry, backed.get(index, ()))]
        for index, entry in enumerate(entries)
    ]
    topics = defaultdict(list)
    for index, entry in enumerate(entries):
        if entry.answers:
            topics[entry.answers].append(index)
    slots = Slots(game, regent, game.world.orders.by("regent", regent))
    data = {
        "heading": f"Regent: {name_of(world, 'regents', regent)}",
        "subject": f"Orders: {report.subject}",
        "units": [resource.unit for resource in game.ruleset.resources],
        "funds": in_order(game, _funds(game, regent)),
        "pools": {id: (p.name, slots.left_this_turn(p), p.shown) for id, p in slots.pools.items()},
        "troops": list(_troops(game, regent)),
        "forms": [
            _form(forms, one, (extras.get(one.id) or untried(game, one)) | _usual_cost(game, one))
            for one in game.actions.values()
        ],
        "conditions": [forms.of(kind) for kind in game.ruleset.conditions],
        "provinceWords": spellings,
        "regents": _regent_names(game, regent, around.regents, provinces),
        "me": name_of(world, "regents", regent),
        "met": [name_of(world, "regents", id) for id in around.regents],
        "home": around.home,
        "abroad": around.abroad,
        "isFullyQuoted": report.readership == "player",
        "branches": BRANCHES,
        "choices": list(forms.choices),
        "entries": rows,
        "shared": list(table.shared),
        "topics": list(topics.values()),
    }
    return PageOrders(data, {id: number for number, id in enumerate(topics)}, entries)


def is_blind(game: Game, entry: Entry) -> bool:
    """Whether the odds of an order against a holding rest on a level that the regent does not know."""
    owners = game.action_of(entry.order).named("regents") if entry.quote.check else ()
    there = game.world.holdings.by("province", entry.place) if owners else ()
    return any(one.regent in owners and not game.knows(one, "level") for one in there)


class _Table:
    """Entries as rows of numbers, which stand for words, quotes and other things that many share."""

    def __init__(self, game: Game) -> None:
        self._game, self.shared = game, Numbered[Hashable]()
        self._ladders: dict[object, int] = {}

    def row(self, entry: Entry, backing: tuple[tuple[str, int], ...]) -> list[Any]:
        game, shared, (order, quote, place, asks, first, _) = self._game, self.shared, entry
        action = game.action_of(order)
        words, given = words_of(game, action, order.troops)
        refusal, price = " ".join(quote.refusals), shared[in_order(game, quote.price)]
        terms = (
            price,
            shared[in_order(game, quote.committed)] if quote.later else price,
            self._ladder(quote),
            shared[draws_of(game, order) or ((),)],
            shared[refusal.replace(game.province_name(place), _HERE) if place and refusal else refusal],
            shared[tuple(self._workings(quote))],
            shared[backing],
            shared[write_order(game, first) if first else ""],
            shared[is_blind(game, entry)],
        )
        values = [shared[words[name] if name in given else ""] for name in _shown(type(action))]
        units = tuple(action.named("units"))
        return [place or 0, shared[(*terms, shared[asks], shared[units])], *values]

    def _workings(self, quote: Quote) -> Iterator[str]:
        if quote.later:
            yield f"{self._game.money(quote.later)} is paid by instalments."
        if check := quote.check:
            yield " · ".join([check.describe_base(), *map(str, check.modifiers)])
        yield from quote.notes

    def _ladder(self, quote: Quote) -> int:
        """The percentage with a bid of 0, 1, 2 and so on, until it rises no more."""
        if quote.check is None:
            return self.shared[(round(quote.odds * 100),) if quote.odds < 1 else ()]
        bare = replace(quote.check, modifiers=()) if quote.check.modifiers else quote.check
        if (key := (bare, quote.check.bonus, quote.odds)) not in self._ladders:
            chances = _chances(bare, quote.check.bonus)
            self._ladders[key] = self.shared[tuple(round(one * quote.odds * 100) for one in chances)]
        return self._ladders[key]


def _chances(bare: Check, bonus: int) -> Iterator[float]:
    best = _chance(bare, bonus + _HIGHEST_BID * bare.per_bid)
    for bid in range(_HIGHEST_BID + 1):
        yield (chance := _chance(bare, bonus + bid * bare.per_bid))
        if chance == best:
            return


@lru_cache(maxsize=4096)
def _chance(bare: Check, bonus: int) -> float:
    return bare.plus(Modifier("", bonus)).chance


@cache
def _shown(action: type[Action]) -> list[str]:
    return [name for name, param in action.params().items() if not param.hidden]


def _is_whole(game: Game, order: Order) -> bool:
    try:
        game.action_of(order).check(game)
    except Refusal:
        return False
    return True


def _form(forms: Forms, action: type[Action], extras: dict[str, Any]) -> dict[str, Any]:
    """Without what is empty. Its help is on the page already."""
    about = {"group": action.group, "on": action.on, "rounds": action.rounds, "isFree": action.kind == "free"}
    form = forms.of(action) | about | forms.in_force(action) | extras
    return {key: value for key, value in form.items() if value or key == "fields"}


def _usual_cost(game: Game, action: type[Action]) -> dict[str, Any]:
    """For a choice that has no quote."""
    return {"cost": in_order(game, cost)} if (cost := game.terms(action).cost) else {}


def _funds(game: Game, regent: int) -> Amounts:
    promised = committed(game, regent) if queued(game, regent) else {}
    return total(to_spend(game, regent), times(promised, -1))


def _regent_names(game: Game, regent: int, met: list[int], provinces: Collection[int]) -> list[str]:
    """The others. Of very many, those who are met or who rule on the page's map."""
    ids = sorted(game.world.regents.ids)
    if len(ids) > _MOST_REGENTS:
        ids = sorted(filter(None, {*met, *(game.world.provinces[id].ruler for id in provinces)}))
    return [name_of(game.world, "regents", id) for id in ids if id != regent]


def _troops(game: Game, regent: int) -> Iterator[tuple[int, int, str]]:
    for unit in sorted(game.world.units.by("regent", regent), key=lambda unit: (unit.province, unit.id)):
        kind = describe_troops(game, [unit]).removeprefix("1 ")
        facts = filter(None, [kind, unit.name, unit.traits.get(ARMY), game.province_name(unit.province)])
        yield unit.id, unit.province, f"{unit.id}: {', '.join(map(str, facts))}"
