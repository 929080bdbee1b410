"""Exports are checked with two readers that are not Shelver's: pymarc and yaz-marcdump."""

import io
import shutil
import subprocess
import unicodedata
from datetime import date

import pymarc
import pytest

from shelver_engine.catalogue.assignments import Assignment, Decider
from shelver_engine.errors import ShelverError
from tests.engine.catalogue.samples import marc, marcxml, mrk, read

TODAY = date.today().strftime("%Y%m%d")
FIELDS = ["001 id1", "040   $aXX", "245 10$aCafe\u0301 & <b>", "650  0$81\\c$aTea", "999   $c7"]
PLAIN = marc(*FIELDS)
MARC8 = marc("001 id1", b"245 10$aCaf\xe2e in \xa1\xe2od\xe2z", coding=" ")
SURE = Assignment("641", 0.934, ("642",), Decider.SURE)
needs_yaz = pytest.mark.skipif(not shutil.which("yaz-marcdump"), reason="needs yaz-marcdump")


def fields(data):
    """Those of the first record, spelt as `marc` takes them."""
    is_xml = data.startswith(b"<")
    record = pymarc.parse_xml_to_array(io.BytesIO(data))[0] if is_xml else pymarc.Record(data)
    return [
        f"{field.tag} {field.data}"
        if field.control_field
        else f"{field.tag} {''.join(field.indicators)}"
        + "".join(f"${c}{v}" for c, v in field.subfields)
        for field in record.fields
    ]


def test_only_the_class_and_its_883_are_added(export):
    other = marc("245 10$aUnsure")
    unsure = Assignment("100", 0.3, (), Decider.NOBODY)
    output = export(PLAIN + other, {1: SURE, 2: unsure}, edition="23", agency="XX-1")
    class_field = "082 04$82\\p$a641$223$qXX-1"
    provenance = f"883 0 $82\\p$aShelver$c0.93$d{TODAY}$qXX-1$0(Shelver)082 641"
    assert output == marc(*FIELDS[:2], class_field, *FIELDS[2:4], provenance, FIELDS[4]) + other


@pytest.mark.parametrize(
    ("assignment", "options", "added"),
    [
        (SURE, {"abridged": True}, "082 14$82\\p$a641"),
        (SURE, {"scheme": "udc", "edition": "2011"}, "080   $82\\p$a641$22011"),
        (SURE, {"scheme": "plain", "field": "080"}, "080   $82\\p$a641"),
        (SURE, {"field": "092"}, "092   $82\\p$a641"),
        (SURE, {"field": "690", "depth": 2}, "690   $82\\p$a641"),
        (SURE, {"field": "942$h"}, "942   $82\\p$h641"),
        (Assignment("641", 1, (), Decider.PERSON, "641.5 CAF"), {}, "082 04$82\\p$a641.5$bCAF"),
        (Assignment("Fiction", 1, (), Decider.SURE), {}, "082 04$82\\p$a[Fic]"),
        (Assignment("330.0", 1, (), Decider.SURE), {"depth": 4}, "082 04$82\\p$a330"),
        (
            Assignment("640", 1, (), Decider.SURE),
            {"depth": 2, "write_broad": True},
            "082 04$82\\p$a640",
        ),
        (Assignment("TX415", 1, (), Decider.BULK), {"scheme": "lcc"}, "050  4$82\\p$aTX415"),
        (Assignment("Thé 茶", 1, (), Decider.SURE), {"scheme": None}, "084   $82\\p$aThé 茶"),
    ],
)
def test_where_a_class_goes(export, assignment, options, added):
    new = [f for f in fields(export(PLAIN, {1: assignment}, **options)) if f not in FIELDS]
    new.remove(added)
    (note,) = new
    assert note.startswith("883 1" if assignment.decider is Decider.PERSON else "883 0")


@pytest.mark.parametrize(
    ("data", "label", "options", "cause"),
    [
        (marc("082 04$a500", "245 10$aA"), "641", {}, "a person gave"),
        (marc("092   $a500", "245 10$aA"), "641", {}, "a person gave"),
        (marc("082 04$a[Fic]", "245 10$aA"), "641", {}, "a person gave"),
        (PLAIN, "640", {"depth": 2}, "broad"),
        (PLAIN, "TX", {"scheme": "lcc", "depth": 2}, "broad"),
        (PLAIN, "Cooking", {}, "no Dewey number"),
        (marc("245 10$aA", *["500   $a" + "x" * 9_975] * 10), "641", {}, "99,999 bytes"),
    ],
    ids=range(7),
)
def test_a_record_that_must_not_get_the_class_is_unchanged(export, data, label, options, cause):
    assert export(data, {1: Assignment(label, 1, (), Decider.SURE)}, **options) == data
    assert export.report.classed == 0
    assert "record 1" in export.report.notes[0] and cause in export.report.notes[0]


def test_a_person_adds_beside_a_persons_number(export):
    data = marc("082 04$a500.1", "245 10$aA")
    output = export(data, {1: Assignment("641", None, (), Decider.PERSON)})
    assert fields(output)[:2] == ["082 04$a500.1", "082 04$81\\p$a641"]
    assert export(data, {1: Assignment("500", None, (), Decider.PERSON)}) == data


@pytest.mark.parametrize(
    ("scheme", "field"), [("plain", "082"), ("lcc", "092"), ("dewey", "245"), ("dewey", "x")]
)
def test_a_field_that_cannot_hold_the_class_is_refused(export, scheme, field):
    with pytest.raises(ShelverError, match=field):
        export(PLAIN, {1: SURE}, scheme=scheme, field=field)
    assert not export.target.exists()


@pytest.mark.parametrize(
    ("data", "suffix"),
    [(PLAIN, ".mrc"), (marcxml([FIELDS], "m:").encode(), ".xml"), (mrk([FIELDS]).encode(), ".mrk")],
)
def test_a_second_run_replaces_only_its_own_guess(export, data, suffix):
    other = Assignment("700", 0.99, (), Decider.SURE)
    assert export(data, {}, suffix) == data
    assert export(export(data, {1: SURE}, suffix), {1: other}, suffix) == export(
        data, {1: other}, suffix
    )
    confirmed = export(data, {1: Assignment("641", 0.5, (), Decider.PERSON)}, suffix)
    assert export(confirmed, {1: other}, suffix) == confirmed


def test_other_guesses_are_kept(export):
    theirs = ["082 04$81\\p$a500", "245 10$aA", "883 0 $81\\p$aOther"]
    with_lc = export(marc(*theirs), {1: Assignment("TX415", 1, (), Decider.SURE)}, scheme="lcc")
    assert set(fields(export(with_lc, {1: SURE}))) > set(fields(with_lc)) > set(theirs)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(("text", "suffix"), [(marcxml([FIELDS]), ".xml"), (mrk([FIELDS]), ".mrk")])
def test_text_formats_keep_their_lines_and_encoding(export, text, suffix, encoding):
    lines = export(text.encode(encoding), {1: SURE}, suffix).decode(encoding).splitlines()
    assert [line for line in lines if line in text.splitlines()] == text.splitlines()
    assert any("641" in line for line in lines)


def test_conversions_lose_nothing(export):
    data = marc(*FIELDS, "008   a\\b ", "500   $aUS#5 {x} a\\b").replace(b"#", b"$")
    assert fields(export(data, {}, ".xml")) == fields(data)
    assert export(export(export(data, {}, ".xml"), {}, ".mrk"), {}, ".mrc") == data


def test_marc8_stays_marc8(export):
    output = export(MARC8, {1: Assignment("Thé 茶", 1, (), Decider.SURE)}, scheme="plain")
    assert output[9:10] == b" " and b"Caf\xe2e in \xa1\xe2od\xe2z" in output
    assert b"Th\xe2e &#x8336;" in output


@needs_yaz
@pytest.mark.parametrize(("suffix", "kind"), [(".mrc", "marc"), (".xml", "marcxml")])
def test_marc8_as_utf8_in_an_independent_reader(export, suffix, kind):
    export(MARC8 * 2, {1: SURE}, suffix, utf8=True)
    dump = subprocess.run(
        ["yaz-marcdump", "-i", kind, export.target], capture_output=True, check=True
    )
    lines = unicodedata.normalize("NFC", dump.stdout.decode()).splitlines()
    assert not dump.stderr and not [line for line in lines if line.startswith(("(", "<!--"))]
    assert lines[0][9] == "a"
    assert lines.count("245 10 $a Café in Łódź") == 2
    assert "082 04 $8 1\\p $a 641" in lines


def test_unimarc_gets_676_and_a_note(export):
    data = marc("100   $a20200101d2020    k  y0frey0103    ba", b"200 1 $aCaf\xc2e", coding=" ")
    output = export(data, {1: SURE}, edition="23", utf8=True)
    assert output == marc(
        "100   $a20200101d2020    k  y0frey50      ba",
        "200 1 $aCafe\u0301",
        "676   $a641$v23",
        "830   $aClass guessed by Shelver: 676 641",
        coding=" ",
    )


def test_a_damaged_record_is_never_silently_missing(export):
    bad_length, bad_directory = b"XXXXX" + PLAIN[5:], PLAIN[:27] + b"0999" + PLAIN[31:]
    data = PLAIN + bad_length + bad_directory + PLAIN
    assert export(data, {2: SURE}) == PLAIN + bad_directory + PLAIN + bad_length
    assert ["Record 2 is damaged" in note for note in export.report.notes] == [True, False]
    assert export(data, {}, ".xml").count(b"<record>") == export.report.records == 2
    assert "Records 2, 3 are damaged, and were left out" in export.report.notes[0]
    assert export(data, {}, ".csv").count(b"damaged") == 2


def test_only_classed(export):
    assert export(PLAIN * 3, {2: SURE}, only_classed=True) == export(PLAIN, {1: SURE})


def test_a_field_too_long_for_binary_is_reported(export):
    data = marcxml([FIELDS, ["245 10$aA", "520   $a" + "x" * 10_000]])
    assert export(data, {}) == PLAIN
    assert "lacks record 2: a field would pass 9,999 bytes" in export.report.notes[0]


def test_a_backslash_is_spelt_out_in_marc_text(export):
    text = export(marc("245 10$aC:\\DOS"), {1: SURE}, ".mrk").decode()
    assert "$aC:{bsol}DOS" in text and "=082  04$81{bsol}p$a641" in text
    (record,) = read("a.mrk", text, need_labels=False).records
    assert record.text == "C:\\DOS" and "guess" in record.unclassed


def test_a_record_in_utf8_names_no_marc8_sets(export):
    data = marc("066   $c(N", b"245 10$a\x1b(NwOJNA\x1b(B", coding=" ")
    assert export(data, {}) == data
    assert export(data, {}, utf8=True) == marc("245 10$aВойна")
    assert fields(export(data, {}, ".xml")) == ["245 10$aВойна"]
