"""The project's settings."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDoubleSpinBox,
    QFormLayout,
    QGroupBox,
    QPushButton,
    QSpinBox,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from shelver_engine import ENCODERS, LANGUAGES, EncoderKind, Settings
from shelver_engine.stored_paths import shown
from shelver_gui.session.encoder import EncoderFlow
from shelver_gui.widgets.labels import ElidedLabel, muted_label
from shelver_gui.widgets.layout import FLUSH, column_of, row_of
from shelver_gui.widgets.questions import choose_folder, ok_and_cancel


class SettingsDialog(QDialog):
    chosen = Signal(object)  # The changed fields of `Settings`, by name.

    def __init__(self, settings: Settings, encoder: EncoderFlow, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Project settings"))
        self.setMinimumWidth(560)
        self._settings = settings
        self._encoder = encoder
        self.tabs = QTabWidget()
        self.tabs.addTab(self._general(), self.tr("General"))
        self.tabs.addTab(self._advanced(), self.tr("Advanced"))
        column_of(self.tabs, ok_and_cancel(self), on=self)
        self.accepted.connect(lambda: self.chosen.emit(self._changes()))

    def _general(self) -> QWidget:
        settings = self._settings
        self.language = QComboBox()
        proposed = "" if settings.language_chosen else f" ({settings.options.language.title()})"
        self.language.addItem(self.tr("From the examples") + proposed, None)
        for language in LANGUAGES:
            self.language.addItem(language.title(), language)
        if settings.language_chosen:
            self.language.setCurrentIndex(self.language.findData(settings.options.language))
        self.inbox = _FolderChoice(settings.inbox, self.tr("None"))
        self.root = _FolderChoice(settings.inbox_root, self.tr("The example folders"))
        self.automatic = QCheckBox(self.tr("File the inbox's sure documents &without asking"))
        self.automatic.setChecked(settings.file_automatically)
        self.encoder = QComboBox()
        self.encoder.addItem(self.tr("To suit the language"), "")
        for kind in ENCODERS.values():
            self.encoder.addItem(f"{kind.name.title()}: {kind.summary}", kind.name)
        if settings.encoder_chosen:
            self.encoder.setCurrentIndex(self.encoder.findData(settings.encoder))
        self.encoder.currentIndexChanged.connect(self._show_encoder)
        self.language.currentIndexChanged.connect(self._show_encoder)
        self._encoder_state = muted_label()
        self._download, use = QPushButton(), QPushButton(self.tr("Use a folder…"))
        self._download.clicked.connect(lambda: self._encoder.download(self._wanted_encoder()))
        use.clicked.connect(lambda: choose_folder(self, use.text(), self._encoder.use))
        self._encoder.changed.connect(self._show_encoder)
        self._show_encoder()
        page = QWidget()
        form = QFormLayout(page)
        form.setVerticalSpacing(10)
        form.addRow(self.tr("&Language"), self.language)
        form.addRow("", muted_label(self.tr("For word stems and common words.")))
        form.addRow(self.tr("&Inbox"), self.inbox)
        form.addRow(self.tr("&File it into"), self.root)
        form.addRow("", self.automatic)
        form.addRow(
            "",
            muted_label(self.tr("History can take these back. Shelver does not learn from them.")),
        )
        form.addRow(self.tr("&Encoder"), self.encoder)
        form.addRow("", row_of(self._encoder_state, self._download, use, grow=self._encoder_state))
        return page

    def _show_encoder(self) -> None:
        kind, busy = self._wanted_encoder(), self._encoder.busy
        lacking = self._encoder.lacks(kind)
        state = self.tr("{} is not installed.") if lacking else self.tr("{} is installed.")
        self._encoder_state.setText(
            self.tr("Installing…") if busy else state.format(kind.name.title())
        )
        self._download.setText(self.tr("Download ({} MB)").format(kind.download_megabytes))
        self._download.setVisible(lacking and not busy)

    def _wanted_encoder(self) -> EncoderKind:
        before = self._settings
        language = self.language.currentData() or before.options.language
        options = replace(before.options, language=language)
        return replace(before, options=options, **self._encoder_change()).wanted_encoder

    def _encoder_change(self) -> dict[str, Any]:
        """Left at "To suit the language", the project keeps to the one that it has."""
        name = self.encoder.currentData()
        if not (name or self._settings.encoder_chosen):
            return {}
        return {"encoder": name, "encoder_chosen": bool(name)}

    def _advanced(self) -> QWidget:
        options = self._settings.options
        self.switches = {
            "words_only": QCheckBox(self.tr("Words only: do not use the encoder")),
            "topics": QCheckBox(self.tr("Suggest Dewey or LC numbers that have no example too")),
            "as_published": QCheckBox(self.tr("As published (usually less accurate)")),
            "use_icf": QCheckBox(self.tr("Weigh words by inverse class frequency")),
            "stemming": QCheckBox(self.tr("Count word stems")),
            "incremental": QCheckBox(self.tr("Incremental: learn from each guess down the list")),
        }
        for name, box in self.switches.items():
            box.setChecked(getattr(options, name))
        self.graph = QComboBox()
        self.graph.addItem(self.tr("Nearest neighbours"), "neighbours")
        self.graph.addItem(self.tr("All pairs of a class"), "class")
        self.graph.setCurrentIndex(self.graph.findData(options.graph))
        self.neighbours = QSpinBox(minimum=1, maximum=100, value=options.neighbours)
        self.axes = QSpinBox(minimum=1, maximum=500, value=options.axes)
        self.alpha = QDoubleSpinBox(decimals=3, minimum=0.001, maximum=100, singleStep=0.05)
        self.alpha.setValue(options.alpha)
        page = QWidget()
        column = QVBoxLayout(page)
        for title, names in (
            (self.tr("Blend"), ["words_only", "topics"]),
            (self.tr("WF-ICF"), ["use_icf", "stemming", "incremental"]),
            (self.tr("WF-ICF and Symbolic"), ["as_published"]),
        ):
            group = QGroupBox(title)
            inner = QVBoxLayout(group)
            for name in names:
                inner.addWidget(self.switches[name])
            column.addWidget(group)
        published = QGroupBox(self.tr("Symbolic, as published"))
        form = QFormLayout(published)
        form.addRow(self.tr("&Graph"), self.graph)
        form.addRow(self.tr("&Neighbours"), self.neighbours)
        form.addRow(self.tr("A&xes"), self.axes)
        form.addRow(self.tr("&Ridge penalty"), self.alpha)
        published.setEnabled(options.as_published)
        self.switches["as_published"].toggled.connect(published.setEnabled)
        column.addWidget(published)
        return page

    def _changes(self) -> dict[str, Any]:
        language, before = self.language.currentData(), self._settings.options
        switches: dict[str, Any] = {name: box.isChecked() for name, box in self.switches.items()}
        return {
            "options": replace(
                before,
                language=language or before.language,
                graph=self.graph.currentData(),
                neighbours=self.neighbours.value(),
                axes=self.axes.value(),
                alpha=self.alpha.value(),
                **switches,
            ),
            "language_chosen": language is not None,
            **self._encoder_change(),
            "inbox": self.inbox.folder,
            "inbox_root": self.root.folder,
            "file_automatically": self.automatic.isChecked(),
        }


class _FolderChoice(QWidget):
    def __init__(self, folder: str | None, without: str) -> None:
        super().__init__()
        self._without = without
        self._label = ElidedLabel()
        choose, self._reset = QPushButton(self.tr("Choose…")), QPushButton(self.tr("Reset"))
        choose.clicked.connect(lambda: choose_folder(self, choose.text(), self.set_folder))
        self._reset.clicked.connect(lambda: self.set_folder(None))
        row_of(self._label, choose, self._reset, on=self, grow=self._label, margins=FLUSH)
        self.setFocusProxy(choose)
        self.set_folder(Path(folder) if folder else None)

    def set_folder(self, folder: Path | None) -> None:
        self.folder = str(folder) if folder else None
        self._label.setText(shown(folder) if folder else self._without)
        self._reset.setEnabled(folder is not None)
