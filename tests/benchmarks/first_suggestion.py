"""The time from the Welcome page to the first suggestion, for `window` to run in a new process.

It has loaded no more than the window does while it shows that page.
"""

import sys
import time
from pathlib import Path

from PySide6.QtWidgets import QApplication, QDialog

from shelver_gui.shell.application import keep_responsive
from shelver_gui.widgets.theme import apply_theme
from tests.gui.driver import Driver


def confirm_preview(app):
    def ready():
        dialogs = app.window.findChildren(QDialog)
        return [each for each in dialogs if each.isVisible() and each.confirm.isEnabled()]

    app.wait_until(ready)
    app.click(ready()[0].confirm, wait=False)


def start_with_dewey(app):
    app.click(app.window.welcome.scheme_buttons["dewey"], wait=False)
    app.wait_until(lambda: app.workspace)


def wait_for_list(app):
    app.wait_until(lambda: app.session.review.suggestions and any(app.session.review.labels))
    assert app.classify.table.isVisible()


def typed(app, title):
    start_with_dewey(app)
    app.classify.typing.setText(title)
    app.wait_until(lambda: app.inspection)


def listed(app, path):
    start_with_dewey(app)
    app.drop(Path(path), wait=False)
    confirm_preview(app)
    wait_for_list(app)


def records(app, path):
    """Those without a class go on to the list."""
    app.drop(Path(path), wait=False)
    confirm_preview(app)
    wait_for_list(app)


def main():
    case, argument = sys.argv[1:]
    application = QApplication([])
    apply_theme(application)
    keep_responsive()
    app = Driver()
    app.window.projects.prepare()
    app.settle()
    app.wait_until(lambda: app.window.encoder.installed is not None)
    assert app.window.encoder.installed == {"english"}
    start, used = time.perf_counter(), time.process_time()
    {"typed": typed, "listed": listed, "records": records}[case](app, argument)
    app.window.repaint()
    print(f"{time.perf_counter() - start:.1f} s | {time.process_time() - used:.1f} s", end="")
    app.close()


if __name__ == "__main__":
    main()
