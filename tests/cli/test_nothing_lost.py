"""No command costs the GM a file or some work."""

import pytest


@pytest.fixture(autouse=True)
def game(start):
    start()


def labels(demesne):
    return [line.split("  ")[-1] for line in demesne("backups", "game").out.splitlines()]


def test_replacing_orders_lists_them_and_keeps_a_backup(demesne, order, state):
    order("Regent: Duke", "Rule law in Alder")
    (first,) = state()["orders"]
    lines = "Regent: Duke", "Rule province Birch"
    assert (
        f"Would drop an order of Duke: {first['text']}"
        in order(*lines, options=("--replace", "--dry-run")).err
    )
    assert f"Dropped an order of Duke: {first['text']}" in order(*lines, options=("--replace",)).err
    assert labels(demesne)[0] == "before replacing orders"
    demesne("backups", "game", "--restore", 1)
    assert state()["orders"] == [first]
