"""Commands that give orders and play the turn."""

import sys
from itertools import pairwise
from pathlib import Path
from typing import Annotated

import typer

from demesne.campaign import Campaign, read_game
from demesne.campaign.ordering import Reviewed, queue_written
from demesne.cli.application import (
    REFUSED,
    WAITING_FOR_RULING,
    AsJson,
    CampaignPath,
    Encoding,
    amounts_json,
    app,
    print_json,
)
from demesne.engine import Game
from demesne.engine.naming import find
from demesne.formats.text import read_text
from demesne.model import Answer, LogEntry, Ruling
from demesne.model.snapshot import past_world
from demesne.rules.common.marching import march_path


@app.command("orders")
def orders(
    campaign: CampaignPath,
    file: Annotated[Path, typer.Argument(help="Written orders, one a line under Regent: headings.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Quote them and queue nothing.")] = False,
    as_json: AsJson = False,
    encoding: Encoding = None,
) -> None:
    """Quote written orders and queue the valid ones."""
    text = read_text(file, encoding)
    if dry_run:
        game = read_game(campaign)
        lines = queue_written(game, text)
    else:
        with Campaign.open(campaign) as opened, opened.edit("Queue orders") as game:
            lines = queue_written(game, text)
    if as_json:
        print_json([_order_json(line) for line in lines])
    for written, quote in ((line.written, line.quote) for line in lines):
        if not quote.ok:
            print(
                f"{file.name}, line {written.line}: {written.text}: {' '.join(quote.refusals)}",
                file=sys.stderr,
            )
        elif not as_json:
            odds = f", {quote.chance:.0%} ({quote.check.describe_need()})" if quote.check else ""
            odds = odds or (f", {quote.chance:.0%}" if quote.chance < 1 else "")
            print(f"line {written.line}: {written.text}: costs {game.money(quote.price)}{odds}")
    if not all(line.quote.ok for line in lines):
        raise typer.Exit(REFUSED)


def _order_json(line: Reviewed) -> dict[str, object]:
    quote = line.quote
    return {
        "line": line.written.line,
        "text": line.written.text,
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


@app.command("route")
def route(
    campaign: CampaignPath,
    start: Annotated[str, typer.Argument(metavar="FROM")],
    end: Annotated[str, typer.Argument(metavar="TO")],
    regent: Annotated[
        str | None, typer.Option(metavar="NAME", help="Keep to land open to this regent.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Find the cheapest march."""
    game = read_game(campaign)
    marcher = None if regent is None else find(game.world, "regents", regent)
    path = march_path(game, marcher, [find(game.world, "provinces", name) for name in (start, end)])
    step = game.ruleset.marching(game, marcher)
    cost = sum(step(*pair) or 0 for pair in pairwise(path))
    names = [game.world.provinces[id].name for id in path]
    if as_json:
        print_json({"path": names, "cost": cost})
    else:
        print(f"{' – '.join(names)}: {cost:g} movement points")


@app.command("resolve")
def resolve(
    campaign: CampaignPath,
    one_round: Annotated[bool, typer.Option("--round", help="Stop after one action round.")] = False,
    default_rulings: Annotated[
        bool, typer.Option("--default-rulings", help="Accept proposed rulings.")
    ] = False,
    stewards: Annotated[
        bool, typer.Option("--stewards", help="First give orders for all who have none.")
    ] = False,
    ruling: Annotated[int | None, typer.Option(metavar="N", help="Answer the waiting ruling.")] = None,
    note: Annotated[str, typer.Option(help="Words to log with the ruling.")] = "",
    as_json: AsJson = False,
) -> None:
    """Play to the end of the turn."""
    with Campaign.open(campaign) as opened:
        game = opened.game
        turn, seen, waiting = game.turn, game.world.log.last_id, game.world.clock.ruling
        # Options are shown numbered from 1.
        answer = None if ruling is None else Answer(ruling - bool(waiting and waiting.options), note)
        opened.resolve("round" if one_round else "turn", default_rulings, answer, stewards)
    records = game.world if game.turn == turn else past_world(game.world, turn, only={"log"})
    entries, waiting = [entry for entry in records.log if entry.id > seen], game.world.clock.ruling
    if as_json:
        log = [_entry_json(entry) for entry in entries]
        print_json(
            {"turn": game.turn, "finished": game.turn > turn, "ruling": _ruling_json(waiting), "log": log}
        )
    else:
        print("\n".join([*(_entry_text(game, entry) for entry in entries), _standing(game, turn)]))
    if waiting:
        raise typer.Exit(WAITING_FOR_RULING)


def _entry_json(entry: LogEntry) -> dict[str, object]:
    return {
        name: getattr(entry, name)
        for name in ("phase", "regent", "province", "text", "success", "roll", "details")
    }


def _ruling_json(ruling: Ruling | None) -> dict[str, object] | None:
    if ruling is None:
        return None
    return {
        "question": ruling.question,
        "options": ruling.options,
        "proposed": ruling.proposed + bool(ruling.options),
    }


def _entry_text(game: Game, entry: LogEntry) -> str:
    who = f"{game.regent_name(entry.regent)}: " if entry.regent else ""
    return f"[{entry.phase}] {who}{entry.text}" + (f" (rolled {entry.roll})" if entry.roll else "")


def _standing(game: Game, turn: int) -> str:
    if ruling := game.world.clock.ruling:
        options = [f"  {number}. {option}" for number, option in enumerate(ruling.options, 1)]
        advice = (
            f"Answer with --ruling N (proposed: {ruling.proposed + bool(options)}), or use --default-rulings."
        )
        return "\n".join([f"Waiting for a ruling. {ruling.question}", *options, advice])
    return f"Turn {turn} is {'resolved' if game.turn > turn else 'under way'}."
