"""Writing a map, tables or the whole campaign to a file whose extension says which."""

from pathlib import Path

from demesne.campaign.founding import to_atlas
from demesne.engine import Game
from demesne.formats.maps import write_geojson
from demesne.model import Refusal
from demesne.model.names import listed
from demesne.qt_libraries import require_qt
from demesne.render.modes import find_mode
from demesne.store import CampaignFolder
from demesne.store.archives import ARCHIVE_SUFFIXES, pack_campaign
from demesne.store.atomic import write_atomically

EXPORTS = {
    "png": "Map picture",
    "svg": "Map drawing",
    "pdf": "Map to print",
    "geojson": "Map to reuse",
    "xlsx": "Workbook of tables",
    "demesne": "Whole campaign, to open by double-click",
    "zip": "Whole campaign as a zip",
}


def export_file(
    game: Game,
    folder: Path,
    target: Path,
    mode: str = "political",
    width: int = 2400,
    regent: int | None = None,
) -> None:
    format = target.suffix.lower().removeprefix(".")
    if format not in EXPORTS:
        raise Refusal(f"{target.name} must end in {listed((f'.{known}' for known in EXPORTS), 'or')}.")
    if format == "geojson":
        content = write_geojson(to_atlas(game))
    elif target.suffix.lower() in ARCHIVE_SUFFIXES:
        content = pack_campaign(CampaignFolder(folder))
    elif format == "xlsx":
        from demesne.formats.tables import write_workbook

        content = write_workbook(game)
    else:
        require_qt(window=False)
        from demesne.render.ground import require_background
        from demesne.render.pictures import draw_picture

        require_background(game.world)
        content = draw_picture(game, find_mode(game, mode), format, width, regent)
    save_file(target, content)


def save_file(target: Path, content: bytes) -> None:
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(target, content)
    except OSError as error:
        raise Refusal(f"{target} cannot be written: {error.strerror}.") from error
