"""The status bar's view of the running jobs."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QToolButton, QWidget

from shelver_engine.jobs import Job
from shelver_gui.session.bridge import Bridge
from shelver_gui.widgets.labels import ElidedLabel
from shelver_gui.widgets.layout import FLUSH, row_of

# A job that ends between two looks never shows, so quick ones do not flicker.
_LOOK_MILLISECONDS = 200
_STEPS = 1000


class JobBar(QWidget):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self.rows: dict[Job, _JobRow] = {}
        self._bridge = bridge
        self._layout = row_of(on=self, margins=FLUSH, spacing=16)
        self._timer = QTimer(self, interval=_LOOK_MILLISECONDS)
        self._timer.timeout.connect(self._look)
        bridge.jobs_changed.connect(self._wake)

    def _wake(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _look(self) -> None:
        # Of each lane, the job at its head.
        waiting = [job for job in self._bridge.jobs if job.title and not job.superseded]
        running = {job.lane: job for job in reversed(waiting)}.values()
        for job in self.rows.keys() - running:
            self.rows.pop(job).deleteLater()
        for job in running:
            if job not in self.rows:
                self.rows[job] = _JobRow(job)
                self._layout.addWidget(self.rows[job])
            self.rows[job].follow()
        if not running:
            self._timer.stop()


class _JobRow(QWidget):
    def __init__(self, job: Job) -> None:
        super().__init__()
        self._job = job
        self._label = ElidedLabel()
        self._bar = QProgressBar()
        self._bar.setTextVisible(False)
        self._bar.setFixedSize(90, 8)
        self._bar.setAccessibleName(job.title)
        self.cancel = QToolButton()
        self.cancel.setText(self.tr("Cancel"))
        self.cancel.setAutoRaise(True)
        self.cancel.setAccessibleName(self.tr("Cancel: {}").format(job.title))
        self.cancel.clicked.connect(lambda: job.cancel())
        row_of(self._label, self._bar, self.cancel, on=self, margins=FLUSH)

    def follow(self) -> None:
        step, done, total = self._job.position
        text = step or self._job.title
        if self._job.progress.cancelled:
            text = self.tr("Stopping")
        elif total > 20:
            text = self.tr("{}: {:,} of {:,}").format(text, done, total)
        self._label.setText(text)
        self._bar.setRange(0, _STEPS if total else 0)
        self._bar.setValue(_STEPS * done // total if total else 0)
        self.cancel.setEnabled(not self._job.progress.cancelled)
