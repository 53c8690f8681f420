"""The realm spells that a steward might cast or learn, judged by their figures."""

from collections.abc import Iterator

from demesne.engine import Game
from demesne.engine.ruleset import Idea
from demesne.engine.stewards import is_hoarding
from demesne.model import Regent
from demesne.rules.common.economy.regency import casts_as
from demesne.rules.common.land.loyalty import GOOD
from demesne.rules.common.magic.spells import SPELLS, Spell, knows_spell, power_in
from demesne.rules.common.war.declarations import defenders


def spell_ideas(game: Game, regent: Regent, research: str) -> Iterator[Idea]:
    """`research` is the id of the action that learns a spell."""
    places = sorted({holding.province for holding in game.world.holdings.by("regent", regent.id)})
    for key, spell in game.figures[SPELLS].items():
        if spell.own_action or spell.caster not in casts_as(game, regent):
            continue
        uses = [
            Idea("cast_spell", {"province": id, "spell": key}, "order", *use)
            for id in places
            if (use := _use(game, regent, spell, id))
            and power_in(game, regent.id, id, spell) >= spell.holding_level
        ][:3]
        if knows_spell(game, regent, key):
            yield from uses
        elif uses:
            yield Idea(
                research, {"spell": key}, "order", uses[0].worth, f"{spell.name} would serve us.", most=1
            )


def _use(game: Game, regent: Regent, spell: Spell, place: int) -> tuple[float, str] | None:
    """What it is worth there, and why."""
    province = game.world.provinces[place]
    if spell.damage and defenders(game, regent.id, province):
        return 2, f"The enemy is in {province.name}."
    if spell.loyalty > 0 and province.ruler == regent.id and province.loyalty < GOOD:
        return 0.6, "Loyal provinces can grow."
    if spell.gold.mean > spell.cost.get("gold", 0) and not is_hoarding(game, regent):
        return 0.5, "The treasury needs gold."
    return None
