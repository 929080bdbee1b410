"""Exporting the list."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QMessageBox, QWidget

from shelver_engine import (
    ExportOptions,
    ExportReport,
    Following,
    Records,
    State,
)
from shelver_engine.progress import Progress
from shelver_engine.stored_paths import shown
from shelver_gui.export.dialog import ExportDialog
from shelver_gui.session.flow import Flow
from shelver_gui.session.frame import Page
from shelver_gui.session.session import Session
from shelver_gui.widgets.banner import Action
from shelver_gui.widgets.opening import reveal
from shelver_gui.widgets.plain import plain_caption
from shelver_gui.widgets.questions import choose_new_file, present

_NOTES_SHOWN = 100  # Characters. More would not fit the notice.


class ExportFlow(Flow):
    def __init__(self, session: Session, button: QWidget) -> None:
        """A list that can be exported in several ways offers them in a menu under `button`."""
        super().__init__(session)
        self._button = button

    def start(self) -> None:
        self.session.when_settled(self._start)

    def _start(self) -> None:
        """Records go back into their own file's form; anything else into a table."""
        review = self.session.review
        pile = review.pile
        if not pile.items:
            self.window.tell(self.tr("The list is empty, so there is nothing to export."))
        elif review.state_counts[State.WAITING] and self.session.trainer.busy:
            self.window.tell(self.tr("Some items are still being classified. Export in a moment."))
        elif not pile.lists:
            self._choose_table()
        elif len(pile.lists) == 1 and all(item.list_id for item in pile.items):
            self._follow_file(*pile.lists)
        else:
            self.window.show_page(Page.CLASSIFY)
            button = self._button
            menu = QMenu(button)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            for list_id, path in pile.lists.items():
                text = self.tr("The records of {}…").format(plain_caption(shown(path.name)))
                menu.addAction(text, partial(self._follow_file, list_id))
            menu.addAction(self.tr("The whole list, as a table…"), self._choose_table)
            menu.popup(button.mapToGlobal(button.rect().bottomLeft()))

    def write_table(self, target: Path) -> None:
        review, export = self.session.review, self.project.export
        self._run(target, lambda _: export.write(review, target, ExportOptions(replace=True)))

    def _choose_table(self) -> None:
        proposed = Path.home() / f"{self.project.path.stem}.xlsx"
        kinds = self.tr("Excel workbook (*.xlsx);;CSV (*.csv)")
        choose_new_file(self.window, self.tr("Export the list"), proposed, kinds, self.write_table)

    def _follow_file(self, list_id: int) -> None:
        def done(following: Following | None) -> None:
            if following and following.updated:
                again = (self.tr("Export…"), self.start)
                self.window.tell(following.message, "warn", [again])
            else:
                self._ask_options(list_id, following.message if following else "")

        self.session.work(
            self.tr("Checking the catalogue file"),
            lambda progress: self.project.items.follow(list_id, progress),
            done,
        )

    def _ask_options(self, list_id: int, warning: str) -> None:
        review, export = self.session.review, self.project.export

        def gather(_: Progress) -> tuple[Records, ExportOptions]:
            return export.records(review, list_id), export.remembered_options()

        def ask(gathered: tuple[Records, ExportOptions]) -> None:
            records, options = gathered
            summary = f"{warning} {records.outlook}".strip()
            dialog = ExportDialog(records, options, summary, self.window)
            dialog.chosen.connect(partial(write, records))
            present(dialog)

        def write(records: Records, target: Path, options: ExportOptions) -> None:
            def work(progress: Progress) -> ExportReport:
                export.remember(target, options)
                return export.write(records, target, options, progress)

            self._run(target, work)

        self.session.bridge.run("", "files", gather, ask)

    def _run(self, target: Path, work: Callable[[Progress], ExportReport]) -> None:
        def done(report: ExportReport) -> None:
            lines = [report.summary]
            actions: list[Action] = [(self.tr("Show in folder"), lambda: reveal(target))]
            if sum(map(len, report.notes)) <= _NOTES_SHOWN:
                lines += report.notes
            else:
                lines.append(self.tr("Some were not written as you might expect."))
                actions.insert(0, (self.tr("See why"), lambda: self._show_notes(report)))
            self.window.tell(" ".join(lines), "warn" if report.notes else "good", actions)
            self.session.journal_changed.emit()

        self.session.work(self.tr("Exporting"), work, done, lane="files")

    def _show_notes(self, report: ExportReport) -> None:
        box = QMessageBox(self.window)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText("\n\n".join((report.summary, *report.notes)))
        present(box)
