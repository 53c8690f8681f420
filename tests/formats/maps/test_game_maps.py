"""TripleA, Tiled and Worldographer."""

import base64
import gzip
import struct
import zlib

import pytest
from PIL import Image

from demesne.formats.maps.markup import unpack
from demesne.geo.atlas import Crossing, Realm
from demesne.model import Refusal

POLYGONS = """Ash  <  (0,0) (99,0) (99,99) (0,99) >
Old Birch <  (101,0) (200,0) (200,99) (101,99) >

Sea Zone 1 < (0,101) (200,101) (200,300) (0,300) >
Isle < (50,150) (80,150) (80,180) (50,180) > < (90,150) (120,150) (120,180) >
"""
GAME = """<!DOCTYPE game SYSTEM "game.dtd"><game><map>
<territory name="Ash"/><territory name="Old Birch" water="true"/>
<connection t1="Ash" t2="Old Birch"/><connection t1="Isle" t2="Ash"/>
<connection t1="Ash" t2="Sea Zone 1"/><connection t1="Isle" t2="Sea Zone 1"/></map>
<attachment attachTo="Isle"><option name="capital" value="Wirt"/></attachment>
<territoryOwner territory="Isle" owner="Wirt"/></game>"""


def test_triplea_territories_meet_across_their_lines(read):
    found = read("polygons.txt", POLYGONS)
    assert found.pairs == {(0, 1), (0, 2), (1, 2), (2, 3)}
    assert found.seas == ["Sea Zone 1"]


def test_triplea_follows_its_game_file(read, save):
    save("game.xml", GAME)
    save("centers.txt", "Ash (10,20)\nIsle (0,0)")
    found = read("polygons.txt", POLYGONS)
    assert found.seas == ["Old Birch", "Sea Zone 1"]
    assert found.atlas.crossings == [Crossing(0, 3, link=True), Crossing(1, 2, blocked=True)]
    assert found.atlas.realms == [Realm("Wirt", capital=3)]
    assert (found["Ash"].label, found["Isle"].label) == ((10, 20), None)


GIDS = [1, 2, 0x80000001, 2]
PACKED = struct.pack("<4I", *GIDS)
TILES = (
    '<tile id="0" class="Deep Forest"/><tile id="1"><properties><property value="water"/></properties></tile>'
)


def tmx(data, stagger='staggeraxis="y" staggerindex="odd"', tileset=f">{TILES}"):
    return f"""<map orientation="hexagonal" {stagger}><tileset firstgid="1" {tileset}</tileset>
        <layer width="2" height="2"><data {data}</data></layer></map>"""


@pytest.mark.parametrize(
    "content",
    [
        tmx(f'encoding="csv">{str(GIDS)[1:-1]}'),
        tmx(f'encoding="csv"><chunk x="0" y="0" width="2" height="2">{str(GIDS)[1:-1]}</chunk>'),
        tmx(">" + "".join(f'<tile gid="{gid}"/>' for gid in GIDS)),
        tmx(f'encoding="base64" compression="zlib">{base64.b64encode(zlib.compress(PACKED)).decode()}'),
        {
            "orientation": "hexagonal",
            "layers": [{"width": 2, "height": 2, "data": GIDS}],
            "tilesets": [{"firstgid": 1, "tiles": [{"id": 0, "type": "jungle"}, {"id": 1, "type": "sea"}]}],
        },
    ],
    ids=["csv", "chunks", "xml", "zlib", "json"],
)
def test_tiled_in_each_encoding(read, content):
    found = read("m.tmx", content)
    assert (found.names, found.seas) == (["0101", "0201", "0102", "0202"], ["0201", "0202"])
    assert found["0102"].values == {"terrain": "heavy forest"}


@pytest.mark.parametrize(
    ("axis", "index", "diagonal"),
    [("y", "odd", (1, 2)), ("y", "even", (0, 3)), ("x", "odd", (1, 2)), ("x", "even", (0, 3))],
)
def test_tiled_stagger(read, axis, index, diagonal):
    found = read("m.tmx", tmx('encoding="csv">1,1,1,1', f'staggeraxis="{axis}" staggerindex="{index}"'))
    left, top, right, bottom = found.outlines[0].bounds
    assert found.pairs == {(0, 1), (0, 2), (1, 3), (2, 3), diagonal}
    assert (right - left > bottom - top) == (axis == "x")


@pytest.mark.parametrize(
    ("kind", "terrain"),
    [
        ("SnowForest", "forest"),
        ("Snow Forest", "forest"),
        ("SnowMountain", "mountains"),
        ("snow2", "glacier"),
    ],
)
def test_snow_does_not_hide_what_it_lies_on(read, kind, terrain):
    found = read("m.tmx", tmx('encoding="csv">1,1,1,1', tileset=f'><tile id="0" type="{kind}"/>'))
    assert found["0101"].values == {"terrain": terrain}


def test_tiled_terrain_by_colour_from_an_outside_tileset(read, save):
    content = tmx('encoding="csv">1,2,0,0', tileset='source="t.tsx">')
    assert "t.tsx is missing" in read("m.tmx", content).notes
    sheet = Image.new("RGB", (16, 8), "#1a5c1a")
    sheet.paste("#2060d0", (8, 0, 16, 8))
    save("t.png", sheet)
    save("t.tsx", '<tileset tilewidth="8" tileheight="8"><image source="t.png"/></tileset>')
    found = read("m.tmx", content)
    assert (found["0101"].values, found.seas) == ({"terrain": "forest"}, ["0201"])


def test_worldographer_rows_are_columns(read):
    content = """<?xml version='1.1' encoding='utf-16'?><map hexOrientation="COLUMNS">
        <terrainmap>Water Sea\t0\tClassic/Hills Forest Mixed\t1</terrainmap>
        <tiles><tilerow>\n0\t1\tZ\n0\t1\tZ\n0\t1\tZ\n</tilerow><tilerow>\n1\t1\tZ\n1\t1\tZ\n1\t1\tZ\n</tilerow></tiles>
        <features><feature><location x="375" y="600"/><label>Tor</label></feature>
        <feature isGMOnly="true"><location x="375" y="300"/><label>Lair</label></feature></features></map>"""
    found = read("m.wxx", gzip.compress(content.encode("utf-16")))
    assert found.names == ["0101", "0102", "0103", "0201", "Tor", "0203"]
    assert found.seas == found.names[:3]
    assert found["Tor"].values == {"terrain": "hills"}
    assert [(place.name, place.secret) for place in found.atlas.places] == [("Tor", False), ("Lair", True)]


def test_refusals(read):
    with pytest.raises(Refusal, match="3 tiles for 2×2"):
        read("m.tmx", tmx('encoding="csv">1,1,1'))
    with pytest.raises(Refusal, match="orientation is isometric"):
        read("m.tmx", '<map orientation="isometric"/>')
    with pytest.raises(Refusal, match="cut short"):
        read("m.wxx", gzip.compress(b"<map/>")[:-4])
    with pytest.raises(Refusal, match="limit of 1 MB"):
        unpack(gzip.compress(bytes(2 << 20)), limit=1 << 20)
