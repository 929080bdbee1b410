import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from shelver_engine import Selection
from shelver_gui.session.frame import Page
from shelver_gui.widgets.drops import EXAMPLE_ROWS, rows_mime
from tests.gui.driver import LEFT, centre_of
from tests.papers import paper, tree, write

Key = Qt.Key


@pytest.fixture
def page(app, folders):
    app.drop(folders)
    app.go_to(Page.EXAMPLES)
    return app.examples


def choose(app, selection):
    panel = app.examples.panel
    QTest.mouseClick(panel.viewport(), LEFT, pos=centre_of(panel, selection))
    app.settle()


def manage(app, text):
    (action,) = [each for each in app.examples.scope.menu.actions() if text in each.text()]
    action.trigger()
    app.settle()


def test_a_class_lists_its_examples_and_search_narrows_them(app, page):
    choose(app, Selection(label="Health"))
    assert len(app.rows(page.table)) == 12
    app.press(Key.Key_F, Qt.KeyboardModifier.ControlModifier)
    app.type("h7x")
    assert list(app.rows(page.table)) == ["health-7.txt"]
    assert app.inspection.text == paper("Health", 7)


def test_dragging_an_example_relabels_it_and_offers_the_move(app, page, folders):
    app.select("bank-3.txt", page.table)
    mime = rows_mime(EXAMPLE_ROWS, page.table.selected_ids())
    app.drop(
        mime=mime, on=page.panel.viewport(), at=centre_of(page.panel, Selection(label="Travel"))
    )
    assert app.rows(page.table)["bank-3.txt"][0] == "Travel"
    assert (folders / "Bank/bank-3.txt").exists()
    app.click("Move it too")
    app.click("Move 1", app.dialog())
    assert (folders / "Travel/bank-3.txt").exists()


def test_renaming_to_another_class_merges_after_asking(app, page):
    choose(app, Selection(label="Health"))
    manage(app, "Rename")
    app.type("bank")
    app.press(Key.Key_Return)
    app.click("Merge", app.dialog())
    assert app.session.trainer.classifier.model.classes == ("Bank", "Travel")


def test_removing_a_corpus_touches_no_file(app, page, folders):
    before = tree(folders)
    choose(app, Selection(app.session.overview.corpora[0].corpus.id))
    manage(app, "Remove")
    app.click("Remove", app.dialog())
    assert app.session.trainer.classifier is None and tree(folders) == before


def test_a_lost_folder_can_be_located(app, page, folders):
    moved = folders.rename(folders.with_name("Moved"))
    app.restart()
    app.go_to(Page.EXAMPLES)
    app.click("Locate")
    app.choose_path(moved)
    assert app.session.overview.corpora[0].corpus.path == moved
    assert app.examples.banner.isHidden()


def test_the_tree_can_be_cut_at_a_depth_and_an_inbox_is_offered(app, tmp_path):
    for name in ("Tax/2024/a", "Tax/2025/b", "Health/c", "Inbox/d"):
        write(tmp_path / "Home" / f"{name}.txt", f"About {name}")
    app.drop(tmp_path / "Home")
    assert list(app.session.overview.classes) == ["Health", "Tax"]
    app.go_to(Page.EXAMPLES)
    app.examples.panel.choose(Selection(app.session.overview.corpora[0].corpus.id))
    QTest.keyClick(app.examples.scope.levels, Key.Key_End)
    app.settle()
    assert list(app.session.overview.classes) == ["Health", "Tax/2024", "Tax/2025"]
    app.click("Classify it")
    assert list(app.rows()) == ["d.txt"]


def test_a_change_of_class_that_was_undone_moves_no_file(app, page):
    app.select("bank-3.txt", page.table)
    app.workspace.examples.relabel(page.table.selected_ids(), "Travel")
    app.settle()
    app.press(Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    app.click("Move it too")
    assert app.window.notice.text() == "There is nothing left to move."


def test_a_class_without_examples_can_be_deleted(app, page):
    app.workspace.classes.add()
    app.type("Recipse")
    app.click("OK", app.dialog())
    choose(app, Selection(label="Recipse"))
    manage(app, "De&lete")
    assert list(app.session.overview.classes) == ["Bank", "Health", "Travel"]


def test_a_pile_that_was_taken_as_a_class_can_be_classified_instead(app, page, pile):
    app.drop(pile)
    app.click("Classify it instead")
    assert "Pile" not in app.session.overview.classes
    assert app.rows()["new-bank.txt"][0] == "Bank"


def test_the_offer_to_move_covers_every_relabelled_example(app, page):
    for name in ("bank-1.txt", "bank-2.txt"):
        app.select(name, page.table)
        app.click("Change class")
        app.type("tra")
        app.press(Key.Key_Return)
    assert "2 files are still" in app.window.notice.text()
