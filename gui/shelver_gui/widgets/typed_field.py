"""A value of Shelver's that a person can type over."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit


class TypedField(QLineEdit):
    """Enter hands in what was typed and goes no further; Escape gives it up."""

    typed = Signal(str)
    left = Signal()  # By one of those keys.

    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__()
        self._value = ""
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setAcceptDrops(False)

    def show_value(self, value: str) -> None:
        """What is being typed stays."""
        self._value = value
        if not self.isModified():
            self.setText(value)
            self.setCursorPosition(0)

    def hand_in(self) -> None:
        was_typed = self.isModified() and self.text() != self._value
        self.setModified(False)
        if was_typed:
            self.typed.emit(self.text().strip())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.hand_in()
            self.left.emit()
        elif event.key() == Qt.Key.Key_Escape and self.isModified():
            self.setText(self._value)
            self.left.emit()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if event.reason() not in (
            Qt.FocusReason.PopupFocusReason,
            Qt.FocusReason.ActiveWindowFocusReason,
        ):
            self.hand_in()
        super().focusOutEvent(event)
