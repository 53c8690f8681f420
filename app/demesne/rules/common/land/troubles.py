"""Events that linger until the regent answers them, whichever table they are rolled on."""

from collections.abc import Iterator
from typing import Annotated, Any

from demesne.engine import Action, ActiveEffect, Choice, Game, Named, Section
from demesne.engine.dice import Dice
from demesne.engine.params import Args
from demesne.model import Amounts, Refusal
from demesne.model.names import listed
from demesne.rules.common.land.loyalty import shift_loyalty
from demesne.rules.common.vocabulary import ProvinceRef, RegentRef

_EVENTS = Section("events", "Events", dict[str, Named])
"""Only the names. A ruleset lists its own section under this key."""


class Trouble(ActiveEffect, frozen=True, kw_only=True):
    kind = "trouble"
    name = "Unanswered event"
    icon = "alert"

    regent: RegentRef
    province: ProvinceRef
    event: Annotated[str, Choice.rows("Event", _EVENTS, open=True)]

    def title(self, game: Game) -> str:
        return f"{self.params()['event'].show(game, self.event)} in {game.province_name(self.province)}"

    def describe(self, game: Game) -> str:
        return self.title(game)

    def stops_work(self, game: Game) -> str:
        return ""

    def harm(self, game: Game, due: Amounts, loyalty: int) -> list[str]:
        """Take one turn's toll, and say what it was."""
        lost = game.pay(self.regent, due, self.title(game))
        harms = [f"costs {game.money(lost)}"] if lost else []
        if loyalty and game.world.provinces[self.province].ruler == self.regent:
            shift_loyalty(game, self.province, -loyalty)
            harms.append("lowers loyalty")
        return harms

    def toll_in_words(self, game: Game, *harms: str, loyalty: int = 0, **dice: Dice) -> str:
        """`dice` are by resource."""
        costs = [f"{roll} {game.ruleset.resource(id).unit}" for id, roll in dice.items() if roll.mean]
        lowers = loyalty and game.world.provinces[self.province].ruler == self.regent
        told = [f"costs {listed(costs)}" * bool(costs), "lowers loyalty" * bool(lowers), *harms]
        return f"each turn that it is left, it {listed(filter(None, told)) or 'lingers'}"

    def settle(self, game: Game, loyalty: int) -> None:
        self.end(game)
        if game.world.provinces[self.province].ruler == self.regent:
            shift_loyalty(game, self.province, loyalty)


def find_trouble(game: Game, regent: int, province: int, event: str) -> Trouble | None:
    return next((t for t in Trouble.all(game, regent=regent, province=province) if t.event == event), None)


def event_places(game: Game, regent: int) -> list[int]:
    """Where an event can befall the regent: their provinces or, with none, their holdings'."""
    ruled = [province.id for province in game.world.provinces.by("ruler", regent)]
    return ruled or sorted({holding.province for holding in game.world.holdings.by("regent", regent)})


def _events_here(game: Game, regent: int, args: Args) -> list[str]:
    return [trouble.event for trouble in Trouble.all(game, regent=regent, province=args.get("province"))]


class AnswerEvent(Action, frozen=True):
    id = "answer_event"
    name = "Answer Event"
    group = "Province"
    icon = "alert-outline"

    province: ProvinceRef
    event: Annotated[str, Choice.rows("Event", _EVENTS, among=_events_here, spread=True)]

    @classmethod
    def answers_to(cls, game: Game, regent: int, offer: int) -> Iterator[dict[str, Any]]:
        for trouble in Trouble.all(game, regent=regent):
            if trouble.id == offer and cls.id == AnswerEvent.id:
                yield {"province": trouble.province, "event": trouble.event}

    def trouble(self, game: Game, regent: int) -> Trouble:
        if trouble := find_trouble(game, regent, self.province, self.event):
            return trouble
        name, place = game.regent_name(regent), game.province_name(self.province)
        raise Refusal(f"No such event troubles {name} in {place}.")
