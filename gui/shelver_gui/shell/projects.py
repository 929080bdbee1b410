"""Making, opening, moving and closing the window's project."""

import gc
from collections import deque
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QObject, Signal

from shelver_engine.errors import ShelverError
from shelver_engine.progress import Progress
from shelver_engine.samples import Sample, unpack_sample
from shelver_engine.stored_paths import shown
from shelver_engine.user_folder import user_folder
from shelver_gui.session.frame import Frame, Page
from shelver_gui.shell.preferences import Preferences
from shelver_gui.widgets.drops import local_paths
from shelver_gui.widgets.opening import reveal
from shelver_gui.widgets.questions import choose_file, choose_new_file, offer

if TYPE_CHECKING:
    from shelver_engine import Project, Snapshot
    from shelver_gui.shell.workspace import Workspace

EXTENSION = ".shelver"
_LANE = "project"


def _is_vocabulary(path: Path) -> bool:
    from shelver_engine import is_skos

    return is_skos(path)


def _projects() -> "type[Project]":
    from shelver_engine import Project

    return Project


class ProjectFlow(QObject):
    """The engine and the project's pages load on first use, so that the window shows at once."""

    opened = Signal(object)  # The new `Workspace`.
    changed = Signal()  # Which project is open, or which are recent.

    def __init__(self, window: Frame, preferences: Preferences) -> None:
        super().__init__(window)
        self.workspace: Workspace | None = None
        self._window = window
        self._preferences = preferences
        self._held: Project | None = None  # Touched only by the lane's jobs, and by `shut`.
        # Deleted projects. A closing may be overtaken by the next, which then reports both.
        self._discarded: deque[Path] = deque()

    def prepare(self) -> None:
        """Load the engine while the person is still looking at the Welcome page."""
        self._window.bridge.run("", _LANE, lambda _: import_module("shelver_gui.shell.workspace"))

    def choose(self) -> None:
        choose_file(self._window, self.tr("Open a project"), self.open, self._kinds())

    def open(self, path: Path) -> None:
        project = self.workspace.session.project if self.workspace else None
        if self.workspace and project and project.path == path and not project.was_replaced:
            self.workspace.resume()
        else:
            self._switch(lambda: path, lambda workspace: workspace.resume())

    def take(self, mime: QMimeData) -> None:
        """Files or text that were dropped or pasted mean what the current page is for."""
        paths, workspace, page = local_paths(mime), self.workspace, self._window.page
        if len(paths) == 1 and paths[0].suffix.lower() == EXTENSION:
            self.open(paths[0])
        elif len(paths) == 1 and _is_vocabulary(paths[0]):
            if workspace and page is not Page.WELCOME:
                workspace.vocabulary.load(paths[0])
            else:
                self._new(
                    paths[0].name.partition(".")[0], lambda new: new.vocabulary.load(paths[0])
                )
        elif not paths:
            if workspace and page is Page.CLASSIFY and not mime.hasUrls():
                workspace.items.add_lines(mime.text())
        elif workspace is None or page is Page.WELCOME:
            self.start_from(paths)
        elif page is not Page.EXAMPLES:
            workspace.items.add(paths)
        elif workspace.session.is_blank:
            self.start_from(paths)  # So that it is named after what it holds.
        else:
            workspace.sources.add(paths)

    def start_from(self, paths: Sequence[Path]) -> None:
        """A new project from what was dropped, unless the user prefers one that has it already."""
        name = paths[0].stem if len(paths) == 1 else paths[0].parent.name
        recent = self._preferences.recent

        def start() -> None:
            self._new(name, lambda workspace: workspace.sources.start_from(paths))

        def found(existing: Path | None) -> None:
            if existing is None:
                start()
                return
            offer(
                self._window,
                self.tr("The project “{}” already learns from here.").format(shown(existing.stem)),
                self.tr("It has your decisions, and the history of what was filed."),
                (self.tr("Open it"), lambda: self.open(existing)),
                (self.tr("Start a new project"), start),
            )

        self._window.bridge.run("", _LANE, lambda _: _projects().having(paths, recent), found)

    def start_from_names(self) -> None:
        self._new(self.tr("My classes"), lambda workspace: workspace.start_from_names())

    def start_with(self, scheme: str) -> None:
        self._new(self.tr("My library"), lambda workspace: workspace.sources.start_with(scheme))

    def try_sample(self, sample: Sample) -> None:
        def unpacked(paths: tuple[Path, Path]) -> None:
            self._new(sample.title, lambda workspace: workspace.sources.add_sample(*paths))

        folder = user_folder() / "Samples"
        self._window.bridge.run("", _LANE, lambda _: unpack_sample(sample, folder), unpacked)

    def reveal(self) -> None:
        if self.workspace:
            reveal(self.workspace.session.project.path)

    def choose_place(self) -> None:
        if self.workspace:
            path = self.workspace.session.project.path
            title = self.tr("Move or rename the project")
            choose_new_file(self._window, title, path, self._kinds(), self.move_to)

    def move_to(self, target: Path) -> None:
        if self.workspace is None:
            return
        source = self.workspace.session.project.path
        target = target.with_name(target.name.removesuffix(EXTENSION) + EXTENSION)

        def moved(_: None) -> None:
            self._preferences.forget(source)
            self.open(target)

        def failed(message: str) -> None:
            self._switch(lambda: source, lambda _: self._window.tell(message, "warn"))

        self.close(keep_blank=True)
        self._window.bridge.run(
            "", _LANE, lambda _: _projects().move(source, target), moved, failed=failed
        )

    def close(self, *, keep_blank: bool = False) -> None:
        bridge = self._window.bridge
        had_project = self.workspace is not None
        if self.workspace:
            self.workspace.dismantle()
            self.workspace = None
            self.changed.emit()
        jobs = bridge.abandon(sparing="encoder")  # With those that the pages started as they went.

        def work(_: Progress) -> None:
            for job in jobs:
                job.ended.wait()
            self._release(keep_blank)

        bridge.run(
            "",
            _LANE,
            work,
            lambda _: self._forget_discarded(),
            ended=gc.collect if had_project else None,
        )

    def shut(self) -> None:
        """When the window closes."""
        if self.workspace:
            self.workspace.dismantle()
            self.workspace = None
        self._window.bridge.close()
        self._release(keep_blank=False)
        self._forget_discarded()

    def _release(self, keep_blank: bool) -> None:
        """Close the file. A new project that stayed empty is deleted."""
        project, self._held = self._held, None
        if project is None:
            return
        with project:
            discard = project.is_new and not keep_blank and project.is_blank
        if discard:
            project.path.unlink(missing_ok=True)
            self._discarded.append(project.path)

    def _forget_discarded(self) -> None:
        while self._discarded:
            self._preferences.forget(self._discarded.popleft())
            self.changed.emit()

    def _new(self, name: str, then: Callable[["Workspace"], object]) -> None:
        self._switch(lambda: _projects().unused_path(name), then, is_new=True)

    def _switch(
        self,
        place: Callable[[], Path],
        then: Callable[["Workspace"], object],
        *,
        is_new: bool = False,
    ) -> None:
        def work(_: Progress) -> "tuple[Project, Snapshot]":
            self._held = _projects().open(place(), create=is_new)
            import_module("shelver_gui.shell.workspace")
            try:
                return self._held, self._held.edits.snapshot()
            except ShelverError:
                self._release(keep_blank=True)  # No window shows it, so none should lock it.
                raise

        def opened(result: "tuple[Project, Snapshot]") -> None:
            from shelver_gui.shell.workspace import Workspace

            self._preferences.remember(result[0].path)
            self.workspace = Workspace(self._window, *result)
            self.opened.emit(self.workspace)
            self.changed.emit()
            then(self.workspace)

        self.close()
        self._window.notice.clear()
        self._window.bridge.run(self.tr("Opening the project"), _LANE, work, opened)

    def _kinds(self) -> str:
        return self.tr("Shelver projects (*{})").format(EXTENSION)
