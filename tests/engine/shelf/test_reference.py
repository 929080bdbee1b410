import pytest

from shelver_engine import ShelverError
from shelver_engine.cli.main import main
from tests.engine.catalogue.samples import marc
from tests.engine.shelf.libraries import isbn, reviewed, school, table


def larger_library(folder):
    books = [
        ("Whales of the deep", "599.5/2/0916"),
        ("Whales and their songs", "599.51"),
        ("Barn owls", "598.97"),
        ("Knitting socks", "746.432"),
    ]
    records = (
        marc(f"020   $a{isbn(100 + at)}", f"245 10$a{title}", f"952   $oR {number} XYZ")
        for at, (title, number) in enumerate(books)
    )
    (folder / "larger.mrc").write_bytes(b"".join(records))
    return folder / "larger.mrc"


GIFTS = [("Footwear", "Al Nash", isbn(103)), ("Songs of whales", "Bo Orr", "")]


@pytest.fixture
def library(blank, tmp_path):
    blank.configure(topics=False)
    blank.sources.add(school(tmp_path), scheme="dewey")
    blank.sources.add_reference(larger_library(tmp_path))
    blank.items.add_catalogue(table(tmp_path / "gifts.csv", "Title,Author,ISBN", GIFTS))
    return blank


def test_it_teaches_and_gives_numbers_in_this_library_s_habit_without_joining_the_shelf(library):
    review = reviewed(library)
    assert review.suggestion(1).status == "sure" and "same ISBN" in review.suggestion(1).reason
    same, alike = (library.shelf.place(review, at) for at in (1, 2))
    assert (same.call_number, same.warnings) == ("746.4 NAS", ())
    assert (alike.call_number, alike.left.call_number) == ("599.5 ORR", "598.9 LEE")
    assert len(library.printing.whole_shelf().holdings) == 12


def test_it_stays_a_reference_when_it_is_read_again(library, tmp_path):
    with (tmp_path / "larger.mrc").open("ab") as file:
        file.write(marc("245 10$aBees", "952   $o595.7 ABC"))
    library.sources.rescan()
    assert library.overview().classes["595"] == 1
    assert len(library.printing.whole_shelf().holdings) == 12


def test_only_the_library_s_own_examples_are_tested(library):
    report = library.evaluate().report
    assert sorted(row for split in report.plan.splits for row in split.test) == list(range(12))
    assert all({12, 13, 14, 15} <= set(split.train) for split in report.plan.splits)


def test_its_classes_do_not_count_towards_the_limit(blank, tmp_path, monkeypatch):
    for module in ("overview", "sources.entries"):
        monkeypatch.setattr(f"shelver_engine.project.{module}.MAX_CLASSES", 5)
    blank.sources.add(school(tmp_path), scheme="dewey")
    with pytest.raises(ShelverError, match="6 classes"):
        blank.sources.add(larger_library(tmp_path))
    blank.sources.add_reference(larger_library(tmp_path))
    overview = blank.overview()
    assert set(overview.classes) == {"551", "598", "599", "641", "Fiction"}
    assert any("rarest" in note for note in overview.learning_notes)
    gifts = table(tmp_path / "gifts.csv", "Title,Author,ISBN", GIFTS)
    assert blank.classify([gifts]).labels[0] == "746"


def test_records_of_another_scheme_are_refused(library, tmp_path):
    (tmp_path / "lc.mrc").write_bytes(marc("050  4$aQA76", "245 10$aComputers"))
    with pytest.raises(ShelverError, match="No record has a class in 082"):
        library.sources.add_reference(tmp_path / "lc.mrc")


def test_the_command_line_goes_from_reference_records_to_barcodes(tmp_path, capsys):
    project, codes = str(tmp_path / "a.shelver"), tmp_path / "codes.csv"
    gifts = table(tmp_path / "gifts.csv", "Title,Author,ISBN,Barcode", [(*GIFTS[0], "01")])
    assert main(["train", project, "--reference", str(larger_library(tmp_path))]) == 0
    assert main(["classify", project, str(gifts), "--json", "--barcodes", str(codes)]) == 0
    assert '"call_number": "746.432 NAS"' in capsys.readouterr().out
    assert "01,746.432 NAS,Footwear" in codes.read_text("utf-8-sig")
