import pytest

from table import Table


@pytest.fixture
def bare():
    """Nothing is ruled or held, and no event is rolled unless a test scripts one."""
    return Table("gold")


@pytest.fixture
def rivals(bare):
    """The two thieves of the rules' example, in Duke's province."""
    bare.province("Alder", level=6, ruler="Duke")
    bare.hold("Wirt", "guild", "Alder", 3)
    bare.hold("Bensien", "guild", "Alder", 2)
    return bare


@pytest.fixture
def effects():
    def described(table, kind):
        rows = table.world.effects.by("kind", kind)
        return [table.game.title("effects", row.id) for row in rows]

    return described
