import subprocess
import sys
import threading
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QLabel, QPushButton

from shelver_engine.errors import ShelverError
from shelver_engine.evaluation.findings import Findings
from shelver_engine.evaluation.report import evaluate
from shelver_engine.evaluation.reports.charts import coverage_chart
from shelver_engine.evaluation.study import Splitting
from shelver_engine.methods.options import Options
from shelver_gui.quality.confusion import ConfusionTab
from shelver_gui.quality.page import QualityPage
from shelver_gui.session.bridge import Bridge
from tests.engine.evaluation.studies import (
    FIRST_ID,
    report_of,
    shelves,
    study_of,
    texts_about,
    with_slips,
    with_twins,
)

LEFT = Qt.MouseButton.LeftButton


class Desk:
    """A page, and the part that the main window plays for it."""

    def __init__(self, qtbot):
        self.qtbot, self.bridge, self.measured = qtbot, Bridge(), 0
        self.page = QualityPage(self.bridge)
        qtbot.addWidget(self.page)
        self.page.resize(560, 620)

    def give(self, study, revision=1, sure_rate=0.95):
        def provide(splitting, progress):
            self.measured += 1
            return Findings(evaluate(study, splitting or Splitting(), progress))

        self.page.set_study(provide, revision, sure_rate)

    def show(self):
        with self.qtbot.waitActive(self.page):
            self.page.show()
            self.page.activateWindow()

    def settle(self):
        self.qtbot.waitUntil(lambda: not self.bridge.jobs, timeout=120_000)

    def measure(self, texts, tab=None, **fields):
        self.give(study_of(texts, **fields))
        self.show()
        self.settle()
        if tab:
            self.page.details.setCurrentWidget(getattr(self.page.details, tab))

    def click(self, button):
        self.qtbot.mouseClick(button, LEFT)

    def click_banner(self):
        (button,) = (b for b in self.page.banner.findChildren(QPushButton) if not b.isHidden())
        self.click(button)

    def click_cell(self, view, row, column=0):
        centre = view.visualRect(view.model().index(row, column)).center()
        self.qtbot.mouseClick(view.viewport(), LEFT, pos=centre)


def heard(signal):
    calls = []
    signal.connect(lambda *arguments: calls.append(arguments))
    return calls


@pytest.fixture
def desk(qtbot, monkeypatch):
    # Two folds in place of ten keep these tests quick.
    monkeypatch.setattr("shelver_engine.evaluation.splits._fold_count", lambda examples: 2)
    desk = Desk(qtbot)
    yield desk
    desk.bridge.close()


@pytest.fixture
def page(desk):
    return desk.page


def test_it_measures_when_first_shown_and_the_sentence_comes_first(desk, page):
    assert page.empty.accessibleName() == "Nothing to measure yet"
    desk.give(study_of(with_slips()))
    assert not desk.bridge.jobs
    seen = []
    desk.bridge.jobs_changed.connect(
        lambda: seen.append(
            (
                bool(page.sentence.text()),
                bool(page.details) and page.details.overview.learning.isVisible(),
            )
        )
    )
    desk.show()
    assert [(job.lane, job.title) for job in desk.bridge.jobs] == [("quality", "Measuring quality")]
    desk.settle()
    assert list(dict.fromkeys(seen)) == [(False, False), (True, False), (True, True)]
    assert "right 99% of the time" in page.sentence.text()
    assert all(
        labels[0].text().endswith("%") for labels in page.details.overview.methods.figures.values()
    )
    assert page.minimumSizeHint().width() <= 560
    page.set_study(None, 2, 0.95)
    assert page.empty.isVisible() and not page.sentence.isVisible()


def test_a_new_revision_is_out_of_date_until_measured_again(desk, page):
    desk.measure(with_slips())
    desk.give(study_of(shelves("cats", "ships")), revision=2)
    assert page.banner.text().startswith("Out of date")
    assert not desk.bridge.jobs
    desk.click_banner()
    desk.settle()
    assert "right 100% of the time" in page.sentence.text()
    assert not page.banner.isVisible()


def test_a_change_while_measuring_leaves_the_result_out_of_date(desk, page):
    desk.show()
    desk.give(study_of(shelves("cats", "ships")))
    desk.give(study_of(shelves("cats", "stars")), revision=2)
    desk.settle()
    assert page.banner.text().startswith("Out of date")


def test_too_few_examples_are_explained_and_measured_once_there_are_more(desk, page):
    desk.measure(shelves("cats", "ships", each=2))
    assert "too few examples" in page.sentence.text()
    assert [row.subject for row in page.details.problems.table.rows] == ["Cats", "Ships"]
    desk.give(study_of(shelves("cats", "ships")), revision=2)
    desk.settle()
    assert "right 100%" in page.sentence.text()


@pytest.mark.parametrize("from_status_bar", [False, True])
def test_cancelling_says_so_and_can_be_taken_back(desk, page, from_status_bar):
    release = threading.Event()

    def slow(splitting, progress):
        release.wait(30)
        return Findings(evaluate(study_of(shelves("cats", "ships")), Splitting(), progress))

    desk.show()
    page.set_study(slow, 1, 0.95)
    if from_status_bar:
        desk.bridge.jobs[0].cancel()
    else:
        desk.click_banner()
    release.set()
    desk.settle()
    page.set_study(slow, 1, 0.95)
    assert (page.banner.text(), desk.bridge.jobs) == ("Measuring was cancelled.", [])
    desk.click_banner()
    desk.settle()
    assert page.sentence.isVisible()


def test_a_failure_shows_its_cause(desk, page):
    def broken(splitting, progress):
        raise ShelverError("The project file cannot be read.")

    desk.show()
    page.set_study(broken, 1, 0.95)
    desk.settle()
    assert page.banner.text() == "The project file cannot be read."


def test_the_sure_rate_is_set_by_plot_or_key_without_measuring(desk, page, qtbot):
    desk.measure(with_twins())
    rates, before, plot = (
        heard(page.sure_rate_chosen),
        page.sentence.text(),
        page.details.overview.coverage,
    )
    report = report_of(with_twins(), folds=2)
    widest = coverage_chart(report.figures.coverage.curve(), report.sure).points[0]
    qtbot.mouseClick(plot, LEFT, pos=plot.position_of(widest).toPoint())
    (rate,) = rates[0]
    assert report.at_sure_rate(rate).sure.share == widest.x
    assert before != page.sentence.text() == report.at_sure_rate(rate).sentence
    qtbot.keyClick(page.details.overview.rate, Qt.Key.Key_Up)
    assert rates[1] == pytest.approx((rate + 0.01,))
    desk.give(report.study, sure_rate=0.95)
    assert (page.sentence.text(), desk.measured, len(rates)) == (before, 1, 2)
    assert not page.banner.isVisible()


def test_one_click_switches_the_method_and_measures_it(desk, page):
    desk.measure(shelves("cats", "ships"))
    study = study_of(shelves("cats", "ships"))
    page.method_chosen.connect(lambda name: desk.give(replace(study, options=Options(name)), 2))
    desk.click(page.details.overview.methods.buttons["wf-icf"])
    desk.settle()
    captions = [button.text() for button in page.details.overview.methods.buttons.values()]
    assert captions == ["Use Blend", "Use Symbolic", "In use"]


def test_one_key_fixes_or_dismisses_and_moves_on(desk, page, qtbot):
    desk.measure(with_slips(), "misfiled")
    selected, fixed, dismissed = map(heard, (page.example_selected, page.relabel, page.dismiss))
    table = page.details.misfiled.table
    first, second = table.rows
    desk.click_cell(table, 0)
    assert f"“{first.suggested}”" in page.details.misfiled.reasons.text()
    qtbot.keyClick(table, Qt.Key.Key_F)
    assert (table.rows, table.current) == ([second], second)
    assert page.details.tabText(page.details.currentIndex()) == "Misfiled (1)"
    qtbot.keyClick(table, Qt.Key.Key_D)
    assert selected == [(first.example_id,), (second.example_id,)]
    assert (fixed, dismissed) == ([(first.example_id, first.suggested)], [(second.example_id,)])
    assert not table.isVisible()


def test_a_cell_opens_its_examples(desk, page):
    desk.measure(with_slips(), "confusion")
    selected, tab = heard(page.example_selected), page.details.confusion
    desk.click_cell(tab.matrix, 1, 1)
    assert len(tab.examples.rows) == 40
    desk.click_cell(tab.matrix, 2, 3)
    assert tab.caption.text() == "Filed under “Stars” but suggested as “Trees”: 1"
    desk.click_cell(tab.examples, 0)
    assert selected == [(FIRST_ID + 121,)]
    desk.click(tab.next_button)
    assert tab.examples.rows == [40]


def test_five_hundred_classes_start_narrowed_and_can_be_searched(qtbot):
    texts = {f"Class {n}": texts_about(f"t{n}x", 4, vocabulary=5) for n in range(500)}
    texts["Class 321"] += texts_about("t7x", 1, seed=1, vocabulary=5)
    tab = ConfusionTab()
    qtbot.addWidget(tab)
    tab.show_report(report_of(texts, "wf-icf", folds=2))
    tab.show()
    assert tab.matrix.classes == [7, 321]
    qtbot.keyClick(tab.scope, Qt.Key.Key_Up)
    assert len(tab.matrix.classes) == 500
    assert tab.matrix.viewport().rect().contains(tab.matrix.visualRect(tab.matrix.currentIndex()))
    qtbot.keyClicks(tab.search, "class 7")
    assert tab.matrix.classes == [7, 321]
    qtbot.keyClicks(tab.search, "?")
    assert tab.caption.text() == "No class has such a name."


def test_a_class_sorts_and_opens_in_the_matrix(desk, page, qtbot):
    desk.measure(with_twins(), "classes")
    table = page.details.classes.table
    table.sortByColumn(1, Qt.SortOrder.DescendingOrder)
    desk.click_cell(table, 0)
    assert page.details.classes.detail.text().startswith("Telling words of “Ships”: ships")
    table.activated.emit(table.currentIndex())
    assert page.details.confusion.isVisible()
    assert page.details.confusion.matrix.classes == [0, 1]


def test_each_problem_has_its_remedy(desk, page):
    texts = with_twins() | {"Moss": ["moss"]}
    texts["Stars"].append(texts["Cats"][0])
    desk.measure(texts, "problems")
    merged, taught, fixed = map(heard, (page.merge, page.teach_requested, page.relabel))
    for row in (0, 1, 2):
        desk.click_cell(page.details.problems.table, row)
        desk.click(page.details.problems.remedy_button)
    assert (merged, taught, fixed) == ([("Boats", "Ships")], [()], [(FIRST_ID + 130, "Cats")])
    assert [row.subject for row in page.details.problems.table.rows] == [
        "“Boats” and “Ships”",
        "Moss",
    ]


def test_a_merged_class_is_no_longer_suggested(desk, page):
    texts = with_twins()
    texts["Boats"] += texts_about("cats", 1, seed=1)
    desk.measure(texts, "problems")
    misfiled = page.details.misfiled.table
    desk.click_cell(page.details.problems.table, 0)
    desk.click(page.details.problems.remedy_button)
    assert "Boats" in [one.label for one in misfiled.rows], "The merge may yet be declined."
    desk.give(study_of(texts), revision=2)
    assert not page.details.problems.table.rows
    assert not [one for one in misfiled.rows if "Boats" in (one.label, one.suggested)]


def test_advanced_tests_one_corpus_and_plots_the_axes(desk, page, qtbot):
    corpora = {"Shelves": np.arange(5, 40), "Loans": np.arange(5)}
    desk.measure(shelves("cats", "ships"), corpora=corpora)
    page.details.setCurrentIndex(page.details.count() - 1)
    tab = page.details.advanced
    qtbot.keyClick(tab.by_corpus, Qt.Key.Key_Space)
    qtbot.keyClick(tab.corpus, Qt.Key.Key_Down)
    for button in (tab.measure_button, tab.axes_button):
        desk.click(button)
        desk.settle()
    assert "“Loans” (5 examples)" in page.details.overview.notes.text()
    assert tab.axes.isVisible()
    desk.give(study_of(shelves("cats", "ships")), revision=2)
    desk.click_banner()
    desk.settle()
    assert tab.by_folds.isChecked()


def test_both_exports_are_written(desk, page, tmp_path, monkeypatch):
    desk.measure(shelves("cats", "ships"))
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "mine"), ""))
    for action in page.export_button.menu().actions():
        action.trigger()
        desk.settle()
    assert page.sentence.text() in (tmp_path / "mine.html").read_text(encoding="utf-8")
    assert "class,Cats,recall,1.0" in (tmp_path / "mine.csv").read_text(encoding="utf-8")
    assert page.saved.text().endswith("mine.csv")


def test_markup_in_a_name_is_shown_as_typed(desk, page):
    texts = with_slips()
    texts["<img src=x>"] = texts.pop("Ships")
    desk.measure(texts, "misfiled")
    row = [one.suggested for one in page.details.misfiled.table.rows].index("<img src=x>")
    desk.click_cell(page.details.misfiled.table, row)
    labels = [label for label in page.findChildren(QLabel) if "<img" in label.text()]
    assert {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}
    index = page.details.misfiled.table.model().index(row, 2)
    assert "&lt;img src=x&gt;" in index.data(Qt.ItemDataRole.ToolTipRole)


def test_the_window_starts_without_loading_what_measuring_needs():
    heavy = {"numpy", "shelver_engine.api"}
    script = (
        f"import sys, shelver_gui.shell.application; sys.exit(bool({heavy} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
