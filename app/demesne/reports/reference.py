"""The rule reference, made from the actions' declarations and the figures in force."""

from collections.abc import Iterator
from html import escape
from itertools import groupby

from demesne.engine import ACTIONS, Game
from demesne.engine.figures import HOUSE_ACTIONS
from demesne.engine.house_rules import Entry, entries, write_figure
from demesne.model.names import listed

_UNINTERESTING = ("name", "aliases", "colour", "enabled", "icon", "help")
_TABLE = (
    '<table border="1" cellspacing="0" cellpadding="3" style="border-collapse: collapse; border-color: gray">'
)


def reference_html(game: Game) -> str:
    sections = entries(game)
    terms = {
        e.path[1]: e for s in sections if s.path[0] in (ACTIONS.key, HOUSE_ACTIONS.key) for e in s.children
    }
    parts = [
        f"<h1>{escape(game.ruleset.name)}</h1><p>{escape(game.ruleset.summary)}</p>",
        f"<p>A turn runs: {escape(listed(phase.name for phase in game.ruleset.phases))}.</p>",
        "<p>† marks a default of ours, where the rules give no figure. <b>Bold</b> marks a house rule.</p>",
    ]
    groups = list(dict.fromkeys(action.group for action in game.actions.values()))
    for group, actions in groupby(
        sorted(game.actions.values(), key=lambda a: groups.index(a.group)), lambda a: a.group
    ):
        parts.append(f"<h2>{escape(group)}</h2>")
        for action in actions:
            parts.append(
                f"<h3>{escape(action.name)} <small>({escape(action.kind)})</small></h3>"
                f"<p>{escape(action.help)}<br><i>{escape(action.example)}</i><br>{_inline(terms[action.id])}</p>"
            )
    if off := [action.name for action in game.ruleset.actions if action.id not in game.actions]:
        parts.append(f"<p><b>Switched off: {escape(listed(off))}.</b></p>")
    for section in sections:
        if section.path[0] not in (ACTIONS.key, HOUSE_ACTIONS.key):
            parts += [f"<h2>{escape(section.label)}</h2>", _TABLE, *_rows(section), "</table>"]
    return "\n".join(parts)


def _rows(section: Entry) -> Iterator[str]:
    for entry in section.children:
        figures = _inline(entry) if entry.is_table else _figure(entry)
        yield f"<tr><td>{escape(entry.label)}</td><td>{figures}</td></tr>"


def _inline(table: Entry) -> str:
    parts = []
    for entry in table.children:
        if entry.path[-1] in _UNINTERESTING:
            continue
        if not entry.is_table and (entry.differs or entry.value not in (0, "", "0", (), [], None)):
            parts.append(f"{escape(entry.label)}: {_figure(entry)}")
        elif entry.is_table and (inner := _inline(entry)):
            parts.append(inner if entry.path[-1] == "figures" else f"{escape(entry.label)} ({inner})")
    return "; ".join(parts)


def _figure(entry: Entry) -> str:
    text = escape(write_figure(entry.value).replace("_", " "))
    return f"<b>{text}</b>" if entry.differs else f"{text}†" if entry.is_ours else text
