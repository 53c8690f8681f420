"""Words that are struck out in plain text, as chat programs and forums write them."""

import re

_ON_ONE_LINE = re.compile(
    r"(?<!~)~~(?:[^\s~][^~\n]*|[^~\n]*[^\s~])~~"
    r"|(?<![^\s(*_])~[^\s~](?:[^~\n]*[^\s~])?~(?![\w~])"
    r"|(?:.[\u0335\u0336])+"
)
_OVER_LINES = re.compile(
    r"(?<!~)~~(?=[^\s~])(?:[^~\n]|\n(?!\[)){1,3000}(?<=\S)~~|\[(s|strike|del)\].{0,3000}?\[/\1\]",
    re.IGNORECASE | re.DOTALL,
)


def without_struck(lines: list[str]) -> list[str]:
    """As many lines as there were."""
    text = _ON_ONE_LINE.sub("", "\n".join(lines))
    text = _OVER_LINES.sub(lambda struck: "\n" * struck[0].count("\n"), text)
    return text.split("\n") if lines else []
