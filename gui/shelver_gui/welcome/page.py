"""The Welcome page."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QGridLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from shelver_engine.encoders.table import ENGLISH, MULTILINGUAL, EncoderKind
from shelver_engine.samples import SAMPLES
from shelver_engine.stored_paths import shown
from shelver_gui.session.encoder import EncoderFlow
from shelver_gui.widgets.banner import Action, Banner
from shelver_gui.widgets.empty_state import EmptyState
from shelver_gui.widgets.labels import IconLabel, muted_label, page_title, section_title
from shelver_gui.widgets.layout import column_of, row_of
from shelver_gui.widgets.plain import plain_caption, plain_tooltip
from shelver_gui.widgets.questions import choose_files, choose_folder
from shelver_gui.widgets.theme import app_icon, icon, tint, tone

_RECENT_SHOWN = 4


class WelcomePage(QScrollArea):
    sample_chosen = Signal(object)
    scheme_chosen = Signal(str)
    project_chosen = Signal(object)  # The path of a recent one.

    def __init__(self, encoder: EncoderFlow) -> None:
        super().__init__()
        self._encoder = encoder
        self.target = _DropTarget()
        self.encoder_offer = Banner()
        self.sample_buttons: list[QPushButton] = []
        self.recent_buttons: list[QPushButton] = []
        self._recent = QVBoxLayout()
        self._no_recent = muted_label(self.tr("Projects that you open will be listed here."))

        content = QWidget()
        content.setMaximumWidth(860)
        column_of(
            self._heading(),
            self.target,
            self.encoder_offer,
            self._ways_in(),
            on=content,
            grow=self.target,
            margins=(24, 18, 24, 18),
            spacing=14,
        )
        self.setWidget(content)
        self.setWidgetResizable(True)
        self.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.setFrameShape(QFrame.Shape.NoFrame)
        encoder.changed.connect(self._offer_encoder)

    def _heading(self) -> QBoxLayout:
        words = column_of(
            page_title("Shelver"),
            muted_label(
                self.tr(
                    "Learns how you file things, and suggests where new ones belong. "
                    "Your documents never leave this computer."
                )
            ),
            spacing=0,
        )
        return row_of(IconLabel(app_icon(), 56), words, grow=words, spacing=14)

    def _ways_in(self) -> QGridLayout:
        samples = column_of(section_title(self.tr("Try a sample")))
        for sample in SAMPLES:
            button = _entry("sparkle", sample.title, sample.description)
            button.clicked.connect(lambda _=False, chosen=sample: self.sample_chosen.emit(chosen))
            self.sample_buttons.append(button)
            samples.addWidget(button)
        samples.addSpacing(6)
        samples.addWidget(section_title(self.tr("Nothing sorted yet?")))
        self.name_classes = _entry("tag", self.tr("Start by naming your classes…"))
        self.scheme_buttons = {
            "dewey": _entry("catalogue", self.tr("Start with Dewey")),
            "lcc": _entry("catalogue", self.tr("Start with LC")),
        }
        for scheme, button in self.scheme_buttons.items():
            button.clicked.connect(lambda _=False, chosen=scheme: self.scheme_chosen.emit(chosen))
        samples.addLayout(row_of(*self.scheme_buttons.values()))
        samples.addWidget(self.name_classes)
        recent = column_of(section_title(self.tr("Your projects")), self._recent)
        self.open_project = _entry("open", self.tr("Open a project…"))
        recent.addWidget(self.open_project)
        recent.addWidget(self._no_recent)
        grid = QGridLayout()
        grid.setHorizontalSpacing(24)
        self._recent.setSpacing(6)
        for position, part in enumerate((samples, recent)):
            part.setSpacing(6)
            part.addStretch()
            grid.addLayout(part, 0, position)
            grid.setColumnStretch(position, 1)
        return grid

    def show_recent(self, paths: Sequence[Path]) -> None:
        for button in self.recent_buttons:
            button.hide()
            button.deleteLater()
        self.recent_buttons = []
        for path in paths[:_RECENT_SHOWN]:
            button = _entry("catalogue", shown(path.stem), shown(path))
            button.clicked.connect(lambda _=False, chosen=path: self.project_chosen.emit(chosen))
            self.recent_buttons.append(button)
            self._recent.addWidget(button)
        self._no_recent.setVisible(not paths)

    def _offer_encoder(self) -> None:
        encoder = self._encoder
        if encoder.installed != set() or encoder.busy:
            self.encoder_offer.clear()
            return

        def offer(caption: str, kind: EncoderKind) -> Action:
            return caption.format(kind.download_megabytes), lambda: encoder.download(kind)

        self.encoder_offer.show_message(
            self.tr(
                "An encoder from Hugging Face lets Shelver learn from far fewer examples. Download:"
            ),
            actions=[
                offer(self.tr("English ({} MB)"), ENGLISH),
                offer(self.tr("Other languages ({} MB)"), MULTILINGUAL),
                (self.tr("Use a folder…"), encoder.choose),
            ],
        )


def _entry(icon_name: str, text: str, tooltip: str = "") -> QPushButton:
    button = QPushButton(icon(icon_name), plain_caption(f" {text}"))
    button.setToolTip(plain_tooltip(tooltip))
    button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    button.setMinimumHeight(button.fontMetrics().height() + 16)
    return button


class _DropTarget(EmptyState):
    """Shows where to drop. The window takes the drop, wherever it lands."""

    chosen = Signal(list)

    def __init__(self) -> None:
        super().__init__("folder", "", "")
        self.set_text(
            self.tr("Drop your folders or a catalogue file"),
            self.tr(
                "Each folder is a class. For one messy folder, Shelver proposes groups. "
                "A catalogue can be MARC, a spreadsheet, CSV, RIS or BibTeX. "
                "Nothing is moved or changed until you say so."
            ),
        )
        self._lit = False
        self.setMinimumHeight(230)
        self.add_button(self.tr("Choose a folder…")).clicked.connect(self.choose_folder)
        self.add_button(self.tr("Choose a catalogue…")).clicked.connect(self.choose_catalogue)

    def choose_folder(self) -> None:
        title = self.tr("The folder that holds your class folders")
        choose_folder(self, title, lambda folder: self.chosen.emit([folder]))

    def choose_catalogue(self) -> None:
        choose_files(self, self.tr("A catalogue to learn from"), self.chosen.emit)

    def light(self, lit: bool) -> None:
        self._lit = lit
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            style = Qt.PenStyle.SolidLine if self._lit else Qt.PenStyle.DashLine
            painter.setPen(QPen(tone("accent") if self._lit else tint("muted", 0.6), 1.5, style))
            painter.setBrush(tint("accent", 0.12) if self._lit else self.palette().base())
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 12, 12)
