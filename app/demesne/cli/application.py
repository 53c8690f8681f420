"""What every command shares."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from demesne import __version__
from demesne.engine.money import plain
from demesne.model import Amounts
from demesne.store.backups import describe_version
from demesne.store.last_save import overtaken_saves
from demesne.store.layout import DATABASE, conflicted_copies


def _mention_copies(folder: Path) -> Path:
    warn(
        f'"{copy.name}" is another version of this campaign, {describe_version(copy)}: a conflicted copy. '
        "Choose between them in the window, or restore it with the backups command."
        for copy in conflicted_copies(folder)
    )
    warn(
        f"{DATABASE} has been replaced by an older version, perhaps by a sync tool. What was last saved "
        f"here, on {save.saved:%d %B at %H:%M}, is kept: choose it in the window, or restore it with the "
        "backups command."
        for save in overtaken_saves(folder)
    )
    return folder


CampaignPath = Annotated[
    Path, typer.Argument(metavar="CAMPAIGN", help="The campaign's folder.", callback=_mention_copies)
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON alone.")]
Encoding = Annotated[str | None, typer.Option(help="Needed only if it is not UTF-8, UTF-16 or Windows-1252.")]

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"Demesne {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """A campaign manager for games of realms and regents. With no command, it opens the window."""


def with_wildcards(paths: list[Path]) -> list[Path]:
    """Windows' shells leave "*.eml" to the program."""
    return [
        match
        for path in paths
        for match in (sorted(path.parent.glob(path.name)) if "*" in path.name and not path.exists() else [])
        or [path]
    ]


def print_json(value: object) -> None:
    print(msgspec.json.format(msgspec.json.encode(value)).decode())


def amounts_json(amounts: Amounts) -> dict[str, str]:
    return {resource: plain(amount) for resource, amount in amounts.items()}


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"warning: {warning}", file=sys.stderr)
