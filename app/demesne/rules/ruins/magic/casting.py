"""Preparing and casting realm spells."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Annotated

from demesne.engine import Action, ActiveEffect, Attempt, Choice, Game, Number, Quote, amounts, total
from demesne.engine.action import RuledFailure
from demesne.engine.boons import ask_reward
from demesne.engine.conditions import given_before
from demesne.engine.params import Args
from demesne.engine.planning import queued
from demesne.model import Amounts, Order, Refusal, Unit
from demesne.model.names import counted, listed
from demesne.rules.common.ending import Ending
from demesne.rules.common.land.holdings import find_holding, holding_of, land
from demesne.rules.common.vocabulary import ProvinceRef, RegentRef, in_gold
from demesne.rules.ruins.court.classes import callings
from demesne.rules.ruins.economy.regency import change_magic_funds, magic_funds, shed_regency
from demesne.rules.ruins.land.provinces import MONTHS
from demesne.rules.ruins.land.welfare import add_growth, shift_prosperity, shift_stability
from demesne.rules.ruins.magic.spells import HIGHEST_SPELL, SPELL, SPELLS, Enchantment, Spell


class PreparedSpell(ActiveEffect, frozen=True, kw_only=True):
    """Without a spell, it is a spontaneous caster's open slot."""

    kind = "prepared_spell"
    name = "Prepared realm spell"
    personal = True

    regent: RegentRef
    level: Annotated[int, Number("Spell level", 1, HIGHEST_SPELL)]
    spell: Annotated[str | None, SPELL] = None

    def describe(self, game: Game) -> str:
        return f"Prepared at level {self.level}: {SPELL.show(game, self.spell) or 'an open slot'}"


def _powers(game: Game, regent: int, *, spontaneous: bool = False) -> set[str]:
    """The holding types that the regent casts from, or casts from spontaneously."""
    classes = callings(game, game.world.regents[regent])
    return {c.casts_from for c in classes if c.casts_from and (c.spontaneous or not spontaneous)}


def _highest_level(game: Game, regent: int, types: set[str]) -> int:
    return max((h.level for h in game.world.holdings.by("regent", regent) if h.type in types), default=0)


def _within_reach(game: Game, regent: int, args: Args) -> list[str]:
    reach = {type: _highest_level(game, regent, {type}) for type in _powers(game, regent)}
    return [key for key, spell in game.figures[SPELLS].items() if spell.level <= reach.get(spell.holding, 0)]


def _preparation(game: Game, regent: int, key: str) -> PreparedSpell | None:
    """The prepared spell, or an open slot of its level."""
    spell = game.figures[SPELLS][key]
    for prepared in PreparedSpell.all(game, regent=regent):
        is_open = prepared.spell is None and prepared.level == spell.level
        if prepared.spell == key or (is_open and spell.holding in _powers(game, regent, spontaneous=True)):
            return prepared
    return None


def _planned_preparations(game: Game, regent: int, key: str) -> list[Order]:
    """The queued orders for the spell, or for a slot of its level."""
    orders = (order for order in queued(game, regent) if order.action == PrepareSpell.id)
    slot = {"level": game.figures[SPELLS][key].level}
    return [order for order in orders if order.args.get("spell") == key or order.args == slot]


def _ready_here(game: Game, regent: int, args: Args) -> list[str]:
    return [
        key
        for key, spell in game.figures[SPELLS].items()
        if "province" not in args or find_holding(game, regent, args["province"], spell.holding)
        if _preparation(game, regent, key) or _planned_preparations(game, regent, key)
    ]


class MagicalAction(Action, frozen=True):
    """Its gold comes first from what has been converted for magic."""

    group = "Magic"

    def price(self, game: Game) -> Amounts:
        raise NotImplementedError

    def priced(self, game: Game, regent: int, *notes: str) -> Quote:
        covered = self._covered(game, regent)
        if covered:
            notes += (f"{in_gold(game, covered)} comes from the gold for magic.",)
        return Quote(total(self.price(game), amounts(gold=-covered)), notes=tuple(filter(None, notes)))

    def draw_on_funds(self, game: Game, regent: int) -> None:
        change_magic_funds(game, regent, -self._covered(game, regent))

    def _covered(self, game: Game, regent: int) -> Decimal:
        return min(magic_funds(game, regent), self.price(game).get("gold", Decimal()))


class PrepareSpell(MagicalAction, frozen=True):
    id = "prepare_spell"
    name = "Prepare Realm Spell"
    help = "Ready one spell for each spell level. A spontaneous caster readies a slot, and chooses later."
    wordings = (
        "Prepare [realm] [spell] {spell}",
        "Prepare [a] level {level} [realm] [spell] slot",
        "Prepare [a] [realm] [spell] [slot] [of|at] level {level}",
    )
    clauses = ("at level {level}",)
    example = "Prepare realm spell good harvest"
    icon = "book-open-variant"
    on = "regent"

    spell: Annotated[str | None, Choice.rows("Spell", SPELLS, among=_within_reach)] = None
    level: Annotated[int | None, Number("Or a slot of level", 1, HIGHEST_SPELL)] = None

    def spell_level(self, game: Game) -> int:
        if self.spell is None:
            if self.level is None:
                raise Refusal("Choose a spell, or the level of a slot.")
            return self.level
        spell = game.figures[SPELLS][self.spell]
        if self.level not in (None, spell.level):
            raise Refusal(f"{spell.name} is a spell of level {spell.level}.")
        return spell.level

    def price(self, game: Game) -> Amounts:
        terms = game.terms(self)
        return total(terms.cost, amounts(gold=self.spell_level(game) * terms.figures["gold_per_level"]))

    def quote(self, game: Game, order: Order) -> Quote:
        caster, powers = game.regent_name(order.regent), _powers(game, order.regent)
        if not powers:
            raise Refusal(f"{caster}'s class casts no realm spells.")
        level, spell = self.spell_level(game), game.figures[SPELLS].get(self.spell or "")
        if spell and spell.holding not in powers:
            raise Refusal(f"{caster}'s class does not cast from a {spell.holding} holding.")
        types = {spell.holding} if spell else _powers(game, order.regent, spontaneous=True)
        if not types:
            raise Refusal(f"{caster} is not a spontaneous caster, so must name the spell.")
        if _highest_level(game, order.regent, types) < level:
            raise Refusal(f"It needs a {listed(sorted(types), 'or')} holding of level {level}.")
        if any(prepared.level == level for prepared in PreparedSpell.all(game, regent=order.regent)):
            raise Refusal(f"{caster} already has a spell of level {level} prepared.")
        return self.priced(game, order.regent, spell.summary() if spell else "")

    def apply(self, game: Game, attempt: Attempt) -> str:
        self.draw_on_funds(game, attempt.regent)
        spell = game.figures[SPELLS].get(self.spell or "")
        is_open = not spell or spell.holding in _powers(game, attempt.regent, spontaneous=True)
        level = self.spell_level(game)
        PreparedSpell(regent=attempt.regent, level=level, spell=None if is_open else self.spell).save(game)
        return f"A slot of level {level} is ready." if is_open else "It is ready."


class CastSpell(MagicalAction, frozen=True):
    id = "cast_spell"
    name = "Cast Realm Spell"
    help = "Cast a prepared spell in a province where you have the holding that it draws on."
    wordings = ("Cast [realm] [spell] {spell} in|on|at {province}",)
    example = "Cast good harvest in Alder"
    news = "{regent} casts {spell} on {province}. {result}"
    kind = "free"
    icon = "auto-fix"

    province: ProvinceRef
    spell: Annotated[str, Choice.rows("Spell", SPELLS, among=_ready_here, spread=True)]

    def price(self, game: Game) -> Amounts:
        return total(game.terms(self).cost, game.figures[SPELLS][self.spell].surcharge)

    def first_round(self, game: Game, order: Order) -> int:
        """Free actions come first in a month, so each casting waits for the month after its preparation."""
        if self.spell not in game.figures[SPELLS]:
            return 1
        ready = [1] if _preparation(game, order.regent, self.spell) else []
        ready += [planned.round + 1 for planned in _planned_preparations(game, order.regent, self.spell)]
        earlier = (other for other in given_before(game, order) if other.status == "queued")
        used = sum(other.args["spell"] == self.spell for other in earlier)
        return min(ready[used], MONTHS) if used < len(ready) else 1

    def quote(self, game: Game, order: Order) -> Quote:
        province, spell = land(game, self.province), game.figures[SPELLS][self.spell]
        if not _preparation(game, order.regent, self.spell):
            raise Refusal(f"{spell.name} has not been prepared in an earlier month.")
        holding_of(game, order.regent, self.province, spell.holding)
        if spell.stability and province.ruler is None:
            raise Refusal(f"{province.name} has no ruler for it to work on.")
        if any(known.spell == self.spell for known in Enchantment.all(game, province=self.province)):
            raise Refusal(f"{spell.name} is already at work in {province.name}.")
        return self.priced(game, order.regent, spell.text, spell.summary())

    def apply(self, game: Game, attempt: Attempt) -> str:
        self.draw_on_funds(game, attempt.regent)
        if prepared := _preparation(game, attempt.regent, self.spell):
            prepared.end(game)
        spell = game.figures[SPELLS][self.spell]
        results = list(self._work(game, attempt.regent, spell))
        text = " ".join([spell.text, *results])
        return RuledFailure(text) if any(isinstance(one, RuledFailure) for one in results) else text

    def is_public(self, game: Game, order: Order) -> bool:
        """What the GM tells the caster, and what reaches their treasury, is their own affair."""
        spell = game.figures[SPELLS][self.spell]
        return not (spell.ruling or spell.gold)

    def _work(self, game: Game, caster: int, spell: Spell) -> Iterator[str]:
        province = game.world.provinces[self.province]
        if spell.prosperity:
            yield shift_prosperity(game, province.id, spell.prosperity)
        if spell.growth:
            yield add_growth(game, province.id, spell.growth)
        if spell.stability and province.ruler:
            game.tell(
                "stability",
                f"{spell.name}: {shift_stability(game, province.ruler, spell.stability)}",
                regent=province.ruler,
                headline=True,
            )
        if spell.gold:
            gained = amounts(gold=game.roll(spell.gold, "spell"))
            game.receive(caster, gained, spell.name)
            yield f"It yields {game.money(gained)}."
        if types := [type for type, count in spell.troops.items() for _ in range(count)]:
            for type in types:
                game.world.put(Unit(regent=caster, province=province.id, type=type))
            yield f"It raises {counted(len(types), 'unit')}."
        if spell.lasts:
            until = game.turn + spell.seasons - 1
            Enchantment(regent=caster, province=province.id, spell=self.spell, until=until).save(game)
            yield f"It lasts through {game.ruleset.calendar(until)}."
        if spell.ruling:
            question = (
                f"{game.regent_name(caster)} casts {spell.name.lower()} in {province.name}. {spell.text}"
            )
            reward = ask_reward(game, question, province.id, "It works", "Nothing comes of it")
            yield reward.grant(game, caster, spell.name, province.id)
            shed_regency(game, caster, reward.sum.get("regency", Decimal()))


class ForgetSpell(Ending, frozen=True):
    id = "forget_spell"
    name = "Forget Realm Spell"
    help = "Let a prepared spell or slot go uncast, to make room for another of its level."
    wordings = ("Forget [my|the] level {level} [realm] spell|slot",)
    example = "Forget level 1 spell"
    kind = "free"
    group = "Magic"
    icon = "book-open-variant"
    on = "regent"
    nothing_to_end = "{regent} has nothing prepared at level {level}."

    level: Annotated[int, Number("Spell level", 1, HIGHEST_SPELL)]

    def ending(self, game: Game, regent: int) -> Sequence[ActiveEffect]:
        return [one for one in PreparedSpell.all(game, regent=regent) if one.level == self.level]


def _at_work_here(game: Game, regent: int, args: Args) -> list[str]:
    return [one.spell for one in Enchantment.all(game, regent=regent, province=args.get("province"))]


class EndSpell(Ending, frozen=True):
    id = "end_spell"
    name = "End Realm Spell"
    help = "Lift a spell of yours before its time."
    wordings = ("End|Lift [realm] [spell] {spell} in|on|at {province}",)
    example = "End maze of mists in Alder"
    news = "{regent} lifts {spell} from {province}."
    kind = "free"
    group = "Magic"
    icon = "auto-fix"
    public = True
    nothing_to_end = "{regent} has no such spell at work in {province}."

    province: ProvinceRef
    spell: Annotated[str, Choice.rows("Spell", SPELLS, among=_at_work_here, spread=True)]

    def ending(self, game: Game, regent: int) -> Sequence[ActiveEffect]:
        here = Enchantment.all(game, regent=regent, province=self.province)
        return [one for one in here if one.spell == self.spell]
