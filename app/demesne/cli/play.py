"""Commands that find a march and play the turn."""

from itertools import pairwise
from typing import Annotated

import typer

from demesne.campaign import Campaign, read_game
from demesne.cli.application import (
    AsJson,
    CampaignPath,
    app,
    print_json,
    warn,
)
from demesne.cli.statuses import WAITING_FOR_RULING
from demesne.engine import Game
from demesne.engine.naming import find
from demesne.model import Answer, LogEntry, Ruling
from demesne.model.snapshot import past_world
from demesne.rules.common.war.marching import march_path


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
        if lost := opened.lost():
            warn([f"The campaign and its backups have lost {lost}."])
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
