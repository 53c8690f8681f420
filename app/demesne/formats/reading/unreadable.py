"""Why a line was not understood."""

from collections.abc import Callable, Sequence
from functools import cached_property

from demesne.engine import Action
from demesne.model import Order, Refusal

Orders = tuple[Order, ...]
"""One line may stand for several."""


class Unreadable(Refusal):
    """Finding the cause is slower than reading, so `explain` waits until it is asked for."""

    def __init__(
        self,
        message: str = "",
        action: type[Action] | None = None,
        meanings: Sequence[Orders] = (),
        explain: Callable[[], "Unreadable"] | None = None,
    ) -> None:
        super().__init__(message)
        self._given, self._explain = (message, action), explain
        self.meanings = meanings
        """If the line has several."""
        self.is_definite = explain is None and action is not None
        """Whether every word was understood, and something else is amiss."""

    @cached_property
    def _cause(self) -> tuple[str, type[Action] | None]:
        return self._explain()._cause if self._explain else self._given

    @property
    def action(self) -> type[Action] | None:
        """The one that it seems meant to be."""
        return self._cause[1]

    def __str__(self) -> str:
        return self._cause[0]
