import pytest

from demesne.engine.wording import write_order
from demesne.formats.order_line import read_order
from demesne.rules import RULESET_IDS, load_ruleset
from table import Table

EXAMPLES = [(id, action) for id in RULESET_IDS for action in load_ruleset(id).actions]


@pytest.mark.parametrize(
    ("ruleset", "action"), EXAMPLES, ids=[f"{id}-{action.id}" for id, action in EXAMPLES]
)
def test_each_example_reads_as_its_action_and_survives_being_written_out(ruleset, action):
    table = Table(ruleset)
    for _ in range(5):
        table.world.put(table.world.units.kind(regent=1, province=1, type="infantry"))
    table.world.put(table.world.characters.kind(regent=1, name="Dan"))
    table.world.put(table.world.routes.kind(regent=1, start=1, end=3))
    order = read_order(table.game, 1, action.example)
    assert order.action == action.id
    assert read_order(table.game, 1, write_order(table.game, order)) == order
