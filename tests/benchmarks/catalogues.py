"""Checks the catalogue readers and writers on real files, and measures their speed.

    python -m tests.benchmarks.catalogues DATA_FOLDER

DATA_FOLDER/formats has a folder for each format. Records are also counted without Shelver's
readers, and MARC output is read by yaz-marcdump. Exits with 1 if anything differs.
"""

import argparse
import csv
import io
import re
import subprocess
import sys
import tempfile
import threading
import time
import unicodedata
from collections import deque
from pathlib import Path

from python_calamine import CalamineWorkbook

from shelver_engine import ExportOptions
from shelver_engine.catalogue.assignments import Assignment, Decider
from shelver_engine.catalogue.export import export_catalogue
from shelver_engine.catalogue.reading import is_catalogue, read_catalogue
from shelver_engine.catalogue.records import CatalogueFile, Layout
from shelver_engine.progress import Progress

RECORD_MARKS = {
    "marc21_marc8": rb"\x1d",
    "marc21_utf8": rb"\x1d",
    "unimarc": rb"\x1d",
    "marcxml": rb"</(?:\w+:)?record>",
    "mrk": rb"(?m)^=LDR",
    "ris": rb"(?m)^ER  -",
    "bibtex": rb"(?im)^@(?!string|comment|preamble|set|xdata)\w+\s*\{",
}
TABLE_FOLDERS = ("csv", "xls", "xlsx")
# The rows before the first record, where there is more than a header. Counted from the files.
ROWS_ABOVE = {"baseline_excel": 3, "baseline_embase": 3, "Census_Resources_2025": 3}
# Its "UTF-8" copy holds MARC-8 escapes, and both copies hold invalid ones.
KNOWN_DIFFERENCE = "Temperature interconversion tables"


def read(file, **options):
    return read_catalogue(file, Layout(), Progress(), need_labels=False, **options)


def independent_count(path):
    data = path.read_bytes()
    if path.parent.name in RECORD_MARKS:
        return len(re.findall(RECORD_MARKS[path.parent.name], data))
    if path.parent.name == "csv":
        separator = max(",;\t", key=lambda one: data.count(one.encode()))
        rows = csv.reader(io.StringIO(data.decode("latin-1"), newline=""), delimiter=separator)
    else:
        book = CalamineWorkbook.from_path(path)
        rows = book.get_sheet_by_index(0, load_merged_cells=False).iter_rows()
    above = next((count for name, count in ROWS_ABOVE.items() if name in path.name), 1)
    return sum(any(cell != "" for cell in row) for row in rows) - above


def check_counts(formats):
    total = 0
    paths = [
        path for name in (*RECORD_MARKS, *TABLE_FOLDERS) for path in (formats / name).iterdir()
    ]
    for path in sorted(paths):
        records = read(CatalogueFile.load(path)).records
        whole = sum(not record.problem for record in records)
        total += whole
        if not is_catalogue(path) or not whole == len(records) == independent_count(path):
            yield f"{path.name}: {whole} of {len(records)} read, {independent_count(path)} counted"
    print(f"Read {total:,} records from {len(paths)} files.")


def check_copies(formats):
    compared = 0
    for legacy in sorted((formats / "marc21_marc8").iterdir()):
        stem = legacy.stem.removesuffix("_marc8")
        for copy in (formats / "marc21_utf8").glob(f"{stem}_[uU][tT][fF]8.*"):
            both = (read(CatalogueFile.load(path)).records for path in (legacy, copy))
            for one, other in zip(*both, strict=True):
                compared += 1
                if one.text != other.text and not one.text.startswith(KNOWN_DIFFERENCE):
                    yield f"{copy.name}, record {one.row}: {one.text!r} != {other.text!r}"
    print(f"Compared the MARC-8 and UTF-8 copies of {compared} records.")


def dump(path, *options):
    """Each record's fields as yaz-marcdump prints them, and its complaints."""
    kind = "marcxml" if path.suffix == ".xml" else "marc"
    run = subprocess.run(["yaz-marcdump", "-i", kind, *options, path], capture_output=True)
    text = unicodedata.normalize("NFC", run.stdout.decode(errors="surrogateescape"))
    complaints = re.findall(r"(?m)^(?:\(|<!--).*", text) + run.stderr.splitlines()
    records = [part.split("\n") for part in text.strip("\n").split("\n\n")]
    fields = [[line for line in lines if re.match(r"\w{3} ", line)] for lines in records]
    return fields, len(complaints) + run.returncode


def check_exports(formats, scratch):
    """Gives every record a Dewey number. Only an 082 or 676 and its note may be new."""
    folders = ("marc21_marc8", "marc21_utf8", "unimarc", "marcxml")
    classed = 0
    for path in sorted(path for name in folders for path in (formats / name).iterdir()):
        source = read(CatalogueFile.load(path))
        sure = {record.row: Assignment("512", 0.9, (), Decider.SURE) for record in source.records}
        target = scratch / ("out.xml" if path.suffix == ".xml" else "out.mrc")
        options = ExportOptions("dewey", replace=True)
        report = export_catalogue(source.file, source.layout, sure, target, options, Progress())
        classed += report.classed
        (before, old_complaints), (after, complaints) = dump(path), dump(target)
        new = re.compile(
            r"082 04 \$8 \d+\\p \$a 512$|883 0  \$8 \d+\\p \$a Shelver |676    \$a 512$"
            r"|830    \$a Class guessed by Shelver"
        )
        if [[line for line in fields if not new.match(line)] for fields in after] != before:
            yield f"{path.name}: a field was changed"
        if sum(one != other for one, other in zip(before, after, strict=True)) != report.classed:
            yield f"{path.name}: the report miscounts the classed records"
        if complaints > old_complaints:
            yield f"{path.name}: yaz-marcdump complains"
        if path.parent.name == "marc21_marc8":
            options = ExportOptions(utf8=True, replace=True)
            export_catalogue(source.file, source.layout, {}, target, options, Progress())
            ours, complaints = dump(target)
            theirs, _ = dump(path, "-f", "marc8", "-t", "utf8")
            theirs = [[line for line in fields if line[:3] != "066"] for fields in theirs]
            pairs = [p for both in zip(ours, theirs, strict=True) for p in zip(*both, strict=True)]
            # yaz writes a ligature as one mark, and the Library of Congress as two halves.
            halves = str.maketrans("\ufe20\ufe22", "\u0361\u0360", "\ufe21\ufe23")
            other = sum(one.translate(halves) != theirs for one, theirs in pairs)
            print(f"{path.name} as UTF-8: {other} of {len(pairs):,} fields differ from yaz's.")
            if complaints:
                yield f"{path.name}: yaz-marcdump complains about the UTF-8 output"
    print(f"Wrote a class into {classed:,} records.")


def measure(name, data):
    """The processor time to read, and the longest that another thread was kept waiting."""
    file = CatalogueFile(Path(name), data)
    seconds = []

    def work():
        start = time.thread_time()
        catalogue = read(file)
        deque(catalogue.records, maxlen=0)  # A table makes its records on demand.
        seconds.append((time.thread_time() - start, catalogue))

    worker = threading.Thread(target=work)
    stall, last = 0, time.process_time()
    worker.start()
    while worker.is_alive():
        time.sleep(0.001)
        stall, last = max(stall, time.process_time() - last), time.process_time()
    taken, catalogue = seconds.pop()
    print(
        f"{name}: {len(catalogue.records):,} records, {len(data) / 1e6:.0f} MB, {taken:.2f} s, "
        f"longest stall {stall * 1000:.0f} ms"
    )


def measure_speed(formats):
    for count in (60_000, 600_000):
        rows = (
            f'"Café physics, part {row} of a series",Class {row % 66}\n' for row in range(count)
        )
        measure("titles.csv", ("title,class\n" + "".join(rows)).encode())
    text = 'A line with "quoted" words, and a café.\n'.replace('"', '""') * 42
    measure("texts.csv", ("text,label\n" + f'"{text}",a\n' * 11_000).encode())
    largest = max((formats / "marc21_marc8").iterdir(), key=lambda path: path.stat().st_size)
    measure("records.mrc", largest.read_bytes() * 10)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data_folder", type=Path)
    formats = parser.parse_args().data_folder / "formats"
    with tempfile.TemporaryDirectory() as scratch:
        faults = [
            *check_counts(formats),
            *check_copies(formats),
            *check_exports(formats, Path(scratch)),
        ]
    measure_speed(formats)
    print("\n".join(faults) or "No faults.")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
