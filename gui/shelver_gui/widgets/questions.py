"""Small questions. None of them blocks: each calls back when it is answered."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QLineEdit,
    QMessageBox,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from shelver_gui.widgets.plain import plain_caption, plain_label

_Choice = tuple[str, Callable[[], object]]


def present(dialog: QDialog) -> None:
    for box in dialog.findChildren(QDialogButtonBox):
        for button in box.buttons():
            button.setIcon(QIcon())  # Fusion's own icons clash with Shelver's.
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


def confirm(
    parent: QWidget, question: str, details: str, button: str, action: Callable[[], object]
) -> None:
    box = _question_box(parent, question, details, [(button, action)])
    box.setDefaultButton(QMessageBox.StandardButton.Cancel)
    present(box)


def offer(parent: QWidget, question: str, details: str, *choices: _Choice) -> None:
    """For choices that harm nothing. Enter takes the first."""
    present(_question_box(parent, question, details, choices))


def _question_box(
    parent: QWidget, question: str, details: str, choices: Sequence[_Choice]
) -> QMessageBox:
    box = QMessageBox(parent)
    box.setIcon(QMessageBox.Icon.Question)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{question}\n\n{details}")
    for caption, action in choices:
        button = box.addButton(plain_caption(caption), QMessageBox.ButtonRole.AcceptRole)
        button.clicked.connect(lambda _=False, action=action: action())
        box.setDefaultButton(box.defaultButton() or button)
    box.addButton(QMessageBox.StandardButton.Cancel)
    return box


def ask_text(
    parent: QWidget,
    title: str,
    question: str,
    initial: str,
    action: Callable[[str], object],
    *,
    lines: bool = False,
) -> None:
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setMinimumWidth(420)
    field = QPlainTextEdit(initial) if lines else QLineEdit(initial)
    field.setAccessibleName(question)
    field.selectAll()
    if isinstance(field, QPlainTextEdit):
        field.setTabChangesFocus(True)
    read = field.toPlainText if isinstance(field, QPlainTextEdit) else field.text
    column = QVBoxLayout(dialog)
    for widget in (plain_label(question), field, ok_and_cancel(dialog)):
        column.addWidget(widget)
    dialog.accepted.connect(lambda: action(read()))
    field.setFocus()
    present(dialog)


def ok_and_cancel(dialog: QDialog) -> QDialogButtonBox:
    standard = QDialogButtonBox.StandardButton
    buttons = QDialogButtonBox(standard.Ok | standard.Cancel)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons


def choose_files(
    parent: QWidget, title: str, action: Callable[[list[Path]], object], kinds: str = ""
) -> None:
    _choose(QFileDialog(parent, title, filter=kinds), QFileDialog.FileMode.ExistingFiles, action)


def choose_file(
    parent: QWidget, title: str, action: Callable[[Path], object], kinds: str = ""
) -> None:
    dialog = QFileDialog(parent, title, filter=kinds)
    _choose(dialog, QFileDialog.FileMode.ExistingFile, lambda paths: action(paths[0]))


def choose_folder(
    parent: QWidget, title: str, action: Callable[[Path], object], start: Path | str = ""
) -> None:
    dialog = QFileDialog(parent, title, str(start))
    _choose(dialog, QFileDialog.FileMode.Directory, lambda paths: action(paths[0]))


def choose_new_file(
    parent: QWidget, title: str, proposed: Path, kinds: str, action: Callable[[Path], object]
) -> None:
    """Asks before it answers with the name of a file that exists."""
    dialog = QFileDialog(parent, title, str(proposed.parent), kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(proposed.suffix)
    dialog.selectFile(proposed.name)
    _choose(dialog, QFileDialog.FileMode.AnyFile, lambda paths: action(paths[0]))


def _choose(
    dialog: QFileDialog, mode: QFileDialog.FileMode, action: Callable[[list[Path]], object]
) -> None:
    dialog.setFileMode(mode)
    dialog.filesSelected.connect(lambda names: action([Path(name) for name in names]))
    present(dialog)
