"""What alliances and trade agreements add to a kingdom's attributes."""

from demesne.engine.checks import Modifier
from demesne.engine.figures import FigureTable, Section
from demesne.engine.game import Game
from demesne.rules.common.diplomacy import clauses
from demesne.rules.kingdom.vocabulary import Whole


class Pacts(FigureTable, frozen=True):
    economy_per_trade: Whole
    stability_per_alliance: Whole
    most_counted: Whole
    """Of each kind."""


PACTS = Section("pacts", "Agreements", Pacts)


def pact_bonus(game: Game, kingdom: int, attribute: str) -> Modifier:
    figures = game.figures[PACTS]
    if attribute == "economy":
        label, each, pacts = (
            "Trade agreements",
            figures.economy_per_trade,
            len(clauses.TradePact.binding(game, kingdom)),
        )
    else:
        label, each = "Alliances", figures.stability_per_alliance * (attribute == "stability")
        pacts = len(clauses.Alliance.binding(game, kingdom))
    return Modifier(label, each * min(pacts, figures.most_counted))
