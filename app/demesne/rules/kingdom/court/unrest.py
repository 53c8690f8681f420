"""Unrest, and the anarchy that it ends in."""

from typing import Annotated

from demesne.engine import ActiveEffect, FigureTable, Game, Number, Section
from demesne.engine.records import revise, value_of
from demesne.model.names import counted
from demesne.rules.common.bands import Band, banded
from demesne.rules.kingdom.vocabulary import Divisor, KingdomRef, Whole

MOST_UNREST = 999


class Unrest(FigureTable, frozen=True):
    penalty: dict[Band, int]
    """On all kingdom checks."""
    hex_lost_from: Whole
    anarchy_from: Divisor
    unpaid_upkeep: Whole
    new_government: Whole
    """The unrest that is left when a new start ends anarchy."""
    anarchy_months: Divisor
    """The most that anarchy lasts before a new start."""
    no_heir: Whole
    """Added when a ruler dies and nobody succeeds."""


UNREST = Section("unrest", "Unrest", Unrest)


class Anarchy(ActiveEffect, frozen=True, kw_only=True):
    """Records that the leaders have been deposed, so that it happens once in each spell of anarchy."""

    kind = "anarchy"
    name = "Anarchy"
    public = True
    reads = "Anarchy in {regent}"

    regent: KingdomRef
    months: Annotated[int, Number("Months so far", 0, 999)] = 0


def unrest_of(game: Game, kingdom: int) -> int:
    return int(value_of(game, game.world.regents[kingdom], "unrest"))


def unrest_penalty(game: Game, kingdom: int) -> int:
    return banded(game.figures[UNREST].penalty, unrest_of(game, kingdom)) or 0


def in_anarchy(game: Game, kingdom: int) -> bool:
    return unrest_of(game, kingdom) >= game.figures[UNREST].anarchy_from


def add_unrest(game: Game, kingdom: int, points: int) -> str:
    before = unrest_of(game, kingdom)
    after = min(max(before + points, 0), MOST_UNREST)
    revise(game, game.world.regents[kingdom], {"unrest": after})
    return (
        f"Unrest {'stays at' if after == before else 'rises to' if after > before else 'falls to'} {after}."
    )


def stir_unrest(game: Game, kingdom: int, points: int) -> str:
    """As `add_unrest`, for an order: the next one finds any anarchy that this brings about."""
    text = add_unrest(game, kingdom, points)
    watch_for_anarchy(game, kingdom)
    return text


def wear_out_anarchy(game: Game, kingdom: int) -> None:
    """Another month has passed. Without a limit, a kingdom that cannot pass its check would never recover."""
    for anarchy in Anarchy.all(game, regent=kingdom):
        if anarchy.save(game, months=anarchy.months + 1).months >= game.figures[UNREST].anarchy_months:
            text = f"The people tire of anarchy. {_start_afresh(game, kingdom)}"
            game.tell("unrest", text, regent=kingdom, headline=True)
    watch_for_anarchy(game, kingdom)


def watch_for_anarchy(game: Game, kingdom: int) -> None:
    """Begin anarchy or end it, as unrest now stands."""
    name, declared = game.regent_name(kingdom), Anarchy.all(game, regent=kingdom)
    if in_anarchy(game, kingdom) and not declared:
        _fall(game, kingdom)
    elif declared and not in_anarchy(game, kingdom):
        for anarchy in declared:
            anarchy.end(game)
        for leader in game.world.characters.by("regent", kingdom):
            game.set_traits(leader, deposed=None)
        game.tell(
            "anarchy_ended", f"The anarchy in {name} is over.", regent=kingdom, public=True, headline=True
        )


def _fall(game: Game, kingdom: int) -> None:
    figures, name = game.figures[UNREST], game.regent_name(kingdom)
    answer = game.ask(
        f"{name} falls into anarchy, and its leaders are deposed. What follows?",
        (
            f"No edicts or taxes until unrest is below {figures.anarchy_from}",
            f"A new start, at unrest {_fresh_unrest(game)}",
        ),
        province=game.world.regents[kingdom].capital,
    )
    for leader in game.world.characters.by("regent", kingdom):
        if leader.traits.get("role"):
            revise(game, leader, {"role": "", "serves": "", "deposed": not answer.value})
    if answer.value:
        details = [_start_afresh(game, kingdom)]
    else:
        Anarchy(regent=kingdom).save(game)
        details = [f"It lasts {counted(figures.anarchy_months, 'month')} at most."]
    text = f"{name} falls into anarchy, and its leaders are deposed. {answer.note}"
    game.tell("anarchy", text.strip(), regent=kingdom, details=details, public=True, headline=True)


def _fresh_unrest(game: Game) -> int:
    figures = game.figures[UNREST]
    return min(figures.new_government, figures.anarchy_from - 1)


def _start_afresh(game: Game, kingdom: int) -> str:
    return add_unrest(game, kingdom, min(_fresh_unrest(game) - unrest_of(game, kingdom), 0))
