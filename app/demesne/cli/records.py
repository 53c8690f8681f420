"""Commands that read a campaign or the rules, and change nothing."""

from pathlib import Path
from typing import Annotated

import typer

from demesne.campaign import read_game
from demesne.campaign.checking import map_findings, rule_warnings
from demesne.campaign.side_files import drop_unreadable, read_side_files
from demesne.cli.application import AsJson, CampaignPath, app, print_json, warn
from demesne.cli.state import state_json
from demesne.engine import ActiveEffect, View
from demesne.engine.naming import find
from demesne.engine.records import shown_level
from demesne.engine.wording import write_order
from demesne.model.names import counted, listed
from demesne.rules import RULESET_IDS, load_ruleset
from demesne.store.last_save import overtaken_saves
from demesne.store.layout import conflicted_copies


@app.command("show")
def show(
    campaign: CampaignPath,
    viewer: Annotated[str | None, typer.Option("--as", metavar="REGENT", help="Only what they know.")] = None,
    as_json: AsJson = False,
) -> None:
    """Print the state of the campaign."""
    whole = read_game(campaign)
    regent = None if viewer is None else find(whole.world, "regents", viewer)
    if as_json:
        print_json(state_json(whole, regent))
        return
    game = whole if regent is None else View(whole, regent)
    world = game.world
    date = game.ruleset.calendar(game.turn)
    print(f"{world.settings.name}: turn {game.turn} ({date}), {game.ruleset.name} rules")
    print(f"{counted(len(world.provinces), 'province')}, {counted(len(world.regents), 'regent')}")
    for one in world.regents:
        print(
            f"\n{one.name}{' (dead)' * bool(one.traits.get('dead'))}"
            + (f": {game.money(one.treasury)}" if regent in (None, one.id) else "")
        )
        sections = {
            "Rules": [f"{p.name} ({p.level})" for p in world.provinces.by("ruler", one.id)],
            "Holds": [
                f"{h.type} ({shown_level(game, h)}{', contested' * h.contested}{', secret' * h.secret}) "
                f"in {game.province_name(h.province)}"
                for h in world.holdings.by("regent", one.id)
            ],
            "Units": [
                game.title("units", unit.id) + ", unpaid" * unit.unpaid
                for unit in world.units.by("regent", one.id)
            ],
            "Under way": [effect.describe(game) for effect in ActiveEffect.all(game, regent=one.id)],
            "Orders": [write_order(game, order) for order in world.orders.by("regent", one.id)],
        }
        for title, items in sections.items():
            if items:
                print(f"  {title}: {'; '.join(items)}")


@app.command("check")
def check(campaign: CampaignPath) -> None:
    """Check that the campaign is intact. Breaches of the game's rules are warnings."""
    game = read_game(campaign)
    read_side_files(game.world)
    warn([*rule_warnings(game), *(finding.text for finding in map_findings(game))])
    copies = listed(f'"{copy.name}"' for copy in conflicted_copies(campaign))
    doubts = [f"there is another version of it in {copies}"] * bool(copies)
    doubts += ["it is older than what was last saved here"] * bool(overtaken_saves(campaign))
    print(f"{campaign} is intact" + (f", but {listed(doubts)}." if doubts else "."))


@app.command("export")
def export(
    campaign: CampaignPath,
    file: Annotated[
        Path, typer.Argument(help="Ending in .png, .svg, .pdf, .geojson, .xlsx, .zip or .demesne.")
    ],
    mode: Annotated[str, typer.Option(help="The map mode of a picture, such as terrain.")] = "political",
    width: Annotated[int, typer.Option(min=100, max=16_000, help="A picture's width in pixels.")] = 2400,
    style: Annotated[str, typer.Option(help="A picture's style: atlas, plain or print.")] = "atlas",
    viewer: Annotated[
        str | None, typer.Option("--as", metavar="REGENT", help="A map of what they know.")
    ] = None,
    secrets: Annotated[bool, typer.Option("--secrets", help="A picture of all that the GM knows.")] = False,
    without_lost: Annotated[
        bool, typer.Option("--without-lost", help="Leave out closed turns whose files are lost.")
    ] = False,
) -> None:
    """Write the map, the tables or the whole campaign to a file. A picture shows what everyone knows."""
    from demesne.campaign.exporting import Audience, describe_export, export_file
    from demesne.render.handout import Handout

    if secrets and viewer is not None:
        raise typer.BadParameter("Give only one of --as and --secrets.")
    game = read_game(campaign)
    audience = Audience(None if viewer is None else find(game.world, "regents", viewer), secrets)
    lost = drop_unreadable(game.world) if without_lost else []
    warn(export_file(game, file, audience, Handout(mode, style, width=width)))
    warn(f"It lacks {name}." for name in lost)
    print(f"Wrote {file}.")
    print(describe_export(game, file, audience))


@app.command("rules")
def rules(id: Annotated[str | None, typer.Argument(metavar="[ID]")] = None, as_json: AsJson = False) -> None:
    """List the rulesets, or one's actions."""
    if id is None:
        rulesets = [load_ruleset(id) for id in RULESET_IDS]
        if as_json:
            print_json([{"id": r.id, "name": r.name, "summary": r.summary} for r in rulesets])
        else:
            print("\n".join(f"{ruleset.id:9}{ruleset.summary}" for ruleset in rulesets))
        return
    ruleset = load_ruleset(id)
    if as_json:
        actions = [
            {name: getattr(a, name) for name in ("id", "name", "example", "help", "kind")}
            for a in ruleset.actions
        ]
        print_json({"id": ruleset.id, "name": ruleset.name, "actions": actions})
    else:
        print("\n".join(f"{a.name} ({a.kind})\n  {a.help}\n  Example: {a.example}" for a in ruleset.actions))
