import pytest

from shelver_engine.vocabulary.schemes.table import DEWEY, LCC, PLAIN, SCHEMES, UDC, likely_scheme


@pytest.mark.parametrize(
    ("written", "classes"),
    [
        ("823.914", "800 820 823 823.9 823.91"),
        ("823/.919 ROW", "800 820 823 823.9 823.91"),
        ("823,914", "800 820 823 823.9 823.91"),
        ("004.10", "000 000 004 004.1 004.10"),
        ("j574", "500 570 574 574 574"),
        ("REF 332.6 21", "300 330 332 332.6 332.6"),
        ("599.9'99", "500 590 599 599.9 599.99"),
    ],
)
def test_dewey_is_cut(written, classes):
    assert [DEWEY.class_of(written, depth) for depth in range(1, 6)] == classes.split()


@pytest.mark.parametrize(
    ("written", "classes"),
    [
        ("QA76.73.P98 L88 2013", "Q QA QA76 QA76.73 QA76.73.P98"),
        ("qa 76.73", "Q QA QA76 QA76.73 QA76.73"),
        ("E184 .A1", "E E E184 E184 E184.A1"),
        ("KFN5001", "K KFN KFN5001 KFN5001 KFN5001"),
    ],
)
def test_lc_is_cut(written, classes):
    assert [LCC.class_of(written, depth) for depth in range(1, 6)] == classes.split()


@pytest.mark.parametrize(
    "written", ["[Fic]", "[E]", "B", "92", "4.6", "1984", "QA176", "DVD 123", "12/3/2020", ""]
)
def test_no_dewey_number(written):
    assert DEWEY.class_of(written, 3) is None


@pytest.mark.parametrize(
    "written",
    [
        "MLCS 98/02371 (H)",
        "LAW",
        ".H54 1990",
        "PS .H54 A2",
        "Microfilm 123",
        "DVD 12",
        "823.914",
        "PR123456",
    ],
)
def test_no_lc_number(written):
    assert LCC.class_of(written, 3) is None


def test_marks_can_be_kept_but_a_bare_92_stays_doubtful():
    marks = ["[Fic]", "FIC ROW", "[E]", "B", "92 LIN", "92", "Finance"]
    kept = [DEWEY.class_of(mark, 3, keep_marks=True) for mark in marks]
    assert kept == ["Fiction", "Fiction", "Easy", "Biography", "Biography", None, None]


def test_the_ranges_around_a_number():
    assert DEWEY.ranges("512", 3) == ["5--", "51-"]
    assert DEWEY.ranges("823.9", 4)[-1] == "823.-"
    assert "QA7" not in LCC.ranges("QA76.7", 4)


@pytest.mark.parametrize(
    ("scheme", "written", "number"),
    [
        ("dewey", "823/.914 ROW", "823/.914 ROW"),
        ("dewey", "j574", "j574"),
        ("dewey", "REF 510.3 ABC 2013", "REF 510.3 ABC 2013"),
        ("dewey", "332.6 21", "332.6"),
        ("dewey", "621.36#23", "621.36"),
        ("dewey", "003'.83-dc20", "003'.83"),
        ("dewey", "[510,5]", "510.5"),
        ("dewey", "510/520", "510"),
        ("dewey", "510.1/520.3", "510.1"),
        ("dewey", "809.9, 810.2", "809.9"),
        ("dewey", "539 s 530.4", "530.4"),
        ("dewey", "809.9; 810", "809.9"),
        ("lcc", "qa76.73.p98 L88 2013", "QA76.73.P98 L88 2013"),
        ("lcc", "M52 .H56 op. 25, no. 3", "M52 .H56 op. 25, no. 3"),
        ("lcc", "QA76 .L88, TK5105 .B2", "QA76 .L88"),
        ("lcc", "[QA76]", "QA76"),
    ],
)
def test_the_single_number_that_another_record_can_take(scheme, written, number):
    assert SCHEMES[scheme].single_number(written) == number


@pytest.mark.parametrize(
    ("scheme", "written", "number"),
    [
        ("dewey", "REF 823/.914 ROW 2013 v.2", "823.914"),
        ("dewey", "FIC ROW", "Fiction"),
        ("dewey", "LP F ROW", "Fiction"),
        ("dewey", "TEEN FIC ROW", "Fiction"),
        ("dewey", "NON FIC", ""),
        ("dewey", "51-", ""),
        ("lcc", "QA76.6 .S6 1999", "QA76.6"),
        ("lcc", "QA76.73.P98 L88 2013", "QA76.73.P98"),
        ("lcc", "PR6003.E282 W3 1954", "PR6003"),
        ("lcc", "E184 2001", "E184"),
        ("plain", "Fiction", ""),
    ],
)
def test_a_class_number_has_no_author_mark_or_year(scheme, written, number):
    assert SCHEMES[scheme].class_number(written) == number


@pytest.mark.parametrize(
    "written",
    [
        *("LP 741.5 ROW", "CD 741.66", "R741", "GN 741.5 M66", "GN741.5 MOO", "YA GN 741 MOO"),
        *("Large Print 741.5", "J/741.5", "+741", "q741", "Übergröße 741.5", "CD-ROM 741.5"),
        *("(SPA) 741.5", "J-741.5", "Ref. 741", "741 s", "MP3 741.5", "jC741.5"),
    ],
)
def test_dewey_under_any_prefix(written):
    assert DEWEY.class_of(written, 3) == "741"
    assert DEWEY.class_number(DEWEY.single_number(written)).startswith("741")


@pytest.mark.parametrize(
    "written", ["GN741.5 .M66", "R130 .B3", "QA276.4 B3", "E184.5", "Box 123 Folder 4", "$123.45"]
)
def test_a_prefix_makes_no_dewey_number_of_other_things(written):
    assert DEWEY.class_of(written, 3) is None


@pytest.mark.parametrize(
    "written",
    [
        "f NA680",
        "fNA680",
        "ff NA680",
        "++ NA680 .B3",
        "R NA680",
        "Rare Books NA 680 .B3",
        "ref na680",
        "*NA680",
    ],
)
def test_lc_under_any_prefix(written):
    assert LCC.class_of(written, 3) == LCC.class_number(written) == "NA680"


def test_numbers_that_fit_both_schemes_go_with_the_rest():
    assert likely_scheme(["CD 781.66", "GN 741.5 MOO", "823.9"]) is DEWEY
    assert likely_scheme(["CD 781.66", "GN 741.5 M66", "QA76"]) is LCC
    assert likely_scheme(["Room 101", "Box A 12", "Microfilm S123"]) is PLAIN


@pytest.mark.parametrize(
    ("written", "classes"),
    [
        ("821.111-31(410)", "8 82 821 821.1 821.11"),
        ("621.3.011:004", "6 62 621 621.3 621.3"),
        ("53.08+54", "5 53 53 53 53"),
        ('94(410)"19"', "9 94 94 94 94"),
        ("592/599", "5 59 592 592 592"),
        ("(038)811.111", "8 81 811 811.1 811.11"),
        ("[004.8:61]", "0 00 004 004.8 004.8"),
        ("REF 51 ABC", "5 51 51 51 51"),
    ],
)
def test_udc_is_cut_without_its_auxiliaries(written, classes):
    assert [UDC.class_of(written, depth) for depth in range(1, 6)] == classes.split()


@pytest.mark.parametrize("written", ["(410)", "4", "4.6", "1984", "QA76", "DVD 12"])
def test_no_udc_number(written):
    assert UDC.class_of(written, 3) is None


def test_udc_is_told_from_dewey_by_its_signs_or_its_place():
    assert likely_scheme(["512.5", "51", "94(410)", "821.111-31"]) is UDC
    assert likely_scheme(["512.5", "821.111"]) is DEWEY
    assert likely_scheme(["512.5", "821.111"], UDC) is UDC
    assert likely_scheme(["10:30", "18-25", "5-7"]) is PLAIN


def test_a_main_range_of_lc_is_sure_but_no_number():
    assert LCC.ranges("QA76", 3)[-1] == "QA75-76"
    assert LCC.is_broad("QA75-76", 3)
    assert [LCC.at_depth("QA75-76", depth) for depth in (1, 2, 3)] == ["Q", "QA", None]
