"""A window that stands in for a file manager: `drag_source.py LEFT_EDGE PATH...`

A drag from it carries the paths. It prints each action that the window under the pointer accepts.
"""

import sys

from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtGui import QDrag
from PySide6.QtWidgets import QApplication, QLabel

Action = Qt.DropAction


class Source(QLabel):
    def mousePressEvent(self, event):
        mime = QMimeData()
        mime.setUrls([QUrl.fromLocalFile(path) for path in sys.argv[2:]])
        drag = QDrag(self)
        drag.setMimeData(mime)
        drag.actionChanged.connect(report)
        drag.exec(Action.CopyAction | Action.MoveAction, Action.MoveAction)


def report(action):
    if action != Action.IgnoreAction:
        print(action.name, flush=True)


if __name__ == "__main__":
    application = QApplication([])
    source = Source("Drag from here")
    source.setWindowTitle("Drag source")
    source.setGeometry(int(sys.argv[1]), 100, 150, 100)
    source.show()
    application.exec()
