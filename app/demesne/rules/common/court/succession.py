"""Heirs, and what becomes of a domain when the GM marks its regent dead."""

from collections.abc import Callable
from typing import Annotated

from msgspec import Meta

from demesne.engine import Action, ActiveEffect, Attempt, Field, Flag, Game, Ref, Section
from demesne.engine.action import verdict
from demesne.engine.belongings import personal_traits, wind_up
from demesne.engine.dice import Dice
from demesne.engine.figures import FigureTable
from demesne.engine.params import Args
from demesne.engine.quote import Quote
from demesne.model import Character, Entity, Order, Refusal, Regent
from demesne.rules.common.court.lieutenants import (
    AboutLieutenant,
    AnyLieutenant,
    Whereabouts,
    lieutenant_of,
    lose_lieutenant,
)
from demesne.rules.common.court.transfers import transfer_domain, transfer_province
from demesne.rules.common.land.holdings import destroy_holding
from demesne.rules.common.land.loyalty import shift_loyalty
from demesne.rules.common.refusals import require_other
from demesne.rules.common.vocabulary import RegentRef, other_regents
from demesne.rules.common.war.territory import drop_unheld


class Succession(FigureTable, frozen=True):
    turns: Annotated[int, Meta(ge=0)]
    """How long a domain with no heir waits for a claimant."""
    loyalty: int
    """What each of those turns does to its provinces."""
    bloodline_share: Annotated[float, Meta(ge=0, le=1)] = 0.5
    """The part of the bloodline that a lieutenant inherits, if their own is less."""


SUCCESSION = Section("succession", "Succession", Succession)
DEAD_FIELD = Field("dead", Flag("Dead"), False, public=True, personal=True)

AnyHeir = Annotated[int | None, Ref("Regent", "regents", among=other_regents)]


class Heir(ActiveEffect, frozen=True, kw_only=True):
    kind = "heir"
    name = "Heir"
    personal = True

    regent: RegentRef
    heir: AnyHeir = None
    lieutenant: AnyLieutenant = None

    def describe(self, game: Game) -> str:
        name = game.regent_name(self.heir) if self.heir else game.title("characters", self.lieutenant or 0)
        return f"{name} is heir to {game.regent_name(self.regent)}"


class Interregnum(ActiveEffect, frozen=True, kw_only=True):
    kind = "interregnum"
    name = "Interregnum"
    personal = True
    public = True

    regent: RegentRef
    since: int = 0

    def describe(self, game: Game) -> str:
        last = self.since + game.figures[SUCCESSION].turns - 1
        return f"The domain of the late {game.regent_name(self.regent)} can be claimed through turn {last}"


def is_dead(regent: Regent) -> bool:
    return bool(regent.traits.get("dead"))


def require_alive(regent: Regent) -> None:
    if is_dead(regent):
        raise Refusal(f"{regent.name} is dead.")


def require_living(game: Game, order: Order, action: Action) -> None:
    """The order's regent, or a lieutenant who succeeds them before it is due, and whoever it names."""
    regent = game.world.regents[order.regent]
    if is_dead(regent) and not isinstance(heir_of(game, order.regent), Character):
        require_alive(regent)
    for named in filter(None, map(game.world.regents.get, action.named("regents"))):
        if is_dead(named) and not has_domain(game, named.id):
            raise Refusal(f"{named.name} is dead, and has left no domain.")


def risk_death(
    game: Game, who: Regent | Character, cause: str, percent: int, province: int | None = None
) -> bool:
    """The GM rules on whether they die of it, with a roll proposed. `cause` follows "dies"."""
    roll = game.roll(Dice(1, 100), "death", who.name)
    question = f"Does {who.name} die {cause}? On d100, {percent} or less is death; the roll is {roll}."
    answer = game.ask(question, ("Survives", "Dies"), int(roll <= percent), province)
    regent = who.regent if isinstance(who, Character) else who.id
    fate = f"dies {cause}" if answer.value else f"escapes death {cause}"
    game.tell(
        "death" if answer.value else "escape",
        f"{who.name} {fate}. {answer.note}".strip(),
        regent=regent,
        province=province,
        public=bool(answer.value),
        headline=True,
        about=[who],
    )
    if answer.value and isinstance(who, Character):
        lose_lieutenant(game, who)
    elif answer.value:
        game.set_traits(who, dead=True)
    return bool(answer.value)


def has_domain(game: Game, regent: int) -> bool:
    world = game.world
    return bool(
        world.provinces.by("ruler", regent)
        or world.holdings.by("regent", regent)
        or world.units.by("regent", regent)
    )


def heir_of(game: Game, regent: int) -> Regent | Character | None:
    """The one named, if they can still succeed."""
    named = next(iter(Heir.all(game, regent=regent)), Heir(regent=regent))
    lieutenant, heir = game.world.characters.get(named.lieutenant), game.world.regents.get(named.heir)
    if lieutenant and lieutenant.regent == regent:
        return lieutenant
    return heir if heir and not is_dead(heir) else None


def _lose_loyalty(game: Game, province: int) -> None:
    shift_loyalty(game, province, game.figures[SUCCESSION].loyalty)


def settle_succession(
    game: Game, regent: Regent, languish: Callable[[Game, int], None] = _lose_loyalty
) -> None:
    """`languish` is what a turn without a regent does to a province."""
    vacancy = next(iter(Interregnum.all(game, regent=regent.id)), None)
    if not is_dead(regent) or not has_domain(game, regent.id):
        if vacancy:
            vacancy.end(game)
        if is_dead(regent):
            wind_up(game, regent)
        return
    game.pay(regent.id, {"regency": game.funds(regent.id, "regency")}, "Died with the regent")
    heir = heir_of(game, regent.id)
    if isinstance(heir, Character):
        _raise_up(game, regent, heir)
        _tell_death(game, regent, f"{regent.name} is dead. {heir.name} succeeds.", heir)
    elif heir:
        named = Heir.all(game, regent=regent.id)[0]
        _tell_death(game, regent, f"{regent.name} is dead.", named.row())
        named.end(game)
        transfer_domain(game, regent, heir.id)
        wind_up(game, regent)
    else:
        _decay(game, regent, vacancy or Interregnum(regent=regent.id, since=game.turn).save(game), languish)


def seat_heir(game: Game, regent: Regent, settle: Callable[[Game, Regent], None] = settle_succession) -> None:
    """A lieutenant succeeds as the turn ends, so that the next orders are given in their name."""
    if is_dead(regent) and isinstance(heir_of(game, regent.id), Character):
        settle(game, regent)


def _tell_death(game: Game, regent: Regent, text: str, *about: Entity) -> None:
    game.tell("succession", text, regent=regent.id, public=True, headline=True, about=about)


def _raise_up(game: Game, regent: Regent, heir: Character) -> None:
    """The heir takes over the record, so that the domain's ties and history carry on."""
    personal = personal_traits(game, Regent)
    traits = {name: value for name, value in regent.traits.items() if name not in personal}
    traits |= {name: value for name, value in heir.traits.items() if name in personal}
    lose_lieutenant(game, heir)
    for ended in (*Whereabouts.all(game, regent=regent.id), *Interregnum.all(game, regent=regent.id)):
        ended.end(game)
    inherited = int(regent.bloodline * game.figures[SUCCESSION].bloodline_share)
    game.world.update(
        regent,
        name=heir.name,
        character_class=heir.character_class,
        level=heir.level,
        bloodline=max(int(heir.traits.get("bloodline", 0)), inherited),
        traits=traits,
    )


def _decay(game: Game, regent: Regent, vacancy: Interregnum, languish: Callable[[Game, int], None]) -> None:
    world, figures = game.world, game.figures[SUCCESSION]
    if game.turn - vacancy.since < figures.turns:
        for province in world.provinces.by("ruler", regent.id):
            languish(game, province.id)
        _tell_death(game, regent, f"{vacancy.describe(game)}.")
        return
    for owned in (*world.units.by("regent", regent.id), *world.routes.by("regent", regent.id)):
        world.remove(owned)
    for lieutenant in world.characters.by("regent", regent.id):
        lose_lieutenant(game, lieutenant)
    for holding in world.holdings.by("regent", regent.id):
        destroy_holding(game, holding)
    for province in world.provinces.by("ruler", regent.id):
        transfer_province(game, province, None)
    for province in world.provinces.by("occupier", regent.id):
        drop_unheld(game, province.id)
    wind_up(game, regent)
    _tell_death(game, regent, f"Nobody has claimed the domain of {regent.name}, and it falls apart.")


class NameHeir(AboutLieutenant, frozen=True):
    id = "name_heir"
    name = "Name Heir"
    help = "Choose the lieutenant or the regent who takes your domain when you die."
    wordings = (
        "Name|Designate regent {heir} as [my] heir",
        "Name|Designate lieutenant {lieutenant} as [my] heir",
        "Name|Designate {heir} [as] [my] heir",
        "Name|Designate {lieutenant} [as] [my] heir",
    )
    example = "Name Dan as heir"
    kind = "free"
    icon = "account-child"
    on = "regent"

    heir: AnyHeir = None
    lieutenant: AnyLieutenant = None

    def require(self, game: Game, order: Order) -> None:
        if (self.heir is None) == (self.lieutenant is None):
            raise Refusal("Choose either a regent or a lieutenant.")
        if self.heir is not None:
            require_other(order, self.heir)
        if self.lieutenant is not None:
            lieutenant_of(game, order.regent, self.lieutenant)

    def apply(self, game: Game, attempt: Attempt) -> str:
        for former in Heir.all(game, regent=attempt.regent):
            former.end(game)
        named = Heir(regent=attempt.regent, heir=self.heir, lieutenant=self.lieutenant).save(game)
        return f"{named.describe(game)}."


def _vacant(game: Game, regent: int, args: Args) -> list[int]:
    return [one.id for one in game.world.regents if is_dead(one) and has_domain(game, one.id)]


class ClaimDomain(Action, frozen=True):
    """For rules that have no rite of coronation."""

    id = "claim_domain"
    name = "Claim Domain"
    help = "Take over the domain of a regent who died without an heir. The GM rules on the claim."
    wordings = (
        "Claim [the] domain|realm|throne of {predecessor}",
        "Claim {predecessor}'s domain|realm|throne",
    )
    example = "Claim the domain of Duke"
    news = "{regent} takes up the domain of {predecessor}."
    icon = "crown"
    on = "regent"
    public = True

    predecessor: Annotated[int, Ref("Late regent", "regents", among=_vacant)]

    def quote(self, game: Game, order: Order) -> Quote:
        if self.predecessor not in _vacant(game, order.regent, {}) or heir_of(game, self.predecessor):
            raise Refusal(f"The domain of {game.regent_name(self.predecessor)} is not vacant.")
        return Quote(game.terms(self).cost, notes=("The GM rules on the claim.",))

    def apply(self, game: Game, attempt: Attempt) -> str:
        late, options = game.world.regents[self.predecessor], ("The claim is upheld", "The claim fails")
        answer = game.ask(f"{game.regent_name(attempt.regent)} claims the domain of {late.name}.", options)
        if not answer.value:
            transfer_domain(game, late, attempt.regent)
            wind_up(game, late)
        return verdict(options, answer)
