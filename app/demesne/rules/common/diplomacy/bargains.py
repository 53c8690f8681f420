"""An offer that is built from clauses."""

import dataclasses
from collections.abc import Iterator, Mapping
from decimal import ROUND_UP, Decimal
from typing import Annotated, Any, ClassVar, TypeVar, cast

from demesne.engine.action import Attempt, Spot
from demesne.engine.agreements import Clause, Fealty, conclude
from demesne.engine.figures import HOLDING_TYPES
from demesne.engine.game import Game
from demesne.engine.knowledge import knows_of
from demesne.engine.money import times, total
from demesne.engine.params import Args, Choice, Flag, Money, Number, Param, Ref, Text
from demesne.engine.quote import Quote
from demesne.engine.view import View
from demesne.model import Amounts, Holding, Order, Province, Refusal
from demesne.model.names import counted, listed
from demesne.rules.common.court.succession import require_alive
from demesne.rules.common.court.transfers import transfer_holding, transfer_province
from demesne.rules.common.diplomacy.appraisal import Advice, appraise
from demesne.rules.common.diplomacy.clauses import (
    Alliance,
    Instalments,
    Passage,
    Peace,
    TradePact,
    Treaty,
    Tribute,
    WayHome,
    give_ways_home,
)
from demesne.rules.common.diplomacy.offers import Joint, Party
from demesne.rules.common.diplomacy.proposals import lieges
from demesne.rules.common.land.holdings import find_holding, ruled_by
from demesne.rules.common.refusals import require_other
from demesne.rules.common.vocabulary import OtherRegent, to_its_ruler
from demesne.rules.common.war.enemies import War, enemies

C = TypeVar("C", bound=Clause)

_PASSAGE = {
    "by_both": "Mutual passage|Passage|Right of passage|Free passage|Passage both ways",
    "by_me": "Passage through my land|Passage through my lands|Passage for their troops",
    "by_them": "Passage through their land|Passage through their lands|Passage for my troops",
}
_FEALTY = {"by_me": "My fealty|Fealty|I swear fealty", "by_them": "Their fealty|They swear fealty"}
_USUAL_REPAYMENTS = 4
ONE_CLAUSE = tuple(
    f"[Propose|Make|Form|Sign] {{{name}}} with|to {{partner}}" for name in ("alliance", "peace", "trade")
)
"""More wordings, for rules in which these have no actions of their own."""


def _own_land(game: Game, regent: int, args: Args) -> list[int]:
    return [province.id for province in game.world.provinces.by("ruler", regent)]


def _their_land(game: Game, regent: int, args: Args) -> list[int]:
    return _own_land(game, args.get("partner", 0), args)


class Propose(Joint, frozen=True, kw_only=True):
    id = "propose"
    name = "Make an Offer"
    help = "Offer another regent any terms at once. What they accept is carried out for you both."
    wordings: ClassVar[tuple[str, ...]] = (
        "Offer|Propose [to] {partner}",
        *(f"Offer {{{name}}} to {{partner}}" for name in ("alliance", "peace", "trade", "passage", "fealty")),
        "Offer [a] tribute [of] {pays} [a|each|per turn] to {partner}",
        "Offer {pays} a|each|per turn to {partner}",
        "Offer {gives} to {partner}",
        "Offer [a] loan of {lends} to {partner}",
        "Offer [the] province|provinces [of] {cedes} to {partner}",
    )
    clauses: ClassVar[tuple[str, ...]] = (
        *(f"[and|for|with] {{{name}}}" for name in ("alliance", "peace", "trade", "passage", "fealty")),
        "[and] I|we pay {pays} a|each|per turn",
        "[and] [a] tribute of {pays} [a|each|per turn]",
        "[and|if] they|he|she pay|pays {asks_for} a|each|per turn",
        "[in return|exchange] for {asks_for} a|each|per turn",
        "[and] I|we give|pay {gives} [now|once]",
        "[and|if] they|he|she give|gives|pay|pays {takes} [now|once]",
        "[in return|exchange] for {takes}",
        "[and] I|we lend {lends}",
        "[and] [a] loan of {lends}",
        "[and|if] they|he|she lend|lends [me|us] {borrows}",
        "repaid at {instalment} a|each|per turn",
        "over {repayments} turns|turn",
        "[and] I|we cede {cedes}",
        "[and|if] they|he|she cede|cedes {demands}",
        "[in return|exchange] for [the] [province|provinces] {demands}",
        "[and] I|we hand over my|our {hands} [holding] in {hands_in}",
        "[and|if] they|he|she hand|hands over their|his|her {wants} [holding] in {wants_in}",
        "for {turns} turns|turn",
        "{secret}",
        "[and] on these terms : {terms}",
    )
    example = "Offer Duke, an alliance, I pay 2 GB a turn, for 4 turns"
    group = "Diplomacy"
    icon = "file-sign"
    on = "regent"
    asks = ("Terms", "Treaty")
    private_result = True
    lacks: ClassVar[Mapping[str, str]] = {}
    """The parameters that make no sense in a ruleset, each with its refusal. Forms leave them out."""
    smallest_sum: ClassVar[Decimal] = Decimal("0.01")

    partner: OtherRegent
    alliance: Annotated[bool, Flag("Alliance", "an alliance|alliance|ally")] = False
    peace: Annotated[bool, Flag("Peace", "peace|a truce|truce|a non aggression pact")] = False
    trade: Annotated[bool, Flag("Trade agreement", "a trade agreement|trade agreement|trade")] = False
    passage: Annotated[str | None, Choice.of("Passage", _PASSAGE)] = None
    fealty: Annotated[str | None, Choice.of("Fealty", _FEALTY)] = None
    pays: Annotated[Amounts, Money("I pay each turn")] = {}
    asks_for: Annotated[Amounts, Money("They pay each turn")] = {}
    gives: Annotated[Amounts, Money("I pay now")] = {}
    takes: Annotated[Amounts, Money("They pay now")] = {}
    lends: Annotated[Amounts, Money("I lend")] = {}
    borrows: Annotated[Amounts, Money("They lend")] = {}
    instalment: Annotated[Amounts, Money("Loan repaid each turn")] = {}
    repayments: Annotated[int | None, Number("Turns to repay a loan", 1, 120)] = None
    cedes: Annotated[tuple[int, ...], Ref("I cede", "provinces", many=True, among=_own_land)] = ()
    demands: Annotated[tuple[int, ...], Ref("They cede", "provinces", many=True, among=_their_land)] = ()
    hands: Annotated[str | None, Choice.rows("I give a holding", HOLDING_TYPES)] = None
    hands_in: Annotated[int | None, Ref("Where mine is", "provinces")] = None
    wants: Annotated[str | None, Choice.rows("They give a holding", HOLDING_TYPES)] = None
    wants_in: Annotated[int | None, Ref("Where theirs is", "provinces")] = None
    turns: Annotated[int | None, Number("Turns that it lasts", 1, 999)] = None
    secret: Annotated[bool, Flag("In secret", "in secret|secretly|secret")] = False
    terms: Annotated[str, Text("Other terms")] = ""

    @classmethod
    def params(cls) -> dict[str, Param]:
        params = super().params()
        return params | {name: dataclasses.replace(params[name], hidden=True) for name in cls.lacks}

    def clauses_for(self, game: Game, regent: int) -> list[Clause]:
        """Those that last. Raise Refusal if one cannot be."""
        mine, theirs = (regent, self.partner), (self.partner, regent)
        wanted: list[tuple[object, type[Clause], tuple[int, int], dict[str, Any]]] = [
            (self.fealty, Fealty, mine if self.fealty == "by_me" else theirs, {}),
            (self.alliance, Alliance, mine, {}),
            (self.peace, Peace, mine, {}),
            (self.trade, TradePact, mine, {}),
            (self.passage in ("by_me", "by_both"), Passage, mine, {}),
            (self.passage in ("by_them", "by_both"), Passage, theirs, {}),
            (self.pays, Tribute, mine, {"amount": self.pays}),
            (self.asks_for, Tribute, theirs, {"amount": self.asks_for}),
            (self.terms, Treaty, mine, {"terms": self.terms}),
            (self.lends or self.borrows, Instalments, theirs if self.lends else mine, self._schedule(game)),
        ]
        until = game.turn + self.turns - 1 if self.turns else None
        return [
            _as_ruled(game, kind)(
                regent=one,
                partner=other,
                until=None if kind is Instalments else until,
                openness="secret" if self.secret and kind is not Fealty else "open",
                **values,
            )
            for is_wanted, kind, (one, other), values in wanted
            if is_wanted
        ]

    def handovers(self, game: Game, regent: int) -> Iterator[tuple[int, int, Amounts | Province | Holding]]:
        """What passes at once: from whom, to whom, and what."""
        for giver, taker, sums, land, type, place in (
            (regent, self.partner, total(self.gives, self.lends), self.cedes, self.hands, self.hands_in),
            (self.partner, regent, total(self.takes, self.borrows), self.demands, self.wants, self.wants_in),
        ):
            things: list[Amounts | Province | Holding] = [
                *filter(None, [sums]),
                *(ruled_by(game, giver, id) for id in land),
            ]
            if bool(type) != bool(place):
                raise Refusal("Say both the kind of holding and its province.")
            if type and place:
                if not (holding := find_holding(game, giver, place, type)) or not knows_of(
                    game, regent, holding
                ):
                    owner, where = game.regent_name(giver), game.province_name(place)
                    raise Refusal(f"{owner} has no known {type} holding in {where}.")
                things.append(holding)
            yield from ((giver, taker, thing) for thing in things)

    def parties(self, game: Game, order: Order) -> list[Party]:
        return [
            Party(self.partner, self.id, must_state="everything", pays_now=total(self.takes, self.borrows))
        ]

    def advice(self, game: Game, order: Order, party: Party) -> Advice | None:
        """A player cannot tell how it will be taken, and only the GM can weigh words."""
        return None if isinstance(game, View) or self.terms else appraise(game, party.regent, self, order)

    def likelihood(self, game: Game, order: Order, party: Party) -> float:
        return float(isinstance(game, View))

    def stake(self, game: Game) -> Amounts:
        return total(self.gives, self.lends)

    def subject(self, game: Game, regent: int) -> str:
        return next((clause.kind for clause in self.clauses_for(game, regent)), "exchange")

    def offered_terms(self, game: Game, regent: int) -> str:
        parts = [clause.describe(game) for clause in self.clauses_for(game, regent)]
        parts += [
            f"{game.regent_name(giver)} gives {game.regent_name(taker)} {_named(game, thing)}"
            for giver, taker, thing in self.handovers(game, regent)
        ]
        parts += [f"for {counted(self.turns, 'turn')}"] if self.turns else []
        return "; ".join([*parts, *["in secret"] * self.secret])

    def quote(self, game: Game, order: Order) -> Quote:
        require_other(order, self.partner)
        require_alive(game.world.regents[self.partner])
        if reasons := [reason for name, reason in self.lacks.items() if getattr(self, name)]:
            raise Refusal(" ".join(dict.fromkeys(reasons)))
        clauses, handovers = self.clauses_for(game, order.regent), list(self.handovers(game, order.regent))
        if not (clauses or handovers):
            raise Refusal("Say what is offered or asked.")
        if (
            self.partner in enemies(game, order.regent)
            and not self.peace
            and not all(one.survives_war for one in clauses)
        ):
            raise Refusal(f"There is a war with {game.regent_name(self.partner)}: add peace to the offer.")
        for oath in (clause for clause in clauses if isinstance(clause, Fealty)):
            if oath.regent in lieges(game, oath.partner) or game.world.regents[oath.regent].liege:
                raise Refusal(f"Another oath stands in the way of {game.regent_name(oath.regent)}'s.")
        for _, _, thing in handovers:
            if isinstance(thing, Province) and thing.occupier not in (None, order.regent, self.partner):
                raise Refusal(f"{thing.name} is occupied by {game.regent_name(thing.occupier or 0)}.")
        notes = (f"If it is accepted: {self.offered_terms(game, order.regent)}.",)
        return self.pending(game, order, Quote(total(game.terms(self).cost, self.stake(game)), notes=notes))

    def apply(self, game: Game, attempt: Attempt) -> str:
        regent, terms = attempt.regent, self.offered_terms(game, attempt.regent)
        clauses, sides = self.clauses_for(game, regent), {attempt.regent, self.partner}
        for giver, taker, thing in list(self.handovers(game, regent)):
            if isinstance(thing, Province):
                self.cede(game, thing, taker)
            elif isinstance(thing, Holding):
                transfer_holding(game, thing, taker)
            else:  # The regent's own part was paid as the order's stake.
                paid = (
                    thing
                    if giver == regent
                    else game.pay(giver, thing, f"Agreed with {game.regent_name(taker)}")
                )
                game.receive(taker, paid, f"Agreed with {game.regent_name(giver)}")
        for war in [war for war in War.all(game) if {war.regent, war.enemy} == sides] if self.peace else ():
            war.end(game)
        if (self.peace or self.cedes or self.demands) and WayHome in game.ruleset.effects:
            give_ways_home(game, regent, self.partner)
        for earlier in Clause.between(game, regent, self.partner):  # The new terms take the place of the old.
            if any(_replaces(clause, earlier) for clause in clauses):
                earlier.end(game)
        if clauses:
            conclude(game, *clauses)
        if not self.secret:
            text = f"{listed(map(game.regent_name, sorted(sides)))} have come to terms: {terms}."
            game.tell("treaty", text, regent=regent, concerns=(), public=True)
        return f"Agreed: {terms}."

    def cede(self, game: Game, province: Province, taker: int) -> None:
        transfer_province(game, province, taker)

    @classmethod
    def offers(cls, game: Game, regent: int, spot: Spot | None) -> Iterator[dict[str, Any]]:
        return to_its_ruler(game, regent, spot, "partner")

    def _schedule(self, game: Game) -> dict[str, Any]:
        """With no instalment named, the loan is repaid without interest."""
        if self.lends and self.borrows:
            raise Refusal("Only one side can lend.")
        if not (loan := self.lends or self.borrows):
            if self.instalment or self.repayments:
                raise Refusal("Say what is lent.")
            return {}
        count = self.repayments or self.turns or _USUAL_REPAYMENTS
        each = self.instalment or {
            r: (amount / count).quantize(self.smallest_sum, ROUND_UP) for r, amount in loan.items()
        }
        owed = times(each, count) if self.instalment and (self.repayments or self.turns) else loan
        return {"amount": each, "owed": owed, "since": game.turn}


def _replaces(clause: Clause, earlier: Clause) -> bool:
    is_mutual = isinstance(clause, Alliance | Peace | TradePact)
    return clause.kind == earlier.kind and (
        is_mutual or (type(clause) is Passage and clause.regent == earlier.regent)
    )


def _as_ruled(game: Game, kind: type[C]) -> type[C]:
    if not (found := game.ruleset.effects_like(kind).get(kind.kind)):
        raise Refusal(f"These rules have no {kind.name.lower()}.")
    return cast(type[C], found)


def _named(game: Game, thing: Amounts | Province | Holding) -> str:
    if isinstance(thing, Holding):
        return f"the {thing.type} holding in {game.province_name(thing.province)}"
    return thing.name if isinstance(thing, Province) else game.money(thing, " and ")
