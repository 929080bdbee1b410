"""Shows how a catalogue file will be read, and lets the user change that."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QHeaderView,
    QTableView,
    QTabWidget,
    QWidget,
)

from shelver_engine import CatalogueFile, Layout, Preview, Project
from shelver_gui.dialogs.import_preview_choices import LayoutChoices
from shelver_gui.session.bridge import Bridge
from shelver_gui.widgets.banner import Banner
from shelver_gui.widgets.buttons import primary_button
from shelver_gui.widgets.labels import ElidedLabel, muted_label
from shelver_gui.widgets.layout import column_of, row_of
from shelver_gui.widgets.painting import scaled_font
from shelver_gui.widgets.plain import plain_label, plain_tooltip
from shelver_gui.widgets.tables import Index, Role, TableModel, tidy_table

_LANE = "preview"
_Role = QDialogButtonBox.ButtonRole


class _Rows(TableModel):
    def __init__(self, header: Sequence[str], parent: QWidget) -> None:
        super().__init__(parent)
        self.headers = header

    def data(self, index: Index, role: int = 0) -> Any:
        if role not in (Role.DisplayRole, Role.ToolTipRole):
            return None
        text = str(self.rows[index.row()][index.column()])[:500]
        return plain_tooltip(text) if role == Role.ToolTipRole else text.replace("\n", " · ")


class ImportPreview(QDialog):
    chosen = Signal(Layout, int)  # With how many records without a class are to be classified.
    as_document = Signal()

    def __init__(
        self,
        bridge: Bridge,
        project: Project,
        path: Path,
        as_examples: bool,
        layout: Layout | None = None,
        parent: QWidget | None = None,
    ) -> None:
        super().__init__(parent)
        self._bridge = bridge
        self._file = cache(partial(CatalogueFile.load, path))  # Loaded once, by the first job.
        self._as_examples = as_examples
        self._sources = project.sources
        # What the user chose. The rest is picked.
        self._layout = layout.reopened("text") if layout else None
        self._preview = Preview(layout or Layout())
        self.setWindowTitle(
            self.tr("Learn from a catalogue") if as_examples else self.tr("Classify a catalogue")
        )

        name = ElidedLabel(path.name)
        name.setFont(scaled_font(name.font(), 1.25, bold=True))
        self.summary = plain_label()
        self.obstacle = Banner()
        self.choices = LayoutChoices(as_examples)
        self.choices.changed.connect(self._change)
        self.notes = muted_label()
        self.classify_rest = QCheckBox()
        self.classify_rest.setChecked(True)
        self.classify_rest.hide()
        self.reference = QCheckBox(self.tr("Anot&her library’s records: learn from them only"))
        self.reference.setToolTip(
            self.tr("They teach classes and give numbers by ISBN, but are not on your shelf.")
        )
        self.reference.setVisible(False)
        self.reference.toggled.connect(lambda is_on: self.classify_rest.setDisabled(is_on))
        self._build_tabs()

        beside = column_of(self.tabs, self.notes, grow=self.tabs)
        middle = row_of(self.choices, grow=self.choices, spacing=16)
        middle.addLayout(beside, 2)
        foot = row_of(column_of(self.classify_rest, self.reference, spacing=2))
        foot.addWidget(self._buttons(), 1)
        column_of(name, self.summary, self.obstacle, middle, foot, on=self, grow=middle, spacing=10)
        self.confirm.setDefault(True)  # Takes effect only once the button is in the dialog.
        self.resize(940, 600)
        self._read()

    def accept(self) -> None:
        if self.confirm.isEnabled():
            super().accept()
            if self._as_examples:
                rest = self._preview.unclassed if self.classify_rest.isChecked() else 0
                rest = 0 if self.reference.isChecked() else rest
                self.chosen.emit(self._preview.layout, rest)
            else:
                # What the user left open stays so, and follows the project's examples.
                self.chosen.emit(self._layout or Layout(), 0)

    def done(self, result: int) -> None:
        self._bridge.drop(_LANE)
        super().done(result)

    def _build_tabs(self) -> None:
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName(self.tr("Preview"))
        number, text, label = self.tr("No."), self.tr("Text"), self.tr("Class")
        self.records = self._table(self.tr("First records"), (number, text, label), (1,))
        self.classes = self._table(self.tr("Classes"), (label, self.tr("Records")), (0,))
        self.unused = self._table(self.tr("Not used"), (number, text, self.tr("Reason")), (1, 2))
        self.tabs.setTabVisible(1, self._as_examples)

    def _table(self, title: str, header: Sequence[str], wide: Sequence[int]) -> _Rows:
        rows = _Rows(header, self)
        view = QTableView()
        view.setModel(rows)
        view.setAccessibleName(title)
        tidy_table(view)
        unit = view.fontMetrics().averageCharWidth()
        for column, name in enumerate(header):
            view.setColumnWidth(column, unit * (9 if column == 0 else 20))
            if column in wide:
                view.horizontalHeader().setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
            view.setColumnHidden(column, name == self.tr("Class") and not self._as_examples)
        self.tabs.addTab(view, title)
        return rows

    def _buttons(self) -> QDialogButtonBox:
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.confirm = primary_button(
            self.tr("Learn") if self._as_examples else self.tr("Classify")
        )
        buttons.addButton(self.confirm, _Role.AcceptRole)
        if not self._as_examples:
            whole = buttons.addButton(self.tr("Read as &one document"), _Role.ResetRole)
            whole.clicked.connect(self._take_as_document)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        return buttons

    def _take_as_document(self) -> None:
        self.reject()
        self.as_document.emit()

    def _change(self, attribute: str, value: Any) -> None:
        seen = self._preview.layout
        usual = Layout(depth=seen.depth, keep_marks=seen.keep_marks, descriptive=seen.descriptive)
        layout = (self._layout or usual).choosing(**{attribute: value})
        if attribute in ("sheet", "encoding"):
            layout = replace(
                layout, text=(), label=None, subjects=None
            )  # The names may be others now.
        elif attribute == "label":
            text = tuple(name for name in layout.text if name != value)
            layout = replace(layout, text=text, scheme=None)
        self._layout = layout
        if attribute == "text" and not value:
            self._bridge.drop(_LANE)
            self._refuse(self.tr("Tick at least one column or field to read as text."))
        else:
            self._read()

    def _read(self) -> None:
        self.confirm.setEnabled(False)
        self.summary.setText(self.tr("Reading…"))
        file, choices = self._file, (self._layout, self._as_examples)
        self._bridge.run(
            "",
            _LANE,
            lambda progress: self._sources.preview(file(), *choices, progress),
            self._show,
            failed=self._refuse,
            latest_only=True,
        )

    def _refuse(self, reason: str) -> None:
        self.summary.clear()
        self.confirm.setEnabled(False)
        self.obstacle.show_message(reason, "warn")

    def _show(self, preview: Preview) -> None:
        self._preview = preview
        self.choices.show_preview(preview)
        self.obstacle.show_message(preview.obstacle or preview.warning or "", "warn")
        self.confirm.setEnabled(preview.obstacle is None)
        self.summary.setText(self._summary(preview))
        self.notes.setText(" ".join(preview.notes))
        self.notes.setVisible(bool(preview.notes))
        self.records.set_rows(
            [(one.row, one.text or one.title, one.label or "") for one in preview.first]
        )
        self.classes.set_rows([(label, f"{count:,}") for label, count in preview.classes])
        unused: list[tuple[object, str, str]] = [
            (record.row, record.title, reason) for record, reason in preview.unused
        ]
        left_out = preview.total - preview.usable
        if left_out > len(unused):
            unused.append(("", self.tr("and {0:,} more").format(left_out - len(unused)), ""))
        self.unused.set_rows(unused)
        self.tabs.setTabText(1, self.tr("Classes ({0:,})").format(len(preview.classes)))
        self.tabs.setTabText(2, self.tr("Not used ({0:,})").format(left_out))
        is_offered = self._as_examples and preview.layout.rules.is_numbered
        self.reference.setVisible(is_offered or self.reference.isChecked())
        self.classify_rest.setText(
            self.tr("&Also classify the records without a class ({0:,})").format(preview.unclassed)
        )
        self.classify_rest.setVisible(preview.unclassed > 0 and preview.obstacle is None)

    def _summary(self, preview: Preview) -> str:
        if not preview.total:
            return ""
        records = self.tr("1 record") if preview.total == 1 else self.tr("{0:,} records")
        parts = [preview.format, records.format(preview.total)]
        if preview.obstacle is None:
            use = (
                self.tr("{0:,} to learn from")
                if self._as_examples
                else self.tr("{0:,} to classify")
            )
            parts.append(use.format(preview.usable))
        return "  ·  ".join(parts)
