import pytest

from demesne.campaign.reporting import write_reports
from demesne.reports import readership
from table import Table


@pytest.fixture
def table():
    table = Table()
    table.province("Alder", ruler="Wirt")
    table.province("Birch", ruler="Bensien")
    table.hold("Wirt", "law", "Alder", 2)
    table.hold("Bensien", "guild", "Alder", 1)
    table.unit("Wirt", "infantry", "Alder")
    return table


@pytest.fixture
def publish(tmp_path_factory, monkeypatch):
    """Writes a game's reports, and returns each file's content by its path within the folder."""
    monkeypatch.setattr(readership, "FEW_REPORTS", 0)  # Only players get their full quotes, which is quicker.

    def publish(game, *extras, only=None):
        folder = tmp_path_factory.mktemp("reports")
        write_reports(game, folder, extras, only)
        files = (path for path in folder.rglob("*") if path.is_file())
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}

    return publish
