import pypdfium2
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from shelver_gui.shelf.pdf import label_rect
from tests.engine.shelf.libraries import school, table
from tests.engine.shelf.test_reference import larger_library
from tests.gui.driver import LEFT

Key, CONTROL = Qt.Key, Qt.KeyboardModifier.ControlModifier
GIFTS = [("Barn owls", "Kay Baker", "007"), ("Baking buns", "Al Nash", "008")]
MILLIMETRE = 72 / 25.4


@pytest.fixture
def dialog(app, tmp_path):
    for path in (school(tmp_path), table(tmp_path / "gifts.csv", "Title,Author,Barcode", GIFTS)):
        app.drop(path)
        app.press(Key.Key_Return)
    app.press(Key.Key_Return)
    app.press(Key.Key_Return)
    app.press(Key.Key_P, CONTROL)
    return app.dialog()


def saved(app, path):
    app.press(Key.Key_Return)
    app.choose_path(path)
    return pypdfium2.PdfDocument(path)


def test_labels_start_at_the_clicked_position_and_go_on_over_the_next_sheet(app, dialog, tmp_path):
    dialog.measures.names.setCurrentIndex(0)
    sheet = dialog.measures.sheet
    last = dialog.view.from_paper(sheet).mapRect(label_rect(sheet, 64)).center().toPoint()
    QTest.mouseClick(dialog.view, LEFT, pos=last)
    assert "2 labels, one for each copy, on 2 pages" in dialog.summary.text()
    pages = saved(app, tmp_path / "labels.pdf")
    # Avery L7651: the first label is 4.7 mm from the left and 10.7 from the top.
    for page, left, top, text in ((0, 167.2, 265.1, "598.9 BAK"), (1, 4.7, 10.7, "641.8 NAS")):
        box = (left, 297 - top - 21.2, left + 38.1, 297 - top)
        found = pages[page].get_textpage().get_text_bounded(*(mm * MILLIMETRE for mm in box))
        assert found.split() == text.split()
    assert "free from label 2 on" in app.window.notice.text()
    app.press(Key.Key_P, CONTROL)
    assert app.dialog().measures.sheet == sheet


def test_measures_that_do_not_fit_cannot_be_saved(app, dialog):
    dialog.measures.names.setCurrentText("Other measures")
    dialog.measures.counts[0].setValue(9)
    assert "wide in all" in dialog.notice.text() and not dialog.confirm.isEnabled()


def test_a_shelf_list_is_in_shelf_order(app, dialog, tmp_path):
    dialog.product.setCurrentIndex(1)
    dialog.books.setCurrentText("The whole shelf (14)")
    text = saved(app, tmp_path / "list.pdf")[0].get_textpage().get_text_bounded()
    assert text.index("598.9 ATT") < text.index("Barn owls") < text.index("598.9 LEE")


def test_reference_records_stay_off_the_shelf(app, dialog, tmp_path):
    app.press(Key.Key_Escape)
    app.workspace.sources.choose_reference()
    app.choose_path(larger_library(tmp_path))
    app.press(Key.Key_Return)
    assert "746" in app.session.overview.classes
    app.press(Key.Key_P, CONTROL)
    assert app.dialog().books.findText("The whole shelf (14)") >= 0
