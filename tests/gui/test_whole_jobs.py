"""Sorting and cataloguing, from the first drop to the last file."""

import pymarc
from PySide6.QtCore import Qt

from shelver_gui.session.frame import Page
from tests.engine.documents.makers import write_docx, write_pdf
from tests.papers import TOPICS, paper, tree, write

Key = Qt.Key
CONTROL = Qt.KeyboardModifier.ControlModifier


def test_sorting_a_pile_and_taking_it_back_after_a_restart(app, folders, pile):
    write_pdf(pile / "scan.pdf", paper("Bank", 101))
    write_docx(pile / "letter.docx", paper("Health", 101))
    write(pile / "broken.pdf", "%PDF-1.4 and no more")
    before = tree(pile), tree(folders)
    app.drop(folders)
    app.drop(pile)
    app.click("File documents")
    app.click("Move 5", app.dialog())
    assert set(tree(pile)) == {"broken.pdf", "recipe.txt"}
    assert {"Bank/scan.pdf", "Health/letter.docx"} < set(tree(folders))
    app.go_to(Page.EXAMPLES)
    assert "5 files that Shelver filed are not examples" in app.examples.banner.text()
    app.restart()
    app.go_to(Page.HISTORY)
    app.click(app.workspace.history_page.undo_button)
    assert (tree(pile), tree(folders)) == before


def test_undo_straight_after_filing_takes_the_files_back(sorting, pile):
    before = tree(pile)
    sorting.press(Key.Key_D, CONTROL)
    sorting.click("Move 3", sorting.dialog())
    sorting.press(Key.Key_Z, CONTROL)
    assert tree(pile) == before


def test_undo_goes_back_through_edits_and_filings_in_order(sorting, pile):
    before = tree(pile)
    sorting.press(Key.Key_Return)
    sorting.press(Key.Key_D, CONTROL)
    sorting.click("Move 3", sorting.dialog())
    sorting.select("recipe.txt")
    sorting.type("1")
    assert sorting.window.notice.isHidden()
    sorting.press(Key.Key_Z, CONTROL)
    assert list(tree(pile)) == ["recipe.txt"]
    sorting.press(Key.Key_Z, CONTROL)
    assert tree(pile) == before and sorting.rows()["new-bank.txt"][2] == "Confirmed"
    sorting.press(Key.Key_Z, CONTROL)
    assert sorting.rows()["new-bank.txt"][2] == "Sure"


def test_the_inbox_files_by_itself_only_when_switched_on(app, folders, pile, monkeypatch):
    monkeypatch.setattr("shelver_engine.documents.inbox.STEADY_SECONDS", 0)
    app.drop(folders)
    app.workspace.inbox.choose()
    app.choose_path(pile)
    app.wait_until(lambda: len(app.rows()) == 4)
    app.settle()
    assert len(tree(pile)) == 4
    app.click("Settings")
    app.dialog().automatic.click()
    app.click("OK", app.dialog())
    write(pile / "later.txt", paper("Travel", 101))
    app.wait_until((folders / "Travel/later.txt").exists)
    app.settle()
    assert list(tree(pile)) == ["recipe.txt"]
    assert app.session.overview.example_count == 36


def test_a_plan_for_another_folder_does_not_redirect_the_inbox(app, folders, pile, monkeypatch):
    monkeypatch.setattr("shelver_engine.documents.inbox.STEADY_SECONDS", 0)
    inbox, stick = folders / "Scans", pile.with_name("Stick")
    inbox.mkdir()
    stick.mkdir()
    app.drop(folders)
    settings = {"inbox": str(inbox), "file_automatically": True, "filing_root": str(stick)}
    app.session.edit("", lambda: app.session.project.configure(**settings))
    write(inbox / "private.txt", paper("Health", 101))
    app.wait_until((folders / "Health/private.txt").exists)
    app.settle()
    assert not tree(stick) and "Scans" not in app.session.overview.classes
    app.select("private.txt")
    app.press(Key.Key_Return)
    assert "filed already" in app.window.notice.text()


def test_a_class_folder_becomes_the_inbox_only_when_asked(app, folders, monkeypatch):
    monkeypatch.setattr("shelver_engine.documents.inbox.STEADY_SECONDS", 0)
    app.drop(folders)
    app.workspace.inbox.choose()
    app.choose_path(folders / "Bank")
    assert "Bank" in app.session.overview.classes and not app.rows()
    app.click("Unlearn it")
    app.wait_until(lambda: len(app.rows()) == 12)
    assert "Bank" not in app.session.overview.classes


def record(title, number=None):
    made = pymarc.Record(force_utf8=True)
    made.add_field(pymarc.Field("245", ["0", "0"], [pymarc.Subfield("a", title)]))
    if number:
        made.add_ordered_field(pymarc.Field("082", ["0", "4"], [pymarc.Subfield("a", number)]))
    return made.as_marc()


def test_cataloguing_a_backlog_whose_file_then_goes_away(app, tmp_path):
    numbers = dict(zip(TOPICS, ("332.1", "616.07", "910.4"), strict=True))
    classed = [record(paper(topic, at), numbers[topic]) for topic in TOPICS for at in range(12)]
    backlog = [record(paper(topic, 100)) for topic in ("Bank", "Travel", "Health")]
    backlog.append(record("Baking bread"))
    source = tmp_path / "export.dat"
    source.write_bytes(b"".join(classed + backlog))
    app.drop(source)
    app.press(Key.Key_Return)
    assert len(app.rows()) == 4
    assert app.inspection.neighbours[0].call_number == "332.1"
    app.press(Key.Key_Return)
    app.type(" 910.45")
    app.press(Key.Key_Return)
    source.unlink()
    app.restart()
    app.click("Export")
    app.dialog().target.setText(str(tmp_path / "out.mrc"))
    app.click("Export", app.dialog())
    written = (tmp_path / "out.mrc").read_bytes()
    assert written.startswith(b"".join(classed)) and written.endswith(backlog[-1])
    added = list(pymarc.MARCReader(written))[36:39]
    assert [(each["082"]["a"], each["883"].indicator1) for each in added] == [
        ("332.1", "1"),
        ("910.45", "1"),
        ("616", "0"),
    ]


def test_an_export_holds_what_was_edited_since_the_backlog_was_listed(app, tmp_path):
    numbers = dict(zip(TOPICS, ("332.1", "616.07", "910.4"), strict=True))
    classed = [record(paper(topic, at), numbers[topic]) for topic in TOPICS for at in range(12)]
    backlog = [paper(topic, 100) for topic in ("Travel", "Health")]
    source = tmp_path / "export.mrc"
    source.write_bytes(b"".join(classed + [record(title) for title in backlog]))
    app.drop(source)
    app.press(Key.Key_Return)
    app.type(" whatnots")
    app.press(Key.Key_Return)  # Alone, it makes no class of a word.
    app.press(Key.Key_Escape)
    assert not app.session.snapshot.pile.decisions
    edited = [record(backlog[0], "338.7"), *map(record, backlog[1:])]
    source.write_bytes(b"".join(classed + edited))
    app.click("Export")
    assert "export.mrc has changed" in app.window.notice.text()
    app.click("Export…", app.window.notice)
    app.click("Export", app.dialog())
    written = list(pymarc.MARCReader((tmp_path / "export-classed.mrc").read_bytes()))[36:]
    assert [each["082"]["a"] for each in written] == ["338.7", "616"]


def test_an_export_with_much_to_report_keeps_it_a_click_away(app, tmp_path):
    numbers = dict(zip(TOPICS, ("332.1", "616.07", "910.4"), strict=True))
    classed = [record(paper(topic, at), numbers[topic]) for topic in TOPICS for at in range(12)]
    source = tmp_path / "export.mrc"
    source.write_bytes(b"".join([*classed, record(paper("Bank", 100))]))
    app.drop(source)
    app.dialog().choices.levels.setValue(2)
    app.settle()
    app.press(Key.Key_Return)
    app.click("Accept all sure")
    app.click("Export")
    app.click("Export", app.dialog())
    app.click("See why")
    assert "No class was written to record 37: the class is a broad one" in app.dialog().text()
    assert (tmp_path / "export-classed.mrc").read_bytes() == source.read_bytes()


def test_an_answer_leads_past_the_sure_documents_to_the_next_doubtful_one(app, folders, pile):
    write(pile / "a poem.txt", "Roses and violets")
    app.drop(folders)
    app.drop(pile)
    app.select("a poem.txt")
    app.type("-")
    assert app.inspection.title == "recipe.txt"
