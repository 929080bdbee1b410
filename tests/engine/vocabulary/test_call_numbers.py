import random
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shelver_engine import ShelverError
from shelver_engine.vocabulary.call_numbers.book import Book, filing_form, isbns_in
from shelver_engine.vocabulary.call_numbers.class_numbers import Voter, voted_number
from shelver_engine.vocabulary.call_numbers.cutters import table_cutter
from shelver_engine.vocabulary.call_numbers.habits import learn_habits
from shelver_engine.vocabulary.call_numbers.parts import parse, shelf_key, spine_lines
from shelver_engine.vocabulary.call_numbers.patterns import Pattern
from shelver_engine.vocabulary.call_numbers.proposing import Proposer
from shelver_engine.vocabulary.call_numbers.shelf import Holding, Rack, Shelf
from shelver_engine.vocabulary.schemes.table import DEWEY, LCC, NUMBERED, UDC

NEW = Book("O'Müller, Zoe", "Quiet valley", "", "2021")


def holding(scheme, number, author="", title="Waves", person="", year="2001", juvenile=False):
    book = Book(author, title, person, year, is_juvenile=juvenile)
    return Holding(parse(number, scheme), title, book, "class", 1)


def completed(scheme, holdings, start, book=NEW):
    shelf = Shelf(scheme, (Rack(scheme, holdings),))
    proposer = Proposer(shelf, learn_habits(holdings, scheme, True))
    return proposer.completed(parse(start, scheme), book, [Voter(one, 1.0) for one in holdings])


@pytest.mark.parametrize(
    ("scheme", "marks", "expected"),
    [
        (DEWEY, (), "598.9 OMU"),
        (DEWEY, ("510", "520"), "598.9"),
        (DEWEY, ("510 ATT", "520 LI"), "598.9 OMU"),
        (DEWEY, ("510 Attw 2001", "520 Li 2001 v.2"), "598.9 Omul 2021"),
        (DEWEY, ("510 ATTWOOD", "520 LI"), "598.9 OMULLER"),
        (DEWEY, ("510 ATT wav", "520 LI wav"), "598.9 OMU qui"),
        (DEWEY, ("510 A885w", "520 L693w"), "598.9 O485q"),
        (DEWEY, ("j510 ATT", "j520 LI"), "j598.9 OMU"),
        (DEWEY, ("REF 510 ATT", "520 LI", "530 ATT"), "598.9 OMU"),
        (DEWEY, ("510 ATT", "520 LÍ"), "598.9 OMÜ"),
        (UDC, ("821.111-31(410) ATT", "51 LI"), "598.9 OMU"),
        (LCC, (), "QL696 .O48 2021"),
        (LCC, ("QA9.A88", "QA76.L5"), "QL696.O48"),
    ],
)
def test_a_new_number_follows_the_library_s_habit(scheme, marks, expected):
    authors = ("Attwood, Ann", "Li, Wei", "Attwood, Ann")
    holdings = [holding(scheme, *pair) for pair in zip(marks, authors, strict=False)]
    assert completed(scheme, holdings, "QL696" if scheme is LCC else "598.9") == expected


def test_each_kind_of_book_has_its_own_habit_and_a_life_is_marked_by_its_subject():
    holdings = [
        holding(DEWEY, "510 ATT", "Attwood, Ann"),
        holding(DEWEY, "F Weir", "Weir, Al"),
        holding(DEWEY, "JF Robinson", "Robinson, Al", juvenile=True),
        holding(DEWEY, "92 LIN", "Donald, D", person="Lincoln, Abraham"),
    ]
    life = NEW._replace(person="Curie, Marie")
    assert completed(DEWEY, holdings, "Fiction") == "F Omuller"
    assert completed(DEWEY, holdings, "Fiction", NEW._replace(is_juvenile=True)) == "JF Omuller"
    assert completed(DEWEY, holdings, "Biography", life) == "92 CUR"
    assert completed(DEWEY, holdings, "540.92", life) == "540.92 OMU"
    assert completed(DEWEY, holdings, "530.092", life) == "530.092 CUR"
    assert completed(DEWEY, holdings, "920", life) == "920 OMU"


def test_literature_has_its_author_s_cutter_and_then_its_title_s():
    holdings = [
        holding(LCC, "PS3563 .O8749 B4 2001", "Morrison, Toni", "Beloved"),
        holding(LCC, "PS3563 .A424 H6 2001", "Malamud, Bernard", "Home"),
    ]
    assert completed(LCC, holdings, "PS3563", Book("Morrison, Toni", "Jazz")) == "PS3563 .O8749 J39"
    assert completed(LCC, holdings, "PS3563", Book("Miller, Al", "Jazz")) == "PS3563 .I45 J39"


@pytest.mark.parametrize(
    ("word", "cutter"),
    [
        *(("IBM", "I26"), ("Idaho", "I33"), ("Irwin", "I79"), ("Sadron", "S23")),
        *(("Schreiber", "S37"), ("Stinson", "S75"), ("Quade", "Q33"), ("Qiao", "Q25")),
        *(("Campbell", "C36"), ("Cyrus", "C97"), ("Ørsted", "O77"), ("1984", "A12")),
    ],
)
def test_the_cutter_table(word, cutter):
    assert table_cutter(word, 2) == cutter


def test_cutters_stay_unique_and_alphabetical_in_whatever_order_books_come():
    chance = random.Random(0)
    names = sorted({"Sm" + "".join(chance.choices("aeiy", k=4)) for _ in range(80)})
    books = [Book(name, title) for name in names for title in ("Atoms", "Bees")]
    rack = Rack(LCC)
    proposer = Proposer(Shelf(LCC, (rack,)), learn_habits([], LCC, True))
    for book in chance.sample(books, len(books)):
        call = parse(proposer.completed(parse("QA76", LCC), book, ()), LCC)
        rack.add(Holding(call, book.title, book))
    shelved = sorted(rack.holdings, key=lambda one: shelf_key(one.call, LCC))
    assert [one.book for one in shelved] == books
    cutters = {one.call.cutters[0] for one in shelved}
    assert len(cutters) == len(books) and not any(one[-1] in "01" for one in cutters)


@pytest.mark.parametrize(
    ("scheme", "order"),
    [
        (DEWEY, "004 ZED|598 ABB|598 LE|598 LEE v.2|598 LEE v.10|598.15 A|598.9 A|FIC A|J 001 A"),
        (LCC, "Q9 .Z9|QA9 .B2|QA76 .B45|QA76 .B5 1999|QA76.B5 2001|QA76.B5 A2|QA76.73 .A2|QA76.9"),
    ],
)
def test_shelf_order(scheme, order):
    numbers = order.split("|")
    keys = [shelf_key(parse(one, scheme), scheme) for one in numbers]
    assert all(a < b for a, b in pairwise(keys))


@pytest.mark.parametrize(
    ("scheme", "number", "lines"),
    [
        (DEWEY, "J 598.9 ATT v. 2", "J|598.9|ATT|v.2"),
        (LCC, "QA76.73.P98 L88 2013", "QA|76.73|.P98|L88|2013"),
        (DEWEY, "FIC WEI", "FIC|WEI"),
    ],
)
def test_a_spine_has_a_line_for_each_part(scheme, number, lines):
    assert spine_lines(parse(number, scheme)) == lines.split("|")


@pytest.mark.parametrize(
    ("scheme", "label", "weights", "topic", "expected"),
    [
        (DEWEY, "598", {"598.97": 3, "598.91": 3, "598.4": 1}, "", "598.9"),
        (DEWEY, "598", {"598.9": 1, "598.4": 1}, "", "598"),
        (DEWEY, "598", {"598.9": 0.1}, "598.47", "598.47"),
        (DEWEY, "598", {}, "636.7", "598"),
        (LCC, "QA75-76", {"QA75.5": 1, "QA76.9": 2}, "", "QA76.9"),
        (LCC, "QA75-76", {}, "", "QA75"),
        (LCC, "QL", {}, "", "QL1"),
    ],
)
def test_further_digits_come_from_the_neighbours(scheme, label, weights, topic, expected):
    voters = [Voter(holding(scheme, number), weight) for number, weight in weights.items()]
    assert voted_number(label, voters, topic, scheme, 3) == expected


def test_both_forms_of_an_isbn_are_one_and_a_wrong_one_is_none():
    assert isbns_in("0-306-40615-2 (pbk.); 978-0-306-40615-7") == ["9780306406157"] * 2
    assert isbns_in("0306406153 0000000000 9.78031E+12") == []


def test_other_scripts_keep_their_letters():
    assert filing_form("Йорк, 김 Łódź") == "ЙОРК 김 LODZ"


@pytest.mark.parametrize("text", ["{number} {autor}", "{number} {NAME", "{NAME:3}"])
def test_an_unfit_pattern_is_refused(text):
    with pytest.raises(ShelverError):
        Pattern(text).check("Numbers")


@given(st.sampled_from(NUMBERED), st.lists(st.text("QAFj 0159.-/[é", min_size=1, max_size=14)))
def test_any_call_numbers_can_be_sorted_and_learnt_from(scheme, numbers):
    holdings = [holding(scheme, one, "É") for one in numbers]
    assert len(Rack(scheme, holdings).in_order) == len(numbers)
    assert scheme.sample_number in completed(scheme, holdings, scheme.sample_number)
