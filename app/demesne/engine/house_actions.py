"""Actions that a GM declares in the house rules, from figures alone."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Annotated, Any, ClassVar

import msgspec

from demesne.engine.action import Action, Attempt, RuledFailure
from demesne.engine.boons import ask_reward
from demesne.engine.checks import Check, D20Check, Modifier, PercentCheck
from demesne.engine.conditions import given_before
from demesne.engine.figures import ACTIONS, HOLDING_TYPES, Aim, HouseTerms
from demesne.engine.game import Game
from demesne.engine.money import total
from demesne.engine.params import Amount, Choice, Ref
from demesne.engine.quote import Quote
from demesne.engine.records import fields_of, revise, value_of
from demesne.model import Entity, Holding, Order, Province, Refusal, Regent
from demesne.model.names import listed

SUBJECTS: dict[Aim, type[Entity]] = {
    "nothing": Regent,
    "any province": Province,
    "own province": Province,
    "own holding": Holding,
    "any holding": Holding,
    "another regent": Regent,
}

_OWN = "own "
"""Before the name of a number: it is the acting regent's, whatever the action is aimed at."""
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
        terms = self.terms
        if terms.most_a_turn and len(given_before(game, order)) >= terms.most_a_turn:
            often = "once" if terms.most_a_turn == 1 else f"{terms.most_a_turn} times"
            raise Refusal(f"{terms.name} can be ordered only {often} a turn.")
        check = self._check(game, order)
        gain = [f"gains {game.money(terms.gain)}"] if total(terms.gain) else []
        loss = [f"loses {game.money(terms.failure_loses)}"] if total(terms.failure_loses) else []
        notes = ["The GM rules on the outcome."] if terms.ruling else []
        if parts := gain + self._foretell(game, terms.changes, terms.by):
            notes.append(f"On a success: {listed(parts)}.")
        if (check or terms.ruling) and (
            parts := loss + self._foretell(game, terms.failure_changes, terms.failure_by)
        ):
            notes.append(f"On a failure: {listed(parts)}.")
        return Quote(total(terms.cost), check, notes=tuple(notes))

    @classmethod
    def bids(cls, game: Game) -> Sequence[str]:
        return [resource for resource in cls.terms.bids if resource in bids_in_rules(game)]

    def apply(self, game: Game, attempt: Attempt) -> str:
        terms, results = self.terms, []
        if terms.ruling:
            question = f"{game.regent_name(attempt.regent)} attempts: {terms.name}"
            reward = ask_reward(game, question, self.where(game), "It takes effect", "Nothing comes of it")
            results.append(reward.grant(game, attempt.regent, terms.name, self.where(game)))
            if not reward.is_granted:
                return RuledFailure(f"{results[0]} {self.fail(game, attempt)}".strip())
        if total(terms.gain):
            game.receive(attempt.regent, terms.gain, terms.name)
            results.append(f"Gains {game.money(terms.gain)}.")
        results.append(self._change(game, attempt.regent, terms.changes, terms.by))
        return " ".join(filter(None, results)) or "Done."

    def fail(self, game: Game, attempt: Attempt) -> str:
        terms, regent, results = self.terms, attempt.regent, []
        held = {
            id: min(sum, max(game.funds(regent, id), Decimal())) for id, sum in terms.failure_loses.items()
        }
        if lost := total(held):
            game.pay(regent, lost, terms.name)
            results.append(f"Loses {game.money(lost)}.")
        results.append(self._change(game, regent, terms.failure_changes, terms.failure_by))
        return " ".join(filter(None, results))

    def _check(self, game: Game, order: Order) -> Check | None:
        terms = self.terms
        plain: dict[str, Check] = {"d20": D20Check(terms.target), "percent": PercentCheck(terms.target)}
        own = game.ruleset.checks.get(terms.check)
        check = own.make(game, order, terms.target) if own else plain.get(terms.check)
        return check and check.plus(Modifier(terms.name, terms.modifier))

    def _foretell(self, game: Game, name: str, by: int) -> list[str]:
        label = changeable(game, self.terms.aimed_at).get(name)
        return [f"{label} {by:+}"] if label and by else []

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

    def _change(self, game: Game, regent: int, name: str, by: int) -> str:
        if not (name and by):
            return ""
        subject = game.world.regents[regent] if name.startswith(_OWN) else self._subject(game, regent)
        name = name.removeprefix(_OWN)
        param, old = fields_of(game, type(subject))[name].param, value_of(game, subject, name)
        if old is None and isinstance(subject, Province) and name == "magic":  # It follows from the land.
            old = game.ruleset.holding_cap(game, subject, "source")
        bounds = [param.low, param.high] if isinstance(param, Amount) else list(param.values(game))
        if isinstance(subject, Holding) and name == "level":
            province = game.world.provinces[subject.province]
            taken = sum(
                h.level for h in game.world.holdings.by("province", province.id) if h.type == subject.type
            )
            bounds = [0, old + max(game.ruleset.holding_cap(game, province, subject.type) - taken, 0)]
        new = min(max((old or 0) + by, min(bounds)), max(bounds))
        revise(game, subject, {name: new}, self.terms.name)
        return f"{param.label} is now {param.write(game, new)}."


def changeable(game: Game, aim: Aim) -> dict[str, str]:
    """The numbers that an action with this aim could move, with their labels."""
    own = {} if aim == "nothing" else _numbers(game, Regent)
    return _numbers(game, SUBJECTS[aim]) | {
        _OWN + name: f"{label} (the regent's own)" for name, label in own.items()
    }


def checks_of(game: Game) -> dict[str, str]:
    """The checks that a house action can call for, with their names."""
    own = {id: check.name for id, check in game.ruleset.checks.items()}
    return {"none": "None", **own, "d20": "d20, at or over", "percent": "d100, at or under"}


def bids_in_rules(game: Game) -> list[str]:
    """The resources that can be bid on any of the rules' own actions."""
    bid = {resource for terms in game.figures[ACTIONS].values() for resource in terms.bids}
    return [resource.id for resource in game.ruleset.resources if resource.id in bid]


def _numbers(game: Game, kind: type[Entity]) -> dict[str, str]:
    return {
        name: field.param.label
        for name, field in fields_of(game, kind).items()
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
