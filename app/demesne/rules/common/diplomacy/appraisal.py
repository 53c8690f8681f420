"""How a regent who has no player weighs an offer: by trying it, and seeing what it does to them."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from demesne.engine.accounts import outlook
from demesne.engine.action import Action, Attempt
from demesne.engine.checks import Outcome
from demesne.engine.game import Game
from demesne.engine.money import times
from demesne.engine.quote import Quote
from demesne.model import Order, Refusal
from demesne.rules.common.diplomacy.clauses import Alliance, Instalments, Tribute
from demesne.rules.common.war.battle import rating
from demesne.rules.common.war.enemies import War, enemies

_TURNS_AHEAD = 6
_INTEREST = Decimal("0.02")
_OTHER_RESOURCES = 0.4
"""What a unit of any other resource is worth, in the first."""
_REASONS = {
    "purse": ("it pays well", "it would cost too much"),
    "land": ("it adds to the domain", "no part of the domain is given up for so little"),
    "war": ("the war is not worth its cost", "the war is going well"),
    "oath": ("a vassal is welcome", "there is no cause to kneel"),
    "friends": ("a friend is welcome", "it would mean a war that cannot be won"),
}


class Advice(NamedTuple):
    is_willing: bool
    reason: str


def might(game: Game, regent: int) -> float:
    """The rating of the troops that can be seen."""
    return float(rating(game, [unit for unit in game.world.units.by("regent", regent) if not unit.ship]))


def fortunes(game: Game, regent: int, enemy: int) -> float:
    """Above 0 for the side that is winning: by its troops, and the land that each occupies of the other's."""
    own, theirs = might(game, regent), might(game, enemy)
    held = [
        sum(p.ruler == loser for p in game.world.provinces.by("occupier", taker))
        for taker, loser in ((regent, enemy), (enemy, regent))
    ]
    return (own - theirs) / max(own + theirs, 1) + 0.25 * (held[0] - held[1])


def appraise(game: Game, regent: int, deed: Action, order: Order) -> Advice:
    if getattr(deed, "terms", ""):
        return Advice(False, "a steward cannot weigh such terms")
    before = _standing(game, regent)
    with game.rehearsal():
        game.receive(order.regent, {resource.id: Decimal(10_000) for resource in game.ruleset.resources}, "")
        try:
            deed.apply(game, Attempt(order, Quote(), Outcome()))
        except Refusal:
            return Advice(False, "it can no longer be done")
        gains = {name: worth - before[name] for name, worth in _standing(game, regent).items()}
    is_willing = sum(gains.values()) >= 0
    cause = (max if is_willing else min)(gains, key=gains.__getitem__)
    return Advice(is_willing, _REASONS[cause][not is_willing] if gains[cause] else "it costs nothing")


def _quiet_turns(game: Game, regent: int, enemy: int) -> int:
    """A war that nobody wages is worth less each turn."""
    return min((war.quiet for war in War.all(game) if {war.regent, war.enemy} == {regent, enemy}), default=0)


def _beyond_the_outlook(game: Game, id: int) -> Iterator[tuple[str, Decimal]]:
    """Debts, and the turns ahead in which a tribute has ended. Money that comes late is worth less."""
    for tribute in Tribute.binding(game, id):
        unpaid = max(game.turn + _TURNS_AHEAD - 1 - tribute.until, 0) if tribute.until else 0
        yield from times(tribute.amount, -unpaid if tribute.partner == id else unpaid).items()
    for loan in Instalments.binding(game, id):
        for resource, owed in loan.owed.items():
            turns = owed / (loan.amount.get(resource) or owed or 1)
            yield resource, owed / (1 + _INTEREST * turns) if loan.partner == id else -owed


def _standing(game: Game, id: int) -> dict[str, float]:
    world, regent, first = game.world, game.world.regents[id], game.ruleset.resources[0].id
    sums = [*regent.treasury.items(), *((r, amount * _TURNS_AHEAD) for _, r, amount in outlook(game, regent))]
    sums += _beyond_the_outlook(game, id)
    provinces, hostile = world.provinces.by("ruler", id), enemies(game, id)
    allies = {side for one in Alliance.binding(game, id) for side in one.parties} - {id}
    appetite = 40 if regent.steward == "warlord" else 20
    return {
        "purse": sum(float(amount) * (1 if r == first else _OTHER_RESOURCES) for r, amount in sums),
        "land": sum(15 + 8 * one.level for one in provinces)
        + sum(3 + 4 * one.level for one in world.holdings.by("regent", id)),
        "war": sum(
            appetite * min(fortunes(game, id, enemy), 1) - 8 - 10 * _quiet_turns(game, id, enemy)
            for enemy in hostile
        ),
        "oath": 10 * len(world.regents.by("liege", id)) - (20 + 6 * len(provinces)) * bool(regent.liege),
        "friends": sum(
            4
            - 10
            * sum(
                might(game, foe) > might(game, id) + might(game, ally)
                for foe in enemies(game, ally) - hostile
            )
            for ally in allies
        ),
    }
