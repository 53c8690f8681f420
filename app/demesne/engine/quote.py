"""What an order would cost and how likely it is, known before it is given."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Protocol

from demesne.engine.checks import Check
from demesne.engine.money import total
from demesne.model import Amounts


class Suggestion(Protocol):
    """An action with its parameters filled in."""

    id: ClassVar[str]

    def to_args(self) -> dict[str, Any]: ...


@dataclass(frozen=True)
class Quote:
    cost: Amounts = field(default_factory=dict)
    """Paid as the order is carried out, whether or not it succeeds."""
    check: Check | None = None
    later: Amounts = field(default_factory=dict)
    """Instalments, paid only after success."""
    pledged: Amounts = field(default_factory=dict)
    """Set aside now, and paid only if called upon."""
    notes: tuple[str, ...] = ()
    refusals: tuple[str, ...] = ()
    path: tuple[int, ...] = ()
    """The provinces to draw the order through."""
    suggestions: tuple[Suggestion, ...] = ()
    """Orders that would supply what this one lacks."""
    is_far: bool = False
    """Whether its way takes more than one move."""
    odds: float = 1
    """The chance that the action's `before_roll` does not stop it."""

    @property
    def ok(self) -> bool:
        return not self.refusals

    @property
    def price(self) -> Amounts:
        return total(self.cost, self.later, self.pledged)

    @property
    def committed(self) -> Amounts:
        """What the treasury must hold for the order to be queued."""
        return total(self.cost, self.pledged)

    @property
    def chance(self) -> float:
        if self.check:
            return self.check.chance * self.odds
        return float(self.ok) * self.odds

    def refused(self, *reasons: str) -> Quote:
        return replace(self, refusals=self.refusals + reasons) if reasons else self
