"""What every scheme of class numbers must do. A new one needs a row in NUMBERS."""

from itertools import pairwise

import pytest

from shelver_engine.vocabulary.schemes.contract import WHOLE
from shelver_engine.vocabulary.schemes.marks import MARKS
from shelver_engine.vocabulary.schemes.table import NUMBERED, PLAIN, likely_scheme
from shelver_engine.vocabulary.tree import ClassTree

# Call numbers in shelf order, each of another class at depth 3.
NUMBERS = {
    "dewey": ["004.67 BER", "J 510 ABC", "598.9/42 ATT", "823.914 ROW 1997"],
    "lcc": ["E185.61 .K5", "Q335 .R8", "QA9 .B3", "f QA76.73.P98 L88 2013"],
    "udc": ["004.42:51", "53.08", "621.395.7(075)", "821.111-31 ROW"],
}
DEPTHS = range(1, 7)


@pytest.fixture(params=NUMBERED, ids=lambda scheme: scheme.name)
def scheme(request):
    return request.param


@pytest.fixture
def numbers(scheme):
    return NUMBERS[scheme.name]


def test_it_is_told_from_its_numbers(scheme, numbers):
    assert likely_scheme(numbers) is scheme
    assert all(map(scheme.is_classed, numbers))


@pytest.mark.parametrize("depth", DEPTHS)
def test_cutting_in_steps_is_cutting_at_once(scheme, numbers, depth):
    for number in numbers:
        label = scheme.class_of(number, depth)
        assert label
        for form in (label, scheme.single_number(number), scheme.class_of(number, WHOLE)):
            assert scheme.class_of(form, depth) == label
        assert scheme.at_depth(scheme.as_range(label, depth), depth) == label
        assert scheme.is_broad(label, depth) == (depth < 3)


@pytest.mark.parametrize("depth", DEPTHS)
def test_a_node_has_one_place_in_the_tree(scheme, numbers, depth):
    labels = list(dict.fromkeys(scheme.class_of(number, depth) for number in numbers))
    tree = ClassTree.of([*reversed(labels), "Fiction"], None, scheme.name, depth)
    assert tree.classes == [*labels, "Fiction"]
    for label in labels:
        line = list(dict.fromkeys([*scheme.ranges(label, depth), label]))
        assert all(tree.nodes[low].parent == high for high, low in pairwise([None, *line]))
        assert len(line) > 1 or depth == 1


def test_a_class_number_is_free_of_its_book(scheme, numbers):
    assert not any(" " in scheme.class_number(number) for number in numbers)
    assert all(scheme.class_of(scheme.class_number(number), 3) for number in numbers)


@pytest.mark.parametrize("written", ["", "Local history", "Box 12", "12/3/2020", "-", "9" * 5000])
def test_other_values_are_no_class_and_are_named(scheme, written):
    assert scheme.class_of(written, 3, keep_marks=True) is None
    assert not scheme.is_classed(written)
    assert written[:40] in scheme.why_no_number(written)


def test_marks_stand_in_for_numbers(scheme):
    written = ["FIC ROW", "[E] SEU", "BIO LIN"]
    assert [scheme.class_of(mark, 3, keep_marks=True) for mark in written] == list(MARKS)
    assert not any(scheme.class_of(mark, 3) for mark in written)
    assert all(map(scheme.is_classed, written))
    assert scheme.class_of("E-BOOK", 3, keep_marks=True) is None


def test_it_has_fields_and_columns_of_its_own(scheme):
    for place in ("marc21_tags", "unimarc_tags", "column_names"):
        own = set(getattr(scheme, place))
        assert [other for other in NUMBERED if own & set(getattr(other, place))] == [scheme]


def test_plain_names_are_never_cut():
    assert PLAIN.class_of(" 823.914  ROW", 1) == "823.914 ROW"
    assert PLAIN.ranges("823.914", 3) == []
