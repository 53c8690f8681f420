"""What a steward might do."""

from collections.abc import Iterator

from demesne.engine import Game
from demesne.engine.ruleset import Idea
from demesne.engine.stewards import is_hoarding
from demesne.model import Regent
from demesne.rules.common.ideas import holding_ideas
from demesne.rules.common.magic.ideas import spell_ideas
from demesne.rules.gold.populate import GIVEN_NAMES

_USEFUL_LIEUTENANTS = 5


def ideas(game: Game, regent: Regent) -> Iterator[Idea]:
    yield Idea("answer_challenge", {}, "order", 9, "Nothing else can be done until it is met.", urgent=True)
    yield from holding_ideas(game, regent)
    yield from spell_ideas(game, regent, "research")
    court = {one.name.split()[0] for one in game.world.characters.by("regent", regent.id)}
    if len(court) < _USEFUL_LIEUTENANTS and is_hoarding(game, regent, turns=2):
        home = f" of {game.province_name(regent.capital)}" if regent.capital else ""
        names = [name for name in GIVEN_NAMES if name not in court]
        name = names[regent.id % len(names)] + home
        yield Idea("hire_lieutenant", {"recruit": name}, "order", 3, "There is gold for more actions.", 1)
    yield Idea("expedition", {}, "trade", 0.05, "It may bring in some gold.", most=1)
