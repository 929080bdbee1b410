import pytest
from PySide6.QtCore import Qt

from tests.engine.shelf.libraries import school, table

Key = Qt.Key
GIFTS = [
    ("Barn owls", "Kay Baker"),
    ("Baking buns", "Al Foxley"),
    ("Wild ducks and geese", "Ed Nasir"),
]


@pytest.fixture
def box(app, tmp_path):
    for path in (school(tmp_path), table(tmp_path / "gifts.csv", "Title,Author", GIFTS)):
        app.drop(path)
        app.press(Key.Key_Return)
    return app.workspace.inspecting.inspector.call_number


def erase(app, count):
    for _ in range(count):
        app.press(Key.Key_Backspace)


def test_enter_confirms_the_number_between_its_neighbours(app, box):
    assert box.field.text() == "598.9 BAK"
    assert "598.9 ATT" in box.before.text() and "Owls and their prey" in box.after.text()
    app.press(Key.Key_Return)
    assert app.rows()["Barn owls"][0] == "598.9 BAK"
    assert box.field.text() == "641.8 FOX" and "taken" in box.warnings.toPlainText()


def test_typing_moves_the_neighbours_and_enter_confirms_what_was_typed(app, box):
    app.press(Key.Key_F2)
    erase(app, 5)
    app.type("4 BZ")
    assert "598.4 BRO" in box.before.text()
    app.press(Key.Key_Return)
    assert app.rows()["Barn owls"][0] == "598.4 BZ"
    assert app.classify.table.hasFocus() and box.field.text() == "641.8 FOX"


def test_a_slip_is_refused_and_escape_gives_it_up(app, box):
    app.press(Key.Key_F2)
    erase(app, 7)
    app.press(Key.Key_Return)
    assert "holds no Dewey number" in box.warnings.toPlainText() and box.field.hasFocus()
    app.press(Key.Key_Escape)
    assert box.field.text() == "598.9 BAK" and not app.session.snapshot.pile.decisions


def test_what_was_typed_stays_with_its_own_book(app, box):
    app.press(Key.Key_F2)
    app.type("ER")
    app.select("Wild ducks and geese")
    app.press(Key.Key_Return)
    assert app.rows()["Wild ducks and geese"][0] == "598.4 NAS"


def test_a_changed_pattern_shows_at_once(app, box):
    app.click(box.patterns)
    dialog = app.dialog()
    dialog.fields["Numbers"].setText("{number} {autor}")
    assert "is no field" in dialog.notice.text()
    dialog.fields["Numbers"].setText("{number:0} {Name}")
    assert dialog.examples["Numbers"].text() == "973 Robertson"
    assert dialog.examples["Fiction"].text() == "F ROBERTSON"
    app.press(Key.Key_Return)
    assert box.field.text() == "598 Baker"


def test_a_sorter_meets_no_call_number(sorting):
    assert not sorting.workspace.inspecting.inspector.call_number.isVisible()
