"""Handing a province, a holding or a whole domain to another regent: what war and contests add to it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from demesne.engine import Game
from demesne.engine.belongings import cede, give, pass_belongings, told_as_one
from demesne.model import Holding, Province, Regent
from demesne.rules.common.court.lieutenants import relieve
from demesne.rules.common.land.holdings import find_holding, holdings_in, is_occupied, lift_abandoned_contests
from demesne.rules.common.war.territory import CapturedCastle, garrison, lift_occupation


def transfer_province(game: Game, province: Province, ruler: int | None) -> None:
    """The castle goes with it. The new ruler's own occupation ends, unless it still holds holdings."""
    for unit in garrison(game, province):
        if unit.regent != ruler:
            game.set_traits(unit, garrison=None)
    for capture in CapturedCastle.all(game, province=province.id):
        if capture.regent == ruler:
            capture.end(game)
    cede(game, province, ruler)
    end_own_occupation(game, province.id)
    lift_abandoned_contests(game, province.id)


def end_own_occupation(game: Game, province: int) -> None:
    place = game.world.provinces[province]
    if (
        place.occupier
        and place.occupier == place.ruler
        and not any(map(is_occupied, holdings_in(game, province)))
    ):
        lift_occupation(game, place)


@contextmanager
def _contests_kept(game: Game, holdings: Sequence[Holding], owner: int) -> Iterator[None]:
    """A contested holding that joins one of its new owner's brings the contest along."""
    yield
    for old in holdings:
        joined = find_holding(game, owner, old.province, old.type)
        if joined and old.contested and old.contested_by != owner and not joined.contested:
            game.world.update(joined, contested=True, contested_by=old.contested_by)
            game.set_traits(
                joined, **{name: old.traits.get(name) for name in ("contested_in", "occupied", "conquered")}
            )


def transfer_holding(game: Game, holding: Holding, owner: int) -> None:
    with _contests_kept(game, [holding], owner):
        give(game, holding, owner)
    lift_abandoned_contests(game, holding.province)


def transfer_domain(game: Game, giver: Regent, heir: int) -> None:
    """All that is not personal, with the gold; but not regency."""
    world, name = game.world, game.regent_name(heir)
    text = f"The domain of {giver.name} passes to {name}."
    with told_as_one(
        game, "domain_passed", text, concerns=[giver.id, heir], province=giver.capital, public=True
    ):
        for lieutenant in world.characters.by("regent", giver.id):
            relieve(game, lieutenant)
        with _contests_kept(game, list(world.holdings.by("regent", giver.id)), heir):
            pass_belongings(game, giver, heir)
        for province in sorted(world.provinces.by("ruler", giver.id), key=lambda p: p.id != giver.capital):
            transfer_province(game, province, heir)
    gold = game.pay(giver.id, {"gold": game.funds(giver.id, "gold")}, f"Passed to {name}")
    game.receive(heir, gold, f"Treasury of {giver.name}")
