"""Which hexes a kingdom knows, and how it gains and loses them."""

import shapely

from demesne.engine import Game, Mark, Ongoing
from demesne.engine.records import revise
from demesne.model import Order, Province, Refusal, World
from demesne.rules.kingdom.economy.census import census
from demesne.rules.kingdom.land.works import HexRef
from demesne.rules.kingdom.vocabulary import KingdomRef

EXPLORE = "explore"


class Explored(Ongoing, frozen=True, kw_only=True):
    """A wild hex that one kingdom knows. Everyone knows a hex that has a ruler or is marked `explored`."""

    kind = "explored"
    name = "Explored hex"

    regent: KingdomRef
    province: HexRef

    def describe(self, game: Game) -> str:
        return f"{game.province_name(self.province)} is explored by {game.regent_name(self.regent)}"

    def mark(self, game: Game) -> Mark:
        return Mark("compass-outline", (self.province,))


class Claim(Explored, frozen=True, kw_only=True):
    kind = "claim"
    name = "Hex being incorporated"
    public = True

    def describe(self, game: Game) -> str:
        return f"{game.province_name(self.province)} joins {game.regent_name(self.regent)} at the next upkeep"

    def mark(self, game: Game) -> Mark:
        return Mark("flag-outline", (self.province,))


def waiting_to_explore(game: Game, kingdom: int | None, hex: int) -> list[Order]:
    """A preview rehearses these orders, and must not tell what they will find."""
    orders = game.world.orders.by("action", EXPLORE)
    return [o for o in orders if (o.regent, o.status, o.args["province"]) == (kingdom, "queued", hex)]


def is_explored(game: Game, kingdom: int | None, hex: int) -> bool:
    """None stands for the public. A sea is also known from any known shore."""
    provinces = game.world.provinces

    def visited(place: Province) -> bool:
        if place.ruler is not None or place.traits.get("explored"):
            return True
        return kingdom is not None and bool(Explored.all(game, regent=kingdom, province=place.id))

    if visited(provinces[hex]):
        return True
    shores = (provinces[other] for other in game.world.neighbours(hex)) if provinces[hex].sea else ()
    return any(not s.sea and visited(s) and not waiting_to_explore(game, kingdom, s.id) for s in shores)


def is_or_will_be_own(game: Game, kingdom: int, hex: int) -> bool:
    return game.world.provinces[hex].ruler == kingdom or bool(Claim.all(game, regent=kingdom, province=hex))


def own_hex(game: Game, kingdom: int, hex: int) -> Province:
    place = game.world.provinces[hex]
    if place.ruler != kingdom:
        if is_or_will_be_own(game, kingdom, hex):
            raise Refusal(f"{place.name} is being incorporated, which takes until next month.")
        raise Refusal(f"{place.name} is not part of {game.regent_name(kingdom)}.")
    if place.sea:
        raise Refusal(f"{place.name} is sea.")
    return place


def incorporate_claims(game: Game, kingdom: int) -> None:
    for claim in Claim.all(game, regent=kingdom):
        place = game.world.provinces[claim.province]
        for record in Explored.all(game, province=place.id):
            record.end(game)
        if place.ruler in (None, kingdom):
            game.world.update(place, ruler=kingdom)
            text = f"{place.name} becomes part of {game.regent_name(kingdom)}."
            game.log(text, regent=kingdom, province=place.id, public=True)
        else:
            game.log(f"The claim to {place.name} lapses: it has a ruler.", regent=kingdom, province=place.id)


def release_hex(game: Game, kingdom: int, hex: int) -> None:
    """What was built there stays, for whoever claims it next."""
    revise(game, game.world.provinces[hex], {"ruler": None, "explored": True})
    if (regent := game.world.regents[kingdom]).capital == hex:
        largest = max(census(game, kingdom).settlements, key=lambda one: one.districts, default=None)
        game.world.update(regent, capital=largest.province if largest else None)


def hide_unexplored(game: Game, viewer: int | None, view: World) -> None:
    """An unexplored hex keeps only its outline and its name, by which orders refer to it."""
    hidden = {hex.id for hex in game.world.provinces if not is_explored(game, viewer, hex.id)}
    for hex in game.world.provinces:
        if hex.id in hidden:
            view.put(Province(id=hex.id, name=hex.name, terrain="", label=hex.label))
        elif hex.traits:
            view.update(hex, traits={k: v for k, v in hex.traits.items() if k in ("explored", "cleared")})
    for border in view.borders:
        if {border.low, border.high} <= hidden:
            view.remove(border)
    for effect in view.effects:
        if effect.province in hidden:
            view.remove(effect)
    for regent in view.regents:
        if regent.capital in hidden:
            view.update(regent, capital=None)
    _hide_places(view, hidden)


def _hide_places(view: World, hidden: set[int]) -> None:
    unknown = shapely.STRtree([shape.outline for shape in view.shapes if shape.id in hidden])
    for place in view.places:
        if len(unknown.query(shapely.Point(place.at), "intersects")):
            view.remove(place)
