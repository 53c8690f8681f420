"""The death of leaders, and who follows a ruler."""

from demesne.engine import Action, Attempt, Game
from demesne.engine.records import revise
from demesne.model import Order, Refusal
from demesne.rules.common.court.succession import risk_death
from demesne.rules.kingdom.court.leaders import LeaderRef, candidate, council, depose, living
from demesne.rules.kingdom.court.unrest import UNREST, add_unrest, watch_for_anarchy

_RULER, _CONSORT = "ruler", "consort"


def bury_leaders(game: Game, kingdom: int) -> None:
    """Those whom the GM has marked dead leave their roles."""
    for leader in game.world.characters.by("regent", kingdom):
        if leader.traits.get("dead") and (role := leader.traits.get("role")):
            depose(game, leader)
            game.tell("death", f"{leader.name} is dead.", regent=kingdom, public=True, headline=True)
            if role == _RULER and _RULER not in council(game, kingdom):
                _fill_throne(game, kingdom, str(leader.traits.get("serves", "")))


def endanger_ruler(game: Game, kingdom: int, percent: int, hex: int | None) -> None:
    ruler = council(game, kingdom).get(_RULER)
    if ruler and risk_death(game, ruler, "by violence", percent, hex):
        _fill_throne(game, kingdom, str(ruler.traits.get("serves", "")))


def _fill_throne(game: Game, kingdom: int, serves: str) -> None:
    """The named heir succeeds, or else the consort."""
    named = (one for one in living(game, kingdom) if one.traits.get("heir") and not one.traits.get("deposed"))
    name = game.regent_name(kingdom)
    if heir := next(named, council(game, kingdom).get(_CONSORT)):
        revise(game, heir, {"role": _RULER, "serves": serves, "heir": False})
        game.tell("succession", f"{heir.name} now rules {name}.", regent=kingdom, public=True, headline=True)
    else:
        unrest = add_unrest(game, kingdom, game.figures[UNREST].no_heir)
        game.tell("succession", f"The throne stands empty. {unrest}", regent=kingdom, headline=True)
        watch_for_anarchy(game, kingdom)


class NameHeir(Action, frozen=True):
    id = "name_heir"
    name = "Name Heir"
    help = "Choose who takes the throne when the ruler dies. Without an heir, the consort does."
    wordings = (
        "Name {leader} as heir",
        "Name|Designate {leader} [as] [my|the] heir",
    )
    example = "Name Dan as heir"
    kind = "free"
    icon = "account-child"
    on = "regent"

    leader: LeaderRef

    def require(self, game: Game, order: Order) -> None:
        heir = candidate(game, order.regent, self.leader)
        if heir.traits.get("role") == _RULER:
            raise Refusal(f"{heir.name} is the ruler already.")

    def apply(self, game: Game, attempt: Attempt) -> str:
        for one in game.world.characters.by("regent", attempt.regent):
            revise(game, one, {"heir": one.id == self.leader})
        return "The succession is settled."
