"""A resolved turn as steps that can be shown on the map, one after another."""

from demesne.engine import Game
from demesne.model import Event, Refusal, World
from demesne.model.snapshot import opening_world, past_world

_ON_THE_MAP = ("provinces", "holdings", "units", "routes", "effects", "regents")


def is_worth_showing(event: Event) -> bool:
    return bool(event.way or event.winners or (event.province and (event.headline or event.public)))


class Replay:
    """`game` starts as the turn did. Each event brings what it is about to how the turn left it."""

    def __init__(self, game: Game, turn: int) -> None:
        if (opening := opening_world(game.world, turn)) is None:
            raise Refusal(f"The start of turn {turn} was not recorded.")
        self.game, self._close = Game(opening, game.ruleset), past_world(game.world, turn)
        self.events = list(self._close.log)
        self._shown = 0

    def advance_to(self, event: int) -> set[str]:
        """Through the event with this id. Returns the tables that changed."""
        tables = set[str]()
        while self._shown < len(self.events) and self.events[self._shown].id <= event:
            tables |= self._apply(self.events[self._shown], self.game.world)
            self._shown += 1
        return tables

    def _apply(self, event: Event, world: World) -> set[str]:
        things = [(table, id) for table, id in event.about if table in _ON_THE_MAP]
        if event.province and not event.way:
            things += [("holdings", one.id) for one in self._close.holdings.by("province", event.province)]
        for table, id in things:
            now, last = world.tables[table].get(id), self._close.tables[table].get(id)
            if table == "units" and now and event.way:
                world.update(now, province=event.way[-1])
            elif now and not last:
                world.remove(now)
            elif last and not (table == "units" and now and event.success is not None):
                world.put(last)
        return {table for table, _ in things}
