"""The small parts from which every page is built."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import (
    QEvent,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    QSize,
    Qt,
)
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QPaintEvent, QPalette, QPen
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHBoxLayout,
    QHeaderView,
    QLabel,
    QPushButton,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionButton,
    QStyleOptionViewItem,
    QStylePainter,
    QTableView,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from shelver_gui.plain import plain_caption, plain_label, plain_tooltip
from shelver_gui.theme import icon, selected_ink, tint, tone


def page_title(text: str) -> QLabel:
    return _heading(text, 1.55, wrap=False)


def section_title(text: str) -> QLabel:
    return _heading(text, 1.05, wrap=False)


def muted_label(text: str = "") -> QLabel:
    label = plain_label(text)
    label.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    return label


def primary_button(text: str) -> QPushButton:
    """The button for a page's main action."""
    return _PrimaryButton(text)


def scaled_font(font: QFont, scale: float, *, bold: bool = False) -> QFont:
    result = QFont(font)
    result.setPointSizeF(font.pointSizeF() * scale)
    if bold:
        result.setWeight(QFont.Weight.DemiBold)
    return result


def fill_rounded(painter: QPainter, rect: QRectF, colour: QColor, radius: float) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawRoundedRect(rect, radius, radius)
    painter.restore()


def tidy_table(view: QTableView) -> None:
    """The house style. Rows have one height, so that Qt never measures a long table."""
    view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
    view.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
    view.setShowGrid(False)
    view.setWordWrap(False)
    view.setAlternatingRowColors(True)
    view.setTabKeyNavigation(False)
    rows = view.verticalHeader()
    rows.hide()
    rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
    rows.setDefaultSectionSize(view.fontMetrics().height() + 12)
    columns = view.horizontalHeader()
    columns.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
    columns.setHighlightSections(False)
    if view.model():
        # A header that shares the selection visits every selected row each time it paints.
        columns.setSelectionModel(QItemSelectionModel(view.model(), view))


def _heading(text: str, scale: float, *, wrap: bool) -> QLabel:
    label = plain_label(text, wrap=wrap)
    label.setFont(scaled_font(label.font(), scale, bold=True))
    return label


class _PrimaryButton(QPushButton):
    """Drawn by the style as its default button, without taking over the Enter key."""

    def sizeHint(self) -> QSize:
        return super().sizeHint() + QSize(16, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionButton()
        self.initStyleOption(option)
        painter = QStylePainter(self)
        with painter:
            if self.isEnabled() and self.style().name() == "fusion":
                self._paint_filled(painter, option)
            else:
                option.features |= QStyleOptionButton.ButtonFeature.DefaultButton
                painter.drawControl(QStyle.ControlElement.CE_PushButton, option)

    def _paint_filled(self, painter: QStylePainter, option: QStyleOptionButton) -> None:
        """Fusion hardly marks a default button, so fill it with the accent colour."""
        ground = self.palette().color(QPalette.ColorRole.Highlight)
        ink = self.palette().color(QPalette.ColorRole.HighlightedText)
        ground = ground.darker(125 if self.isDown() else 110 if self.underMouse() else 100)
        fill_rounded(painter, QRectF(self.rect()).adjusted(0, 0.5, 0, -0.5), ground, 3)
        if self.hasFocus():
            painter.setPen(QPen(ink, 1, Qt.PenStyle.DotLine))
            painter.drawRect(self.rect().adjusted(2, 2, -3, -3))
        option.palette.setColor(QPalette.ColorRole.ButtonText, ink)
        if not self.icon().isNull():
            option.icon = QIcon(self.icon().pixmap(self.iconSize(), QIcon.Mode.Selected))
        painter.drawControl(QStyle.ControlElement.CE_PushButtonLabel, option)


class IconLabel(QWidget):
    """An icon on its own. Unlike a label with a pixmap, it follows the theme and the screen."""

    def __init__(self, picture: QIcon, side: int) -> None:
        super().__init__()
        self._picture = picture
        self.setFixedSize(side, side)

    def set_icon(self, picture: QIcon) -> None:
        self._picture = picture
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._picture.paint(painter, self.rect())


class ElidedLabel(QLabel):
    """One line of plain text that gives way when room is short; its tooltip then holds it all."""

    def __init__(
        self,
        text: str = "",
        parent: QWidget | None = None,
        *,
        mode: Qt.TextElideMode = Qt.TextElideMode.ElideRight,
    ) -> None:
        super().__init__(parent)
        self._mode = mode
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)

    def shown_text(self) -> str:
        line = " ".join(self.text().splitlines())
        return self.fontMetrics().elidedText(line, self._mode, self.contentsRect().width())

    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width() + 2, self.minimumSizeHint().height())

    def minimumSizeHint(self) -> QSize:
        margins = self.contentsMargins()
        return QSize(0, self.fontMetrics().height() + margins.top() + margins.bottom())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and not self.toolTip():
            self.setToolTip(plain_tooltip("" if self.shown_text() == self.text() else self.text()))
            handled = super().event(event)
            self.setToolTip("")
            return handled
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(self.palette().color(self.foregroundRole()))
            painter.drawText(self.contentsRect(), self.alignment(), self.shown_text())


class EmptyState(QWidget):
    """What a page shows while it has nothing else: what belongs here, and what to do next."""

    def __init__(self, icon_name: str, title: str, text: str) -> None:
        super().__init__()
        self._title = _heading("", 1.25, wrap=True)
        self._text = muted_label()
        self._buttons = QHBoxLayout()
        self._buttons.setAlignment(Qt.AlignmentFlag.AlignCenter)
        column = QVBoxLayout(self)
        column.setSpacing(10)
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
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(10, 7, 8, 7)
        self._row.setSpacing(8)
        self._row.addWidget(self._icon)
        self._row.addWidget(self._label, 1)
        self._row.addWidget(self._close)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.hide()

    def text(self) -> str:
        return self._label.text()

    def show_message(
        self,
        text: str,
        kind: str = "info",
        actions: Sequence[tuple[str, Callable[[], object]]] = (),
        closable: bool = False,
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

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(tint(self._tone_name, 0.35))
            painter.setBrush(tint(self._tone_name, 0.1))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)


class BarDelegate(QStyledItemDelegate):
    """Paints the cell's `UserRole`, from 0 to 1, as a slim bar beside its text."""

    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        super().paint(painter, option, index)
        value = index.data(Qt.ItemDataRole.UserRole)
        if not isinstance(value, int | float) or not value >= 0:
            return
        metrics = option.fontMetrics
        text = str(index.data() or "")
        indent = max(metrics.horizontalAdvance(text), metrics.horizontalAdvance("100%")) + 12
        cell = QRectF(option.rect)
        width = min(cell.width() - indent - 8, 120)
        if width < 12:
            return
        selected = QStyle.StateFlag.State_Selected in option.state
        ink = selected_ink() if selected else tone("accent")
        faint = QColor(ink)
        faint.setAlphaF(0.2)
        bar = QRectF(cell.left() + indent, cell.center().y() - 2.5, width, 5)
        fill_rounded(painter, bar, faint, 2.5)
        bar.setWidth(width * min(value, 1))
        fill_rounded(painter, bar, ink, 2.5)

    def sizeHint(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QSize:
        return super().sizeHint(option, index) + QSize(64, 0)
