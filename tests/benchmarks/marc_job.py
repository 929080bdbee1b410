"""A cataloguer's whole job on a real MARC-8 file, through the window.

    python -m tests.benchmarks.marc_job DATA_FOLDER [--depth N] [--screenshots FOLDER]

Every fifth record loses its 050 and 090. The window learns from the others, some suggestions are
reviewed by keyboard, and after a restart the file is exported. yaz-marcdump then reads both files,
and every field is compared. Exits with 1 if anything but the intended fields changed.

The Blend uses the encoder if one is installed. Projects and settings go to a temporary folder.
"""

import argparse
import os
import re
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from shelver_engine.user_folder import user_folder
from shelver_engine.vocabulary.schemes.table import LCC
from shelver_gui.widgets.theme import apply_theme
from tests.benchmarks.catalogues import dump
from tests.gui import driver
from tests.gui.driver import Driver
from tests.screenshots.cataloguing import let_layouts_settle

Key = Qt.Key
SOURCE = "formats/marc21_marc8/solrmarc__uva_001_2000.mrc"
NEW_NUMBER = "ZA4080.5 .S54 1984"  # Of a class that the file does not hold.
ADDED = re.compile(
    r"090    \$8 (?P<link>\d+\\p) \$a (?P<number>.*)\n"
    r"883 (?P<reviewed>[01])  \$8 (?P=link) \$a Shelver (\$c [01]\.\d\d )?\$d \d{8}"
    r"( \$0 \(Shelver\)090 .*)?"
)


def split_records(data):
    return [record + b"\x1d" for record in data.split(b"\x1d")[:-1]]


def without_lc_numbers(record):
    base = int(record[12:17])
    directory = body = b""
    for tag, length, start in re.findall(rb"(...)(\d{4})(\d{5})", record[24:base]):
        if tag not in (b"050", b"090", b"099", b"852", b"949", b"999"):
            directory += tag + length + b"%05d" % len(body)
            body += record[base + int(start) :][: int(length)]
    base = 25 + len(directory)
    leader = b"%05d%s%05d%s" % (base + len(body) + 1, record[5:12], base, record[17:24])
    return leader + directory + b"\x1e" + body + b"\x1d"


def bare(number):
    return re.sub(r"\$b|[ .]", "", number)


def review(app, look):
    """Decides records in every way. Returns the numbers that were confirmed singly, by row."""
    meant = {}

    def decide(number, *keys):
        meant[app.session.review.pile.item(app.classify.table.current_id).row] = number
        for key in keys:
            app.press(key)

    def ranking():
        while not app.inspection.neighbours:  # Nothing is suggested for this record.
            app.press(Key.Key_Down)
        return [ranked.label for ranked in app.inspection.suggestion.ranking]

    decide(ranking()[0], Key.Key_Return)
    for rank in range(5):
        decide(ranking()[rank], Key(Key.Key_1 + rank))
    app.type(" " + NEW_NUMBER)
    look("typed-number")
    decide(NEW_NUMBER, Key.Key_Return)
    ranking()
    similar = app.workspace.inspecting.inspector.neighbours
    for _ in range(30):
        if app.window.focusWidget() is not similar:
            app.press(Key.Key_Tab)
    app.press(Key.Key_Home)
    look("similar-record")
    decide(LCC.class_number(app.inspection.neighbours[0].call_number), Key.Key_Return)
    for _ in range(19):  # Twenty records at once are accepted in bulk.
        app.press(Key.Key_Down, Qt.KeyboardModifier.ShiftModifier)
    app.press(Key.Key_Return)
    return meant


def run_job(source, target, depth, screenshots):
    """Returns each row's intended number, with "1" if a person decided it and "0" if not."""
    app = Driver()
    steps = []

    def look(step):
        steps.append(step)
        if screenshots:
            let_layouts_settle(app)
            top = QApplication.activePopupWidget() or QApplication.activeModalWidget()
            (top or app.window).grab().save(str(screenshots / f"{len(steps)}-{step}.png"))

    try:
        app.drop(source)
        app.dialog().choices.levels.setValue(depth)
        app.settle()
        look("preview")
        app.press(Key.Key_Return)
        look("backlog")
        chosen = review(app, look)
        app.restart()
        look("restarted")
        listed = app.session.review
        numbers = app.session.project.shelf.call_numbers(listed)
        meant = {}
        for result, number in zip(listed, numbers, strict=True):
            if label := chosen.get(result.item.row):
                is_there = label in LCC.ranges(number, 4) or bare(number).startswith(bare(label))
                meant[result.item.row] = (number if is_there else label, "1")
            elif result.verdict and not LCC.is_broad(result.verdict.label, depth):
                meant[result.item.row] = (number, "0")
        print(f"Listed {len(listed.pile.items)} records: {len(meant)} confirmed, accepted or sure.")
        app.press(Key.Key_E, Qt.KeyboardModifier.ControlModifier)
        app.dialog().target.setText(str(target))
        look("export")
        app.press(Key.Key_Return)
        look("exported")
        print(app.window.notice.text())
    finally:
        app.close()
    return meant


def compare(source, target, meant):
    (before, old_complaints), (after, complaints) = dump(source), dump(target)
    print(f"yaz-marcdump: {old_complaints} complaints before, {complaints} after.")
    if complaints > old_complaints:
        yield "yaz-marcdump has a new complaint."
    raw = zip(*(split_records(path.read_bytes()) for path in (source, target)), strict=True)
    for row, (old, new, (old_bytes, new_bytes)) in enumerate(
        zip(before, after, raw, strict=True), 1
    ):
        if row not in meant:
            if new_bytes != old_bytes:
                yield f"Record {row} was changed."
            continue
        added = list((Counter(new) - Counter(old)).elements())
        if [line for line in new if line not in added] != old or (
            old_bytes[5:12] + old_bytes[17:24] != new_bytes[5:12] + new_bytes[17:24]
        ):
            yield f"Record {row}: another field or the leader was changed."
        pair = ADDED.fullmatch("\n".join(added))
        if not pair or (bare(pair["number"]), pair["reviewed"]) != (
            bare(meant[row][0]),
            meant[row][1],
        ):
            yield f"Record {row} should get {meant[row]}, and got {added}."
    print(f"Compared {sum(map(len, before)):,} fields of {len(before):,} records.")


def print_agreement(original, meant, depth):
    """Against the numbers that were removed. The library's own field counts first."""
    records = dump(original)[0]
    agreements = []
    for row, (label, reviewed) in meant.items():
        lines = sorted(line for line in records[row - 1] if line[:3] in ("050", "090"))
        numbers = (LCC.class_of(line.partition("$a ")[2], depth) for line in reversed(lines))
        if reviewed == "0" and (number := next(filter(None, numbers), None)):
            agreements.append(number == LCC.class_of(label, depth))
    print(
        f"Of {len(agreements)} classes that were sure, or accepted unseen though unsure, "
        f"{sum(agreements)} are the one that was removed."
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data_folder", type=Path)
    parser.add_argument("--depth", type=int, choices=(1, 2, 3), default=3)
    parser.add_argument("--screenshots", type=Path, help="a folder for a picture of each step")
    parser.add_argument("--theme", choices=("light", "dark"), default="light")
    arguments = parser.parse_args()
    if arguments.screenshots:
        arguments.screenshots.mkdir(parents=True, exist_ok=True)
    original = arguments.data_folder / SOURCE
    records = split_records(original.read_bytes())
    records[4::5] = map(without_lc_numbers, records[4::5])

    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    driver.PATIENCE_SECONDS = 600  # Encoding 2,000 titles takes longer than any test's job.
    apply_theme(QApplication([]), arguments.theme)
    with tempfile.TemporaryDirectory() as scratch:
        if (encoder := user_folder() / "encoder").is_dir():
            shutil.copytree(encoder, Path(scratch) / "encoder")
        os.environ["SHELVER_HOME"] = scratch
        source, target = Path(scratch) / "catalogue.mrc", Path(scratch) / "classed.mrc"
        source.write_bytes(b"".join(records))
        meant = run_job(source, target, arguments.depth, arguments.screenshots)
        faults = list(compare(source, target, meant))
    print_agreement(original, meant, arguments.depth)
    print("\n".join(faults) or "No faults.")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
