"""How a steward answers offers, asks for an alliance and sues for peace."""

from collections.abc import Callable, Iterator

from demesne.engine.action import Action
from demesne.engine.agreements import Offer
from demesne.engine.game import Game
from demesne.engine.ruleset import Idea
from demesne.engine.stewards import income_of
from demesne.model import Order, Regent
from demesne.rules.common.diplomacy.answers import Accept, Decline
from demesne.rules.common.diplomacy.appraisal import Advice, appraise, fortunes, might
from demesne.rules.common.diplomacy.clauses import Alliance
from demesne.rules.common.war.enemies import War, enemies

_LOSING, _BEATEN = -0.25, -0.5
_QUIET_TURNS = 4
_TERM = 8


def answering_ideas(
    game: Game, regent: Regent, weigh: Callable[[Game, int, Action, Order], Advice] = appraise
) -> Iterator[Idea]:
    for offer in Offer.all(game):
        if regent.id in offer.awaited and offer.order.action in game.actions:
            advice = weigh(game, regent.id, game.action_of(offer.order), offer.order)
            reason = f"{advice.reason.capitalize()}."
            for args in (Accept if advice.is_willing else Decline).answers_to(game, regent.id, offer.id):
                if advice.is_willing:
                    yield Idea(Accept.id, args, "order", 5, reason, most=9, urgent=True)
                else:
                    yield Idea(Decline.id, {**args, "reason": advice.reason}, "order", 5, reason, most=9)


def alliance_ideas(game: Game, regent: Regent) -> Iterator[Idea]:
    """The weaker side in a war, if it has no ally, asks a neighbour."""
    world, hostile = game.world, enemies(game, regent.id)
    is_pressed = any(fortunes(game, regent.id, enemy) < 0 for enemy in hostile)
    if is_pressed and not Alliance.binding(game, regent.id):
        near = {
            world.provinces[id].ruler
            for one in world.provinces.by("ruler", regent.id)
            for id in world.neighbours(one.id)
        }
        friends = sorted(filter(None, near - hostile - {regent.id}))
        # Each is asked in turn, since a steward does not remember who has refused.
        friends.sort(key=lambda id: -might(game, id))
        if friends and not _has_asked(game, regent.id, friend := friends[game.turn % len(friends)]):
            args = {"partner": friend, "alliance": True, "turns": _TERM}
            yield Idea("propose", args, "order", 0.9, "We need a friend in this war.", most=2)


def peace_ideas(game: Game, regent: Regent) -> Iterator[Idea]:
    """The beaten offer the land that they have lost already, and a fifth of their income."""
    for enemy in sorted(enemies(game, regent.id)):
        if _has_asked(game, regent.id, enemy):
            continue
        state, args = fortunes(game, regent.id, enemy), {"partner": enemy, "peace": True, "turns": _TERM}
        terms: dict[str, object] = {}
        first, ruled = game.ruleset.resources[0].id, game.world.provinces.by("ruler", regent.id)
        if state < _BEATEN and any(province.occupier == enemy for province in ruled):
            lost = [province.id for province in ruled if province.occupier == enemy]
            tribute = int(income_of(game, regent) / 5)
            terms["cedes"] = lost if len(lost) < len(ruled) else []
            terms["pays"] = {first: tribute} if tribute else {}
        wars = [war for war in War.all(game) if {war.regent, war.enemy} == {regent.id, enemy}]
        if state < _LOSING:
            yield Idea("propose", args | terms, "order", 2, "The war is going badly.", most=2)
        elif min(war.quiet for war in wars) >= _QUIET_TURNS:
            yield Idea("propose", args, "order", 1.4, "There is nothing more to win.", most=2)


def _has_asked(game: Game, regent: int, other: int) -> bool:
    return any(other in offer.awaited for offer in Offer.all(game, regent=regent))
