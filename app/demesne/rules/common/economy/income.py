"""Taxes, the takings of guilds and temples, and the claims that law holdings make on them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from functools import cache, lru_cache

from msgspec import Struct
from msgspec.structs import replace

from demesne.engine import Dice, Estimate, Game, Named, Section, amounts
from demesne.engine.figures import Figures
from demesne.engine.money import plain
from demesne.model import Holding, Province, Regent
from demesne.rules.common.bands import Band, banded
from demesne.rules.common.land.holdings import conqueror, holdings_in
from demesne.rules.common.land.rebellion import rebels_against
from demesne.rules.common.vocabulary import in_gold

SOURCES = {"guild": "Guilds", "temple": "Temples"}
LOOT, LOST_TO_RAIDS = "Loot from raids", "Lost to raids"
CLAIMS_MADE = "Law claims"
CLAIMS_SUFFERED = "Claimed by others' law"


class TaxRate(Named, frozen=True, kw_only=True):
    loyalty: int = 0
    by_level: dict[Band, Dice] = {}


TAX = Section("tax", "Province tax", dict[str, TaxRate])
COLLECTIONS = Section("collections", "Guild and temple income", dict[Band, dict[Band, Dice]])
LAW_CLAIMS = Section("law_claims", "Law claims", dict[str, dict[Band, Dice]])


class Taking(Struct, frozen=True, gc=False):
    """What a province or a holding yields its owner in one turn."""

    regent: int
    source: str
    level: int
    dice: Dice
    holding: int = 0
    exempt: bool = False
    """Whether the law can claim none of it."""
    raiders: tuple[tuple[int, Decimal], ...] = ()
    """Who takes what share of it, before the law does."""

    @staticmethod
    def of(holding: Holding, dice: Dice) -> "Taking":
        """The law cannot claim from a holding that it does not know of."""
        return Taking(holding.regent, SOURCES[holding.type], holding.level, dice, holding.id, holding.secret)


Takings = Callable[[Game, Province], Iterator[Taking]]


def tax_dice(game: Game, province: Province) -> Dice | None:
    if rebels_against(game, province, province.occupier or province.ruler):
        return None
    rate = game.figures[TAX].get(province.tax)
    return banded(rate.by_level, province.level) if rate and not province.sea else None


@lru_cache(maxsize=1024)
def collection_dice(figures: Figures, province_level: int, holding_level: int) -> Dice | None:
    return banded(banded(figures[COLLECTIONS], province_level) or {}, holding_level)


def takings(game: Game, province: Province) -> Iterator[Taking]:
    collector, figures = province.occupier or province.ruler, game.figures
    if collector and (dice := tax_dice(game, province)):
        yield Taking(collector, "Taxes", province.level, dice)
    for holding in _earning(game, province, *SOURCES):
        if dice := collection_dice(figures, province.level, holding.level):
            yield Taking.of(holding, dice)


def collect_income(game: Game, takings: Takings = takings) -> None:
    income: defaultdict[int, defaultdict[str, Decimal | int]] = defaultdict(lambda: defaultdict(int))
    details = defaultdict(list)
    name, figures = cache(game.regent_name), game.figures
    for province in game.world.provinces:
        laws, place = _claiming_laws(game, province), province.name
        for taking in takings(game, province):
            owner, source = taking.regent, taking.source
            subject = f"{province.id}/{owner}/{source}"
            collected = game.roll(taking.dice, "collection" if taking.holding else "tax", subject)
            left: Decimal | int = collected
            income[owner][source] += collected
            details[owner].append(f"+{collected} {source} in {place} ({taking.dice.text})")
            for raider, share in taking.raiders if collected else ():
                loot = share * collected
                left -= loot
                income[raider][LOOT] += loot
                details[raider].append(f"+{plain(loot)} looted in {place}")
                income[owner][LOST_TO_RAIDS] -= loot
                details[owner].append(f"-{plain(loot)} looted by {name(raider)} in {place}")
            for law in laws:
                dice = _claim(figures, law, taking, collected) if left else None
                if dice and (claimed := min(game.roll(dice, "claim", f"{subject}/{law.regent}"), left)):
                    left -= claimed
                    income[law.regent][CLAIMS_MADE] += claimed
                    details[law.regent].append(f"+{claimed} claimed from {name(owner)} in {place}")
                    income[owner][CLAIMS_SUFFERED] -= claimed
                    details[owner].append(f"-{claimed} claimed by {name(law.regent)} in {place}")
    for regent, sources in sorted(income.items()):
        for source, gold in sources.items():
            game.receive(regent, amounts(gold=gold), source)
        game.tell(
            "income",
            f"Collects {in_gold(game, sum(sources.values()))}.",
            regent=regent,
            details=details[regent],
        )


def expected_income(
    game: Game, regent: Regent, takings: Takings = takings, raided: Iterable[int] = ()
) -> list[Estimate]:
    sums: defaultdict[str, Decimal] = defaultdict(Decimal)
    for province in _earning_places(game, regent, raided):
        laws = _claiming_laws(game, province)
        for taking in takings(game, province):
            if taking.regent == regent.id:
                sums[taking.source] += taking.dice.mean
            for raider, share in taking.raiders:
                if raider == regent.id:
                    sums[LOOT] += share * taking.dice.mean
                if taking.regent == regent.id:
                    sums[LOST_TO_RAIDS] -= share * taking.dice.mean
            for collected, chance in taking.dice.odds.items():
                for law in laws:
                    if not (dice := _claim(game.figures, law, taking, collected)):
                        continue
                    if law.regent == regent.id:
                        sums[CLAIMS_MADE] += chance * dice.mean
                    elif taking.regent == regent.id:
                        sums[CLAIMS_SUFFERED] -= chance * dice.mean
    return [Estimate(source, "gold", amount) for source, amount in sums.items()]


def least_income(game: Game, regent: Regent, takings: Takings = takings) -> int:
    """What the regent collects even on the worst dice, after the most that others' law can claim."""
    least = 0
    for province in _earning_places(game, regent):
        laws = _claiming_laws(game, province)
        for taking in (one for one in takings(game, province) if one.regent == regent.id):
            kept = (
                gold
                - sum(max(dice.odds) for law in laws if (dice := _claim(game.figures, law, taking, gold)))
                for gold in taking.dice.odds
            )
            least += max(min(kept), 0)
    return least


def expected_tax(game: Game, province: Province) -> Decimal:
    dice = tax_dice(game, province)
    return dice.mean if dice else Decimal()


def _earning_places(game: Game, regent: Regent, raided: Iterable[int] = ()) -> list[Province]:
    world = game.world
    places = {*raided, *(holding.province for holding in world.holdings.by("regent", regent.id))}
    places |= {p.id for field in ("ruler", "occupier") for p in world.provinces.by(field, regent.id)}
    return [world.provinces[id] for id in sorted(places)]


def _earning(game: Game, province: Province, *types: str) -> Iterator[Holding]:
    """The holdings that yield. One that was taken by storm is given as its conqueror's."""
    for holding in holdings_in(game, province.id, *types):
        if not holding.contested:
            yield holding
        elif taker := conqueror(holding):
            yield replace(holding, regent=taker)


def _claiming_laws(game: Game, province: Province) -> list[Holding]:
    return [
        law
        for law in _earning(game, province, "law")
        if law.level and not law.secret
        if game.world.regents[law.regent].traits.get("claims", True)
    ]


def _claim(figures: Figures, law: Holding, taking: Taking, collected: int) -> Dice | None:
    if taking.exempt or law.regent == taking.regent:
        return None
    return _claim_dice(figures, law.level - taking.level, collected)


@lru_cache(maxsize=1024)
def _claim_dice(figures: Figures, advantage: int, collected: int) -> Dice | None:
    row = "higher" if advantage > 0 else "lower" if advantage < 0 else "equal"
    return banded(figures[LAW_CLAIMS].get(row, {}), collected)
