"""Giving a regent what they lack, as the ruleset proposes."""

from collections.abc import Collection
from typing import Any

from demesne.engine.game import Game
from demesne.engine.records import fields_of, revise
from demesne.model import Regent

LACKING: dict[str, Any] = {"character_class": "", "bloodline": 0, "court": 0, "capital": None}
"""The fields that a ruleset may propose, each with the value of a regent who has none."""
ARCHETYPE = "archetype"
"""The trait that keeps what a table said the regent is, such as "Archmage"."""
UNSCORED = "unscored"
"""The trait of a regent whom a table lists without a bloodline's score."""
ASSUMED = "assumed"
"""The trait that keeps what an import assumed and in which turn, since tables may come one at a time."""


def assume(game: Game, regent: Regent, names: Collection[str] = LACKING) -> dict[str, Any]:
    """Set those of the named values that the regent lacks and the rules can propose, and return them."""
    values = {name: value for name, value in game.ruleset.propose(game, regent).items() if name in names}
    if values:
        revise(game, regent, values)
    return values


def labelled(game: Game, values: dict[str, Any]) -> dict[str, str]:
    """A regent's values as people read them, by their labels."""
    params = {name: fields_of(game, Regent)[name].param for name in values}
    return {param.label: param.show(game, values[name]) for name, param in params.items()}
