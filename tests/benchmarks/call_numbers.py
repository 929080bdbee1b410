"""Whole call numbers for every fifth record of the UVA file, which loses its own.

    python -m tests.benchmarks.call_numbers DATA_FOLDER [--design] [--keep FOLDER]

The project learns from the other records, with the LC scheme and default settings. The author mark
is the last Cutter. With --design another fifth is held out, and the test records stay unseen.
"""

import argparse
import tempfile
from pathlib import Path

from shelver_engine import CatalogueFile, Layout, Progress, Project
from shelver_engine.catalogue.reading import read_catalogue
from shelver_engine.vocabulary.call_numbers.book import filing_form
from shelver_engine.vocabulary.call_numbers.parts import YEAR, parse
from shelver_engine.vocabulary.schemes.table import LCC
from tests.benchmarks.marc_job import SOURCE, split_records, without_lc_numbers


def measure(data_folder, folder, design):
    records = split_records((data_folder / SOURCE).read_bytes())
    held = records[4 - design :: 5]
    files = {
        "learnt": [one for at, one in enumerate(records) if at % 5 < 4 - design],
        "truth": held,
        "backlog": map(without_lc_numbers, held),
    }
    for name, own in files.items():
        (folder / f"{name}.mrc").write_bytes(b"".join(own))
    truth = read_catalogue(
        CatalogueFile.load(folder / "truth.mrc"), Layout(scheme="lcc"), Progress(), need_labels=True
    )
    with Project.open(folder / "uva.shelver", create=True) as project:
        project.sources.add(folder / "learnt.mrc", scheme="lcc")
        project.train()
        print("Pattern:", project.shelf.patterns().in_use["Numbers"])
        numbers = project.shelf.call_numbers(project.classify([folder / "backlog.mrc"]))
    return [
        (record, real, parse(number or "", LCC))
        for record, number in zip(truth.records, numbers, strict=True)
        if record.label and (real := parse(record.call_number, LCC)).cutters
    ]


def year(call):
    return next((found[1] for found in map(YEAR.fullmatch, call.tokens) if found), "")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data_folder", type=Path)
    parser.add_argument("--design", action="store_true")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the trained project")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        rows = measure(arguments.data_folder, arguments.keep or Path(scratch), arguments.design)
    marks = [(real.cutters[-1], "".join(made.cutters[-1:])) for _, real, made in rows]
    figures = {
        "First letter of the author mark": [real[0] == made[:1] for real, made in marks],
        "The same from the main entry alone": [
            real.cutters[-1][0] == filing_form(record.book.main_entry)[:1]
            for record, real, _ in rows
        ],
        "Its first digit too": [real[:2] == made[:2] for real, made in marks],
        "The year, or its absence": [year(real) == year(made) for _, real, made in rows],
        "The class number with its decimals": [
            real.number == made.number for _, real, made in rows
        ],
    }
    print(f"{len(rows)} records have an LC number with a Cutter. In percent:")
    for name, hits in figures.items():
        print(f"{name}: {100 * sum(hits) / len(hits):.1f}")


if __name__ == "__main__":
    main()
