"""A line of a text of orders, as it was read."""

from dataclasses import dataclass, replace

from demesne.formats.mail.messages import Mail
from demesne.formats.order_headings import Labels
from demesne.model import Order

QUEUED = "# Queued: "
"""Put before a line that has been dealt with."""
ACCEPTED = "[Accepted] "
"""Put before an order that was held back."""
STRUCK = "struck-out line"
COMMENT = "comment"
LETTER = "letter"
"""The one action whose words may run over several lines."""


@dataclass(frozen=True)
class WrittenOrder:
    line: int
    text: str
    draft: Order | None = None
    problem: str = ""
    """Why there is no draft."""
    action: str | None = None
    """The action that it is, or seems meant to be."""
    regent: int | None = None
    passed: str = ""
    """What the line is, if it was passed over."""
    length: int = 1
    """How many lines it runs over."""
    labels: Labels | None = None
    """Those in force, if it is the wording that is unclear."""
    mail: Mail | None = None
    source: str = ""
    """The name of its file."""
    accepted: bool = False
    """The GM has said that it is meant, so that nothing holds it back."""
    held_by: int | None = None
    """The line that casts doubt on it, though it reads as an order."""
    is_copy: bool = False
    """Whether its mail has been taken in before."""
    replacement: Order | None = None
    """The draft, if it is held back only because its mail takes the place of an earlier one."""

    more: tuple[Order, ...] = ()
    """The drafts after the first, until each has been given an entry of its own."""

    def each(self) -> list["WrittenOrder"]:
        """An entry for each order that the line stands for. A line that is held back stays one."""
        if not self.more or not (self.draft or self.replacement):
            return [self]
        rest = [
            replace(self, draft=one, action=one.action) if self.draft else replace(self, replacement=one)
            for one in self.more
        ]
        return [replace(one, more=()) for one in (self, *rest)]

    def held(self, by: int, reason: str) -> "WrittenOrder":
        if self.accepted or not self.draft:
            return self
        return replace(self, draft=None, held_by=by, problem=f"Held back: {reason}.")
