"""Exploratory trade: a fleet, a cargo of gold, and far waters with pirates in them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Annotated, ClassVar

from demesne.engine import (
    Amount,
    Attempt,
    Choice,
    Dice,
    FigureTable,
    Flag,
    Game,
    Modifier,
    Named,
    Outcome,
    Quote,
    Section,
    amounts,
    total,
)
from demesne.model import Order, Refusal, Unit
from demesne.model.names import counted, fold
from demesne.rules.common.bands import Band, banded
from demesne.rules.common.court.succession import risk_death
from demesne.rules.common.dice import DifficultyCheck, Percent, happens
from demesne.rules.common.economy.regency import casts_as
from demesne.rules.common.land.holdings import land, working_holding
from demesne.rules.common.land.waterways import is_coastal
from demesne.rules.common.vocabulary import in_gold
from demesne.rules.common.war.fleets import Blockade
from demesne.rules.common.war.ships import ForShips, OwnShips, damage_ships, own_ships
from demesne.rules.common.war.troops import SHIPS
from demesne.rules.d20.sequence import InSequence
from demesne.rules.d20.waiting import Wait

_PIRATE_RULINGS = {
    "The pirates are beaten off": Decimal(1),
    "They take half the cargo": Decimal("0.5"),
    "They take all the cargo": Decimal(0),
}


class Region(Named, frozen=True, kw_only=True):
    pirates: Percent
    """The chance of an attack, in percent."""
    profit: Dice
    """In tenths of the cargo."""


class Voyages(FigureTable, frozen=True):
    port_level: int
    turns_between: int
    accompanied: int
    first_time: int
    by_ship_type: dict[str, int]
    """When every ship is of this type."""
    by_fleet_size: dict[Band, int]
    by_culture: dict[str, int]
    pirate_fight: Dice
    """Rolled with 1 more for each ship, to propose how an attack ends."""
    beaten_off_from: int
    half_lost_from: int
    pirate_damage: tuple[Percent, Percent, Percent]
    """What each ship loses when pirates are beaten off, take half, or take all."""
    caster_drowning_percent: Percent
    """The chance that is proposed for a regent with magic whose fleet is lost. Others have no hope."""


REGIONS = Section("regions", "Exploratory trade: regions", dict[str, Region])
VOYAGES = Section("voyages", "Exploratory trade", Voyages)


@dataclass(frozen=True)
class VoyageCheck(DifficultyCheck):
    def judge(self, roll: int) -> Outcome:
        outcome = super().judge(roll)
        return replace(outcome, success=outcome.success and roll != 1)


class ExploratoryTrade(InSequence, ForShips, frozen=True):
    id = "exploratory_trade"
    name = "Exploratory Trade"
    help = "Send ships loaded with gold from your guild's port to far waters. A natural 1 loses the fleet."
    wordings = ("Exploratory trade to [the] {region} with ship|ships {ships} carrying {cargo} GB|gold",)
    clauses = ("{in_person}",)
    example = "Exploratory trade to the far south with ships 1 and 2 carrying 10 GB"
    kind = "domain"
    kinds: ClassVar[tuple[str, ...]] = ("domain", "character")
    group = "Trade"
    icon = "compass-outline"

    ships: OwnShips
    region: Annotated[str, Choice.rows("Region", REGIONS)]
    cargo: Annotated[Decimal, Amount("Gold aboard")]
    in_person: Annotated[bool, Flag("The regent sails too", "in person|accompanying the fleet")] = False

    def fleet(self, game: Game, regent: int) -> list[Unit]:
        ships = own_ships(game, regent, self.ships)
        for ship in ships:
            if ship.traits.get("route") in game.world.routes or game.world.units.by("aboard", ship.id):
                raise Refusal(f"Ship {ship.id} is busy with a trade route or has troops aboard.")
        if len({ship.province for ship in ships}) > 1:
            raise Refusal("The ships must all lie in the same port.")
        return ships

    def quote(self, game: Game, order: Order) -> Quote:
        ships, figures, terms = self.fleet(game, order.regent), game.figures[VOYAGES], game.terms(self)
        port, region = land(game, ships[0].province), game.figures[REGIONS][self.region]
        if not is_coastal(game, port.id) or port.level < figures.port_level:
            raise Refusal(f"{port.name} is not a coastal province of level {figures.port_level} or more.")
        working_holding(game, order.regent, port.id, "guild")
        for blockade in Blockade.all(game, province=port.id):
            if not blockade.lapse(game):
                raise Refusal(f"{blockade.describe(game)}.")
        if not self.cargo:
            raise Refusal("Load some gold to trade with.")
        if self.in_person and order.agent is not None:
            raise Refusal("A regent who sails with the fleet takes the action, not a lieutenant.")
        if order.bid and not self.in_person:
            raise Refusal('Only a regent who sails with the fleet can bid: add "in person".')
        profit = in_gold(game, round(self.cargo * region.profit.mean / 10, 1))
        notes = (
            f"The cargo comes back with about {profit} of profit, or with none on a failure.",
            f"Pirates attack {region.pirates}% of the fleets that go there.",
        )
        check = VoyageCheck(terms.target).plus(*self._modifiers(game, order.regent, ships))
        return Quote(total(terms.cost, amounts(gold=self.cargo)), check, notes=notes)

    def apply(self, game: Game, attempt: Attempt) -> str:
        self._set_sail(game, attempt.regent)
        cargo, attack = self._run_the_pirates(game, attempt.regent)
        profit = amounts(gold=cargo * game.roll(game.figures[REGIONS][self.region].profit, "profit") / 10)
        game.receive(attempt.regent, profit, "Profit of a trading voyage")
        return f"{attack}The voyage brings {game.money(profit)} of profit."

    def fail(self, game: Game, attempt: Attempt) -> str:
        self._set_sail(game, attempt.regent)
        if attempt.outcome.roll != 1:
            return f"{self._run_the_pirates(game, attempt.regent)[1]}The voyage brings no profit."
        for ship in self.fleet(game, attempt.regent):
            game.world.remove(ship)
        if self.in_person:
            regent = game.world.regents[attempt.regent]
            has_magic = casts_as(game, regent) & {"wizard", "priest"}
            risk_death(
                game,
                regent,
                "with the fleet",
                game.figures[VOYAGES].caster_drowning_percent if has_magic else 100,
            )
        return "The fleet is lost with its cargo."

    def _modifiers(self, game: Game, regent: int, ships: list[Unit]) -> Iterator[Modifier]:
        figures, traits = game.figures[VOYAGES], game.world.regents[regent].traits
        yield Modifier("the regent sails too", figures.accompanied * self.in_person)
        if len(types := {ship.type for ship in ships}) == 1 and (type := types.pop()) in game.figures[SHIPS]:
            label = f"every ship is a {game.figures[SHIPS][type].name.lower()}"
            yield Modifier(label, figures.by_ship_type.get(type, 0))
        yield Modifier(
            f"a fleet of {counted(len(ships), 'ship')}", banded(figures.by_fleet_size, len(ships)) or 0
        )
        culture = str(traits.get("culture", ""))
        yield Modifier(f"{culture} traders", figures.by_culture.get(fold(culture), 0))
        yield Modifier("a first voyage", 0 if traits.get("has_explored") else figures.first_time)

    def _set_sail(self, game: Game, regent: int) -> None:
        owner, port = game.world.regents[regent], self.fleet(game, regent)[0].province
        game.set_traits(owner, has_explored=True)
        if turns := game.figures[VOYAGES].turns_between:
            Wait(province=port, matter="voyage", regent=regent, until=game.turn + turns - 1).save(game)

    def _run_the_pirates(self, game: Game, regent: int) -> tuple[Decimal, str]:
        """Return the cargo that gets through to the treasury, and say what the pirates did."""
        figures = game.figures[VOYAGES]
        region = game.figures[REGIONS][self.region]
        cargo = self.cargo
        told = ""
        if happens(game, region.pirates, "pirates"):
            ships = len(self.fleet(game, regent))
            fight = game.roll(figures.pirate_fight, "pirate fight") + ships
            proposed = (fight < figures.beaten_off_from) + (fight < figures.half_lost_from)
            question = f"Pirates attack {game.regent_name(regent)}'s fleet of {counted(ships, 'ship')}."
            choice = game.ask(question, list(_PIRATE_RULINGS), proposed).value
            ruling, kept = list(_PIRATE_RULINGS.items())[choice]
            damage_ships(game, self.fleet(game, regent), figures.pirate_damage[choice], "pirates")
            is_afloat = any(id in game.world.units for id in self.ships)
            cargo = cargo * kept * is_afloat
            told = f"Pirates attack. {ruling if is_afloat else 'Every ship is sunk'}. "
        game.receive(regent, amounts(gold=cargo), "Cargo of a trading voyage")
        return cargo, told
