"""Standard output that fails with a message, on a full disk or a closed pipe."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Any, TextIO

from demesne.model import Refusal


class _Output:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with self._refusing():
            return self._stream.write(text)

    def flush(self) -> None:
        with self._refusing():
            self._stream.flush()

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            # Or Python would try again with what is left as it exits, and print a traceback of its own.
            os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())
            raise Refusal(
                f"Standard output cannot be written: {error.strerror}. Only the printing failed: "
                "whatever the command changed has been saved."
            ) from error


@contextmanager
def guarded_output() -> Iterator[None]:
    """Commands print once their work is saved."""
    output = sys.stdout and _Output(sys.stdout)
    with redirect_stdout(output):
        try:
            yield
        finally:
            if output:
                output.flush()
