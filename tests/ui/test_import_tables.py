import multiprocessing

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog
from xlsxwriter import Workbook

from demesne.store import CampaignFolder
from demesne.store.backups import list_backups
from gm import CTRL, LEFT, NO_KEY
from table import Table


def wait(gm):
    gm.qtbot.waitUntil(lambda: not gm.dialog.progress.isVisible(), timeout=60_000)
    return gm.dialog


def lines(view):
    return [" | ".join(row.cells) for row in view.source.rows]


def drop(widget, *paths):
    files, copy = QMimeData(), Qt.DropAction.CopyAction
    files.setUrls([QUrl.fromLocalFile(path) for path in paths])
    widget.dropEvent(QDropEvent(QPointF(widget.rect().center()), copy, files, LEFT, NO_KEY))


def test_dropped_tables_are_previewed_and_imported_in_one_undo_step(gm, tmp_path):
    land, held = tmp_path / "land.csv", tmp_path / "held.tsv"
    land.write_text("Our land\nprovince;level;ruler\nAlder;6;Ysolde\nBirtch;2;Wirt\n")
    held.write_text("province\tregent\ttype\tlevel\nAlder\tYsolde\tlaw\t3\n")
    gm.open(Table())
    drop(gm.window, land, held)
    dialog = wait(gm)

    assert lines(dialog.tables) == ["land.csv | Provinces", "held.tsv | Holdings"]
    assert "Changed | Province | Alder — Ruler: none → Ysolde, Level: 4 → 6" in lines(dialog.changes)
    assert "Added | Holding | Alder · Ysolde · Law — Level: 3" in lines(dialog.changes)
    assert '"Birtch" is not on the map. Did you mean Birch?' in lines(dialog.warnings)[1]
    assert len(gm.world.regents) == 3

    QTest.mouseClick(dialog.tabs.tabBar(), LEFT, pos=dialog.tabs.tabBar().tabRect(2).center())
    gm.set(dialog.names.boxes["Birtch"], "Birch")
    gm.press(wait(gm).ok)
    assert gm.said() == "Added 1 regent and 1 holding. Changed 2 provinces."
    assert [province.level for province in gm.world.provinces][:2] == [6, 2]

    gm.key(Qt.Key.Key_Z, CTRL)
    assert [province.level for province in gm.world.provinces][:2] == [4, 4]
    assert (len(gm.world.regents), len(gm.world.holdings)) == (3, 0)


def test_the_gm_says_what_pasted_rows_mean(gm):
    gm.open(Table())
    gm.menu("File", "Import tables")
    QApplication.clipboard().setText(" ")
    gm.press("Paste rows", gm.dialog)
    assert "The clipboard holds no rows" in gm.dialog.problem.text()

    QApplication.clipboard().setText("Grafschaft\tStufe\tBurg\nElm\t7\t2\n")
    gm.qtbot.waitUntil(gm.dialog.isActiveWindow)
    gm.key(Qt.Key.Key_V, CTRL)
    dialog = wait(gm)
    assert lines(dialog.tables) == ["Pasted rows | Not imported"]
    gm.set(dialog.mapper.kind, "Provinces")
    assert 'has no "province" column' in wait(gm).problem.text()
    assert not dialog.ok.isEnabled()

    for index, meaning in ((2, "Castle"), (1, "Level"), (0, "Province *")):
        gm.set(dialog.mapper.boxes[index], meaning)
    gm.press(wait(gm).ok)
    elm = gm.world.provinces[gm.id("Elm")]
    assert (elm.level, elm.castle) == (7, 2)


def test_the_gm_overrules_what_is_hidden_or_called_secret(gm, tmp_path):
    with Workbook(path := tmp_path / "GM copy.xlsx") as book:
        held, old = book.add_worksheet("Holdings"), book.add_worksheet("Old")
        held.write_row("A1", ["Province", "Regent", "Type", "Level"])
        held.write_row("A2", ["Elm", "Wirt", "law", 2])
        old.write_column("A1", ["Regent", "Wirt"])
        old.write_column("B1", ["Gold", 99])
        old.hide()
    gm.open(Table())
    drop(gm.window, path)
    dialog = wait(gm)
    assert [line.partition(" | ")[2] for line in lines(dialog.tables)] == ["Holdings, secret", "Hidden"]
    assert "GM copy.xlsx, sheet Old is hidden, and is not imported." in lines(dialog.warnings)
    assert lines(dialog.changes) == ["Added | Holding | Elm · Wirt · Law — Level: 2, Secret: yes"]

    QTest.mouseClick(dialog.mapper.secret, LEFT, pos=QPoint(8, dialog.mapper.secret.height() // 2))
    QTest.keyClick(dialog.tables, Qt.Key.Key_Down)
    gm.set(dialog.mapper.kind, "Regents")
    gm.press(wait(gm).ok)
    assert [holding.secret for holding in gm.world.holdings] == [False]
    assert gm.world.regents[1].treasury["gold"] == 99


def test_a_bad_cell_bars_the_import_and_cancelling_stops_the_work(gm, tmp_path, monkeypatch):
    path = tmp_path / "regents.csv"
    path.write_text("regent,gold,purse\nWirt,<b>lots</b>,5\n")
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_, **__: ([path, tmp_path / "gone.csv"], ""))
    gm.open(Table())
    gm.key(Qt.Key.Key_I, CTRL)
    gm.press("Add files…", gm.dialog)
    dialog = wait(gm)
    assert "gone.csv cannot be read" in dialog.problem.text()
    assert 'regents.csv, line 2: Gold: "<b>lots</b>" is not a number.' in dialog.problem.text()
    assert not dialog.ok.isEnabled()

    gm.set(dialog.mapper.boxes[2], "Gold")
    assert [box.currentText() for box in dialog.mapper.boxes] == ["Regent *", "—", "Gold"]
    gm.qtbot.waitUntil(lambda: bool(multiprocessing.active_children()))
    gm.press("Cancel", dialog)
    assert not multiprocessing.active_children()
    assert not gm.window.session.campaign.done


def test_an_old_copy_is_passed_over_and_the_import_is_backed_up(gm, tmp_path):
    paths = tmp_path / "holdings.csv", tmp_path / "holdings (old).csv"
    for path, province in zip(paths, ("Alder", "Birch"), strict=True):
        path.write_text(f"province,regent,type,level\n{province},Duke,law,1\n")
    gm.open(Table())
    drop(gm.window, *paths)
    assert lines(wait(gm).tables) == ["holdings.csv | Holdings", "holdings (old).csv | Old copy"]
    gm.press(gm.dialog.ok)
    assert [holding.province for holding in gm.world.holdings] == [gm.id("Alder")]
    assert list_backups(CampaignFolder(gm.folder))[0].label == "before an import"


def test_what_is_assumed_has_a_tab_of_its_own(gm, tmp_path):
    (held := tmp_path / "held.csv").write_text("province,regent,type,level\nAlder,Ysolde,source,3\n")
    gm.open(Table())
    drop(gm.window, held)
    dialog = wait(gm)
    assert (dialog.tabs.isTabVisible(3), dialog.tabs.tabText(3)) == (True, "Assumed (1)")
    assert lines(dialog.assumed) == ["Ysolde | Wizard | 20 | 0 | Alder | 10 | 10"]
