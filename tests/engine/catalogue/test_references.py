"""RIS and BibTeX."""

import pytest

from shelver_engine import ExportOptions
from shelver_engine.catalogue.assignments import Assignment, Decider
from shelver_engine.catalogue.export import export_catalogue
from shelver_engine.progress import Progress
from tests.engine.catalogue.samples import pairs, read

RIS = (
    "1.\r\nTY  - JOUR\r\nT1  - Café\r\nphysics\r\nKW  - Heat\r\nLight\r\nER  - \r\n\r\n"
    "TY  - JOUR\r\nTI  - Unended\r\n"
    "TY  - BOOK\r\nTI  - Genes\r\nN2  - A summary\r\nER  -\r\n"
)
BIBTEX = r"""% A comment
@string{cells = "Cells"}
@book{same, title = {Caf\'{e} {P}hysics: 5% more}, keywords = {Heat}, keywords = {Light}}
@book{open, title = {Unclosed
@comment{not an entry}
@Article(same,
  TITLE = cells # " and genes",
  booktitle = {Collected papers},
  year = 2020,
)
"""


@pytest.fixture
def export(tmp_path):
    def run(name, data, label, decider=Decider.PERSON, **options):
        source = read(name, data, need_labels=False)
        assignments = dict.fromkeys((1, 2, 3), Assignment(label, 0.9, (), decider))
        options = ExportOptions(replace=True, **options)
        run.report = export_catalogue(
            source.file, source.layout, assignments, tmp_path / name, options, Progress()
        )
        return (tmp_path / name).read_bytes()

    return run


def test_ris_is_read():
    catalogue = read("a.ris", RIS.encode("utf-8-sig"), label="KW")
    assert pairs(catalogue) == [("Café physics", "Heat"), ("", None), ("Genes\nA summary", None)]
    assert "no ER line" in catalogue.records[1].problem


def test_bibtex_is_read():
    catalogue = read("a.bib", BIBTEX)
    assert pairs(catalogue) == [
        ("Café Physics: 5% more", "Heat"),
        ("", None),
        ("Cells and genes", None),
    ]
    assert "damaged" in catalogue.records[1].problem


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_ris_gets_a_keyword_and_no_other_change(export, encoding):
    output = export("a.ris", RIS.encode(encoding), "Thé")
    assert output == RIS.replace("ER  -", "KW  - Thé\r\nER  -").encode(encoding)
    assert export.report.notes == ("Record 2 is damaged, and was copied unchanged.",)
    assert export("a.ris", output, "THÉ") == output


def test_bibtex_gets_a_keyword_and_no_other_change(export):
    output = export("a.bib", BIBTEX, "R&D}")
    expected = BIBTEX.replace("{Light}", r"{Light; R\&D)}")
    assert output.decode() == expected.replace("2020,", "2020,\n  keywords = {R\\&D)},")


def test_a_keyword_beyond_the_encoding_turns_the_file_into_utf8(export):
    assert "KW  - 茶" in export("a.ris", RIS.encode("cp1252"), "茶").decode()
    assert "UTF-8" in export.report.notes[0]


GUESSED = [
    ("a.ris", RIS),
    ("a.bib", BIBTEX),
    ("b.bib", '@book{a, keywords = "", title = {A}}\n@book{b, title = {B}, keywords = word}\n'),
]


@pytest.mark.parametrize(("name", "data"), GUESSED, ids=[name for name, _ in GUESSED])
def test_a_guess_is_not_learnt_and_a_second_run_replaces_it(export, name, data):
    guessed = export(name, data, "R&D, general", Decider.SURE)
    assert b"D, general" in guessed
    before, after = (read(name, each, label="Keywords") for each in (data, guessed))
    assert pairs(after) == pairs(before)
    assert export(name, guessed, "Tea", Decider.BULK) == export(name, data, "Tea", Decider.BULK)
    confirmed = export(name, guessed, "R&D, general")
    assert confirmed == export(name, data, "R&D, general")
    assert b"D, general" in export(name, confirmed, "Tea", Decider.SURE)


def test_only_classed(export):
    assert b"Unended" not in export("a.ris", RIS, "Tea", only_classed=True)
    assert export.report.records == 2


def test_a_code_page_is_kept(export):
    data = "TY  - BOOK\nTI  - История русской литературы для школьников\nER  - \n"
    expected = data.replace("ER", "KW  - Книги\nER")
    assert export("a.ris", data.encode("cp1251"), "Книги") == expected.encode("cp1251")


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (r"TCP\IP and C:\Users", r"TCP\IP and C:\Users"),
        (r"A\textbackslash{}b, $\backslash$n, {\textbackslash}c", r"A\b, \n, \c"),
        (r"{\em Na\"ive} \emph{caf\'e} \ss{} $\alpha$ \mkbibquote{x}", "Naïve café ß α x"),
        (r"The {\TeX}book", "The TeXbook"),
        ("Drive C:\\", "Drive C:\\"),
    ],
)
def test_backslashes_in_bibtex(written, meant):
    data = f"@set{{s, entryset = {{a}}}}\n@book{{a,\n title = {{{written}}},\n year = 1\n}}"
    assert pairs(read("a.bib", data, need_labels=False)) == [(meant, None)]


def test_a_backslash_in_a_class_comes_back(export):
    guessed = export("a.bib", "@book{a, title = {A}}", "In\\out", Decider.SURE)
    assert pairs(read("a.bib", guessed, need_labels=False, label="Keywords")) == [("A", None)]
    assert pairs(read("a.bib", export("a.bib", guessed, "Up\\down"))) == [("A", "Up\\down")]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\n\n"])
def test_pubmed_without_keywords_is_classed_by_its_main_heading(newline):
    entry = (
        "PMID- 1\nTI  - Naps at\n      noon\nMH  - Adult\nMH  - Sleep, REM/*drug\n      effects\n"
    )
    data = (entry * 2).replace("\n", newline)
    assert (
        pairs(read("pubmed.txt" if newline == "\n" else "a.nbib", data))
        == [("Naps at noon", "Sleep, REM")] * 2
    )
