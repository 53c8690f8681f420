"""Naming a stack of troops as an army, and saying what it does when it is attacked."""

from contextlib import suppress
from typing import Annotated, Any

from demesne.engine.action import Action, Attempt
from demesne.engine.game import Game
from demesne.engine.params import Text
from demesne.engine.troops import ARMY, FORM_ARMY, armies_of, army_key, army_title, describe_troops
from demesne.model import Order, Refusal
from demesne.model.names import listed
from demesne.rules.common.vocabulary import STANCE, OwnTroops
from demesne.rules.common.war.troops import own_units

_LONGEST_NAME = 60


class FormArmy(Action, frozen=True, kw_only=True):
    id = FORM_ARMY
    name = "Form, Split or Join an Army"
    help = (
        "Name troops that stand together, to order them as one. Name a part to split it off, or give another "
        "army's name to join it."
    )
    wordings = (
        "Form|Create|Assemble [the army] {title} from|with|of {units}",
        "Name|Call {units} [as] {title}",
        "Split|Detach {units} [off] as {title}",
        "Join|Add|Attach|Merge {units} to|into|with {title}",
    )
    example = "Form the Iron Host from everything in Alder"
    kind = "free"
    group = "Armies"
    icon = "flag-variant-outline"
    on = "units"
    gives_a_name = True

    units: OwnTroops
    title: Annotated[str, Text("Name")]

    def require(self, game: Game, order: Order) -> None:
        army, title = own_units(game, order.regent, self.units), self._title(game, order.regent)
        if not 0 < len(title) <= _LONGEST_NAME:
            raise Refusal(f"Give the army a name of up to {_LONGEST_NAME} letters.")
        joined = [
            unit for unit in game.world.units.by("regent", order.regent) if unit.traits.get(ARMY) == title
        ]
        if len(places := {unit.province for unit in (*army, *joined)}) > 1:
            names = listed(map(game.province_name, sorted(places)))
            raise Refusal(f"An army stands in one province, and these are in {names}.")

    def on_queued(self, game: Game, order: Order) -> None:
        """Troops that have yet to be raised or brought together are named when the order comes up."""
        if not order.is_conditional and set(self.units) <= game.world.units.ids:
            with suppress(Refusal):
                self.require(game, order)
                self._name(game, order.regent)

    def apply(self, game: Game, attempt: Attempt) -> str:
        title = self._name(game, attempt.regent)
        army = (
            unit for unit in game.world.units.by("regent", attempt.regent) if unit.traits.get(ARMY) == title
        )
        return f"It has {describe_troops(game, army)}."

    def _name(self, game: Game, regent: int) -> str:
        title = self._title(game, regent)
        for unit in own_units(game, regent, self.units):
            game.set_traits(unit, **{ARMY: title})
        return title

    def _title(self, game: Game, regent: int) -> str:
        """As an army of that name is spelt already."""
        typed = army_title(self.title)
        return next((name for name in armies_of(game, regent) if army_key(name) == army_key(typed)), typed)


class SetStance(Action, frozen=True):
    id = "set_stance"
    name = "Set Stance"
    help = "Say whether troops that are attacked fight, withdraw or take to the castle, if they can."
    wordings = (
        "Order|Tell|Have {units} to {stance} if|when attacked",
        "Set [the] stance of|for {units} to {stance}",
        "{units} [will|should|shall] {stance} if|when attacked",
        "If|When attacked , {units} [will|should|shall] {stance}",
    )
    example = "Order everything in Alder to withdraw if attacked"
    kind = "free"
    group = "Armies"
    icon = "shield-sword-outline"
    on = "units"
    defends = True

    units: OwnTroops
    stance: Annotated[str, STANCE]

    @classmethod
    def in_force(cls, game: Game, regent: int, args: dict[str, Any]) -> dict[str, Any]:
        units = filter(None, map(game.world.units.get, args.get("units", ())))
        return next(({"stance": unit.traits.get("stance", "fight")} for unit in units), {})

    def require(self, game: Game, order: Order) -> None:
        own_units(game, order.regent, self.units)

    def apply(self, game: Game, attempt: Attempt) -> str:
        for unit in own_units(game, attempt.regent, self.units):
            game.set_traits(unit, stance=None if self.stance == "fight" else self.stance)
        return "That holds until you change it."
