"""Lieutenants, and where they and their regent are."""

from typing import Annotated

from demesne.engine import Action, ActiveEffect, Attempt, Choice, Game, Ref, Text
from demesne.engine.params import Args
from demesne.engine.records import create
from demesne.model import Character, Order, Refusal, Regent
from demesne.model.names import fold
from demesne.rules.common.economy.regency import CLASSES
from demesne.rules.common.land.holdings import land
from demesne.rules.common.vocabulary import ProvinceRef, RegentRef


def own_lieutenants(game: Game, regent: int, args: Args) -> list[int]:
    return [one.id for one in game.world.characters.by("regent", regent)]


OwnLieutenant = Annotated[int, Ref("Lieutenant", "characters", among=own_lieutenants)]
AnyLieutenant = Annotated[int | None, Ref("Lieutenant", "characters", among=own_lieutenants)]


class Whereabouts(ActiveEffect, frozen=True, kw_only=True):
    """Where a regent is, when not at the capital."""

    kind = "whereabouts"
    name = "Regent's whereabouts"
    personal = True
    reads = "{regent} is in {province}"

    regent: RegentRef
    province: ProvinceRef


class Posting(ActiveEffect, frozen=True, kw_only=True):
    """A mission abroad, which keeps any lieutenant whom it names from all other work."""

    def forbids(self, game: Game, order: Order, action: Action) -> str:
        employed = {order.agent, *(() if isinstance(action, AboutLieutenant) else action.named("characters"))}
        for id in employed & self.mentions("characters"):
            return f"{game.title('characters', id or 0)} is away as an ambassador."
        return ""


class AboutLieutenant(Action, frozen=True):
    """It names a lieutenant, but gives them nothing to do."""


def lieutenant_of(game: Game, regent: int, lieutenant: int) -> Character:
    found = game.world.characters.get(lieutenant)
    if found is None or found.regent != regent:
        raise Refusal(f"{game.title('characters', lieutenant)} does not serve {game.regent_name(regent)}.")
    return found


def actor(game: Game, order: Order) -> Regent | Character:
    """Who carries the order out."""
    return (
        game.world.regents[order.regent]
        if order.agent is None
        else lieutenant_of(game, order.regent, order.agent)
    )


def household(game: Game, regent: int) -> list[Regent | Character]:
    """The regent and their lieutenants."""
    return [game.world.regents[regent], *game.world.characters.by("regent", regent)]


def whereabouts(game: Game, who: Regent | Character) -> int | None:
    if isinstance(who, Character):
        return who.province or game.world.regents[who.regent].capital
    return next((away.province for away in Whereabouts.all(game, regent=who.id)), who.capital)


def leaders_in(game: Game, regent: int, province: int) -> list[Regent | Character]:
    """Those of the household who are there, and free to fight."""
    posted = {id for post in Posting.all(game, regent=regent) for id in post.mentions("characters")}
    return [
        who
        for who in household(game, regent)
        if whereabouts(game, who) == province and not who.traits.get("dead")
        if not (isinstance(who, Character) and who.id in posted)
    ]


def lose_lieutenant(game: Game, lieutenant: Character) -> None:
    relieve(game, lieutenant)
    game.world.remove(lieutenant)


def relieve(game: Game, lieutenant: Character) -> None:
    """The posts that they held for their regent in person end, and their waiting orders lapse."""
    for effect in ActiveEffect.all(game, regent=lieutenant.regent):
        if effect.personal and lieutenant.id in effect.mentions("characters"):
            effect.end(game)
    for order in game.world.orders.by("agent", lieutenant.id):
        if order.status == "queued":
            game.world.update(order, status="void")


class HireLieutenant(Action, frozen=True, kw_only=True):
    id = "hire_lieutenant"
    name = "Seek Lieutenant"
    help = "Find someone to trust with your affairs."
    wordings = ("Seek|Hire|Recruit [a] [new] [{calling}] lieutenant named|called {recruit}",)
    example = "Seek lieutenant named Orla"
    kind = "character"
    icon = "account-search"
    on = "regent"

    recruit: Annotated[str, Text("Name")]
    calling: Annotated[str | None, Choice.rows("Class", CLASSES)] = None

    def require(self, game: Game, order: Order) -> None:
        if not 0 < len(self.recruit.strip()) <= 100:
            raise Refusal("Give the lieutenant a name of at most 100 letters.")
        if fold(self.recruit) in {fold(one.name) for one in game.world.characters.by("regent", order.regent)}:
            raise Refusal(f"{self.recruit} serves {game.regent_name(order.regent)} already.")

    def enlist(self, game: Game, regent: int) -> Character:
        calling = {"character_class": self.calling} if self.calling else {}
        return create(game, Character, {"regent": regent, "name": self.recruit.strip(), **calling})

    def apply(self, game: Game, attempt: Attempt) -> str:
        return f"{self.enlist(game, attempt.regent).name} enters service."


class DismissLieutenant(AboutLieutenant, frozen=True):
    id = "dismiss_lieutenant"
    name = "Dismiss Lieutenant"
    help = "Release a lieutenant from your service."
    wordings = ("Dismiss [lieutenant] {lieutenant}",)
    example = "Dismiss Dan"
    kind = "free"
    icon = "account-remove"
    on = "regent"

    lieutenant: OwnLieutenant

    def gives_up(self, game: Game, regent: int) -> bool:
        return True

    def require(self, game: Game, order: Order) -> None:
        lieutenant_of(game, order.regent, self.lieutenant)
        if order.agent is not None:
            raise Refusal("Only the regent can dismiss a lieutenant.")

    def apply(self, game: Game, attempt: Attempt) -> str:
        lose_lieutenant(game, game.world.characters[self.lieutenant])
        return "Dismissed."


class MoveCharacter(Action, frozen=True):
    id = "move_character"
    name = "Move Character"
    help = "Travel, or send a lieutenant. Either commands your troops in a battle where they are."
    wordings = ("Travel|Go to {province}", "Send|Move [lieutenant] {lieutenant} to {province}")
    example = "Send Dan to Birch"
    kind = "free"
    icon = "account-arrow-right"

    province: ProvinceRef
    lieutenant: AnyLieutenant = None

    def require(self, game: Game, order: Order) -> None:
        land(game, self.province)
        if self.lieutenant is not None:
            lieutenant_of(game, order.regent, self.lieutenant)

    def apply(self, game: Game, attempt: Attempt) -> str:
        if (lieutenant := self.lieutenant or attempt.order.agent) is not None:
            game.world.update(game.world.characters[lieutenant], province=self.province)
            return "Arrived."
        for away in Whereabouts.all(game, regent=attempt.regent):
            away.end(game)
        if self.province != game.world.regents[attempt.regent].capital:
            Whereabouts(regent=attempt.regent, province=self.province).save(game)
        return "Arrived."
