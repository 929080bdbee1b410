from PySide6.QtCore import QMimeData, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from shelver_engine.methods.explanation import AxisPlot, WordTable
from shelver_gui.widgets.drops import ITEM_ROWS, rows_mime
from tests.gui.driver import LEFT, centre_of
from tests.papers import write, write_table

Key = Qt.Key
CONTROL = Qt.KeyboardModifier.ControlModifier


def paste(app, text):
    QApplication.clipboard().setText(text)
    app.press(Key.Key_V, CONTROL)


def test_one_key_an_item_and_the_work_resumes(sorting):
    sorting.press(Key.Key_Return)
    second = sorting.inspection.explanation.classes[1]
    sorting.type("2")
    sorting.type("tra")
    sorting.press(Key.Key_Return)
    sorting.type("Recipes")
    sorting.press(Key.Key_Return)
    sorting.restart()
    assert [row[::2] for row in sorting.rows().values()] == [
        [label, "Confirmed"] for label in ("Bank", second, "Travel", "Recipes")
    ]


def test_keys_pressed_faster_than_the_disk_each_decide_their_own_row(sorting):
    for _ in range(3):
        sorting.press(Key.Key_Return, wait=False)
    sorting.press(Key.Key_Z, CONTROL)
    statuses = [row[2] for row in sorting.rows().values()]
    assert statuses[:3] == ["Confirmed", "Confirmed", "Sure"]
    assert sorting.inspection.title == "new-travel.txt"


def test_a_restart_resumes_at_the_first_undecided_item(sorting):
    sorting.press(Key.Key_Return)
    sorting.restart()
    assert sorting.inspection.title == "new-health.txt"


def test_digits_typed_in_one_go_are_a_dewey_number(app, tmp_path, monkeypatch):
    monkeypatch.setattr("shelver_gui.classify.deciding._NUMBER_SECONDS", 60)
    numbers = {"Bank": "332.1", "Health": "616.07", "Travel": "910.4"}
    app.drop(write_table(tmp_path / "a.csv", numbers))
    app.press(Key.Key_Return)
    paste(app, "Algebra\nA loan\nA hotel")
    app.select("A loan")
    app.type("212.5")
    app.press(Key.Key_Return)
    confirmed = {title: row[0] for title, row in app.rows().items() if row[2] == "Confirmed"}
    assert confirmed == {"A loan": "212.5 LOA"}
    assert app.session.overview.example_count == 37


def test_a_correction_reranks_the_other_rows(sorting):
    paste(sorting, "Bake with flour and eggs")
    assert sorting.rows()["Bake with flour and eggs"][0] != "Recipes"
    sorting.select("recipe.txt")
    sorting.type("Recipes")
    sorting.press(Key.Key_Return)
    assert sorting.rows()["Bake with flour and eggs"][0] == "Recipes"


def test_accepting_in_bulk_teaches_nothing(sorting):
    sorting.click("Accept all sure")
    assert [row[2] for row in sorting.rows().values()].count("Accepted") == 3
    assert sorting.session.overview.example_count == 36


def test_switching_the_method_rescores_and_shows_its_breakdown(sorting):
    for breakdown in (AxisPlot, WordTable):
        QTest.keyClick(sorting.classify.method, Key.Key_Down)
        sorting.settle()
        assert isinstance(sorting.inspection.explanation.breakdown, breakdown)
    assert sorting.rows()["recipe.txt"][2] == "No evidence"


def test_a_typed_title_is_classified_as_it_is_typed_and_not_stored(sorting):
    sorting.classify.typing.setFocus()
    sorting.type("passport for the ferry")
    assert sorting.inspection.suggestion.ranking[0].label == "Travel"
    assert b"passport for the" not in sorting.session.project.path.read_bytes()
    sorting.press(Key.Key_Return)
    assert sorting.rows()["passport for the ferry"][0] == "Travel"


def test_rows_dragged_onto_a_class_get_it(sorting):
    sorting.select("recipe.txt")
    panel, mime = (
        sorting.classify.panel,
        rows_mime(ITEM_ROWS, sorting.classify.table.selected_ids()),
    )
    sorting.drop(mime=mime, on=panel.viewport(), at=centre_of(panel, "Health"))
    assert sorting.rows()["recipe.txt"][::2] == ["Health", "Confirmed"]


def test_the_table_filters_and_sorts(sorting):
    page = sorting.classify
    header = page.table.horizontalHeader()
    for _ in range(2):
        QTest.mouseClick(
            header.viewport(), LEFT, pos=header.rect().topLeft() + header.rect().center() / 4
        )
        sorting.settle()
    assert list(sorting.rows()) == sorted(sorting.rows(), reverse=True)
    page.filter.setCurrentIndex(page.filter.findText("Sure (3)"))
    sorting.settle()
    assert len(sorting.rows()) == 3
    QTest.mouseClick(page.panel.viewport(), LEFT, pos=centre_of(page.panel, "Travel"))
    sorting.settle()
    assert list(sorting.rows()) == ["new-travel.txt"]


def test_a_table_among_other_files_is_a_document_with_another_reading(sorting, tmp_path):
    table = write(tmp_path / "books.csv", "title\nHotel guide\nBlood tests\n")
    sorting.drop(table, write(tmp_path / "note.txt", "A loan"))
    sorting.select("books.csv")
    sorting.classify.table.customContextMenuRequested.emit(sorting.classify.table.rect().center())
    sorting.type("l")
    sorting.dialog().accept()
    sorting.settle()
    assert "books.csv" not in sorting.rows() and sorting.rows()["Hotel guide"][0] == "Travel"


def test_markup_in_a_title_stays_text(sorting):
    title = "<img src=x><b>hotel & flight"
    mime = QMimeData()
    mime.setText(title)
    sorting.drop(mime=mime)
    sorting.type("<b>Odd")
    sorting.press(Key.Key_Return)
    sorting.select(title)
    model = sorting.classify.table.model()
    assert "&lt;img src=x&gt;" in model.index(4, 0).data(Qt.ItemDataRole.ToolTipRole)
    showing = [label for label in sorting.window.findChildren(QLabel) if "<b>" in label.text()]
    assert showing and all(label.textFormat() is Qt.TextFormat.PlainText for label in showing)
