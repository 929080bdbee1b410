from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from shelver_engine.documents.dates.dating import habit_of, own_date
from shelver_engine.documents.dates.months import MONTH_NAMES
from shelver_engine.documents.dates.own_date import written_date
from shelver_engine.documents.titles import title_of
from tests.engine.documents import makers
from tests.engine.documents.reading import read

DAY = date(2024, 3, 15)


def day_of(text, recorded=None, **habits):
    dated = own_date(text, recorded, **habits)
    return dated and dated.day


@pytest.mark.parametrize(
    "written",
    [
        *(
            "2024-03-15",
            "2024/3/15",
            "2024-03-15T10:30:00",
            "15.03.2024",
            "15. 3. 2024",
            "15.03.24",
        ),
        *("15/03/2024", "3/15/24", "03-15-2024", "15 March 2024", "15th of March, 2024"),
        *("March 15, 2024", "Mar. 15th 2024", "15-MAR-24", "15Mar2024", "15. März 2024"),
        *("15 mars 2024", "15 de marzo de 2024", "15 maart 2024", "15 marca 2024 r."),
        *("2024. március 15.", "2024年3月15日", "15\N{NO-BREAK SPACE}March\N{NO-BREAK SPACE}2024"),
    ],
)
def test_the_usual_spellings_are_read(written):
    assert day_of(f"Acme\n{written}\nDear reader") == DAY


def test_every_month_of_every_language_is_read():
    for names in MONTH_NAMES.values():
        days = [day_of(f"15 {name} 2024") for name in names]
        assert days == [DAY.replace(month=month) for month in range(1, 13)]


@pytest.mark.parametrize(
    "text",
    [
        "Next bill date: 15 April 2024\nPayment due\n1 April 2024\n15 March 2024",
        "Expires Date Page\n14/04/2024 15/03/2024 1",
        "Due date: 14 April 2024\nInvoice date: 15 March 2024",
        "Patient born 2 May 1961\nYour letter of 1 March 2024\nLeeds, 15 March 2024",
        "Period 1 February 2024 to 29 February 2024\nFriday 15 March 2024\nPay by 1 April 2024",
        "Due date  Invoice date  Number\n14/04/2024  15/03/2024  17",
        "Due date:\nOrder date:\nStatement date:\n14/04/2024\n01/03/2024\n15/03/2024",
        "Date of birth\n02/05/1961\nDate\n15/03/2024",
        "Bill to: Ann Lee Date: 15/03/2024\nDelivered 20/03/2024",
        "Fällig am 14.04.2024\nLeistungszeitraum 01.02.2024 - 29.02.2024\nKöln, den 15.03.2024",
        "Ihre Rechnung Nr. 17 vom 15.03.2024\nBestelldatum 01.03.2024",
        "Date d'échéance : 14/04/2024\nNé le 02/05/1961\nLyon, le 15 mars 2024",
        "Statement 16 Feb - 15 Mar 2024\n17/02/2024 Shop 4.50\n18/02/2024 Rent 9\n20/02/2024 Pay 3",
        "TILL 4 15/03/2024 14:02 CARD\nReturn until 14/04/2024",
        "Sort code 12-03-19\nYour passport was issued on 2 May 2019.\n15 March 2024",
        "Thank you for shopping with us on 15 March 2024. We will deliver on 20 March 2024.",
        "Agreement\n" + "It began on 2 May 2019, as was agreed.\n" * 200 + "Date: 15 March 2024",
    ],
)
def test_the_own_date_is_told_from_the_others(text):
    assert day_of(text) == DAY


@pytest.mark.parametrize(
    "text",
    [
        "Version 1.2.10 at 10.12.20.24, telephone 01.23.12.11.10, account 12-03-2024-77",
        "Date of birth: 2 May 1961. Valid until 30 June 2030. 31 February 2024",
    ],
)
def test_a_text_without_its_own_date_has_that_of_its_file(text):
    assert day_of(text) is None
    assert day_of(text, "made 2024-03-15") == DAY


def test_day_and_month_follow_the_document_then_its_sender_then_its_looks():
    march, april, american = date(2024, 3, 4), date(2024, 4, 3), lambda: False
    assert day_of("Date: 03/04/2024\nDue 25/04/2024", sender=american) == april
    assert day_of("Date: 03/04/2024\n£5", sender=american) == march
    assert day_of("Date: 03/04/2024\n£5", archive=american) == april
    assert day_of("Austin, TX 78701\n03/04/2024", archive=lambda: True) == march
    assert day_of("03.04.2024", sender=american) == april
    assert habit_of([written_date(f"{month}/05/2024") for month in (1, 2, 3)]) is False


def test_a_mail_has_the_day_it_was_sent_unless_it_carries_an_earlier_letter():
    sent = "sent 2024-03-15"
    assert day_of("Party\nDate: 20 March 2024", sent) == DAY
    assert day_of("Re: x\nFrom: Ann\nDate: 1 March 2024", sent) == DAY
    assert day_of("Scan\nInvoice date: 1 March 2024", sent) == date(2024, 3, 1)


def test_headers_and_metadata_are_read(tmp_path):
    mail = b"Subject: Hi\r\nDate: Fri, 15 Mar 2024 23:30:00 -0800\r\n\r\nDate: 1 May 2020"
    assert read(makers.write_bytes(tmp_path / "a.eml", mail)).date == "sent 2024-03-15"
    broken = read(makers.write_bytes(tmp_path / "b.eml", b"Date: 99 Foo\nSubject: Hi\n\nHello"))
    assert (broken.date, broken.text) == (None, "Hi\nHello")
    rich = rb"{\rtf1{\info{\creatim\yr2024\mo3\dy15}} Hello}"
    assert read(makers.write_bytes(tmp_path / "a.rtf", rich)).date == "made 2024-03-15"
    photo = Image.new("RGB", (40, 40), "white")
    photo.getexif().get_ifd(0x8769)[0x9003] = "2024:03:15 10:00:00"
    photo.save(tmp_path / "a.jpg", exif=photo.getexif())
    assert read(tmp_path / "a.jpg").date == "made 2024-03-15"


@given(st.lists(st.sampled_from([*"0123/.-:\n ,", "2024", "May", "Date", "to", "due", "٣", "İ"])))
def test_any_text_gives_a_date_or_none(pieces):
    assert isinstance(day_of("".join(pieces)), date | None)


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("# Lentil soup\nSoften an onion.", "Lentil soup"),
        ("Acme\n1 High St\nDear Ann,\nYour new card\nHere it is.", "Your new card"),
        ("Acme\nBetreff: Kündigung\nSehr geehrte Frau Lee,", "Kündigung"),
        ("Acme\n15 March 2024\nWe have moved\nWrite to us.", "We have moved"),
        ("Acme\n1 High St\nElectricity bill\nUnits 5", "Electricity bill"),
        ("word " * 30, " ".join(["word"] * 12)),
    ],
)
def test_a_title_is_the_subject_the_heading_or_the_first_line(text, title):
    assert title_of(text) == title
