"""Does Shelver's main jobs with an installed or packaged copy, as a new user would.

Run it with the development environment's Python, which makes the sample documents. The copy under
test runs in a scratch folder with an empty SHELVER_HOME. On Linux it needs Xvfb and xdotool.
"""

import argparse
import json
import os
import shlex
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pymarc
import xlsxwriter
from python_calamine import CalamineWorkbook

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from check_samples import CLASSES, GERMAN_EXAMPLES, GERMAN_PARAPHRASES, PARAPHRASES, text_about
from check_window import check_window
from tests.engine.documents import compound_files, makers

_OTHER_FORMATS = ("doc", "eml", "epub", "html", "msg", "odt", "ppt", "pptx", "rtf", "xlsx")
_PROJECT = "Home papers.shelver"


class Copy:
    """The programs under test, and the folder that they work in."""

    def __init__(self, cli: Path, folder: Path) -> None:
        self._cli = cli
        self.folder = folder
        self.environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("PYTHON", "QT_", "SHELVER_", "LD_"))
        } | {"SHELVER_HOME": str(folder / "home"), "HF_HUB_OFFLINE": "1"}

    def run(self, *arguments: str, exit_code: int = 0) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(
            [self._cli, *arguments],
            cwd=self.folder,
            env=self.environment,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=300,
        )
        said = f"shelver-cli {shlex.join(arguments)}:\n{done.stdout}{done.stderr}"
        assert done.returncode == exit_code and "Traceback" not in done.stderr, said
        return done

    def classes(self, project: str, given: str) -> list[str]:
        """The best class of each item, or why it has none."""
        lines = self.run("classify", project, given, "--json").stdout.splitlines()
        items = [json.loads(line) for line in lines]
        return [
            item["ranking"][0]["label"] if item["ranking"] else item["reason"] for item in items
        ]


def expect(found: object, wanted: object) -> None:
    assert found == wanted, f"expected {wanted!r}, and found {found!r}"


def check_folders(copy: Copy) -> None:
    """Train from PDF and DOCX folders, and classify, with each method."""
    for label in CLASSES:
        for number in range(24):
            ending = ("pdf", "docx")[number % 2]
            _write(copy.folder / "Sorted" / label / f"{number}.{ending}", text_about(label, number))
    wanted = []
    for label in CLASSES:
        for ending in ("pdf", "docx"):
            wanted.append(label)
            name = f"scan {len(wanted)}.{ending}"
            _write(copy.folder / "Pile" / name, text_about(label, 100 + len(wanted)))
    for method in ("wf-icf", "symbolic", "blend"):
        said = copy.run("train", _PROJECT, "Sorted", "--method", method).stdout
        assert "72 examples in 3 classes" in said, said
        expect(copy.classes(_PROJECT, "Pile"), wanted)
    report = json.loads(copy.run("evaluate", _PROJECT, "--json").stdout)
    assert report["accuracy"] > 0.9, report


def check_encoder(copy: Copy, expected: bool) -> None:
    """With the encoder, texts are placed by their meaning. Without it, none is encoded."""
    with closing(sqlite3.connect(copy.folder / _PROJECT)) as project:
        (vectors,) = project.execute("SELECT count(*) FROM vectors").fetchone()
    assert vectors >= 72 if expected else vectors == 0, f"{vectors} texts were encoded"
    if expected:
        makers.write_text(copy.folder / "new.csv", "\n".join(["title", *PARAPHRASES.values()]))
        expect(copy.classes(_PROJECT, "new.csv"), list(PARAPHRASES))
        rows = (f"{title},{label}" for label, title in GERMAN_EXAMPLES.items())
        makers.write_text(copy.folder / "alt.csv", "\n".join(["title,class", *rows]))
        makers.write_text(copy.folder / "neu.csv", "\n".join(["title", *GERMAN_PARAPHRASES]))
        assert "not installed" not in copy.run("train", "German.shelver", "alt.csv").stderr
        expect(copy.classes("German.shelver", "neu.csv"), list(GERMAN_EXAMPLES))
    # The downloader gets as far as refusing, so its libraries are all there.
    assert "HF_HUB_OFFLINE" in copy.run("encoder", "fetch", exit_code=1).stderr


def check_formats(copy: Copy) -> None:
    """Each reader's library is imported only when a file needs it."""
    for ending in _OTHER_FORMATS:
        _write(copy.folder / "Formats" / f"sample.{ending}", text_about("Health", 200))
    expect(copy.classes(_PROJECT, "Formats"), ["Health"] * len(_OTHER_FORMATS))
    title = text_about("Bank", 200)
    makers.write_text(copy.folder / "list.bib", f"@book{{a, title = {{Caf\\'e {title}}}}}")
    makers.write_text(copy.folder / "list.ris", f"TY  - BOOK\nTI  - {title}\nER  - \n")
    for name in ("list.bib", "list.ris"):
        expect(copy.classes(_PROJECT, name), ["Bank"])


def check_recognition(copy: Copy) -> None:
    makers.write_scanned_pdf(copy.folder / "Scans" / "a.pdf", text_about("Health", 200))
    makers.write_heic(copy.folder / "Scans" / "b.heic")
    expect(copy.classes(_PROJECT, "Scans"), ["Health", "Recipes"])


def check_other_scripts(copy: Copy) -> None:
    """They go to the system's tesseract, which must not be handed the bundle's libraries."""
    seen = copy.folder / "tesseract's environment"
    script = f"#!/bin/sh\nenv >{shlex.quote(str(seen))}\n"
    makers.write_text(copy.folder / "bin" / "tesseract", script).chmod(0o755)
    copy.environment["PATH"] = f"{copy.folder / 'bin'}:{copy.environment['PATH']}"
    makers.write_foreign_png(copy.folder / "greek.png")
    assert "needs Tesseract" in copy.classes(_PROJECT, "greek.png")[0]
    paths = ("LD_LIBRARY_PATH=/", "QT_PLUGIN_PATH=/")
    expect([line for line in seen.read_text().splitlines() if line.startswith(paths)], [])


def check_sort_and_undo(copy: Copy) -> None:
    pile, shelves = copy.folder / "Pile", copy.folder / "Sorted"
    before = {file.name: file.read_bytes() for file in pile.iterdir()}
    copy.run("sort", _PROJECT, "Pile", "--into", "Sorted", "--apply")
    filed = sorted(shelves.glob("*/scan *"), key=lambda file: file.name)
    expect([file.parent.name for file in filed], [label for label in CLASSES for _ in range(2)])
    expect(list(pile.iterdir()), [])
    copy.run("undo", _PROJECT)
    expect({file.name: file.read_bytes() for file in pile.iterdir()}, before)
    expect(list(shelves.glob("*/scan *")), [])


def check_catalogues(copy: Copy) -> None:
    """Learn Dewey numbers from MARC, and write them to a backlog in MARC and in XLSX."""
    numbers = dict(zip(CLASSES, ("332", "616", "641"), strict=True))
    titles = [text_about(label, 300) for label in CLASSES]
    classed = (
        _record(text_about(label, n), numbers[label]) for label in CLASSES for n in range(24)
    )
    makers.write_bytes(copy.folder / "classed.mrc", b"".join(classed))
    makers.write_bytes(copy.folder / "backlog.mrc", b"".join(map(_record, titles)))
    with xlsxwriter.Workbook(copy.folder / "backlog.xlsx") as book:
        book.add_worksheet().write_column(0, 0, ["Title", *titles])

    copy.run("train", "Library.shelver", "classed.mrc", "--scheme", "dewey")
    for ending in ("mrc", "xlsx"):
        copy.run("classify", "Library.shelver", f"backlog.{ending}", "--output", f"done.{ending}")
    records = pymarc.MARCReader((copy.folder / "done.mrc").read_bytes())
    written = [field["a"] for record in records if record for field in record.get_fields("082")]
    expect(written, list(numbers.values()))
    with CalamineWorkbook.from_path(copy.folder / "done.xlsx") as done:
        _, *rows = done.get_sheet_by_index(0, load_merged_cells=False).to_python()
    for row, title, number in zip(rows, titles, numbers.values(), strict=True):
        assert row[0] == title and number in row, row


def _write(path: Path, text: str) -> None:
    (vars(compound_files) | vars(makers))[f"write_{path.suffix[1:]}"](path, text)


def _record(title: str, number: str | None = None) -> bytes:
    fields = [
        pymarc.Field(tag, pymarc.Indicators("0", "0"), [pymarc.Subfield("a", text)])
        for tag, text in (("082", number), ("245", title))
        if text
    ]
    return pymarc.Record(fields=fields, force_utf8=True).as_marc()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("programs", type=Path, metavar="FOLDER", help="holds shelver and shelver-cli")
    add("--has-encoder", action="store_true", help="the copy must bring its own encoder")
    add("--screenshot", type=Path, metavar="PNG", help="Linux: save one; needs ImageMagick")
    given = parser.parse_args()
    cli, window = (
        given.programs.resolve() / f"{name}{'.exe' if os.name == 'nt' else ''}"
        for name in ("shelver-cli", "shelver")
    )
    with tempfile.TemporaryDirectory(
        prefix="shelver check ", ignore_cleanup_errors=True
    ) as scratch:
        copy = Copy(cli, Path(scratch).resolve())
        check_folders(copy)
        check_encoder(copy, given.has_encoder)
        check_formats(copy)
        check_recognition(copy)
        if sys.platform == "linux":
            check_other_scripts(copy)
        check_sort_and_undo(copy)
        check_catalogues(copy)
        check_window(window, copy.folder / _PROJECT, copy.environment, given.screenshot)
    print(f"The main jobs work in {given.programs}.")


if __name__ == "__main__":
    main()
