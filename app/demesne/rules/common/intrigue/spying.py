"""What all espionage shares: its victim, its informants, the trail that it leaves, and being caught."""

from collections.abc import Iterable
from typing import Annotated

from demesne.engine import ActiveEffect, Game, Ref, Text
from demesne.engine.knowledge import learn
from demesne.model import Refusal, Regent
from demesne.rules.common.intrigue.findings import of_effects, of_holdings
from demesne.rules.common.land.holdings import holdings_in, known_in, land, others_concerned
from demesne.rules.common.vocabulary import ProvinceRef, RegentRef


class Informant(ActiveEffect, frozen=True, kw_only=True):
    """A spy or an envoy who reports each turn."""

    def report(self, game: Game) -> None:
        raise NotImplementedError


def hear_informants(game: Game, regent: Regent) -> None:
    for informant in Informant.all(game, regent=regent.id):
        informant.report(game)


class Trail(ActiveEffect, frozen=True, kw_only=True):
    """What an attempt leaves behind for an inquiry to find."""

    kind = "trail"
    name = "Trail of espionage"
    personal = True

    regent: RegentRef
    province: ProvinceRef
    deed: Annotated[str, Text("Operation")]
    turn: int = 0

    def describe(self, game: Game) -> str:
        when = f" in {game.ruleset.calendar(self.turn)}" if self.turn else ""
        master, place = game.regent_name(self.regent), game.province_name(self.province)
        return f"{master}'s agents were in {place}{when}: {self.deed}"

    def expose(self, game: Game, to: int) -> None:
        game.tell(
            "spies_caught",
            f"Spies are caught. {self.describe(game)}.",
            regent=to,
            province=self.province,
            headline=True,
        )


def leave_trail(game: Game, regent: int, province: int, deed: str, turns: int) -> Trail:
    return Trail(regent=regent, province=province, deed=deed, turn=game.turn, until=game.turn + turns).save(
        game
    )


def follow_trails(game: Game, regent: int, province: int, more: Iterable[str] = ()) -> None:
    trails = (trail for trail in Trail.all(game, province=province) if trail.regent != regent)
    learn(game, regent, "Trails in", [*of_effects(game, trails), *more], province=province)


def survey(game: Game, regent: int, province: int, more: Iterable[str] = ()) -> None:
    """All the holdings of a province, secret ones too, whose levels the regent knows from then on."""
    holdings = [holding for holding in holdings_in(game, province) if holding.regent != regent]
    findings = [*of_holdings(game, holdings), *more]
    learn(game, regent, "Spies in", findings, province=province, secrets=holdings, in_full=True)


Victim = Annotated[int | None, Ref("Against", "regents", among=others_concerned)]


def victim_in(game: Game, regent: int, province: int, named: int | None) -> int | None:
    """The one named, or else another who rules there. A refusal does not tell whether they hide there."""
    place = land(game, province)
    if named == regent:
        raise Refusal("A regent cannot spy on their own domain.")
    if named is not None and named not in known_in(game, regent, province):
        raise Refusal(
            f"{game.regent_name(named)} is not known to rule {place.name} or to have a holding there."
        )
    return named or (None if place.ruler == regent else place.ruler)
