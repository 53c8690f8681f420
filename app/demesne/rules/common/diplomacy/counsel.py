"""How a steward answers offers, and whom they ask for an alliance."""

from collections.abc import Iterator

from demesne.engine.agreements import Offer
from demesne.engine.game import Game
from demesne.engine.ruleset import Idea
from demesne.model import Regent
from demesne.rules.common.diplomacy.answers import Accept, Decline
from demesne.rules.common.diplomacy.appraisal import appraise, might
from demesne.rules.common.diplomacy.clauses import Alliance
from demesne.rules.common.war.enemies import enemies


def answering_ideas(game: Game, regent: Regent) -> Iterator[Idea]:
    for offer in Offer.all(game):
        if regent.id in offer.awaited and offer.order.action in game.actions:
            advice = appraise(game, regent.id, game.action_of(offer.order), offer.order)
            reason = f"{advice.reason.capitalize()}."
            for args in (Accept if advice.is_willing else Decline).answers_to(game, regent.id, offer.id):
                if advice.is_willing:
                    yield Idea(Accept.id, args, "order", 5, reason, most=9, urgent=True)
                else:
                    yield Idea(Decline.id, {**args, "reason": advice.reason}, "order", 5, reason, most=9)


def alliance_ideas(game: Game, regent: Regent) -> Iterator[Idea]:
    """A realm at war, and without an ally, asks its strongest neighbour."""
    world, hostile = game.world, enemies(game, regent.id)
    if hostile and not Alliance.binding(game, regent.id):
        near = {
            world.provinces[id].ruler
            for one in world.provinces.by("ruler", regent.id)
            for id in world.neighbours(one.id)
        }
        if friend := max(
            sorted(filter(None, near - hostile - {regent.id})), key=lambda id: might(game, id), default=None
        ):
            args = {"partner": friend, "alliance": True, "turns": 8}
            yield Idea("propose", args, "order", 0.9, "We need a friend in this war.", most=1)
