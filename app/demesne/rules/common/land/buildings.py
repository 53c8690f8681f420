"""What has been built in a province, and the works that lead to it."""

from decimal import Decimal
from typing import Annotated, ClassVar

from demesne.engine import ActiveEffect, Amount, Game, Text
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

    def building(self, game: Game) -> Building:
        kind: type[Building] = game.ruleset.effects_like(Building)[self.builds]
        return kind(
            regent=self.regent, province=self.province, title=self.title, worth=self.worth or self.price
        )

    def subject(self, game: Game) -> str:
        return self.building(game).describe(game)

    def finish(self, game: Game) -> None:
        self.building(game).save(game)


class PalaceWorks(BuildingWorks, frozen=True, kw_only=True):
    kind = "palace_works"
    name = "Palace works"
    builds = Palace.kind
