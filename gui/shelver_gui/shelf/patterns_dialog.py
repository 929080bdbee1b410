"""The patterns that new call numbers follow, each with an example."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QGridLayout, QLineEdit, QWidget

from shelver_engine import PATTERN_FIELDS, Patterns, ShelverError
from shelver_gui.widgets.banner import Banner
from shelver_gui.widgets.labels import ElidedLabel, muted_label
from shelver_gui.widgets.layout import column_of
from shelver_gui.widgets.plain import plain_label
from shelver_gui.widgets.questions import ok_and_cancel


class PatternsDialog(QDialog):
    chosen = Signal(object)  # The pattern of each kind of book.

    def __init__(self, patterns: Patterns, parent: QWidget) -> None:
        super().__init__(parent)
        self._patterns = patterns
        self.setWindowTitle(self.tr("Call number patterns"))
        self.fields = {kind: QLineEdit(text) for kind, text in patterns.in_use.items()}
        self.examples = {kind: ElidedLabel() for kind in self.fields}
        self.notice = Banner()
        self._buttons = ok_and_cancel(self)
        learnt = self._buttons.addButton(self.tr("&Reset"), QDialogButtonBox.ButtonRole.ResetRole)
        learnt.clicked.connect(self._reset)
        column_of(
            plain_label(
                self.tr(
                    "Shelver takes these from your catalogue, or else from common practice. A "
                    "change applies to the records that you have not decided yet."
                )
            ),
            self._form(),
            self.notice,
            self._legend(),
            None,
            self._buttons,
            on=self,
            spacing=14,
        )
        self.accepted.connect(lambda: self.chosen.emit(self._texts()))
        self._check()

    def _form(self) -> QGridLayout:
        grid, unit = QGridLayout(), self.fontMetrics().averageCharWidth()
        for row, (kind, field) in enumerate(self.fields.items()):
            caption = plain_label(kind, wrap=False)
            caption.setBuddy(field)
            field.setMinimumWidth(44 * unit)
            field.textChanged.connect(self._check)
            self.examples[kind].setMinimumWidth(26 * unit)
            for column, widget in enumerate((caption, field, self.examples[kind])):
                grid.addWidget(widget, row, column)
        grid.setHorizontalSpacing(12)
        grid.setVerticalSpacing(6)
        return grid

    def _legend(self) -> QGridLayout:
        grid = QGridLayout()
        for row, (field, meaning) in enumerate(PATTERN_FIELDS.items()):
            grid.addWidget(plain_label(field, wrap=False), row, 0)
            grid.addWidget(muted_label(meaning), row, 1)
        grid.setColumnStretch(1, 1)
        grid.setHorizontalSpacing(12)
        grid.setVerticalSpacing(2)
        return grid

    def _texts(self) -> dict[str, str]:
        return {kind: field.text().strip() for kind, field in self.fields.items()}

    def _reset(self) -> None:
        for kind, text in self._patterns.learnt.items():
            self.fields[kind].setText(text)

    def _check(self) -> None:
        fault = ""
        for kind, text in self._texts().items():
            try:
                self.examples[kind].setText(self._patterns.example(kind, text))
            except ShelverError as error:
                self.examples[kind].clear()
                fault = fault or str(error)
        self.notice.show_message(fault, "warn")
        self._buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(not fault)
