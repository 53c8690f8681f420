"""What spies and envoys can find out, as lines for their master's dossier."""

from collections.abc import Iterable, Iterator

from demesne.engine import ActiveEffect, Game, View
from demesne.engine.agreements import agreements
from demesne.engine.troops import describe_troops
from demesne.engine.wording import write_order
from demesne.model import Holding, Order, Route, Unit
from demesne.rules.common.magic.ley_lines import LEY
from demesne.rules.common.war.troops import abilities


def of_holdings(game: Game, holdings: Iterable[Holding], secret_levels: bool = True) -> Iterator[str]:
    for holding in holdings:
        level = f" {holding.level}" if secret_levels or not holding.secret else ""
        marks = [f"contested by {game.regent_name(holding.contested_by)}"] if holding.contested_by else []
        marks += (
            [f"specialised in {holding.traits['speciality']}"] if holding.traits.get("speciality") else []
        )
        what = f"{'a secret ' * holding.secret}{holding.type}{level}"
        place = game.province_name(holding.province)
        yield ", ".join([f"{game.regent_name(holding.regent)} has {what} in {place}", *marks])


def of_routes(game: Game, routes: Iterable[Route]) -> Iterator[str]:
    for route in routes:
        kind = "ley line" if route.kind == LEY else "trade route"
        yield f"{game.regent_name(route.regent)} has {kind} {game.route_ends(route)}"


def of_units(game: Game, units: Iterable[Unit]) -> Iterator[str]:
    for unit in units:
        marks = [f"{unit.strength}% strong", *abilities(unit), *["unpaid"] * unit.unpaid]
        marks += ["under false colours"] * ("flag" in unit.traits)
        yield f"{game.regent_name(unit.regent)}'s unit {game.title('units', unit.id)} ({', '.join(marks)})"


def of_troops_in(game: Game, spy: int, province: int) -> Iterator[str]:
    """Under the flags that they show."""
    view = game if isinstance(game, View) else View(game, spy)
    units = view.world.units.by("province", province)
    for regent in dict.fromkeys(unit.regent for unit in units if unit.regent != spy):
        troops = describe_troops(view, [unit for unit in units if unit.regent == regent])
        yield f"{view.regent_name(regent)} has {troops} there"


def of_dealings(game: Game, regent: int, other: int | None = None) -> Iterator[str]:
    """Agreements and offers, with anyone or with that other regent."""
    return (one.describe(game) for one in agreements(game, regent) if other in (None, *one.parties))


def of_court(game: Game, regent: int) -> Iterator[str]:
    yield f"The court is at level {game.world.regents[regent].court}"
    for one in game.world.characters.by("regent", regent):
        yield f"{one.name} serves there ({one.character_class or 'level'} {one.level})"


def of_treasury(game: Game, regent: int) -> Iterator[str]:
    yield f"The treasury holds {game.money(game.world.regents[regent].treasury)}"


def of_orders(game: Game, orders: Iterable[Order]) -> Iterator[str]:
    return (f"Ordered: {write_order(game, order)}" for order in orders)


def of_effects(game: Game, effects: Iterable[ActiveEffect]) -> Iterator[str]:
    return (effect.describe(game) for effect in effects)
