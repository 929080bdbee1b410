import pytest
from PySide6.QtCore import Qt

from shelver_engine import ExportOptions, Layout, Records
from shelver_gui.export.dialog import ExportDialog
from tests.engine.catalogue.samples import SAMPLES, file_of


@pytest.fixture
def show(qtbot, tmp_path):
    def show(kind, **options):
        name, data = SAMPLES[kind]
        dialog = ExportDialog(
            Records(file_of(tmp_path / name, data), Layout(), ()),
            ExportOptions(**options),
            "4 records",
        )
        qtbot.addWidget(dialog)
        dialog.open()
        return dialog

    return show


def confirm(qtbot, dialog):
    with qtbot.waitSignal(dialog.chosen) as signal:
        qtbot.keyClick(dialog.target, Qt.Key.Key_Return)
    return signal.args


def retype(qtbot, edit, text):
    edit.selectAll()
    qtbot.keyClicks(edit, text)


def test_a_table_goes_to_a_new_workbook_beside_it(qtbot, show, tmp_path):
    (tmp_path / "a-classed.xlsx").touch()
    dialog = show("CSV")
    assert not dialog.marc.isVisible()
    assert confirm(qtbot, dialog) == [tmp_path / "a-classed-2.xlsx", ExportOptions()]


def test_marc_options(qtbot, show, tmp_path):
    dialog = show("MARC", scheme="dewey", agency="XX")
    assert dialog.abridged.isVisible() and not dialog.write_broad.isVisible()
    retype(qtbot, dialog.field, "050")
    assert "for LC numbers" in dialog.notice.text() and not dialog.confirm.isEnabled()
    retype(qtbot, dialog.field, "092")
    retype(qtbot, dialog.edition, "23")
    qtbot.keyClick(dialog.utf8, Qt.Key.Key_Space)
    expected = ExportOptions("dewey", field="092", edition="23", agency="XX", utf8=True)
    assert confirm(qtbot, dialog) == [tmp_path / "a-classed.mrc", expected]


def test_the_format_and_the_name_follow_each_other(qtbot, show, tmp_path):
    dialog = show("MARC", scheme="lcc", depth=2)
    qtbot.keyClick(dialog.format, Qt.Key.Key_Down)
    assert dialog.target.text().endswith("a-classed.xml") and dialog.write_broad.isVisible()
    retype(qtbot, dialog.target, "list.csv")
    assert dialog.format.currentData() == ".csv" and not dialog.marc.isVisible()
    retype(qtbot, dialog.target, "other")
    assert confirm(qtbot, dialog)[0] == tmp_path / "other.csv"


def test_broad_classes_that_would_be_left_out_are_announced(qtbot, show):
    dialog = show("MARC", scheme="dewey", depth=2)
    assert "Write broad classes" in dialog.notice.text()
    retype(qtbot, dialog.field, "690")
    assert not dialog.notice.text()
    retype(qtbot, dialog.field, "092")
    assert dialog.notice.text()
    qtbot.keyClick(dialog.write_broad, Qt.Key.Key_Space)
    assert not dialog.notice.text() and confirm(qtbot, dialog)[1].write_broad


def test_replacing_is_announced_and_the_source_is_refused(qtbot, show, tmp_path):
    dialog = show("CSV")
    retype(qtbot, dialog.target, "a.csv")
    assert "is the source" in dialog.notice.text() and not dialog.confirm.isEnabled()
    retype(qtbot, dialog.target, "b.csv")
    (tmp_path / "b.csv").touch()
    with qtbot.assertNotEmitted(dialog.chosen):
        qtbot.keyClick(dialog.target, Qt.Key.Key_Return)
    assert dialog.confirm.text() == "Replace"
    assert confirm(qtbot, dialog)[1].replace
