"""Realm spells, which only a regent casts, and the research that comes first."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Self

from demesne.engine import Action, Attempt, Choice, Game, PercentCheck, Quote, Section, total
from demesne.engine.conditions import given_before
from demesne.engine.params import Args
from demesne.model import Order, Refusal
from demesne.model.names import counted
from demesne.rules.common.court.lieutenants import actor
from demesne.rules.common.dice import Percent, happens
from demesne.rules.common.economy.regency import classes_of
from demesne.rules.common.magic import spells
from demesne.rules.common.war.enemies import enemies
from demesne.rules.common.war.territory import drop_unheld, troops_in
from demesne.rules.common.war.troops import lose_unit
from demesne.rules.gold.checks import percent, refuse_backing
from demesne.rules.gold.war.militia import settle_militia


class Spell(spells.Spell, frozen=True, kw_only=True):
    chance: Percent | None = None
    """In place of the usual chance."""
    disbands: Percent = 0
    """The chance that each enemy unit in the province is forced to disband."""


SPELLS = Section(spells.SPELLS.key, spells.SPELLS.title, dict[str, Spell])


class CastSpell(spells.CastSpell, frozen=True):
    help = (
        "A wizard or priest regent casts a known spell through a source or temple. One action covers up to "
        "three, each paid for and rolled."
    )
    kind = "personal"

    def quote(self, game: Game, order: Order) -> Quote:
        terms, chance = game.terms(self), game.figures[SPELLS][self.spell].chance
        if order.agent is not None:
            raise Refusal("Only the regent can cast realm spells.")
        quote = super().quote(game, order)
        refuse_backing(order, self)
        if len(given_before(game, order)) >= terms.whole("most"):
            raise Refusal(f"A regent can cast only {counted(terms.whole('most'), 'spell')} a turn.")
        return replace(quote, check=PercentCheck(terms.target if chance is None else chance))

    def apply(self, game: Game, attempt: Attempt) -> str:
        result, chance = super().apply(game, attempt), game.figures[SPELLS][self.spell].disbands
        hostile = [
            unit for unit in troops_in(game, self.province) if unit.regent in enemies(game, attempt.regent)
        ]
        gone = [unit for unit in hostile if happens(game, chance, "forced disbanding", unit.id)]
        for unit in gone:
            game.tell(
                "unit_lost",
                f"Magic makes unit {game.title('units', unit.id)} disband.",
                regent=unit.regent,
                province=unit.province,
                about=[unit],
                headline=True,
            )
            lose_unit(game, unit)
            settle_militia(game, unit.regent, disbanded=[unit.id])
        drop_unheld(game, self.province)
        lost = counted(len(gone), "unit") if gone else "no unit"
        return f"{result} It disbands {lost}." if chance else result

    def joins(self, game: Game, order: Order, others: Sequence[Self]) -> bool:
        return True


def _unlearned(game: Game, regent: int, args: Args) -> list[str]:
    who = game.world.regents[regent]
    rows = game.figures[SPELLS].items()
    return [
        k for k, row in rows if row.caster in classes_of(game, who) and not spells.knows_spell(game, who, k)
    ]


class Research(Action, frozen=True):
    id = "research"
    name = "Research"
    help = "Learn a realm spell, for the price of casting it. A lieutenant of the same class can do the work."
    wordings = ("Research [the] [spell] {spell}",)
    example = "Research ward"
    kind = "personal"
    group = "Magic"
    icon = "book-open-variant"
    on = "regent"

    spell: Annotated[str, Choice.rows("Spell", SPELLS, among=_unlearned)]

    def quote(self, game: Game, order: Order) -> Quote:
        spell, regent = game.figures[SPELLS][self.spell], game.world.regents[order.regent]
        for who in (regent, actor(game, order)):
            spells.require_caster(game, who, spell)
        refuse_backing(order, self)
        if spells.knows_spell(game, regent, self.spell):
            raise Refusal(f"{regent.name} knows {spell.name} already.")
        return Quote(total(game.terms(self).cost, spell.cost), percent(game, self), notes=(spell.text,))

    def apply(self, game: Game, attempt: Attempt) -> str:
        spells.learn_spell(game, game.world.regents[attempt.regent], game.figures[SPELLS][self.spell].name)
        return "The spell is learned."
