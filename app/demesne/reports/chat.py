"""A report's essentials as text short enough for one chat post."""

from textwrap import shorten

from demesne.model.names import counted
from demesne.reports.document import Report, Row

POST_LENGTH = 2000
_LONGEST_LINE = 400
_ROOM_FOR_THE_ENDING = 60
_SIGNS = {"good": "✓", "bad": "✗"}


def write_chat(report: Report) -> str:
    lines = [f"{report.title} – {report.game.world.settings.name}", report.dateline]
    lines += [" · ".join(f"{label}: {value}" for label, value in report.summary)] * bool(report.summary)
    lines += [f"From the GM: {note}" for note in report.notes]
    lines = [_short(line) for line in lines]
    for block in (block for section in report.sections for block in section.blocks if block.urgent):
        first, *rest = (_short(_row_text(row)) for row in block.rows)
        lines += [f"\n{block.title}\n{first}", *rest]
    text = ""
    for count, line in enumerate(lines):
        if len(text) + len(line) > POST_LENGTH - _ROOM_FOR_THE_ENDING:
            return f"{text}… and {counted(len(lines) - count, 'more line')} in the full report.\n"
        text += line + "\n"
    return text


def _row_text(row: Row) -> str:
    roll = f" ({row.note.partition(' · ')[0]})" if row.note.startswith("Rolled") and row.tone else ""
    answer = f" {row.note}." if row.effect and "write" in row.note.lower() else ""
    return f"{_SIGNS.get(row.tone, '•')} {': '.join(filter(None, [row.label, *row.cells]))}{roll}{answer}"


def _short(line: str) -> str:
    """On one line, and with no name that a chat server would take for a mention."""
    return shorten(line.replace("@", "@\u200b"), _LONGEST_LINE, placeholder="…")
