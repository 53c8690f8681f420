"""Writing a map, tables or the whole campaign to a file whose extension says which."""

from pathlib import Path
from typing import NamedTuple

from demesne.campaign.founding import to_atlas
from demesne.campaign.side_files import read_side_files
from demesne.engine import Game, View
from demesne.model import Refusal
from demesne.model.names import listed
from demesne.qt_libraries import require_qt
from demesne.render.background import require_background
from demesne.render.handout import Handout, Page
from demesne.render.layout import Layout
from demesne.render.modes import find_mode
from demesne.render.scene import Scene
from demesne.render.style import load_style
from demesne.store.archives import ARCHIVE_SUFFIXES, pack_campaign
from demesne.store.errors import Damaged, Unreadable
from demesne.store.layout import require_outside_campaigns
from demesne.store.outputs import write_output

EXPORTS = {
    "png": "Map picture",
    "svg": "Map drawing",
    "pdf": "Map to print",
    "geojson": "Map to reuse",
    "xlsx": "Workbook of tables",
    "demesne": "Whole campaign, to open by double-click",
    "zip": "Whole campaign as a zip",
}
PICTURES = ("png", "svg", "pdf")
_PLAINEST = Handout()


class Audience(NamedTuple):
    """Whom a file is for. Unless it says otherwise, a picture is for everyone and the rest for the GM."""

    regent: int | None = None
    secrets: bool = False

    def describe(self, game: Game) -> str:
        if self.secrets:
            return "everything, secrets included"
        return f"what {game.regent_name(self.regent) if self.regent else 'everyone'} knows"


PUBLIC = Audience()


def format_of(target: Path) -> str:
    return target.suffix.lower().removeprefix(".")


def export_file(
    game: Game,
    target: Path,
    audience: Audience = PUBLIC,
    handout: Handout = _PLAINEST,
    subject: int | None = None,
) -> list[str]:
    """`game` is the GM's. `subject` is the regent whom the map mode is about. It returns warnings."""
    require_outside_campaigns(target)
    if (format := format_of(target)) not in EXPORTS:
        raise Refusal(f"{target.name} must end in {listed((f'.{known}' for known in EXPORTS), 'or')}.")
    if format in PICTURES:
        content = _picture(lay_out(game, audience, handout, subject), handout, format)
    elif format == "geojson":
        from demesne.formats.maps import write_geojson

        content = write_geojson(to_atlas(View(game, audience.regent) if audience.regent else game))
    elif audience.regent:
        raise Refusal(
            f"{target.name} would hold every secret, so it cannot be written as "
            f"{game.regent_name(audience.regent)} sees it. Only a map can."
        )
    elif f".{format}" in ARCHIVE_SUFFIXES:
        content = _archive(game)
    else:
        from demesne.formats.tables import write_workbook

        content = write_workbook(game)
    return write_output(target, content)


def describe_export(game: Game, target: Path, audience: Audience) -> str:
    """Whose eyes the file is fit for."""
    if format_of(target) in PICTURES or (format_of(target) == "geojson" and audience.regent):
        return f"It shows {audience.describe(game)}."
    return "It is your own copy, secrets included: do not give it to players."


def lay_out(
    game: Game, audience: Audience, handout: Handout, subject: int | None = None, layout: Layout | None = None
) -> Page:
    shown = game if audience.secrets else View(game, audience.regent)
    require_background(shown.world)
    subject = audience.regent or subject
    colouring = find_mode(shown, handout.mode).colour(shown, subject, game)
    (layout := layout or Layout(shown.world)).follow(shown.world)
    style = load_style(handout.style, switched=handout.switched)
    return Page(Scene(shown, layout, colouring, style, subject), handout)


def _picture(page: Page, handout: Handout, format: str) -> bytes:
    if format == "svg":
        from demesne.render.svg import write_svg

        return write_svg(page, handout)
    require_qt(window=False)
    from demesne.render.qt.pictures import write_pdf, write_png

    return (write_png if format == "png" else write_pdf)(page, handout)


def _archive(game: Game) -> bytes:
    try:
        read_side_files(game.world)
    except Unreadable as fault:
        raise Refusal(f"Nothing has been exported, because {fault}") from fault
    except Damaged as fault:
        raise Damaged(
            f"{fault} Nothing has been exported. "
            "File > Save elsewhere, or export --without-lost, makes a copy of the rest."
        ) from fault
    return pack_campaign(game.world)
