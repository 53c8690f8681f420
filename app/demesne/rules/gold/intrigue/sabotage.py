"""What scouts can do in secret where they stand: sabotage and raids."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from demesne.engine import Attempt, Choice, Game, Ref, Spot, amounts
from demesne.engine.params import Args
from demesne.model import Holding, Province, Refusal, Unit
from demesne.rules.common.land.buildings import Building
from demesne.rules.common.land.holdings import (
    RivalOwner,
    RivalType,
    holding_wordings,
    is_walled,
    land,
    rival_holding,
)
from demesne.rules.common.land.projects import Project
from demesne.rules.common.land.roads import between
from demesne.rules.common.local import Local
from demesne.rules.common.vocabulary import ProvinceRef, ToRef
from demesne.rules.common.war.territory import troops_in
from demesne.rules.common.war.troops import lose_unit
from demesne.rules.gold.intrigue.covert import SPYING, Covert
from demesne.rules.gold.land.holdings import holding_name, lower_holding
from demesne.rules.gold.land.structures import break_crossing
from demesne.rules.gold.war.wars import are_scouts, is_busy, require_unshielded


def _scouts(game: Game, regent: int, province: int) -> list[Unit]:
    return [unit for unit in troops_in(game, province) if unit.regent == regent and are_scouts(game, [unit])]


class ByScouts(Covert, Local, frozen=True):
    icon = "bomb"

    province: ProvinceRef

    def places(self, game: Game, regent: int) -> Sequence[int]:
        self.require_target(game, regent)
        scouts = _scouts(game, regent, self.province)
        if not scouts:
            raise Refusal(f"This needs scouts in {game.province_name(self.province)}.")
        if all(is_busy(game, unit, "mustered_in", "marched_in") for unit in scouts):
            raise Refusal("Scouts can do nothing more in the turn that they march or are mustered.")
        return [self.province]

    def require_target(self, game: Game, regent: int) -> object:
        raise NotImplementedError

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return bool(_scouts(game, regent, province.id))


class SabotageHolding(ByScouts, frozen=True):
    id = "sabotage_holding"
    name = "Sabotage Holding"
    help = "Have your scouts take a level from a holding that has no walls, and no castle to shield it."
    wordings = holding_wordings("Sabotage")
    example = "Sabotage guild of Bensien in Alder"

    type: RivalType
    owner: RivalOwner

    def require_target(self, game: Game, regent: int) -> Holding:
        holding = rival_holding(game, regent, self.owner, self.province, self.type)
        if is_walled(holding):
            raise Refusal("A fortified holding cannot be sabotaged.")
        require_unshielded(game, regent, self.province)
        return holding

    def apply(self, game: Game, attempt: Attempt) -> str:
        holding = self.require_target(game, attempt.regent)
        fate = lower_holding(game, holding)
        game.tell(
            "sabotage",
            f"Sabotage: {holding_name(game, holding)} {fate}.",
            regent=self.owner,
            province=self.province,
            about=[holding],
            headline=True,
        )
        return f"It {fate}."


class SabotageCrossing(ByScouts, frozen=True):
    id = "sabotage_crossing"
    name = "Sabotage Road or Bridge"
    help = "Have your scouts destroy the road or the bridge on a border of their province."
    wordings = (
        "Sabotage [the] {what} from {province} to {across}",
        "Sabotage [the] {what} between {province} and {across}",
    )
    example = "Sabotage road from Alder to Birch"
    on = "border"

    across: ToRef
    what: Annotated[str, Choice.of("What", {"road": "Road", "bridge": "Bridge"}, spread=True)]

    def require_target(self, game: Game, regent: int) -> None:
        if not getattr(game.world.border(self.province, self.across), self.what):
            raise Refusal(f"There is no {self.what} {between(game, self.province, self.across)}.")

    def apply(self, game: Game, attempt: Attempt) -> str:
        news = break_crossing(game, self.province, self.across, self.what)
        game.tell(
            "sabotage",
            f"Sabotage. {news}",
            province=self.province,
            public=True,
            concerns=[game.world.provinces[id].ruler for id in (self.province, self.across)],
            headline=True,
        )
        return "It is destroyed."

    @classmethod
    def offers(cls, game: Game, regent: int, spot: Spot | None) -> Iterator[dict[str, Any]]:
        """From whichever side the scouts are on."""
        if spot is None:
            yield {}
        elif spot.across is not None:
            near, far = sorted((spot.province, spot.across), key=lambda side: not _scouts(game, regent, side))
            border = game.world.border(near, far)
            offered = super().offers(game, regent, Spot(near, far))
            yield from (args for args in offered if getattr(border, args["what"]))


def _works(game: Game, province: int) -> list[Project | Building]:
    return [*Project.all(game, province=province), *Building.all(game, province=province)]


def _builders(game: Game, regent: int, args: Args) -> list[int]:
    return sorted({works.regent for works in _works(game, args.get("province", 0))} - {regent})


class SabotageWorks(ByScouts, frozen=True):
    id = "sabotage_works"
    name = "Sabotage Works"
    help = "Have your scouts destroy a regent's unfinished project there or, failing that, a building."
    wordings = (
        "Sabotage [the] works|project of {owner} in|at {province}",
        "Sabotage {owner}'s works|project in|at {province}",
    )
    example = "Sabotage works of Duke in Birch"

    owner: Annotated[int, Ref("Owner", "regents", among=_builders, spread=True)]

    def require_target(self, game: Game, regent: int) -> Project | Building:
        for works in _works(game, self.province):
            if works.regent == self.owner != regent and works.known_to(game, regent):
                return works
        place = game.province_name(self.province)
        raise Refusal(f"{game.regent_name(self.owner)} has no works in {place} to sabotage.")

    def apply(self, game: Game, attempt: Attempt) -> str:
        works = self.require_target(game, attempt.regent)
        works.end(game)
        text = f"{works.subject(game) if isinstance(works, Project) else works.describe(game)} is destroyed."
        game.tell(
            "sabotage",
            f"Sabotage. {text}",
            regent=self.owner,
            province=self.province,
            public=True,
            about=[works.row()],
            headline=True,
        )
        return text


class Raid(ByScouts, frozen=True):
    id = "scout_raid"
    name = "Scout Raid"
    help = "Have your scouts rob the ruler. If they fail where the ruler has troops, one unit is lost."
    wordings = ("Raid [in|at] [province] {province}", "Scout raid in|at|on [province] {province}")
    example = "Raid Birch"
    icon = "horse-variant-fast"

    def require_target(self, game: Game, regent: int) -> int:
        province = land(game, self.province)
        if province.ruler is None or province.ruler == regent:
            raise Refusal(f"No other regent rules {province.name}.")
        return province.ruler

    def apply(self, game: Game, attempt: Attempt) -> str:
        ruler, place = self.require_target(game, attempt.regent), game.province_name(self.province)
        plunder = amounts(gold=game.roll(game.figures[SPYING].plunder, "plunder"))
        taken = game.pay(ruler, plunder, f"Raiders in {place}")
        game.receive(attempt.regent, taken, f"Raid on {place}")
        game.tell(
            "raid",
            f"Raiders take {game.money(taken)} in {place}.",
            regent=ruler,
            province=self.province,
            headline=True,
        )
        return f"They bring back {game.money(taken)}."

    def fail(self, game: Game, attempt: Attempt) -> str:
        ruler = self.require_target(game, attempt.regent)
        if not any(unit.regent == ruler for unit in troops_in(game, self.province)):
            return "The scouts come back empty-handed."
        caught = _scouts(game, attempt.regent, self.province)[0]
        lose_unit(game, caught)
        raider, place = game.regent_name(attempt.regent), game.province_name(self.province)
        game.tell(
            "raid",
            f"{raider}'s raiders are cut down in {place}.",
            regent=ruler,
            province=self.province,
            headline=True,
        )
        return f"Unit {caught.id} is cut down."
