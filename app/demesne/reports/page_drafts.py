"""Which orders a regent's page is given quotes for, since it cannot work any out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from demesne.engine import Action, ActiveEffect, Game, Offer, Quote, Ref, Spot
from demesne.engine.drafts import missing, preludes
from demesne.engine.params import Amount, Money, Param, Text
from demesne.engine.planning import enqueue, quote_drafts
from demesne.engine.troops import ARMY, Troops, as_selection
from demesne.engine.wording import write_order
from demesne.model import Order
from demesne.reports.possessions import domain_of

SAMPLE_TEXT = "Something"
"""Stands for what the player will type."""
_FEW = 4
"""An action with more entries than this in a province is quoted only where the regent has something."""
_MOST_CHOICES = 12
_LARGE_MAP = 300
_DECLARE_WAR = "declare_war"


class _Reach(NamedTuple):
    """How many of each are quoted. The page's forms can write orders for the rest."""

    drafts: int
    abroad: int
    armies: int
    regents: int
    targets: int
    long_lists: int
    """The provinces in which every kind of troops, say, is quoted."""
    ways: int
    """The provinces of a large map from which roads are planned, as each takes a search of all of it."""


_PLAYED = _Reach(drafts=1800, abroad=60, armies=12, regents=10, targets=18, long_lists=12, ways=4)
_UNPLAYED = _Reach(drafts=110, abroad=4, armies=1, regents=1, targets=0, long_lists=1, ways=0)
"""A GM writes pages for a hundred regents a turn, and most have no player to read them."""


class Entry(NamedTuple):
    order: Order
    quote: Quote
    place: int | None
    """The province under which it is listed."""
    asks: tuple[str, ...]
    """The parameters whose values are only samples."""
    first: Order | None = None
    """The declaration of war that it is quoted after, and is given with."""


class _Group(NamedTuple):
    """Drafts of one action at one spot."""

    place: int | None
    drafts: list[tuple[Order, tuple[str, ...]]]


def quoted_entries(game: Game, regent: int) -> list[Entry]:
    """If a group's first two are refused for one reason, it is not about them, and the rest are left out."""
    ruler, groups = game.world.regents[regent], list[_Group]()
    reach = _PLAYED if ruler.player or ruler.email else _UNPLAYED
    room = reach.drafts
    for group in _Drafter(game, regent, reach).groups():
        groups += [group] if group.drafts else []
        if (room := room - len(group.drafts) * bool(group.place)) < 0:
            break
    found = _quoted(game, [group._replace(drafts=group.drafts[:2]) for group in groups])
    rest = [
        group._replace(drafts=[] if _is_hopeless(first) else group.drafts[2:])
        for group, first in zip(groups, found, strict=True)
    ]
    entries = [entry for one, more in zip(found, _quoted(game, rest), strict=True) for entry in (*one, *more)]
    return _with_declarations(game, entries)


def _quoted(game: Game, groups: list[_Group]) -> list[list[Entry]]:
    quoted = iter(quote_drafts(game, [order for group in groups for order, _ in group.drafts]))
    return [
        [Entry(order, next(quoted).quote, group.place, asks) for order, asks in group.drafts]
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


def _is_hopeless(entries: list[Entry]) -> bool:
    first = entries[0].quote
    return not (first.ok or first.price) and first.refusals == entries[-1].quote.refusals


class _Drafter:
    def __init__(self, game: Game, regent: int, reach: _Reach) -> None:
        self._game, self._regent, self._reach = game, regent, reach
        world = game.world
        stations = {unit.province for unit in world.units.by("regent", regent)}
        afoot = {getattr(effect, "province", None) for effect in ActiveEffect.all(game, regent=regent)}
        own = (domain_of(game, regent) | stations | afoot) & world.provinces.ids
        self._home = sorted(
            filter(None, own),
            key=lambda id: (
                id not in afoot and id not in stations,
                world.provinces[id].ruler != regent,
                -world.provinces[id].level,
                id,
            ),
        )
        self._abroad = self._around(self._home)
        met = [
            *(id for one in ActiveEffect.all(game, regent=regent) for id in sorted(one.mentions("regents"))),
            *(world.provinces[id].ruler for id in (*self._home, *self._abroad)),
            *(holding.regent for id in self._home for holding in world.holdings.by("province", id)),
            *sorted(world.regents.ids),
        ]
        self._regents = [id for id in dict.fromkeys(met) if id != regent and id in world.regents]

    def groups(self) -> Iterator[_Group]:
        game, regent, actions = self._game, self._regent, self._game.actions.values()
        offers = [offer.id for offer in Offer.all(game) if regent in (offer.regent, *offer.awaited)]
        for action in actions:
            answers = [args for id in offers for args in action.answers_to(game, regent, id)]
            yield from (self._group(action, None, [args]) for args in answers)
            if action.on == "regent":
                blank = [args for args in action.offers(game, regent, None) if args not in answers]
                yield self._group(action, None, blank)
        by_click = {on: [one for one in actions if one.on == on] for on in ("units", "border", "province")}
        for spot in self._armies():
            yield from (self._group(a, spot, a.offers(game, regent, spot)) for a in by_click["units"])
        for rank, id in enumerate(self._home):
            yield from (self._at_home(action, Spot(id), rank) for action in by_click["province"])
            for other in game.world.neighbours(id):
                if game.world.border(id, other).needs_bridge and (other not in self._home or id < other):
                    yield from (self._at_home(action, Spot(id, other), rank) for action in by_click["border"])
        for spot in map(Spot, self._abroad[: self._reach.abroad]):
            for action in by_click["province"]:
                if len(few := list(islice(action.offers(game, regent, spot), _FEW + 1))) <= _FEW:
                    yield self._group(action, spot, (args for args in few if not missing(action, args)))

    def _at_home(self, action: type[Action], spot: Spot, rank: int) -> _Group:
        reach, game = self._reach, self._game
        if "path" in action.params() and rank >= reach.ways and len(game.world.provinces) > _LARGE_MAP:
            return _Group(spot.province, [])
        offers = list(action.offers(game, self._regent, spot))
        is_left_out = rank >= reach.long_lists and len(offers) > 2 * _FEW
        return self._group(action, spot, [] if is_left_out else offers)

    def _armies(self) -> Iterator[Spot]:
        armies = defaultdict(list)
        for unit in sorted(self._game.world.units.by("regent", self._regent), key=lambda unit: unit.id):
            armies[unit.province, unit.ship, unit.traits.get(ARMY)].append(unit.id)
        for (id, *_), units in sorted(armies.items(), key=lambda army: -len(army[1]))[: self._reach.armies]:
            yield Spot(id, units=tuple(units))

    def _group(self, action: type[Action], spot: Spot | None, offers: Iterable[dict[str, Any]]) -> _Group:
        drafts = []
        for args in offers:
            for whole, asks in self._completed(action, spot, args, ()):
                names = [name for name, p in action.params().items() if isinstance(p, Troops)]
                ids = whole.get(names[0]) if names and spot and spot.units else None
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
            near = self._around([spot.province])
            farther = self._around([spot.province, *near]) if spot.units else []
            farther.sort(key=lambda id: (game.world.provinces[id].sea, id not in self._home))
            return [*near, *farther[: max(self._reach.targets - len(near), 0)]]
        values = param.offered(game, self._regent, args)
        if table == "regents":
            allowed = set(values)
            return [id for id in self._regents if id in allowed][: self._reach.regents]
        return values[:_MOST_CHOICES]

    def _around(self, provinces: list[int]) -> list[int]:
        near = (other for id in provinces for other in sorted(self._game.world.neighbours(id)))
        inside = set(provinces)
        return [id for id in dict.fromkeys(near) if id not in inside]
