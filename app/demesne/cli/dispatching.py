"""Choosing between the window and a command, and loading only what that needs."""

import io
import sys
from importlib import import_module
from pathlib import Path

from demesne.cli.output import guarded_output
from demesne.cli.starting import open_window
from demesne.cli.statuses import REFUSED
from demesne.model import Refusal
from demesne.model.garbage import collect_seldom

COMMANDS = {
    "setting_up": ("open", "selftest", "new", "import", "remap", "unpack", "backups"),
    "orders": ("orders",),
    "play": ("route", "resolve", "ready"),
    "advice": ("house-rules", "forecast"),
    "post": ("report", "note", "notices"),
    "records": ("show", "check", "export", "rules"),
}
"""By the module that registers them, so that a command loads no other's code."""


def run(arguments: list[str]) -> None:
    collect_seldom()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        with guarded_output():
            _dispatch(arguments)
    except Refusal as refusal:
        print(f"demesne: {refusal}", file=sys.stderr)
        sys.exit(REFUSED)


def _dispatch(arguments: list[str]) -> None:
    match arguments:
        case []:
            open_window(None)
        case [word] if Path(word).name != word and not word.startswith("-"):
            open_window(Path(word))
    asked = [module for module, commands in COMMANDS.items() if arguments[0] in commands]
    # A bare word that names no file is taken for a mistyped command.
    if len(arguments) == 1 and not asked and Path(arguments[0]).exists():
        open_window(Path(arguments[0]))
    for module in asked or COMMANDS:
        import_module(f"demesne.cli.{module}")
    from demesne.cli.application import app

    app(arguments, prog_name="demesne")
