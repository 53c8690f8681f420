"""Which orders a regent's page is given quotes for, since it cannot work any out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from demesne.engine import Action, ActiveEffect, Game, Offer, Quote, Ref, Spot
from demesne.engine.drafts import answers_to, missing, preludes
from demesne.engine.params import Amount, Money, Param, Text
from demesne.engine.planning import enqueue, quote_drafts
from demesne.engine.troops import ARMY, Troops, as_selection
from demesne.engine.wording import write_order
from demesne.model import Order
from demesne.reports.readership import Readership
from demesne.reports.surroundings import Surroundings, bordering

SAMPLE_TEXT = "Something"
"""Stands for what the player will type."""
_LARGE_MAP = 300
_CLICKS = ("regent", "units", "border", "province")
_DECLARE_WAR = "declare_war"


class _Reach(NamedTuple):
    """How many of each are quoted. The page's forms can write orders for the rest."""

    drafts: int
    """Of those that are listed under a province."""
    choices: int
    """Of one action at one spot."""
    armies: int
    regents: int
    targets: int
    long_lists: int
    """The provinces of other rulers in which every kind of troops, say, is quoted."""
    ways: int
    """The provinces of a large map from which roads are planned, as each takes a search of all of it."""


_REACH = {
    "player": _Reach(drafts=4000, choices=60, armies=40, regents=12, targets=18, long_lists=3, ways=12),
    "unknown": _Reach(drafts=36, choices=4, armies=1, regents=0, targets=0, long_lists=0, ways=0),
    "steward": _Reach(drafts=0, choices=4, armies=0, regents=0, targets=0, long_lists=0, ways=0),
}
_LONG_LIST = 12


class Entry(NamedTuple):
    order: Order
    quote: Quote
    place: int | None
    """The province under which it is listed."""
    asks: tuple[str, ...]
    """The parameters whose values are only samples."""
    first: Order | None = None
    """The declaration of war that it is quoted after, and is given with."""
    answers: int | None = None
    """The offer or event that it answers."""


class _Group(NamedTuple):
    """Drafts of one action at one spot."""

    place: int | None
    drafts: list[tuple[Order, tuple[str, ...]]]
    answers: int | None = None


def quoted_entries(game: Game, regent: int, around: Surroundings, readership: Readership) -> list[Entry]:
    """Where the first and last of a list are refused for one reason, that is all that is said of it."""
    reach, groups = _REACH[readership], list[_Group]()
    room = reach.drafts
    for group in _Drafter(game, regent, around, reach).groups():
        groups += [group] if group.drafts else []
        if (room := room - len(group.drafts) * bool(group.place)) < 0:
            break
    ends = _quoted(game, [one._replace(drafts=[*one.drafts[:1], *one.drafts[1:][-1:]]) for one in groups])
    between = [
        group._replace(drafts=[] if _is_hopeless(game, its) else group.drafts[1:-1])
        for group, its in zip(groups, ends, strict=True)
    ]
    quoted = zip(ends, _quoted(game, between), strict=True)
    return _with_declarations(game, [one for its, more in quoted for one in (its[0], *more, *its[1:])])


def _quoted(game: Game, groups: list[_Group]) -> list[list[Entry]]:
    quoted = iter(quote_drafts(game, [order for group in groups for order, _ in group.drafts]))
    return [
        [
            Entry(order, next(quoted).quote, group.place, asks, answers=group.answers)
            for order, asks in group.drafts
        ]
        for group in groups
    ]


def _with_declarations(game: Game, entries: list[Entry]) -> list[Entry]:
    """An attack that lacks only a declaration of war is quoted after one, which gets an entry too."""
    waiting = defaultdict(list)
    for index, entry in enumerate(entries):
        if not entry.quote.ok and (first := _declaration(game, entry.order)):
            waiting[write_order(game, first)].append((index, first))
    for some in waiting.values():
        first = some[0][1]
        with game.world.trial():
            terms = enqueue(game, first).quote
            quoted = quote_drafts(game, [entries[index].order for index, _ in some] if terms.ok else [])
        for (index, _), (_, quote) in zip(some, quoted, strict=False):
            entries[index] = entries[index]._replace(quote=quote, first=first)
        if not any(entry.order == first for entry in entries):
            entries.append(Entry(first, terms, None, ()))
    return entries


def _declaration(game: Game, order: Order) -> Order | None:
    action, invasion = game.actions[order.action], game.ruleset.invasion
    if invasion and action.id == invasion.id and _DECLARE_WAR in game.actions:
        target = game.world.provinces[order.args["to"]]
        if (enemy := target.occupier or target.ruler) not in (None, order.regent):
            return Order(regent=order.regent, action=_DECLARE_WAR, args={"enemy": enemy})
    return next(iter(preludes(game, order)), None) if action.prelude is not Action.prelude else None


def _is_hopeless(game: Game, ends: list[Entry]) -> bool:
    """Never so of a list of places or regents, each of which is refused for what it is."""
    first, last = ends[0], ends[-1]
    if first.quote.ok or first.quote.price or first.quote.refusals != last.quote.refusals:
        return False
    params = game.actions[first.order.action].params()
    return not any(
        isinstance(params[name], Ref)
        for name, value in first.order.args.items()
        if last.order.args.get(name) != value
    )


class _Drafter:
    def __init__(self, game: Game, regent: int, around: Surroundings, reach: _Reach) -> None:
        self._game, self._regent, self._reach = game, regent, reach
        world, (self._home, self._abroad, met) = game.world, around
        self._ruled = len(world.provinces.by("ruler", regent))
        self._regents = list(dict.fromkeys([*met, *sorted(world.regents.ids - {regent})]))

    def groups(self) -> Iterator[_Group]:
        """The most wanted first."""
        game, regent, actions = self._game, self._regent, self._game.actions.values()
        offers = [offer for offer in Offer.all(game) if regent in (offer.regent, *offer.awaited)]
        troubles = ActiveEffect.answering(game, "foretell", [regent])
        answers = [
            (one.id, order) for one in (*offers, *troubles) for order in answers_to(game, regent, one.id)
        ]
        for id, order in answers:
            yield self._group(game.actions[order.action], None, [order.args])._replace(answers=id)
        if not self._reach.drafts:
            return
        by_click = {on: [one for one in actions if one.on == on] for on in _CLICKS}
        for action in by_click["regent"] if self._reach.regents else ():
            given = [order.args for _, order in answers if order.action == action.id]
            yield self._group(
                action, None, (one for one in action.offers(game, regent, None) if one not in given)
            )
        for spot in self._armies():
            yield from (self._group(a, spot, a.offers(game, regent, spot)) for a in by_click["units"])
        for rank, id in enumerate((*self._home, *self._abroad)):
            yield from (self._at(action, Spot(id), rank) for action in by_click["province"])
            for other in game.world.neighbours(id) if rank < len(self._home) else ():
                if game.world.border(id, other).needs_bridge and (other not in self._home or id < other):
                    yield from (self._at(action, Spot(id, other), rank) for action in by_click["border"])

    def _at(self, action: type[Action], spot: Spot, rank: int) -> _Group:
        reach, game, is_abroad = self._reach, self._game, rank >= len(self._home)
        if "path" in action.params() and rank >= reach.ways and len(game.world.provinces) > _LARGE_MAP:
            return _Group(spot.province, [])
        offers = list(action.offers(game, self._regent, spot))
        province = game.world.provinces[spot.province]
        is_ruled = self._regent in (province.ruler, province.occupier)
        if (
            len(offers) > _LONG_LIST
            and not is_ruled
            and (is_abroad or rank >= self._ruled + reach.long_lists)
        ):
            return _Group(spot.province, [])
        return self._group(
            action, spot, (args for args in offers if not (is_abroad and missing(action, args)))
        )

    def _armies(self) -> Iterator[Spot]:
        armies = defaultdict(list)
        for unit in sorted(self._game.world.units.by("regent", self._regent), key=lambda unit: unit.id):
            armies[unit.province, unit.ship, unit.traits.get(ARMY)].append(unit.id)
        for (id, *_), units in sorted(armies.items(), key=lambda army: -len(army[1]))[: self._reach.armies]:
            yield Spot(id, units=tuple(units))

    def _group(self, action: type[Action], spot: Spot | None, offers: Iterable[dict[str, Any]]) -> _Group:
        drafts = []
        completed = (one for args in offers for one in self._completed(action, spot, args, ()))
        is_march = spot is not None and bool(spot.units)
        for whole, asks in islice(completed, None if is_march else self._reach.choices):
            names = [name for name, p in action.params().items() if isinstance(p, Troops)] if is_march else []
            ids = whole.get(names[0]) if names else None
            is_troops = ids and not self._game.world.units[ids[0]].ship
            troops = as_selection(self._game, self._regent, ids) if ids and is_troops else None
            drafts.append((Order(regent=self._regent, action=action.id, args=whole, troops=troops), asks))
        return _Group(spot.province if spot else None, drafts)

    def _completed(
        self, action: type[Action], spot: Spot | None, args: dict[str, Any], asks: tuple[str, ...]
    ) -> Iterator[tuple[dict[str, Any], tuple[str, ...]]]:
        if not (absent := missing(action, args)):
            yield args, asks
            return
        name, param = absent[0], action.params()[absent[0]]
        if (sample := self._sample(param)) is not None:
            sample = action.in_force(self._game, self._regent, args).get(name) or sample
            yield from self._completed(action, spot, {**args, name: sample}, (*asks, name))
            return
        # Two open choices would multiply, so the first of them gets one value.
        is_last = all(self._sample(action.params()[other]) for other in absent[1:])
        for value in self._candidates(param, spot, args)[: None if is_last else 1]:
            chosen = [value] if getattr(param, "many", False) else value
            yield from self._completed(action, spot, {**args, name: chosen}, asks)

    def _sample(self, param: Param) -> Any:
        match param:
            case Text():
                return SAMPLE_TEXT
            case Amount():
                return max(param.low, 1)
            case Money():
                return {self._game.ruleset.resources[0].id: 1}
        return None

    def _candidates(self, param: Param, spot: Spot | None, args: dict[str, Any]) -> list[Any]:
        table, game = param.table if isinstance(param, Ref) else "", self._game
        if table == "provinces" and not param.among:
            if spot is None:
                return self._home[:1]
            near = bordering(game, [spot.province])
            farther = bordering(game, [spot.province, *near]) if spot.units else []
            farther.sort(key=lambda id: (game.world.provinces[id].sea, id not in self._home))
            return [*near, *farther[: max(self._reach.targets - len(near), 0)]]
        values = param.offered(game, self._regent, args)
        if table == "regents":
            allowed = set(values)
            return list(islice((id for id in self._regents if id in allowed), self._reach.regents))
        return values[:_LONG_LIST]
