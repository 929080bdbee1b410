"""A notice above a page."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QPushButton, QToolButton, QWidget

from shelver_gui.widgets.labels import IconLabel
from shelver_gui.widgets.layout import row_of
from shelver_gui.widgets.plain import plain_caption, plain_label
from shelver_gui.widgets.theme import icon, tint

Action = tuple[str, Callable[[], object]]  # A caption, and what choosing it does.

_BANNER_LOOKS = {"info": ("info", "accent"), "warn": ("warning", "warn"), "good": ("check", "good")}


class Banner(QWidget):
    """A strip with one notice and what can be done about it. Hidden while there is none."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._tone_name = "accent"
        self._icon = IconLabel(icon("info"), 18)
        self._label = plain_label()
        self._buttons: list[QPushButton] = []
        self._actions: list[Callable[[], object]] = []
        self._close = QToolButton()
        self._close.setIcon(icon("close"))
        self._close.setAutoRaise(True)
        self._close.setAccessibleName(self.tr("Dismiss"))
        self._close.setToolTip(self.tr("Dismiss"))
        self._close.clicked.connect(self.clear)
        self._row = row_of(
            self._icon,
            self._label,
            self._close,
            on=self,
            grow=self._label,
            margins=(10, 7, 8, 7),
            spacing=8,
        )
        self.hide()

    def text(self) -> str:
        return self._label.text()

    def show_message(
        self, text: str, kind: str = "info", actions: Sequence[Action] = (), closable: bool = False
    ) -> None:
        """Replace the notice. `kind` is "info", "warn" or "good"."""
        icon_name, self._tone_name = _BANNER_LOOKS[kind]
        self._icon.set_icon(icon(icon_name, self._tone_name))
        self._label.setText(text)
        self.setAccessibleName(text)
        # Buttons are kept, so that a refreshed notice loses neither the focus nor a click.
        self._actions = [action for _, action in actions]
        while len(self._buttons) < len(actions):
            self._add_button()
        while len(self._buttons) > len(actions):
            button = self._buttons.pop()
            button.hide()
            button.deleteLater()
        for button, (caption, _) in zip(self._buttons, actions, strict=True):
            button.setText(plain_caption(caption))
        self._close.setVisible(closable)
        self.setVisible(bool(text))
        self._fit_text()
        self.update()

    def clear(self) -> None:
        self.show_message("")

    def _add_button(self) -> None:
        button, position = QPushButton(), len(self._buttons)
        button.setAutoDefault(False)
        button.clicked.connect(lambda: self._actions[position]())
        self._row.insertWidget(self._row.indexOf(self._close), button)
        self.setTabOrder(self._buttons[-1] if self._buttons else self._close, button)
        self.setTabOrder(button, self._close)
        self._buttons.append(button)
        button.show()

    def _fit_text(self) -> None:
        """A layout would go by the size hint, which is for another width."""
        if self.text():
            self.setFixedHeight(self._row.totalHeightForWidth(self.width()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_text()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(tint(self._tone_name, 0.35))
            painter.setBrush(tint(self._tone_name, 0.1))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
