"""Commands for house rules and the forecast."""

from pathlib import Path
from typing import Annotated

import typer

from demesne.campaign import Campaign, read_game
from demesne.campaign.forecasting import RUNS, forecast
from demesne.cli.application import AsJson, CampaignPath, app, print_json, warn
from demesne.engine.money import plain
from demesne.formats.house_rules import import_house_rules, write_house_rules
from demesne.store.backups import BEFORE_IMPORT
from demesne.store.layout import require_outside_campaigns
from demesne.store.outputs import write_output


@app.command("house-rules")
def house_rules(
    campaign: CampaignPath,
    source: Annotated[Path | None, typer.Option("--import", help="Replace them with this file's.")] = None,
    target: Annotated[Path | None, typer.Option("--export", help="Write them to this file.")] = None,
) -> None:
    """Print, import or export the figures that differ from stock, as TOML."""
    if target:
        require_outside_campaigns(target)
    if source:
        with Campaign.open(campaign) as opened, opened.edit("House rules", BEFORE_IMPORT) as game:
            import_house_rules(game, source)
    content = write_house_rules(read_game(campaign))
    if target:
        warn(write_output(target, content))
    else:
        print(content.decode(), end="")


@app.command("forecast")
def print_forecast(
    campaign: CampaignPath,
    runs: Annotated[int, typer.Option(min=1, max=10_000, help="How many times to play it.")] = RUNS,
    as_json: AsJson = False,
) -> None:
    """Play the queued turn with other dice, and print each regent's range of outcomes."""
    game = read_game(campaign)
    outlooks, done = forecast(game, runs)
    if as_json:
        regents = [
            {
                "regent": regent,
                "treasury": {
                    id: dict(zip(s._fields, map(plain, s), strict=True)) for id, s in treasury.items()
                },
                "unpaid_risk": risk,
            }
            for regent, (treasury, risk) in outlooks.items()
        ]
        print_json({"runs": done, "regents": regents})
        return
    for regent, (treasury, risk) in outlooks.items():
        ranges = (
            f"{plain(s.low)} to " * (s.low < s.high) + game.money({id: s.high})
            for id, s in treasury.items()
            if s.high
        )
        print(f"{game.regent_name(regent)}: {', '.join(ranges) or 'nothing'}; unpaid troops {risk:.0%}")
