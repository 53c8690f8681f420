"""What a regent's class earns, and how it casts."""

from decimal import Decimal

from demesne.engine import Game, Section
from demesne.model import Regent
from demesne.rules.common.economy.regency import CharacterClass, classes_of


class Calling(CharacterClass, frozen=True, kw_only=True):
    gold: dict[str, Decimal] = {}
    """What the gold from a holding type is multiplied by, where that is not 1."""
    casts_from: str = ""
    """The holding type that its realm spells draw on."""
    spontaneous: bool = False


CLASSES = Section("classes", "Classes", dict[str, Calling])


def callings(game: Game, regent: Regent) -> list[Calling]:
    return [game.figures[CLASSES][key] for key in sorted(classes_of(game, regent))]
