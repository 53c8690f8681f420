"""What all rulesets share: declared actions, quotes, dice, the ledger and the turn."""

from demesne.engine.action import Action, Attempt, Spot
from demesne.engine.agreements import Clause, Offer
from demesne.engine.checks import Check, D20Check, Modifier, Outcome, PercentCheck
from demesne.engine.dice import Dice
from demesne.engine.effects import ActiveEffect, Mark
from demesne.engine.figures import ACTIONS, HOLDING_TYPES, TERRAIN, FigureTable, Named, Section, Terrain
from demesne.engine.game import Game
from demesne.engine.money import Charge, Due, Resource, amounts, total
from demesne.engine.params import Amount, Choice, Field, Flag, Money, Number, Ref, Text
from demesne.engine.phases import ActionRound, EachRegent, Once
from demesne.engine.quote import Quote
from demesne.engine.ruleset import Estimate, Pool, RouteState, Ruleset, Sheet
from demesne.engine.view import View

__all__ = [
    "ACTIONS",
    "HOLDING_TYPES",
    "TERRAIN",
    "Action",
    "ActionRound",
    "ActiveEffect",
    "Amount",
    "Attempt",
    "Charge",
    "Check",
    "Choice",
    "Clause",
    "D20Check",
    "Dice",
    "Due",
    "EachRegent",
    "Estimate",
    "Field",
    "FigureTable",
    "Flag",
    "Game",
    "Mark",
    "Modifier",
    "Money",
    "Named",
    "Number",
    "Offer",
    "Once",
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
    "View",
    "amounts",
    "total",
]
