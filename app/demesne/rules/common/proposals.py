"""A class, capital, bloodline and court that fit a domain, for a regent who has none."""

from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from math import ceil
from typing import Any

from demesne.engine import Game
from demesne.engine.assumptions import ARCHETYPE
from demesne.engine.records import fields_of
from demesne.model import Holding, Regent
from demesne.model.names import fold
from demesne.rules.common.court.succession import is_dead
from demesne.rules.common.economy.regency import CLASSES
from demesne.rules.common.economy.upkeep import surplus
from demesne.rules.common.populate import GRANDEST_COURT

Fit = Callable[[Game, Regent], Any]

_KINDRED = {
    "wizard": "archmage magician sorceress witch warlock necromancer enchanter enchantress illusionist",
    "priest": "priestess archpriest prelate bishop archbishop abbot abbess shaman cult cultist acolyte monk",
    "thief": "merchant trader guildmaster guildmistress smuggler bandit spy thug assassin pirate scout bard",
    "fighter": "knight warlord soldier general captain veteran chief chieftain",
}
"""Words that only suggest a class, and so count for less than holdings do."""
_BLOODLINE_STEP = 5
_STRONGEST_BLOODLINE = 100
_COURT_SHARE = 3


def proposer(**fits: Fit) -> Callable[[Game, Regent], dict[str, Any]]:
    """A ruleset's `propose`. After class and capital come its own fields, each seeing those before it."""

    def propose(game: Game, regent: Regent) -> dict[str, Any]:
        values: dict[str, Any] = {}
        if is_dead(regent):
            return values
        with game.world.trial():
            for name, fit in {"character_class": fitting_class, "capital": best_seat, **fits}.items():
                if not getattr(regent, name) and (value := fit(game, regent)):
                    values[name] = value
                    regent = game.world.update(regent, **{name: value})
        return values

    return propose


def fitting_class(game: Game, regent: Regent) -> str:
    """The class that the archetype names, unless it would collect nothing; or else the holdings' own."""
    classes, words = game.figures[CLASSES], set(fold(str(regent.traits.get(ARCHETYPE, ""))).split())
    levels = Counter[str]()
    for holding in _open_holdings(game, regent):
        levels[holding.type] += holding.level
    named = [
        key
        for key, row in classes.items()
        if any(set(fold(name).split()) <= words for name in (key, row.name, *row.aliases))
    ]
    rules_land = bool(game.world.provinces.by("ruler", regent.id))

    def earned(key: str) -> Decimal:
        return Decimal(sum(level * classes[key].regency.get(type, 0) for type, level in levels.items()))

    if fitting := [key for key in named if rules_land or earned(key)]:
        return max(fitting, key=earned)
    # Only the first class that is best at each type, or every king with one guild would be a ranger.
    masters = [max(classes, key=lambda key: classes[key].regency.get(type, 0)) for type in sorted(levels)]
    akin = [key for key, its in _KINDRED.items() if key in classes and not words.isdisjoint(its.split())]
    usual = str(fields_of(game, Regent)["character_class"].default)
    return max([*named, *akin, *masters], key=earned, default=usual)


def best_seat(game: Game, regent: Regent) -> int | None:
    """The greatest of their own provinces, or else the place of their greatest holding."""
    provinces = game.world.provinces
    if ruled := [province for province in provinces.by("ruler", regent.id) if not province.sea]:
        return max(ruled, key=lambda one: (one.occupier is None, one.level, one.castle, -one.id)).id
    held = [holding for holding in _open_holdings(game, regent) if not provinces[holding.province].sea]
    best = max(held, key=lambda one: (one.level, provinces[one.province].level, -one.province), default=None)
    return best.province if best else None


def bloodline_for(power_of: Callable[[Game, Regent], dict[str, Decimal]]) -> Fit:
    """One strong enough to collect all the domain's power, and no weaker than the usual one."""

    def fit(game: Game, regent: Regent) -> int:
        enough = ceil(sum(power_of(game, regent).values(), Decimal()) / _BLOODLINE_STEP) * _BLOODLINE_STEP
        return max(min(enough, _STRONGEST_BLOODLINE), int(fields_of(game, Regent)["bloodline"].default))

    return fit


def affordable_court(game: Game, regent: Regent) -> int:
    """A third of the surplus, and the least of courts wherever that can be paid for."""
    spare = surplus(game, regent)
    return min(max(int(spare / _COURT_SHARE), 1), GRANDEST_COURT) if spare >= 1 else 0


def _open_holdings(game: Game, regent: Regent) -> list[Holding]:
    """Everyone sees a class and a capital, so neither may point to a secret."""
    return [holding for holding in game.world.holdings.by("regent", regent.id) if not holding.secret]
