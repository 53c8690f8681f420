"""The command line. Without a command it opens the window."""

import os
import sys


def main(arguments: list[str] | None = None) -> None:
    # NumPy would spend half of its import on threads for linear algebra, of which there is next to none.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from demesne.cli.dispatching import run

    run(sys.argv[1:] if arguments is None else arguments)
