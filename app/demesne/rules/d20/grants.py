"""Grants of gold, troops and titles, and donations. A grant that fails leaves the gift with its giver."""

from dataclasses import replace
from decimal import Decimal
from typing import Annotated

from demesne.engine import Action, Amount, Attempt, Game, Ongoing, Quote, Ref, Text, amounts
from demesne.model import Amounts, Order, Refusal
from demesne.rules.common import court
from demesne.rules.common.holdings import land
from demesne.rules.common.troops import own_units
from demesne.rules.common.vocabulary import OtherRegent, ProvinceRef, RegentRef
from demesne.rules.d20.checks import dc
from demesne.rules.d20.loyalty import move_loyalty


def _grant_quote(game: Game, order: Order, action: Action, gift: Amounts | None = None) -> Quote:
    if getattr(action, "recipient", None) == order.regent:
        raise Refusal("A grant goes to another regent.")
    terms = game.terms(Grant)
    if gift and not game.can_pay(order.regent, {"gold": gift["gold"] + terms.cost.get("gold", 0)}):
        raise Refusal(f"The treasury does not hold {game.money(gift)} to give.")
    return Quote(terms.cost, dc(terms.target), pledged=gift or {})


class Grant(court.Grant, frozen=True):
    help = "Give gold to another regent. Regency passes only by investiture."
    kind = "court"

    def quote(self, game: Game, order: Order) -> Quote:
        if self.gift.keys() != {"gold"}:
            raise Refusal("Name an amount of gold: regency passes only by investiture.")
        return _grant_quote(game, order, self, self.gift)

    def apply(self, game: Game, attempt: Attempt) -> str:
        game.pay(attempt.regent, self.gift, f"Grant to {game.regent_name(self.recipient)}")
        return super().apply(game, attempt)


class GrantUnits(Action, frozen=True):
    id = "grant_units"
    name = "Grant Units"
    help = "Hand troops or ships to another regent, with any troops aboard."
    wordings = ("Grant|Give unit|units|ship|ships {units} to {recipient}",)
    example = "Grant unit 1 to Bensien"
    kind = "court"
    group = "Armies"
    icon = "gift"
    on = "units"

    units: Annotated[tuple[int, ...], Ref("Units", "units", many=True)]
    recipient: OtherRegent

    def quote(self, game: Game, order: Order) -> Quote:
        own_units(game, order.regent, self.units)
        return _grant_quote(game, order, self)

    def apply(self, game: Game, attempt: Attempt) -> str:
        giver = game.regent_name(attempt.regent)
        for unit in own_units(game, attempt.regent, self.units):
            for given in (unit, *game.world.units.by("aboard", unit.id)):
                if given.regent == attempt.regent:
                    game.world.update(given, regent=self.recipient)
            game.log(f"Receives unit {game.title('units', unit.id)} from {giver}.", regent=self.recipient)
        return "Handed over."


class Title(Ongoing, frozen=True, kw_only=True):
    kind = "title"
    name = "Title"
    public = True

    regent: RegentRef
    title: Annotated[str, Text("Title")]

    def describe(self, game: Game) -> str:
        return f"{game.regent_name(self.regent)} holds the title {self.title}"


class GrantTitle(Action, frozen=True):
    id = "grant_title"
    name = "Grant Title"
    help = "Bestow a title on another regent, before the whole world."
    wordings = ("Grant|Give title to {recipient} : {title}",)
    example = "Grant title to Bensien: Warden of the Marches"
    kind = "court"
    icon = "medal"
    on = "regent"

    recipient: OtherRegent
    title: Annotated[str, Text("Title")]

    def quote(self, game: Game, order: Order) -> Quote:
        if not self.title.strip():
            raise Refusal("Name the title.")
        return _grant_quote(game, order, self)

    def apply(self, game: Game, attempt: Attempt) -> str:
        Title(regent=self.recipient, title=self.title).save(game)
        return "Bestowed."

    def is_public(self, game: Game, order: Order) -> bool:
        return True


class Donate(Action, frozen=True):
    id = "donate"
    name = "Donate"
    help = "Give gold to the people of a province, which raises its loyalty."
    wordings = ("Donate {gold} GB|gold in|to {province}",)
    example = "Donate 4 GB in Alder"
    kind = "court"
    group = "Province"
    icon = "charity"

    province: ProvinceRef
    gold: Annotated[Decimal, Amount("Gold", 1)]

    def points(self, game: Game) -> int:
        terms = game.terms(self)
        return min(int(self.gold * terms.figures["loyalty_per_gold"]), terms.whole("most_loyalty"))

    def quote(self, game: Game, order: Order) -> Quote:
        land(game, self.province)
        quote = _grant_quote(game, order, self, amounts(gold=self.gold))
        return replace(quote, notes=(f"Raises loyalty by {self.points(game)}.",))

    def apply(self, game: Game, attempt: Attempt) -> str:
        game.pay(attempt.regent, amounts(gold=self.gold), f"Donation in {game.province_name(self.province)}")
        return move_loyalty(game, self.province, self.points(game))

    def is_public(self, game: Game, order: Order) -> bool:
        return True
