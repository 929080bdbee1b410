"""Reads the real sample files, and fails if one has an unexpected status.

    python tests/benchmarks/formats.py DATA_FOLDER [--speed]

DATA_FOLDER/formats has a folder for each kind of file. `--speed` also times a walk and the
reading of small text files, on files that it makes.
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path

from shelver_engine.documents.extraction import read_documents
from shelver_engine.documents.reading import Reading
from shelver_engine.documents.recognition import find_recogniser
from shelver_engine.documents.walk import walk
from shelver_engine.progress import Progress


def status(reading: Reading) -> str:
    if reading.problem:
        return reading.problem
    letters = sum(map(str.isalpha, reading.text))
    if letters < 15 or reading.text.count("\ufffd") > letters / 100:
        return "no sensible text"
    return "recognised" if "Read by text recognition" in (reading.note or "") else "read"


def expected_status(path: Path) -> str:
    if path.parent.name == "pdf_password":
        return "password"
    if path.parent.name == "pdf_scanned":
        return "recognised" if find_recogniser("english") else "needs text recognition"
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
    as_expected = check_samples(arguments.data / "formats")
    if arguments.speed:
        measure_speed()
    return 0 if as_expected else 1


if __name__ == "__main__":
    sys.exit(main())
