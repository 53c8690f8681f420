from demesne.ui.dialogs.finder import Findable, Finder
from demesne.ui.dialogs.records import edit_entities
from table import Table


def test_the_regents_form_has_the_realm_after_the_name(gm):
    gm.open(Table())
    dialog = edit_entities(gm.window, gm.window.session, [gm.world.regents[1]])
    editors = dialog.form.editors
    assert list(editors)[:3] == ["name", "realm", "abbreviation"]
    gm.set(editors["realm"].widget, "Fenmark")
    gm.set(editors["abbreviation"].widget, "FM")
    gm.press("Save", dialog)
    assert (gm.world.regents[1].realm, gm.world.regents[1].abbreviation) == ("Fenmark", "FM")


def test_the_finder_lists_an_entry_once_under_all_its_names(gm):
    finder = Finder(gm.window, [Findable("Wirt", "regent", print, ("Fenmark", "Fen"))])
    gm.set(finder.query, "fen")
    assert [finder.results.item(row).text() for row in range(finder.results.count())] == [
        "Wirt, Fenmark, Fen  —  regent"
    ]
    finder.reject()
