"""A deciding key lands on the row that is highlighted, and the Inspector shows that row."""

import pytest
from PySide6.QtCore import Qt

from tests.papers import write_table

Key = Qt.Key
PLAIN, CONTROL = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ControlModifier


def confirmed(app):
    return [title for title, row in app.rows().items() if row[2] == "Confirmed"]


@pytest.mark.parametrize(
    ("key", "modifier", "row"),
    [
        (Key.Key_End, CONTROL, -1),
        (Key.Key_End, PLAIN, -1),
        (Key.Key_PageDown, CONTROL, -1),
        (Key.Key_Home, CONTROL, 0),
    ],
)
def test_a_jump_and_at_once_a_deciding_key(sorting, key, modifier, row):
    titles = list(sorting.rows())
    sorting.select(titles[1])
    sorting.press(key, modifier, wait=False)
    sorting.press(Key.Key_1)
    assert confirmed(sorting) == [titles[row]]


def test_the_inspector_stays_on_the_selection_when_only_the_cursor_moves(sorting):
    first, second, third, _ = sorting.rows()
    sorting.press(Key.Key_Down, CONTROL)
    assert sorting.inspection.title == first
    sorting.select(third, modifier=CONTROL)
    sorting.select(third, modifier=CONTROL)
    assert sorting.inspection.title == first
    sorting.press(Key.Key_Return)
    assert confirmed(sorting) == [first]
    assert sorting.inspection.title == second


def test_digits_with_a_jump_between_them_are_two_answers(app, tmp_path, monkeypatch):
    monkeypatch.setattr("shelver_gui.classify.deciding._NUMBER_SECONDS", 60)
    app.drop(write_table(tmp_path / "a.csv", {"Bank": "332", "Health": "616", "Travel": "910"}))
    app.press(Key.Key_Return)
    app.workspace.items.add_lines("A loan\nA doctor\nA hotel")
    app.settle()
    app.select("A loan")
    app.press(Key.Key_1, wait=False)
    app.press(Key.Key_End, CONTROL, wait=False)
    app.press(Key.Key_1)
    assert confirmed(app) == ["A loan", "A hotel"]
