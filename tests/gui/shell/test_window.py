import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QPlainTextEdit

from shelver_engine import Project
from shelver_gui.session.frame import Page
from shelver_gui.shell import system_check
from shelver_gui.shell.crash_log import CrashLog
from shelver_gui.shell.manual import ManualWindow
from tests.papers import tree, write

CONTROL = Qt.KeyboardModifier.ControlModifier


def test_two_drops_lead_to_suggestions_without_a_dialog(app, folders, pile, user_folder):
    drop = app.drop(folders)
    assert drop.dropAction() is Qt.DropAction.CopyAction
    assert app.window.page is Page.CLASSIFY
    assert app.session.project.path == user_folder / "Projects" / "Papers.shelver"
    app.drop(pile)
    assert app.rows()["new-bank.txt"][::2] == ["Bank", "Sure"]
    assert app.inspection.explanation.classes[0] == "Bank"


@pytest.mark.parametrize("sample", [0, 1])
def test_each_sample_opens_with_suggestions(app, sample):
    app.click(app.window.welcome.sample_buttons[sample])
    assert "Sure" in {row[2] for row in app.rows().values()}
    assert "model-labelled" in app.window.notice.text()


def test_a_bad_drop_is_explained_and_leaves_no_project(app, tmp_path, user_folder):
    (tmp_path / "Empty").mkdir()
    app.drop(tmp_path / "Empty")
    assert "holds no documents" in app.window.notice.text()
    app.press(Qt.Key.Key_N, CONTROL)
    assert tree(user_folder / "Projects") == {}
    assert app.window.preferences.recent == []


def test_a_damaged_project_is_refused_in_words(app, tmp_path):
    app.drop(write(tmp_path / "bad.shelver", "<b>not</b> a project" * 100))
    assert "not a Shelver project" in app.window.notice.text()
    assert app.workspace is None


def test_the_project_can_be_moved(sorting, tmp_path):
    before, old = sorting.rows(), sorting.session.project.path
    sorting.window.projects.choose_place()
    sorting.choose_path(tmp_path / "Mine")
    assert not old.exists() and sorting.window.preferences.recent == [tmp_path / "Mine.shelver"]
    assert sorting.rows() == before


def test_closing_a_project_frees_its_file(sorting):
    path = sorting.session.project.path
    sorting.press(Qt.Key.Key_N, CONTROL)
    Project.open(path).close()
    assert sorting.window.page is Page.WELCOME


def test_cancelled_learning_leaves_the_previous_model_answering(sorting, monkeypatch):
    def endless(project, current, progress):
        while not threading.Event().wait(0.005):
            progress.report("Learning for ever")

    before = sorting.rows()
    with monkeypatch.context() as patch:
        patch.setattr("shelver_engine.project.learning.part.Learning.refresh", endless)
        sorting.session.choose_method("wf-icf")
        rows = sorting.window.job_bar.rows
        sorting.wait_until(lambda: any(job.position[0] == "Learning for ever" for job in rows))
        sorting.click(next(row for job, row in rows.items() if job.lane == "train").cancel)
    assert sorting.rows() == before
    assert "stopped" in sorting.classify.note.label.text()
    sorting.click("Resume")
    assert sorting.session.trainer.classifier.model.options.method == "wf-icf"


def test_a_project_can_start_from_class_names(app, pile):
    app.click(app.window.welcome.name_classes)
    app.dialog().findChild(QPlainTextEdit).setPlainText("Money\nTrips\n")
    app.click("OK", app.dialog())
    app.drop(pile)
    app.select("new-bank.txt")
    app.type("mon")
    app.press(Qt.Key.Key_Return)
    assert app.session.overview.classes == {"Money": 1, "Trips": 0}


def test_advanced_settings_reach_the_model(sorting):
    sorting.session.choose_method("wf-icf")
    sorting.settle()
    sorting.press(Qt.Key.Key_Comma, CONTROL)
    dialog = sorting.dialog()
    dialog.tabs.setCurrentIndex(1)
    dialog.switches["use_icf"].click()
    sorting.click("OK", dialog)
    assert {row.icf for row in sorting.inspection.explanation.breakdown.rows} == {1}


def test_the_encoder_is_offered_and_then_used(sorting, real_encoder):
    assert "words only" in sorting.classify.note.label.text()
    sorting.go_to(Page.WELCOME)
    sorting.click("Use a folder")
    sorting.choose_path(real_encoder.folder)
    sorting.go_to(Page.CLASSIFY)
    assert not sorting.inspection.explanation.breakdown.words_only
    assert "words only" not in sorting.classify.note.label.text()


def test_another_encoder_puts_the_quality_figures_out_of_date(sorting, real_encoder):
    sorting.window.encoder.use(real_encoder.folder)
    sorting.settle()
    sorting.go_to(Page.QUALITY)
    banner = sorting.workspace.quality_page.banner
    assert not banner.isVisible()
    sorting.window.encoder.use(real_encoder.folder)
    sorting.settle()
    assert banner.text().startswith("Out of date")


def test_the_manual_opens_offline(app):
    app.press(Qt.Key.Key_F1)
    assert "Sorting documents" in app.window.findChild(ManualWindow).browser.toPlainText()


def test_exceptions_from_any_thread_reach_the_log_and_one_dialog(app):
    log = CrashLog(app.window)
    thread = threading.Thread(target=log.record, args=[ValueError("first")])
    thread.start()
    thread.join()
    log.record(KeyError("second"))
    app.settle()
    assert "first" in log.path.read_text() and "second" in log.path.read_text()
    assert len(app.window.findChildren(QMessageBox)) == 1


def test_missing_system_libraries_are_named_as_packages(monkeypatch):
    monkeypatch.setattr(system_check.sys, "platform", "linux")
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setattr(system_check, "_loads", lambda name: "icccm" not in name)
    assert "apt install libxcb-icccm4 " in system_check.missing_for_window()
