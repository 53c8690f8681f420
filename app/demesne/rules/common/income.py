"""Taxes, the takings of guilds and temples, and the claims that law holdings make on them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from demesne.engine import Dice, Estimate, Game, Named, Section, amounts
from demesne.model import Holding, Province, Regent
from demesne.rules.common.bands import Band, banded
from demesne.rules.common.holdings import holdings_in
from demesne.rules.common.vocabulary import in_gold

CLAIMS_MADE = "Law claims"
CLAIMS_SUFFERED = "Claimed by others' law"


class TaxRate(Named, frozen=True, kw_only=True):
    loyalty: int = 0
    by_level: dict[Band, Dice] = {}


TAX = Section("tax", "Province tax", dict[str, TaxRate])
COLLECTIONS = Section("collections", "Guild and temple income", dict[Band, dict[Band, Dice]])
LAW_CLAIMS = Section("law_claims", "Law claims", dict[str, dict[Band, Dice]])


class Taking(NamedTuple):
    """What a province or a holding yields its owner in one turn."""

    regent: int
    source: str
    level: int
    dice: Dice
    holding: int = 0
    exempt: bool = False
    """Whether the law can claim none of it."""


Takings = Callable[[Game, Province], Iterator[Taking]]


def tax_dice(game: Game, province: Province) -> Dice | None:
    rate = game.figures[TAX].get(province.tax)
    return banded(rate.by_level, province.level) if rate and not province.sea else None


def collection_dice(game: Game, province_level: int, holding_level: int) -> Dice | None:
    return banded(banded(game.figures[COLLECTIONS], province_level) or {}, holding_level)


def takings(game: Game, province: Province) -> Iterator[Taking]:
    collector = province.occupier or province.ruler
    if collector and (dice := tax_dice(game, province)):
        yield Taking(collector, "Taxes", province.level, dice)
    for holding in holdings_in(game, province.id, "guild", "temple"):
        if not holding.contested and (dice := collection_dice(game, province.level, holding.level)):
            yield Taking(holding.regent, f"{holding.type.title()}s", holding.level, dice, holding.id)


def collect_income(game: Game, takings: Takings = takings) -> None:
    income: defaultdict[int, Counter[str]] = defaultdict(Counter)
    details = defaultdict(list)
    name = cache(game.regent_name)

    def credit(regent: int, source: str, gold: int, detail: str) -> None:
        income[regent][source] += gold
        details[regent].append(f"{gold:+} {detail}")

    for province in game.world.provinces:
        laws, place = _claiming_laws(game, province), f"in {province.name}"
        for taking in takings(game, province):
            purpose = "collection" if taking.holding else "tax"
            subject = f"{province.id}/{taking.regent}/{taking.source}"
            left = collected = game.roll(taking.dice, purpose, subject)
            credit(taking.regent, taking.source, collected, f"{taking.source} {place} ({taking.dice})")
            for law, dice in _claims(game, laws, taking, collected):
                if claimed := min(game.roll(dice, "claim", f"{subject}/{law.regent}"), left):
                    left -= claimed
                    credit(law.regent, CLAIMS_MADE, claimed, f"claimed from {name(taking.regent)} {place}")
                    credit(taking.regent, CLAIMS_SUFFERED, -claimed, f"claimed by {name(law.regent)} {place}")
    for regent, sources in sorted(income.items()):
        for source, gold in sources.items():
            game.receive(regent, amounts(gold=gold), source)
        game.log(f"Collects {in_gold(game, sources.total())}.", regent=regent, details=details[regent])


def expected_income(game: Game, regent: Regent, takings: Takings = takings) -> list[Estimate]:
    world = game.world
    places = {holding.province for holding in world.holdings.by("regent", regent.id)}
    places |= {p.id for field in ("ruler", "occupier") for p in world.provinces.by(field, regent.id)}
    sums: defaultdict[str, Decimal] = defaultdict(Decimal)
    for province in (world.provinces[id] for id in sorted(places)):
        laws = _claiming_laws(game, province)
        for taking in takings(game, province):
            if taking.regent == regent.id:
                sums[taking.source] += taking.dice.mean
            for collected, chance in taking.dice.odds.items():
                for law, dice in _claims(game, laws, taking, collected):
                    if law.regent == regent.id:
                        sums[CLAIMS_MADE] += chance * dice.mean
                    elif taking.regent == regent.id:
                        sums[CLAIMS_SUFFERED] -= chance * dice.mean
    return [Estimate(source, "gold", amount) for source, amount in sums.items()]


def expected_tax(game: Game, province: Province) -> Decimal:
    dice = tax_dice(game, province)
    return dice.mean if dice else Decimal()


def _claiming_laws(game: Game, province: Province) -> list[Holding]:
    return [
        law
        for law in holdings_in(game, province.id, "law")
        if law.level and not (law.contested or law.secret)
        if game.world.regents[law.regent].traits.get("claims", True)
    ]


def _claims(
    game: Game, laws: list[Holding], taking: Taking, collected: int
) -> Iterator[tuple[Holding, Dice]]:
    """The law cannot claim from its own holder, nor from a holding that it does not know of."""
    if not laws or taking.exempt or (taking.holding and game.world.holdings[taking.holding].secret):
        return
    rows = game.figures[LAW_CLAIMS]
    for law in laws:
        row = "higher" if law.level > taking.level else "equal" if law.level == taking.level else "lower"
        if law.regent != taking.regent and (dice := banded(rows.get(row, {}), collected)):
            yield law, dice
