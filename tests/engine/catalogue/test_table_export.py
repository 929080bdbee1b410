"""Tables as output, and the care for files that every export takes."""

import csv

import pytest
from python_calamine import CalamineWorkbook

from shelver_engine import ExportOptions
from shelver_engine.catalogue.assignments import Assignment, Decider
from shelver_engine.catalogue.export import export_catalogue, export_table, output_extensions
from shelver_engine.catalogue.records import CatalogueFile, Layout
from shelver_engine.errors import Cancelled, ShelverError
from shelver_engine.progress import Progress
from tests.engine.catalogue.samples import CSV_BOOKS, file_of, pairs, read
from tests.systems import needs_links

FRAGILE = ["004.10", "020", "0520963539", "9912140633506421", "=SUM(A1)", "<r>x</r>", "@a", "-5"]
DECIDED = {
    1: Assignment("004", 0.98765, ("005", "006"), Decider.SURE),
    2: Assignment("530", 0.4, ("510",), Decider.NOBODY),
    3: Assignment("570", 0.5, (), Decider.PERSON, "570.1 ELA"),
}


def export(file, target, assignments=DECIDED, progress=None, **options):
    options = ExportOptions(**options)
    return export_catalogue(file, Layout(), assignments, target, options, progress or Progress())


def cells(path):
    if path.suffix == ".xlsx":
        book = CalamineWorkbook.from_path(path)
        return book.get_sheet_by_index(0, load_merged_cells=False).to_python()
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_the_original_columns_and_the_decisions(tmp_path):
    file = file_of("a.csv", "Backlog\nid,title\n007,One\n\n2,Two\n3,Three\n4,Four\n")
    assert output_extensions(file)[0] == ".xlsx"
    export(file, tmp_path / "out.xlsx")
    assert cells(tmp_path / "out.xlsx") == [
        [
            "id",
            "title",
            "Shelver class",
            "Shelver confidence",
            "Shelver alternatives",
            "Shelver decided by",
            "Shelver guess",
        ],
        ["007", "One", "004", 0.988, "005; 006", "Shelver", "004"],
        ["2", "Two", "", 0.4, "530; 510", "nobody", ""],
        ["3", "Three", "570.1 ELA", 0.5, "", "person", ""],
        ["4", "Four", "", "", "", "", ""],
    ]


def test_text_stays_text(tmp_path):
    export_table(FRAGILE, [FRAGILE], tmp_path / "out.xlsx")
    export_table(FRAGILE, [FRAGILE], tmp_path / "out.csv")
    assert cells(tmp_path / "out.xlsx") == [FRAGILE] * 2
    defused = [f"'{cell}" if cell[0] in "=@" else cell for cell in FRAGILE]
    assert cells(tmp_path / "out.csv") == [defused] * 2


def test_a_cell_too_long_for_a_workbook_is_reported(tmp_path):
    assert "cut" in export_table(["text"], [["x" * 40_000]], tmp_path / "out.xlsx")[0]


def test_an_export_read_again_teaches_only_what_a_person_decided(tmp_path):
    export(file_of("a.csv", "title\nOne\nTwo\nThree\n"), tmp_path / "first.csv")
    first = CatalogueFile.load(tmp_path / "first.csv")
    assert pairs(read("a.csv", first.data)) == [
        ("One", None),
        ("Two", None),
        ("Three", "570.1 ELA"),
    ]
    again = dict.fromkeys((1, 2, 3), Assignment("900", 0.9, (), Decider.SURE))
    export(first, tmp_path / "second.csv", again)
    header, *rows = cells(tmp_path / "second.csv")
    assert (len(header), [row[1] for row in rows]) == (6, ["900", "900", "570.1 ELA"])


def test_a_damaged_row_keeps_all_its_cells(tmp_path):
    report = export(
        file_of("a.csv", "title,class\nOne,a\nWar, peace,a\nTwo,b\n"), tmp_path / "o.csv"
    )
    assert {"War", "peace", "a"} <= set(cells(tmp_path / "o.csv")[2])
    assert "Record 2 is damaged" in report.notes[0]


@pytest.mark.parametrize(
    "link", [pytest.param("symlink_to", marks=needs_links), "hardlink_to", None]
)
def test_the_source_is_never_written_over(tmp_path, link):
    source = target = tmp_path / "a.csv"
    source.write_bytes(CSV_BOOKS.encode())
    if link:
        target = tmp_path / "link.csv"
        getattr(target, link)(source)
    with pytest.raises(ShelverError, match="is the source"):
        export(CatalogueFile.load(source), target, replace=True)
    assert source.read_bytes() == CSV_BOOKS.encode()


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_another_file_is_replaced_only_when_asked_and_only_whole(tmp_path, name):
    file, target = file_of("a.csv", CSV_BOOKS), tmp_path / name
    target.write_text("mine")
    with pytest.raises(ShelverError, match="already exists"):
        export(file, target)
    progress = Progress(lambda step, *_: step.startswith("Writing") and progress.cancel())
    with pytest.raises(Cancelled):
        export(file, target, progress=progress, replace=True)
    assert (list(tmp_path.iterdir()), target.read_text()) == ([target], "mine")
    export(file, target, replace=True)
    assert len(cells(target)) == 5


@pytest.mark.parametrize(
    ("name", "cause"), [("out.mrc", r"End the name with \.xlsx"), ("gone/out.csv", "no folder")]
)
def test_a_target_that_cannot_be_written(tmp_path, name, cause):
    with pytest.raises(ShelverError, match=cause):
        export(file_of("a.csv", CSV_BOOKS), tmp_path / name)
