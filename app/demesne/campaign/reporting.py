"""Writing the reports and notices to a folder."""

import os
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from demesne.engine import Game
from demesne.model.addresses import addresses
from demesne.qt_libraries import require_qt
from demesne.reports.chat import write_chat
from demesne.reports.document import Report
from demesne.reports.editions import gazette, gm_report, regent_report
from demesne.reports.file_names import file_stems
from demesne.reports.happenings import Period
from demesne.reports.mail import write_draft
from demesne.reports.notices import notices
from demesne.reports.page_plates import Draughtsman
from demesne.reports.pages import write_page
from demesne.reports.possessions import domain_of, heartland
from demesne.reports.readership import readership
from demesne.store.outputs import write_output

Extra = Literal["pdf", "txt", "eml"]
"""A form to write beside each page."""

WHOSE_FILES = (
    "public.html is for every player, and each file in the regents folder for that regent alone. "
    "gm.html holds every secret, as does gm.pdf, so never share the whole folder."
)


class Written(NamedTuple):
    regents: int
    warnings: list[str]

    def first_warnings(self, count: int) -> list[str]:
        more = len(self.warnings) - count
        return [*self.warnings[:count], *[f"The same goes for {more} more."] * (more > 0)]


class Batch(NamedTuple):
    """The part of the reports that one process writes."""

    number: int
    of: int


ALL = Batch(0, 1)
_WORTH_A_PROCESS = 15
"""How many reports repay another process for loading the campaign and drawing its map."""
_MOST_PROCESSES = 4


def batches(reports: int) -> list[Batch]:
    count = max(min(os.cpu_count() or 1, reports // _WORTH_A_PROCESS, _MOST_PROCESSES), 1)
    return [Batch(number, count) for number in range(count)]


def write_reports(
    game: Game,
    folder: Path,
    extras: Collection[Extra] = (),
    only: Collection[int] | None = None,
    batch: Batch = ALL,
) -> Written:
    """The gazette, the GM's report, and one for every regent or `only` these.

    The first batch has the gazette and the GM's. Each batch answers for the whole.
    """
    if "pdf" in extras:
        require_qt(window=False)
    period, draughtsman, stems = Period.of(game), Draughtsman(game), file_stems(game.world.regents)
    regents = [id for id in stems if only is None or id in only]
    # Dealt out in order of work, so that the batches end together.
    regents.sort(key=lambda id: (readership(game.world.regents[id], len(stems)), -len(domain_of(game, id))))

    def is_in_batch(index: int, id: int) -> bool:
        """Those who share a region of a large map share a batch, which draws it once."""
        region = draughtsman.regions.number(heartland(game, id))
        return (index if region is None else region) % batch.of == batch.number

    def reports() -> Iterator[tuple[Path, str, Report]]:
        if not batch.number:
            yield folder, "public", gazette(period)
            yield folder, "gm", gm_report(period)
        yield from (
            (folder / "regents", stems[id], regent_report(period, id, len(regents)))
            for index, id in enumerate(regents)
            if is_in_batch(index, id)
        )

    for place, stem, report in reports():
        _save(place, _files(report, stem, draughtsman, extras))
    return Written(len(regents), _unaddressed(game, regents) if "eml" in extras else [])


def write_notices(game: Game, folder: Path) -> Written:
    """Each as text and as a mail draft."""
    stems, written = file_stems(game.world.regents), notices(game)
    for notice in written:
        stem, text = stems[notice.regent], f"{notice.subject}\n\n{notice.text}"
        draft = write_draft(game.world.regents[notice.regent], notice.subject, notice.text)
        _save(folder, {f"{stem}.txt": text.encode(), f"{stem}.eml": draft})
    return Written(len(written), _unaddressed(game, [notice.regent for notice in written]))


def _files(
    report: Report, stem: str, draughtsman: Draughtsman, extras: Collection[Extra]
) -> dict[str, bytes]:
    files = {f"{stem}.html": write_page(report, draughtsman)}
    if "pdf" in extras:
        from demesne.reports.pdf import write_pdf

        files[f"{stem}.pdf"] = write_pdf(report, draughtsman.layout)
    # The GM's report has no form that is meant for sending.
    if "eml" in extras and not report.complete:
        regent = report.game.world.regents.get(report.regent)
        body = f"{write_chat(report)}\nThe full report is attached. Open it in a web browser.\n"
        files[f"{stem}.eml"] = write_draft(regent, report.subject, body, dict(files))
    if "txt" in extras and not report.complete:
        files[f"{stem}.txt"] = write_chat(report).encode()
    return files


def _save(folder: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        write_output(folder / name, content, durable=False)


def _unaddressed(game: Game, regents: list[int]) -> list[str]:
    players = (regent for id in regents if (regent := game.world.regents[id]).player or regent.email)
    return [
        f"{one.name} has no valid email address, so the draft has none."
        for one in players
        if not addresses(one)
    ]
