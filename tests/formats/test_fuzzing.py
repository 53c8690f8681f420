"""Mangled input may be refused, but only by a Refusal."""

import faulthandler
import os
from contextlib import suppress
from random import Random

import pytest

from demesne.campaign.ordering import queue_written
from demesne.content import shipped
from demesne.engine import Dice
from demesne.formats.house_rules import import_house_rules
from demesne.formats.maps import read_map
from demesne.formats.tables import import_files
from demesne.model import Refusal
from demesne.rules import RULESET_IDS
from table import Table

ROUNDS = 2000 if os.environ.get("DEMESNE_LONG_TESTS") else 25
SPLINTERS = [
    b"",
    b"0",
    b"-1",
    b"1e999",
    b"9" * 30,
    b"NaN",
    b"null",
    b"[",
    b"]",
    b'"',
    b",",
    b"\n",
    b"\0",
    b"\xff",
    b" in ",
    b"<",
]
TABLE = b"province,regent,type,level,secret\nAlder,Wirt,law,2,no\nBirch,Duke,guild,1,x\n"
HOUSE_RULES = b"""ruleset = "classic"
[actions.agitate]
cost = { gold = 2 }
bids = ["gold"]
[tax.light.by_level]
4 = "2d4+1"
[house_actions.house_feast]
name = "Feast"
aimed_at = "own province"
changes = "level"
by = 1
"""


@pytest.fixture(autouse=True)
def capped():
    """Runaway time or memory ends the test rather than the machine."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_DATA)
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_DATA, (4 << 30, limits[1]))
    faulthandler.dump_traceback_later(60 + ROUNDS / 4, exit=True, file=2)
    yield
    faulthandler.cancel_dump_traceback_later()
    resource.setrlimit(resource.RLIMIT_DATA, limits)


def mangled(content, random):
    for _ in range(random.randint(1, 3)):
        at = random.randrange(len(content) + 1)
        splinter = random.choice([*SPLINTERS, content[random.randrange(len(content) + 1) :][:12]])
        content = content[:at] + splinter + content[at + random.randint(0, 4) :]
    return content


def refusals(read, originals):
    random, refused = Random(1), 0
    for _ in range(ROUNDS):
        try:
            read(mangled(random.choice(originals), random))
        except Refusal as refusal:
            refused += bool(str(refusal))
    return refused


def from_file(path, read):
    return lambda content: (path.write_bytes(content), read(path))


@pytest.mark.parametrize("original", sorted(shipped("assets").glob("selftest/*")), ids=lambda path: path.name)
def test_maps(original, tmp_path):
    assert refusals(from_file(tmp_path / original.name, read_map), [original.read_bytes()])


def test_tables(tmp_path):
    assert refusals(from_file(tmp_path / "t.csv", lambda path: import_files(Table().game, [path])), [TABLE])


def test_house_rules(tmp_path):
    assert refusals(
        from_file(tmp_path / "r.toml", lambda path: import_house_rules(Table().game, path)), [HOUSE_RULES]
    )


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_orders(ruleset):
    table = Table(ruleset)

    def read(content):
        with table.world.trial():
            for line in queue_written(table.game, "Regent: Wirt\n" + content.decode(errors="replace")):
                if not line.quote.ok:
                    raise Refusal(line.quote.refusals[0])

    assert refusals(read, [action.example.encode() for action in table.game.actions.values()])


def test_dice():
    def read(content):
        try:
            assert Dice.parse(content.decode(errors="replace")).mean >= 0
        except ValueError as error:
            raise Refusal(str(error)) from error

    assert refusals(read, [b"2d6+1", b"d100", b"7"])
