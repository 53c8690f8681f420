"""What all covert work shares: its price, the watch kept against it and the trail that it leaves."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Annotated

from msgspec import Meta

from demesne.engine import Action, ActiveEffect, Dice, FigureTable, Game, Quote, Section, amounts, total
from demesne.model import Order, Refusal
from demesne.rules.common.intrigue.spying import leave_trail
from demesne.rules.common.land.holdings import land
from demesne.rules.common.vocabulary import ProvinceRef, RegentRef
from demesne.rules.gold.checks import percent, refuse_backing


class Spying(FigureTable, frozen=True):
    province: Decimal
    capital: Decimal
    watch_turns: Annotated[int, Meta(ge=0)]
    """How long counter-espionage lasts after its own turn."""
    trail_turns: Annotated[int, Meta(ge=0)]
    """How long an operation can be traced."""
    plunder: Dice


SPYING = Section("spying", "Espionage", Spying)


class Watch(ActiveEffect, frozen=True, kw_only=True):
    kind = "watch"
    name = "Counter-espionage"
    reads = "Watches for spies in {province}"

    regent: RegentRef
    province: ProvinceRef


def seat_of(game: Game, regent: int) -> int:
    """The capital or, for a regent without one, the place of their largest holding or province."""
    world = game.world
    places = [
        (holding.level, holding.province)
        for holding in world.holdings.by("regent", regent)
        if not holding.secret
    ]
    places += [(province.level, province.id) for province in world.provinces.by("ruler", regent)]
    if seat := world.regents[regent].capital or (max(places)[1] if places else None):
        return seat
    raise Refusal(f"{game.regent_name(regent)} has no court.")


class Covert(Action, frozen=True):
    """One roll decides it, however many provinces it covers."""

    group = "Espionage"
    icon = "incognito"

    def places(self, game: Game, regent: int) -> Sequence[int]:
        """Where it is done. Raise Refusal if it cannot be."""
        raise NotImplementedError

    def quote(self, game: Game, order: Order) -> Quote:
        refuse_backing(order, self)
        figures, places = game.figures[SPYING], dict.fromkeys(self.places(game, order.regent))
        if not places:
            raise Refusal("Choose at least one province.")
        capitals = sum(bool(game.world.regents.by("capital", land(game, id).id)) for id in places)
        price = figures.capital * capitals + figures.province * (len(places) - capitals)
        return Quote(total(game.terms(self).cost, amounts(gold=price)), percent(game, self))

    def before_roll(self, game: Game, order: Order) -> str:
        """Where another regent keeps watch, the agents are caught. Anywhere, they leave a trail."""
        foiled = ""
        for place in dict.fromkeys(self.places(game, order.regent)):
            trail = leave_trail(
                game, order.regent, place, self.name.lower(), game.figures[SPYING].trail_turns
            )
            for watcher in {watch.regent for watch in Watch.all(game, province=place)} - {order.regent}:
                trail.expose(game, watcher)
                foiled = f"The agents are caught in {game.province_name(place)}."
        return foiled
