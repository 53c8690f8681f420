"""Realm spells. Each is a row of figures, so a GM can add more in the house rules."""

import re
from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from demesne.engine import (
    Action,
    ActiveEffect,
    Attempt,
    Choice,
    Dice,
    Game,
    Mark,
    Named,
    Quote,
    Section,
    amounts,
    total,
)
from demesne.engine.boons import ask_reward
from demesne.engine.params import Args
from demesne.model import Amounts, Character, Order, Refusal, Regent, Unit
from demesne.model.names import counted, fold
from demesne.rules.common.court.lieutenants import actor, household
from demesne.rules.common.dice import NO_DICE, Percent
from demesne.rules.common.economy.regency import casts_as
from demesne.rules.common.ending import Ending
from demesne.rules.common.land.holdings import land, working_level
from demesne.rules.common.land.loyalty import shift_loyalty
from demesne.rules.common.magic.ley_lines import source_power
from demesne.rules.common.vocabulary import AnyProvince, ProvinceRef, RegentRef, spellings
from demesne.rules.common.war.enemies import enemies
from demesne.rules.common.war.marching import hosts
from demesne.rules.common.war.territory import troops_in
from demesne.rules.common.war.troops import UNITS, lose_unit

Level = Annotated[int, Meta(ge=0, le=99)]


class Spell(Named, frozen=True, kw_only=True):
    text: str = ""
    caster: str = "wizard"
    caster_level: Level = 1
    holding: str = "source"
    holding_level: Level = 1
    """What the regent needs in the province. A source may be reached by ley line."""
    cost: Amounts = {}
    turns: Level = 0
    """How many turns it lasts after the one in which it is cast."""
    own_action: bool = False
    """Whether an action of its own casts it."""
    bars_entry: bool = False
    loyalty: int = 0
    gold: Dice = NO_DICE
    damage: Percent = 0
    """The strength that each enemy unit in the province loses."""
    summons: tuple[str, ...] = ()
    """The types of unit that appear."""
    ruling: bool = False
    """Whether the GM says what else it does."""


SPELLS = Section("spells", "Realm spells", dict[str, Spell])


class ActiveSpell(ActiveEffect, frozen=True, kw_only=True):
    kind = "spell"
    name = "Realm spell"
    personal = True

    regent: RegentRef
    province: ProvinceRef
    spell: Annotated[str, Choice.rows("Spell", SPELLS, open=True)]

    def describe(self, game: Game) -> str:
        lasting = f", until the end of turn {self.until}" if self.until else ""
        return (
            f"{self.params()['spell'].show(game, self.spell)} in {game.province_name(self.province)}{lasting}"
        )

    def mark(self, game: Game) -> Mark:
        return Mark("shield-star" if self.bars_entry(game) else "creation", (self.province,))

    def bars_entry(self, game: Game) -> bool:
        spell = game.figures[SPELLS].get(self.spell)
        return bool(spell and spell.bars_entry)

    def known_to(self, game: Game, viewer: int | None) -> bool:
        return viewer == self.regent or self.bars_entry(game)


def warded_against(game: Game, regent: int) -> set[int]:
    """The provinces under a ward whose caster gives this regent no passage."""
    world = game.world
    wards = world.memo(
        "wards",
        lambda: [s for s in ActiveSpell.all(game) if s.bars_entry(game)],
    )
    return {ward.province for ward in wards if ward.regent not in hosts(game, regent)}


def known_spells(who: Regent | Character) -> list[str]:
    """The names in the trait `spells`, as they were written."""
    return [name.strip() for name in re.split("[,;]", str(who.traits.get("spells", ""))) if name.strip()]


def knows_spell(game: Game, who: Regent | Character, key: str) -> bool:
    spell = game.figures[SPELLS][key]
    return bool(
        {fold(name) for name in known_spells(who)} & set(map(fold, (key, spell.name, *spell.aliases)))
    )


def learn_spell(game: Game, who: Regent | Character, name: str) -> None:
    game.set_traits(who, spells=", ".join([*known_spells(who), name]))


def power_in(game: Game, regent: int, province: int, spell: Spell) -> int:
    if spell.holding == "source":
        return source_power(game, regent, province)
    return working_level(game, regent, province, spell.holding)


def require_caster(game: Game, who: Regent | Character, spell: Spell) -> None:
    if spell.caster not in casts_as(game, who):
        raise Refusal(f"{spell.name} is a {spell.caster}'s spell.")
    if who.level < spell.caster_level:
        raise Refusal(f"{spell.name} needs a caster of level {spell.caster_level}.")


def require_casting(game: Game, order: Order, key: str, province: int, power: int | None = None) -> Spell:
    """The spell, if whoever carries out the order can cast it in the province."""
    spell, who, place = game.figures[SPELLS][key], actor(game, order), land(game, province)
    require_caster(game, who, spell)
    if not knows_spell(game, who, key):
        raise Refusal(f"{who.name} has not learned {spell.name}.")
    if (power_in(game, order.regent, province, spell) if power is None else power) < spell.holding_level:
        raise Refusal(f"{spell.name} needs a {spell.holding} of level {spell.holding_level} in {place.name}.")
    return spell


def castable(game: Game, regent: int, province: int | None) -> list[str]:
    """The spells that the regent or a lieutenant knows, and has the holding for."""
    casters = [who for who in household(game, regent) if known_spells(who)]
    return [
        key
        for key, spell in (game.figures[SPELLS].items() if casters else ())
        if any(knows_spell(game, who, key) for who in casters)
        if province is None or power_in(game, regent, province, spell) >= spell.holding_level
    ]


def _plain_spells(game: Game) -> dict[str, Sequence[str]]:
    return spellings({key: row for key, row in game.figures[SPELLS].items() if not row.own_action})


def _plain_castable(game: Game, regent: int, args: Args) -> list[str]:
    return [key for key in castable(game, regent, args.get("province")) if key in _plain_spells(game)]


class CastSpell(Action, frozen=True):
    id = "cast_spell"
    name = "Cast Realm Spell"
    help = "Cast a mage's or a priest's spell on a province where you have the holding for it."
    wordings = ("Cast {spell} in|on|at {province}",)
    example = "Cast ward on Alder"
    group = "Magic"
    icon = "creation"

    province: ProvinceRef
    spell: Annotated[str, Choice("Spell", _plain_spells, among=_plain_castable, spread=True)]

    def power(self, game: Game, order: Order) -> int:
        return power_in(game, order.regent, self.province, game.figures[SPELLS][self.spell])

    def quote(self, game: Game, order: Order) -> Quote:
        spell = require_casting(game, order, self.spell, self.province, self.power(game, order))
        if any(
            active.spell == self.spell and active.known_to(game, order.regent)
            for active in ActiveSpell.all(game, province=self.province)
        ):
            raise Refusal(f"{spell.name} already lies on {game.province_name(self.province)}.")
        lasting = (
            f"It lasts through this turn and {counted(spell.turns, 'more turn')}." if spell.turns else ""
        )
        return Quote(
            total(game.terms(self).cost, spell.cost), notes=tuple(filter(None, (spell.text, lasting)))
        )

    def apply(self, game: Game, attempt: Attempt) -> str:
        spell, regent, results = game.figures[SPELLS][self.spell], attempt.regent, ["Cast."]
        if spell.turns or spell.bars_entry:
            ActiveSpell(
                regent=regent, province=self.province, spell=self.spell, until=game.turn + spell.turns
            ).save(game)
        if spell.loyalty:
            shift_loyalty(game, self.province, spell.loyalty)
            results.append(f"Loyalty {'rises' if spell.loyalty > 0 else 'falls'}.")
        if gained := amounts(gold=game.roll(spell.gold, "spell")):
            game.receive(regent, gained, spell.name)
            results.append(f"It yields {game.money(gained)}.")
        if spell.damage:
            results.append(f"It strikes {counted(self._strike(game, regent, spell), 'unit')}.")
        for type in (type for type in spell.summons if type in game.figures[UNITS]):
            results.append(
                f"Unit {game.world.put(Unit(regent=regent, province=self.province, type=type)).id} appears."
            )
        if spell.ruling:
            question = f"{game.regent_name(regent)} casts {spell.name}. {spell.text} What comes of it?"
            reward = ask_reward(game, question, self.province, "It takes effect")
            results.append(reward.grant(game, regent, spell.name, self.province))
        return " ".join(results)

    def _strike(self, game: Game, regent: int, spell: Spell) -> int:
        struck = [unit for unit in troops_in(game, self.province) if unit.regent in enemies(game, regent)]
        for unit in struck:
            text = f"{spell.name} strikes unit {game.title('units', unit.id)}."
            game.tell("unit_harmed", text, regent=unit.regent, province=unit.province, headline=True)
            if unit.strength > spell.damage:
                game.world.update(unit, strength=unit.strength - spell.damage)
                game.set_traits(unit, fought_in=game.turn)
            else:
                lose_unit(game, unit)
        return len(struck)


def _active_here(game: Game, regent: int, args: Args) -> list[str]:
    return sorted(
        {active.spell for active in ActiveSpell.all(game, regent=regent, province=args.get("province"))}
    )


class StopSpell(Ending, frozen=True):
    id = "stop_spell"
    name = "Stop Spell"
    help = "End a spell of yours before its time."
    wordings = ("Stop|Cancel [spell] {spell} [in|on|at {province}]",)
    example = "Stop ward on Alder"
    kind = "free"
    group = "Magic"
    icon = "close-circle-outline"
    nothing_to_end = "{regent} has no such spell at work."

    spell: Annotated[str, Choice.rows("Spell", SPELLS, among=_active_here, spread=True)]
    province: AnyProvince = None

    def ending(self, game: Game, regent: int) -> Sequence[ActiveEffect]:
        return [
            s for s in ActiveSpell.all(game, regent=regent, province=self.province) if s.spell == self.spell
        ]
