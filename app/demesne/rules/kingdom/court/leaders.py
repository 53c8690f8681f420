"""Leadership roles, and the characters who fill them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, get_args

from msgspec import Meta

from demesne.engine import Action, Attempt, Choice, Field, Game, Modifier, Named, Number, Quote, Ref, Section
from demesne.engine.params import Flag
from demesne.engine.records import revise, value_of
from demesne.model import Character, Order, Refusal
from demesne.rules.common.court.lieutenants import lieutenant_of, own_lieutenants
from demesne.rules.common.court.succession import DEAD_FIELD
from demesne.rules.common.vocabulary import spellings
from demesne.rules.kingdom.vocabulary import ATTRIBUTE, ATTRIBUTE_WORDS, Attribute, Divisor, Whole

Ability = Literal["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"]
ABILITIES: tuple[Ability, ...] = get_args(Ability)


class Role(Named, frozen=True, kw_only=True):
    attributes: Annotated[tuple[Attribute, ...], Meta(min_length=1)]
    """What its holder may serve. A vacancy costs the first."""
    abilities: Annotated[tuple[Ability, ...], Meta(min_length=1)]
    """The best of these modifiers counts."""
    divisor: Divisor = 1
    vacancy: Whole = 2


ROLES = Section("roles", "Leadership roles", dict[str, Role])


def _roles_or_none(game: Game) -> dict[str, Sequence[str]]:
    return {"": ("None",), **spellings(game.figures[ROLES])}


LEADER_FIELDS = (
    Field("role", Choice("Role", _roles_or_none), ""),
    Field("serves", Choice.of("Serves", {"": "As the role does", **ATTRIBUTE_WORDS}), ""),
    Field("heir", Flag("Heir to the throne"), False),
    Field("deposed", Flag("Deposed in this anarchy"), False),
    DEAD_FIELD,
    *(Field(ability, Number(f"{ability.title()} modifier", -10, 30), 0) for ability in ABILITIES),
)


def living(game: Game, kingdom: int) -> list[Character]:
    return [one for one in game.world.characters.by("regent", kingdom) if not one.traits.get("dead")]


def candidate(game: Game, kingdom: int, character: int) -> Character:
    """One of the kingdom's who could take office."""
    found = lieutenant_of(game, kingdom, character)
    if found.traits.get("dead"):
        raise Refusal(f"{found.name} is dead.")
    if found.traits.get("deposed"):
        raise Refusal(f"{found.name} was deposed, and can hold no office until the anarchy is over.")
    return found


def council(game: Game, kingdom: int) -> dict[str, Character]:
    """The holder of each role that is filled. Of two with the same role, the first counts."""
    leaders = reversed(living(game, kingdom))
    return {str(leader.traits["role"]): leader for leader in leaders if leader.traits.get("role")}


def served(role: Role, choice: object) -> Attribute:
    return next((attribute for attribute in role.attributes if attribute == choice), role.attributes[0])


def bonus(game: Game, role: Role, leader: Character) -> int:
    return max(int(value_of(game, leader, ability)) for ability in role.abilities) // role.divisor


def leadership(game: Game, kingdom: int, attribute: str, vacancies_count: bool) -> Iterator[Modifier]:
    leaders = council(game, kingdom)
    for key, role in game.figures[ROLES].items():
        if leader := leaders.get(key):
            if served(role, leader.traits.get("serves")) == attribute:
                yield Modifier(f"{leader.name} as {role.name.lower()}", bonus(game, role, leader))
        elif vacancies_count and role.attributes[0] == attribute:
            yield Modifier(f"No {role.name.lower()}", -role.vacancy)


def depose(game: Game, leader: Character) -> None:
    revise(game, leader, {"role": "", "serves": ""})


def shared_roles(game: Game) -> Iterator[str]:
    holders = Counter((leader.regent, str(leader.traits.get("role"))) for leader in game.world.characters)
    for (kingdom, key), count in holders.items():
        if count > 1 and (role := game.figures[ROLES].get(key)):
            name = game.regent_name(kingdom)
            yield f"{name} has {count} leaders as {role.name.lower()}; only the first counts."


LeaderRef = Annotated[int, Ref("Leader", "characters", among=own_lieutenants)]


class Appoint(Action, frozen=True):
    id = "appoint"
    name = "Appoint Leader"
    help = "Give a character a role, in place of its holder. A ruler or spymaster chooses what to serve."
    wordings = (
        "Appoint {leader} as {role} [for {serves}]",
        "Appoint|Make {leader} [the] {role} [for {serves}]",
    )
    example = "Appoint Dan as treasurer"
    kind = "free"
    icon = "account-tie"
    on = "regent"
    defends = True  # One council makes all of a month's checks.

    leader: LeaderRef
    role: Annotated[str, Choice.rows("Role", ROLES)]
    serves: Annotated[str | None, ATTRIBUTE] = None

    def quote(self, game: Game, order: Order) -> Quote:
        leader, role = candidate(game, order.regent, self.leader), game.figures[ROLES][self.role]
        if self.serves not in (None, *role.attributes):
            raise Refusal(f"A {role.name.lower()} cannot serve {ATTRIBUTE.show(game, self.serves)}.")
        attribute, holder = served(role, self.serves), council(game, order.regent).get(self.role)
        if holder == leader and served(role, leader.traits.get("serves")) == attribute:
            raise Refusal(f"{leader.name} is {role.name.lower()} already.")
        notes = [f"{bonus(game, role, leader):+} {attribute.title()}."]
        if holder and holder != leader:
            notes.append(f"{holder.name} steps down.")
        if (old := game.figures[ROLES].get(str(leader.traits.get("role")))) and old != role:
            notes.append(f"It leaves the kingdom with no {old.name.lower()}.")
        return Quote(game.terms(self).cost, notes=tuple(notes))

    def apply(self, game: Game, attempt: Attempt) -> str:
        while holder := council(game, attempt.regent).get(self.role):
            depose(game, holder)
        revise(game, game.world.characters[self.leader], {"role": self.role, "serves": self.serves})
        return " ".join(attempt.quote.notes)


class Dismiss(Action, frozen=True):
    id = "dismiss"
    name = "Dismiss Leader"
    help = "Take a character's role away, and leave it vacant."
    wordings = ("Dismiss {leader}",)
    example = "Dismiss Dan"
    kind = "free"
    icon = "account-remove"
    on = "regent"
    defends = True  # One council makes all of a month's checks.

    leader: LeaderRef

    def require(self, game: Game, order: Order) -> None:
        leader = lieutenant_of(game, order.regent, self.leader)
        if not leader.traits.get("role"):
            raise Refusal(f"{leader.name} has no role.")

    def apply(self, game: Game, attempt: Attempt) -> str:
        depose(game, game.world.characters[self.leader])
        return "The role is vacant."
