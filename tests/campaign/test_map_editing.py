import math
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
import shapely
from msgspec.structs import replace

from demesne.campaign.founding import found, to_atlas
from demesne.campaign.losses import foreseen_losses
from demesne.campaign.map_editing import apply_patch, delete, merge, replace_map
from demesne.engine.planning import quote_queue
from demesne.geo import drawing, reshaping
from demesne.geo.generate import generate_world
from demesne.geo.patch import Coverage
from demesne.model import Refusal
from demesne.model.integrity import faults
from table import Table, state

REACH = 4


def possessions(world):
    levels = Counter()
    for holding in world.holdings:
        levels[holding.regent, holding.type] += holding.level
    return levels, [(unit.id, unit.regent) for unit in world.units]


def assert_sound(world):
    shapes = list(world.shapes)
    outlines = [shape.outline for shape in shapes]
    assert shapely.is_valid(outlines).all()
    assert shapely.coverage_is_valid(outlines)
    pairs = zip(*shapely.STRtree(outlines).query(outlines, "intersects"), strict=True)
    fresh = {
        (shapes[a].id, shapes[b].id) for a, b in pairs if a != b and outlines[a].relate(outlines[b])[4] == "1"
    }
    assert {(shape.id, other) for shape in shapes for other in shape.touching} == fresh
    assert all(border.link or (border.low, border.high) in fresh for border in world.borders)
    assert not list(faults(world, [row for table in world.tables.values() for row in table]))


def random_edit(game, random):
    world, coverage = game.world, Coverage(game.world)
    shape = random.choice(list(world.shapes))
    corner = tuple(random.choice(shapely.get_coordinates(shape.outline).tolist()))

    def around(point, spread):
        return point[0] + random.uniform(-spread, spread), point[1] + random.uniform(-spread, spread)

    def loop():
        radius = random.uniform(15, 90)
        ring = [
            (corner[0] + radius * math.cos(turn), corner[1] + radius * math.sin(turn)) for turn in range(6)
        ]
        return [around(point, radius / 2) for point in ring]

    seas = {province.id for province in world.provinces if province.sea}
    patches = {
        "draw": lambda: drawing.draw(coverage, loop(), REACH, seas),
        "fill": lambda: drawing.fill_gap(coverage, around(corner, 8)),
        "split": lambda: drawing.split(coverage, [around(corner, 200) for _ in range(3)], REACH),
        "subdivide": lambda: drawing.subdivide(coverage, shape.id, random.randint(2, 4), 1),
        "move": lambda: reshaping.move_vertex(coverage, corner, around(corner, 5)),
        "unvertex": lambda: reshaping.delete_vertex(coverage, corner),
        "redraw": lambda: reshaping.redraw(coverage, [corner, around(corner, 9), around(corner, 9)], REACH),
        "roughen": lambda: reshaping.roughen(coverage, reshaping.border_near(coverage, corner, REACH), 1),
        "smooth": lambda: reshaping.smooth(coverage, reshaping.border_near(coverage, corner, REACH)),
    }
    kind = random.choice([*patches, "merge", "delete"])
    if kind == "merge":
        merge(game, [shape.id, *shape.touching[:1]])
    elif kind == "delete":
        delete(game, [shape.id])
    else:
        apply_patch(game, patches[kind]())
    return kind


@pytest.mark.parametrize("seed", range(5))
def test_random_edits_keep_the_map_sound_lose_nothing_and_undo_exactly(seed):
    game, _ = found("Test", "classic", seed, generate_world(12, seed), populated=True)
    world, random, steps, kinds = game.world, Random(seed), [], set()
    start, owned = state(world), possessions(world)
    for _ in range(30):
        with suppress(Refusal), world.recording() as changes:
            kinds.add(random_edit(game, random))
            steps.append(changes)
        assert_sound(world)
        assert possessions(world) == owned
    assert len(kinds) >= 6
    for changes in reversed(steps):
        world.apply(changes.inverted())
    assert state(world) == start


def patch(table, make, *arguments):
    added = apply_patch(table.game, make(Coverage(table.world), *arguments)).added
    assert_sound(table.world)
    return added


def area(table, name):
    return table.world.shapes[table.province(name).id].outline.area


def test_a_sloppy_stroke_is_clipped_to_a_shared_border():
    table = Table()
    [new] = patch(table, drawing.draw, [(270, 20), (400, 20), (400, 180), (280, 180)], REACH)
    assert table.world.shapes[new].outline.area == pytest.approx(100 * 160)
    assert table.world.neighbours(new) == [table.province("Cedar").id, table.province("Fir").id]


def test_a_stroke_that_stops_just_short_snaps_to_the_neighbour():
    table = Table()
    [new] = patch(table, drawing.draw, [(302, 20), (400, 20), (400, 80), (303, 80)], REACH)
    assert table.world.neighbours(new) == [table.province("Cedar").id]


def test_a_self_crossing_stroke_is_repaired():
    table = Table()
    [new] = patch(table, drawing.draw, [(400, 0), (500, 100), (500, 0), (400, 100)], REACH)
    assert table.world.shapes[new].outline.area == pytest.approx(5000)


def test_a_stroke_inside_a_province_is_an_enclave_and_inside_a_sea_an_island():
    table = Table()
    [enclave] = patch(table, drawing.draw, [(20, 20), (60, 20), (60, 60), (20, 60)], REACH)
    [island] = patch(table, drawing.draw, [(20, 320), (60, 320), (60, 360)], REACH, {10})
    assert (table.world.neighbours(enclave), table.world.neighbours(island)) == ([1], [10])
    assert area(table, "Alder") == 10_000 - 1600


def test_a_line_that_misses_is_explained():
    with pytest.raises(Refusal, match="cuts nothing off"):
        drawing.split(Coverage(Table().world), [(20, 20), (60, 60)], REACH)


def test_dragging_a_corner_moves_every_province_that_meets_there():
    table = Table()
    patch(table, reshaping.move_vertex, (100, 100), (110, 110))
    assert [area(table, name) for name in ("Alder", "Birch", "Damson", "Elm")] == [
        11_000,
        10_000,
        10_000,
        9000,
    ]


def test_redrawing_a_border_moves_it_for_both_sides():
    table = Table()
    patch(table, reshaping.redraw, [(100, 20), (130, 50), (100, 80)], REACH)
    assert (area(table, "Alder"), area(table, "Birch")) == pytest.approx((10_900, 9100))


def test_a_split_keeps_the_road_the_trade_route_and_the_queued_march():
    table = Table()
    table.province("Cedar", terrain="hills")
    table.border("Alder", "Birch", road=True, river="large", bridge=True)
    table.border("Birch", "Cedar", road=True)
    table.hold("Wirt", "guild", "Alder", 2)
    route = table.route("Wirt", "Alder", "Cedar")
    table.unit("Wirt", "infantry", "Alder")
    table.order("Wirt", "Move unit 1 to Cedar")
    [piece] = patch(table, drawing.split, [(130, -10), (130, 102)], REACH)
    assert table.game.ruleset.trace_route(table.game, route) == ((1, piece, 2, 3), "")
    [(_, quote)] = quote_queue(table.game, 1)
    assert (quote.ok, quote.path) == (True, (1, piece, 2, 3))


def test_a_merge_adds_holdings_together_and_carries_roads_and_orders():
    table = Table()
    table.hold("Wirt", "guild", "Alder", 2)
    table.hold("Wirt", "guild", "Birch", 1)
    table.border("Birch", "Cedar", road=True)
    table.order("Wirt", "Rule guild in Birch")
    notes = merge(table.game, [1, 2])
    assert "1 holding and 1 order" in notes[1]
    assert table.border("Alder", "Cedar").road
    table.play(check=20)
    assert (table.province("Alder").level, table.holding("Wirt", "guild", "Alder").level) == (8, 4)


@pytest.mark.parametrize("ends", [("Alder", "Birch"), ("Birch", "Alder")])
def test_a_route_whose_ends_are_merged_is_said_to_go_and_not_to_be_taken_over(ends):
    table = Table()
    table.route("Wirt", *ends)
    [warning] = foreseen_losses(table.game, lambda game: merge(game, [1, 2]))
    assert warning.startswith(f"Wirt's route between {ends[0]} and {ends[1]} goes")
    assert merge(table.game, [1, 2]) == [
        "Alder takes in Birch.",
        warning.replace(".", ", as both its ends are in one province."),
    ]
    assert not list(table.world.routes)


def test_a_merge_across_a_river_names_what_goes_and_leaves_the_other_borders_as_they_were():
    table = Table()
    merge(table.game, [4, 5])
    table.border("Alder", "Birch", river="large", bridge=True)
    table.border("Birch", "Damson", river="moderate")
    cedar = table.border("Birch", "Cedar", river="large", bridge=True, road=True)
    assert merge(table.game, [1, 2])[1:] == [
        "The large river and bridge between Alder and Birch go.",
        "The river between Birch and Damson goes.",
    ]
    assert table.border("Alder", "Damson").river == ""
    assert replace(table.border("Alder", "Cedar"), id=cedar.id, low=2) == cedar


def test_a_dry_border_stays_dry_when_a_third_province_brings_a_river():
    table = Table()
    merge(table.game, [5, 6])
    table.border("Cedar", "Elm", river="large")
    merge(table.game, [1, 2, 3])
    assert table.border("Alder", "Elm").river == ""


def test_a_changed_map_keeps_the_campaign():
    table = Table()
    table.hold("Wirt", "guild", "Alder", 2)
    table.unit("Wirt", "infantry", "Birch")
    edited = Table()
    merge(edited.game, [3, 2])
    atlas = to_atlas(edited.game)
    for region in atlas.regions:
        region.outline = shapely.transform(region.outline, lambda points: points * 3 + 50)
    assert replace_map(table.game, atlas)[0] == "9 provinces kept, 0 new, 1 gone."
    assert_sound(table.world)
    assert table.holding("Wirt", "guild", "Alder").level == 2
    assert table.world.units[1].province == table.province("Cedar").id
