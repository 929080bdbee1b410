"""Selectable text that is as tall as it needs to be, and never read as markup."""

from collections.abc import Sequence
from enum import Enum, auto

from PySide6.QtCore import QEvent, QSizeF, Qt
from PySide6.QtGui import QFont, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFrame, QSizePolicy, QTextEdit

from shelver_gui.widgets.theme import series, tint, tone


class Look(Enum):
    PLAIN = auto()
    STRONG = auto()
    MUTED = auto()
    FOR = auto()
    AGAINST = auto()


Run = tuple[str, Look | int]  # A number is a series, for the marks of a legend.


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[:length].rstrip() + "…"


class TextBlock(QTextEdit):
    """Unlike a label, it also wraps inside a word that is wider than the panel."""

    def __init__(self, name: str, *, tab_stop: bool = False) -> None:
        super().__init__()
        self._runs: Sequence[Run] = ()
        self.setAccessibleName(name)
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setAcceptDrops(False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if tab_stop else Qt.FocusPolicy.ClickFocus)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setTabStopDistance(24)
        self.document().setDocumentMargin(0)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)

    def show_text(self, text: str, look: Look = Look.PLAIN) -> None:
        self.show_runs([(text, look)])

    def show_runs(self, runs: Sequence[Run]) -> None:
        """Hidden when there is nothing to show."""
        if runs != self._runs:
            self._runs = runs
            self._write()
        self.setVisible(any(text for text, _ in runs))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self._write()

    def _write(self) -> None:
        formats = {look: _format(look) for look in {look for _, look in self._runs}}
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.removeSelectedText()
        for text, look in self._runs:
            cursor.insertText(text, formats[look])
        cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def _fit(self, size: QSizeF) -> None:
        self.setFixedHeight(int(size.height()) + 1)


def _format(look: Look | int) -> QTextCharFormat:
    result = QTextCharFormat()
    if look in (Look.STRONG, Look.FOR):
        result.setFontWeight(QFont.Weight.DemiBold)
    if look is Look.MUTED:
        result.setForeground(tone("muted"))
    elif isinstance(look, int):
        result.setForeground(series(look))
    elif look is Look.FOR:
        result.setBackground(tint("good", 0.2))
    elif look is Look.AGAINST:
        result.setBackground(tint("bad", 0.16))
        result.setFontItalic(True)
        result.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DotLine)
    return result
