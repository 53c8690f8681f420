"""Improving units that have been mustered. Training goes on by itself, month after month."""

from collections.abc import Collection, Sequence
from typing import Annotated

from demesne.engine import ActiveEffect, Attempt, Check, Choice, Game, Mark, Modifier, Number, Quote, Ref
from demesne.engine.money import times
from demesne.engine.phases import rounds_left
from demesne.model import Order, Province, Refusal, Unit
from demesne.rules.common.local import Local
from demesne.rules.common.vocabulary import OwnTroops, RegentRef
from demesne.rules.common.war.territory import troops_in
from demesne.rules.common.war.troops import abilities, name_units, own_units, unit_type
from demesne.rules.d20.checks import dc
from demesne.rules.d20.slots import RealmAction

_STATS = {"rating": ("Rating", "Combat"), "move": ("Move", "Movement", "Speed")}
_ABILITIES = {
    "archers": ("Archery", "Bows"),
    "pikes": ("Pikes",),
    "scouts": ("Scouting",),
    "artillery": ("Siegecraft",),
}

Lesson = Annotated[str, Choice("Improve", lambda _: {**_STATS, **_ABILITIES}, open=True)]


class Training(ActiveEffect, frozen=True, kw_only=True):
    kind = "training"
    name = "Training"

    regent: RegentRef
    units: Annotated[tuple[int, ...], Ref("Units", "units", many=True)]
    lesson: Lesson
    months: Annotated[int, Number("Months failed")] = 1

    def describe(self, game: Game) -> str:
        lesson = self.params()["lesson"].write(game, self.lesson)
        return f"Training in {lesson} for {name_units(self.units)}"

    def mark(self, game: Game) -> Mark | None:
        pupils = self.pupils(game)
        return Mark("bullseye-arrow", (pupils[0].province,)) if pupils else None

    def pupils(self, game: Game) -> list[Unit]:
        return [
            unit for id in self.units if (unit := game.world.units.get(id)) and unit.regent == self.regent
        ]

    def release(self, game: Game, ids: Collection[int]) -> None:
        if left := tuple(unit.id for unit in self.pupils(game) if unit.id not in ids):
            self.save(game, units=left)
        else:
            self.end(game)

    def go_on(self, game: Game, pupils: Sequence[Unit]) -> None:
        title = self.describe(game)
        cost = times(game.terms(ImproveUnit).cost, len(pupils))
        if not pupils or not game.can_pay(self.regent, cost):
            self.end(game)
            game.tell(
                "training",
                f"{title} stops for want of {'funds' if pupils else 'troops'}.",
                regent=self.regent,
            )
            return
        game.pay(self.regent, cost, title)
        check = _check(game, pupils, self.lesson, self.months)
        roll = game.roll_check(self.regent, check, title, "training", pupils[0].id)
        if check.judge(roll).success:
            self.release(game, {unit.id for unit in pupils})
            result = _improve(game, pupils, self.lesson)
        else:
            self.save(game, months=self.months + 1)
            result = "It goes on next month."
        details = [f"Rolled {roll}, needed {check.describe_need()}", f"Paid {game.money(cost)}"]
        game.tell("training", f"{title}: {result}", regent=self.regent, details=details)


def continue_training(game: Game) -> None:
    """Units whose training is to stop in the coming round are not charged for it."""
    coming = rounds_left(game)[0].number
    stops = (one for one in game.world.orders.by("action", StopTraining.id) if one.status == "queued")
    leaving = {(stop.regent, id) for stop in stops if stop.round <= coming for id in stop.args["units"]}
    for training in Training.all(game):
        staying = [unit for unit in training.pupils(game) if (unit.regent, unit.id) not in leaving]
        if staying or not training.pupils(game):
            training.go_on(game, staying)


class ImproveUnit(RealmAction, frozen=True):
    id = "improve_unit"
    name = "Improve Unit"
    help = "Raise units' rating or move by 1, or teach an ability. After a failure they train on each month."
    wordings = ("Improve {lesson} of {units}", "Improve|Train {units} in {lesson}")
    example = "Improve rating of unit 1"
    group = "Armies"
    icon = "bullseye-arrow"
    on = "units"

    units: OwnTroops
    lesson: Lesson = "rating"

    def quote(self, game: Game, order: Order) -> Quote:
        units = own_units(game, order.regent, self.units)
        busy = {id for training in Training.all(game, regent=order.regent) for id in training.units}
        if not self.lesson.strip() or "," in self.lesson:
            raise Refusal("Name one thing to improve.")
        for unit in units:
            if unit.ship or unit.id in busy:
                raise Refusal(f"Unit {unit.id} is {'a ship' if unit.ship else 'in training already'}.")
            if self.lesson.lower() in unit_type(game, unit).tags:
                raise Refusal(f"Unit {unit.id} has that ability already.")
        cost = times(game.terms(self).cost, len(units))
        notes = [f"After a failure, each further month costs {game.money(cost)} and is 1 easier."]
        notes += ["The GM rules on whether it can be learnt."] * _is_special(game, units, self.lesson)
        return Quote(cost, _check(game, units, self.lesson, 0), notes=tuple(notes))

    def apply(self, game: Game, attempt: Attempt) -> str:
        return _improve(game, own_units(game, attempt.regent, self.units), self.lesson)

    def fail(self, game: Game, attempt: Attempt) -> str:
        Training(regent=attempt.regent, units=tuple(dict.fromkeys(self.units)), lesson=self.lesson).save(game)
        return "They train on next month."

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return any(unit.regent == regent for unit in troops_in(game, province.id))


class StopTraining(Local, frozen=True):
    id = "stop_training"
    name = "Stop Training"
    help = "Take units out of training, and stop paying for it."
    wordings = ("Stop training {units}",)
    example = "Stop training unit 1"
    kind = "free"
    group = "Armies"
    icon = "cancel"
    on = "units"

    units: OwnTroops

    def require(self, game: Game, order: Order) -> None:
        if not any({*self.units} & {*one.units} for one in Training.all(game, regent=order.regent)):
            raise Refusal("None of them is in training.")

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        pupils = [unit for one in Training.all(game, regent=regent) for unit in one.pupils(game)]
        return any(unit.province == province.id for unit in pupils)

    def apply(self, game: Game, attempt: Attempt) -> str:
        for training in Training.all(game, regent=attempt.regent):
            training.release(game, self.units)
        return "Stopped."


def _stats(game: Game, units: Sequence[Unit], stat: str) -> list[int]:
    return [int(getattr(unit_type(game, unit), stat)) for unit in units]


def _check(game: Game, units: Sequence[Unit], lesson: str, months: int) -> Check:
    """One roll serves them all, so it is as hard as for the slowest learner."""
    terms, practice = game.terms(ImproveUnit), Modifier("months of training", months)
    if lesson not in _STATS:
        return dc(terms.whole("ability_target"), [practice])
    aptitude = min(stat * terms.whole("per_point_of_stat") for stat in _stats(game, units, lesson))
    return dc(terms.target, [Modifier(f"the present {lesson}", aptitude), practice])


def _is_special(game: Game, units: Sequence[Unit], lesson: str) -> bool:
    if lesson in _STATS:
        return max(_stats(game, units, lesson)) + 1 > game.terms(ImproveUnit).whole("ordinary_limit")
    return lesson not in _ABILITIES


def _improve(game: Game, units: Sequence[Unit], lesson: str) -> str:
    upkeep, name = 0, Training.params()["lesson"].write(game, lesson)
    if _is_special(game, units, lesson):
        options = ("Allow it, for 1 GB more upkeep", "Allow it, at the same upkeep", "It cannot be learnt")
        whose = f"{game.regent_name(units[0].regent)}'s troops"
        ruling = game.ask(f"{whose} would improve their {name} beyond the ordinary.", options).value
        if ruling == 2:
            return "It proves impossible."
        upkeep = 1 - ruling
    for unit in units:
        traits = dict(unit.traits)
        if lesson in _STATS:
            traits[f"extra_{lesson}"] = int(traits.get(f"extra_{lesson}", 0)) + 1
        else:
            traits["abilities"] = ", ".join([*abilities(unit), lesson.lower()])
        if upkeep:
            traits["extra_upkeep"] = int(traits.get("extra_upkeep", 0)) + upkeep
        game.world.update(unit, traits=traits)
    return f"Their {name} rises by 1." if lesson in _STATS else f"They have learnt {name}."
