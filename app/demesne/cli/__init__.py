"""The command line. Without a command it opens the window."""

import gc
import io
import sys
from multiprocessing import freeze_support
from pathlib import Path

from demesne.cli import advice, orders, play, post, records, setting_up
from demesne.cli.application import REFUSED, app
from demesne.model import Refusal

__all__ = ["advice", "main", "orders", "play", "post", "records", "setting_up"]


def main(arguments: list[str] | None = None) -> None:
    freeze_support()
    # A large campaign is a great many small objects, which the default pace would scan over and over.
    gc.set_threshold(100_000)
    arguments = sys.argv[1:] if arguments is None else arguments
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if not arguments or (len(arguments) == 1 and _is_path(arguments[0])):
        arguments = ["open", *arguments]
    try:
        app(arguments, prog_name="demesne")
    except Refusal as refusal:
        print(f"demesne: {refusal}", file=sys.stderr)
        sys.exit(REFUSED)


def _is_path(word: str) -> bool:
    """A bare word that names no file is taken for a mistyped command."""
    is_command = any(command.name == word for command in app.registered_commands)
    return not is_command and (Path(word).exists() or Path(word).name != word)
