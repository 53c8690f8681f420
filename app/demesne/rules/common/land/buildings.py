"""What has been built in a province, and the works that lead to it."""

from decimal import Decimal
from typing import Annotated, ClassVar, Self

from msgspec.structs import replace

from demesne.engine import ActiveEffect, Amount, Game, Text
from demesne.engine.boons import Reward
from demesne.rules.common.land.projects import Project
from demesne.rules.common.vocabulary import ProvinceRef, RegentRef

Title = Annotated[str, Text("Building")]
Worth = Annotated[Decimal, Amount("Worth")]


class Structure(ActiveEffect, frozen=True, kw_only=True):
    """Anything built. Without a regent of its own, it is the ruler's."""

    public = True
    icon = "domain"

    province: ProvinceRef

    def label(self, game: Game) -> str:
        return self.name

    def describe(self, game: Game) -> str:
        return f"{self.label(game)} in {game.province_name(self.province)}"


class Building(Structure, frozen=True, kw_only=True):
    kind = "building"
    name = "Building"
    with_province = "passes"

    regent: RegentRef
    title: Title = ""
    worth: Worth = Decimal()

    def label(self, game: Game) -> str:
        return self.title[:1].upper() + self.title[1:] or self.name


class Palace(Building, frozen=True, kw_only=True):
    """Each ruleset says what it costs and gives."""

    kind = "palace"
    name = "Palace"
    icon = "bank"


class BuildingWorks(Project, frozen=True, kw_only=True):
    kind = "building_works"
    name = "Building works"
    builds: ClassVar[str] = Building.kind

    title: Title = ""
    worth: Annotated[Decimal | None, Amount("Worth, if not its price")] = None
    reward: Reward | None = None

    def building(self, game: Game) -> Building:
        kind: type[Building] = game.ruleset.effects_like(Building)[self.builds]
        return kind(
            regent=self.regent, province=self.province, title=self.title, worth=self.worth or self.price
        )

    def subject(self, game: Game) -> str:
        return self.building(game).describe(game)

    def finish(self, game: Game) -> None:
        building = self.building(game).save(game)
        if self.reward and (
            said := self.reward.grant(game, self.regent, building.label(game), self.province, building.id)
        ):
            game.tell(
                "ruling", f"{building.describe(game)}: {said}", regent=self.regent, province=self.province
            )

    def as_seen(self, game: Game, viewer: int | None) -> Self:
        return self if viewer == self.regent else replace(self, reward=None)


class PalaceWorks(BuildingWorks, frozen=True, kw_only=True):
    kind = "palace_works"
    name = "Palace works"
    builds = Palace.kind
