"""What all rulesets share: declared actions, quotes, dice, the ledger and the turn."""

from demesne.engine.action import Action, Attempt, Spot
from demesne.engine.checks import Check, D20Check, Modifier, Outcome, PercentCheck
from demesne.engine.dice import Dice
from demesne.engine.figures import ACTIONS, HOLDING_TYPES, TERRAIN, Figure, Named, Section, Terrain
from demesne.engine.game import Game
from demesne.engine.money import Resource, amounts, total
from demesne.engine.ongoing import Mark, Ongoing
from demesne.engine.params import Amount, Choice, Field, Flag, Money, Number, Ref, Text
from demesne.engine.quote import Quote
from demesne.engine.ruleset import Estimate, Pool, RouteState, Ruleset, Sheet
from demesne.engine.turn import ActionRound, EachRegent, Once

__all__ = [
    "ACTIONS",
    "HOLDING_TYPES",
    "TERRAIN",
    "Action",
    "ActionRound",
    "Amount",
    "Attempt",
    "Check",
    "Choice",
    "D20Check",
    "Dice",
    "EachRegent",
    "Estimate",
    "Field",
    "Figure",
    "Flag",
    "Game",
    "Mark",
    "Modifier",
    "Money",
    "Named",
    "Number",
    "Once",
    "Ongoing",
    "Outcome",
    "PercentCheck",
    "Pool",
    "Quote",
    "Ref",
    "Resource",
    "RouteState",
    "Ruleset",
    "Section",
    "Sheet",
    "Spot",
    "Terrain",
    "Text",
    "amounts",
    "total",
]
