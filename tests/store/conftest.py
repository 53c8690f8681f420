import pytest

from demesne.campaign import Campaign
from table import Table


@pytest.fixture
def folder(tmp_path):
    """A saved campaign with an order waiting, under a name in another script."""
    table = Table()
    table.province("Alder", ruler="Wirt", level=6)
    table.hold("Wirt", "law", "Alder", 2)
    table.unit("Wirt", "infantry", "Alder")
    table.order("Wirt", "Rule law in Alder")
    Campaign.create(tmp_path / "Кампания 王国", table.game).close()
    return tmp_path / "Кампания 王国"
