"""Commands that read a campaign or the rules, and change nothing."""

from pathlib import Path
from typing import Annotated, Any

import typer

from demesne.campaign import read_game
from demesne.campaign.checking import map_findings, rule_warnings
from demesne.campaign.side_files import drop_unreadable, read_side_files
from demesne.cli.application import AsJson, CampaignPath, amounts_json, app, print_json, warn
from demesne.engine import Game, Ongoing
from demesne.engine.fog import known_game
from demesne.engine.naming import find
from demesne.engine.wording import write_order
from demesne.model import Entity, Province, Regent
from demesne.model.names import counted, listed
from demesne.rules import RULESET_IDS, load_ruleset
from demesne.store.layout import conflicted_copies


@app.command("show")
def show(
    campaign: CampaignPath,
    viewer: Annotated[str | None, typer.Option("--as", metavar="REGENT", help="Only what they know.")] = None,
    as_json: AsJson = False,
) -> None:
    """Print the state of the campaign."""
    game = read_game(campaign)
    regent = None if viewer is None else find(game.world, "regents", viewer)
    game = game if regent is None else known_game(game, regent)
    if as_json:
        print_json(_state_json(game, regent))
        return
    world = game.world
    date = game.ruleset.calendar(game.turn)
    print(f"{world.settings.name}: turn {game.turn} ({date}), {game.ruleset.name} rules")
    print(f"{counted(len(world.provinces), 'province')}, {counted(len(world.regents), 'regent')}")
    for one in world.regents:
        print(f"\n{one.name}" + (f": {game.money(one.treasury)}" if regent in (None, one.id) else ""))
        sections = {
            "Rules": [f"{p.name} ({p.level})" for p in world.provinces.by("ruler", one.id)],
            "Holds": [
                f"{h.type} ({h.shown_level}{', contested' * h.contested}) in {game.province_name(h.province)}"
                for h in world.holdings.by("regent", one.id)
            ],
            "Units": [game.title("units", unit.id) for unit in world.units.by("regent", one.id)],
            "Under way": [effect.describe(game) for effect in Ongoing.all(game, regent=one.id)],
            "Orders": [write_order(game, order) for order in world.orders.by("regent", one.id)],
        }
        for title, items in sections.items():
            if items:
                print(f"  {title}: {'; '.join(items)}")


def _state_json(game: Game, viewer: int | None) -> dict[str, object]:
    world = game.world

    def province_json(province: Province) -> dict[str, Any]:
        names = (
            "name",
            "sea",
            "terrain",
            "level",
            "ruler",
            "occupier",
            "magic",
            "loyalty",
            "prosperity",
            "castle",
            "tax",
        )
        terrain = "sea" if province.sea else province.terrain
        return {**_pick(province, *names), "terrain": terrain, "neighbours": world.neighbours(province.id)}

    def regent_json(regent: Regent) -> dict[str, Any]:
        known = {**_pick(regent, "name", "liege", "capital"), "class": regent.character_class}
        if viewer not in (None, regent.id):
            return {**known, "treasury": None}
        treasury = amounts_json({r.id: game.funds(regent.id, r.id) for r in game.ruleset.resources})
        return {**known, **_pick(regent, "bloodline", "stability", "court", "traits"), "treasury": treasury}

    return {
        "name": world.settings.name,
        "ruleset": game.ruleset.id,
        "turn": game.turn,
        "provinces": [province_json(province) for province in world.provinces],
        "regents": [regent_json(regent) for regent in world.regents],
        "holdings": [
            _pick(holding, "province", "regent", "type", "contested", "secret", "fortified")
            | {"level": holding.known_level}
            for holding in world.holdings
        ],
        "units": [_pick(unit, "regent", "province", "type", "name", "ship") for unit in world.units],
        "lieutenants": [_pick(one, "regent", "name", "province") for one in world.characters],
        "routes": [_pick(route, "regent", "start", "end", "kind") for route in world.routes],
        "borders": [
            {"provinces": [b.low, b.high], "river": b.river or None, "road": b.road, "bridge": b.bridge}
            for b in world.borders
        ],
        "orders": [
            {**_pick(order, "regent", "action", "round", "status"), "text": write_order(game, order)}
            for order in world.orders
        ],
        "effects": [
            {**_pick(world.effects[effect.id], "kind", "regent", "province"), "text": effect.describe(game)}
            for effect in Ongoing.all(game)
        ],
    }


def _pick(entity: Entity, *names: str) -> dict[str, Any]:
    return {name: getattr(entity, name) for name in ("id", *names)}


@app.command("check")
def check(campaign: CampaignPath) -> None:
    """Check that the campaign is intact. Breaches of the game's rules are warnings."""
    game = read_game(campaign)
    read_side_files(game.world)
    warn([*rule_warnings(game), *(finding.text for finding in map_findings(game))])
    copies = listed(f'"{copy.name}"' for copy in conflicted_copies(campaign))
    print(f"{campaign} is intact" + (f", but there is another version of it in {copies}." if copies else "."))


@app.command("export")
def export(
    campaign: CampaignPath,
    file: Annotated[Path, typer.Argument(help="Ending in .png, .svg, .pdf, .geojson, .xlsx or .zip.")],
    mode: Annotated[str, typer.Option(help="The map mode of a picture, such as terrain.")] = "political",
    width: Annotated[int, typer.Option(min=100, max=16_000, help="A picture's width in pixels.")] = 2400,
    viewer: Annotated[
        str | None, typer.Option("--as", metavar="REGENT", help="A map of what they know.")
    ] = None,
    secrets: Annotated[bool, typer.Option("--secrets", help="A picture of all that the GM knows.")] = False,
    without_lost: Annotated[
        bool, typer.Option("--without-lost", help="Leave out closed turns whose files are lost.")
    ] = False,
) -> None:
    """Write the map, the tables or the whole campaign to a file. A picture shows what everyone knows."""
    from demesne.campaign.exporting import PICTURES, Audience, export_file, format_of

    if secrets and viewer is not None:
        raise typer.BadParameter("Give only one of --as and --secrets.")
    game = read_game(campaign)
    audience = Audience(None if viewer is None else find(game.world, "regents", viewer), secrets)
    lost = drop_unreadable(game.world) if without_lost else []
    export_file(game, file, audience, mode, width)
    warn(f"It lacks {name}." for name in lost)
    print(f"Wrote {file}.")
    if format_of(file) in PICTURES:
        print(f"It shows {audience.describe(game)}.")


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
