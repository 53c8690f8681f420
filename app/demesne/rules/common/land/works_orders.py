"""Stopping, taking up and abandoning works that have been begun."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, ClassVar

from demesne.engine.action import Attempt
from demesne.engine.game import Game
from demesne.engine.money import amounts
from demesne.engine.params import Args, Choice
from demesne.engine.quote import Quote
from demesne.model import Order, Province, Refusal
from demesne.rules.common.land.projects import Project
from demesne.rules.common.land.roads import RoadWorks
from demesne.rules.common.local import Local
from demesne.rules.common.vocabulary import ProvinceRef


def works_in(game: Game, province: int, regent: int | None = None) -> list[Project]:
    """The works under way there, with the roads that only pass through."""
    here = Project.all(game, regent=regent, province=province)
    passing = [road for road in RoadWorks.all(game, regent=regent) if province in road.path[1:]]
    return [*here, *passing]


def kinds_of_work(game: Game) -> dict[str, Sequence[str]]:
    """Of kinds that are only variants of another, that one stands for all."""
    kinds = game.ruleset.effects_like(Project)
    plain = {id: kind for id, kind in kinds.items() if not {*kind.__mro__[1:]} & {*kinds.values()}}
    return {id: (kind.name.removesuffix(" works"), *_ALSO.get(id, ())) for id, kind in plain.items()}


_ALSO = {"fortification": ("Castle", "Wall"), "building_works": ("Palace",)}


def is_of_kind(game: Game, project: Project, kind: str) -> bool:
    return isinstance(project, game.ruleset.effects_like(Project)[kind])


def own_kinds_of_work(game: Game, regent: int, args: Args) -> list[str]:
    works = works_in(game, args.get("province", 0), regent)
    return [kind for kind in kinds_of_work(game) if any(is_of_kind(game, one, kind) for one in works)]


def _wordings(verbs: str) -> tuple[str, ...]:
    return (
        f"{verbs} [the|my|all] works|work|construction in|at {{province}}",
        f"{verbs} [the|my] works|work|construction on [the] {{work}} in|at {{province}}",
        f"{verbs} building [the|my] {{work}} in|at {{province}}",
    )


class WorksOrder(Local, frozen=True):
    kind = "free"
    group = "Works"
    when_halted: ClassVar[tuple[bool, ...]]
    """The states of the works that it applies to."""

    province: ProvinceRef
    work: Annotated[str | None, Choice("Which, if not all", kinds_of_work, among=own_kinds_of_work)] = None

    def works(self, game: Game, regent: int) -> list[Project]:
        works = (one for one in works_in(game, self.province, regent) if one.is_halted in self.when_halted)
        return [one for one in works if not self.work or is_of_kind(game, one, self.work)]

    def quote(self, game: Game, order: Order) -> Quote:
        if not (works := self.works(game, order.regent)):
            name, place = game.regent_name(order.regent), game.province_name(self.province)
            raise Refusal(f"{name} has no such works to {self.name.split()[0].lower()} in {place}.")
        return Quote(game.terms(self).cost, notes=tuple(f"{one.describe(game)}." for one in works))

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return bool(cls(province.id).works(game, regent))


class StopWorks(WorksOrder, frozen=True):
    id = "stop_works"
    name = "Stop Works"
    help = "Pay no more instalments for now. What has been built is kept."
    wordings = _wordings("Stop|Halt|Pause|Suspend")
    example = "Stop works in Alder"
    icon = "pause-circle-outline"
    when_halted = (False,)

    def gives_up(self, game: Game, regent: int) -> bool:
        return True

    def apply(self, game: Game, attempt: Attempt) -> str:
        for project in self.works(game, attempt.regent):
            project.save(game, is_halted=True)
        return "Stopped."


class ResumeWorks(WorksOrder, frozen=True):
    id = "resume_works"
    name = "Resume Works"
    help = "Take up works that you stopped, or that came with a province or holding, and pay what is left."
    wordings = _wordings("Resume|Restart")
    example = "Resume works in Alder"
    icon = "play-circle-outline"
    when_halted = (True,)

    def quote(self, game: Game, order: Order) -> Quote:
        left = sum(one.price - one.paid for one in self.works(game, order.regent))
        return replace(super().quote(game, order), later=amounts(gold=left))

    def apply(self, game: Game, attempt: Attempt) -> str:
        for project in self.works(game, attempt.regent):
            project.save(game, is_halted=False)
        return "Taken up."


class AbandonWorks(WorksOrder, frozen=True):
    id = "abandon_works"
    name = "Abandon Works"
    help = "Give up works for good. What has been paid is lost."
    wordings = _wordings("Abandon|Cancel")
    example = "Abandon works on road in Alder"
    icon = "close-circle-outline"
    when_halted = (False, True)

    def gives_up(self, game: Game, regent: int) -> bool:
        return True

    def apply(self, game: Game, attempt: Attempt) -> str:
        for project in self.works(game, attempt.regent):
            project.end(game)
        return "Abandoned."


WORKS_ORDERS = (StopWorks, ResumeWorks, AbandonWorks)
