"""What a steward might do."""

from collections.abc import Iterator

from demesne.engine import Game
from demesne.engine.ruleset import Idea
from demesne.engine.stewards import is_hoarding, net_income
from demesne.model import Regent
from demesne.rules.classic.court.characters import skills_of
from demesne.rules.common.ideas import holding_ideas
from demesne.rules.common.magic.ideas import spell_ideas
from demesne.rules.common.war.enemies import enemies

_GRAND_COURT = 8
_REGENCY_KEPT = 30


def ideas(game: Game, regent: Regent) -> Iterator[Idea]:
    yield from holding_ideas(game, regent)
    yield from spell_ideas(game, regent, "research_spell")
    if game.funds(regent.id, "regency") > 2 * regent.bloodline + _REGENCY_KEPT:
        yield Idea("raise_bloodline", {}, "order", 0.4, "We have more regency than we can use.", most=1)
    for skill in skills_of(regent):
        yield Idea("train", {"skill": skill}, "order", 0.03, "There is nothing better to do.", most=1)
    if regent.capital:
        yield Idea(
            "spy_on_province", {"province": regent.capital}, "intrigue", 0.02, "Rivals may be hiding.", 1
        )
    net, court = net_income(game, regent), regent.court
    if not court and enemies(game, regent.id):
        yield Idea("set_court", {"level": 1}, "order", 2, "Envoys need a court.", most=1)
    elif court > 1 and game.funds(regent.id, "gold") < -net * 4:
        yield Idea("set_court", {"level": max(court + int(net) - 1, 1)}, "order", 2, "It costs too much.", 1)
    elif court < _GRAND_COURT and net > _GRAND_COURT and is_hoarding(game, regent):
        yield Idea("set_court", {"level": _GRAND_COURT}, "order", 0.3, "A grand court wins friends.", most=1)
