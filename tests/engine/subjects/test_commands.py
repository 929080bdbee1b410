import csv
import json

import pymarc
import pytest

from tests.engine.catalogue.samples import marc, read
from tests.engine.subjects.books import KINDS, SKOS


def labels(line):
    return [each["label"] for each in line["subjects"]]


def fields(path, *tags):
    records = pymarc.MARCReader(path.read_bytes())
    return [[str(field)[1:] for field in record.get_fields(*tags)] for record in records]


def test_one_export_gives_classes_and_subjects(cli, project, library, backlog):
    assert "subjects from 96 records with headings" in cli("train", project, library).out
    birds, cooking, *_ = cli("classify", project, backlog, "--json").lines
    assert birds["ranking"][0]["label"] == "598"
    assert set(labels(birds)[:2]) == {"Birds", "Wales"}
    assert "War" not in labels(birds)  # It is of another vocabulary.
    assert cooking["subjects"][0]["uri"] == "http://example.org/cooking"
    assert json.loads(cli("evaluate", project, "--json").out)["subjects"]["ndcg"] > 0.9


def test_headings_go_out_only_on_request_as_they_were_learnt(cli, project, library, backlog):
    plain, headed, again = (backlog.with_stem(name) for name in ("plain", "headed", "again"))
    cli("train", project, library)
    cli("classify", project, backlog, "--output", plain)
    assert fields(plain, "600", "650", "651") == fields(backlog, "650")
    run = cli("classify", project, backlog, "--output", headed, "--write-subjects")
    assert "Added 3 subject headings." in run.err
    written = fields(headed, "600", "650", "651")
    assert [[field[:7] + field[field.index("$a") :] for field in each] for each in written] == [
        ["650  \\0$aBirds.", "651  \\0$aWales."],
        ["650  \\0$aCooking, French$xHistory."],
        ["600  10$aLincoln, Abraham,$d1809-1865."],
        [],
    ]
    link = written[2][0][7:12]
    assert any(note.startswith(f"883  0\\{link}$aShelver") for note in fields(headed, "883")[2])
    # They are guesses: neither learnt from, nor text, nor written twice.
    records = read("a.mrc", headed.read_bytes(), need_labels=False).records
    assert [len(record.headings) for record in records] == [0, 1, 0, 0]
    assert "Birds" not in records[0].text
    cli("classify", project, headed, "--output", again, "--write-subjects")
    assert fields(again, "600", "650", "651") == written


def test_headings_cross_to_unimarc(cli, project, library, write):
    record = write("uni.mrc", marc("200 1 $aStudies on warblers for beginners"))
    cli("train", project, library)
    cli("classify", project, record, "--output", out := record.with_stem("out"), "--write-subjects")
    assert fields(out, "606", "607") == [["606  \\\\$aBirds$2lcsh", "607  \\\\$aWales$2lcsh"]]
    assert read("a.mrc", out.read_bytes(), need_labels=False).records[0].headings == ()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.ris", "TY  - BOOK\nTI  - Studies on warblers for beginners\nKW  - wales\nER  - \n"),
        (
            "a.bib",
            "@book{a,\n  title = {Studies on warblers for beginners},\n  keywords = {wales}\n}\n",
        ),
        ("a.csv", "title,keywords\nStudies on warblers for beginners,wales\n"),
    ],
)
def test_guessed_keywords_are_written_once_and_not_learnt(cli, project, library, write, name, text):
    source = write(name, text)
    first, second = source.with_stem("first"), source.with_stem("second")
    cli("train", project, library)
    cli("classify", project, source, "--output", first, "--write-subjects")
    cli("classify", project, first, "--output", second, "--write-subjects")
    written = second.read_text()
    assert written.count("Birds") == first.read_text().count("Birds") > 0
    assert "Wales" not in written
    (record,) = read(name, written, need_labels=False).records
    assert [heading.text for heading in record.headings] == ["wales"]


def test_a_source_with_named_subjects_needs_no_class(cli, project, write):
    rows = [f"{kind} on {word},{tags}" for kind in KINDS for word, tags in CUES.items()]
    source = write("a.csv", "\n".join(["title,descriptors", *rows]))
    assert cli("train", project, source).code == 1
    assert cli("train", project, source, "--subjects", "descriptors").code == 0
    titles = write("b.csv", "title\nStudies on big quasars\n")
    (line,) = cli("classify", project, titles, "--json").lines
    assert (line["ranking"], set(labels(line)[:2])) == ([], {"Sky", "Physics"})
    assert "nDCG@5" in cli("evaluate", project).out
    cli("classify", project, titles, "--output", out := titles.with_stem("c"), "--write-subjects")
    assert "Shelver subjects, unreviewed" in next(csv.reader(out.read_text().splitlines()))


CUES = {"quasars": "Sky|Physics", "warblers": "Birds", "saucepans": "Food; Home"}


def test_a_vocabulary_alone_answers_in_the_items_language(cli, project, write):
    assert cli("train", project, "--vocabulary", write("a.ttl", SKOS)).code == 0
    titles = write(
        "a.csv", "title\nThe wild fowl of Wales\nWie man zu Hause ein gutes Brot backt\n"
    )
    english, german = cli("classify", project, titles, "--json").lines
    assert (labels(english)[0], labels(german)[0]) == ("Birds", "Brot")
    assert english["subjects"][0]["uri"] == "http://example.org/birds"
    english, _ = cli("classify", project, titles, "--json", "--language", "german").lines
    assert labels(english)[0] == "Vögel"
    assert "not in french" in cli("classify", project, titles, "--language", "french").err


def test_a_damaged_vocabulary_leaves_the_old_one(cli, project, write):
    cli("train", project, "--vocabulary", write("a.ttl", SKOS))
    run = cli("train", project, "--vocabulary", write("b.ttl", SKOS.replace('"Bread"', "Bread")))
    assert (run.code, "Line 5" in run.err) == (1, True)
    assert labels(cli("classify", project, write("a.txt", "Bread"), "--json").lines[0]) == ["Bread"]


def test_a_project_without_subjects_says_nothing_of_them(cli, project, folders, pile):
    run = cli("train", project, folders)
    assert "subject" not in (run.out + run.err).replace(str(project), "")
    assert not any("subjects" in line for line in cli("classify", project, pile, "--json").lines)
