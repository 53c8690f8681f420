"""The command line. Without a command it opens the window."""

import gc
import io
import sys
from multiprocessing import freeze_support
from pathlib import Path

from demesne.cli.output import guarded_output
from demesne.cli.starting import open_window
from demesne.cli.statuses import REFUSED
from demesne.model import Refusal

GC_THRESHOLD = 100_000
"""A large campaign is a great many small objects, which the default pace would scan over and over."""


def main(arguments: list[str] | None = None) -> None:
    freeze_support()
    gc.set_threshold(GC_THRESHOLD)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        with guarded_output():
            _dispatch(sys.argv[1:] if arguments is None else arguments)
    except Refusal as refusal:
        print(f"demesne: {refusal}", file=sys.stderr)
        sys.exit(REFUSED)


def _dispatch(arguments: list[str]) -> None:
    """The window does not wait for the commands to load, unless its argument could be one of them."""
    match arguments:
        case []:
            open_window(None)
        case [word] if Path(word).name != word and not word.startswith("-"):
            open_window(Path(word))
    from demesne.cli import advice, orders, play, post, records, setting_up  # noqa: F401 - they register
    from demesne.cli.application import app

    match arguments:
        # A bare word that names no file is taken for a mistyped command.
        case [word] if Path(word).exists() and all(c.name != word for c in app.registered_commands):
            open_window(Path(word))
    app(arguments, prog_name="demesne")
