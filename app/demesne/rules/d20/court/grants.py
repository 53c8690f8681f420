"""Grants of gold, troops and titles, and donations. A grant that fails leaves the gift with its giver."""

from dataclasses import replace
from decimal import Decimal
from typing import Annotated

from demesne.engine import Action, ActiveEffect, Amount, Attempt, Game, Quote, Text, amounts, total
from demesne.engine.belongings import give
from demesne.model import Amounts, Order, Province, Refusal
from demesne.rules.common.court import affairs
from demesne.rules.common.land.holdings import land
from demesne.rules.common.local import InOwnDomain, Local
from demesne.rules.common.refusals import require_text
from demesne.rules.common.vocabulary import OtherRegent, OwnUnits, ProvinceRef, RegentRef
from demesne.rules.common.war.troops import own_units
from demesne.rules.d20.checks import dc
from demesne.rules.d20.land.loyalty import move_loyalty


def take_back(game: Game, regent: int, gift: Amounts) -> str:
    game.receive(regent, gift, "Gift returned")
    return "The gift comes back."


def _grant_quote(game: Game, order: Order, action: Action, gift: Amounts | None = None) -> Quote:
    if getattr(action, "recipient", None) == order.regent:
        raise Refusal("A grant goes to another regent.")
    terms = game.terms(Grant)
    return Quote(total(terms.cost, gift or {}), dc(terms.target), notes=("A gift that fails comes back.",))


class Grant(affairs.Grant, frozen=True):
    help = "Give gold to another regent. Regency passes only by investiture."
    kind = "court"

    def quote(self, game: Game, order: Order) -> Quote:
        if total(self.gift).keys() != {"gold"}:
            raise Refusal("Name an amount of gold: regency passes only by investiture.")
        return _grant_quote(game, order, self, self.gift)

    def fail(self, game: Game, attempt: Attempt) -> str:
        return take_back(game, attempt.regent, self.gift)


class GrantUnits(Local, frozen=True):
    id = "grant_units"
    name = "Grant Units"
    help = "Hand troops or ships to another regent, with any troops aboard."
    wordings = ("Grant|Give unit|units|ship|ships {units} to {recipient}",)
    example = "Grant unit 1 to Bensien"
    kind = "court"
    group = "Armies"
    icon = "gift"
    on = "units"

    units: OwnUnits
    recipient: OtherRegent

    def quote(self, game: Game, order: Order) -> Quote:
        own_units(game, order.regent, self.units)
        return _grant_quote(game, order, self)

    def apply(self, game: Game, attempt: Attempt) -> str:
        for unit in own_units(game, attempt.regent, self.units):
            for given in (unit, *game.world.units.by("aboard", unit.id)):
                if given.regent == attempt.regent:
                    give(game, given, self.recipient)
            text = f"{game.regent_name(attempt.regent)} hands over unit {game.title('units', unit.id)}."
            game.tell(
                "gift",
                text,
                regent=attempt.regent,
                concerns=[self.recipient],
                province=unit.province,
                headline=True,
            )
        return "Handed over."

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return any(unit.regent == regent for unit in game.world.units.by("province", province.id))


class Title(ActiveEffect, frozen=True, kw_only=True):
    kind = "title"
    name = "Title"
    personal = True
    public = True
    reads = "{regent} holds the title {title}"

    regent: RegentRef
    title: Annotated[str, Text("Title")]


class GrantTitle(Action, frozen=True):
    id = "grant_title"
    name = "Grant Title"
    help = "Bestow a title on another regent, before the whole world."
    wordings = ("Grant|Give title to {recipient} : {title}",)
    example = "Grant title to Bensien: Warden of the Marches"
    news = "{regent} grants {recipient} the title {title}."
    kind = "court"
    icon = "medal"
    on = "regent"
    public = True

    recipient: OtherRegent
    title: Annotated[str, Text("Title")]

    def quote(self, game: Game, order: Order) -> Quote:
        require_text(self.title, "Name the title.")
        return _grant_quote(game, order, self)

    def apply(self, game: Game, attempt: Attempt) -> str:
        Title(regent=self.recipient, title=self.title).save(game)
        return "Bestowed."


class Donate(InOwnDomain, frozen=True):
    id = "donate"
    name = "Donate"
    help = "Give gold to the people of a province, which raises its loyalty."
    wordings = ("Donate {gold} GB|gold in|to {province}",)
    example = "Donate 4 GB in Alder"
    news = "{regent} gives {gold} GB to the people of {province}. {result}"
    kind = "court"
    group = "Province"
    icon = "charity"
    public = True

    province: ProvinceRef
    gold: Annotated[Decimal, Amount("Gold", 1)]

    def points(self, game: Game) -> int:
        terms = game.terms(self)
        return min(int(self.gold * terms.figures["loyalty_per_gold"]), terms.whole("most_loyalty"))

    def quote(self, game: Game, order: Order) -> Quote:
        land(game, self.province)
        quote = _grant_quote(game, order, self, amounts(gold=self.gold))
        return replace(quote, notes=(f"Raises loyalty by {self.points(game)}.", *quote.notes))

    def apply(self, game: Game, attempt: Attempt) -> str:
        return move_loyalty(game, self.province, self.points(game))

    def fail(self, game: Game, attempt: Attempt) -> str:
        return take_back(game, attempt.regent, amounts(gold=self.gold))
