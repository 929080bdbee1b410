import csv
from dataclasses import replace

import pymarc
import pytest

from shelver_engine import ShelverError, Spine
from tests.engine.catalogue.samples import marc
from tests.engine.shelf.libraries import isbn, koha, koha_record, reviewed, school, table

DONATED = [
    ("Barn owls", "Kay Baker", ""),
    ("Owls at night", "Ann Attwood", isbn(1)),
    ("Owls at night: a new edition", "Ann Attwood", isbn(99)),
    ("Owls of the north", "Tom Leeming", ""),
    ("The last dragon novel", "Ursula Le Guin", ""),
]


@pytest.fixture
def library(blank, tmp_path):
    blank.configure(topics=False)
    blank.sources.add(school(tmp_path), scheme="dewey")
    blank.items.add_catalogue(table(tmp_path / "gifts.csv", "Title,Author,ISBN", DONATED))
    return blank


def decided(project):
    return [each.call_number for each in project.items.pile().decisions.values()]


def test_each_book_has_its_place_and_its_warnings(library):
    review = reviewed(library)
    new, copy, edition, twin, novel = (library.shelf.place(review, at) for at in review.shown)
    assert (new.call_number, new.warnings) == ("598.9 BAK", ())
    assert new.left == Spine("598.9 ATT", "Owls at night") and new.right.call_number == "598.9 LEE"
    assert copy.warnings == ("The same ISBN is already held, as 598.9 ATT.",)
    assert edition.warnings == ("The same work is already held, as 598.9 ATT.",)
    assert twin.warnings == ("The number is taken, by “Owls and their prey”.",)
    assert novel.call_number == "F LE GUIN"


def test_a_decision_settles_the_number_and_puts_the_book_on_the_shelf(library):
    review = reviewed(library)
    change = library.decisions.accept(review, [1])
    assert library.shelf.place(reviewed(library), 4, "598.9 BAT").left.title == "Barn owls"
    library.shelf.choose_patterns({"Numbers": "{number:0} {Name}"})
    library.decisions.accept(reviewed(library), [1])
    library.decisions.accept(reviewed(library), [4])
    assert decided(library) == ["598.9 BAK", "598 Leeming"]
    change.undo()
    assert library.shelf.place(reviewed(library), 4, "598.9 BAT").left.title == "Owls at night"


def test_a_typed_class_number_is_completed_and_a_whole_one_is_kept(library):
    review = reviewed(library)
    library.decisions.choose([1], "636", "636.6", review)
    library.decisions.number(review, 4, "REF  598")
    library.decisions.number(review, 5, "FIC LEG")
    assert decided(library) == ["636.6 BAK", "REF 598", "FIC LEG"]
    assert library.overview().classes["Fiction"] == 3
    with pytest.raises(ShelverError, match="holds no Dewey number"):
        library.decisions.number(review, 2, "59.8 ATT")


def test_a_table_gets_the_whole_number_and_gives_it_back(library, tmp_path):
    library.decisions.accept(reviewed(library), [1])
    library.export.write(library.export.records(reviewed(library), 1), tmp_path / "out.csv")
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["Shelver class"], row["Shelver call number"]) for row in rows[:2]] == [
        *(("598.9", "598.9 BAK"), ("598", "598.9 ATT")),
    ]
    assert decided(library)[:2] == ["598.9 BAK", "598.9 ATT"]  # What went out is settled.
    (added,) = library.sources.add(tmp_path / "out.csv", scheme="dewey").corpora
    found = [row.call_number for row in library.examples.find() if row.title == "Barn owls"]
    assert found == ["598.9 BAK"] * 2 and added.classes == {"598": 1}


@pytest.fixture
def vendor(blank, tmp_path):
    source = koha(tmp_path, koha_record("Whales", "Nash, Al", "", "082 04$a599.5/2/0916"))
    blank.sources.add(source)
    blank.items.add_catalogue(source, only_unclassed=True)
    return blank


def last_record(project, target, **options):
    options = replace(project.export.options(), replace=True, **options)
    project.export.write(project.export.records(reviewed(project), 1), target, options)
    return list(pymarc.MARCReader(target.read_bytes()))[-1]


def test_the_number_that_came_with_a_record_goes_to_its_item_only_when_asked(vendor, tmp_path):
    review = reviewed(vendor)
    (result,) = review
    assert result.suggestion.status == "sure" and "came with" in result.suggestion.reason
    assert vendor.shelf.place(review, result.item.id).left.call_number == "598.9 LEE"
    assert "o" not in last_record(vendor, tmp_path / "a.mrc")["952"]
    record = last_record(vendor, tmp_path / "a.mrc", call_numbers=True)
    assert record["952"].subfields_as_dict() == {
        "9": ["1"],
        "a": ["MAIN"],
        "o": ["599.5 NAS"],
        "p": ["B1"],
    }
    assert record["082"]["a"] == "599.5/2/0916"
    local = last_record(vendor, tmp_path / "a.mrc", call_numbers=True, field="092")["092"]
    assert (local["a"], local["b"]) == ("599.5", "NAS")


def test_a_record_without_an_item_gets_its_number_in_the_local_field(blank, tmp_path):
    source = koha(tmp_path, marc("082 04$a599.5", "100 1 $aNash, Al", "245 10$aWhales"))
    blank.sources.add(source)
    blank.items.add_catalogue(source, only_unclassed=True)
    record = last_record(blank, tmp_path / "a.mrc", call_numbers=True)
    assert record["092"].get_subfields("a", "b") == ["599.5", "NAS"] and "952" not in record


def test_the_place_of_the_numbers_is_remembered(vendor, tmp_path):
    options = vendor.export.remembered_options()
    assert (options.field, options.call_numbers) == (None, True)
    vendor.export.remember(tmp_path / "a.mrc", replace(options, field="099"))
    assert vendor.export.remembered_options().field == "099" != vendor.export.options().field


@pytest.mark.parametrize(
    ("scheme", "number", "expected"),
    [
        ("dewey", "J 598.9 ATT", {"k": ["J"], "h": ["598.9"], "i": ["ATT"]}),
        ("dewey", "FIC WEI", {"h": ["FIC"], "i": ["WEI"]}),
        ("lcc", "QA76.73 .P98 L88 2013", {"h": ["QA76.73.P98"], "i": ["L88 2013"]}),
    ],
)
def test_a_holdings_field_gets_each_part_in_its_subfield(blank, tmp_path, scheme, number, expected):
    blank.sources.start_with(scheme)
    (tmp_path / "new.mrc").write_bytes(marc("245 10$aOwls", "852   $p1"))
    blank.items.add_catalogue(tmp_path / "new.mrc")
    blank.decisions.number(reviewed(blank), 1, number)
    record = last_record(blank, tmp_path / "a.mrc", call_numbers=True)
    assert record["852"].subfields_as_dict() == {**expected, "p": ["1"]}


def test_a_library_with_no_records_gets_real_lc_numbers_and_no_two_alike(blank, tmp_path):
    blank.sources.start_with("lcc")
    rows = [(f"Linear algebra {word}", "Ann Smith", "1999") for word in ("basics", "problems")]
    suggestions = blank.classify([table(tmp_path / "new.csv", "Title,Author,Year", rows)])
    assert "-" in suggestions.labels[0]
    first = suggestions.labels[0].partition("-")[0]
    numbers = blank.shelf.call_numbers(suggestions)
    assert numbers == [f"{first} .S65 1999", f"{first} .S66 1999"]


def test_a_novel_goes_where_the_library_keeps_novels_whatever_number_it_came_with(blank, tmp_path):
    backlog = [
        koha_record("Salt roads", "Hopkinson, Nalo", "", "082 04$a813.54", barcode="91"),
        koha_record("On Emma", "Lee, Al", "", "082 04$a823.7", "600 10$aAusten, J", barcode="92"),
        koha_record("Einstein", "Isaacson, Walter", "", "082 04$a530.092", barcode="93"),
    ]
    blank.sources.add(koha(tmp_path, *backlog))
    blank.items.add_catalogue(tmp_path / "koha.mrc", only_unclassed=True)
    review = reviewed(blank)
    assert list(review.labels) == ["Fiction", "823", "530"]
    assert blank.shelf.call_numbers(review)[0] == "F HOPKINSON"


def test_a_number_typed_without_capitals_gets_the_librarys(library):
    library.decisions.number(reviewed(library), 1, "j 598.9 bak")
    assert decided(library) == ["J 598.9 BAK"]


def test_an_item_under_a_mark_of_another_kind_leaves_the_number_to_the_record(blank, tmp_path):
    source = koha(tmp_path, koha_record("Rare owls", "Nash, Al", "MLCS 98/02371", barcode="9"))
    blank.sources.add(source)
    blank.items.add_catalogue(source, only_unclassed=True)
    blank.decisions.number(reviewed(blank), 1, "598.9 NAS")
    record = last_record(blank, tmp_path / "a.mrc", call_numbers=True)
    assert (record["092"]["a"], record["952"]["o"]) == ("598.9", "MLCS 98/02371")


def test_a_novel_is_unsure_where_the_library_keeps_novels_both_ways(blank, tmp_path):
    numbered = koha_record("Emma", "Austen, Jane", "823.7 AUS", barcode="90")
    new = koha_record("Salt roads", "Hopkinson, Nalo", "", "082 04$a813.54", barcode="91")
    blank.sources.add(source := koha(tmp_path, numbered, new))
    blank.items.add_catalogue(source, only_unclassed=True)
    ((_, suggestion, decision),) = reviewed(blank)
    assert (suggestion.ranking[0].label, suggestion.status, decision) == ("Fiction", "unsure", None)
