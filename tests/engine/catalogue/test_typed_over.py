"""A person types over a class in an export, and gives the file back."""

import csv
import io

import pytest

from shelver_engine import ExportOptions
from shelver_engine.catalogue.assignments import Assignment, Decider
from shelver_engine.catalogue.export import export_catalogue
from shelver_engine.catalogue.tables.column_names import LISTED
from shelver_engine.progress import Progress
from tests.engine.catalogue.samples import read, xlsx


@pytest.fixture
def export(tmp_path):
    def run(name, data, label, decider=Decider.SURE):
        source = read(name, data, need_labels=False)
        assignments = dict.fromkeys((1, 2), Assignment(label, 0.9, ("Sport",), decider))
        options = ExportOptions(replace=True)
        export_catalogue(
            source.file, source.layout, assignments, tmp_path / name, options, Progress()
        )
        return (tmp_path / name).read_text("utf-8-sig")

    return run


def labels(name, data, **layout):
    return [record.label for record in read(name, data, **layout).records]


def rows_of(text):
    return list(csv.reader(io.StringIO(text)))


@pytest.mark.parametrize("decider", [Decider.SURE, Decider.BULK])
@pytest.mark.parametrize(
    "source", ["title\nOne\nTwo\n", "title,class\nOne,\nTwo,\n", "title,tags\nOne,red\nTwo,old\n"]
)
def test_in_a_table_it_stays_and_is_learnt(export, source, decider):
    edited = export("a.csv", source, "Art", decider).replace(",Art,", ",Law,", 1)
    assert labels("a.csv", edited) == labels("a.xlsx", xlsx(A=rows_of(edited))) == ["Law", None]
    again = export("a.csv", edited, "Tea")
    assert [(row[-5], row[-2]) for row in rows_of(again)[1:]] == [
        ("Law", "person"),
        ("Tea", "Shelver"),
    ]
    assert labels("a.csv", export("a.csv", again, "Art")) == ["Law", None]


@pytest.mark.parametrize("gone", [2, 3, 4, 5])
def test_a_deleted_column_loses_no_correction(export, gone):
    edited = export("a.csv", "title\nOne\nTwo\n", "Art").replace(",Art,", ",Sport,", 1)
    edited = "\n".join(",".join(row[:gone] + row[gone + 1 :]) for row in rows_of(edited))
    assert labels("a.csv", export("a.csv", edited, "Tea")) == ["Sport", None]


def test_a_number_that_a_spreadsheet_rewrote_is_still_a_guess(export):
    edited = export("a.csv", "title\nOne\nTwo\n", "004.60").replace("One,004.60", 'One,"4,6"')
    edited = edited.replace("Two,004.60", "Two,005.1")
    assert labels("a.csv", edited, scheme="dewey") == [None, "005"]


def test_in_a_list_of_documents():
    rows = [
        (title, "", label, "", "", "Shelver", "", "Art")
        for title, label in (("One", "Law"), ("Two", "Art"))
    ]
    assert labels("a.xlsx", xlsx(A=[LISTED, *rows])) == ["Law", None]


ENTRIES = {
    "a.ris": ("TY  - BOOK\nTI  - Book\n{}ER  - \n", "KW  - red\nKW  - old\n"),
    "a.bib": ("@book{{key,\n  title = {{Book}}{}\n}}\n", ",\n  keywords = {red, old}"),
    "a.nbib": ("PMID- 1\nTI  - Book\n{}\n", "OT  - red\nOT  - old\n"),
    "a.enw": ("%0 Book\n%T Book\n{}\n", "%K red\nold\n"),
    "a.ciw": ("PT J\nTI Book\n{}PY 2001\nER\n", "DE red;\n   old\n"),
}


@pytest.mark.parametrize("has_keywords", [False, True])
@pytest.mark.parametrize("name", ENTRIES)
def test_a_keyword_stays_is_learnt_and_gets_no_guess_beside_it(export, name, has_keywords):
    entry, keywords = ENTRIES[name]
    source = entry.format(keywords * has_keywords) * 2
    guessed = export(name, source, "Art")
    assert export(name, guessed, "Tea") == export(name, source, "Tea")
    again = export(name, guessed.replace("Art", "Law", 1), "Tea")
    assert labels(name, again) == ["Law", "red" if has_keywords else None]
    assert (again.count("Law"), again.count("Tea")) == (1, 2)


def test_keywords_that_were_reordered_or_deleted(export):
    entry, keywords = ENTRIES["a.ris"]
    guessed = export("a.ris", entry.format(keywords), "Art").replace("KW  - Art\n", "")
    assert "KW  - Tea" in export("a.ris", guessed, "Tea")
    assert labels("a.ris", guessed.replace("KW  - old", "KW  - Law\nKW  - old")) == ["Law"]
