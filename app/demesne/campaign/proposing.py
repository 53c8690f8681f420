"""Completing regents who have no class, bloodline, court or capital."""

from collections.abc import Collection, Iterable

from demesne.engine import Game
from demesne.engine.assumptions import LACKING, assume, labelled
from demesne.model.names import listed


def complete_regents(game: Game, regents: Iterable[int], names: Collection[str] = LACKING) -> list[str]:
    """Give each what the rules propose for the named fields. A sentence for each regent who gained any."""
    sentences = []
    for id in regents:
        if values := labelled(game, assume(game, game.world.regents[id], names)):
            parts = (f"{label.lower()} {text}" for label, text in values.items())
            sentences.append(f"Assumed for {game.regent_name(id)}: {listed(parts)}.")
    return sentences
