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
from demesne.engine.rulings import file_answer
from demesne.engine.turn import waiting_form
from demesne.model import Answer, Event, Ruling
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
    ruling: Annotated[
        list[int] | None,
        typer.Option(
            metavar="N", help="Answer the waiting ruling. Repeat it for each of a form's questions."
        ),
    ] = None,
    note: Annotated[str, typer.Option(help="Words for all who hear of the result.")] = "",
    as_json: AsJson = False,
) -> None:
    """Play to the end of the turn."""
    with Campaign.open(campaign) as opened:
        game = opened.game
        turn, seen = game.turn, game.world.log.last_id
        answer = _answer(game, ruling, note) if ruling else None
        opened.resolve("round" if one_round else "turn", default_rulings, answer, stewards)
        if lost := opened.lost():
            warn([f"The campaign and its backups have lost {lost}."])
    records = game.world if game.turn == turn else past_world(game.world, turn, only={"log"})
    entries, waiting = [entry for entry in records.log if entry.id > seen], game.world.clock.ruling
    if as_json:
        log = [_entry_json(entry) for entry in entries]
        print_json(
            {
                "turn": game.turn,
                "finished": game.turn > turn,
                "ruling": waiting
                and _ruling_json(waiting) | {"form": [_ruling_json(one) for one in _open_questions(game)]},
                "log": log,
            }
        )
    else:
        print("\n".join([*(_entry_text(game, entry) for entry in entries), _standing(game, turn)]))
    if waiting:
        raise typer.Exit(WAITING_FOR_RULING)


def _answer(game: Game, numbers: list[int], note: str) -> Answer:
    """The first number is for the question last shown, and the others for the rest of its form."""
    with game.world.trial():
        for number in numbers:
            waiting = game.world.clock.ruling
            # Options are shown numbered from 1.
            file_answer(game.world, Answer(number - bool(waiting and waiting.options), note))
            answer = game.world.clock.answers[-1]
            following = [one for one in _open_questions(game) if one.key == answer.key]
            game.world.update(game.world.clock, ruling=next(iter(following), None))
        return answer


def _open_questions(game: Game) -> list[Ruling]:
    need = waiting_form(game)
    return need.rulings if need else []


def _entry_json(entry: Event) -> dict[str, object]:
    return {
        name: getattr(entry, name)
        for name in (
            "phase",
            "kind",
            "concerns",
            "headline",
            "regent",
            "province",
            "text",
            "success",
            "roll",
            "details",
        )
    }


def _ruling_json(ruling: Ruling) -> dict[str, object]:
    return {
        "question": ruling.question,
        "options": ruling.options,
        "proposed": ruling.proposed + bool(ruling.options),
    }


def _entry_text(game: Game, entry: Event) -> str:
    who = f"{game.regent_name(entry.regent)}: " if entry.regent else ""
    return f"[{entry.phase}] {who}{entry.text}" + (f" (rolled {entry.roll})" if entry.roll else "")


def _standing(game: Game, turn: int) -> str:
    if game.world.clock.ruling is None:
        return f"Turn {turn} is {'resolved' if game.turn > turn else 'under way'}."
    lines, proposals = [], []
    for ruling in _open_questions(game):
        lines += [
            ruling.question,
            *(f"  {number}. {option}" for number, option in enumerate(ruling.options, 1)),
        ]
        proposals.append(str(ruling.proposed + bool(ruling.options)))
    each = " for each in turn" * (len(proposals) > 1)
    advice = f"Answer with --ruling N{each} (proposed: {', '.join(proposals)}), or use --default-rulings."
    return "Waiting for a ruling. " + "\n".join([*lines, advice])


@app.command("ready")
def ready(
    campaign: CampaignPath,
    mend: Annotated[bool, typer.Option("--mend", help="Mend all that can be.")] = False,
) -> None:
    """List what would stop or spoil a first turn. It exits 1 if there is anything."""
    from demesne.campaign.readiness import mend_all, obstacles

    if mend:
        with Campaign.open(campaign) as opened, opened.edit("Mend all", "before mending") as game:
            print(*mend_all(game), sep="\n")
    findings = obstacles(read_game(campaign))
    for finding in findings:
        print(finding.text + f" With --mend: {finding.remedy.lower()}." * bool(finding.mend))
    if findings:
        raise typer.Exit(1)
    print(f"{campaign} is ready to play.")
