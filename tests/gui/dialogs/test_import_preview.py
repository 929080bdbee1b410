import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from shelver_engine.catalogue.records import Layout
from shelver_gui.dialogs.import_preview import ImportPreview
from shelver_gui.session.bridge import Bridge
from tests.engine.catalogue.samples import SAMPLES, marc, xlsx

SHELF = "title,author,dewey\n<b>Sets</b>,A,511.3\nStars,B,523\nNets,C,004\nTales,D,[Fic]\nNew,E,\n"


@pytest.fixture
def show(qtbot, blank, tmp_path):
    bridge = Bridge()

    def settle():
        qtbot.waitUntil(lambda: not bridge.jobs)

    def show(data, name="a.csv", as_examples=True, **options):
        if data is not None:
            (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        dialog = ImportPreview(bridge, blank, tmp_path / name, as_examples, **options)
        qtbot.addWidget(dialog)
        dialog.open()
        settle()
        return dialog

    show.settle = settle
    yield show
    bridge.close()


def column(model, number):
    return [model.index(row, number).data() for row in range(model.rowCount())]


def confirm(qtbot, dialog):
    with qtbot.waitSignal(dialog.chosen) as signal:
        qtbot.keyClick(dialog, Qt.Key.Key_Return)
    return signal.args


def test_everything_is_picked_and_the_rest_is_offered(qtbot, show):
    dialog = show(SHELF)
    assert column(dialog.classes, 0) == ["511", "523", "004", "Fiction"]
    assert column(dialog.unused, 1) == ["New"]
    assert "&lt;b&gt;" in dialog.records.index(0, 1).data(Qt.ItemDataRole.ToolTipRole)
    assert dialog.classify_rest.isVisible()
    assert confirm(qtbot, dialog) == [Layout(("title", "author"), "dewey", "dewey"), True]


def test_choices_by_keyboard(qtbot, show):
    dialog = show(SHELF)
    choices = dialog.choices
    for widget, keys in (
        (choices.levels, [Qt.Key.Key_Down, Qt.Key.Key_Down]),
        (choices.keep_marks, [Qt.Key.Key_Space]),
        (dialog.classify_rest, [Qt.Key.Key_Space]),
    ):
        for key in keys:
            qtbot.keyClick(widget, key)
    choices.text_fields.setCurrentRow(1)
    qtbot.keyClick(choices.text_fields, Qt.Key.Key_Space)
    show.settle()
    assert column(dialog.classes, 0) == ["500", "000"]
    assert "mark for Fiction" in column(dialog.unused, 2)[0]
    expected = Layout(("title",), "dewey", "dewey", 1, keep_marks=False)
    assert confirm(qtbot, dialog) == [expected, False]


def test_it_stays_usable_when_no_class_is_found(qtbot, show):
    dialog = show("title,room\nSets,East\nStars,West\n")
    assert "No class column" in dialog.obstacle.text() and not dialog.confirm.isEnabled()
    assert column(dialog.records, 1) == ["Sets", "Stars"]
    qtbot.keyClick(dialog.choices.label, Qt.Key.Key_End)
    show.settle()
    assert not dialog.obstacle.isVisible()
    assert confirm(qtbot, dialog)[0].label == "room"


def test_no_text_cannot_be_confirmed(qtbot, show):
    dialog = show("title,dewey\nSets,511\n")
    dialog.choices.text_fields.setCurrentRow(0)
    qtbot.keyClick(dialog.choices.text_fields, Qt.Key.Key_Space)
    with qtbot.assertNotEmitted(dialog.chosen):
        qtbot.keyClick(dialog, Qt.Key.Key_Return)
    assert "at least one" in dialog.obstacle.text()


def test_encoding_and_sheet_can_be_changed(qtbot, show):
    dialog = show("title,class\nФизика,a\n".encode("cp1251"))
    qtbot.keyClicks(dialog.choices.encoding, "Cyr")
    show.settle()
    assert column(dialog.records, 1) == ["Физика"]
    book = xlsx(A=[("title", "class"), ("One", "a")], B=[("text", "label"), ("Two", "b")])
    dialog = show(book, "a.xlsx")
    qtbot.keyClick(dialog.choices.sheet, Qt.Key.Key_Down)
    show.settle()
    assert confirm(qtbot, dialog)[0] == Layout(("text",), "label", "plain", sheet="B")


def test_marc_fields_are_named(show):
    dialog = show(SAMPLES["MARC"][1], "a.mrc")
    assert dialog.choices.text_fields.item(0).text() == "245  Title"
    assert (dialog.choices.label.currentData(), dialog.choices.scheme.currentText()) == (
        "082",
        "Dewey",
    )


def test_items_follow_the_examples_or_become_one_document(blank, tmp_path, qtbot, show):
    (tmp_path / "b.csv").write_text(SHELF)
    blank.sources.add(tmp_path / "b.csv", text=["author"])
    dialog = show(SHELF, as_examples=False)
    assert column(dialog.records, 1) == list("ABCDE")
    assert not dialog.choices.label.isVisible()
    assert confirm(qtbot, dialog) == [Layout(), False]
    dialog = show(SHELF, as_examples=False)
    (whole,) = (one for one in dialog.findChildren(QPushButton) if "document" in one.text())
    with qtbot.waitSignal(dialog.as_document):
        qtbot.mouseClick(whole, Qt.MouseButton.LeftButton)
    assert not dialog.isVisible()


def test_a_missing_file_is_named(show):
    dialog = show(None, "gone.csv")
    assert "gone.csv cannot be read" in dialog.obstacle.text()
    assert not dialog.confirm.isEnabled()


def test_an_items_subfield_is_found_and_another_can_be_picked(qtbot, show):
    dialog = show(marc("245 10$aEels", "952   $aMAIN$o597.43 EEL$z639.3"), "a.mrc")
    label, text = dialog.choices.label, dialog.choices.text_fields
    assert label.currentText() == "952o  Item's call number"
    assert column(dialog.classes, 0) == ["597"] and column(text.model(), 0) == ["245  Title"]
    qtbot.keyClick(label, Qt.Key.Key_Down)
    show.settle()
    assert column(dialog.classes, 0) == ["639"]
    assert confirm(qtbot, dialog) == [Layout(("245",), "952z", "dewey"), 0]
