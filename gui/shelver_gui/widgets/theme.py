"""The application's colours and icons, in light and dark."""

import sys
from functools import cache, lru_cache
from importlib.resources import files

from PySide6.QtCore import QByteArray, QObject, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QGuiApplication, QIcon, QIconEngine, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

Role = QPalette.ColorRole

_SCHEMES = {
    "system": Qt.ColorScheme.Unknown,
    "light": Qt.ColorScheme.Light,
    "dark": Qt.ColorScheme.Dark,
}

# Every pair below is (light, dark). All tones but "line" reach WCAG's 4.5:1 as text.
_TONES = {
    "good": ("#17703c", "#6fd196"),
    "warn": ("#8f5600", "#f0b95a"),
    "bad": ("#b3261e", "#ff9388"),
    "muted": ("#5b6470", "#a6aeba"),
    "accent": ("#2262b8", "#7fb2f7"),
    "line": ("#d5d9df", "#42474f"),
}

# The hues of Okabe and Ito's palette for colour-blind readers.
_SERIES = (
    ("#0072b2", "#3d9be0"),
    ("#e69f00", "#f0b030"),
    ("#009e73", "#22b88e"),
    ("#cc79a7", "#d98fb8"),
    ("#56b4e9", "#a5dbf7"),
    ("#d55e00", "#ea7428"),
    ("#6b7280", "#9ca3af"),
    ("#c9bd1c", "#f0e442"),
)

_INK = ("#1c2128", "#e8eaee")
_FUSION = {
    Role.Window: ("#f4f5f7", "#26292e"),
    Role.WindowText: _INK,
    Role.Base: ("#ffffff", "#1c1e22"),
    Role.AlternateBase: ("#f7f8fa", "#22252a"),
    Role.Text: _INK,
    Role.Button: ("#f6f7f9", "#353940"),
    Role.ButtonText: _INK,
    Role.BrightText: ("#ffffff", "#ffffff"),
    Role.Light: ("#ffffff", "#4b5059"),
    Role.Midlight: ("#e7e9ed", "#3a3e46"),
    Role.Mid: _TONES["line"],
    Role.Dark: ("#aab0b9", "#17191c"),
    Role.Shadow: ("#767d87", "#0c0d0f"),
    Role.Highlight: ("#2a6bc4", "#2f6cc0"),
    Role.Accent: ("#2a6bc4", "#2f6cc0"),
    Role.HighlightedText: ("#ffffff", "#ffffff"),
    Role.Link: _TONES["accent"],
    Role.LinkVisited: _TONES["accent"],
    Role.ToolTipBase: ("#ffffff", "#353940"),
    Role.ToolTipText: _INK,
    Role.PlaceholderText: _TONES["muted"],
}
_DISABLED_INK = ("#969ca6", "#747b86")


def apply_theme(app: QApplication, scheme: str = "system") -> None:
    """Use the "light" or "dark" scheme, or follow the "system" from now on."""
    keeper = app.findChild(_PaletteKeeper) or _PaletteKeeper(app)
    keeper.choose(_SCHEMES.get(scheme, Qt.ColorScheme.Unknown))


def tone(name: str) -> QColor:
    """The colour for "good", "warn", "bad", "muted", "accent" or "line". Ask at paint time."""
    return QColor(_TONES[name][is_dark()])


def tint(name: str, opacity: float) -> QColor:
    """A see-through tone, as a ground for ordinary text."""
    colour = tone(name)
    colour.setAlphaF(opacity)
    return colour


def series(index: int) -> QColor:
    """The colour of a chart's nth series."""
    return QColor(_SERIES[index % len(_SERIES)][is_dark()])


@cache
def icon(name: str, tone_name: str | None = None) -> QIcon:
    """A line icon that takes the colour of text, or of a tone, whenever it is painted."""
    return QIcon(_LineIcon(_drawing(name), tone_name))


@cache
def app_icon() -> QIcon:
    result = QIcon()
    drawing = _drawing("shelver")
    for side in (16, 32, 48, 64, 128, 256):
        result.addPixmap(_render(drawing, side))
    return result


def selected_ink() -> QColor:
    """The colour of text in a selected row. Windows tints the row and keeps the text's colour."""
    role = Role.Text if sys.platform == "win32" else Role.HighlightedText
    return QGuiApplication.palette().color(role)


def is_dark() -> bool:
    return QGuiApplication.palette().color(Role.Window).lightness() < 128


class _PaletteKeeper(QObject):
    """Sets the palette, and again whenever the system's scheme changes."""

    def __init__(self, app: QApplication) -> None:
        super().__init__(app)
        self._chosen = Qt.ColorScheme.Unknown
        self._native = sys.platform in ("win32", "darwin")
        if not self._native:
            app.setStyle("Fusion")
        app.styleHints().colorSchemeChanged.connect(self._refresh)

    def choose(self, scheme: Qt.ColorScheme) -> None:
        self._chosen = scheme
        QGuiApplication.styleHints().setColorScheme(scheme)
        self._refresh(QGuiApplication.styleHints().colorScheme())

    def _refresh(self, reported: Qt.ColorScheme) -> None:
        # A bare X server reports no scheme, whatever was asked of it.
        scheme = reported if self._chosen == Qt.ColorScheme.Unknown else self._chosen
        dark = scheme == Qt.ColorScheme.Dark
        palette = QPalette()
        # Muted labels use the placeholder role, which native palettes make too faint to read.
        for role in (Role.PlaceholderText,) if self._native else _FUSION:
            palette.setColor(role, QColor(_FUSION[role][dark]))
        if not self._native:
            for role in (Role.WindowText, Role.Text, Role.ButtonText):
                palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(_DISABLED_INK[dark]))
        QApplication.setPalette(palette)
        if not self._native:
            # Fusion outlines an empty box in a darker window colour, which the dark would swallow.
            if dark:
                palette.setColor(Role.Window, QColor(_TONES["muted"][dark]))
            for widget_class in ("QCheckBox", "QRadioButton", "QLineEdit"):
                # PySide's stubs ask for bytes here, which it refuses when it runs.
                QApplication.setPalette(palette, widget_class)  # type: ignore[arg-type]


class _LineIcon(QIconEngine):
    def __init__(self, drawing: bytes, tone_name: str | None) -> None:
        super().__init__()
        self._drawing = drawing
        self._tone_name = tone_name
        self._clones: list[_LineIcon] = []

    def clone(self) -> QIconEngine:
        # PySide does not hand a clone over to Qt, and would free it while Qt still uses it.
        self._clones.append(_LineIcon(self._drawing, self._tone_name))
        return self._clones[-1]

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        inked = self._drawing.replace(b'"#000"', f'"{self._ink(mode).name()}"'.encode())
        return QPixmap(_render(inked, min(size.width(), size.height())))

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        side = min(rect.width(), rect.height())
        square = QRect(0, 0, side, side)
        square.moveCenter(rect.center())
        pixels = square.size() * painter.device().devicePixelRatioF()
        painter.drawPixmap(square, self.pixmap(pixels, mode, state))

    def _ink(self, mode: QIcon.Mode) -> QColor:
        palette = QGuiApplication.palette()
        if mode == QIcon.Mode.Disabled:
            return palette.color(QPalette.ColorGroup.Disabled, Role.Text)
        if mode == QIcon.Mode.Selected:
            return selected_ink()
        return tone(self._tone_name) if self._tone_name else palette.color(Role.Text)


def _drawing(name: str) -> bytes:
    return (files("shelver_resources") / "icons" / f"{name}.svg").read_bytes()


@lru_cache(maxsize=512)
def _render(drawing: bytes, side: int) -> QPixmap:
    pixmap = QPixmap(side, side)
    if side > 0:
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            QSvgRenderer(QByteArray(drawing)).render(painter, QRectF(0, 0, side, side))
    return pixmap
