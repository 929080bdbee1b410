"""The menu bar. Each entry calls what a button on some page also calls."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QMessageBox

from shelver_engine.stored_paths import shown
from shelver_engine.version import VERSION
from shelver_gui.session.frame import Frame, Page
from shelver_gui.shell.preferences import Preferences
from shelver_gui.shell.projects import ProjectFlow
from shelver_gui.widgets.plain import plain_caption
from shelver_gui.widgets.theme import apply_theme

if TYPE_CHECKING:
    from shelver_gui.shell.workspace import Workspace

_Key = QKeySequence.StandardKey


class Menus(QObject):
    page_reached = Signal()  # By the keyboard, so the page wants the focus.

    def __init__(
        self, window: Frame, projects: ProjectFlow, preferences: Preferences, titles: Sequence[str]
    ) -> None:
        super().__init__(window)
        self._window, self._projects, self._preferences = window, projects, preferences
        self._need_project: list[QAction] = []
        bar = window.menuBar()
        self._file(bar.addMenu(self.tr("&File")))
        self._edit(bar.addMenu(self.tr("&Edit")))
        self._examples(bar.addMenu(self.tr("E&xamples")))
        self._classify(bar.addMenu(self.tr("&Classify")))
        self._view(bar.addMenu(self.tr("&View")), titles)
        self._help(bar.addMenu(self.tr("&Help")))
        projects.opened.connect(self._follow_session)
        projects.changed.connect(self._follow_project)
        self._follow_project()

    def _follow_session(self, workspace: "Workspace") -> None:
        def name_undo() -> None:
            snapshot = workspace.session.snapshot
            self.undo.setText(self.tr("&Undo {}").format(snapshot.undo_name).strip())
            self.redo.setText(self.tr("&Redo {}").format(snapshot.redo_name).strip())

        def offer_call_numbers() -> None:
            layout = workspace.session.overview.layout
            for entry in self._for_numbers:
                entry.setVisible(layout is not None and layout.rules.is_numbered)

        for follow in (name_undo, offer_call_numbers):
            workspace.session.changed.connect(follow)
            follow()

    def _add(
        self, menu: QMenu, text: str, action: Callable[[], object], key: _Key | str = ""
    ) -> QAction:
        entry = menu.addAction(text)
        entry.setShortcuts(
            QKeySequence.keyBindings(key) if isinstance(key, _Key) else [QKeySequence(key)]
        )
        entry.triggered.connect(lambda: action())
        return entry

    def _add_for_project(
        self, menu: QMenu, text: str, action: Callable[["Workspace"], object], key: _Key | str = ""
    ) -> QAction:
        projects = self._projects
        entry = self._add(
            menu, text, lambda: projects.workspace and action(projects.workspace), key
        )
        self._need_project.append(entry)
        return entry

    def _file(self, menu: QMenu) -> None:
        window, add = self._window, self._add_for_project
        self._add(menu, self.tr("&New project"), self._projects.close, _Key.New)
        self._add(menu, self.tr("&Open project…"), self._projects.choose, _Key.Open)
        self._recent = menu.addMenu(self.tr("Open &recent"))
        menu.addSeparator()
        add(menu, self.tr("&Move or rename project…"), lambda _: self._projects.choose_place())
        add(menu, self.tr("Show project in its &folder"), lambda _: self._projects.reveal())
        settings = add(
            menu, self.tr("Project &settings…"), lambda it: it.settings.start(), "Ctrl+,"
        )
        settings.setMenuRole(QAction.MenuRole.PreferencesRole)
        menu.addSeparator()
        leave = self._add(menu, self.tr("&Quit"), window.quit, "Ctrl+Q")
        leave.setMenuRole(QAction.MenuRole.QuitRole)

    def _edit(self, menu: QMenu) -> None:
        add = self._add_for_project
        self.undo = add(menu, self.tr("&Undo"), lambda it: it.session.undo(), _Key.Undo)
        self.redo = add(menu, self.tr("&Redo"), lambda it: it.session.redo(), _Key.Redo)
        menu.addSeparator()
        self._add(menu, self.tr("&Paste"), self._paste, _Key.Paste)
        add(menu, self.tr("&Find"), lambda it: it.find(), _Key.Find)

    def _examples(self, menu: QMenu) -> None:
        add = self._add_for_project
        add(menu, self.tr("Add a &folder…"), lambda it: it.sources.choose_folder())
        add(menu, self.tr("Add a &catalogue…"), lambda it: it.sources.choose_catalogue())
        self._for_numbers = [
            add(menu, self.tr("Add r&eference records…"), lambda it: it.sources.choose_reference())
        ]
        add(menu, self.tr("&Rescan all"), lambda it: it.sources.rescan_all(), "F5")
        menu.addSeparator()
        add(menu, self.tr("&Add classes…"), lambda it: it.classes.add())
        add(menu, self.tr("&Load captions…"), lambda it: it.classes.choose_captions())
        add(menu, self.tr("Load a subject &vocabulary…"), lambda it: it.vocabulary.choose())

    def _classify(self, menu: QMenu) -> None:
        add = self._add_for_project
        add(menu, self.tr("Add &files…"), lambda it: it.items.choose_files(), "Ctrl+I")
        add(menu, self.tr("Add a f&older…"), lambda it: it.items.choose_folder())
        add(menu, self.tr("&Watch an inbox folder…"), lambda it: it.inbox.choose())
        menu.addSeparator()
        add(menu, self.tr("Find &groups…"), lambda it: it.groups.find(), "Ctrl+G")
        add(menu, self.tr("&Make a rule…"), lambda it: it.make_rule(), "Ctrl+R")
        add(menu, self.tr("R&ules…"), lambda it: it.show_rules())
        menu.addSeparator()
        add(menu, self.tr("Subject &headings"), lambda it: it.inspecting.subjects.enter(), "F3")
        add(menu, self.tr("&Accept all sure"), lambda it: it.items.accept_sure(), "Ctrl+Shift+A")
        add(menu, self.tr("File &documents…"), lambda it: it.filing.plan(), "Ctrl+D")
        add(menu, self.tr("&Export…"), lambda it: it.export.start(), "Ctrl+E")
        menu.addSeparator()
        self._for_numbers += [
            add(
                menu,
                self.tr("Edit the call &number"),
                lambda it: it.inspecting.numbering.edit(),
                "F2",
            ),
            add(menu, self.tr("Call number &patterns…"), lambda it: it.shelf.change_patterns()),
            add(menu, self.tr("&Labels and lists…"), lambda it: it.shelf.print_labels(), "Ctrl+P"),
        ]
        menu.addSeparator()
        add(menu, self.tr("&Remove filed documents from the list"), lambda it: it.items.tidy())
        add(menu, self.tr("&Clear the list…"), lambda it: it.items.clear())

    def _view(self, menu: QMenu, titles: Sequence[str]) -> None:
        for page, title in zip(Page, titles, strict=True):
            entry = self._add(menu, title, partial(self._go_to, page), f"Ctrl+{page + 1}")
            if page is not Page.WELCOME:
                self._need_project.append(entry)
        menu.addSeparator()
        themes = QActionGroup(self)
        for theme, title in (
            ("system", self.tr("&System theme")),
            ("light", self.tr("&Light")),
            ("dark", self.tr("&Dark")),
        ):
            entry = themes.addAction(self._add(menu, title, partial(self._set_theme, theme)))
            entry.setCheckable(True)
            entry.setChecked(theme == self._preferences.theme)

    def _help(self, menu: QMenu) -> None:
        self._add(menu, self.tr("&Manual"), self._manual, "F1")
        about = self._add(menu, self.tr("&About Shelver"), self._about)
        about.setMenuRole(QAction.MenuRole.AboutRole)
        about_qt = self._add(menu, self.tr("About &Qt"), QApplication.aboutQt)
        about_qt.setMenuRole(QAction.MenuRole.AboutQtRole)

    def _follow_project(self) -> None:
        projects = self._projects
        for entry in self._need_project:
            entry.setEnabled(projects.workspace is not None)
        self._recent.clear()
        for path in self._preferences.recent:
            self._add(self._recent, plain_caption(shown(path)), partial(projects.open, path))
        self._recent.setEnabled(not self._recent.isEmpty())

    def _go_to(self, page: Page) -> None:
        self._window.show_page(page)
        self.page_reached.emit()

    def _paste(self) -> None:
        if mime := QApplication.clipboard().mimeData():
            self._projects.take(mime)

    def _set_theme(self, theme: str) -> None:
        self._preferences.set_theme(theme)
        if isinstance(application := QApplication.instance(), QApplication):
            apply_theme(application, theme)

    def _manual(self) -> None:
        from shelver_gui.shell.manual import ManualWindow

        manual = self._window.findChild(ManualWindow) or ManualWindow(self._window)
        manual.show()
        manual.raise_()

    def _about(self) -> None:
        text = self.tr(
            "Shelver {}\n\nLearns how you file documents and books, and suggests where new ones "
            "belong. It works offline.\n\nFree software under the MIT licence."
        )
        QMessageBox.about(self._window, self.tr("About Shelver"), text.format(VERSION))
