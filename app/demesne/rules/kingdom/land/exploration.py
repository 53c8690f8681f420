"""Which hexes a kingdom knows, and how it gains and loses them."""

import shapely

from demesne.engine import ActiveEffect, Game
from demesne.engine.records import revise
from demesne.engine.view import outside
from demesne.model import Border, Order, Place, Province, Refusal, World
from demesne.rules.kingdom.economy.census import census
from demesne.rules.kingdom.land.works import HexRef
from demesne.rules.kingdom.vocabulary import KingdomRef

EXPLORE = "explore"


class Explored(ActiveEffect, frozen=True, kw_only=True):
    """A wild hex that one kingdom knows. Everyone knows a hex that has a ruler or is marked `explored`."""

    kind = "explored"
    name = "Explored hex"
    reads = "{province} is explored by {regent}"
    icon = "compass-outline"

    regent: KingdomRef
    province: HexRef


class Claim(Explored, frozen=True, kw_only=True):
    kind = "claim"
    name = "Hex being incorporated"
    public = True
    reads = "{province} joins {regent} at the next upkeep"
    icon = "flag-outline"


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
            join_hex(game, kingdom, place.id)
            text = f"{place.name} becomes part of {game.regent_name(kingdom)}."
            game.tell("province_gained", text, regent=kingdom, province=place.id, public=True)
        else:
            game.tell(
                "claim_ended",
                f"The claim to {place.name} lapses: it has a ruler.",
                regent=kingdom,
                province=place.id,
                headline=True,
            )


def join_hex(game: Game, kingdom: int, hex: int) -> None:
    game.world.update(game.world.provinces[hex], ruler=kingdom)
    if game.world.regents[kingdom].capital is None:
        choose_capital(game, kingdom)


def release_hex(game: Game, kingdom: int, hex: int) -> None:
    """What was built there stays, for whoever claims it next."""
    revise(game, game.world.provinces[hex], {"ruler": None, "explored": True})
    if game.world.regents[kingdom].capital == hex:
        choose_capital(game, kingdom)


def choose_capital(game: Game, kingdom: int) -> None:
    largest = max(census(game, kingdom).settlements, key=lambda one: one.districts, default=None)
    game.world.update(game.world.regents[kingdom], capital=largest.province if largest else None)


def hide_unexplored(game: Game, public: World) -> None:
    """An unexplored hex keeps only its outline and its name, by which orders refer to it.

    Where hexes go by numbers, one that the GM has named would tell what lies there.
    """
    is_numbered = 2 * sum(hex.name.isdigit() for hex in game.world.provinces) > len(game.world.provinces)
    hidden = {hex.id for hex in game.world.provinces if not is_explored(game, None, hex.id)}
    for hex in (game.world.provinces[id] for id in hidden):
        name = f"Wilds {hex.id}" if is_numbered and not hex.name.isdigit() else hex.name
        public.put(Province(id=hex.id, name=name, terrain="", label=hex.label))
    for row in (*public.borders, *public.effects):
        if ({row.low, row.high} if isinstance(row, Border) else {row.province}) <= hidden:
            public.remove(row)
    for regent in public.regents:
        if regent.capital in hidden:
            public.update(regent, capital=None)
    for place in _places_in(game, hidden):
        public.remove(place)
    unseen = shapely.STRtree([game.world.shapes[id].outline for id in hidden])
    for river in game.world.rivers:
        if len(unseen.query(shapely.LineString(river.points), "intersects")):
            public.remove(river)  # What is known of it is then drawn along the borders.


def show_explored(game: Game, viewer: int, view: World) -> tuple[()]:
    world = game.world
    near = {
        id
        for one in Explored.all(game, regent=viewer)
        for id in (one.province, *world.neighbours(one.province))
    }
    known = {id for id in near if not view.provinces[id].terrain and is_explored(game, viewer, id)}
    for id in known:
        effects = [effect.row() for effect in ActiveEffect.all(game, province=id) if effect.public]
        for row in (outside(game, world.provinces[id]), *world.borders_of(id), *effects):
            view.put(row)
    for place in _places_in(game, known):
        view.put(place)
    return ()


def _places_in(game: Game, hexes: set[int]) -> list[Place]:
    land = shapely.STRtree([game.world.shapes[id].outline for id in hexes])
    places = game.world.places.by("secret", False)
    return [place for place in places if len(land.query(shapely.Point(place.at), "intersects"))]
