"""The realm spells that have rules of their own."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import partial
from typing import Annotated, ClassVar

from demesne.engine import Attempt, Charge, Due, Estimate, Game, Money, Number, Quote, Ref, amounts, total
from demesne.engine.accounts import pay_charges, yields
from demesne.engine.knowledge import learn
from demesne.engine.money import times
from demesne.engine.params import Args
from demesne.model import Amounts, Order, Province, Refusal, Regent, Unit
from demesne.model.names import counted
from demesne.rules.classic.checks import WithCriticals
from demesne.rules.classic.economy.trade import TOLLS
from demesne.rules.classic.land.provinces import RULED
from demesne.rules.common.dice import D20, D100
from demesne.rules.common.economy.income import CLAIMS_MADE, SOURCES
from demesne.rules.common.economy.trade import TRADE_INCOME
from demesne.rules.common.intrigue.findings import of_routes
from demesne.rules.common.land.holdings import (
    change_province_level,
    free_levels,
    working_holding,
    working_level,
)
from demesne.rules.common.local import Local
from demesne.rules.common.magic import ley_lines
from demesne.rules.common.magic.spells import SPELLS, ActiveSpell, Spell, castable, require_casting
from demesne.rules.common.tally import Tally, add_to_tally, tally
from demesne.rules.common.vocabulary import ProvinceRef
from demesne.rules.common.war.marching import hosts
from demesne.rules.common.war.territory import troops_in

LAST_ROUND = 3
_INCOME = ("Taxes", *SOURCES.values(), CLAIMS_MADE, TRADE_INCOME, TOLLS)
_GROWN = "Levels gained by magic"


class ForgeLeyLine(WithCriticals, ley_lines.ForgeLeyLine, frozen=True):
    pass


class Casting(Local, frozen=True, kw_only=True):
    spell: ClassVar[str]
    """Its row among the spells."""
    group = "Magic"
    icon = "creation"

    province: ProvinceRef

    def castable(self, game: Game, order: Order) -> Spell:
        return require_casting(game, order, self.spell, self.province)

    def last_turn(self, game: Game) -> int:
        return game.turn + game.figures[SPELLS][self.spell].turns

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return cls.spell in castable(game, regent, province.id)


class DetectLeyLines(Casting, frozen=True, kw_only=True):
    id = "detect_ley_lines"
    spell = "detect_ley_lines"
    name = "Cast Detect Ley Lines"
    help = "Find every ley line that runs through a province."
    wordings = ("[Cast] detect ley lines|line in|on|at {province}",)
    example = "Detect ley lines in Alder"

    def quote(self, game: Game, order: Order) -> Quote:
        return Quote(self.castable(game, order).cost)

    def apply(self, game: Game, attempt: Attempt) -> str:
        lines = [
            line
            for line in game.world.routes.by("kind", ley_lines.LEY)
            if line.regent != attempt.regent and self.province in ley_lines.trace_ley_line(game, line).path
        ]
        found = of_routes(game, lines)
        learn(
            game,
            attempt.regent,
            "Ley lines through",
            found,
            province=self.province,
            secrets=lines,
            in_full=True,
        )
        return f"It finds {counted(len(lines), 'ley line') if lines else 'no ley line'} of another regent's."


class Rush(ActiveSpell, frozen=True, kw_only=True):
    kind = "gold_rush"
    name = "Gold Rush"

    beneficiary: Annotated[int, Ref("For", "regents")]
    since: int = 0

    def describe(self, game: Game) -> str:
        return f"Gold Rush for {game.regent_name(self.beneficiary)}, in turn {self.since + 1}"

    def known_to(self, game: Game, viewer: int | None) -> bool:
        return viewer in (self.regent, self.beneficiary)


class GoldRush(Casting, frozen=True, kw_only=True):
    id = "gold_rush"
    spell = "gold_rush"
    name = "Cast Gold Rush"
    help = "Add half to next turn's income, for your domain or another's. It can be cast once in three turns."
    wordings = ("Cast gold rush [on|for {beneficiary}] in|at|from {province}",)
    example = "Cast gold rush on Duke from Alder"

    beneficiary: Annotated[int | None, Ref("For another regent", "regents")] = None

    def quote(self, game: Game, order: Order) -> Quote:
        spell, last = self.castable(game, order), game.world.regents[order.regent].traits.get("gold_rush_in")
        if last and game.turn < (ready := int(last) + game.terms(self).whole("once_in_turns")):
            raise Refusal(f"It cannot be cast again until turn {ready}.")
        return Quote(spell.cost)

    def apply(self, game: Game, attempt: Attempt) -> str:
        caster = game.world.regents[attempt.regent]
        game.set_traits(caster, gold_rush_in=game.turn)
        rush = Rush(
            regent=caster.id,
            province=self.province,
            spell=self.spell,
            beneficiary=self.beneficiary or caster.id,
            since=game.turn,
            until=self.last_turn(game),
        )
        return f"{rush.save(game).describe(game)}."


def rush_bonus(game: Game, regent: Regent, income: Sequence[tuple[str, Decimal]]) -> Estimate:
    """What a Gold Rush adds this turn to these sources of gold and to buildings. Two add no more than one."""
    rushes = game.world.memo("rushes", lambda: Rush.all(game))
    if not any(rush.beneficiary == regent.id and rush.since < game.turn for rush in rushes):
        return Estimate(Rush.name, "gold", Decimal())
    earned = sum((gold for source, gold in income if source.startswith(_INCOME) and gold > 0), Decimal())
    earned += sum(income.get("gold", 0) for _, income in yields(game, regent))
    return Estimate(Rush.name, "gold", earned * game.terms(GoldRush).figures["share"])


def collect_rush(game: Game, regent: Regent) -> None:
    lines = [
        (line.reason, line.amount)
        for line in game.world.ledger.by("regent", regent.id)
        if line.resource == "gold"
    ]
    if gained := amounts(gold=rush_bonus(game, regent, lines).amount):
        game.receive(regent.id, gained, Rush.name)
        game.tell("income", f"Gold Rush adds {game.money(gained)}.", regent=regent.id)


class Provisions(ActiveSpell, frozen=True, kw_only=True):
    kind = "provisions"
    name = "Maintain Armies"

    units: Annotated[tuple[int, ...], Ref("Units fed", "units", many=True)] = ()
    since: int = 0


def _troops_here(game: Game, regent: int, args: Args) -> list[int]:
    here = troops_in(game, args.get("province", 0))
    return [unit.id for unit in here if regent in hosts(game, unit.regent)]


class MaintainArmies(Casting, frozen=True, kw_only=True):
    id = "maintain_armies"
    spell = "maintain_armies"
    name = "Cast Maintain Armies"
    help = (
        "In the last round, provision friendly troops at your temple, paying for each three units. Next "
        "turn they need no upkeep."
    )
    wordings = ("Cast maintain armies in|at {province} [on|for unit|units {units}]",)
    example = "Cast maintain armies in Alder on units 1 and 2"

    units: Annotated[tuple[int, ...], Ref("Units", "units", many=True, among=_troops_here)] = ()
    """Left out, it means all the regent's troops there."""

    def first_round(self, game: Game, order: Order) -> int:
        return LAST_ROUND

    def fed(self, game: Game, regent: int) -> tuple[int, ...]:
        own = [unit.id for unit in troops_in(game, self.province) if unit.regent == regent]
        chosen = tuple(dict.fromkeys(self.units or own))
        if not chosen or not set(chosen) <= set(_troops_here(game, regent, {"province": self.province})):
            raise Refusal(f"Choose your own or friendly troops in {game.province_name(self.province)}.")
        return chosen

    def quote(self, game: Game, order: Order) -> Quote:
        spell, units = self.castable(game, order), len(self.fed(game, order.regent))
        if order.round not in (0, LAST_ROUND):
            raise Refusal(f"It must be cast in round {LAST_ROUND}.")
        return Quote(times(spell.cost, -(-units // max(game.terms(self).whole("units_per_cost"), 1))))

    def apply(self, game: Game, attempt: Attempt) -> str:
        units = self.fed(game, attempt.regent)
        Provisions(
            regent=attempt.regent,
            province=self.province,
            spell=self.spell,
            units=units,
            since=game.turn,
            until=self.last_turn(game),
        ).save(game)
        return f"Next turn's upkeep is met for {counted(len(units), 'unit')}."


def units_to_pay(game: Game, regent: int) -> list[Unit]:
    spells = game.world.memo("provisions", lambda: Provisions.all(game))
    fed = {id for spell in spells if spell.since < game.turn for id in spell.units}
    return [unit for unit in game.world.units.by("regent", regent) if unit.id not in fed]


class Growth(ActiveSpell, frozen=True, kw_only=True):
    kind = "population_growth"
    name = "Population Growth"

    bid: Annotated[Amounts, Money("Bid each turn")] = {}
    gained: Annotated[int, Number("Levels gained")] = 0

    def lapse(self, game: Game) -> str:
        spell = game.figures[SPELLS][PopulationGrowth.spell]
        has_power = working_level(game, self.regent, self.province, spell.holding) >= max(
            spell.holding_level, 1
        )
        return "" if has_power else f"it has no {spell.holding} to work through"

    def charges(self, game: Game) -> Iterator[Charge]:
        price = total(game.figures[SPELLS][PopulationGrowth.spell].cost, self.bid)
        yield Charge(self.name, price, Due.SPELLS, partial(self._work, game))

    def _work(self, game: Game) -> None:
        text = f"{self.name} in {game.province_name(self.province)}: {_grow(game, self)}"
        game.tell("spell", text, regent=self.regent, province=self.province)


class PopulationGrowth(Casting, frozen=True, kw_only=True):
    id = "population_growth"
    spell = "population_growth"
    name = "Cast Population Growth"
    help = (
        "For four turns, pay and roll for the province to gain a level. A bid is paid each turn, and a "
        "level gained costs that level in both GB and RP."
    )
    wordings = ("Cast population growth in|on|at {province}",)
    example = "Cast population growth in Alder, bid 3 RP and 3 GB"

    def quote(self, game: Game, order: Order) -> Quote:
        spell, province = self.castable(game, order), game.world.provinces[self.province]
        if Growth.all(game, province=self.province):
            raise Refusal(f"{spell.name} already lies on {province.name}.")
        if province.level >= _ceiling(game, province):
            raise Refusal(f"It cannot raise {province.name} above level {_ceiling(game, province)}.")
        need = game.terms(self).whole("total_needed") - working_level(
            game, order.regent, self.province, spell.holding
        )
        need -= int(sum(order.bid.values()))
        notes = (
            f"Each turn: {game.money(total(spell.cost, order.bid))}, and {max(need, 2)}+ on d20.",
            "A level gained costs that level in both GB and RP.",
        )
        return Quote(game.terms(self).cost, notes=notes)

    def with_bid(self, game: Game, order: Order, quote: Quote) -> Quote:
        return (
            quote.refused("A bid must be a whole number.")
            if any(n % 1 for n in order.bid.values())
            else quote
        )

    def apply(self, game: Game, attempt: Attempt) -> str:
        Growth(
            regent=attempt.regent,
            province=self.province,
            spell=self.spell,
            bid=attempt.order.bid,
            until=self.last_turn(game),
        ).save(game)
        return "It is first rolled for after this turn's last round."


def work_growth(game: Game, regent: Regent) -> None:
    pay_charges(game, regent, Due.SPELLS)


def _ceiling(game: Game, province: Province) -> int:
    return min(game.terms(PopulationGrowth).whole("highest_level"), game.terrain(province).max_level)


def _grow(game: Game, growth: Growth) -> str:
    spell, terms = game.figures[SPELLS][PopulationGrowth.spell], game.terms(PopulationGrowth)
    priest, province = growth.regent, game.world.provinces[growth.province]
    temple = working_level(game, priest, province.id, spell.holding)
    if province.level >= _ceiling(game, province):
        growth.end(game)
        return "the province has no room to grow, and it ends."
    if tally(game, RULED, province=province.id).count:
        return "the province has grown this turn already."
    if sum(one.what == _GROWN for one in Tally.all(game, province=province.id)) >= terms.whole("most_levels"):
        return "the province can grow no more by magic so soon."
    if not game.can_pay(priest, spell.cost):
        return f"the treasury cannot pay the {game.money(spell.cost, ' and ')} that it needs this turn."
    game.pay(priest, spell.cost, Growth.name)
    bid = amounts(**{name: int(min(most, game.funds(priest, name))) for name, most in growth.bid.items()})
    game.pay(priest, bid, Growth.name)
    bonus = temple + int(sum(bid.values()))
    roll = game.roll_for(priest, D20.sides, Growth.name, "growth", growth.province, [f"{bonus:+} in all"])
    rolled = f"a roll of {roll}{bonus:+} makes {roll + bonus}"
    price = amounts(gold=province.level + 1, regency=province.level + 1)
    if roll == 1:
        return "the roll is a 1, which always fails."
    if roll + bonus < (needed := terms.whole("total_needed")):
        return f"{rolled}, short of {needed}."
    if not game.can_pay(priest, price):
        return f"{rolled}, but the treasury cannot pay {game.money(price, ' and ')} for the new level."
    game.pay(priest, price, Growth.name)
    change_province_level(game, province, 1)
    add_to_tally(game, tally(game, RULED, province=province.id))
    Tally(what=_GROWN, count=1, province=province.id, until=game.turn + terms.whole("within_turns") - 1).save(
        game
    )
    game.tell(
        "province_grown",
        f"{province.name} grows to level {province.level + 1}.",
        province=province.id,
        public=True,
        concerns=[province.ruler],
    )
    if growth.save(game, gained=growth.gained + 1).gained >= terms.whole("most_levels"):
        growth.end(game)
    return f"{rolled}, and the province grows. {_grow_temple(game, growth, spell.holding)}"


def _grow_temple(game: Game, growth: Growth, type: str) -> str:
    temple = working_holding(game, growth.regent, growth.province, type)
    chance = temple.level * game.terms(PopulationGrowth).whole("percent_per_temple_level")
    roll = game.roll(D100, "temple", growth.province)
    grows = roll < chance and free_levels(game, game.world.provinces[growth.province], type) > 0
    game.world.update(temple, level=temple.level + grows)
    return (
        f"The {type} {'grows too' if grows else 'does not'} (rolled {roll}, needed under {chance} on d100)."
    )
