"""How soon the window shows and suggests, and the longest gap in its event loop during heavy work.

xvfb-run -a python -m tests.benchmarks.window DATA_FOLDER [--encoder FOLDER] [--rows N] [--files N]

The first suggestion is timed only if the English encoder's folder is given.
"""

import argparse
import csv
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from shelver_gui.session.frame import Page
from shelver_gui.shell.application import keep_responsive
from shelver_gui.widgets.theme import apply_theme
from tests.benchmarks.files import labels_of, made_up_titles, write_csv, write_folders
from tests.benchmarks.sets import load_trials
from tests.gui import driver

# Ends the process when its window has first been painted.
WATCH = """
import os
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMainWindow
QMainWindow.paintEvent = lambda *_: QTimer.singleShot(0, lambda: os._exit(0))
"""
EMPTY = """
from PySide6.QtWidgets import QApplication
class Empty(QMainWindow): pass
application = QApplication([]); window = Empty(); window.show(); application.exec()
"""
SHELVER = "from shelver_gui.main import main; main()"
RECORDS = "formats/marc21_marc8/solrmarc__uva_001_2000.mrc"


def seconds_to_show(program):
    def once():
        start = time.perf_counter()
        subprocess.run([sys.executable, "-c", WATCH + program], check=True, timeout=60)
        return time.perf_counter() - start

    return min(once() for _ in range(7))


def first_suggestions(data, encoder, titles, scratch):
    """Each for a new user, for whom nothing has been encoded yet."""
    cases = {
        "typed": ("Start with Dewey, and type a title", titles[0]),
        "listed": ("Start with Dewey, and drop 200 titles", scratch / "gifts.csv"),
        "records": ("Drop 2,000 records, and learn from them", data / RECORDS),
    }
    write_csv(scratch / "gifts.csv", titles[:200])
    print("| To the first suggestion | Time | Processor time |")
    for case, (name, argument) in cases.items():
        shutil.copytree(encoder, scratch / case / "encoder")
        times = subprocess.check_output(
            [sys.executable, "-m", "tests.benchmarks.first_suggestion", case, argument],
            env=os.environ | {"SHELVER_HOME": str(scratch / case)},
            text=True,
        )
        print(f"| {name} | {times} |", flush=True)


def write_catalogue(path, titles, labels):
    """With made-up authors, subjects and Dewey call numbers, ten sections for each label."""
    chance = random.Random(0)
    divisions = {label: 10 + at % 90 for at, label in enumerate(sorted(set(labels)))}
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["Title", "Author", "Call number", "Subjects"])
        for title, label in zip(titles, labels, strict=True):
            author = "".join(chance.choices("abdeiklmnorstu", k=7)).title()
            section = f"{divisions[label]}{len(title.split()[0]) % 10}"
            number = f"{section}.{chance.randrange(1, 10)} {author[:3].upper()}"
            writer.writerow([title, f"{author}, Kim", number, f"Books on {label} {section}"])
    return path


@contextmanager
def watched(name):
    ticks = [time.perf_counter()]
    timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    yield
    timer.stop()
    ticks.append(time.perf_counter())
    gap = max(later - earlier for earlier, later in pairwise(ticks))
    print(f"| {name} | {ticks[-1] - ticks[0]:.1f} s | {gap * 1000:.0f} ms |", flush=True)


def scroll(table):
    bar = table.verticalScrollBar()
    for step in range(100):
        bar.setValue(bar.maximum() * step // 99)
        QApplication.processEvents()


def catalogue_job(app, examples, items, count):
    with watched(f"Importing and learning {count:,} records"):
        app.drop(examples)
        app.press(Qt.Key.Key_Return)
    with watched("Listing and classifying as many"):
        app.drop(items)
        app.press(Qt.Key.Key_Return)
    with watched("Scrolling them while training"):
        app.session.choose_method("symbolic")
        scroll(app.classify.table)
        app.settle()
    with watched("Ordering them by each column"):
        for column in range(4):
            app.classify.table.horizontalHeader().setSortIndicator(
                column, Qt.SortOrder.DescendingOrder
            )
            app.settle()
    with watched("Deciding five, then accepting all sure"):
        app.classify.table.setFocus()
        for _ in range(5):
            app.press(Qt.Key.Key_Return, wait=False)
            QApplication.processEvents()
        app.settle()
        app.click("Accept all sure")
    with watched("Selecting all; showing and scrolling the examples"):
        app.press(Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
        app.go_to(Page.EXAMPLES)
        scroll(app.examples.table)
    with watched("Reopening the project"):
        path = app.session.project.path
        app.window.projects.close()
        app.window.projects.open(path)
        app.settle()


def sorting_job(app, folders, pile, count):
    app.go_to(Page.WELCOME)
    app.drop(folders)
    with watched(f"Reading and classifying {count:,} files"):
        app.drop(pile)
    with watched("Filing the sure ones, and undoing that"):
        app.click("File documents")
        app.press(Qt.Key.Key_Return)
        assert app.session.review.pile.filed
        app.go_to(Page.HISTORY)
        app.click(app.workspace.history_page.undo_button)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--encoder", type=Path)
    parser.add_argument("--rows", type=int, default=100_000)
    parser.add_argument("--files", type=int, default=100_000)
    given = parser.parse_args()
    real = load_trials(given.data, "gutenberg")[0].train
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        os.environ["SHELVER_HOME"] = name  # Which holds no encoder.
        empty, own = seconds_to_show(EMPTY), seconds_to_show(SHELVER)
        print(f"Start: {own:.2f} s, an empty window {empty:.2f} s, ratio {own / empty:.2f}")
        if given.encoder:
            first_suggestions(given.data, given.encoder, real.texts, scratch)
        examples = write_catalogue(scratch / "examples.csv", *made_up_titles(real, given.rows))
        items = write_csv(scratch / "items.csv", made_up_titles(real, given.rows, 1)[0])
        folders = write_folders(scratch / "sorted", real.texts[::10], labels_of(real)[::10])
        titles = made_up_titles(real, given.files, 2)[0]
        pile = write_folders(scratch / "pile", titles, ["new"] * len(titles))
        application = QApplication([])
        apply_theme(application)
        keep_responsive()
        driver.PATIENCE_SECONDS = 1_200
        app = driver.Driver()
        app.window.projects.prepare()
        app.settle()
        if given.rows:
            catalogue_job(app, examples, items, given.rows)
        if given.files:
            sorting_job(app, folders, pile, given.files)
        app.close()


if __name__ == "__main__":
    main()
