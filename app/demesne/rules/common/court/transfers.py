"""Handing a province, a holding or a whole domain to another regent."""

from demesne.engine import Game, Ongoing
from demesne.model import Holding, Province, Regent
from demesne.rules.common.court.lieutenants import relieve
from demesne.rules.common.land.holdings import find_holding, holdings_in, is_occupied, lift_abandoned_contests
from demesne.rules.common.land.projects import Project
from demesne.rules.common.traits import set_traits
from demesne.rules.common.vocabulary import RegentRef
from demesne.rules.common.war.territory import CapturedCastle, Occupation, garrison, lift_occupation
from demesne.rules.common.war.troops import Levy


class Asset(Ongoing, frozen=True, kw_only=True):
    """Something that passes with the domain."""

    regent: RegentRef


def transfer_province(game: Game, province: Province, ruler: int | None) -> None:
    """The castle goes with it. The new ruler's own occupation ends, unless it still holds holdings."""
    for unit in garrison(game, province):
        if unit.regent != ruler:
            set_traits(game, unit, garrison=None)
    for capture in CapturedCastle.all(game, province=province.id):
        if capture.regent == ruler:
            capture.end(game)
    game.world.update(province, ruler=ruler)
    if (former := game.world.regents.get(province.ruler)) and former.capital == province.id:
        left = game.world.provinces.by("ruler", former.id)
        game.world.update(former, capital=max(left, key=lambda p: p.level).id if left else None)
    if (successor := game.world.regents.get(ruler)) and successor.capital is None:
        game.world.update(successor, capital=province.id)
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


def transfer_holding(game: Game, holding: Holding, owner: int) -> None:
    """Its levels join any of the same type that the new owner has there."""
    if own := find_holding(game, owner, holding.province, holding.type):
        game.world.remove(holding)
        game.world.update(
            own, level=own.level + holding.level, fortified=max(own.fortified, holding.fortified)
        )
    else:
        game.world.update(holding, regent=owner, contested=False, contested_by=None, traits={})
    lift_abandoned_contests(game, holding.province)


def transfer_domain(game: Game, giver: Regent, heir: int) -> None:
    """Land, holdings, troops, routes, lieutenants, works, vassals and gold; but not regency."""
    world = game.world
    for owned in (*world.units.by("regent", giver.id), *world.routes.by("regent", giver.id)):
        world.update(owned, regent=heir)
    for lieutenant in world.characters.by("regent", giver.id):
        relieve(game, lieutenant)
        world.update(lieutenant, regent=heir)
    for kind in (Asset, Project, Levy, Occupation, CapturedCastle):
        for effect in kind.all(game, regent=giver.id):
            effect.save(game, regent=heir)
    for province in world.provinces.by("occupier", giver.id):
        world.update(province, occupier=heir)
    for holding in world.holdings.by("contested_by", giver.id):
        is_rival = holding.regent != heir
        world.update(holding, contested=is_rival, contested_by=heir if is_rival else None)
    for holding in world.holdings.by("regent", giver.id):
        transfer_holding(game, holding, heir)
    for province in sorted(world.provinces.by("ruler", giver.id), key=lambda p: p.id != giver.capital):
        transfer_province(game, province, heir)
    for vassal in world.regents.by("liege", giver.id):
        world.update(vassal, liege=None if vassal.id == heir else heir)
    gold = game.pay(giver.id, {"gold": game.funds(giver.id, "gold")}, f"Passed to {game.regent_name(heir)}")
    game.receive(heir, gold, f"Treasury of {giver.name}")
