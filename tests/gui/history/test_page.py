import pytest
from PySide6.QtCore import Qt

from shelver_gui.history import page as history
from shelver_gui.history import tree as history_tree
from shelver_gui.history.page import HistoryPage
from shelver_gui.history.tree import Column
from tests.engine.filing.desk import Desk

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def desk(tmp_path):
    desk = Desk(tmp_path)
    desk.record_export(desk.put("out.xlsx"), "<b>3</b> records")
    plan = desk.plan([desk.put(f"{name}.txt") for name in "abc"])
    (desk.pile / "c.txt").unlink()
    desk.apply(plan)
    yield desk
    desk.close()


@pytest.fixture
def page(qtbot, desk):
    page = HistoryPage()
    qtbot.addWidget(page)
    page.resize(900, 500)
    page.show()
    page.show_batches(desk.journal.batches())
    return page


def press(qtbot, page, *keys):
    for key in keys:
        qtbot.keyClick(page.tree, getattr(Qt.Key, f"Key_{key}"))


def current(page, column):
    return page.tree.currentIndex().siblingAtColumn(column).data()


def test_an_empty_history_says_what_to_do(page):
    assert not page.empty.isVisible()
    page.show_batches([])
    assert page.empty.isVisible()
    assert not page.undo_button.isVisible()


def test_the_newest_batch_is_ready_to_undo_and_so_is_an_export(qtbot, page, desk):
    moved, exported = desk.journal.batches()
    assert (current(page, Column.STATE), current(page, Column.NOTE)) == (
        "Partly done",
        "1 not filed",
    )
    asked = []
    page.undo_batch.connect(asked.append)
    qtbot.mouseClick(page.undo_button, LEFT)
    press(qtbot, page, "Down")
    assert current(page, Column.NOTE) == "<b>3</b> records"
    qtbot.mouseClick(page.undo_button, LEFT)
    assert asked == [moved.id, exported.id]


def test_one_file_is_undone_and_keeps_its_place_in_the_tree(qtbot, page, desk):
    page.undo_moves.connect(lambda ids: desk.undo(move_ids=ids))
    press(qtbot, page, "Right", "Down", "Down")
    assert page.undo_button.text() == "Undo 1 file"
    qtbot.mouseClick(page.undo_button, LEFT)
    page.show_batches(desk.journal.batches())
    assert (current(page, Column.WHAT), current(page, Column.STATE)) == ("b.txt", "Undone")
    assert not page.undo_button.isEnabled()
    press(qtbot, page, "Down")
    assert current(page, Column.STATE) == "Not filed"
    assert "no longer there" in page.details.text()


def test_show_in_folder_follows_the_file_and_says_when_it_is_gone(qtbot, page, desk, monkeypatch):
    asked = []
    monkeypatch.setattr(history, "reveal", lambda path: asked.append(path) or path.exists())
    press(qtbot, page, "Right", "Down")
    qtbot.mouseClick(page.reveal_button, LEFT)
    assert (asked, page.banner.text()) == ([desk.root / "Tax/a.txt"], "")
    asked[0].unlink()
    qtbot.mouseClick(page.reveal_button, LEFT)
    assert "no longer there" in page.banner.text()


def test_a_long_batch_is_split_into_groups(qtbot, qtmodeltester, page, desk, monkeypatch):
    monkeypatch.setattr(history_tree, "GROUP_FILES", 2)
    batches = desk.journal.batches()
    page.show_batches(batches)
    qtmodeltester.check(page.tree.model())
    press(qtbot, page, "Right", "Down")
    assert current(page, Column.WHAT) == "Files 1 to 2"
    with qtbot.waitSignal(page.undo_moves) as caught:
        qtbot.mouseClick(page.undo_button, LEFT)
    assert caught.args == [[move.id for move in batches[0].moves[:2]]]
