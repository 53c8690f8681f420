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


def test_triplea_reads_the_game_that_knows_the_map_best_and_says_so(read, save, tmp_path):
    (tmp_path / "games").mkdir()
    save("games/a_dry.xml", GAME.replace(' water="true"', ""))
    save("games/b_fleets.XML", GAME.replace("<map>", '<map><territory name="Atlantis"/>'))
    save("games/c_broken.xml", "<game")
    found = read("polygons.txt", POLYGONS)
    assert "Old Birch" in found.seas
    for note in ("from b_fleets.XML", "not read: a_dry.xml", "over c_broken.xml", "no shape: Atlantis"):
        assert note in found.notes


def test_triplea_without_a_game_knows_seas_by_name(read):
    assert read("polygons.txt", POLYGONS.replace("Old Birch", "Grey Sea")).seas == ["Grey Sea", "Sea Zone 1"]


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


def layered(*layers, tiles=({"id": 0, "type": "forest"}, {"id": 1, "type": "water"}), **tileset):
    tilesets = [{"firstgid": 1, "tiles": tiles, **tileset}]
    return {"orientation": "hexagonal", "layers": layers, "tilesets": tilesets}


def layer(*gids, **members):
    return {"type": "tilelayer", "width": len(gids), "height": 1, "data": gids, **members}


FLOOD = '<group name="Flood" visible="0"><layer width="2" height="2"><data>2,2,2,2</data></layer></group>'


@pytest.mark.parametrize(
    "content",
    [
        tmx('encoding="csv">1,1,1,1').replace("</map>", f"<group>{FLOOD}</group></map>"),
        layered(layer(1, 1), {"type": "group", "name": "Flood", "visible": False, "layers": [layer(2, 2)]}),
        layered({"type": "group", "layers": [layer(1, 1)]}, layer(2, 2, name="Flood", opacity=0)),
    ],
    ids=["xml", "json", "transparent"],
)
def test_tiled_hidden_layers_are_not_data(read, content):
    found = read("m.tmx", content)
    assert found.seas == []
    assert "Hidden layers, not read: “Flood”" in found.notes


def test_tiled_object_layers_are_named_as_unread(read):
    towns = {"type": "objectgroup", "name": "Towns", "width": 2, "height": 1}
    assert "not read: “Towns”" in read("m.tmj", layered(layer(1, 1), towns)).notes


def test_tiled_terrain_from_flags_and_terrain_sets(read):
    flagged = {"id": 0, "properties": [{"name": "forest", "value": False}, {"name": "water", "value": True}]}
    terrains = {
        "colors": [{"name": "Grass"}, {"name": "Swamp"}],
        "wangtiles": [{"tileid": 1, "wangid": [0, 2, 0, 2, 0, 1, 0, 2]}],
    }
    found = read("m.tmj", layered(layer(1, 2), tiles=[flagged], wangsets=[terrains]))
    assert (found.seas, found["0201"].values) == (["0101"], {"terrain": "swamp"})


def test_tiled_ground_outweighs_the_colour_of_what_stands_on_it(read, save):
    save("tower.png", Image.new("RGB", (4, 4), "blue"))
    tiles = [{"id": 0, "type": "forest"}, {"id": 1, "image": "tower.png"}]
    assert read("m.tmj", layered(layer(1, 0), layer(2, 2), tiles=tiles)).seas == ["0201"]


def test_tiled_hexes_before_the_origin_are_numbered_from_0101_and_keep_their_stagger(read):
    found = read("m.tmx", tmx('encoding="csv"><chunk x="-2" y="-1" width="2" height="2">1,1,1,1</chunk>'))
    assert found.names == ["0101", "0201", "0102", "0202"]
    assert (0, 3) in found.pairs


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


def test_worldographer_hidden_layers_are_not_data(read):
    content = """<map hexOrientation="COLUMNS"><maplayer name="Plots" isVisible="false"/>
        <tiles><tilerow>0\n0</tilerow></tiles><shapes><shape/></shapes><features>
        <feature mapLayer="Plots"><location x="150" y="150"/><label>Lair</label></feature></features></map>"""
    found = read("m.wxx", content)
    assert (found.names, found.atlas.places) == (["0101", "0102"], [])
    assert "“Plots”" in found.notes
    assert "Not read: drawn shapes" in found.notes


def test_refusals(read):
    with pytest.raises(Refusal, match="3 tiles for 2×2"):
        read("m.tmx", tmx('encoding="csv">1,1,1'))
    with pytest.raises(Refusal, match="orientation is isometric"):
        read("m.tmx", '<map orientation="isometric"/>')
    with pytest.raises(Refusal, match="cut short"):
        read("m.wxx", gzip.compress(b"<map/>")[:-4])
    with pytest.raises(Refusal, match="limit of 1 MB"):
        unpack(gzip.compress(bytes(2 << 20)), limit=1 << 20)
