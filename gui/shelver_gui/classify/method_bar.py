"""Which method answers, in what state it is, and how often sure must be right."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox, QPushButton, QSpinBox, QWidget

from shelver_engine import METHOD_TITLES
from shelver_gui.session.session import Session
from shelver_gui.widgets.labels import ElidedLabel, muted_label
from shelver_gui.widgets.layout import FLUSH, row_of
from shelver_gui.widgets.plain import plain_label
from shelver_gui.widgets.plurals import counted


class MethodChoice(QComboBox):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.setAccessibleName(self.tr("Method"))
        for method, title in METHOD_TITLES.items():
            self.addItem(title, method)
        self.activated.connect(lambda: session.choose_method(self.currentData()))
        self._session.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self.setCurrentIndex(self.findData(self._session.overview.settings.options.method))


class ModelNote(QWidget):
    """One line on what is answering now, with the button that would improve it."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._encoder = session.window.encoder
        self.label = muted_label()
        self.resume = QPushButton(self.tr("Resume"))
        self.download = QPushButton()
        self.download.setToolTip(
            self.tr("It knows what this project's words mean. One download from Hugging Face.")
        )
        self.resume.clicked.connect(self._resume)
        self.download.clicked.connect(
            lambda: self._encoder.download(session.settings.wanted_encoder)
        )
        row_of(self.label, self.resume, self.download, on=self, grow=self.label, margins=FLUSH)
        for signal in (
            self._session.changed,
            self._session.trainer.state_changed,
            self._encoder.changed,
        ):
            signal.connect(self._follow)
        self._follow()

    def _resume(self) -> None:
        self._session.trainer.train()
        self._session.score()

    def _follow(self) -> None:
        session, trainer = self._session, self._session.trainer
        settings = session.settings
        kind = settings.wanted_encoder
        caption = self.tr("Get the {} encoder ({} MB)")
        self.download.setText(caption.format(kind.title, kind.download_megabytes))
        self.download.setVisible(settings.options.wants_encoder and self._encoder.lacks(kind))
        self.download.setEnabled(not self._encoder.busy)
        self.resume.setVisible(bool(trainer.problem) or session.scoring_cancelled)
        self.label.setText(" ".join(filter(None, self._sentences())))

    def _sentences(self) -> list[str | None]:
        session, trainer = self._session, self._session.trainer
        overview, classifier = session.overview, trainer.classifier
        if overview.has_only_subjects:
            return [self.tr("Subjects come {}.").format(overview.subjects.summary)]
        if classifier is None:
            idle = self.tr("Add examples, or class a few items yourself, to get suggestions.")
            return [trainer.problem or (self.tr("Learning…") if trainer.busy else idle)]
        options, wanted = classifier.model.options, overview.settings.options
        name = METHOD_TITLES[options.method]
        if options.as_published and options.method != "blend":
            name = self.tr("{}, as published").format(name)
        elif options.method == "blend" and not classifier.uses_encoder:
            name = self.tr("{}, on words only").format(name)
        if options.method != wanted.method:
            state = self.tr("{} answers until {} has learnt.").format(
                name, METHOD_TITLES[wanted.method]
            )
        elif overview.has_topics and not overview.example_count:
            state = self.tr("{}: the built-in topics answer, and your decisions teach it.").format(
                name
            )
        else:
            state = self.tr("{}: {} in {}.").format(
                name,
                counted(overview.example_count, self.tr("1 example"), self.tr("{} examples")),
                counted(len(overview.classes), self.tr("1 class"), self.tr("{} classes")),
            )
        stopped = self.tr("Classifying was stopped.") if session.scoring_cancelled else None
        return [state, trainer.problem, stopped, *overview.learning_notes[:1]]


class SureRate(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.percent = QSpinBox(minimum=50, maximum=99, suffix="%")
        self.percent.setKeyboardTracking(False)
        self.percent.setAccessibleName(self.tr("How often sure must be right"))
        self.coverage = ElidedLabel()
        self.coverage.setForegroundRole(self.palette().ColorRole.PlaceholderText)
        row_of(
            plain_label(self.tr("Sure must be right"), wrap=False),
            self.percent,
            self.coverage,
            on=self,
            grow=self.coverage,
            margins=FLUSH,
        )
        self.percent.valueChanged.connect(
            lambda value: session.change_settings(sure_rate=value / 100)
        )
        self._session.changed.connect(self._follow)
        self._session.trainer.state_changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        rate, classifier = (
            self._session.overview.settings.sure_rate,
            self._session.trainer.classifier,
        )
        if not self.percent.hasFocus():
            with QSignalBlocker(self.percent):
                self.percent.setValue(round(rate * 100))
        coverage = classifier.coverage(rate) if classifier else None
        if coverage is None:
            text = ""
        elif coverage >= 0.005:
            text = self.tr("That covers about {:.0%} of items.").format(coverage)
        else:
            text = self.tr("Hardly anything is sure at this rate.")
        self.coverage.setText(text)
