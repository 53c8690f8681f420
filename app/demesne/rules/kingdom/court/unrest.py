"""Unrest, and the anarchy that it ends in."""

from demesne.engine import ActiveEffect, FigureTable, Game, Section
from demesne.engine.records import revise, value_of
from demesne.rules.common.bands import Band, banded
from demesne.rules.kingdom.court.leaders import depose
from demesne.rules.kingdom.vocabulary import Divisor, KingdomRef, Whole

MOST_UNREST = 999


class Unrest(FigureTable, frozen=True):
    penalty: dict[Band, int]
    """On all kingdom checks."""
    hex_lost_from: Whole
    anarchy_from: Divisor
    unpaid_upkeep: Whole
    new_government: Whole
    """The unrest that is left if the GM lets new leaders end anarchy at once."""


UNREST = Section("unrest", "Unrest", Unrest)


class Anarchy(ActiveEffect, frozen=True, kw_only=True):
    """Records that the leaders have been deposed, so that it happens once in each spell of anarchy."""

    kind = "anarchy"
    name = "Anarchy"
    public = True
    reads = "Anarchy in {regent}"

    regent: KingdomRef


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


def watch_for_anarchy(game: Game, kingdom: int) -> None:
    """Begin anarchy or end it, as unrest now stands."""
    name, declared = game.regent_name(kingdom), Anarchy.all(game, regent=kingdom)
    if in_anarchy(game, kingdom) and not declared:
        _fall(game, kingdom)
    elif declared and not in_anarchy(game, kingdom):
        for anarchy in declared:
            anarchy.end(game)
        game.tell(
            "anarchy_ended", f"The anarchy in {name} is over.", regent=kingdom, public=True, headline=True
        )


def _fall(game: Game, kingdom: int) -> None:
    figures, name = game.figures[UNREST], game.regent_name(kingdom)
    calmer = min(figures.new_government, figures.anarchy_from - 1)
    answer = game.ask(
        f"{name} falls into anarchy, and its leaders are deposed. What follows?",
        (
            f"No edicts or taxes until unrest is below {figures.anarchy_from}",
            f"A new start, at unrest {calmer}",
        ),
        province=game.world.regents[kingdom].capital,
    )
    for leader in game.world.characters.by("regent", kingdom):
        depose(game, leader)
    if answer.value:
        details = [add_unrest(game, kingdom, calmer - unrest_of(game, kingdom))]
    else:
        Anarchy(regent=kingdom).save(game)
        details = []
    text = f"{name} falls into anarchy, and its leaders are deposed. {answer.note}"
    game.tell("anarchy", text.strip(), regent=kingdom, details=details, public=True, headline=True)
