from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.gui.driver import LEFT, PLAIN
from tests.papers import write, write_mess

CONTROL = Qt.KeyboardModifier.ControlModifier


def select(dialog, name, modifier=PLAIN):
    (row,) = dialog.list.findItems(name, Qt.MatchFlag.MatchExactly)
    dialog.list.setFocus()
    QTest.mouseClick(
        dialog.list.viewport(), LEFT, modifier, dialog.list.visualItemRect(row).center()
    )


def test_a_messy_folder_ends_up_in_folders(app, tmp_path):
    mess = write_mess(tmp_path / "Mess")
    app.drop(mess)
    dialog = app.dialog()
    select(dialog, "Ashby Limited")
    select(dialog, "Corley Limited", CONTROL)
    app.click("Merge", dialog)
    app.type("Money/Bank")
    app.select("corley-0.txt", dialog.table)
    app.press(Qt.Key.Key_Space)
    select(dialog, "Dunford Limited")
    app.press(Qt.Key.Key_Space)
    assert dialog.summary.text().startswith("7 items are in no group")
    app.press(Qt.Key.Key_Return)
    app.press(Qt.Key.Key_Return)
    app.click("Make 1 class", dialog)
    assert app.session.overview.classes == {"Money/Bank": 9}
    app.click("File them")
    app.click(app.dialog().confirm_button)
    assert len(list((mess / "Money/Bank").iterdir())) == 9
    app.click("Groups")
    assert [group.name for group in app.dialog().groups] == ["Dunford Limited"]


def test_a_folder_that_was_taken_as_a_pile_can_be_a_class_instead(app, folders):
    app.drop(write_mess(folders / "Bank"))
    app.dialog().reject()
    app.click("It is one class")
    assert app.session.overview.classes == {"Bank": 28} and not app.rows()


def test_the_subfolders_of_a_messy_folder_are_left_out_but_can_be_learnt(app, tmp_path):
    write(tmp_path / "Mess/Thesis/chapter.txt", "On zebras")
    app.drop(write_mess(tmp_path / "Mess"))
    app.dialog().reject()
    app.click("Learn from them")
    assert app.session.overview.classes == {"Thesis": 1} and len(app.rows()) == 16


def test_strangers_that_are_unlike_each_other_form_no_group(sorting):
    sorting.click("Groups")
    assert "form no group" in sorting.window.notice.text()
