"""What holds for every format, and how a file's format is told."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shelver_engine import ExportOptions
from shelver_engine.catalogue import records
from shelver_engine.catalogue.assignments import Assignment, Decider
from shelver_engine.catalogue.export import export_catalogue, output_extensions
from shelver_engine.catalogue.formats import FORMATS, LINES
from shelver_engine.catalogue.reading import is_catalogue, read_catalogue
from shelver_engine.catalogue.records import CatalogueFile, Layout
from shelver_engine.errors import Cancelled, ShelverError
from shelver_engine.progress import Progress
from tests.engine.catalogue.samples import BOOKS, SAMPLES, file_of, ods, pairs, read

every_format = pytest.mark.parametrize("kind", FORMATS, ids=lambda kind: kind.name)


def read_sample(kind, data=None):
    name, own = SAMPLES[kind.name]
    return read(name, own if data is None else data, kind is not LINES, lines=kind is LINES)


@every_format
def test_the_same_books_are_read(kind):
    catalogue = read_sample(kind)
    assert catalogue.format == kind.name
    assert pairs(catalogue) == [(title, None if kind is LINES else n) for title, n in BOOKS]
    assert [record.row for record in catalogue.records] == [1, 2, 3, 4]


@every_format
def test_the_stored_layout_reads_the_same_again(kind):
    first = read_sample(kind)
    layout = Layout.from_json(first.layout.to_json())
    again = read_catalogue(first.file, layout, Progress(), need_labels=False, with_fields=True)
    assert (again.layout, pairs(again)) == (first.layout, pairs(first))
    assert first.records[3].fields == ()
    assert any("Cells and genes" in value for _, value in again.records[3].fields)


@every_format
def test_every_output_holds_every_record(kind, tmp_path):
    source = read_sample(kind)
    assignments = {2: Assignment("Quanta", 0.9, (), Decider.PERSON)}
    for extension in output_extensions(source.file):
        target = tmp_path / f"out{extension}"
        report = export_catalogue(
            source.file, source.layout, assignments, target, ExportOptions(), Progress()
        )
        again = read_catalogue(
            CatalogueFile.load(target), Layout(), Progress(), need_labels=False, with_fields=True
        )
        assert (report.records, report.classed) == (4, 1)
        assert [record.title for record in again.records] == [title for title, _ in BOOKS]
        marked = [any(value.endswith("Quanta") for _, value in r.fields) for r in again.records]
        assert marked == [False, True, False, False]


@every_format
def test_reading_can_be_cancelled(kind):
    progress = Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        layout = Layout(lines=kind is LINES)
        read_catalogue(file_of(*SAMPLES[kind.name]), layout, progress, need_labels=False)


@every_format
def test_an_empty_file_is_refused(kind):
    with pytest.raises(ShelverError, match=r"holds no|damaged"):
        read_sample(kind, b"")


@every_format
def test_too_many_records_are_refused(kind, monkeypatch):
    monkeypatch.setattr(records, "MAX_RECORDS", 3)
    with pytest.raises(ShelverError, match="more than 3 records"):
        read_sample(kind)


@every_format
@given(at=st.floats(0, 1), lost=st.integers(0, 40), noise=st.binary(max_size=4))
def test_damage_gives_reasons_and_never_a_crash(kind, at, lost, noise):
    data = file_of(*SAMPLES[kind.name]).data
    cut = int(at * len(data))
    try:
        catalogue = read_sample(kind, data[:cut] + noise + data[cut + lost :])
    except ShelverError as error:
        assert str(error).endswith(".")
    else:
        assert all(r.label or r.problem or r.unclassed for r in catalogue.records)


def test_ods():
    assert pairs(read("a.ods", ods([("Title", "Class"), *BOOKS]))) == BOOKS


@pytest.mark.parametrize("kind", sorted(set(SAMPLES) - {"Workbook", "CSV", LINES.name}))
@pytest.mark.parametrize("name", ["export.txt", "export.001", "export"])
def test_records_are_recognised_whatever_the_extension(kind, name, tmp_path):
    data = file_of(*SAMPLES[kind]).data
    (tmp_path / name).write_bytes(data)
    assert is_catalogue(tmp_path / name)
    assert read(name, data).format == kind


@pytest.mark.parametrize(
    ("name", "data", "expected"),
    [
        ("A.CSV", b"title\nx\n", True),
        ("notes.txt", b"title,class\nx,y\n", False),
        ("feed.xml", b"<feed><record><title>x</title></record></feed>", False),
        ("letter.docx", b"PK\x03\x04", False),
        ("manual.html", b'<html><body><datafield tag="245">', False),
    ],
)
def test_documents_are_not_catalogues(name, data, expected, tmp_path):
    (tmp_path / name).write_bytes(data)
    assert is_catalogue(tmp_path / name) is expected


def test_loading_names_the_cause(tmp_path, monkeypatch):
    with pytest.raises(ShelverError, match="cannot be read"):
        CatalogueFile.load(tmp_path / "gone.csv")
    with pytest.raises(ShelverError, match="not a file"):
        CatalogueFile.load(tmp_path)
    (tmp_path / "big.csv").write_text("12345")
    monkeypatch.setattr(records, "MAX_FILE_BYTES", 4)
    with pytest.raises(ShelverError, match="larger than"):
        CatalogueFile.load(tmp_path / "big.csv")


def test_importing_loads_no_heavy_library():
    script = "import sys, shelver_engine.catalogue.export; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "pymarc", "python_calamine", "xlsxwriter", "pylatexenc"} & set(loaded)
