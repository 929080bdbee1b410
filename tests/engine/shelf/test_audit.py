import pytest

from shelver_engine.quality import Splitting
from shelver_engine.vocabulary.call_numbers.slips import moved_to, with_digits_swapped
from shelver_engine.vocabulary.schemes.table import DEWEY, LCC
from tests.engine.shelf.libraries import slipped


def test_swaps_keep_the_prefix_and_the_mark():
    assert with_digits_swapped("J 589.44 ATT", DEWEY, 3) == {
        "859": "J 859.44 ATT",
        "598": "J 598.44 ATT",
        "584": "J 584.94 ATT",
        "985": "J 985.44 ATT",
    }
    assert with_digits_swapped("QA67 .L8", LCC, 3) == {"QA76": "QA76 .L8"}
    assert not with_digits_swapped("QA90", LCC, 3) and not with_digits_swapped("92 LIN", DEWEY, 3)


def test_a_book_moves_with_its_mark_and_gains_no_decimals():
    assert moved_to("J 510.2 ATT", "598", "598.47", DEWEY, 3) == "J 598.4 ATT"
    assert moved_to("510 ATT", "Fiction", "", DEWEY, 3) == "FIC ATT"
    assert moved_to("SB470 .L4 D4 1983", "NA1053", "", LCC, 3) == "NA1053 .D4 1983"


@pytest.fixture
def library(blank, tmp_path):
    blank.sources.add(slipped(tmp_path), scheme="dewey")
    return blank


def test_a_swap_comes_first_although_its_class_has_no_other_book(library):
    (suspect,) = library.evaluate(Splitting(count=2)).report.likely_misfiled
    assert (suspect.filed_as, suspect.call_number) == ("589.9 NAS", "598.9 NAS")
    assert "swapped" in suspect.reasons[0]


@pytest.mark.parametrize("number", ["598.9 NAS", "589.2 NAS"])
def test_a_correction_outlasts_a_rescan_and_gets_a_label(library, tmp_path, number):
    library.shelf.correct(1, number)
    with (tmp_path / "slipped.csv").open("a") as file:
        file.write("Bees,Orr,595.7 ORR\n")
    library.sources.rescan()
    assert library.printing.corrected().labels() == [number.split()]
