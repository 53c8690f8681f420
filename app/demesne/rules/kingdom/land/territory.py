"""Exploring, claiming and abandoning hexes."""

from demesne.engine import Attempt, Game, Quote
from demesne.model import Order, Province, Refusal
from demesne.model.names import counted
from demesne.rules.common.initiative import roll_initiative
from demesne.rules.common.land.holdings import land
from demesne.rules.common.tally import add_to_tally, tally
from demesne.rules.kingdom.court.edicts import Edict
from demesne.rules.kingdom.court.unrest import stir_unrest
from demesne.rules.kingdom.land.exploration import (
    EXPLORE,
    Claim,
    Explored,
    is_explored,
    is_or_will_be_own,
    own_hex,
    release_hex,
    waiting_to_explore,
)
from demesne.rules.kingdom.land.works import HexRef, settlement_in

_EXPLORED = "Hexes explored"


class Explore(Edict, frozen=True):
    id = EXPLORE
    name = "Explore Hex"
    help = "Learn what lies in a hex next to one that you know. A kingdom with no land may start anywhere."
    wordings = ("Explore|Scout [hex] {province}",)
    example = "Explore Birch"
    kind = "free"
    group = "Land"
    icon = "compass-outline"

    province: HexRef

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return not is_explored(game, regent, province.id)

    def quote(self, game: Game, order: Order) -> Quote:
        world, name = game.world, game.province_name(self.province)
        if is_explored(game, order.regent, self.province):
            raise Refusal(f"{name} is explored already.")
        has_begun = world.provinces.by("ruler", order.regent) or Explored.all(game, regent=order.regent)
        adjoins = any(is_explored(game, order.regent, other) for other in world.neighbours(self.province))
        if has_begun and not adjoins and game.terms(self).figures["must_adjoin"]:
            raise Refusal(f"{name} does not adjoin an explored hex.")
        most = game.terms(self).whole("hexes_a_month")
        if tally(game, _EXPLORED, regent=order.regent).count >= most:
            raise Refusal(f"A kingdom can explore only {counted(most, 'hex', 'hexes')} a month.")
        return self.priced(game, 0)

    def apply(self, game: Game, attempt: Attempt) -> str:
        Explored(regent=attempt.regent, province=self.province).save(game)
        add_to_tally(game, tally(game, _EXPLORED, regent=attempt.regent))
        hex = game.world.provinces[self.province]
        return f"{'Sea' if hex.sea else game.terrain(hex).name}. {hex.note}"


class ClaimHex(Edict, frozen=True):
    id = "claim_hex"
    name = "Claim Hex"
    help = "Incorporate an explored hex. It joins the kingdom at the end of next month's upkeep."
    wordings = ("Claim|Incorporate [hex] {province}",)
    example = "Claim Birch"
    group = "Land"
    icon = "flag-plus"

    province: HexRef

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return (
            province.ruler is None and not province.sea and not is_or_will_be_own(game, regent, province.id)
        )

    def quote(self, game: Game, order: Order) -> Quote:
        world, kingdom = game.world, order.regent
        if not is_explored(game, kingdom, self.province):
            reason = f"{game.province_name(self.province)} is not explored."
            return Quote(refusals=(reason,), suggestions=(Explore(self.province),))
        hex = world.provinces[self.province]
        is_unseen = any(o.position < order.position for o in waiting_to_explore(game, kingdom, hex.id))
        if not is_unseen:
            land(game, hex.id)
        if hex.ruler is not None:
            raise Refusal(f"{hex.name} is part of {game.regent_name(hex.ruler)}.")
        if claims := Claim.all(game, regent=kingdom if is_unseen else None, province=hex.id):
            raise Refusal(f"{game.regent_name(claims[0].regent)} is already incorporating {hex.name}.")
        has_begun = world.provinces.by("ruler", kingdom) or Claim.all(game, regent=kingdom)
        adjoins = any(is_or_will_be_own(game, kingdom, other) for other in world.neighbours(hex.id))
        if has_begun and not adjoins and game.terms(self).figures["must_adjoin"]:
            raise Refusal(f"{hex.name} does not adjoin {game.regent_name(kingdom)}.")
        return self.priced(game, 0, "It joins next month, and adds 1 to the Control DC.")

    def apply(self, game: Game, attempt: Attempt) -> str:
        for record in Explored.all(game, regent=attempt.regent, province=self.province):
            record.end(game)
        Claim(regent=attempt.regent, province=self.province).save(game)
        return "It will join next month."


def rank_rival_claims(game: Game) -> None:
    """Only a claim hangs on which kingdom acts first."""
    claims = {(order.regent, order.args["province"]) for order in game.world.orders.by("action", ClaimHex.id)}
    if len({hex for _, hex in claims}) < len(claims):
        roll_initiative(game)


class AbandonHex(Edict, frozen=True):
    id = "abandon_hex"
    name = "Abandon Hex"
    help = "Give up a hex and all that is in it, to lower the Control DC, or withdraw a claim."
    wordings = ("Abandon [hex] {province}",)
    example = "Abandon Birch"
    news = "{regent} abandons {province}."
    group = "Land"
    icon = "flag-remove"
    public = True

    province: HexRef

    def gives_up(self, game: Game, regent: int) -> bool:
        return True

    def unrest(self, game: Game) -> int:
        """As much again for each district that is left behind."""
        settlement = settlement_in(game, self.province)
        return game.terms(self).whole("unrest") * (1 + (settlement.districts if settlement else 0))

    def quote(self, game: Game, order: Order) -> Quote:
        if Claim.all(game, regent=order.regent, province=self.province):
            return self.priced(game, 0, "The claim is withdrawn. Nothing is paid back.")
        own_hex(game, order.regent, self.province)
        return self.priced(game, 0, f"{self.unrest(game):+} unrest.")

    def apply(self, game: Game, attempt: Attempt) -> str:
        for claim in Claim.all(game, regent=attempt.regent, province=self.province):
            claim.end(game)
            Explored(regent=attempt.regent, province=self.province).save(game)
            return "The claim is withdrawn."
        return self.give_up(game, attempt.regent)

    def give_up(self, game: Game, kingdom: int) -> str:
        release_hex(game, kingdom, self.province)
        return stir_unrest(game, kingdom, self.unrest(game))
