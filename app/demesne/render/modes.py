"""Map modes: what colour each province takes, and the legend that explains it."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from demesne.engine import HOLDING_TYPES, Choice, Field, Game
from demesne.engine.agreements import agreements
from demesne.engine.records import fields_of, shown_level, value_of
from demesne.engine.view import View
from demesne.model import Holding, Province, Refusal, World
from demesne.model.names import fold, listed
from demesne.model.snapshot import opening_world
from demesne.render.colours import mix, regent_colours

_RISING = ("#f6efc9", "#d5e3a4", "#a2c885", "#6aa876", "#3f8553")
_BAD_TO_GOOD = ("#cf6a45", "#f0b67f", "#f3ecd0", "#c2b6dc", "#8a78bd")
_LEGEND_ROWS = 12
_RELATIONS = {
    "Own": "#e8c14a",
    "At war": "#c2412d",
    "Liege": "#7d62b8",
    "Vassals": "#f1e09a",
    "Allies": "#4f9a62",
    "Other agreements": "#b9d8a4",
}
_CHANGES = {
    "Changed hands": "#c2412d",
    "Occupied or freed": "#7d62b8",
    "Holdings changed hands or were contested": "#eda062",
    "Grew": "#6aa876",
    "Declined": "#9c8b78",
}
_SCALES = ("level", "loyalty", "prosperity")


@dataclass(frozen=True)
class Colouring:
    title: str
    fills: Mapping[int, str]
    """Provinces that are left out show as bare land."""
    legend: list[tuple[str, str]]
    """Colours and what they mean."""
    captions: Mapping[int, str] = field(default_factory=dict)
    """What to print under a province's name in place of its holdings."""
    shows_realms: bool = False
    """Whether the colours are a light wash over the terrain, with the realms' edges and names."""
    shows_terrain: bool = False
    is_outlined: bool = False
    """Whether a line runs round all the coloured provinces."""


@dataclass(frozen=True)
class MapMode:
    id: str
    name: str
    paint: Callable[[Game, int | None], Colouring] | None
    """Given the regent whom the GM is acting for. With none, it compares the game with a turn ago."""

    def colour(self, game: Game, regent: int | None, whole: Game | None = None) -> Colouring:
        """`whole` is the GM's game, if `game` is a view: only that has the earlier turns."""
        return self.paint(game, regent) if self.paint else _changes(game, _a_turn_ago(game, whole or game))


def map_modes(game: Game) -> list[MapMode]:
    fields, types = fields_of(game, Province), game.figures[HOLDING_TYPES]
    modes = [MapMode("political", "Political", _political), MapMode("terrain", "Terrain", _terrain)]
    modes += [MapMode(n, fields[n].param.label, partial(_scale, fields[n])) for n in _SCALES if n in fields]
    modes += [MapMode(key, f"{row.name} holdings", partial(_holdings, key)) for key, row in types.items()]
    if types:
        modes.append(MapMode("influence", "Regent's influence", _influence))
    return [
        *modes,
        MapMode("income", "Income", _income),
        MapMode("relations", "Relations", _relations),
        MapMode("changes", "Last turn's changes", None),
    ]


def find_mode(game: Game, id: str) -> MapMode:
    modes = {mode.id: mode for mode in map_modes(game)}
    if fold(id) not in modes:
        raise Refusal(f'There is no map mode "{id}". Choose from {listed(modes, "or")}.')
    return modes[fold(id)]


def _land(game: Game) -> list[Province]:
    return [province for province in game.world.provinces if province.terrain and not province.sea]


def _by_regent(game: Game, title: str, owners: Mapping[int, int]) -> Colouring:
    colours, sizes = regent_colours(game.world), Counter(owners.values())
    legend = [(colours[regent], game.regent_name(regent)) for regent, _ in sizes.most_common(_LEGEND_ROWS)]
    if len(sizes) > _LEGEND_ROWS:
        legend[-1] = ("", f"and {len(sizes) - _LEGEND_ROWS + 1} more")
    return Colouring(title, {province: colours[regent] for province, regent in owners.items()}, legend)


def _political(game: Game, _: int | None) -> Colouring:
    owners = {province.id: province.ruler for province in _land(game) if province.ruler}
    return replace(_by_regent(game, "Realms", owners), shows_realms=True)


def _terrain(game: Game, _: int | None) -> Colouring:
    terrains = {province.id: game.terrain(province) for province in _land(game)}
    legend = sorted({(terrain.colour, terrain.name) for terrain in terrains.values()}, key=lambda row: row[1])
    fills = {id: terrain.colour for id, terrain in terrains.items()}
    return Colouring(
        "Terrain", fills, legend, {id: terrain.name for id, terrain in terrains.items()}, shows_terrain=True
    )


def _scale(scale: Field, game: Game, _: int | None) -> Colouring:
    values = {province.id: value_of(game, province, scale.name) for province in _land(game)}
    ramp = _RISING if scale.name == "level" else _BAD_TO_GOOD
    if not isinstance(scale.param, Choice):
        return _graded(
            scale.param.label, values, ramp, middle=None if ramp is _RISING else scale.default or 0
        )
    steps = sorted(scale.param.values(game))
    colours = {step: _along(ramp, index / max(len(steps) - 1, 1)) for index, step in enumerate(steps)}
    names = {step: scale.param.show(game, step) for step in steps}
    known = {id: value for id, value in values.items() if value in colours}
    return Colouring(
        scale.param.label,
        {id: colours[value] for id, value in known.items()},
        [(colours[step], names[step]) for step in reversed(steps)],
        {id: names[value] for id, value in known.items()},
    )


def largest_holding(game: Game, province: int, type: str) -> Holding | None:
    here = (one for one in game.world.holdings.by("province", province) if one.type == type)
    return max(here, key=lambda one: (one.level, one.id), default=None)


def _holdings(type: str, game: Game, _: int | None) -> Colouring:
    held = sorted(game.world.holdings.by("type", type), key=lambda holding: holding.level)
    places = dict.fromkeys(holding.province for holding in held)
    largest = {id: holding for id in places if (holding := largest_holding(game, id, type))}
    title = f"Largest {game.figures[HOLDING_TYPES][type].name.lower()} holding"
    colouring = _by_regent(game, title, {id: holding.regent for id, holding in largest.items()})
    captions = {province.id: "" for province in _land(game)}
    captions |= {id: f"{shown_level(game, h)} {game.regent_name(h.regent)}" for id, h in largest.items()}
    return Colouring(title, colouring.fills, colouring.legend, captions)


def _influence(game: Game, regent: int | None) -> Colouring:
    if regent not in game.world.regents or regent is None:
        return Colouring("Choose a regent", {}, [])
    levels = Counter({province.id: province.level for province in game.world.provinces.by("ruler", regent)})
    for holding in game.world.holdings.by("regent", regent):
        levels[holding.province] += holding.level
    colouring = _graded(f"Levels held by {game.regent_name(regent)}", levels, _RISING[1:])
    return Colouring(
        colouring.title,
        colouring.fills,
        colouring.legend,
        {p.id: "" for p in _land(game)} | dict(colouring.captions),
    )


def _income(game: Game, _: int | None) -> Colouring:
    values = {
        province.id: round(float(game.ruleset.province_income(game, province)), 1) for province in _land(game)
    }
    return _graded(f"Expected {game.ruleset.resources[0].unit} a turn", values, _RISING)


def _relations(game: Game, regent: int | None) -> Colouring:
    if regent not in game.world.regents or regent is None:
        return Colouring("Choose a regent", {}, [])
    ties = {
        id: "Other agreements"
        for one in agreements(game, regent)
        if one.status == "active"
        for id in one.parties
    }
    ties |= {id: "Allies" for pair in pairs(game, "alliance") if regent in pair for id in pair}
    ties |= {vassal.id: "Vassals" for vassal in game.world.regents.by("liege", regent)}
    ties |= {game.world.regents[regent].liege or 0: "Liege"}
    ties |= {id: "At war" for pair in pairs(game, "war") if regent in pair for id in pair}
    ties[regent] = "Own"
    kinds = {province.id: ties[province.ruler] for province in _land(game) if province.ruler in ties}
    return _by_kind(f"Relations of {game.regent_name(regent)}", kinds, _RELATIONS)


def pairs(game: Game, relation: str) -> set[frozenset[int]]:
    """The regents who are known to be at war, or allied."""
    kinds = (kind for kind in game.ruleset.effects if kind.relation == relation)
    return {frozenset(effect.mentions("regents")) for kind in kinds for effect in kind.all(game)}


def _a_turn_ago(game: Game, whole: Game) -> World | None:
    last = whole.turn - 1
    past = opening_world(whole.world, last) if last in whole.world.annals else None
    return View(Game(past, game.ruleset), game.viewer).world if past and isinstance(game, View) else past


def _changes(game: Game, before: World | None) -> Colouring:
    if before is None:
        return Colouring("No turn has been played", {}, [("", "Nothing has changed")])
    return _by_kind("Since the start of last turn", changed_provinces(before, game.world), _CHANGES)


def changed_provinces(before: World, after: World) -> dict[int, str]:
    """Each with the weightiest way in which it has changed."""

    def facts(world: World, province: Province) -> tuple[object, object, object, list[int]]:
        holdings = sorted(world.holdings.by("province", province.id), key=lambda one: (one.regent, one.type))
        levels = [province.level, province.castle, province.loyalty, province.prosperity]
        holders = [(one.regent, one.type, one.contested) for one in holdings]
        return province.ruler, province.occupier, holders, levels + [one.level for one in holdings]

    changed, (*kinds, grew, declined) = dict[int, str](), _CHANGES
    for province in after.provinces:
        earlier = before.provinces.get(province.id)
        if earlier is None or (then := facts(before, earlier)) == (now := facts(after, province)):
            changed |= {} if earlier else {province.id: kinds[0]}
            continue
        differing = (kind for kind, one, other in zip(kinds, then, now, strict=False) if one != other)
        changed[province.id] = next(differing, grew if sum(now[3]) >= sum(then[3]) else declined)
    return changed


def _by_kind(title: str, kinds: Mapping[int, str], colours: Mapping[str, str]) -> Colouring:
    present = set(kinds.values())
    legend = [(colour, kind) for kind, colour in colours.items() if kind in present]
    return Colouring(title, {id: colours[kind] for id, kind in kinds.items()}, legend or [("", "None")])


def _graded(
    title: str, values: Mapping[int, float], ramp: tuple[str, ...], middle: float | None = None
) -> Colouring:
    present = sorted(set(values.values()))
    if not present:
        return Colouring(title, {}, [])
    low, high = min(present[0], 0), max(present[-1], 1)
    if middle is not None:
        reach = max(middle - present[0], present[-1] - middle, 2)
        low, high = middle - reach, middle + reach
    colours = {value: _along(ramp, (value - low) / (high - low)) for value in present}
    shown = present[:: -1 - (len(present) - 1) // 7]
    return Colouring(
        title,
        {id: colours[value] for id, value in values.items()},
        [(colours[value], f"{value:g}") for value in shown],
        {id: f"{value:g}" for id, value in values.items()},
    )


def _along(ramp: tuple[str, ...], share: float) -> str:
    index = min(int(share * (len(ramp) - 1)), len(ramp) - 2)
    return mix(ramp[index], ramp[index + 1], share * (len(ramp) - 1) - index)
