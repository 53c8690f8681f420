from itertools import combinations

import numpy as np
import pytest
import shapely

from demesne.campaign.founding import found
from demesne.campaign.map_editing import delete, merge
from demesne.engine import View
from demesne.geo.hexes import hex_grid
from demesne.render.arms import arms_of
from demesne.render.key import key_of
from demesne.render.layers.rivers import rivers
from demesne.render.layers.ways import roads
from demesne.render.layout import Layout
from demesne.render.modes import find_mode, map_modes
from demesne.render.room import around
from demesne.render.style import STYLES
from demesne.render.typeface import text_rect
from demesne.rules import RULESET_IDS
from demesne.rules.common.land.random_events import Trouble
from demesne.rules.common.war.enemies import War
from drawn import drawn, scene_of
from table import Table

LETTERED = ("capitals", "realm_names", "armies", "wars", "towns", "unrest", "works", "places", "events")


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("zoom", [20, 50, 90, 120, 350])
def test_labels_and_markers_never_overlap(game, zoom, style):
    record = drawn(game, zoom, style=style)
    rects = [text_rect(*args) for layer in LETTERED for args in record.calls[layer, "text"]]
    rects += [around(x, y, size) for layer in LETTERED for _, x, y, size in record.stamps(layer)]
    rects += [args[0] for args in record.calls["holdings", "box"] if len(args) == 4]
    boxes = [shapely.box(*rect).buffer(-0.8) for rect in rects]
    assert len(boxes) > 5 and not any(one.intersects(other) for one, other in combinations(boxes, 2))


def test_far_out_are_realms_then_towns_and_close_up_holdings(game):
    regent = game.world.update(game.world.regents[1], realm="Fenmark")
    capital = game.world.provinces[regent.capital]
    far, middle, close = (drawn(game, zoom) for zoom in (30, 90, 140))
    assert "FENMARK" in far.words("realm_names") and regent.name.upper() not in far.words("realm_names")
    assert len(far.stamps("capitals")) == len({p.ruler for p in game.world.provinces if p.ruler})
    assert capital.name not in far.words("towns") and not far.sheet.armies
    assert capital.name in middle.words("towns") and not middle.words("holdings")
    assert f"{capital.name} ({capital.level})" in close.words("towns") and not close.words("realm_names")
    assert {id for _, spot in close.sheet.armies for id in spot.units} == game.world.units.ids


def test_a_realms_name_lies_on_its_own_land(game):
    record, layout = drawn(game, 70), Layout(game.world)
    corner = record.sight.bounds()[:2]
    assert record.calls["realm_names", "letters"]
    for name, places, _ in record.calls["realm_names", "letters"]:
        points = np.array(places)[:, :2] / record.sight.scale + corner
        rulers = [game.world.provinces[layout.province_at(point)].ruler for point in points]
        own = [
            id
            for id in rulers
            if id and name in (game.world.regents[id].realm.upper(), game.regent_name(id).upper())
        ]
        assert len(own) >= len(rulers) - 1


def test_mountains_and_woods_keep_to_their_land_and_off_roads_and_rivers(game):
    record, chart = drawn(game, 100), scene_of(game).chart
    points = shapely.points(
        np.array([stamp[1:3] for stamp in record.stamps("relief")]) / record.sight.scale
        + record.sight.bounds()[:2]
    )
    terrains = {
        game.world.provinces[chart.layout.province_at((point.x, point.y))].terrain for point in points
    }
    ways = [
        way
        for lines in (roads(chart), *(lines for _, lines in rivers(chart)))
        for way in lines.layer.geometries[lines.indexes]
    ]
    assert len(points) > 200 and "plains" not in terrains
    assert shapely.distance(points, shapely.multilinestrings(ways)).min() * record.sight.scale > 3


def test_a_river_widens_towards_the_sea():
    game = found("Test", "kingdom", 1, hex_grid(4, 8))[0]
    for province in game.world.provinces:
        for other in game.world.neighbours(province.id):
            game.world.set_border(province.id, other, river="moderate")
    chart = scene_of(game).chart
    coast = shapely.multilinestrings(chart.layout.borders.geometries[chart.borders("coast").indexes])
    inland = [
        shapely.distance(lines.layer.geometries[lines.indexes], coast).mean() for _, lines in rivers(chart)
    ]
    assert len(inland) > 1 and inland == sorted(inland, reverse=True)


def test_a_strip_shows_each_level_its_holder_and_what_is_free():
    table = Table()
    table.province("Elm", ruler="Wirt", magic=0)
    table.regent("Wirt", colour="#aa0000", abbreviation="W")
    table.regent("Duke", colour="#00aa00", abbreviation="D")
    table.hold("Wirt", "law", "Elm", 2)
    table.hold("Duke", "law", "Elm", 1, contested=True)
    table.hold("Duke", "guild", "Elm", 3, secret=True)
    fills = [args[1] for args in drawn(table.game, 150).calls["holdings", "box"]]
    assert (fills.count("#aa0000"), fills.count("#00aa00"), fills.count("")) == (2, 4, 1 + 4 + 1)
    assert drawn(table.game, 150, style="print").words("holdings") == [
        *("L", "W 2, D 1×, free 1"),
        *("T", "free 4"),
        *("G", "D 3*, free 1"),
    ]
    assert "D 3*, free 1" not in drawn(View(table.game, None), 150, style="print").words("holdings")


def test_armies_are_never_added_across_owners():
    table = Table()
    for owner in ("Wirt", "Wirt", "Duke"):
        table.unit(owner, "infantry", "Elm")
    record = drawn(table.game, 120)
    assert record.words("armies") == ["2", "1"]
    assert [stamp.symbol.parts for stamp in record.stamps("armies")] == [
        arms_of(table.world, id).parts for id in (1, 3)
    ]


def test_wars_occupation_vassals_and_unrest_show_and_are_in_the_key():
    table = Table()
    table.province("Alder", ruler="Wirt", loyalty="poor")
    table.province("Birch", ruler="Duke", occupier=None)
    table.province("Cedar", ruler="Duke", occupier="Wirt")
    table.province("Damson", ruler="Bensien")
    table.regent("Bensien", liege="Wirt")
    War(regent=1, enemy=3).save(table.game)
    record, scene = drawn(table.game, 120), scene_of(table.game)
    assert [len(args[0].indexes) for args in record.calls["wars", "stroke"]] == [2]
    assert (
        len(record.stamps("wars"))
        == len(record.stamps("unrest"))
        == len(record.calls["occupation", "hatch"])
        == 1
    )
    assert len(record.calls["ribbons", "stroke"]) == 2 and scene.chart.edge[4] == scene.chart.edge[1]
    assert {"Occupied", "At war", "Border of a vassal", "Low loyalty"} <= {
        one.meaning for one in key_of(scene) if one.is_used
    }


def test_only_the_acting_regents_events_are_marked_unless_all_are_asked_for():
    table = Table()
    for regent, province in ((1, 1), (2, 5), (3, 9)):
        Trouble(regent=regent, province=province, event="brigands").save(table.game)
    marked = (
        drawn(table.game, 120, subject=1, switched=layers).stamps("events")
        for layers in ((), ["all_events"], ["events"])
    )
    assert list(map(len, marked)) == [1, 3, 0]


def test_relations_and_last_turns_changes():
    table = Table()
    for province, ruler in (("Alder", "Wirt"), ("Birch", "Duke"), ("Cedar", "Bensien")):
        table.province(province, ruler=ruler, tax="light")
    table.regent("Bensien", liege="Wirt")
    table.hold("Duke", "guild", "Elm", 1)
    table.hold("Duke", "guild", "Fir", 1, secret=True)
    table.order("Wirt", "Declare war on Duke")
    table.order("Duke", "Rule guild in Elm", "Rule guild in Fir")
    table.play(check=20)

    def meanings(mode, game=table.game):
        colouring = find_mode(game, mode).colour(game, 1, table.game)
        return {game.province_name(id): dict(colouring.legend)[fill] for id, fill in colouring.fills.items()}

    assert meanings("relations") == {"Alder": "Own", "Birch": "At war", "Cedar": "Vassals"}
    assert meanings("changes") == {"Elm": "Grew", "Fir": "Grew"}
    assert meanings("changes", View(table.game, 1)) == {"Elm": "Grew"}


def test_the_layout_follows_edits_as_if_built_afresh(game):
    def borders(layout):
        lengths = {}
        for line, *sides in zip(layout.borders.geometries, layout.one, layout.other, strict=True):
            lengths[frozenset(sides)] = lengths.get(frozenset(sides), 0) + line.length
        return lengths

    layout = Layout(game.world)
    merge(game, [20, next(id for id in game.world.neighbours(20) if id <= 60)])
    delete(game, [45])
    layout.follow(game.world)
    assert borders(layout) == pytest.approx(borders(Layout(game.world)))


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_every_mode_has_a_legend_for_its_colours(atlas, ruleset):
    game, _ = found("Test", ruleset, 2, atlas, populated=True)
    for mode in map_modes(game):
        colouring = mode.colour(game, 1)
        assert colouring.legend, mode.id
        assert {colour for colour, _ in colouring.legend if colour} <= {
            *colouring.fills.values()
        } or mode.id == "loyalty"
