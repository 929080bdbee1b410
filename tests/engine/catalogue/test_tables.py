"""Tables as people save them."""

import csv
import io

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from shelver_engine.catalogue.reading import read_captions
from shelver_engine.catalogue.records import Layout, LayoutNeeded
from shelver_engine.catalogue.roles import missing_text_fields
from shelver_engine.errors import ShelverError
from shelver_engine.progress import Progress
from shelver_engine.vocabulary.schemes.table import DEWEY, LCC, PLAIN
from tests.engine.catalogue.samples import BOOKS, CSV_BOOKS, file_of, pairs, read, xlsx

HEADER = ("Title", "Class")


def written(rows, separator=",", **options):
    output = io.StringIO()
    csv.writer(output, delimiter=separator, **options).writerows(rows)
    return output.getvalue()


SAVED = {
    "byte order mark": CSV_BOOKS.encode("utf-8-sig"),
    "UTF-16 with tabs": written([HEADER, *BOOKS], "\t").encode("utf-16"),
    "cp1252 with semicolons": written([HEADER, *BOOKS], ";").encode("cp1252"),
    "bars": written([HEADER, *BOOKS], "|"),
    "old Mac line ends": CSV_BOOKS.replace("\n", "\r"),
    "sep line": "sep=;\n" + written([HEADER, *BOOKS], ";"),
    "title row": "My books, autumn\n\n" + CSV_BOOKS,
    "padded title rows": written([("Stock list", ""), ("", ""), HEADER, *BOOKS], ";"),
    "title that names a column": "Title:,My books\nSubject\n" + CSV_BOOKS,
    "blank rows": CSV_BOOKS.replace("\n", "\n,\n \n"),
    "repeated header": written([HEADER, *BOOKS[:2], ("TITLE", "class"), *BOOKS[2:]]),
    "total": CSV_BOOKS + "Total: 4 records,\n",
    "trailing separators": CSV_BOOKS.replace("\n", ",\n"),
    "some trailing separators": CSV_BOOKS.replace("570\n", "570,\n", 1),
    "spaces after separators": CSV_BOOKS.replace(",5", ", 5").replace(",class", ", class "),
    "space after a quote": CSV_BOOKS.replace('",5', '" ,5'),
    "undoubled quotes": CSV_BOOKS.replace('""', '"'),
    "other order": written([row[::-1] for row in [HEADER, *BOOKS]]),
    "no header": written(BOOKS),
    "row numbers from R": written([HEADER, *((n, *book) for n, book in enumerate(BOOKS, 1))]),
    "Markdown fence": f"```csv\n{CSV_BOOKS}```\n",
    "zeros guarded": written([HEADER, *((title, f'="{n}"') for title, n in BOOKS)]),
}


@pytest.mark.parametrize("way", SAVED)
def test_one_list_saved_in_many_ways(way):
    assert pairs(read("a.csv", SAVED[way])) == BOOKS


@given(
    st.lists(st.text('ab ,;"\n\t|é', max_size=12).map("x{}y".format), min_size=1, max_size=6),
    st.sampled_from(",;\t"),
)
def test_any_quoted_text_survives(titles, separator):
    rows = [(title, "c") for title in titles]
    assert pairs(read("a.csv", written([HEADER, *rows], separator))) == rows


def test_a_long_cell_with_lines_that_look_like_rows():
    text = "title;class\n" * 30_000 + "end"
    rows = [(text, "a"), (text, "b")]
    assert pairs(read("a.csv", written([("text", "label"), *rows]))) == rows


def test_a_stray_byte_does_not_garble_a_librarything_export():
    header = "Book Id\tTitle\tSort Character\tclass\tnotes\n"
    data = f"{header}1\tMaître Cortázar à Noël\t1\ta\tCort".encode() + b"\xe2azar\n"
    assert pairs(read("a.csv", data)) == [("Maître Cortázar à Noël", "a")]


def test_a_named_encoding():
    data = "title,class\nФизика,a\n".encode("cp1251")
    assert pairs(read("a.csv", data, encoding="cp1251")) == [("Физика", "a")]


@pytest.mark.parametrize("last", ['"Quoted, fine",b', "Plain,b"])
def test_an_unclosed_quote_costs_one_row(last):
    records = read("a.csv", f'title,class\nOne,a\n"Open,a\nThree,b\n{last}\n').records
    assert [record.label for record in records] == ["a", None, "b", "b"]
    assert "line 3" in records[1].problem


def test_a_tab_separated_title_may_start_with_a_quote():
    data = 'title\tclass\n"Hamlet" and after\ta\n"Tis pity\tb\nLast\tb\n'
    assert pairs(read("a.tsv", data)) == [
        ('"Hamlet" and after', "a"),
        ('"Tis pity', "b"),
        ("Last", "b"),
    ]


@pytest.mark.parametrize("notes", ["", ","])
def test_an_unquoted_comma_is_reported_and_makes_no_class(notes):
    data = f"title,class{notes and ',notes'}\nOne,a{notes}\nWar, peace,a{notes}\nTwo,b{notes}\n"
    records = read("a.csv", data).records
    assert [record.label for record in records] == ["a", None, "b"]
    assert "needs quotation marks" in records[1].problem


def test_extra_and_missing_cells_at_the_end_of_a_row():
    catalogue = read("a.csv", "title,class\nOne,a\nTwo,a,a remark\nThree\nFour,b\n")
    assert pairs(catalogue) == [("One", "a"), ("Two", "a"), ("Three", None), ("Four", "b")]


@pytest.mark.parametrize("header", ["Title\n", "My backlog\n\ntitle\n", ""])
def test_one_column_keeps_its_commas(header):
    titles = ["War, and peace", "Count", "Printed books 1450-1600", "Cells; genes", "Total war"]
    catalogue = read("a.csv", header + "\n".join(titles), need_labels=False)
    assert [record.text for record in catalogue.records] == titles


def test_lines_of_prose_are_not_split():
    titles = ["War, peace", "Love, hate", "Cats, dogs"]
    assert [r.text for r in read("a.csv", "\n".join(titles), need_labels=False).records] == titles


def test_a_class_that_is_also_a_column_name_makes_no_header():
    rows = [("Minutes of May", "Work"), ("Tax bill", "Home"), ("Rota", "Work"), ("Lease", "Home")]
    assert pairs(read("a.csv", written(rows))) == rows


@pytest.mark.parametrize("second", ["Class,Title\nb,Two", "Title,Author,Class\nTwo,X,b"])
def test_a_second_table_with_other_columns_is_refused(second):
    with pytest.raises(ShelverError, match=r"second table .* after record 1\."):
        read("a.csv", f"Title,Class\nOne,a\n\n{second}\n")


def test_endless_stray_quotes_and_columns_are_refused():
    with pytest.raises(ShelverError, match="too many quotation marks"):
        read("a.csv", "title,class\n" + 'x","y\n' * 5_000)
    with pytest.raises(ShelverError, match="16,384 columns"):
        read("a.csv", "a," * 20_000)


def test_spellings_of_a_class_are_one():
    data = "title,class\na,physics \nb,Physics\nc,PHYSICS\nd,Physics\ne,Physics.\nf,#N/A\n"
    assert [record.label for record in read("a.csv", data).records] == ["Physics"] * 5 + [None]


@pytest.mark.parametrize(
    ("header", "text", "label"),
    [
        ("title,subject", ("title",), "subject"),
        ("label,text,subject", ("subject", "text"), "label"),
        ("Title Secondary,Title Primary,Keywords", ("Title Primary",), "Keywords"),
        ("Signatur,Haupttitel,Systematik", ("Haupttitel",), "Systematik"),
        ("subject,label", ("subject",), "label"),
        ("Abstract,CLASS,Title,Subject", ("Title", "Subject", "Abstract"), "CLASS"),
        ("id,Titel,Kategorie", ("Titel",), "Kategorie"),
        ("Title,Subject 2,Subject 1", ("Title",), "Subject 1"),
        ("Title,Book title,Call No.", ("Title",), "Call No."),
        ("comments,tags,title,title_sort", ("title", "comments"), "tags"),
    ],
)
def test_ordinary_names_are_picked(header, text, label):
    layout = read("a.csv", f"{header}\n{'word,' * header.count(',')}word\n").layout
    assert (layout.text, layout.label) == (text, label)


@pytest.mark.parametrize(
    ("header", "layout", "cause"),
    [
        ("title,author,year", {}, "No class column"),
        ("title,class,category", {}, "could be any of"),
        ("title,class,year", {"label": "shelf"}, "no column “shelf”"),
        ("title,class,year", {"text": ("CLASS",), "label": "class"}, "both the text and the class"),
    ],
)
def test_a_doubt_lists_the_columns(header, layout, cause):
    with pytest.raises(LayoutNeeded, match=cause) as raised:
        read("a.csv", f"{header}\nx,y,z\n", **layout)
    assert all(f"“{name}”" in str(raised.value) for name in header.split(","))


def test_unknown_names():
    data = written([("Werk", "Regal"), *BOOKS])
    assert pairs(read("a.csv", data, label="REGAL")) == BOOKS
    assert len(read("a.csv", data, need_labels=False).records) == 4


def test_numbers_are_names_unless_a_scheme_is_given():
    data = "title,ddc\na,823.914\nb,4.6\nc,004.6\nd,512\ne,530\nf,92\n"
    plain = read("a.csv", data)
    assert (plain.records[0].label, plain.proposed_scheme) == ("823.914", "dewey")
    records = read("a.csv", data, scheme="dewey", depth=2).records
    assert [record.label for record in records] == ["820", None, "000", "510", "530", None]
    assert records[0].call_number == "823.914"
    assert "004.6" in records[1].unclassed and "biography" in records[5].unclassed


def test_the_scheme_settles_between_class_columns():
    data = "Title,LC Classification,Dewey Decimal\nRayuela,PQ7797 .C7,863\n"
    assert read("a.csv", data, scheme="lcc").records[0].label == "PQ7797"
    assert read("a.csv", data, scheme="dewey").records[0].label == "863"


def test_lc_letters_alone_are_a_class_only_where_that_is_usual():
    letters = read("a.csv", "title,lcc\na,PR\nb,QA\nc,QA76\n", scheme="lcc")
    numbers = read("a.csv", "title,lcc\na,PR\nb,QA7\nc,QA76\n", scheme="lcc")
    assert (letters.records[0].label, numbers.records[0].label) == ("PR", None)


def test_the_first_of_several_classes_is_used_and_said():
    catalogue = read("a.csv", 'Title,Bookshelves\na,"to-read, sf, space"\nb,poetry\n')
    assert [record.label for record in catalogue.records] == ["sf", "poetry"]
    assert "Several classes are given in 1 record" in catalogue.notes[0]
    data = "title,class\na,Art\nb,Law\nc,Law; Art\nd,Art; general\n"
    assert [r.label for r in read("a.csv", data).records] == ["Art", "Law", "Law", "Art; general"]


def test_a_backlog_is_read_as_the_examples_were():
    examples = Layout(("subject", "text"), "label", "plain")
    backlog = read("a.csv", "Text,Subject\nbody,head\n", False, examples)
    assert pairs(backlog) == [("head\nbody", None)]
    examples = Layout(("Title", "Abstract"), "class", "dewey", 2)
    backlog = read("a.csv", "title,class\nx,512\n", False, examples)
    assert pairs(backlog) == [("x", "510")]
    assert missing_text_fields(examples, backlog) == ("Abstract",)
    for data, missing in (("titel,summary\nx,y\n", ()), ("title,abstract\nx,\n", ("Abstract",))):
        assert missing_text_fields(examples, read("a.csv", data, False, examples)) == missing


def test_workbook_cells_and_sheets():
    books = [("Stock list",), (), ("Title", "Dewey"), (1984, 823.912), ("Nets", 4.6), ("Sets", 511)]
    data = xlsx((2, 1), Readme=[("Made in May",)], Books=books, More=[HEADER, ("Other", "100")])
    catalogue = read("a.xlsx", data, scheme="dewey")
    assert pairs(catalogue) == [("1984", "823"), ("Nets", "004"), ("Sets", "511")]
    assert "“Books” is read, not “Readme”, “More”" in catalogue.notes[0]
    assert pairs(read("a.xlsx", data, sheet="more")) == [("Other", "100")]
    with pytest.raises(ShelverError, match="The sheets are “Readme”, “Books”, “More”"):
        read("a.xlsx", data, sheet="Less")


@pytest.mark.parametrize(("top", "left"), [(0, 0), (3, 2)])
def test_a_merged_class_belongs_to_each_row(top, left):
    output = io.BytesIO()
    with xlsxwriter.Workbook(output) as book:
        sheet = book.add_worksheet()
        sheet.write_column(top, left, ["Title", "One", "Two", "Three"])
        sheet.write(top, left + 1, "Class")
        sheet.merge_range(top + 1, left + 1, top + 2, left + 1, "Art")
    assert pairs(read("a.xlsx", output.getvalue())) == [
        ("One", "Art"),
        ("Two", "Art"),
        ("Three", None),
    ]


def test_a_table_under_the_wrong_extension():
    assert pairs(read("a.csv", xlsx(Books=[HEADER, *BOOKS]))) == BOOKS
    assert pairs(read("a.xls", written([HEADER, *BOOKS], "\t"))) == BOOKS


@pytest.mark.parametrize("header", ["Caption,Number\n", ""])
def test_captions(header):
    file = file_of(
        "a.csv", header + "Sums,510\nLetters for numbers,512\nMatrices,512.5\nMachines,4\n"
    )
    assert read_captions(file, DEWEY, 3, Progress()) == {
        "510": "Sums",
        "512": "Letters for numbers",
        "004": "Machines",
    }
    assert read_captions(file, DEWEY, 2, Progress()) == {"510": "Sums"}
    with pytest.raises(ShelverError, match="no captions for LC"):
        read_captions(file, LCC, 3, Progress())


def test_captions_of_plain_classes():
    file = file_of("a.csv", "class,description\nTax,Returns, bills\nCar,Repairs\n")
    assert read_captions(file, PLAIN, 3, Progress()) == {
        "Tax": "Returns, bills",
        "Car": "Repairs",
    }


@pytest.mark.parametrize(
    "rows",
    [
        '"Heroes,823\nAlgebra,512.5\nThe single 12",780',
        '"Heroes,Art\nAlgebra,Art\nThe single 12",Art',
        '"Heroes,823 POE\nAlgebra,\n\nThe single 12",781.6 JON',
        'Heroes,"\nAlgebra,512\nVillains,"',
    ],
)
def test_two_stray_quotes_swallow_no_row(rows):
    records = read("a.csv", f"title,class\nFirst,Art\n{rows}\nLast,510\n").records
    assert [record.title for record in records[::2]] == ["First", "Algebra", "Last"]
    assert "quotation mark on line 3" in records[1].problem


def test_a_quoted_line_break_between_commas_is_one_row():
    catalogue = read("a.csv", 'title,class\n"War, peace\nand more",823\nLast,510\n')
    assert pairs(catalogue) == [("War, peace\nand more", "823"), ("Last", "510")]


def test_a_comma_that_shifts_a_number_into_the_class_is_reported():
    data = "Title,Pages,Dewey\nSets,300,512\nAtoms,200,530\nEats, shoots and leaves,209,\n"
    assert "needs quotation marks" in read("a.csv", data).records[2].problem


def test_zeros_that_a_spreadsheet_dropped_are_restored():
    numbers = ("4.6", "20", "92", "512.5", "530", "823.9")
    data = "title,ddc\n" + "".join(f"Book,{number}\n" for number in numbers)
    catalogue = read("a.csv", data, scheme="dewey")
    assert [one.label for one in catalogue.records] == ["004", "020", None, "512", "530", "823"]
    assert catalogue.records[0].call_number == "004.6"
    assert "in 2 records, so 4.6 is read as 004.6" in catalogue.notes[0]


def test_subtotals_and_the_total_of_a_plain_list_are_no_records():
    catalogue = read("a.csv", "title,ddc\nSets,512\nSubtotal,104\nAtoms,530\nCells,570\n")
    assert len(catalogue.records) == 3 and catalogue.notes == ("Skipped 1 subtotal.",)
    assert len(read("a.csv", "title\nSets\nCount 13\nTotal: 2\n", False).records) == 2


@pytest.mark.parametrize(
    ("header", "text"),
    [
        ("Name,Description,Call #", ("Description", "Name")),
        ("Book Name,Author Name,Dewey", ("Book Name", "Author Name")),
        ("Title of work,Remarks,Dewey", ("Title of work",)),
        ("Book,Series title,Dewey", ("Book", "Series title")),
        ("Entry,Publisher Name,Dewey", ("Entry",)),
    ],
)
def test_the_title_is_found_under_other_names(header, text):
    assert read("a.csv", f"{header}\nSets,The very long second cell,512\n").layout.text == text


def test_fiction_does_not_hide_the_dewey_numbers():
    data = "title,call no\na,FIC ABC\nb,FIC ROW\nc,E SEU\nd,512 AXL\ne,598.2 SIB\n"
    assert read("a.csv", data).proposed_scheme == "dewey"


def test_dewey_numbers_with_a_decimal_comma():
    data = "Titel;Systematik\nSagen;398,2\nNetze;4,6\nMengen;511,3 MEN\nAtome;530\n"
    assert read("a.csv", data).proposed_scheme == "dewey"
    records = read("a.csv", data, scheme="dewey", depth=4).records
    assert [record.label for record in records] == ["398.2", "004.6", "511.3", "530"]


def test_a_reading_state_that_the_reader_named_is_no_class():
    data = 'Title,Bookshelves,Exclusive Shelf\na,"dnf, sf",dnf\nb,dnf,dnf\nc,art,read\n'
    assert [record.label for record in read("a.csv", data).records] == ["sf", None, "art"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_table_of_web_of_science(encoding):
    data = 'PT\tAU\tTI\tDE\tAB\tWC\nJ\tLee\t"Wet" clay\tmud\tIt slid.\tGeology, Applied; Soil\t\n'
    assert pairs(read("savedrecs.txt", data.encode(encoding))) == [
        ('"Wet" clay\nIt slid.', "Geology, Applied")
    ]


def test_a_key_to_the_classes_is_not_the_catalogue():
    key, books = [("Class", "Description"), ("530", "Physics")], [HEADER, *BOOKS]
    assert pairs(read("a.xlsx", xlsx(Key=key, Books=books))) == BOOKS


def test_a_web_page_named_as_a_workbook_is_called_so():
    with pytest.raises(ShelverError, match="is a web page"):
        read("a.xls", "<html><table><tr><td>Title</td></tr></table></html>")
