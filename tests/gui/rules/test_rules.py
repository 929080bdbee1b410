from PySide6.QtCore import Qt

from tests.papers import paper, write

CONTROL = Qt.KeyboardModifier.ControlModifier


def test_a_rule_is_made_from_the_selected_document(sorting, pile):
    sorting.drop(*(write(pile / f"{n}.txt", f"Acme & <b>\n{paper('Bank', n)}") for n in (50, 51)))
    sorting.select("50.txt")
    sorting.press(Qt.Key.Key_R, CONTROL)
    dialog = sorting.dialog()
    assert list(sorting.rows(dialog.matches.table)) == ["50.txt", "51.txt"]
    sorting.click(dialog.class_button)
    sorting.type("Shops")
    sorting.press(Qt.Key.Key_Return)
    sorting.click(dialog.ok)
    assert sorting.rows()["51.txt"] == ["Shops", "By rule", "Sure"]
    assert sorting.inspection.suggestion.reason == "Your rule decided: the sender is “Acme & <b>”."
    sorting.press(Qt.Key.Key_Z, CONTROL)
    assert sorting.rows()["51.txt"][0] == "Bank"


def test_rules_are_edited_ordered_and_deleted_in_a_project_without_examples(app, pile):
    app.drop(*pile.iterdir())
    app.click("Rules")
    app.dialog().fields["sender"].selectAll()
    app.type("whisk")
    assert not app.dialog().ok.isEnabled()
    app.click(app.dialog().class_button)
    app.type("Food")
    app.press(Qt.Key.Key_Return)
    app.click(app.dialog().ok)
    app.click("Rules")
    rules = app.dialog()
    app.click("New", rules)
    app.dialog().ticks["sender"].click()
    app.dialog().ticks["types"].click()
    app.dialog().leave_alone.click()
    app.click(app.dialog().ok)
    assert {row[2] for row in app.rows().values()} == {"Left alone"}
    rules.list.setCurrentRow(1)
    app.click("Move up", rules)
    assert app.rows()["recipe.txt"] == ["Food", "By rule", "Sure"]
    app.click("Edit", rules)
    app.type("ers")
    assert app.dialog().matches.summary.text().startswith("It matches 0 documents")
    app.dialog().reject()
    app.click("Delete", rules)
    assert app.rows()["recipe.txt"][2] == "Left alone"
