import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from shelver_gui.dialogs.import_preview import ImportPreview
from shelver_gui.export.dialog import ExportDialog
from shelver_gui.quality.subjects import SubjectFigures
from shelver_gui.session.frame import Page
from tests.engine.subjects.books import SKOS, write_backlog, write_library
from tests.engine.subjects.test_commands import fields
from tests.gui.driver import LEFT

Key, CONTROL = Qt.Key, Qt.KeyboardModifier.ControlModifier
BIRDS, UNKNOWN = "Studies on warblers for beginners", "Zephyrine"


def take(app, path):
    app.drop(path)
    app.click(app.dialog(ImportPreview).confirm)


@pytest.fixture
def cataloguing(app, tmp_path):
    take(app, write_library(tmp_path / "library.mrc"))
    take(app, write_backlog(tmp_path / "backlog.mrc"))
    app.select(BIRDS)
    return app


def section(app):
    return app.workspace.inspecting.inspector.subjects


def ticked(app):
    return sorted(each.heading.text for each in section(app).ticked)


def saved(app):
    return list(app.session.snapshot.pile.headings.values())


def test_enter_confirms_class_and_ticked_headings_and_one_undo_takes_both_back(cataloguing):
    app = cataloguing
    assert (ticked(app), saved(app)) == (["Birds", "Wales"], [])
    assert "As in “" in section(app).rows.item(0).text()
    app.press(Key.Key_Return)
    assert (sorted(saved(app)[0].split("; ")), app.rows()[BIRDS][-1]) == (
        ["Birds", "Wales"],
        "Confirmed",
    )
    app.press(Key.Key_Z, CONTROL)
    assert (saved(app), app.session.snapshot.pile.decisions) == ([], {})


def test_toggle_find_and_subdivide_by_keyboard_then_export(cataloguing, tmp_path):
    app = cataloguing
    app.press(Key.Key_F3)
    order = [row.heading.text for row in section(app).rows.rows]
    for _ in range(order.index("Wales")):
        app.press(Key.Key_Down)
    app.press(Key.Key_Space)
    assert saved(app) == ["Birds"]
    assert [row.heading.text for row in section(app).rows.rows] == order
    app.type("bir")
    app.press(Key.Key_Return)
    app.type("-")
    app.press(Key.Key_Return)
    assert saved(app) == ["Birds -- Identification"]
    app.press(Key.Key_Z, CONTROL)
    assert ticked(app) == ["Birds"]
    app.press(Key.Key_Z, CONTROL | Qt.KeyboardModifier.ShiftModifier)
    app.press(Key.Key_Return)
    assert app.classify.table.hasFocus()
    assert app.inspection.title != BIRDS
    app.click("Export")
    assert "subjects of 1" in app.dialog(ExportDialog)._records.outlook
    app.click(app.dialog(ExportDialog).confirm)
    written = fields(tmp_path / "backlog-classed.mrc", "600", "650", "651")
    assert written[0][0].endswith("$aBirds$vIdentification.")
    assert list(map(len, written)) == [1, 1, 0, 0]


def test_a_typed_heading_gives_the_class_at_once(cataloguing):
    app = cataloguing
    app.select(UNKNOWN)
    assert not app.rows()[UNKNOWN][0].startswith("641")
    app.press(Key.Key_F3)
    QTest.keyClicks(app.window.focusWidget(), "c")
    QTest.keyClicks(app.window.focusWidget(), "ook\r")  # Quicker than the search.
    app.settle()
    assert (saved(app), app.rows()[UNKNOWN][0][:3]) == (["Cooking, French"], "641")


def test_a_vocabulary_alone(app, tmp_path):
    (vocabulary := tmp_path / "nature.ttl").write_text(SKOS, encoding="utf-8")
    app.drop(vocabulary)
    app.classify.typing.setFocus()
    app.type("The wild fowl of Wales\r")
    app.select("The wild fowl of Wales")
    rows = section(app).rows
    assert "for Wild fowl" in rows.item(0).text()
    if not ticked(app):
        QTest.mouseClick(rows.viewport(), LEFT, pos=rows.visualItemRect(rows.item(0)).center())
    app.press(Key.Key_Return)
    assert app.rows()["The wild fowl of Wales"][::2] == ["Birds", "Confirmed"]
    vocabulary.write_text(SKOS + "oops", encoding="utf-8")
    app.drop(vocabulary)
    assert "Line 6" in app.window.notice.text()
    assert app.session.overview.subjects.vocabulary.size == 3


def test_quality_says_it_in_words(cataloguing):
    cataloguing.go_to(Page.QUALITY)
    figures = cataloguing.window.findChild(SubjectFigures)
    assert figures.isVisible()
    assert "tried on 96 records" in figures.text.text()


def test_a_sorter_never_meets_subjects(sorting):
    sorting.select(next(iter(sorting.rows())))
    assert not section(sorting).isVisible()
    assert sorting.examples.subjects_note.isHidden()
    assert sorting.session.subjects.suggester is None
