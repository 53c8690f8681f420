"""Actions that a GM declares in the house rules, from figures alone."""

import re
from typing import Annotated, Any, ClassVar

import msgspec

from demesne.engine.action import Action, Attempt
from demesne.engine.boons import ask_reward
from demesne.engine.checks import Check, D20Check, PercentCheck
from demesne.engine.figures import HOLDING_TYPES, Aim, HouseTerms
from demesne.engine.game import Game
from demesne.engine.money import total
from demesne.engine.params import Amount, Choice, Ref
from demesne.engine.quote import Quote
from demesne.engine.records import fields_of, revise, value_of
from demesne.model import Entity, Holding, Order, Province, Refusal, Regent

SUBJECTS: dict[Aim, type[Entity]] = {
    "nothing": Regent,
    "any province": Province,
    "own province": Province,
    "own holding": Holding,
    "any holding": Holding,
    "another regent": Regent,
}

_PROVINCE = ("province", Annotated[int, Ref("Province", "provinces")])
_TYPE = ("type", Annotated[str, Choice.rows("Holding", HOLDING_TYPES, spread=True)])
_OWNER = ("owner", Annotated[int, Ref("Regent", "regents")])
_FORMS: dict[Aim, tuple[str, list[Any]]] = {
    "nothing": ("", []),
    "any province": ("in {province}", [_PROVINCE]),
    "own province": ("in {province}", [_PROVINCE]),
    "own holding": ("for {type} in {province}", [_PROVINCE, _TYPE]),
    "any holding": ("for {type} of {owner} in {province}", [_PROVINCE, _TYPE, _OWNER]),
    "another regent": ("on {owner}", [_OWNER]),
}


class HouseAction(Action, frozen=True):
    terms: ClassVar[HouseTerms]
    group = "House rules"
    icon = "home-edit-outline"

    def quote(self, game: Game, order: Order) -> Quote:
        self._subject(game, order.regent)
        checks: dict[str, Check] = {
            "d20": D20Check(self.terms.target),
            "percent": PercentCheck(self.terms.target),
        }
        notes = ("The GM rules on the outcome.",) if self.terms.ruling else ()
        return Quote(total(self.terms.cost), checks.get(self.terms.check), notes=notes)

    def apply(self, game: Game, attempt: Attempt) -> str:
        terms, results = self.terms, []
        if terms.ruling:
            question = f"{game.regent_name(attempt.regent)} attempts: {terms.name}"
            reward = ask_reward(game, question, self.where(game), "It takes effect", "Nothing comes of it")
            results.append(reward.grant(game, attempt.regent, terms.name, self.where(game)))
            if not reward.is_granted:
                return results[0]
        if total(terms.gain):
            game.receive(attempt.regent, terms.gain, terms.name)
            results.append(f"Gains {game.money(terms.gain)}.")
        if terms.changes and terms.by:
            results.append(self._change(game, self._subject(game, attempt.regent)))
        return " ".join(filter(None, results)) or "Done."

    def _subject(self, game: Game, regent: int) -> Entity:
        aim, owner = self.terms.aimed_at, getattr(self, "owner", regent)
        if SUBJECTS[aim] is Regent:
            if aim == "another regent" and owner == regent:
                raise Refusal("Choose another regent.")
            return game.world.regents[owner]
        province = game.world.provinces[self.named("provinces")[0]]
        if aim == "own province" and province.ruler != regent:
            raise Refusal(f"{game.regent_name(regent)} does not rule {province.name}.")
        if SUBJECTS[aim] is Province:
            return province
        for holding in game.world.holdings.by("province", province.id):
            if (holding.regent, holding.type) == (owner, getattr(self, "type", "")):
                return holding
        raise Refusal(f"{game.regent_name(owner)} has no such holding in {province.name}.")

    def _change(self, game: Game, subject: Entity) -> str:
        name = self.terms.changes
        param, old = fields_of(game, type(subject))[name].param, value_of(game, subject, name)
        bounds = [param.low, param.high] if isinstance(param, Amount) else list(param.values(game))
        if isinstance(subject, Holding) and name == "level":
            province = game.world.provinces[subject.province]
            taken = sum(
                h.level for h in game.world.holdings.by("province", province.id) if h.type == subject.type
            )
            bounds = [0, old + max(game.ruleset.holding_cap(game, province, subject.type) - taken, 0)]
        new = min(max((old or 0) + self.terms.by, min(bounds)), max(bounds))
        revise(game, subject, {name: new}, self.terms.name)
        return f"{param.label} is now {param.write(game, new)}."


def changeable(game: Game, aim: Aim) -> dict[str, str]:
    """The numbers that an action with this aim could move, with their labels."""
    return {
        name: field.param.label
        for name, field in fields_of(game, SUBJECTS[aim]).items()
        if isinstance(field.param, Amount)
        or (
            isinstance(field.param, Choice)
            and all(isinstance(value, int) for value in field.param.values(game))
        )
    }


def declare(id: str, terms: HouseTerms) -> type[Action]:
    ending, fields = _FORMS[terms.aimed_at]
    wording = " ".join([*re.findall(r"[^\W\d_]+|\d+", terms.name), ending]).strip()
    namespace = {
        "id": id,
        "terms": terms,
        "name": terms.name,
        "help": terms.help or "One of your own actions.",
        "kind": terms.kind,
        "wordings": (wording,),
        "example": wording.format(province="Alder", type="law", owner="Bensien"),
        "on": "province" if _PROVINCE in fields else "regent",
    }
    return msgspec.defstruct("HouseAction", fields, bases=(HouseAction,), namespace=namespace, frozen=True)  # type: ignore[return-value]
