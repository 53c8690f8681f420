from pathlib import Path

import pytest

from drawings import six, square, svg


def test_a_map_is_named_by_the_property_asked_for(demesne, write_map, state):
    result = demesne("new", "game", "--rules", "d20", "--map", write_map(key="nom"), "--name-field", "nom")
    assert result.status == 0
    assert [province["name"] for province in state()["provinces"]] == ["Alder", "Birch", "Cedar", "Dale"]


def test_a_drawings_groups_can_be_chosen(demesne, state, tmp_path):
    isles = square(400, 'id="Holm"') + square(600, 'id="Skerry"')
    (tmp_path / "m.svg").write_text(svg(f'<g id="Shires">{six()}</g><g id="Isles">{isles}</g>'))
    new = "new", "game", "--rules", "d20", "--map", "m.svg", "--group"
    refused = demesne(*new, "Towns")
    assert refused.status == 1
    assert "“Shires” (6) and “Isles” (2)" in refused.err
    assert "2 of its 2 provinces have no neighbour" in demesne(*new, "isles").err
    assert demesne("remap", "game", "m.svg", "--group", "Isles", "--group", "Shires").status == 0
    assert len(state()["provinces"]) == 8


def test_seas_are_counted_apart_and_a_routine_note_is_no_warning(demesne, write_map):
    shapes = write_map({"Alder": (0, 0), "Birch": (1, 0), "Grey Sea": (2, 0)})
    Path(shapes).write_text(Path(shapes).read_text().replace('"name"', '"county"'))
    started = demesne("new", "game", "--rules", "d20", "--map", shapes)
    assert started.out == "Started game with 2 provinces and 1 sea zone.\n"
    assert [line.split(":")[0] for line in started.err.splitlines() if "Took the names" in line] == ["note"]


def test_hexes_come_bare_and_a_generated_world_populated(demesne, state):
    demesne("new", "game", "--rules", "kingdom", "--hexes", "3x2")
    assert (len(state()["provinces"]), state()["regents"]) == (6, [])
    demesne("new", "world", "--rules", "classic", "--generate", 10, "--seed", 1)
    assert state(folder="world")["holdings"]


def test_a_column_can_be_named(start, demesne, state, tmp_path):
    start()
    (tmp_path / "census.csv").write_text("province,Souls\nAlder,7\n")
    assert demesne("import", "game", "census.csv", "--column", "level=Souls").status == 0
    assert state()["provinces"][0]["level"] == 7


def test_a_new_map_keeps_the_provinces_that_it_names(start, demesne, write_map, state):
    start()
    in_a_row = {name: (x, 0) for x, name in enumerate(("Alder", "Birch", "Cedar", "Dale"))}
    assert demesne("remap", "game", write_map(in_a_row)).status == 0
    alder, birch, *_ = state()["provinces"]
    assert (alder["level"], alder["neighbours"]) == (6, [birch["id"]])


@pytest.mark.parametrize(
    ("command", "status", "cause"),
    [
        ("new game --rules classic --hexes 2x2", 1, "already exists"),
        ("new other --rules chess --hexes 2x2", 1, 'no ruleset "chess"'),
        ("new other --rules classic", 2, "exactly one of"),
        ("new other --rules classic --hexes many", 2, "20x15"),
        ("import game missing.csv", 1, "missing.csv"),
        ("import game regents.csv --column gold", 2, "--column"),
        ("orders game missing.txt --json", 1, "missing.txt"),
        ("route game Alder Atlantis --json", 1, '"Atlantis"'),
        ("resolve game --ruling 1", 1, "not waiting"),
        ("show game --as Nemo --json", 1, '"Nemo"'),
        ("show other", 1, "not a campaign"),
        ("export game map.txt", 1, "must end in"),
        ("backups game --restore 9", 2, "2 backups"),
        ("conquer game", 2, "No such command"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(start, demesne, state, command, status, cause):
    start()
    before = state()
    result = demesne(*command.split())
    assert (result.status, result.out) == (status, "")
    assert cause in result.err
    assert state() == before
