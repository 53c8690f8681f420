"""The d20 check of a domain action, and whose holdings may bear on it."""

from collections.abc import Sequence

from demesne.engine import Action, Check, FigureTable, Game, Modifier, Section
from demesne.engine.ruleset import OwnCheck
from demesne.model import Order, Province, Regent
from demesne.rules.common.dice import DifficultyCheck
from demesne.rules.common.land.stances import Sway, holding_sways, interventions
from demesne.rules.ruins.magic.spells import spells_at_work


class Influence(FigureTable, frozen=True):
    half_share: int
    """What half of a province's law is worth, or half of its guilds against trade."""
    whole_share: int
    neutral_court: int
    """The level of court that modifies nothing."""


INFLUENCE = Section("influence", "Modifiers", Influence)


def levers_on_holding(game: Game, province: Province, type: str) -> list[Sway]:
    """Holdings of the same type count their levels. Law, and guilds against trade, count by their share."""
    figures = game.figures[INFLUENCE]

    def worth(level: int) -> int:
        if not level or 2 * level < province.level:
            return 0
        return figures.whole_share if level >= province.level else figures.half_share

    overseers = {"law": (), "trade": ("law", "guild")}.get(type, ("law",))
    return [
        sway if sway.source == type else sway._replace(value=worth(sway.value))
        for sway in holding_sways(game, province.id, type, *overseers)
    ]


def _standing(game: Game, regent: Regent) -> list[Modifier]:
    court = regent.court - game.figures[INFLUENCE].neutral_court
    return [Modifier("stability", regent.stability), Modifier("court", court)]


def _house_check(game: Game, order: Order, dc: int) -> Check:
    return DifficultyCheck(dc).plus(*_standing(game, game.world.regents[order.regent]))


CHECKS = {"domain": OwnCheck("Domain check, with stability and court", _house_check)}


def domain_check(
    game: Game,
    order: Order,
    action: Action,
    province: Province,
    sways: Sequence[Sway],
    *,
    prosperity: int,
    harder_by: int = 0,
) -> Check:
    """Against the action's DC plus the province's level. `prosperity` is what that is worth to it."""
    regent = game.world.regents[order.regent]
    spells = [
        Modifier(spell.name, spell.aid if caster == regent.id else -spell.hindrance)
        for caster, spell in spells_at_work(game, province.id)
    ]
    return DifficultyCheck(game.terms(action).target + province.level + harder_by).plus(
        Modifier("prosperity", prosperity),
        *_standing(game, regent),
        *spells,
        *interventions(game, order, action, province.id, sways),
    )
