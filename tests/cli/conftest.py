"""The command line, run in this process on a campaign made from files.

Alder (6, plains)   Birch (3, hills)
Cedar (4, forest)   Dale (2, mountains)

Duke rules all but Dale, which is Baron's. A river parts Alder from Birch, and a road joins it to Cedar.
"""

import json
from typing import NamedTuple

import pytest
import shapely

from demesne.cli import main

CORNERS = {"Alder": (0, 1), "Birch": (1, 1), "Cedar": (0, 0), "Dale": (1, 0)}
TABLES = {
    "provinces": """province,level,terrain,ruler
        Alder,6,plains,Duke
        Birch,3,hills,Duke
        Cedar,4,forest,Duke
        Dale,2,mountains,Baron""",
    "regents": """regent,class,gold,regency,bloodline
        Duke,fighter,50,20,30
        Wirt,thief,50,20,4
        Bensien,thief,50,20,30""",
    "holdings": """province,regent,type,level,secret
        Alder,Duke,law,3,
        Alder,Wirt,guild,3,
        Alder,Bensien,guild,2,
        Cedar,Wirt,guild,2,
        Birch,Bensien,temple,1,yes""",
    "units": """regent,province,type,number
        Duke,Alder,infantry,3""",
    "borders": """province,neighbour,river,road
        Alder,Birch,yes,
        Alder,Cedar,,yes""",
}


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def demesne(capsys, tmp_path, monkeypatch):
    """Runs a command in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        with pytest.raises(SystemExit) as exit:
            main([str(argument) for argument in arguments])
        return Result(exit.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def write_map(tmp_path):
    def write(corners=CORNERS, key="name"):
        features = [
            {
                "type": "Feature",
                "properties": {key: name},
                "geometry": shapely.box(x, y, x + 1, y + 1).__geo_interface__,
            }
            for name, (x, y) in corners.items()
        ]
        (tmp_path / "map.geojson").write_text(json.dumps({"type": "FeatureCollection", "features": features}))
        return "map.geojson"

    return write


@pytest.fixture
def start(demesne, write_map, tmp_path):
    def start(rules="classic", seed=1, folder="game"):
        names = ["provinces"] if rules == "kingdom" else TABLES
        for name in names:
            (tmp_path / f"{name}.csv").write_text("\n".join(map(str.strip, TABLES[name].splitlines())))
        assert demesne("new", folder, "--rules", rules, "--seed", seed, "--map", write_map()).status == 0
        assert demesne("import", folder, *(f"{name}.csv" for name in names)).status == 0

    return start


@pytest.fixture
def order(demesne, tmp_path):
    """Gives the lines as a file of orders."""

    def order(*lines, options=("--json",)):
        (tmp_path / "orders.txt").write_text("\n".join(lines))
        return demesne("orders", "game", "orders.txt", *options)

    return order


@pytest.fixture
def state(demesne):
    return lambda *options, folder="game": demesne("show", folder, "--json", *options).json
