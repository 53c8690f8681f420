"""Storms, which can overtake any voyage on the open sea."""

from collections.abc import Sequence
from dataclasses import replace as amend

from demesne.engine.action import Attempt
from demesne.engine.game import Game
from demesne.engine.quote import Quote
from demesne.model import Order, Unit
from demesne.rules.common.dice import D20
from demesne.rules.common.land.paths import describe_path
from demesne.rules.common.vocabulary import season
from demesne.rules.common.war import ships
from demesne.rules.common.war.troops import SHIPS, move_unit


class MoveShips(ships.MoveShips, frozen=True):
    def risk(self, game: Game, path: Sequence[int]) -> int:
        """In 20."""
        if not any(game.world.provinces[id].sea for id in path):
            return 0
        return game.terms(self).whole("winter_storms" if season(game.turn).startswith("Winter") else "storms")

    def quote(self, game: Game, order: Order) -> Quote:
        quote = super().quote(game, order)
        risk = self.risk(game, quote.path)
        return (
            amend(quote, notes=(*quote.notes, f"The risk of a storm is {risk / 20:.0%}.")) if risk else quote
        )

    def apply(self, game: Game, attempt: Attempt) -> str:
        """A ship that rolls over its seaworthiness is damaged. One that sinks takes its troops with it."""
        path, fleet = attempt.quote.path, self.fleet(game, attempt.regent)
        if game.roll(D20, "storm") > self.risk(game, path):
            return super().apply(game, attempt)
        sea, kinds = next(id for id in path if game.world.provinces[id].sea), game.figures[SHIPS]
        for ship in fleet:
            move_unit(game, ship, sea)
            if ship.type in kinds and not _weathers(game, ship, kinds[ship.type].seaworthiness):
                ships.damage_ships(
                    game, [game.world.units[ship.id]], game.terms(self).whole("storm_damage"), "a storm"
                )
            if ship.id in game.world.units:
                move_unit(game, ship, self.to)
        return f"Sailed {describe_path(game, path)}, through a storm."


def _weathers(game: Game, ship: Unit, seaworthiness: int) -> bool:
    what, needs = f"{game.title('units', ship.id)}, in a storm", f"Needs {seaworthiness} or less"
    return game.roll_for(ship.regent, D20.sides, what, "seaworthiness", ship.id, [needs]) <= seaworthiness
