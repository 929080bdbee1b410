import pytest

from shelver_engine.catalogue.records import Layout, LayoutNeeded
from shelver_engine.catalogue.roles import missing_text_fields
from tests.engine.catalogue.samples import BOOKS, MARC_BOOKS, marc, marcxml, mrk, pairs, read

FULL = marc(
    "050 00$aQA76.73.P98$bL88 2013",
    "082 00$a813/.54$aB$a92$221",
    "100 1 $aAnon,$d1900-",
    "245 10$6880-01$aVoina :$broman.$nPart 2,$pEnd /$cby Anon.",
    "520   $aA summary.",
    "650  0$aWar$xFiction.$0http://example.org/1",
    "880 10$6245-01$aВойна",
    "880 1 $6100-02$aАнон",
)


def title_of(data, **layout):
    return read("a.mrc", data, need_labels=False, **layout).records[0].text


def test_the_default_text_is_every_descriptive_field_in_both_scripts():
    record = read("a.mrc", FULL).records[0]
    assert record.text == "Voina : roman. Part 2, End\nВойна\nWar Fiction.\nAnon\nАнон\nA summary."
    assert (record.label, record.call_number) == ("813", "813/.54")


@pytest.mark.parametrize("name", ["245ab", "245$a$b", "245 $a $B"])
def test_subfields_can_be_named(name):
    text = title_of(FULL, text=("6xx", "520", name))
    assert text == "Voina : roman.\nВойна\nWar Fiction.\nA summary."


def test_the_scheme_follows_from_the_class_field():
    catalogue = read("a.mrc", FULL, label="050", depth=2)
    assert (catalogue.layout.scheme, catalogue.records[0].label) == ("lcc", "QA")
    assert catalogue.records[0].call_number == "QA76.73.P98 L88 2013"
    assert read("a.mrc", FULL, label="650").records[0].label == "War"
    assert read("a.mrc", FULL, scheme="lcc").layout.label == "050"


@pytest.mark.parametrize(
    ("layout", "cause"),
    [
        ({"text": ("082",)}, "cannot be text"),
        ({"text": ("650",), "label": "650"}, "cannot be text"),
        ({"text": ("summary",)}, "not a MARC field"),
        ({"text": ("505",)}, "No record has field 505"),
        ({"label": "084"}, "No record has field 084"),
    ],
)
def test_a_wrong_field_is_refused(layout, cause):
    with pytest.raises(LayoutNeeded, match=cause):
        read("a.mrc", FULL, **layout)


def test_a_wildcard_never_reads_the_class_as_text():
    data = marc("245 10$aTitle", "650  0$aWar", "651  0$aPeru")
    assert pairs(read("a.mrc", data, text=("245", "6XX"), label="650")) == [("Title\nPeru", "War")]


def test_the_librarys_own_number_wins():
    data = marc("082 04$a510", "092   $a520", "245 10$aA") + marc("082 04$a530", "245 10$aB")
    catalogue = read("a.mrc", data)
    assert (pairs(catalogue), catalogue.layout.label) == ([("A", "520"), ("B", "530")], "092/082")


def test_a_machine_guess_is_no_example():
    def record(indicator):
        return marc("082 04$81\\p$a510", "245 10$aA", f"883 {indicator} $81\\p$aOther")

    guessed, reviewed = read("a.mrc", record(0) + record(1)).records
    assert (guessed.label, reviewed.label) == (None, "510")
    assert "guess" in guessed.unclassed


def test_a_backlog_follows_the_examples():
    examples = Layout(("245", "505"), "090/050", "lcc", 1)
    backlog = read("a.mrc", FULL, False, examples)
    assert backlog.records[0].label == "Q"
    assert missing_text_fields(examples, backlog) == ("505",)
    table = Layout(("Title", "Abstract"), "class", "plain")
    assert missing_text_fields(table, read("a.mrc", FULL, False, table)) == ()


@pytest.mark.parametrize("coding", ["a", " "])
@pytest.mark.parametrize(
    ("raw", "title"),
    [
        ("Café in Łódź".encode(), "Café in Łódź"),
        (b"Caf\xe2e in \xa1\xe2od\xe2z", "Café in Łódź"),
        ("Café à Zürich, été".encode("cp1252"), "Café à Zürich, été"),
        (b"\x1b(NwOJNA\x1b(B H\x1bb2\x1bsO", "Война H₂O"),
        (b"Caf\xc2e \xc1a Z\xc8urich", "Café à Zürich"),
    ],
)
def test_the_bytes_decide_the_encoding(raw, title, coding):
    assert title_of(marc(b"245 10$a" + raw, coding=coding)) == title


def test_east_asian_marc8():
    data = marc(b"245 10$a\x1b#1!04!BX\x1b(B &#x4E66;", coding=" ").replace(b"#1", b"$1")
    assert title_of(data) == "中文 书"


def test_a_named_encoding():
    assert title_of(marc("245 10$aВойна".encode("cp1251")), encoding="cp1251") == "Война"


def test_unimarc():
    data = marc("090   $aQA 123", "200 1 $aTitre$esuite$fAnon", "676   $a843.9", coding=" ")
    assert pairs(read("a.mrc", data)) == [("Titre suite", "843")]


DAMAGE = {
    "letters for a length": lambda raw: b"XXXXX" + raw[5:],
    "too long": lambda raw: b"99999" + raw[5:],
    "too short": lambda raw: b"00030" + raw[5:],
    "zero length": lambda raw: b"00000" + raw[5:],
    "cut short": lambda raw: raw[:-9],
    "directory": lambda raw: raw[:27] + b"0999" + raw[31:],
    "terminator inside": lambda raw: raw[:-5] + b"\x1d" + raw[-4:],
    "overwritten": lambda raw: b"#" * (len(raw) - 1) + b"\x1d",
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("row", [1, 50, 100])
def test_a_damaged_record_costs_no_other(damage, row):
    records = [marc("082 04$a510", f"245 10$aBook {number}") for number in range(1, 101)]
    records[row - 1] = DAMAGE[damage](records[row - 1])
    read_back = read("a.dat", b"".join(records)).records
    assert [record.row for record in read_back if record.problem] == [row]
    assert [r.text for r in read_back if not r.problem] == [
        f"Book {number}" for number in range(1, 101) if number != row
    ]


def test_line_breaks_between_records_and_lengths_in_characters():
    records = [marc(*fields) for fields in MARC_BOOKS]
    records[0] = b"%05d" % len(records[0].decode()) + records[0][5:]
    assert pairs(read("a.mrc", b"\r\n".join(records) + b"\n\x1a")) == BOOKS


@pytest.mark.parametrize(
    "data",
    [
        marcxml(MARC_BOOKS, "marc:"),
        marcxml(MARC_BOOKS).encode("utf-16"),
        ('<?xml version="1.0" encoding="ISO-8859-1"?>' + marcxml(MARC_BOOKS)).encode("latin-1"),
        "<OAI-PMH><!-- <record> --><record><header status='deleted'/></record>"
        + "".join(f"<record><metadata>{marcxml([f])}</metadata></record>" for f in MARC_BOOKS)
        + "</OAI-PMH>",
        mrk(MARC_BOOKS).encode("utf-8-sig"),
        mrk(MARC_BOOKS).encode("utf-16"),
        mrk(MARC_BOOKS).replace("é", "{acute}e").replace("É", "{Eacute}"),
        mrk(MARC_BOOKS).replace("\n\n", "\n").replace("\n", "\r\n"),
        mrk(MARC_BOOKS).replace("and genes", "and\ngenes"),
    ],
    ids=range(9),
)
def test_text_formats_as_programs_write_them(data):
    assert pairs(read("a.txt", data)) == BOOKS


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.xml", marcxml(MARC_BOOKS).replace("&amp;", "&")),
        ("a.xml", "<!DOCTYPE c [<!ENTITY e 'x'>]>" + marcxml(MARC_BOOKS).replace("&amp;", "&e;")),
        (
            "a.xml",
            marcxml(MARC_BOOKS[:3]).replace("</collection>", "")[:-12] + marcxml(MARC_BOOKS[3:]),
        ),
        ("a.mrk", mrk(MARC_BOOKS).replace("=001  id3", "=1 id3")),
    ],
    ids=range(4),
)
def test_damage_in_text_formats_costs_one_record(name, data):
    assert [bool(r.problem) for r in read(name, data).records] == [False, False, True, False]
