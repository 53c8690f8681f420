"""Questions for the GM. A step that lacks an answer is taken back, and played again once it has one.

An answer is filed under what was asked, so editing the world meanwhile cannot attach it to anything else.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

from demesne.engine.params import Choice, Flag, Number, Param
from demesne.engine.state import State
from demesne.model import Answer, Province, Refusal, Ruling, Unit, World


class Question(NamedTuple):
    name: str
    param: Param
    value: Any
    """The answer, or else what is proposed."""
    is_answered: bool

    def options(self, game: State) -> list[Any]:
        """Empty for a number."""
        return [False, True] if isinstance(self.param, Flag) else list(self.param.values(game))


class SideCard(NamedTuple):
    regents: tuple[int, ...]
    units: list[tuple[Unit, float]]
    """Each with the strength that it can expect to lose."""
    rating: Decimal
    commanders: list[str]
    modifiers: list[str]


class BattleCard(NamedTuple):
    """What the window shows of a battle. A unit's fate is asked under the name "unit" and its id."""

    province: Province
    attacker: SideCard
    defender: SideCard
    odds: float


@dataclass
class RulingForm:
    """Rules ask it one question after another, so a later one can depend on an earlier answer."""

    game: State
    key: str
    text: str
    province: int | None
    answer: Answer
    questions: list[Question] = field(default_factory=list)
    battle: BattleCard | None = None

    @property
    def note(self) -> str:
        return self.answer.note

    def ask(self, name: str, param: Param, proposed: Any) -> Any:
        given = self.answer.form.get(name)
        try:
            if given is not None:
                param.check(self.game, given)
        except Refusal:
            given = None  # It is out of bounds, or what was chosen has gone.
        self.questions.append(Question(name, param, proposed if given is None else given, given is not None))
        return self.questions[-1].value

    def choose(self, options: Sequence[str], proposed: int = 0, label: str = "", name: str = "") -> int:
        """The index of one of the options."""
        spellings = {index: (option,) for index, option in enumerate(options)}
        return int(self.ask(name or label or "choice", Choice(label, lambda _: spellings), proposed))

    def number(self, label: str = "", proposed: int = 0, low: int = 0, high: int = 999_999) -> int:
        return int(self.ask(label or "number", Number(label, low, high), min(max(proposed, low), high)))

    def rulings(self) -> list[Ruling]:
        """Its open questions, for those who answer one at a time."""
        return [self._ruling(question) for question in self.questions if not question.is_answered]

    def _ruling(self, question: Question) -> Ruling:
        label, values = question.param.label, question.options(self.game)
        stop = "." * (bool(label) and self.text[-1:].isalnum())
        text = label if question is not self.questions[0] else f"{self.text}{stop} {label}".strip()
        options = tuple(question.param.show(self.game, value) for value in values)
        proposed = values.index(question.value) if values else question.value
        return Ruling(text, options, proposed, self.province, self.key, question.name, tuple(values))


class RulingNeeded(Exception):
    def __init__(self, form: RulingForm) -> None:
        self.form = form
        self.rulings = form.rulings()
        """Worded now, before the step is taken back."""
        self.done: tuple[int, ...] = ()
        """The regents that the phase had dealt with by then."""


def file_answer(world: World, answer: Answer) -> None:
    """One without a key answers the question that was last shown."""
    clock = world.clock
    if (ruling := clock.ruling) is None:
        raise Refusal("The turn is not waiting for a ruling.")
    if not answer.key:
        if ruling.options and not 0 <= answer.value < len(ruling.options):
            raise Refusal(f"The ruling has {len(ruling.options)} options.")
        value = ruling.values[answer.value] if ruling.options else answer.value
        answer = Answer(note=answer.note, key=ruling.key, form={ruling.name: value})
    earlier = next((one for one in clock.answers if one.key == answer.key), Answer())
    whole = Answer(note=answer.note or earlier.note, key=answer.key, form=earlier.form | answer.form)
    world.update(clock, ruling=None, answers=(*(one for one in clock.answers if one is not earlier), whole))
