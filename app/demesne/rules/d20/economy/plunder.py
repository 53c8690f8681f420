"""What raiders have won: a share of what a province or a trade route yields at the end of the season."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Annotated

from demesne.engine.effects import ActiveEffect
from demesne.engine.game import Game
from demesne.engine.params import Amount, Ref
from demesne.rules.common.vocabulary import ProvinceRef, RegentRef


class Plunder(ActiveEffect, frozen=True, kw_only=True):
    kind = "plunder"
    name = "Plunder"
    public = True
    is_addable = False

    regent: RegentRef
    province: ProvinceRef
    share: Annotated[Decimal, Amount("Share")]
    route: Annotated[int | None, Ref("Route", "routes")] = None
    is_tax: bool = True

    def describe(self, game: Game) -> str:
        source = "the taxes of" if self.is_tax else "a trade route's takings in"
        raider, place = game.regent_name(self.regent), game.province_name(self.province)
        return f"{raider} takes {self.share:.0%} of {source} {place} this turn"

    def concerns(self, game: Game) -> set[int]:
        """The raid itself is the news."""
        return set()


def cuts(raids: Iterable[Plunder]) -> list[tuple[int, Decimal]]:
    """Each raider's share of the whole. A later one takes theirs from what is left."""
    shares, left = [], Decimal(1)
    for raid in raids:
        share = left * min(raid.share, Decimal(1))
        shares.append((raid.regent, share))
        left -= share
    return shares


def tax_raids(game: Game, province: int) -> list[Plunder]:
    return [raid for raid in Plunder.all(game, province=province) if raid.is_tax]


def route_raids(game: Game, route: int) -> list[Plunder]:
    return [raid for raid in Plunder.all(game) if raid.route == route]
