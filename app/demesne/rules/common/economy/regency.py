"""Regency: the lesser of bloodline and domain power, which depends on class."""

import re
from decimal import Decimal

from demesne.engine import Game, Named, Section, amounts
from demesne.engine.money import ZERO, plain
from demesne.model import Character, Regent
from demesne.model.names import fold
from demesne.rules.common.land.rebellion import rebels_against


class CharacterClass(Named, frozen=True, kw_only=True):
    regency: dict[str, Decimal] = {}
    """The share of each holding type's levels, or of trade routes, that counts as domain power."""
    casts_as: tuple[str, ...] = ()
    """The other classes whose realm spells and rites it can perform."""


CLASSES = Section("classes", "Classes", dict[str, CharacterClass])


def classes_of(game: Game, who: Regent | Character) -> set[str]:
    """The listed classes among those written, as in "Fighter/Cleric"."""
    written = {fold(word) for word in re.split(r"[/,+&(]| and ", who.character_class)}
    rows = game.figures[CLASSES].items()
    return {key for key, row in rows if written & {fold(word) for word in (key, row.name, *row.aliases)}}


def casts_as(game: Game, who: Regent | Character) -> set[str]:
    own = classes_of(game, who)
    return own.union(*(game.figures[CLASSES][key].casts_as for key in own))


def domain_power(game: Game, regent: Regent, trade: Decimal) -> dict[str, Decimal]:
    """By source. Of several classes, the best share of each type counts."""
    shares = [game.figures[CLASSES][key].regency for key in classes_of(game, regent)]
    levels: dict[str, Decimal | int] = {"trade_routes": trade}
    for holding in game.world.holdings.by("regent", regent.id):
        if not holding.contested:
            levels[holding.type] = levels.get(holding.type, 0) + holding.level
    ruled = game.world.provinces.by("ruler", regent.id)
    provinces = sum(p.level for p in ruled if p.occupier is None and not rebels_against(game, p, regent.id))
    power = {"provinces": Decimal(provinces)}
    for source, level in levels.items():
        power[source.replace("_", " ")] = level * max((s.get(source, ZERO) for s in shares), default=ZERO)
    return {source: amount for source, amount in power.items() if amount}


def regency_due(regent: Regent, power: dict[str, Decimal]) -> Decimal:
    return min(Decimal(regent.bloodline), sum(power.values(), Decimal()))


def collect_regency(game: Game, regent: Regent, power: dict[str, Decimal]) -> None:
    gained = amounts(regency=regency_due(regent, power))
    game.receive(regent.id, gained, "Regency collected")
    details = [f"{plain(amount)} from {source}" for source, amount in power.items()]
    if power:
        details.append(f"At most {regent.bloodline}, the bloodline")
        game.tell("regency", f"Collects {game.money(gained)}.", regent=regent.id, details=details)
