from PySide6.QtCore import Qt

from tests.papers import dated_paper, write, write_archive


def test_the_breakdown_is_one_click_away_and_stays_open(app, folders, pile):
    app.drop(folders)
    app.drop(pile)
    breakdown = app.workspace.inspecting.inspector.breakdown
    assert breakdown.isVisible()
    assert not breakdown.table.isVisible()
    app.click(breakdown.heading)
    app.select("new-health.txt")
    assert breakdown.table.isVisible()
    app.restart()
    app.select("new-bank.txt")
    assert app.workspace.inspecting.inspector.breakdown.table.isVisible()


def test_a_date_is_shown_with_its_folder_corrected_and_taken_back(app, tmp_path):
    app.drop(write_archive(tmp_path / "Archive"))
    app.drop(write(tmp_path / "scan.txt", dated_paper("Bank", 100, "9 January 2025")))
    destination = app.workspace.inspecting.inspector.destination
    field = destination.date.field
    assert (field.text(), destination.place.toPlainText()) == (
        "2025-01-09",
        "Money/Bank/2025 (new folder)",
    )
    field.setFocus(Qt.FocusReason.TabFocusReason)
    app.type("31.12.24")
    app.press(Qt.Key.Key_Return)
    assert (field.text(), destination.place.toPlainText()) == ("2024-12-31", "Money/Bank/2024")
    assert app.classify.table.hasFocus() and app.rows()["scan.txt"][-1] == "Sure"
    app.press(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert field.text() == "2025-01-09"


def test_a_stranger_is_promised_no_folder(sorting):
    sorting.select("recipe.txt")
    place = sorting.workspace.inspecting.inspector.destination.place
    assert place.toPlainText() == "It has no class yet."
