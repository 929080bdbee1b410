"""The stand-in for a page that has nothing to show yet."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QWidget

from shelver_gui.widgets.buttons import primary_button
from shelver_gui.widgets.labels import IconLabel, heading, muted_label
from shelver_gui.widgets.layout import column_of
from shelver_gui.widgets.theme import icon


class EmptyState(QWidget):
    """What a page shows while it has nothing else: what belongs here, and what to do next."""

    def __init__(self, icon_name: str, title: str, text: str) -> None:
        super().__init__()
        self._title = heading("", 1.25, wrap=True)
        self._text = muted_label()
        self._buttons = QHBoxLayout()
        self._buttons.setAlignment(Qt.AlignmentFlag.AlignCenter)
        column = column_of(on=self, spacing=10)
        column.addStretch(4)
        column.addWidget(IconLabel(icon(icon_name, "muted"), 48), 0, Qt.AlignmentFlag.AlignHCenter)
        for label in (self._title, self._text):
            label.setAlignment(Qt.AlignmentFlag.AlignHCenter)
            label.setMaximumWidth(self.fontMetrics().averageCharWidth() * 64)
            # Centring by alignment would make the layout misjudge the wrapped text's height.
            row = QHBoxLayout()
            row.addStretch()
            row.addWidget(label, 1)
            row.addStretch()
            column.addLayout(row)
        column.addSpacing(4)
        column.addLayout(self._buttons)
        column.addStretch(5)
        self.set_text(title, text)

    def add_button(self, text: str) -> QPushButton:
        """The first button is the primary one."""
        button = QPushButton(text) if self._buttons.count() else primary_button(text)
        self._buttons.addWidget(button)
        return button

    def set_text(self, title: str, text: str) -> None:
        self._title.setText(title)
        self._title.setVisible(bool(title))
        self._text.setText(text)
        self.setAccessibleName(title)
        self.setAccessibleDescription(text)
