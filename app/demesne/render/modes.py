"""Map modes: what colour each province takes, and the legend that explains it."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from demesne.engine import HOLDING_TYPES, Choice, Field, Game
from demesne.engine.records import fields_of, shown_level, value_of
from demesne.model import Holding, Province, Refusal
from demesne.model.names import fold, listed
from demesne.render.style import mix, regent_colours

_RISING = ("#f6efc9", "#c9dfb0", "#8cc5ac", "#63afbd", "#6b93c4")
_BAD_TO_GOOD = ("#cf6a45", "#f0b67f", "#f3ecd0", "#a5c8de", "#5c90c4")
_LEGEND_ROWS = 12
_SCALES = ("level", "loyalty", "prosperity")


@dataclass(frozen=True)
class Colouring:
    title: str
    fills: Mapping[int, str]
    """Provinces that are left out show as bare land."""
    legend: list[tuple[str, str]]
    """Colours and what they mean."""
    captions: Mapping[int, str] = field(default_factory=dict)
    """What to print under a province's name in place of its level."""


@dataclass(frozen=True)
class MapMode:
    id: str
    name: str
    colour: Callable[[Game, int | None], Colouring]
    """Given the regent whom the GM is acting for."""


def map_modes(game: Game) -> list[MapMode]:
    fields, types = fields_of(game, Province), game.figures[HOLDING_TYPES]
    modes = [MapMode("political", "Political", _political), MapMode("terrain", "Terrain", _terrain)]
    modes += [MapMode(n, fields[n].param.label, partial(_scale, fields[n])) for n in _SCALES if n in fields]
    modes += [MapMode(key, f"{row.name} holdings", partial(_holdings, key)) for key, row in types.items()]
    if types:
        modes.append(MapMode("influence", "Regent's influence", _influence))
    return [*modes, MapMode("income", "Income", _income)]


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
    return _by_regent(
        game, "Realms", {province.id: province.ruler for province in _land(game) if province.ruler}
    )


def _terrain(game: Game, _: int | None) -> Colouring:
    terrains = {province.id: game.terrain(province) for province in _land(game)}
    legend = sorted({(terrain.colour, terrain.name) for terrain in terrains.values()}, key=lambda row: row[1])
    fills = {id: terrain.colour for id, terrain in terrains.items()}
    return Colouring("Terrain", fills, legend, {id: terrain.name for id, terrain in terrains.items()})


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


def _holdings(type: str, game: Game, _: int | None) -> Colouring:
    largest: dict[int, Holding] = {}
    for holding in sorted(game.world.holdings.by("type", type), key=lambda holding: holding.level):
        largest[holding.province] = holding
    title = f"Largest {game.figures[HOLDING_TYPES][type].name.lower()} holding"
    colouring = _by_regent(game, title, {id: holding.regent for id, holding in largest.items()})
    captions = {province.id: "" for province in _land(game)}
    captions |= {id: f"{game.regent_name(h.regent)} {shown_level(game, h)}" for id, h in largest.items()}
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
