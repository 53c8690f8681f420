"""The turns that a report covers, with their log and their accounts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from demesne.engine import Game, View, total
from demesne.engine.accounts import outlook
from demesne.engine.money import change, plain
from demesne.engine.phases import phases_left
from demesne.model import Amounts, Event, Regent
from demesne.model.snapshot import past_world
from demesne.reports.document import Block, Row, Weight
from demesne.reports.notes import NOTE

_MOST_DETAILS = 9


@dataclass(frozen=True)
class Period:
    """The game as it stands, and the turn before it as that ended."""

    now: Game
    last: Game | None

    @classmethod
    def of(cls, game: Game) -> "Period":
        closed = game.turn - 1 in game.world.annals
        return cls(game, Game(past_world(game.world, game.turn - 1), game.ruleset) if closed else None)

    def known_to(self, viewer: int | None) -> "Period":
        return Period(View(self.now, viewer), self.last and View(self.last, viewer))

    @property
    def dateline(self) -> str:
        now, calendar = self.now, self.now.ruleset.calendar
        if now.world.clock.phase:
            return f"Turn {now.turn} ({calendar(now.turn)}), before {phases_left(now)[0].name}"
        if self.last:
            return f"Results of turn {self.last.turn} ({calendar(self.last.turn)})"
        return f"Before turn {now.turn} ({calendar(now.turn)})"

    def turns(self) -> Iterator[tuple[str, Game]]:
        """Latest first, each with its title."""
        yield f"turn {self.now.turn} so far", self.now
        if self.last:
            yield f"turn {self.last.turn}", self.last

    def block(
        self,
        title: str,
        game: Game,
        events: Iterable[Event],
        weight: Weight,
        reader: int | None = None,
        lasting: bool = False,
    ) -> Block:
        """Of one of the turns. Last turn's is folded once orders of this one are done, unless `lasting`."""
        is_stale = game is self.last and not lasting and self._has_begun
        rows = [_entry_row(game, event, reader) for event in events if event.kind != NOTE]
        return Block(title, rows, folded=is_stale or not weight, weight=Weight.NONE if is_stale else weight)

    @cached_property
    def _has_begun(self) -> bool:
        return any(order.status != "queued" for order in self.now.world.orders)

    def ledgers(self, regent: int) -> Iterator[Block]:
        for when, game in self.turns():
            sums: defaultdict[str, Amounts] = defaultdict(dict)
            for line in game.world.ledger.by("regent", regent):
                sums[line.reason] = total(sums[line.reason], {line.resource: line.amount})
            if len(sums) > (game is self.now):
                rows = [_amounts_row(game, reason, amounts) for reason, amounts in sums.items()]
                rows.append(_amounts_row(game, "Balance", total(*sums.values()), "total"))
                yield Block(f"Ledger, {when}", rows, _units(game), figures=True)


def outlook_block(game: Game, regent: Regent) -> Block:
    estimates = sorted(outlook(game, regent), key=lambda estimate: estimate.amount < 0)
    lines = [(source, {resource: round(amount, 1)}) for source, resource, amount in estimates if amount]
    outcome = total(regent.treasury, *(amounts for _, amounts in lines))
    rows = [
        _amounts_row(game, "Treasury now", regent.treasury, "total"),
        *(_amounts_row(game, source, amounts) for source, amounts in lines),
        _amounts_row(game, "Expected, if you order nothing", outcome, "total"),
    ]
    return Block(f"Outlook for turn {game.turn}", rows, _units(game), figures=True)


def _entry_row(game: Game, entry: Event, reader: int | None) -> Row:
    details = [f"Rolled {entry.roll}"] if entry.roll else []
    details += [*entry.details, *(f"{secret} (secret)" for secret in entry.secrets)]
    who = game.regent_name(entry.regent) if entry.regent and entry.regent != reader else ""
    is_order = entry.success is not None
    label = (
        entry.phase if is_order and not who else "" if who in entry.text or reader in entry.concerns else who
    )
    tone = ("good" if entry.success else "bad") if is_order and (details or not who) else ""
    aside = f"({details[0]})" if entry.roll and tone else ""
    row = Row([entry.text], " · ".join(details), entry.province, tone, label, aside=aside)
    if len(details) > _MOST_DETAILS:
        return row._replace(note=details[0] if entry.roll else "", workings=details)
    return row


def _units(game: Game) -> list[str]:
    return ["", *(resource.unit for resource in game.ruleset.resources)]


def _amounts_row(game: Game, text: str, amounts: Amounts, tone: str = "") -> Row:
    cells = map(plain if tone else change, (amounts.get(r.id, Decimal()) for r in game.ruleset.resources))
    return Row([text, *(cell.replace("-", "−") for cell in cells)], tone=tone)
