from datetime import date

import pytest

from shelver_engine import Naming, ShelverError
from shelver_engine.filing.patterns import Named, name_by, naming_habit

DAY = date(2024, 3, 15)


def named(pattern, old="scan.PDF", day=DAY, title="Bill"):
    return name_by(pattern, old, day, "Bank", lambda: title, "english")


def habit(*names, texts=("",) * 9):
    days = [date(2024, month, 15) for month in range(1, 10)]
    return naming_habit([Named(*each) for each in zip(names, days, texts, strict=False)], "english")


def test_a_name_keeps_its_extension_and_is_always_a_safe_one():
    assert named("{date} {class} - {title} {name}") == "2024-03-15 Bank - Bill scan.PDF"
    assert named("{Year}.pdf") == "2024.PDF"
    assert named("{name} {year}", "Dr. Lee") == "Dr. Lee 2024"
    assert named("{title}", title='../Re: "{date}" a/b?') == "Re {date} a b.PDF"
    assert len(named("{title}", title="é" * 400).encode()) <= 255
    assert named("{title}", title="") == "scan.PDF"
    assert named("{date}", day=None) is None


@pytest.mark.parametrize("pattern", ["{when}", "{date", "{year}/{name}", "{0.__class__}"])
def test_a_pattern_that_cannot_work_is_refused(pattern):
    with pytest.raises(ShelverError):
        Naming(pattern)


@pytest.mark.parametrize(
    ("names", "pattern"),
    [
        (("2024-01-15 Bill.pdf", "2024-02-15 Bill (2).pdf", "scan.pdf"), "{date} Bill"),
        (("gas_202401.pdf", "gas_202402.pdf"), "gas_{year}{month}"),
        (("Pay January 2024.pdf", "Pay February 2024.pdf"), "Pay {monthname} {year}"),
        (("Visa Jan 2024.pdf", "Visa Feb 2024.pdf"), "Visa {mon} {year}"),
        (
            ("2024-01-15 - Acme - Card.pdf", "2024-02-15 - Acme - Loan.pdf"),
            "{date} - Acme - {title}",
        ),
        (("Card 15.01.2024.pdf", "New loan 15.02.2024.pdf"), "{title} {day}.{month}.{year}"),
        (("Card.pdf", "Loan.pdf", "2024-03-15 Rates.pdf"), None),
        (("Scan_20240115_101500.pdf", "Scan_20240215_090000.pdf"), None),
        (("2024-06-01 Bill.pdf", "2024-06-02 Bill.pdf"), None),
    ],
)
def test_a_habit_is_found_where_names_hold_their_documents_dates(names, pattern):
    found = habit(*names)
    assert (found and found.pattern) == pattern


def test_a_document_is_named_like_the_examples_of_its_kind():
    kinds = ["Statement", "Statement", "Reminder", "Reminder", "Toaster"]
    texts = ["money in and out"] * 2 + ["please pay now"] * 2 + ["one toaster sold"]
    found = habit(*(f"2024-0{at}-15 {kind}.pdf" for at, kind in enumerate(kinds, 1)), texts=texts)
    assert [found.pattern_for(text) for text in ("please pay", "one kettle sold")] == [
        "{date} Reminder",
        "{date} {title}",
    ]


def test_a_name_claims_nothing_that_its_document_lacks():
    texts = ["Admiral motor insurance"] * 2
    found = habit("Admiral policy 2024.pdf", "Admiral policy 2024.pdf", texts=texts)
    assert found.pattern_for("Admiral renewal") == "Admiral policy {year}"
    assert found.pattern_for("Aviva motor insurance") == "{title} {year}"
