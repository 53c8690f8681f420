"""What spies and ambassadors can find out, as lines for their master's report."""

from collections.abc import Iterator

from demesne.engine import Game, Ongoing
from demesne.engine.wording import write_order
from demesne.model import Holding
from demesne.rules.common.land.holdings import holdings_in
from demesne.rules.common.land.projects import Project
from demesne.rules.common.land.random_events import Trouble
from demesne.rules.common.magic.ley_lines import LEY
from demesne.rules.common.ties import named_by
from demesne.rules.common.war.troops import abilities


def of_province(game: Game, province: int) -> Iterator[str]:
    yield from (_holding(game, holding) for holding in holdings_in(game, province))
    for end in ("start", "end"):
        for route in game.world.routes.by(end, province):
            kind = "ley line" if route.kind == LEY else "trade route"
            yield f"{game.regent_name(route.regent)}'s {kind} {game.route_ends(route)}"
    yield from (trouble.describe(game) for trouble in Trouble.all(game, province=province))


def of_treaties(game: Game, regent: int) -> Iterator[str]:
    """Every tie that the regent has made with another, and that the other knows of or gains by."""
    world, name = game.world, game.regent_name(regent)
    if liege := world.regents[regent].liege:
        yield f"{name} is a vassal of {game.regent_name(liege)}"
    yield from (f"{vassal.name} is a vassal of {name}" for vassal in world.regents.by("liege", regent))
    for effect in Ongoing.all(game, regent=regent):
        others = named_by(effect, "regents") - {regent}
        if getattr(effect, "side", "") == "support" or any(effect.known_to(game, id) for id in others):
            yield effect.describe(game)


def of_armies(game: Game, regent: int) -> Iterator[str]:
    for unit in game.world.units.by("regent", regent):
        marks = [f"{unit.strength}% strong", *abilities(unit), *(["unpaid"] if unit.unpaid else [])]
        yield f"Unit {game.title('units', unit.id)} ({', '.join(marks)})"


def of_court(game: Game, regent: int) -> Iterator[str]:
    yield f"The court is at level {game.world.regents[regent].court}"
    for one in game.world.characters.by("regent", regent):
        yield f"{one.name} serves there ({one.character_class or 'level'} {one.level})"
    yield from (trouble.describe(game) for trouble in Trouble.all(game, regent=regent))
    yield from (work.describe(game) for work in Project.all(game, regent=regent) if work.known_to(game, None))


def of_domain(game: Game, regent: int) -> Iterator[str]:
    yield f"The treasury holds {game.money(game.world.regents[regent].treasury)}"
    yield from of_court(game, regent)
    yield from (
        _holding(game, holding) for holding in game.world.holdings.by("regent", regent) if holding.secret
    )
    for order in game.world.orders.by("regent", regent):
        if order.status == "succeeded":
            yield f"Ordered: {write_order(game, order)}"


def _holding(game: Game, holding: Holding) -> str:
    marks = ["secret"] * holding.secret + ["contested"] * holding.contested
    marks += [f"specialised in {holding.traits['speciality']}"] if "speciality" in holding.traits else []
    owner, place = game.regent_name(holding.regent), game.province_name(holding.province)
    return ", ".join([f"{owner}'s {holding.type} ({holding.level}) in {place}", *marks])
