"""The command that takes in written orders."""

import sys
from dataclasses import replace as with_values
from pathlib import Path
from typing import Annotated

import typer

from demesne.campaign import Campaign, read_game
from demesne.campaign.ordering import Reviewed, players, queue_read, without_orders
from demesne.campaign.refusals import tell_refusals
from demesne.cli.application import (
    AsJson,
    CampaignPath,
    Encoding,
    amounts_json,
    app,
    print_json,
    warn,
    with_wildcards,
)
from demesne.cli.statuses import REFUSED
from demesne.engine import Game
from demesne.engine.wording import write_order
from demesne.formats.mail.messages import HEADER, QUOTED
from demesne.formats.order_files import read_orders_file
from demesne.formats.orders import read_orders, readings_of
from demesne.model import Order
from demesne.model.names import counted, fold, listed
from demesne.store.backups import BEFORE_REPLACING

_MOST_EXPLAINED = 50
"""Finding likely readings is slow, and past this many the file is probably not orders at all."""
_HOW_TO_ACCEPT = (
    "To queue an order that was held back, accept it in the window, or give it again without the lines "
    "around it. With --replace, a mail takes the place of its regent's earlier orders."
)


@app.command("orders")
def orders(
    campaign: CampaignPath,
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="Files of orders, messages or .eml.", callback=with_wildcards),
    ],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Quote them and queue nothing.")] = False,
    replace: Annotated[bool, typer.Option("--replace", help="Drop these regents' earlier orders.")] = False,
    messages: Annotated[
        bool, typer.Option("--messages", help="Always pass over greetings and such.")
    ] = False,
    as_json: AsJson = False,
    encoding: Encoding = None,
) -> None:
    """Quote written orders and queue the valid ones."""
    sources = [read_orders_file(file, encoding) for file in files]

    earlier: list[Order] = []

    def take(game: Game) -> list[tuple[str, Reviewed]]:
        earlier.extend(game.world.orders)
        read = [
            with_values(line, source=source.name)
            for source in sources
            for line in read_orders(game, source.text, messages, source.first_line)
        ]
        reviewed = queue_read(game, read, replace, as_known=True)
        tell_refusals(game, reviewed, replace)
        return [(line.written.source, line) for line in reviewed]

    if dry_run:
        game = read_game(campaign)
        lines = take(game)
    else:
        with (
            Campaign.open(campaign) as opened,
            opened.edit("Queue orders", BEFORE_REPLACING * replace) as game,
        ):
            lines = take(game)
    for order in (order for order in earlier if replace and order.id not in game.world.orders):
        verb = "Would drop" if dry_run else "Dropped"
        warn([f"{verb} an order of {game.regent_name(order.regent)}: {write_order(game, order)}"])
    for name in dict.fromkeys(source.name for source in sources):
        _tell_passed(name, [line for source, line in lines if source == name])
    _tell(game, [(name, line) for name, line in lines if not line.written.passed], as_json, len(files) > 1)
    if any(line.written.held_by is not None for _, line in lines):
        warn([_HOW_TO_ACCEPT])
    if not as_json and (awaited := without_orders(game, players(game))):
        print(f"No orders yet from {listed(regent.name for regent in awaited)}.")
    if not all(line.quote.ok for _, line in lines):
        raise typer.Exit(REFUSED)


def _tell_passed(name: str, lines: list[Reviewed]) -> None:
    passed = [line.written for line in lines if line.written.passed not in ("", HEADER)]
    said = [written for written in passed if written.passed != QUOTED]
    warn(f"{name}, line {w.line}: passed over as a {w.passed}: {w.text}" for w in said)
    if quoted := len(passed) - len(said):
        warn([f"{name}: passed over {counted(quoted, 'quoted line')}."])
    if all(line.written.passed for line in lines):
        warn([f"{name} holds no orders."])


def _tell(game: Game, lines: list[tuple[str, Reviewed]], as_json: bool, several: bool) -> None:
    rows, refused = [], 0
    for name, line in lines:
        written, quote = line.written, line.quote
        refused += not quote.ok
        readings = readings_of(game, written) if refused <= _MOST_EXPLAINED else []
        rows.append({**_order_json(line), "file": name, "readings": readings})
        if not quote.ok:
            print(f"{name}, line {written.line}: {written.text}: {' '.join(quote.refusals)}", file=sys.stderr)
            for reading in readings:
                print(f"  Perhaps: {' / '.join(reading.splitlines())}", file=sys.stderr)
        elif not as_json:
            odds = f", {quote.chance:.0%} ({quote.check.describe_need()})" if quote.check else ""
            odds = odds or (f", {quote.chance:.0%}" if quote.chance < 1 else "")
            source = f"{name}, " if several else ""
            print(f"{source}line {written.line}: {written.text}: costs {game.money(quote.price)}{odds}")
            if line.order and fold(read := write_order(game, line.order)) != fold(written.text.rstrip(".")):
                asks_round = bool(written.draft and written.draft.round)
                print(f"  Read as: {read}" + f", in round {line.order.round}" * asks_round)
            for note in filter(None, quote.notes):
                print(f"  {note}")
    if as_json:
        print_json(rows)


def _order_json(line: Reviewed) -> dict[str, object]:
    quote = line.quote
    return {
        "line": line.written.line,
        "text": line.written.text,
        "regent": line.written.regent,
        "action": line.written.action,
        "ok": quote.ok,
        "cost": amounts_json(quote.price),
        "target": quote.check.target if quote.check else None,
        "chance": quote.chance,
        "reasons": quote.refusals,
        "round": line.order.round if line.order and quote.ok else None,
        "modifiers": [
            {"label": m.label, "value": m.value} for m in (quote.check.modifiers if quote.check else ())
        ],
        "notes": quote.notes,
    }
