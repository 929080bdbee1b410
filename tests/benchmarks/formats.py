"""Reads the real sample files, and fails if one has an unexpected status.

    python -m tests.benchmarks.formats DATA_FOLDER [--speed]

DATA_FOLDER/formats has a folder for each kind of file, and DATA_FOLDER/misread has files whose
content is easily missed. `--speed` also times recognition, a walk and the reading of small texts.
"""

import argparse
import json
import os
import sys
import tempfile
import time
from pathlib import Path

from shelver_engine.catalogue.reading import read_catalogue
from shelver_engine.catalogue.records import CatalogueFile, Layout
from shelver_engine.documents.extraction import read_documents
from shelver_engine.documents.reading import Reading
from shelver_engine.documents.walk import walk
from shelver_engine.progress import Progress

SECONDS_A_PAGE = 5


def status(reading: Reading) -> str:
    if reading.problem:
        return reading.problem
    letters = sum(map(str.isalpha, reading.text))
    if letters < 15 or reading.text.count("\ufffd") > letters / 100:
        return "no sensible text"
    return "recognised" if "by text recognition" in (reading.note or "") else "read"


def expected_status(path: Path) -> str:
    if path.parent.name == "pdf_password":
        return "password"
    if path.parent.name == "pdf_scanned" or "habibi" in path.name:  # Its font map is broken.
        return "recognised"
    return "read"


def check_samples(folder: Path) -> bool:
    listing = walk(sorted(path for path in folder.iterdir() if path.is_dir()), Progress())
    paths = [found.path for found in listing.documents]
    unexpected = len(listing.skipped)
    for entry in listing.skipped:
        print(f"UNEXPECTED {entry.path.relative_to(folder)}: {entry.reason}")
    for reading in read_documents(paths, "english", Progress()):
        actual, expected = status(reading), expected_status(reading.path)
        is_right = actual == expected or (expected != "read" and expected in actual)
        unexpected += not is_right
        verdict = "ok" if is_right else "UNEXPECTED"
        print(f"{verdict:10} {len(reading.text):7} {reading.path.relative_to(folder)}: {actual}")
    print(f"{len(paths)} files, {unexpected} unexpected")
    return bool(paths) and not unexpected


def check_misread(folder: Path) -> bool:
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    paths = [folder / name for name, entry in expected.items() if "words" in entry]
    right = 0
    for reading in read_documents(paths, "english", Progress()):
        words = expected[reading.path.name]["words"]
        missing = [word for word in words if word not in reading.text.lower()]
        right += not missing
        print(f"{'UNEXPECTED' if missing else 'ok':10} {reading.path.name}", *missing)
    lists = {name: entry for name, entry in expected.items() if "titles" in entry}
    for name, entry in lists.items():
        layout = Layout(scheme=entry["flags"][-1] if entry["flags"] else None)
        file = CatalogueFile.load(folder / name)
        records = read_catalogue(file, layout, Progress(), need_labels=True).records
        wanted = list(zip(entry["titles"], entry["classes"], strict=True))
        is_right = [(record.title, record.label) for record in records] == wanted
        right += is_right
        print(f"{'ok' if is_right else 'UNEXPECTED':10} {name}")
    return right == len(expected)


def measure_recognition(folder: Path) -> bool:
    """The first page of each scan, with the drawing of it, and for the first the loading."""
    import pypdfium2

    from shelver_engine.documents.pdf_pages import read_shown
    from shelver_engine.documents.recognition.scanner import Scanner

    slowest = 0.0
    with tempfile.TemporaryDirectory() as home:
        os.environ["SHELVER_HOME"] = home
        for path in sorted(folder.iterdir()):
            seconds = []
            for _ in range(2):
                start = time.process_time()
                text = read_shown(pypdfium2.PdfDocument(path)[0], "", Scanner("english")).text
                seconds.append(time.process_time() - start)
            first, again = seconds
            print(f"{path.name}: {len(text)} characters, {first:.1f} s of CPU, then {again:.1f} s")
            slowest = max(slowest, first)
    return slowest <= SECONDS_A_PAGE


def measure_speed() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for number in range(100_000):
            path = Path(scratch, str(number // 1000), f"{number}.txt")
            path.parent.mkdir(exist_ok=True)
            path.write_text("A line of a short plain letter, as typed.\n" * 45)
        start = time.process_time()
        documents = walk([Path(scratch)], Progress()).documents
        print(f"Listing {len(documents):,} files: {time.process_time() - start:.2f} s of CPU")
        paths = [found.path for found in documents[:19_000]]
        start = time.process_time()
        count = sum(bool(reading.text) for reading in read_documents(paths, "english", Progress()))
        print(f"Reading {count:,} texts of 2 kB: {time.process_time() - start:.2f} s of CPU")


def main() -> int:
    parser = argparse.ArgumentParser(description="Read the real sample files.")
    parser.add_argument("data", type=Path, help="the folder that holds formats/")
    parser.add_argument("--speed", action="store_true", help="also time listing and reading")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:  # Nothing is remembered from an earlier run.
        os.environ["SHELVER_HOME"] = home
        as_expected = check_samples(arguments.data / "formats")
        as_expected &= check_misread(arguments.data / "misread")
    if arguments.speed:
        as_expected &= measure_recognition(arguments.data / "formats" / "pdf_scanned")
        measure_speed()
    return 0 if as_expected else 1


if __name__ == "__main__":
    sys.exit(main())
