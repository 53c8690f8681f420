"""Sentences that a mail program broke over lines without saying so."""

import re

_SHORTEST_WRAPPED = 55
"""Mail programs break lines, but none shorter than this."""
_LONGEST_WRAPPED = 100
_CLAUSE = re.compile(r"\(?(?:by|bid|bidding|in round|as a realm|supported by)\b", re.IGNORECASE)
_UNFINISHED = re.compile(
    r"(?:\b(?:not|never|cannot|to|will|shall|would|might|may|could|should|if|unless|or|than)|n['’]t)$",
    re.IGNORECASE,
)


def may_run_on(above: str, below: str) -> bool:
    clause = bool(_CLAUSE.match(below))
    return bool(below) and (clause or len(above) >= _SHORTEST_WRAPPED or runs_on(above, below))


def runs_on(above: str, below: str) -> bool:
    """Whether the upper line stops in the middle of a sentence that the lower one goes on with."""
    if _UNFINISHED.search(above):
        return below[:1].islower() or len(above) >= _SHORTEST_WRAPPED or above.lower().endswith(" not")
    wrapped = _SHORTEST_WRAPPED <= len(above) <= _LONGEST_WRAPPED
    return wrapped and below[:1].islower() and not above.endswith((".", "!", "?", ":"))
