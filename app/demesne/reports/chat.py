"""A report's essentials as text short enough for one chat post."""

from textwrap import shorten

from demesne.model.names import counted
from demesne.reports.document import Report, Row

POST_LENGTH = 2000
_LONGEST_LINE = 600
_ROOM_FOR_THE_ENDING = 60
_SIGNS = {"good": "✓", "bad": "✗"}
_BREAK = "\ue000"
"""Stands for a line break while the spaces are tidied."""


def write_chat(report: Report) -> str:
    """The weightiest lines that fit, in the report's order."""
    opening = [f"{report.title} – {report.game.world.settings.name}", report.dateline]
    opening += [" · ".join(f"{label}: {value}" for label, value in report.summary)] * bool(report.summary)
    opening += [f"From the GM: {note}" for note in report.notes]
    blocks = [block for section in report.sections for block in section.blocks if block.weight]
    parts = [[_short(line) for line in opening]]
    for block in blocks:
        first, *rest = (_short(_row_text(row)) for row in block.rows)
        parts.append([f"\n{block.title}\n{first}", *rest])
    room, kept = POST_LENGTH - _ROOM_FOR_THE_ENDING, [list[str]() for _ in parts]
    for index in (0, *sorted(range(1, len(parts)), key=lambda index: -blocks[index - 1].weight)):
        for line in parts[index]:
            if (room := room - len(line) - 1) >= 0:
                kept[index].append(line)
    left_out = sum(map(len, parts)) - sum(map(len, kept))
    ending = f"… and {counted(left_out, 'more line')} in the full report.\n" * bool(left_out)
    return "".join(f"{line}\n" for lines in kept for line in lines) + ending


def _row_text(row: Row) -> str:
    return f"{_SIGNS.get(row.tone, '•')} {': '.join(filter(None, [row.label, *row.cells]))} {row.aside}"


def _short(line: str) -> str:
    """With its own further lines indented, and no name that a chat server would take for a mention."""
    line = _BREAK.join(filter(str.strip, line.replace("@", "@\u200b").splitlines()))
    return shorten(line, _LONGEST_LINE, placeholder="…").replace(_BREAK, "\n  ")
