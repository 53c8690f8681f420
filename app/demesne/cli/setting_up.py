"""Commands that start a campaign and move things in and out of it."""

import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from demesne.campaign import Campaign, read_game
from demesne.campaign.founding import found, random_seed
from demesne.campaign.map_editing import replace_map
from demesne.campaign.side_files import name_side_files
from demesne.cli.application import CampaignPath, Encoding, app, warn, with_wildcards
from demesne.cli.starting import check_installation, open_window
from demesne.formats.maps import MapOptions, read_map
from demesne.formats.tables import import_files
from demesne.formats.tables.report import changed_treasuries, describe
from demesne.geo.atlas import Routine, provinces_and_seas
from demesne.geo.generate import generate_world
from demesne.geo.generate.recipe import CLIMATES, SHAPES, Recipe
from demesne.geo.hexes import hex_grid
from demesne.geo.naming import name_styles
from demesne.geo.seas import fill_with_seas
from demesne.model.names import counted
from demesne.rules import RULESET_IDS, load_ruleset
from demesne.store import CampaignFolder
from demesne.store.archives import unpack_campaign
from demesne.store.backups import BEFORE_IMPORT, list_backups, list_copies, restore

NameField = Annotated[str | None, typer.Option(metavar="KEY", help="The property that names a province.")]
Groups = Annotated[
    list[str] | None,
    typer.Option("--group", metavar="NAME", help="A group or layer of provinces. Repeat it for more."),
]
Names = Annotated[Path | None, typer.Option(help="A picture's colour table.")]
Tolerance = Annotated[
    float | None, typer.Option(min=0, max=1, help="The widest gap to weld, as a share of a province's width.")
]
AddSeas = Annotated[bool, typer.Option("--add-seas", help="Fill the water around the land with named seas.")]


@app.command("open")
def open_campaign(
    campaign: Annotated[Path | None, typer.Argument(help="A campaign's folder or zip.")] = None,
) -> None:
    """Open the window."""
    open_window(campaign)


@app.command("selftest")
def selftest() -> None:
    """Check that this installation can read, play, draw and write everything."""
    check_installation()


@app.command("new")
def new(
    campaign: CampaignPath,
    rules: Annotated[str, typer.Option(metavar="ID", help=f"One of {', '.join(RULESET_IDS)}.")],
    map_file: Annotated[Path | None, typer.Option("--map", help="A map to import.")] = None,
    generate: Annotated[int | None, typer.Option(metavar="N", help="Invent a world of N provinces.")] = None,
    shape: Annotated[str, typer.Option(help=f"Of an invented world: {', '.join(SHAPES)}.")] = "continent",
    climate: Annotated[str, typer.Option(help=f"{', '.join(CLIMATES).capitalize()}.")] = "temperate",
    realms: Annotated[int | None, typer.Option(metavar="N", help="How many realms it has.")] = None,
    name_style: Annotated[str, typer.Option(help=f"{', '.join(name_styles()).capitalize()}.")] = "invented",
    on_hexes: Annotated[
        bool | None,
        typer.Option("--on-hexes/--no-hexes", help="Invent it in hexes. By default, as the rules prefer."),
    ] = None,
    hexes: Annotated[str | None, typer.Option(metavar="COLSxROWS", help="A grid of hexes.")] = None,
    pointy: Annotated[bool, typer.Option("--pointy", help="Stand the hexes on a corner.")] = False,
    seed: Annotated[
        int | None, typer.Option(min=-(2**62), max=2**62, help="Decides the world and the dice.")
    ] = None,
    name_field: NameField = None,
    groups: Groups = None,
    names: Names = None,
    tolerance: Tolerance = None,
    add_seas: AddSeas = False,
) -> None:
    """Start a campaign. It never overwrites one."""
    if [map_file, generate, hexes].count(None) != 2:
        raise typer.BadParameter("Give exactly one of --map, --generate and --hexes.")
    if groups and map_file is None:
        raise typer.BadParameter("It goes with --map.", param_hint="--group")
    prefers_hexes = load_ruleset(rules).on_hexes
    CampaignFolder(campaign).require_vacant()
    seed = random_seed() if seed is None else seed
    if map_file is not None:
        atlas, _ = read_map(map_file, _map_options(name_field, groups, names, tolerance, add_seas))
    elif generate is not None:
        atlas = generate_world(
            generate,
            seed,
            Recipe(
                shape.lower(),
                climate.lower(),
                realms,
                name_style.lower(),
                prefers_hexes if on_hexes is None else on_hexes,
            ),
        )
    elif size := re.fullmatch(r"(\d{1,9})\s*[x×]\s*(\d{1,9})", hexes or "", re.IGNORECASE):
        atlas = hex_grid(int(size[1]), int(size[2]), pointy)
    else:
        raise typer.BadParameter("Write columns and rows as in 20x15.", param_hint="--hexes")
    if add_seas and map_file is None:
        fill_with_seas(atlas)
    game, notes = found(campaign.absolute().name, rules, seed, atlas, populated=generate is not None)
    Campaign.create(campaign, game).close()
    _tell(notes)
    print(f"Started {campaign} with {provinces_and_seas(province.sea for province in game.world.provinces)}.")


def _tell(notes: list[str]) -> None:
    for note in notes:
        if isinstance(note, Routine):
            print(f"note: {note}", file=sys.stderr)
        else:
            warn([note])


def _map_options(
    name_field: str | None,
    groups: list[str] | None,
    names: Path | None,
    tolerance: float | None,
    add_seas: bool,
) -> MapOptions:
    return MapOptions(
        {"name": name_field} if name_field else {},
        tuple(groups) if groups else None,
        names,
        tolerance,
        add_seas,
    )


@app.command("import")
def import_tables(
    campaign: CampaignPath,
    tables: Annotated[
        list[Path],
        typer.Argument(metavar="TABLE...", help="CSV files or workbooks.", callback=with_wildcards),
    ],
    column: Annotated[
        list[str] | None, typer.Option(metavar="FIELD=HEADER", help="Read a field from this column.")
    ] = None,
    encoding: Encoding = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="List the changes and make none.")] = False,
) -> None:
    """Add to or update the campaign from tables."""
    if any("=" not in pair for pair in column or ()):
        raise typer.BadParameter("Write it as in level=Population.", param_hint="--column")
    columns = {field: header for field, _, header in (pair.partition("=") for pair in column or ())}
    if dry_run:
        game = read_game(campaign)
        report = import_files(game, tables, columns, encoding)
        changes = (
            " ".join(cells[:2]).capitalize() + "".join(f": {c}" for c in cells[2:])
            for cells in describe(game, report.changes)
        )
        details = [*changes, "This was a dry run: the campaign is as it was."]
    else:
        with Campaign.open(campaign) as opened, opened.edit("Import tables", BEFORE_IMPORT) as game:
            report = import_files(game, tables, columns, encoding)
        details = changed_treasuries(game, report.changes)
    warn(report.warnings)
    print(report.summary, *report.assumed_lines(), *details, sep="\n")


@app.command("remap")
def remap(
    campaign: CampaignPath,
    map_file: Annotated[Path, typer.Argument(metavar="MAP", help="The changed map.")],
    name_field: NameField = None,
    groups: Groups = None,
    names: Names = None,
    tolerance: Tolerance = None,
    add_seas: AddSeas = False,
) -> None:
    """Take new outlines from a map, keeping everything in the provinces whose names match."""
    atlas, _ = read_map(map_file, _map_options(name_field, groups, names, tolerance, add_seas))
    with Campaign.open(campaign) as opened:
        opened.back_up("before a new map")
        with opened.edit("Import a map") as game:
            summary, *notes = replace_map(game, atlas)
    _tell(notes)
    print(summary)


@app.command("unpack")
def unpack(archive: Annotated[Path, typer.Argument(help="An exported zip.")], campaign: CampaignPath) -> None:
    """Make a campaign's folder from an exported zip."""
    folder = CampaignFolder(campaign)
    if lost := name_side_files(unpack_campaign(archive, folder), folder.side_files.lost):
        warn([f"{archive.name} lacks {lost}."])
    print(f"Unpacked into {campaign}.")


@app.command("backups")
def backups(
    campaign: CampaignPath,
    number: Annotated[
        int | None, typer.Option("--restore", min=1, metavar="N", help="Go back to backup N.")
    ] = None,
) -> None:
    """List the backups, newest first, and any conflicted copies, or restore one."""
    folder = CampaignFolder(campaign)
    folder.require_campaign()
    found = [*list_backups(folder), *list_copies(folder)]
    if number is None:
        for index, backup in enumerate(found, 1):
            print(f"{index:3}  {backup.taken:%Y-%m-%d %H:%M}  {backup.label}")
        if not found:
            # On standard output it would pass for a backup.
            print(f"{campaign} has no backups. One is taken before each turn and import.", file=sys.stderr)
    elif number > len(found):
        raise typer.BadParameter(f"The campaign has {counted(len(found), 'backup')}.", param_hint="--restore")
    else:
        if lost := name_side_files(restore(folder, found[number - 1]), folder.side_files.lost):
            warn([f"That backup lacks {lost}."])
        print(f"Restored the campaign as it was {found[number - 1].label}.")
