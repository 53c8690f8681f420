import shapely
from PIL import Image, ImageDraw
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFileDialog

from gm import CTRL, SHIFT
from table import Table

Key = Qt.Key


def flagged(gm, feature):
    names = gm.window.session.game.province_name
    return {f"{names(one.low)}-{names(one.high)}" for one in gm.world.borders if getattr(one, feature)}


def test_a_wobbly_river_takes_only_the_borders_that_it_follows(gm):
    gm.open(Table())
    gm.key(Key.Key_R)
    gm.set(gm.view.tool.called, "Esk")
    gm.drag((102, 3), (97, 60), (103, 102), (150, 97), (202, 103), (197, 200), (203, 296), (230, 330))
    assert flagged(gm, "river") == {"Alder-Birch", "Birch-Elm", "Elm-Fir", "Hazel-Ivy"}
    (river,) = gm.world.rivers
    assert (river.name, {river.points[0], river.points[-1]}) == ("Esk", {(100, 0), (200, 300)})
    gm.click((200, 250), keys=SHIFT)
    assert (flagged(gm, "river"), len(gm.world.rivers)) == (set(), 0)


def test_a_river_across_country_parts_the_towns_on_its_banks_and_a_road_bridges_it(gm):
    gm.open(Table())
    gm.key(Key.Key_R)
    gm.drag((75, 5), (70, 120), (78, 220), (72, 340))
    assert flagged(gm, "river") == {"Alder-Birch", "Damson-Elm", "Gorse-Hazel"}
    gm.key(Key.Key_O)
    gm.set(gm.view.tool.called, "Salt Way")
    gm.drag((50, 150), (100, 125), (150, 150), (160, 250))
    assert (flagged(gm, "road_name"), flagged(gm, "bridge")) == ({"Damson-Elm", "Elm-Hazel"}, {"Damson-Elm"})
    gm.view.setFocus()
    gm.key(Key.Key_N)
    gm.drag((50, 50), (92, 50))
    assert flagged(gm, "river") == {"Alder-Damson", "Damson-Elm", "Gorse-Hazel"}
    assert "No river parts Alder and Birch now" in gm.said()
    gm.click((76, 215))
    gm.save(name="Lode", size="Large river")
    assert {border.river for border in gm.world.borders} == {"", "large"}


def test_a_name_is_written_across_the_map_and_sized_turned_and_curved(gm):
    gm.open(Table())
    gm.key(Key.Key_N)
    gm.set(gm.view.tool.kind, "Name of a range")
    gm.click((150, 110))
    gm.save(name="The Teeth")
    gm.drag((150 + gm.world.places[1].span / 2, 110), (230, 190))
    place = gm.world.places[1]
    assert (place.kind, abs(place.turn - 45) < 2, abs(place.span - 226) < 4) == ("range", True, True)
    gm.drag((70, 30), (52, 53))
    assert abs(gm.world.places[1].bend - 60) < 6


def test_each_click_traces_a_province_of_a_scanned_map(gm, tmp_path, monkeypatch):
    scan = Image.merge(
        "RGB", [Image.effect_noise((900, 600), 5).point(lambda v, by=by: v + by) for by in (105, 95, 70)]
    )
    pen = ImageDraw.Draw(scan)
    pen.ellipse((100, 80, 800, 520), outline="#403020", width=3)
    pen.line([(450, 80), (420, 298)], "#403020", 2)
    pen.line([(420, 302), (470, 520)], "#403020", 2)  # The pen skipped.
    pen.text((230, 280), "Oakholm", "black", font_size=22)
    scan.save(tmp_path / "scan.jpg", quality=70)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_, **__: (str(tmp_path / "scan.jpg"), ""))
    blank(gm)
    gm.key(Key.Key_G)
    gm.press("Choose…")
    gm.view.setFocus()
    gm.key(Key.Key_F)
    for point in ((350, 390), (850, 400), (30, 30)):
        gm.click(point)
    assert "no closed outline" in gm.said()
    west, east = gm.world.shapes
    drawn = 3.1416 * 350 * 220 * (1200 / 900) ** 2
    assert (west.touching, abs((west.outline.area + east.outline.area) / drawn - 1) < 0.04) == (
        (east.id,),
        True,
    )
    assert not shapely.union_all([west.outline, east.outline]).interiors


def test_a_split_proposes_shares_that_can_be_changed_and_totals_hold(gm):
    table = Table()
    table.province("Elm", level=8, ruler=1)
    table.hold("Wirt", "law", "Elm", 5)
    table.hold("Duke", "law", "Elm", 3)
    for _ in range(4):
        table.unit("Wirt", "infantry", "Elm")
    gm.open(table)
    gm.key(Key.Key_S)
    gm.drag((125, 99), (125, 201))
    elm, piece = gm.id("Elm"), 11

    def shares():
        world = gm.world
        return [
            (
                world.provinces[id].level,
                sum(h.level for h in world.holdings.by("province", id)),
                len(world.units.by("province", id)),
            )
            for id in (elm, piece)
        ]

    assert shares() == [(6, 6, 3), (2, 2, 1)]
    panel = gm.window.map_menu.reshaper.sharing
    gm.set(panel.boxes["Infantry (Wirt)", piece], 4)
    gm.set(panel.boxes["Level", piece], 3)
    assert shares() == [(5, 6, 0), (3, 2, 4)]
    assert "Elm has 6 levels of law, over its cap of 5" in panel.problem.text()


def test_a_merge_or_deletion_that_changes_a_ruler_says_so_first(gm):
    table = Table()
    table.province("Alder", ruler=1)
    table.province("Birch", ruler=3, castle=2)
    gm.open(table)
    asking = gm.window.map_menu.reshaper.asking
    gm.click("Alder")
    gm.click("Birch", keys=SHIFT)
    gm.key(Key.Key_M)
    assert "Birch passes from Duke to Wirt." in asking.losses.text()
    gm.key(Key.Key_Escape)
    gm.click("Birch")
    gm.key(Key.Key_Delete)
    assert ("Duke loses Birch." in asking.losses.text(), len(gm.world.provinces)) == (True, 10)


def blank(gm):
    gm.desk.show_start()
    gm.press("New campaign…")
    gm.set(gm.dialog.map.source, "Draw my own")
    gm.qtbot.waitUntil(gm.dialog.ok.isEnabled)
    gm.press(gm.dialog.ok)
    gm.look()


def test_one_stroke_and_one_button_make_a_world_that_plays(gm):
    blank(gm)
    gm.drag(QPoint(200, 150), QPoint(700, 130), QPoint(740, 550), QPoint(230, 520), QPoint(195, 140))
    gm.key(Key.Key_U)
    gm.set(gm.window.map_menu.subdividing.count, 30)
    gm.key(Key.Key_Return)
    gm.menu("Map", "Ready to play?")
    gm.press("Mend all")
    world = gm.world
    assert gm.window.map_menu.check.findings == []
    assert all(map(len, (world.provinces.by("sea", True), world.rivers, world.holdings, world.units)))
    gm.press("Resolve turn")
    gm.key(Key.Key_Z, CTRL)
    gm.key(Key.Key_Z, CTRL)
    assert (len(world.provinces), len(world.regents)) == (30, 0)
