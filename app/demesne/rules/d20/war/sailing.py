"""Sailing: how far the weather and the current let a fleet go in a month, and the risk of wreck."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from math import prod
from typing import Annotated

from msgspec import Meta

from demesne.engine import (
    Attempt,
    Check,
    FigureTable,
    Flag,
    Game,
    Modifier,
    Named,
    Outcome,
    Quote,
    Ref,
    Section,
)
from demesne.engine.action import Action
from demesne.model import Character, Order, Refusal, Regent, Unit
from demesne.model.names import counted, listed
from demesne.routes import steps_from
from demesne.rules.common.bands import Band, banded
from demesne.rules.common.court.lieutenants import MoveCharacter, lieutenant_of, own_lieutenants, whereabouts
from demesne.rules.common.court.succession import risk_death
from demesne.rules.common.dice import D20, Percent
from demesne.rules.common.land.waterways import is_coastal
from demesne.rules.common.war import ships
from demesne.rules.common.war.embarking import Embark
from demesne.rules.common.war.ships import damage_ships
from demesne.rules.common.war.troops import SHIPS, lose_unit, move_unit
from demesne.rules.d20.checks import dc, skill
from demesne.rules.d20.sequence import InSequence
from demesne.rules.d20.war.armies import season_of

Rate = Annotated[float, Meta(ge=0, le=1000)]


class Weather(Named, frozen=True, kw_only=True):
    speed: Rate
    stormy: bool = False


class Sailing(FigureTable, frozen=True):
    speed: dict[str, Rate]
    """The sea areas that each type of ship covers in a month of fair wind."""
    usual_speed: Rate
    oared: tuple[str, ...]
    oar_speed: Rate
    """The least share of its speed that an oared ship makes in any weather."""
    upriver: Rate
    downriver: Rate
    """What a step counts as, in sea areas."""
    navigation_target: int
    navigation_speed: Rate
    seaworthiness_target: int
    areas_per_check: Annotated[int, Meta(ge=1)]
    stormy_areas_per_check: Annotated[int, Meta(ge=1)]
    storm_penalty: int
    """It adds up from each check to the next."""
    storm_damage: Percent
    """What a ship loses in a storm that it rides out. That alone never sinks it."""
    damage_per_penalty: Annotated[int, Meta(ge=1)]
    """Each so many points of strength lost make a ship's checks 1 harder."""
    drowning_percent: Percent
    """The chance that is proposed for a navigator whose whole fleet is wrecked."""
    weather_by_season: dict[str, dict[Band, str]]
    """On a d20."""


SAILING = Section("sailing", "Sailing", Sailing)
WEATHER = Section("weather", "Weather at sea", dict[str, Weather])

_FAIR = Weather(name="Fair wind", speed=1)


def _weather(game: Game, roll: int) -> Weather:
    table = game.figures[SAILING].weather_by_season.get(season_of(game), {})
    return game.figures[WEATHER].get(banded(table, roll) or "", _FAIR)


def _steps_from_sea(game: Game) -> dict[int, int]:
    """Rivers lie on borders and have no direction of their own: downstream is nearer the coast."""
    world = game.world

    def measure() -> dict[int, int]:
        banks = [(border.low, border.high) for border in world.borders if border.river]
        return steps_from({id for pair in banks for id in pair if is_coastal(game, id)}, banks)

    return world.memo("steps from sea", measure)


@dataclass(frozen=True)
class Voyage:
    game: Game
    fleet: Sequence[Unit]
    path: tuple[int, ...]
    navigation: Check | None

    def distances(self) -> list[float]:
        """How far along each later province of the path lies, in sea areas."""
        figures = self.game.figures[SAILING]
        provinces = self.game.world.provinces
        inland = _steps_from_sea(self.game)

        def step(start: int, end: int) -> float:
            rise = (
                0 if provinces[start].sea or provinces[end].sea else inland.get(end, 0) - inland.get(start, 0)
            )
            return figures.upriver if rise > 0 else figures.downriver if rise < 0 else 1

        return list(accumulate(step(*pair) for pair in pairwise(self.path)))

    def speed(self, weather: Weather, navigated: bool) -> float:
        figures = self.game.figures[SAILING]
        slowest = min(
            figures.speed.get(ship.type, figures.usual_speed)
            * max(weather.speed, figures.oar_speed * (ship.type in figures.oared))
            for ship in self.fleet
        )
        return slowest * (figures.navigation_speed if navigated else 1)

    def sailed(self, weather: Weather, navigated: bool) -> tuple[int, ...]:
        """The part of the path that a month covers: always at least one step."""
        speed = self.speed(weather, navigated)
        return self.path[: 1 + max(sum(distance <= speed for distance in self.distances()), 1)]

    def checks(self, ship: Unit, weather: Weather, sailed: Sequence[int]) -> list[Check]:
        figures, kind = self.game.figures[SAILING], self.game.figures[SHIPS].get(ship.type)
        areas = sum(self.game.world.provinces[id].sea for id in sailed[1:])
        count = (
            -(-areas // figures.stormy_areas_per_check)
            if weather.stormy
            else areas // figures.areas_per_check
        )
        target = figures.seaworthiness_target - kind.seaworthiness if kind else 0
        penalty = figures.storm_penalty * weather.stormy
        damage = Modifier("damage", -((100 - ship.strength) // figures.damage_per_penalty))
        return [
            dc(target, [damage, Modifier("the storm", -penalty * number)]) for number in range(1, count + 1)
        ]

    def odds(self) -> float:
        """The chance that every ship arrives."""
        skilled, chance = self.navigation.chance if self.navigation else 0, 0.0
        for weather, faces in Counter(_weather(self.game, roll) for roll in range(1, 21)).items():
            for navigated, share in ((True, skilled), (False, 1 - skilled)):
                if self.sailed(weather, navigated) == self.path:
                    checks = [check for ship in self.fleet for check in self.checks(ship, weather, self.path)]
                    chance += faces / 20 * share * prod(check.chance for check in checks)
        return round(chance, 12)


class MoveShips(InSequence, ships.MoveShips, frozen=True):
    help = "Sail for a month, at no cost. The weather sets how far they get, and a storm harms or sinks them."
    clauses = (*ships.MoveShips.clauses, "navigated by {navigator}", "{in_person}")
    kind = "court"

    navigator: Annotated[int | None, Ref("Navigator", "characters", among=own_lieutenants)] = None
    in_person: Annotated[bool, Flag("The regent navigates", "in person")] = False

    def helmsman(self, game: Game, regent: int) -> Regent | Character | None:
        if self.navigator:
            return lieutenant_of(game, regent, self.navigator)
        return game.world.regents[regent] if self.in_person else None

    def waits_for(self, game: Game, earlier: Action) -> bool:
        return isinstance(earlier, Embark) or super().waits_for(game, earlier)

    def voyage(self, game: Game, order: Order, path: tuple[int, ...]) -> Voyage:
        fleet = self.fleet(game, order.regent)
        if (who := self.helmsman(game, order.regent)) is None:
            return Voyage(game, fleet, path, None)
        if whereabouts(game, who) != path[0]:
            raise Refusal(f"{who.name} is not in {game.province_name(path[0])} with the ships.")
        check = dc(game.figures[SAILING].navigation_target, [Modifier("Sailing", skill(who, "sailing"))])
        return Voyage(game, fleet, path, check)

    def apply(self, game: Game, attempt: Attempt) -> str:
        self._carry_navigator(game, attempt.order, self.to)
        return super().apply(game, attempt)

    def _carry_navigator(self, game: Game, order: Order, province: int) -> None:
        if self.navigator or self.in_person:
            MoveCharacter(province, self.navigator).apply(game, Attempt(order, Quote(), Outcome()))

    def quote(self, game: Game, order: Order) -> Quote:
        quote = super().quote(game, order)
        voyage = self.voyage(game, order, quote.path)
        distance, usual = voyage.distances()[-1], voyage.speed(_FAIR, navigated=False)
        odds = voyage.odds()
        notes = [
            f"It counts as {distance:g} of the {usual:g} sea areas that a fair wind covers.",
            f"Every ship arrives {odds:.0%} of the time. A fleet that falls short stops on the way.",
        ]
        if voyage.navigation:
            notes.append(f"The navigator gains speed on {voyage.navigation.describe_need()}.")
        return replace(quote, notes=(*quote.notes, *notes), odds=odds)

    def before_roll(self, game: Game, order: Order) -> str:
        voyage = self.voyage(game, order, self.path or self.settle(game, order).path)
        weather = _weather(game, game.roll(D20, "weather"))

        def passes(check: Check, what: str, purpose: str, subject: int | str = "") -> bool:
            return check.judge(game.roll_check(order.regent, check, what, purpose, subject)).success

        navigated = bool(voyage.navigation and passes(voyage.navigation, "Navigation", "navigation"))
        sailed = voyage.sailed(weather, navigated)
        wrecks = [
            ship
            for ship in voyage.fleet
            if not all(
                passes(check, f"Seaworthiness of ship {ship.id}", "seaworthiness", ship.id)
                for check in voyage.checks(ship, weather, sailed)
            )
        ]
        game.tell(
            "weather",
            f"The weather: {weather.name.lower()}{', well navigated' * navigated}.",
            regent=order.regent,
        )
        if weather.stormy and any(game.world.provinces[id].sea for id in sailed):
            for ship in (ship for ship in voyage.fleet if ship not in wrecks):
                points = game.figures[SAILING].storm_damage
                damage_ships(game, [ship], points if points < ship.strength else 0, "a storm")
        if sailed == voyage.path and not wrecks:
            return ""
        for ship in self.fleet(game, order.regent):
            move_unit(game, ship, sailed[-1])
        self._carry_navigator(game, order, sailed[-1])
        for ship in wrecks:
            for lost in (*game.world.units.by("aboard", ship.id), ship):
                lose_unit(game, lost)
        lost_ships = f"Lost at sea with all aboard: {listed(f'ship {ship.id}' for ship in wrecks)}. " * bool(
            wrecks
        )
        afloat = len(voyage.fleet) - len(wrecks)
        if not afloat and (navigator := self.helmsman(game, order.regent)):
            risk_death(game, navigator, "in a shipwreck", game.figures[SAILING].drowning_percent)
        return (
            lost_ships + f"The month ends with {counted(afloat, 'ship')} in {game.province_name(sailed[-1])}."
        )
