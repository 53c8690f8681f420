"""How often Python looks for garbage."""

import gc

_NEW_OBJECTS = 100_000


def collect_seldom() -> None:
    """At Python's own pace, scanning a large campaign adds a seventh to its opening, a tenth to reports."""
    gc.set_threshold(_NEW_OBJECTS)
