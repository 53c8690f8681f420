import pytest

from table import Table


@pytest.fixture
def table():
    """Duke rules Alder (level 6), where Wirt has a guild of 3 and Bensien one of 2."""
    table = Table("d20")
    table.province("Alder", level=6, ruler="Duke")
    table.hold("Wirt", "guild", "Alder", 3)
    table.hold("Bensien", "guild", "Alder", 2)
    for name in ("Wirt", "Bensien", "Duke"):
        table.regent(name, court=4)
    return table


@pytest.fixture
def terms(table):
    """An order's whole price in gold and in regency, and what its d20 must reach."""

    def terms(regent, text):
        quote = table.quote(regent, text)
        assert quote.ok, quote.refusals
        return quote.price.get("gold", 0), quote.price.get("regency", 0), quote.check and quote.check.target

    return terms
