"""Commands for a game played by post: notes, notices and reports."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from demesne.campaign import Campaign, read_game
from demesne.campaign.campaign import on_saved
from demesne.cli.application import CampaignPath, app, warn
from demesne.engine.naming import find
from demesne.engine.stewards import give_orders, idle_regents
from demesne.model.names import counted
from demesne.reports.notes import set_note

Out = Annotated[Path, typer.Option("--out", metavar="DIR", help="The folder to write to.")]


@app.command("report")
def report(
    campaign: CampaignPath,
    out: Out,
    regent: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Leave out the other regents.")
    ] = None,
    pdf: Annotated[bool, typer.Option("--pdf", help="Also write PDFs.")] = False,
    text: Annotated[bool, typer.Option("--text", help="Also write texts short enough for a chat.")] = False,
    mail: Annotated[bool, typer.Option("--mail", help="Also write .eml drafts.")] = False,
) -> None:
    """Write each regent's report, the public gazette and the GM's report."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    from demesne.campaign.reporting import WHOSE_FILES, Extra, batches, write_reports

    game = read_game(campaign)
    asked: dict[Extra, bool] = {"pdf": pdf, "txt": text, "eml": mail}
    only = [find(game.world, "regents", name) for name in regent] if regent else None
    extras = [extra for extra in asked if asked[extra]]
    first, *others = batches(len(only or game.world.regents))
    with ProcessPoolExecutor(mp_context=get_context("spawn")) if others else nullcontext() as pool:
        work = [
            pool.submit(on_saved, campaign, write_reports, out, extras, only, one) for one in others if pool
        ]
        written = write_reports(game, out, extras, only, first)
        for one in work:
            one.result()
    warn(written.warnings)
    print(
        f"Wrote the gazette, the GM's report and reports for {counted(written.regents, 'regent')} in {out}."
    )
    print(WHOSE_FILES)


@app.command("note")
def note(
    campaign: CampaignPath,
    text: Annotated[str, typer.Argument(help="It replaces the earlier note; an empty one removes that.")],
    regent: Annotated[str | None, typer.Option(metavar="NAME", help="For this regent alone.")] = None,
) -> None:
    """Put a note at the top of the reports, until the turn is resolved."""
    with Campaign.open(campaign) as opened, opened.edit("Write a note") as game:
        reader = None if regent is None else find(game.world, "regents", regent)
        set_note(game, reader, text)
    whom = game.regent_name(reader) if reader else "everyone"
    print(f"{'Kept' if text.strip() else 'Removed'} the note to {whom}.")


@app.command("notices")
def notices(
    campaign: CampaignPath,
    out: Out,
    stewards: Annotated[
        bool, typer.Option("--stewards", help="First give orders for idle regents with no player.")
    ] = False,
) -> None:
    """Write notices of the next round's open actions, for those who may support or oppose them."""
    from demesne.campaign.reporting import write_notices

    if stewards:
        with Campaign.open(campaign) as opened, opened.edit("Stewards' orders") as game:
            give_orders(game, [id for id in idle_regents(game) if not game.world.regents[id].player])
    written = write_notices(read_game(campaign), out)
    warn(written.warnings)
    count = counted(written.regents, "regent")
    print(
        f"Wrote notices for {count} in {out}."
        if written.regents
        else "No open action concerns another regent."
    )
