"""Standing defence: opposing whoever moves against a regent's holdings, with no more than it takes."""

from collections.abc import Sequence
from typing import Annotated, Any

from demesne.engine.action import Action, Attempt
from demesne.engine.effects import ActiveEffect
from demesne.engine.game import Game
from demesne.engine.params import Choice, Money
from demesne.engine.quote import Quote
from demesne.model import Amounts, Order, Refusal
from demesne.rules.common.ending import Ending
from demesne.rules.common.land.stances import AnyType, Partisan, Stance
from demesne.rules.common.vocabulary import AnyProvince, RegentRef

_THREATS = {"contest": "Contest|Contests|Attempt to contest", "action": "Action|Actions|Move|Attempt"}
Threat = Annotated[str, Choice.of("Against any", _THREATS)]
Ceiling = Annotated[Amounts, Money("Up to")]


class Defence(Partisan, frozen=True, kw_only=True):
    kind = "defence"
    name = "Standing defence"
    personal = True

    regent: RegentRef
    threat: Threat = "contest"
    type: AnyType = None
    province: AnyProvince = None
    ceiling: Ceiling = {}

    def stance_on(self, game: Game, actor: int, action: Action, province: int) -> Stance | None:
        type = getattr(action, "type", None)
        if hasattr(action, "owner"):
            is_against = action.owner == self.regent
        else:  # It is aimed at the province, and so at its ruler.
            is_hostile = action.id.startswith(("contest", "invest")) or getattr(action, "direction", 0) < 0
            is_against = is_hostile and game.world.provinces[province].ruler == self.regent
        is_such = self.threat == "action" or action.id.startswith("contest")
        if is_against and is_such and self.type in (None, type) and self.province in (None, province):
            return Stance(regent=self.regent, side="oppose", target=actor, bid=self.ceiling, is_ceiling=True)
        return None

    def describe(self, game: Game) -> str:
        place = f" in {game.province_name(self.province)}" if self.province else ""
        most = f", with up to {game.money(self.ceiling, ' and ')} each time" if self.ceiling else ""
        return f"Opposes any {self.threat} against our {self.type or 'domain'}{place}{most}"


class Defend(Action, frozen=True, kw_only=True):
    id = "defend"
    name = "Standing Defence"
    help = "Oppose all who move against your holdings, until you stop. It bids no more than it needs to."
    wordings = (
        "Oppose|Resist any|all|every {threat} against|of|on my|our {type} [holding|holdings] [in {province}]",
        "Oppose|Resist any|all|every {threat} against|of|on my|our holdings|holding|domain [in {province}]",
        "Oppose|Resist any|all|every {threat} [against me|us] [in {province}]",
        "Defend my|our {type} [holding|holdings] [in {province}]",
        "Defend my|our holdings|holding|domain [in {province}]",
    )
    clauses = ("up to {ceiling} [each]", "with|bidding|spending up to {ceiling} [each]")
    example = "Oppose any contest against my law, up to 5 RP"
    kind = "free"
    group = "Holdings"
    icon = "shield-check"
    on = "regent"
    announces = True

    threat: Threat = "contest"
    type: AnyType = None
    province: AnyProvince = None
    ceiling: Ceiling = {}

    @classmethod
    def in_force(cls, game: Game, regent: int, args: dict[str, Any]) -> dict[str, Any]:
        latest = Defence.all(game, regent=regent)[-1:]
        return {name: getattr(one, name) for one in latest for name in cls.params()}

    def quote(self, game: Game, order: Order) -> Quote:
        allowed = {
            resource
            for action in game.actions.values()
            if action.called
            for resource in game.terms(action).bids
        }
        if not self.ceiling.keys() <= allowed:
            raise Refusal(f"{game.money(self.ceiling)} cannot be bid in these rules.")
        if any(amount % 1 for amount in self.ceiling.values()):
            raise Refusal("A bid must be a whole number.")
        return Quote(notes=("It stands until you stop it. A bid is paid only when it is needed.",))

    def apply(self, game: Game, attempt: Attempt) -> str:
        for earlier in Defence.all(game, regent=attempt.regent):
            if (earlier.threat, earlier.type, earlier.province) == (self.threat, self.type, self.province):
                earlier.end(game)
        Defence.from_args({**self.to_args(), "regent": attempt.regent}).save(game)
        return "It stands until you stop it."


class StopDefending(Ending, frozen=True):
    id = "stop_defending"
    name = "Stop Defending"
    help = "End a standing defence."
    wordings = (
        "Stop defending [my|our {type}] [in {province}]",
        "Stop defending my|our holdings [in {province}]",
    )
    example = "Stop defending my law"
    kind = "free"
    group = "Holdings"
    on = "regent"
    announces = True
    nothing_to_end = "{regent} has no such standing defence."

    type: AnyType = None
    province: AnyProvince = None

    def ending(self, game: Game, regent: int) -> Sequence[ActiveEffect]:
        found = Defence.all(game, regent=regent)
        return [
            one for one in found if self.type in (None, one.type) and self.province in (None, one.province)
        ]
