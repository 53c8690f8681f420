"""Who holds a province and its castle by force, and which troops stand in the field."""

from demesne.engine import ActiveEffect, Game
from demesne.model import Province, Unit
from demesne.rules.common.land.holdings import end_contest, holdings_in, is_occupied, lift_abandoned_contests
from demesne.rules.common.vocabulary import ProvinceRef, RegentRef


class Occupation(ActiveEffect, frozen=True, kw_only=True):
    """When the province's `occupier` took it."""

    kind = "occupation"
    name = "Occupation"
    public = True
    reads = "{regent} has occupied {province} since turn {since}"

    regent: RegentRef
    province: ProvinceRef
    since: int = 0


class CapturedCastle(ActiveEffect, frozen=True, kw_only=True):
    kind = "captured_castle"
    name = "Captured castle"
    public = True
    reads = "{regent} holds the castle in {province}"

    regent: RegentRef
    province: ProvinceRef

    def concerns(self, game: Game) -> set[int]:
        return {self.regent, game.world.provinces[self.province].ruler or self.regent}


def holder(province: Province) -> int | None:
    return province.occupier or province.ruler


def castellan(game: Game, province: Province) -> int | None:
    """Who holds the province's castle, if it has one."""
    captors = CapturedCastle.all(game, province=province.id) if province.castle else []
    return captors[-1].regent if captors else province.ruler if province.castle else None


def occupied_since(game: Game, province: Province) -> int:
    """The turn, or 0 if the occupier was set by the GM."""
    records = Occupation.all(game, province=province.id)
    return max((record.since for record in records if record.regent == province.occupier), default=0)


def troops_in(game: Game, province: int) -> list[Unit]:
    """Those on land, whether in the field or in the castle."""
    return [unit for unit in game.world.units.by("province", province) if not (unit.ship or unit.aboard)]


def garrison(game: Game, province: Province) -> list[Unit]:
    inside = [unit for unit in troops_in(game, province.id) if unit.traits.get("garrison") == province.id]
    return inside[: province.castle]


def in_the_field(game: Game, province: Province) -> list[Unit]:
    inside = garrison(game, province)
    return [unit for unit in troops_in(game, province.id) if unit not in inside]


def lift_occupation(game: Game, province: Province) -> None:
    """The holdings that the troops held go free with it."""
    game.world.update(province, occupier=None)
    for record in Occupation.all(game, province=province.id):
        record.end(game)
    for holding in filter(is_occupied, holdings_in(game, province.id)):
        end_contest(game, holding)
    lift_abandoned_contests(game, province.id)


def drop_unheld(game: Game, province: int) -> None:
    """End an occupation, or the hold on a captured castle, that no troops are left to keep."""
    place, present = game.world.provinces[province], {unit.regent for unit in troops_in(game, province)}
    for capture in CapturedCastle.all(game, province=province):
        if capture.regent not in present:
            capture.end(game)
    if place.occupier and place.occupier not in present:
        lift_occupation(game, place)
        text = f"{game.regent_name(place.occupier)} has no troops left in {place.name}: the occupation ends."
        sides = [place.occupier, place.ruler]
        game.tell("occupation_ended", text, concerns=sides, province=province, public=True, headline=True)


def review_occupations(game: Game) -> None:
    held = {capture.province for capture in CapturedCastle.all(game)}
    for province in game.world.provinces:
        if province.occupier or province.id in held:
            drop_unheld(game, province.id)
    for record in Occupation.all(game):
        if game.world.provinces[record.province].occupier != record.regent:
            record.end(game)
