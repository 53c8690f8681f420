"""Battle spells, which shift a side's rating. A caster lists them among the spells known."""

import re
from collections.abc import Iterable, Iterator

from demesne.engine.checks import Modifier
from demesne.engine.game import Game
from demesne.model import Character, Regent
from demesne.rules.common.court.lieutenants import leaders_in
from demesne.rules.common.magic.spells import known_spells

_ENTRY = re.compile(r"(.*?)\s*\(\s*battle\s*([+-]?\d{1,3})?\s*\)", re.IGNORECASE)


def battle_entry(name: str, shift: int, usual: int) -> str:
    """As it is listed. The mark keeps it from being taken for a realm spell of the same name."""
    return f"{name} (battle{'' if shift == usual else f' {shift:+}'})"


def battle_spells(who: Regent | Character, usual: int) -> list[Modifier]:
    """One above 0 raises the rating of the caster's side, and one below lowers the enemy's."""
    entries = filter(None, map(_ENTRY.fullmatch, known_spells(who)))
    return [Modifier(entry[1], int(entry[2] or usual)) for entry in entries]


def spells_cast(game: Game, regents: Iterable[int], province: int, usual: int) -> Iterator[Modifier]:
    """Each caster on the spot uses the strongest that they know."""
    for caster in (who for regent in regents for who in leaders_in(game, regent, province)):
        if spells := battle_spells(caster, usual):
            best = max(spells, key=lambda spell: abs(spell.value))
            yield Modifier(f"by {caster.name}'s {best.label}", best.value)
