"""Asks where, and in which format, a catalogue is written with its classes."""

import os
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, QStandardPaths, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QGroupBox,
    QLayout,
    QLineEdit,
    QPushButton,
    QWidget,
)

from shelver_engine import ExportOptions, Records
from shelver_engine.errors import ShelverError
from shelver_gui.widgets.banner import Banner
from shelver_gui.widgets.buttons import primary_button
from shelver_gui.widgets.labels import muted_label
from shelver_gui.widgets.layout import column_of, row_of
from shelver_gui.widgets.plain import plain_label


class ExportDialog(QDialog):
    chosen = Signal(Path, ExportOptions)

    def __init__(
        self,
        records: Records,
        options: ExportOptions,
        summary: str,
        parent: QWidget | None = None,
    ) -> None:
        super().__init__(parent)
        self._records = records
        self._options = options
        self._replaces = False
        self.setWindowTitle(self.tr("Export catalogue"))

        self.format = QComboBox()
        names = self._format_names()
        for extension in records.extensions:
            self.format.addItem(f"{names[extension]} ({extension})", extension)
        self._first_target = _free_name(records.file.path, self.format.currentData())
        self.target = QLineEdit(str(self._first_target))
        self.target.setAccessibleName(self.tr("File"))
        self.target.setMinimumWidth(self.fontMetrics().averageCharWidth() * 52)
        self.only_classed = QCheckBox(self.tr("&Only the records that get a class"))
        self.only_classed.setChecked(options.only_classed)
        self.write_subjects = QCheckBox(self.tr("Also likely &subjects that nobody reviewed"))
        self.notice = Banner()
        self.confirm = primary_button(self.tr("Export"))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton(self.confirm, QDialogButtonBox.ButtonRole.AcceptRole)

        column = column_of(on=self, spacing=12)
        column.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        column.addWidget(plain_label(summary))
        column.addLayout(self._target_form())
        self.marc = self._marc_group(options)
        for widget in (self.marc, self.notice, buttons):
            column.addWidget(widget)

        self.confirm.setDefault(True)  # Takes effect only once the button is in the dialog.
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.format.currentIndexChanged.connect(self._format_changed)
        self.target.textChanged.connect(self._check)
        self.field.textChanged.connect(self._check)
        self.call_numbers.toggled.connect(self._check)
        self.write_broad.toggled.connect(self._check)
        self._check()

    def accept(self) -> None:
        offered_to_replace = self._replaces
        self._check()
        # A file that appeared meanwhile is announced first.
        if self.confirm.isEnabled() and (offered_to_replace or not self._replaces):
            super().accept()
            self.chosen.emit(self._path(), replace(self._chosen(), replace=self._replaces))

    def _format_names(self) -> dict[str, str]:
        return {
            ".mrc": self.tr("MARC"),
            ".xml": self.tr("MARCXML"),
            ".mrk": self.tr("MARC text"),
            ".ris": self.tr("RIS"),
            ".nbib": self.tr("PubMed"),
            ".enw": self.tr("EndNote"),
            ".ciw": self.tr("Web of Science"),
            ".refworks": self.tr("RefWorks"),
            ".bib": self.tr("BibTeX"),
            ".xlsx": self.tr("Excel workbook"),
            ".csv": self.tr("CSV"),
            ".tsv": self.tr("Tab-separated text"),
        }

    def _target_form(self) -> QFormLayout:
        browse = QPushButton(self.tr("&Browse…"))
        browse.setAutoDefault(False)
        browse.clicked.connect(self._browse)
        place = row_of(self.target, browse, grow=self.target)
        caption = plain_label(self.tr("F&ile:"), wrap=False)
        caption.setBuddy(self.target)
        form = QFormLayout()
        form.addRow(self.tr("&Format:"), self.format)
        form.addRow(caption, place)
        form.addRow("", self.only_classed)
        form.addRow("", self.write_subjects)
        form.setRowVisible(self.write_subjects, self._records.has_subjects)
        return form

    def _marc_group(self, options: ExportOptions) -> QGroupBox:
        scheme = options.rules
        self.field = QLineEdit(options.field or "")
        self.call_numbers = QCheckBox(self.tr("Whole call &numbers, with their author marks"))
        self.call_numbers.setChecked(options.call_numbers)
        self.edition = QLineEdit(options.edition, placeholderText=self.tr("Optional, for $2"))
        self.agency = QLineEdit(
            options.agency, placeholderText=self.tr("Optional: your MARC organization code, for $q")
        )
        self.abridged = QCheckBox(self.tr("Ab&ridged edition"))
        self.abridged.setChecked(options.abridged)
        self.write_broad = QCheckBox(self.tr("&Write broad classes, such as 820 or QA, as numbers"))
        self.write_broad.setChecked(options.write_broad)
        self.utf8 = QCheckBox(self.tr("Convert to &UTF-8"))
        self.utf8.setChecked(options.utf8)

        group = QGroupBox(self.tr("MARC"))
        form = self._marc_form = QFormLayout(group)
        form.addRow("", self.call_numbers)
        form.addRow(self.tr("Fie&ld:"), self.field)
        form.addRow(
            self.tr("&Edition:") if scheme.is_numbered else self.tr("Sch&eme code:"), self.edition
        )
        form.addRow("", self.abridged)
        form.addRow(self.tr("&Agency:"), self.agency)
        self.source = QLineEdit(placeholderText=self.tr("Optional, for the subjects' $2"))
        form.addRow(self.tr("&Vocabulary code:"), self.source)
        form.setRowVisible(self.source, self._records.lacks_source)
        form.addRow("", self.write_broad)
        form.addRow("", self.utf8)
        form.addRow(
            muted_label(
                self.tr("Other fields stay as they are. A person's number is never replaced.")
            )
        )
        form.setRowVisible(self.call_numbers, scheme.is_numbered)
        form.setRowVisible(self.edition, scheme.has_editions or not scheme.is_numbered)
        form.setRowVisible(self.abridged, scheme.has_abridged_edition)
        form.setRowVisible(self.write_broad, options.has_broad_classes)
        return group

    def _path(self) -> Path:
        """A bare name goes beside the proposed file, and gets the chosen format's extension."""
        typed = self.target.text().strip()
        path = Path.home() / typed[2:] if typed.startswith("~/") else Path(typed)
        if path.name and not path.suffix:
            path = path.with_name(path.name + self.format.currentData())
        return self._first_target.parent / path

    def _chosen(self) -> ExportOptions:
        return replace(
            self._options,
            field=self.field.text().strip() or None,
            edition=self.edition.text().strip(),
            agency=self.agency.text().strip(),
            abridged=self.abridged.isChecked(),
            utf8=self.utf8.isChecked(),
            only_classed=self.only_classed.isChecked(),
            write_broad=self.write_broad.isChecked(),
            call_numbers=self.call_numbers.isChecked(),
            write_subjects=self.write_subjects.isChecked(),
            source=self.source.text().strip(),
            replace=True,
        )

    def _format_changed(self) -> None:
        if self.target.text().strip():
            self.target.setText(str(self._path().with_suffix(self.format.currentData())))
        self._check()

    def _browse(self) -> None:
        picker = QFileDialog(self, self.windowTitle(), str(self._path()))
        picker.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        picker.setOption(QFileDialog.Option.DontConfirmOverwrite)  # This dialog asks.
        picker.setNameFilter(self.format.currentText().replace("(.", "(*."))
        picker.fileSelected.connect(self.target.setText)
        picker.finished.connect(picker.deleteLater)
        picker.open()

    def _check(self) -> None:
        path = self._path()
        if (typed := self.format.findData(path.suffix.lower())) >= 0:
            with QSignalBlocker(self.format):
                self.format.setCurrentIndex(typed)
        self.marc.setVisible(self._records.is_marc(Path("_" + self.format.currentData())))
        self.field.setPlaceholderText(self._usual_field())
        # Another MARC format than the source's is always written in UTF-8.
        self._marc_form.setRowVisible(self.utf8, self.format.currentIndex() == 0)
        try:
            self._records.check(path, self._chosen())
        except ShelverError as error:
            self._replaces = False
            self.notice.show_message(str(error), "warn")
            self.confirm.setEnabled(False)
        else:
            self._replaces = path.exists()
            self.notice.show_message(" ".join(self._warnings(path)), "warn")
            self.confirm.setEnabled(True)
        self.confirm.setText(self.tr("Replace") if self._replaces else self.tr("Export"))

    def _usual_field(self) -> str:
        scheme = self._options.rules
        local = scheme.local_tag or ("099" if scheme.is_numbered else "690")
        if self.call_numbers.isChecked():
            return self.tr("The existing items, or else {}").format(local)
        return self.tr("{}, or another such as {}").format(scheme.marc21_tags[0], local)

    def _warnings(self, path: Path) -> Iterator[str]:
        if self._replaces:
            yield self.tr("{0} exists, and will be replaced.").format(path.name)
        if self._records.withholds_classes(path, self._chosen()):
            yield self.tr(
                "At this depth each class is a range of numbers. Unless you tick “Write broad "
                "classes”, only the numbers that you confirmed are written."
            )


def _free_name(source: Path, extension: str) -> Path:
    """Beside the source, or among the user's documents if its folder is gone."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folders = (source.absolute().parent, Path(documents))
    folder = next((one for one in folders if os.access(one, os.W_OK)), Path.home())
    endings = ("" if number == 1 else f"-{number}" for number in count(1))
    names = (folder / f"{source.stem[:60]}-classed{ending}{extension}" for ending in endings)
    return next(name for name in names if not name.exists())
