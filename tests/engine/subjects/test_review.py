import pytest

from shelver_engine import GivenHeading, Project, Selection
from tests.engine.catalogue.samples import marc, read
from tests.engine.subjects.books import SKOS
from tests.engine.subjects.test_commands import fields


@pytest.fixture
def listed(blank, library, backlog):
    blank.sources.add(library)
    blank.items.add_catalogue(backlog)
    blank.train()
    return blank


def sheet(project, row):
    return project.subjects.sheet(project.subjects.suggester(), project.items.pile().items[row])


def choose(project, row, *typed):
    suggester, own = project.subjects.suggester(), sheet(project, row)
    chosen = [GivenHeading(suggester.find(each, own)[0].heading) for each in typed]
    return project.subjects.decide(own.item_id, chosen)


def export(project, target):
    review = project.review.arrange(pile := project.items.pile(), None)
    project.export.write(project.export.records(review, next(iter(pile.lists))), target)
    return target


def test_the_sheet_ticks_the_likely_ones_and_says_why(listed):
    birds, cooking = sheet(listed, 0), sheet(listed, 1)
    assert {each.heading.text for each in birds.ticked} == {"Birds", "Wales"}
    assert (
        all("warblers" in title for title in birds.suggested[0].similar[:1])
        and birds.suggested[0].similar
    )
    assert [each.text for each in cooking.existing] == ["Cooking, French -- History"]
    assert cooking.ticked == ()


def test_finding_by_any_word_and_known_subdivisions(listed):
    suggester, own = listed.subjects.suggester(), sheet(listed, 0)

    def found(typed):
        return [(each.heading.text, each.remark) for each in suggester.find(typed, own)]

    assert found("frénch cook")[0] == ("Cooking, French", "")
    assert found("birds") == [("Birds", "")]
    assert found("birds -- ") == [("Birds -- Identification", "")]
    assert found("Wales--id") == [("Wales -- Identification", "used with other headings")]
    assert found("Kites") == [("Kites", "a new heading")]
    (new,) = suggester.find("Kites--Identification", own)
    assert new.heading.subdivisions == suggester.find("birds--", own)[0].heading.subdivisions


def test_chosen_headings_find_the_class_and_undo_takes_all_back(listed):
    def first_class():
        item = listed.items.pile().items[3]
        suggestion = listed.learning.suggest(listed.learning.saved(), [item]).suggestion(0)
        return [each.label for each in suggestion.ranking[:1]]

    assert first_class() == []
    change = choose(listed, 3, "Cooking")
    assert (first_class(), listed.subjects.state.records) == (["641"], 97)
    change.undo()
    assert (first_class(), listed.subjects.state.records, sheet(listed, 3).chosen) == ([], 96, None)


def test_a_decision_counts_at_once_and_stays_when_the_item_goes(listed):
    choose(listed, 3, "Kites")
    listed.items.remove([sheet(listed, 3).item_id])
    listed.items.add_titles(["Zephyrine again"])
    first = sheet(listed, 3).suggested[0]
    assert (first.heading.text, first.similar) == ("Kites", ("Zephyrine",))


def test_chosen_headings_are_exported_as_a_persons_and_learnt(listed, tmp_path):
    choose(listed, 0, "Birds--Id")
    choose(listed, 1, "Cooking")
    out = export(listed, tmp_path / "out.mrc")
    assert fields(out, "650")[:3] == [
        ["650  \\0$81\\p$aBirds$vIdentification."],
        [
            "650  \\0$aCooking, French$xHistory.",
            "650  \\0$81\\p$aCooking, French.$0http://example.org/cooking",
        ],
        [],
    ]
    assert fields(out, "883")[0][0].startswith("883  1\\$81\\p$aShelver")
    for path in (out, export(listed, tmp_path / "out.xlsx")):
        record = read(path.name, path.read_bytes(), need_labels=False).records[0]
        assert [each.text for each in record.headings] == ["Birds -- Identification"]


def test_a_vocabularys_topic_goes_to_650_with_its_address(blank, backlog, write, tmp_path):
    blank.subjects.use_vocabulary(write("a.ttl", SKOS.replace("example.org", "zbw.eu/stw")))
    blank.items.add_catalogue(backlog)
    suggester = blank.subjects.suggester()
    found = suggester.find("fowl", sheet(blank, 0))
    assert [(each.heading.text, each.remark) for each in found] == [("Birds", "for Wild fowl")]
    choose(blank, 0, "fowl")
    assert fields(export(blank, tmp_path / "out.mrc"), "650")[0] == [
        "650  \\7$81\\p$aBirds$2stw$0http://zbw.eu/stw/birds"
    ]


def test_chosen_headings_outlast_a_change_of_the_file(listed, backlog):
    choose(listed, 3, "Birds")
    backlog.write_bytes(marc("001 z", "245 10$aAnother") + backlog.read_bytes())
    listed.items.follow_all()
    assert listed.items.pile().items[3].text == "Zephyrine\nBirds"
    assert [each.heading.text for each in sheet(listed, 3).chosen] == ["Birds"]


def test_what_is_removed_or_switched_off_teaches_no_subjects(blank, library):
    corpus = blank.sources.add(library).corpora[0].corpus
    blank.train()
    blank.examples.remove([each.id for each in blank.examples.find(Selection(label="973"))])
    library.write_bytes(library.read_bytes() + marc("245 10$aMore", "650  0$aBirds."))
    blank.sources.rescan()
    assert blank.subjects.state.records == 65
    blank.sources.enable(corpus.id, False)
    assert blank.subjects.suggester() is None
    blank.close()
    assert b"Gettysburg" not in blank.path.read_bytes()


def test_a_reopened_project_answers_alike_without_learning_again(listed, monkeypatch):
    before = sheet(listed, 0)
    listed.close()
    monkeypatch.delattr("shelver_engine.methods.subjects.model.SubjectModel.trained")
    with Project.open(listed.path) as reopened:
        reopened.train()
        assert sheet(reopened, 0) == before
