from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QFileDialog

from demesne.campaign import read_game
from gm import CTRL, RIGHT, SHIFT
from table import Table

Key = Qt.Key


def test_a_map_is_drawn_from_nothing_and_a_turn_is_played_on_it(gm):
    gm.desk.show_start()
    gm.press("New campaign…")
    wizard = gm.dialog
    gm.set(wizard.map.source, "Draw my own")
    gm.qtbot.waitUntil(wizard.ok.isEnabled)
    gm.press(wizard.ok)
    gm.look()

    gm.drag(QPoint(200, 150), QPoint(700, 150), QPoint(700, 550), QPoint(200, 550), QPoint(195, 140))
    gm.key(Key.Key_S)
    gm.drag(QPoint(450, 100), QPoint(450, 600))
    for point in (QPoint(150, 350), QPoint(750, 350)):
        gm.click(point)
    gm.key(Key.Key_Return)
    assert sorted(len(shape.touching) for shape in gm.world.shapes) == [2, 2, 2, 2]

    gm.key(Key.Key_Escape)
    for name, point in (("Ash", QPoint(300, 200)), ("Box", QPoint(600, 200))):
        gm.click(point)
        gm.key(Key.Key_F2)
        gm.qtbot.keyClicks(QApplication.focusWidget(), name)
        gm.key(Key.Key_Return)
    gm.press("New regent")
    gm.save(name="Maud")
    gm.view.setFocus()
    gm.key(Key.Key_B)
    gm.set(gm.view.tool.field, "Ruler")
    gm.drag("Ash", "Box")
    gm.key(Key.Key_R)
    gm.drag(QPoint(452, 130), QPoint(447, 340))
    gm.key(Key.Key_O)
    gm.set(gm.view.tool.bridged, False)
    gm.drag("Ash", "Box")
    assert "needs a bridge" in gm.said()
    gm.key(Key.Key_V)
    gm.order(("Ash", "Box"), "Build bridge")
    gm.press("Queue order")
    for _ in range(3):
        gm.press("Resolve turn")
    assert gm.world.border(gm.id("Ash"), gm.id("Box")).has_open_road
    assert [province.name for province in gm.world.provinces.by("ruler", 1)] in (
        ["Ash", "Box"],
        ["Box", "Ash"],
    )


def area(gm, name):
    return gm.world.shapes[gm.id(name)].outline.area


def test_corners_are_dragged_added_and_deleted(gm):
    gm.open(Table())
    gm.key(Key.Key_E)
    gm.drag((100, 50), (130, 50))
    assert abs(area(gm, "Alder") - 11_500) < 60
    assert area(gm, "Alder") + area(gm, "Birch") == 20_000
    gm.drag((130, 50), (250, 50))
    assert "cross" in gm.said()
    gm.click((130, 50), RIGHT)
    assert area(gm, "Alder") == 10_000


def test_delete_fill_merge_and_subdivide_are_each_one_undo_step(gm):
    table = Table()
    table.unit("Wirt", "infantry", "Elm")
    gm.open(table)
    start = list(gm.world.shapes)
    gm.click("Elm")
    gm.key(Key.Key_Delete)
    assert "takes over 1 unit from Elm" in gm.said()
    gm.key(Key.Key_F)
    gm.click((150, 150))
    gm.key(Key.Key_Escape)
    gm.click("Alder")
    gm.click("Birch", keys=SHIFT)
    gm.key(Key.Key_M)
    gm.key(Key.Key_U)
    gm.key(Key.Key_5)
    gm.key(Key.Key_Return)
    assert len(gm.world.provinces) == 10 - 1 + 4
    for _ in range(4):
        gm.key(Key.Key_Z, CTRL)
    assert list(gm.world.shapes) == start


def test_a_merge_that_would_end_a_route_says_so_first(gm):
    table = Table()
    table.route("Wirt", "Alder", "Birch")
    table.border("Alder", "Birch", river="large", bridge=True)
    gm.open(table)
    gm.click("Alder")
    gm.click("Birch", keys=SHIFT)
    gm.key(Key.Key_M)
    told = gm.window.map_menu.reshaper.asking.losses.text()
    assert "Wirt's route between Alder and Birch goes" in told
    assert "The large river and bridge between Alder and Birch go." in told
    gm.key(Key.Key_Escape)
    assert (len(gm.world.provinces), len(gm.world.routes)) == (10, 1)
    gm.key(Key.Key_M)
    gm.key(Key.Key_Return)
    assert (len(gm.world.provinces), len(gm.world.routes)) == (9, 0)


def test_a_border_is_redrawn_and_roughened(gm):
    gm.open(Table())
    gm.key(Key.Key_W)
    gm.drag((100, 20), (130, 50), (100, 80))
    assert abs(area(gm, "Alder") - 10_900) < 80
    gm.key(Key.Key_T)
    gm.click((200, 150))
    assert len(gm.world.shapes[gm.id("Elm")].outline.exterior.coords) > 8


def test_a_strait_joins_an_island_that_the_check_found(gm):
    gm.open(Table())
    gm.drag(gm.at("Elm"), gm.at("Elm") - QPoint(200, 0))
    gm.key(Key.Key_D)
    gm.drag((340, 20), (420, 20), (420, 90), (340, 90))
    island = gm.world.provinces[11].name
    gm.menu("Map", "Ready to play?")
    check = gm.window.map_menu.check
    assert check.findings[-1].text == f"{island} cannot be reached from the rest."
    gm.view.setFocus()
    gm.key(Key.Key_L)
    gm.drag(island, "Cedar")
    assert not any(island in finding.text for finding in check.findings)


def test_places_names_and_the_background_are_placed_and_kept(gm, tmp_path, monkeypatch):
    picture = QImage(300, 400, QImage.Format.Format_RGB32)
    picture.fill("red")
    picture.save(str(tmp_path / "scan.png"))
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_, **__: (str(tmp_path / "scan.png"), ""))
    gm.open(Table())
    gm.key(Key.Key_N)
    gm.click((115, 185))
    gm.save(name="Old Mill", secret=True)
    gm.drag((250, 250), (280, 220))
    gm.key(Key.Key_G)
    gm.press("Choose…")
    gm.drag((150, 150), (170, 150))
    gm.window.session.campaign.flush()
    world = read_game(gm.folder).world
    assert [(place.name, place.secret) for place in world.places] == [("Old Mill", True)]
    assert tuple(map(round, world.provinces[9].label)) == (280, 220)
    assert round(world.settings.background.corner[0]) == 20
    assert world.settings.background.picture.read() == (tmp_path / "scan.png").read_bytes()


def test_the_wizard_previews_a_generated_world(gm):
    gm.desk.show_start()
    gm.press("New campaign…")
    wizard = gm.dialog
    gm.set(wizard.map.count, 12)
    gm.qtbot.waitUntil(wizard.ok.isEnabled, timeout=60_000)
    assert wizard.map.notes.toPlainText().startswith("12 provinces")
    gm.press(wizard.ok)
    assert len(gm.world.provinces.by("sea", False)) == 12
    assert len(gm.world.holdings)
