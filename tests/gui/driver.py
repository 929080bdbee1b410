"""Drives the real window as a user does: by clicks, keys and drops."""

import time

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QFileDialog,
    QLineEdit,
    QListView,
)

from shelver_gui.session.frame import Page
from shelver_gui.shell.window import MainWindow

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
PATIENCE_SECONDS = 60


def centre_of(panel, key):
    """Of a node in a page's side panel."""
    return panel.visualItemRect(panel.node_items[key]).center()


class Driver:
    def __init__(self, size=(1024, 700)):
        self.size = size
        self._start()

    def _start(self):
        self.window = MainWindow()
        self.window.resize(*self.size)
        self.window.show()
        self.window.activateWindow()
        self.settle()

    @property
    def workspace(self):
        return self.window.projects.workspace

    @property
    def session(self):
        return self.workspace.session

    @property
    def classify(self):
        return self.workspace.classify_page

    @property
    def examples(self):
        return self.workspace.examples_page

    @property
    def inspection(self):
        return self.workspace.inspecting.inspector.inspection

    def close(self):
        self.window.quit()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def restart(self):
        """Quit, start again, and open the latest project from Welcome."""
        self.close()
        self._start()
        self.click(self.window.welcome.recent_buttons[0])

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            assert time.monotonic() < deadline, "The window never got there."
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            time.sleep(0.002)  # QTest.qWait would keep the workers from the interpreter.

    def settle(self):
        """Wait until no job is running or due."""

        def is_idle():
            QApplication.processEvents()
            training = self.workspace and self.session.trainer.busy
            return not training and not self.window.bridge.jobs

        self.wait_until(is_idle)

    def drop(self, *paths, mime=None, on=None, at=None, wait=True):
        if mime is None:
            mime = QMimeData()
            mime.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        on, at = on or self.window, at or QPoint(400, 300)
        rest = (Qt.DropAction.CopyAction | Qt.DropAction.MoveAction, mime, LEFT, PLAIN)
        events = (
            QDragEnterEvent(at, *rest),
            QDragMoveEvent(at, *rest),
            QDropEvent(QPointF(at), *rest),
        )
        for event in events:
            QApplication.sendEvent(on, event)
        if wait:
            self.settle()
        return events[-1]

    def click(self, target, within=None, wait=True):
        """`target` is a widget, or the start of a visible button's text."""
        if isinstance(target, str):
            (target,) = [
                button
                for button in (within or self.window).findChildren(QAbstractButton)
                if button.isVisible() and button.text().replace("&", "").strip().startswith(target)
            ]
        assert target.isEnabled()
        QTest.mouseClick(target, LEFT)
        if wait:
            self.settle()

    def go_to(self, page: Page):
        pages = self.window.sidebar.pages
        QTest.mouseClick(
            pages.viewport(), LEFT, pos=pages.visualItemRect(pages.item(page)).center()
        )
        self.settle()

    def _focus(self):
        popup = QApplication.activePopupWidget() or QApplication.activeModalWidget()
        if popup is None and not self.window.isActiveWindow():
            self.window.activateWindow()
            QApplication.processEvents()
        return (popup or self.window).focusWidget() or popup or self.window

    def press(self, key, modifier=PLAIN, wait=True):
        QTest.keyClick(self._focus(), key, modifier)
        if wait:
            self.settle()

    def type(self, text):
        for character in text:
            QTest.keyClicks(self._focus(), character)
        self.settle()

    def dialog(self, kind=QDialog):
        return [each for each in self.window.findChildren(kind) if each.isVisible()][-1]

    def choose_path(self, path):
        """Answer the open file dialog."""
        dialog = self.dialog(QFileDialog)
        dialog.findChild(QListView, "listView").clearSelection()
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        self.settle()

    def rows(self, table=None):
        """The table's cells as they are shown, by the text of the first column."""
        model = (table or self.classify.table).model()
        rows = [
            [model.index(row, column).data() for column in range(model.columnCount())]
            for row in range(model.rowCount())
        ]
        return {row[0]: row[1:] for row in rows}

    def select(self, title, table=None, modifier=PLAIN):
        table = table or self.classify.table
        model = table.model()
        index = next(
            model.index(row, 0)
            for row in range(model.rowCount())
            if model.index(row, 0).data() == title
        )
        table.scrollTo(index)
        table.setFocus()
        QTest.mouseClick(table.viewport(), LEFT, modifier, table.visualRect(index).center())
        self.settle()
