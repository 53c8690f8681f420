"""The realm spells, and those that are at work in a province."""

from decimal import Decimal
from typing import Annotated

from msgspec import Meta

from demesne.engine import ActiveEffect, Choice, Dice, Game, Named, Section
from demesne.model import Amounts
from demesne.model.names import counted
from demesne.rules.common.vocabulary import ProvinceRef, RegentRef

HIGHEST_SPELL = 9


class Spell(Named, frozen=True, kw_only=True):
    level: Annotated[int, Meta(ge=1, le=HIGHEST_SPELL)]
    holding: str
    """The holding type that it draws on."""
    text: str = ""
    surcharge: Amounts = {}
    """Paid on top of the cost of any casting."""
    prosperity: int = 0
    growth: int = 0
    stability: int = 0
    """Added to the stability of the province's ruler."""
    gold: Dice | None = None
    troops: dict[str, Annotated[int, Meta(ge=0, le=99)]] = {}
    ruling: bool = False
    """Whether the GM says what comes of it."""
    income: Decimal = Decimal()
    """The share by which all gold from the province changes while the spell lasts."""
    aid: int = 0
    """Added to the caster's checks there while it lasts, as `hindrance` is taken from everyone else's."""
    hindrance: int = 0
    seasons: Annotated[int, Meta(ge=1)] = 1

    @property
    def lasts(self) -> bool:
        return bool(self.income or self.aid or self.hindrance)

    @property
    def harms(self) -> bool:
        return min(self.prosperity, self.growth, self.stability, -self.hindrance) < 0 or self.income < 0

    def summary(self) -> str:
        """What it does, in figures."""
        effects = {
            f"{self.prosperity:+} prosperity": self.prosperity,
            f"{self.growth:+} growth": self.growth,
            f"{self.stability:+} to the ruler's stability": self.stability,
            f"{self.gold} GB": self.gold,
            counted(sum(self.troops.values()), "unit"): self.troops,
            f"{self.income:+.0%} to all gold from the province": self.income,
            f"{self.aid:+} on the caster's checks there": self.aid,
            f"{-self.hindrance:+} on others' checks there": self.hindrance,
            f"lasting {counted(self.seasons, 'season')}": self.lasts,
            "what the GM rules": self.ruling,
        }
        return f"Gives {', '.join(text for text, given in effects.items() if given) or 'nothing'}."


SPELLS = Section("spells", "Realm spells", dict[str, Spell])
SPELL = Choice.rows("Spell", SPELLS)


class Enchantment(ActiveEffect, frozen=True, kw_only=True):
    kind = "enchantment"
    name = "Realm spell at work"
    public = True
    icon = "creation"

    regent: RegentRef
    province: ProvinceRef
    spell: Annotated[str, SPELL]

    def describe(self, game: Game) -> str:
        return f"{SPELL.show(game, self.spell)} in {game.province_name(self.province)}"


def spells_at_work(game: Game, province: int) -> list[tuple[int, Spell]]:
    """Each with its caster."""
    spells = game.figures[SPELLS]
    return [
        (e.regent, spells[e.spell]) for e in Enchantment.all(game, province=province) if e.spell in spells
    ]
