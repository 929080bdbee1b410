import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from shelver_engine import Naming
from shelver_gui.sorting.plan_dialog import PlanDialog
from shelver_gui.sorting.plan_table import Column, Group
from tests.engine.documents.makers import write_pdf
from tests.papers import dated_paper, paper, tree, write, write_archive, write_table

Key, LEFT = Qt.Key, Qt.MouseButton.LeftButton


@pytest.fixture
def archive(tmp_path):
    return write_archive(tmp_path / "Archive")


@pytest.fixture
def scans(tmp_path, archive):
    folder = tmp_path / "Scans"
    write(folder / "new.txt", dated_paper("Bank", 100, "9 January 2025"))
    write(folder / "undated.txt", paper("Bank", 101))
    write(folder / "a&b.txt", dated_paper("Health", 100, "3 May 2024"))
    write(folder / "again.txt", (archive / "Health/health-0.txt").read_text())
    write(folder / "recipe.txt", "Whisk three eggs with sugar, fold in flour and bake.")
    return folder


@pytest.fixture
def plan(app, archive, scans):
    app.drop(archive)
    app.drop(scans)
    return opened(app)


def opened(app):
    app.click("File documents")
    dialog = app.dialog(PlanDialog)
    dialog.activateWindow()
    app.wait_until(dialog.isActiveWindow)
    return dialog


def shown(dialog):
    """What each file is filed as, under each heading."""
    model, groups = dialog.table.steps, {}
    for at, row in enumerate(model.rows):
        if isinstance(row, Group):
            files = groups[model.index(at, 0).data()] = {}
        else:
            files[model.index(at, Column.FILE).data()] = model.index(at, Column.NAME).data()
    return groups


def type_into(app, field, text):
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, text)
    app.press(Key.Key_Return)


def choose(app, box, text):
    box.setFocus()
    app.type(text)


def test_the_plan_is_grouped_by_folder_and_enter_carries_it_out(app, plan, archive, scans):
    assert shown(plan) == {
        "Money/Bank: which folder?": {"undated.txt": "Choose its folder: it has no date to go by."},
        "Health": {"a&b.txt": "a&b.txt", "again.txt": "Duplicate of “health-0.txt”"},
        "Money/Bank/2025  (new folder)": {"new.txt": "new.txt"},
    }
    assert app.rows()["again.txt"][-1] == "Duplicate"
    assert plan.summary.text() == (
        "1 needs a folder from you. 1 without a class stays. 1 duplicate stays."
    )
    app.press(Key.Key_Return)
    assert (archive / "Money/Bank/2025/new.txt").exists()
    assert sorted(tree(scans)) == ["again.txt", "recipe.txt", "undated.txt"]


def test_a_question_is_answered_with_a_folder_or_a_date(app, plan):
    assert plan.details.page.text == paper("Bank", 101)
    choose(app, plan.details.folder, "Money/Bank/2023")
    assert "undated.txt" in shown(plan)["Money/Bank/2023"]
    type_into(app, plan.details.date.field, "soon")
    assert "not a date" in plan.banner.text()
    type_into(app, plan.details.date.field, "2 May 2024")
    assert "undated.txt" in shown(plan)["Money/Bank/2024"]
    assert plan.isVisible()


def test_every_edit_outlasts_cancel_and_a_restart(app, plan, scans):
    before = tree(scans)
    type_into(app, plan.details.date.field, "2023-02-01")
    app.select("a&b.txt", plan.table)
    type_into(app, plan.details.name, "../x")
    assert "cannot be a file's name" in plan.banner.text()
    type_into(app, plan.details.name, "Jab")
    choose(app, plan.details.label, "T")
    app.select("new.txt", plan.table)
    app.press(Key.Key_Space)
    type_into(app, plan.names.pattern, "{year} {class}")
    edited = shown(plan)
    assert edited["Travel"] == {"a&b.txt": "Jab.txt"}
    assert edited["Money/Bank/2023"] == {"undated.txt": "2023 Bank.txt"}
    app.press(Key.Key_Escape)
    assert app.rows()["a&b.txt"][::2] == ["Travel", "Confirmed"]
    app.restart()
    again = opened(app)
    assert (shown(again), again.confirm_button.text()) == (edited, "Move 2 files")
    assert tree(scans) == before


def test_a_habit_is_offered_and_a_class_can_have_its_own_pattern(app, plan, archive, scans):
    before = tree(scans)
    assert "“2025-01-09 Statement.txt”" in plan.names.alike.text()
    plan.names.alike.setFocus()
    app.press(Key.Key_Space)
    choose(app, plan.names.scope, "H")
    type_into(app, plan.names.pattern, "{nope}")
    assert "cannot take {nope}" in plan.banner.text()
    type_into(app, plan.names.pattern, "{date} {name}")
    assert plan.plan.proposal.naming == Naming("", True, {"Health": "{date} {name}"})
    app.click("Move 2", plan)
    assert {"Health/2024-05-03 a&b.txt", "Money/Bank/2025/2025-01-09 Statement.txt"} < {
        *tree(archive)
    }
    app.press(Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert tree(scans) == before and not (archive / "Money/Bank/2025").exists()


def test_a_duplicate_is_ticked_by_mouse_and_stays_so_for_a_copy(app, plan, archive, scans):
    app.select("again.txt", plan.table)
    cell = plan.table.visualRect(plan.table.currentIndex())
    QTest.mouseClick(plan.table.viewport(), LEFT, pos=QPoint(cell.left() + 10, cell.center().y()))
    plan.copy_choice.click()
    app.settle()
    app.click("Copy 3", plan)
    assert (archive / "Health/again.txt").exists() and (scans / "again.txt").exists()


def test_the_selected_page_is_shown_as_it_looks(app, archive, tmp_path):
    app.drop(archive)
    app.drop(write_pdf(tmp_path / "scan.pdf", paper("Travel", 100)))
    page = opened(app).details.page
    app.wait_until(lambda: not page.image.isNull())
    assert page.isVisible() and page.height() > 200


def test_without_example_folders_a_folder_must_be_chosen(app, pile, tmp_path):
    app.drop(write_table(tmp_path / "a.csv"))
    app.click(app.dialog().confirm)
    app.drop(pile)
    plan = opened(app)
    assert not plan.to_examples.isEnabled() and not plan.confirm_button.isEnabled()
    plan.choose_root(pile / "recipe.txt")
    app.settle()
    assert "not a folder" in plan.banner.text()
    app.click(plan.choose_button)
    app.choose_path(tmp_path)
    app.click("Move 3", plan)
    assert (tmp_path / "Bank/new-bank.txt").exists()


def test_a_problem_is_spelt_out_and_the_rest_goes(app, plan, archive, scans):
    (scans / "a&b.txt").unlink()
    plan.copy_choice.click()
    app.settle()
    app.select("a&b.txt", plan.table)
    assert plan.details.note.text() == "The file or its folder is no longer there."
    app.press(Key.Key_Return)
    assert (archive / "Money/Bank/2025/new.txt").exists()
