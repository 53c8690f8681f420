"""What the GM rules that a deed or a building gives, where the rules leave it open. The engine applies it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from demesne.engine.action import Action, RuledFailure
from demesne.engine.checks import Modifier
from demesne.engine.declared import Declared
from demesne.engine.effects import ActiveEffect
from demesne.engine.game import Game
from demesne.engine.money import amounts
from demesne.engine.params import Choice, Flag, Money, Number, Ref, Text
from demesne.engine.records import create, fields_of
from demesne.engine.rulings import RulingForm
from demesne.model import Amounts, Order, Unit

_EVERY_CHECK = "every"
_MODIFIER, _INCOME, _UNIT, _SUM = "a modifier", "an income each turn", "a unit", "a sum, once"


def _checks(game: Game) -> dict[str, tuple[str, ...]]:
    rolled = {id: (a.name,) for id, a in game.actions.items() if game.terms(a).target or game.terms(a).bids}
    return {_EVERY_CHECK: ("Every check",), **rolled}


_DEED = Choice("On", _checks, open=True)


class Boon(ActiveEffect, frozen=True, kw_only=True):
    kind = "boon"
    name = "Modifier or income"

    regent: Annotated[int, Ref("Regent", "regents")]
    title: Annotated[str, Text("From")] = ""
    province: Annotated[int | None, Ref("Province", "provinces")] = None
    modifier: Annotated[int, Number("Modifier", -99, 99)] = 0
    deed: Annotated[str, _DEED] = _EVERY_CHECK
    is_local: Annotated[bool, Flag("Only in that province")] = False
    income: Annotated[Amounts, Money("Income each turn")] = {}

    def describe(self, game: Game) -> str:
        deed = "every check" if self.deed == _EVERY_CHECK else _DEED.show(game, self.deed)
        place = f" in {game.province_name(self.province)}" if self.is_local and self.province else ""
        gives = [f"{self.modifier:+} on {deed}{place}"] if self.modifier else []
        gives += [f"{game.money(self.income)} a turn"] if self.income else []
        term = f", until the end of turn {self.until}" if self.until else ""
        return f"{self.title or 'A ruling'} gives {' and '.join(gives) or 'nothing'}{term}"

    def modifiers(self, game: Game, order: Order, action: Action) -> Iterator[Modifier]:
        is_in_reach = not self.is_local or action.where(game) == self.province
        if order.regent == self.regent and is_in_reach and self.deed in (_EVERY_CHECK, action.id):
            yield Modifier(self.title or "a ruling", self.modifier)

    def yields(self, game: Game) -> tuple[str, Amounts]:
        return self.title or "By a ruling", self.income


class BuildingBoon(Boon, frozen=True, kw_only=True):
    """It changes hands with its building, and ends with it."""

    kind = "building_boon"
    with_province = "passes"
    is_addable = False

    building: Annotated[int, Ref("Building", "effects", hidden=True)]


class Reward(Declared, frozen=True):
    """The GM's answer, kept until it is due."""

    is_granted: bool = True
    words: str = ""
    modifier: int = 0
    deed: str = _EVERY_CHECK
    is_local: bool = False
    income: Amounts = {}
    turns: int = 0
    sum: Amounts = {}
    unit: str = ""

    def grant(self, game: Game, regent: int, title: str, province: int | None, building: int = 0) -> str:
        """Bring it about, and say what came of it. A refusal comes back as a `RuledFailure`."""
        if not self.is_granted:
            return RuledFailure(self.words)
        said, title = [self.words], title[:1].upper() + title[1:]
        if self.modifier or self.income:
            values = {name: getattr(self, name) for name in ("modifier", "deed", "is_local", "income")}
            values |= {"regent": regent, "title": title, "province": province}
            values["until"] = game.turn + self.turns if self.turns else None
            boon = BuildingBoon(building=building, **values) if building else Boon(**values)
            said.append(f"{boon.save(game).describe(game)}.")
        if self.sum:
            game.receive(regent, self.sum, title)
            said.append(f"It brings {game.money(self.sum)}.")
        if self.unit and (place := province or game.world.regents[regent].capital):
            unit = create(game, Unit, {"regent": regent, "province": place, "type": self.unit})
            said.append(f"Unit {game.title('units', unit.id)} is raised.")
        return " ".join(filter(None, said))


def ask_reward(
    game: Game, text: str, province: int | None, yes: str, no: str = "", has_term: bool = True
) -> Reward:
    """A ruling whose first options are a plain `yes` and any `no`. The others give something as well."""
    with game.ruling(text, province) as form:
        return reward_in(game, form, yes, no, has_term)


def reward_in(game: Game, form: RulingForm, yes: str, no: str = "", has_term: bool = True) -> Reward:
    """As `ask_reward`, for a form that has other questions too."""
    plain = [yes, no] if no else [yes]
    gifts = [_MODIFIER, _INCOME, *([_UNIT] if Unit in game.ruleset.fields else []), _SUM]
    choice = form.choose([*plain, *(f"{yes}, and gives {gift}" for gift in gifts)], name="outcome")
    is_granted = not (no and choice == 1)
    values: dict[str, object] = {"is_granted": is_granted}
    values["words"] = f"{yes if is_granted else no}. {form.note}".strip()
    gift = gifts[choice - len(plain)] if choice >= len(plain) else ""
    if gift == _MODIFIER:
        values["deed"] = form.ask("deed", Choice("On which check?", _checks), _EVERY_CHECK)
        values["modifier"] = form.number("How much is added to the roll, or to the chance in %?", 1, -99, 99)
        if form.province:
            values["is_local"] = not form.choose(["In that province", "Everywhere"], label="Where?")
    elif gift == _UNIT:
        types = fields_of(game, Unit)["type"]
        values["unit"] = form.ask("unit", replace(types.param, label="Which unit?"), types.default)
    elif gift:
        resources = game.ruleset.resources
        of = form.choose([one.name for one in resources], label="Of what?") if len(resources) > 1 else 0
        values["income" if gift == _INCOME else "sum"] = amounts(
            **{resources[of].id: form.number("How much?", 1, 0, 9999)}
        )
    if has_term and gift in (_MODIFIER, _INCOME):
        values["turns"] = form.number("For how many more turns? 0 is for good.", 0, 0, 999)
    return Reward.from_args(values)
