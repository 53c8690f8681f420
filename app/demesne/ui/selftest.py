"""A run through everything that a build could have left out: plugins, data files and lazy imports."""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtGui import QImageReader
from PySide6.QtWidgets import QApplication

from demesne.campaign import Campaign, read_game
from demesne.campaign.exporting import EXPORTS, export_file
from demesne.campaign.ordering import queue_written
from demesne.campaign.reporting import write_reports
from demesne.campaign.samples import Sample, samples
from demesne.content import shipped
from demesne.engine.stewards import propose
from demesne.formats.maps import read_map
from demesne.formats.tables import import_files
from demesne.geo.hexes import hex_grid
from demesne.model import Refusal
from demesne.render.handout import Handout
from demesne.rules import RULESET_IDS
from demesne.ui.desk import Desk
from demesne.ui.jobs import Job
from demesne.ui.launch import prepare_application
from demesne.ui.window import CampaignWindow

_JOB_SECONDS = 90


def run_selftest(tell: Callable[[str], None]) -> None:
    """Raises at the first failure. It touches no campaign or preference of the user's."""
    application = prepare_application()
    formats = {bytes(name.data()) for name in QImageReader.supportedImageFormats()}
    _require(
        {b"png", b"jpeg", b"svg"} <= formats and not application.windowIcon().pixmap(16).isNull(), "pictures"
    )
    _require((shipped("docs") / "first-turn.md").is_file() and len(samples()) >= len(RULESET_IDS), "content")
    for path in sorted(shipped("assets").glob("selftest/*")):
        _require(len(read_map(path)[0].regions) == 2, path.name)
        tell(f"Read {path.name}")
    with tempfile.TemporaryDirectory() as scratch:
        for ruleset in RULESET_IDS:
            _play(Path(scratch, ruleset), ruleset, exports=ruleset == RULESET_IDS[0])
            tell(f"Played a turn of {ruleset} in the window, and wrote its reports")
    _work_in_background(application)
    tell("Worked in the background")


def _play(folder: Path, ruleset: str, exports: bool) -> None:
    game = Sample("Self-test", ruleset, "four-crowns.geojson", seed=1, story=(), opening="").build()
    with Campaign.create(folder / "campaign", game) as campaign:
        window = CampaignWindow(campaign, Desk())
        window.show()
        orders = [f"Regent: {game.regent_name(1)}", *(proposal.text for proposal in propose(game, 1))]
        with campaign.edit("Orders"):
            _require(any(line.quote.ok for line in queue_written(game, "\n".join(orders))), "orders")
        campaign.resolve(accept_proposals=True)
        QApplication.processEvents()
        _require(not window.grab().isNull(), "the window")
        campaign.flush()
        _require(read_game(campaign.folder.path).turn == 2, "the saved turn")
        write_reports(game, folder / "reports", ("pdf", "txt", "eml") if exports else (), only=[1])
        for suffix in EXPORTS if exports else ():
            export_file(game, folder / f"export.{suffix}", handout=Handout(width=600))
        if exports:
            (folder / "regents.csv").write_text("regent;gold\nÆlfric;2,5\n", "cp1252")
            with campaign.edit("Import"):
                import_files(game, [folder / "export.xlsx", folder / "regents.csv"])
        window.hide()


def _work_in_background(application: QApplication) -> None:
    job, results, deadline = Job(application), list[object](), time.monotonic() + _JOB_SECONDS
    job.finished.connect(results.append)
    job.start(hex_grid, 2, 2)
    while job.is_running and time.monotonic() < deadline:
        application.processEvents()
        time.sleep(0.02)
    _require(bool(results), "a background job")


def _require(holds: bool, what: str) -> None:
    if not holds:
        raise Refusal(f"The self-test failed on {what}.")
