"""Mangled input may be refused, but only by a Refusal."""

import faulthandler
import io
import os
import zipfile
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from demesne.campaign.ordering import queue_written
from demesne.content import shipped
from demesne.engine import Dice
from demesne.formats.house_rules import import_house_rules
from demesne.formats.maps import read_map
from demesne.formats.order_files import read_orders_file
from demesne.formats.orders import read_orders, readings_of
from demesne.formats.tables import import_files, write_workbook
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
MAIL = b"""From: =?utf-8?q?Ann?= <ann@example.org>
Subject: Orders for Wirt
Content-Type: multipart/mixed; boundary=b

--b
Content-Type: text/html; charset=windows-1252
Content-Transfer-Encoding: quoted-printable

<p>Hi,</p><ol><li>Declare war on Duke</li><li style=3D"font-size:0">Rule Alder</li></ol>
<table><tr><th>Round</th><th>Order</th></tr><tr><td>2</td><td>Rule <s>law</s> guild in Alder</td></tr></table>
<blockquote>Muster 2 infantry in Alder</blockquote>
--b
Content-Type: text/plain; format=flowed
Content-Disposition: attachment; filename="Wirt.txt"
Content-Transfer-Encoding: base64

TGV0dGVyIHRvIER1a2U6IGJld2FyZQ==
--b--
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


def test_the_parts_of_a_workbook(tmp_path):
    """Mangling the zip itself would get no further than its checksums."""
    with zipfile.ZipFile(io.BytesIO(write_workbook(Table().game))) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    names = [
        name for name in parts if name.endswith(("sheet1.xml", "workbook.xml", "Strings.xml", "styles.xml"))
    ]

    def read(content):
        chosen = content.split(b"\f", len(names) - 1)
        with zipfile.ZipFile(tmp_path / "t.xlsx", "w") as book:
            for name, part in (parts | dict(zip(names, chosen, strict=False))).items():
                book.writestr(name, part)
        import_files(Table().game, [tmp_path / "t.xlsx"])

    assert refusals(read, [b"\f".join(parts[name] for name in names)])


def test_mail(tmp_path):
    def read(path):
        lines = list(read_orders(game, read_orders_file(path).among_others(), as_messages=True))
        if problem := next((line.problem for line in lines if line.problem), ""):
            raise Refusal(problem)

    game = Table().game
    assert refusals(from_file(tmp_path / "a.eml", read), [MAIL])


def test_orders_in_own_words():
    def read(content):
        for line in read_orders(game, "Regent: Wirt\n" + content.decode(errors="replace")):
            if line.problem:
                readings_of(game, line)
                raise Refusal(line.problem)

    game, written = Table().game, (Path(__file__).parent / "own_words" / "practice.txt").read_bytes()
    assert refusals(read, [line.partition(b" => ")[0] for line in written.splitlines() if b" => " in line])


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
