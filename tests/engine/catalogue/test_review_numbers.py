"""Numbers that a person types or takes, and what a change of depth makes of them."""

import pytest

from shelver_engine import Choice, Decision, Project, Records, Result, find_classes, typed_choice
from shelver_engine.catalogue.records import Layout
from shelver_engine.progress import Progress
from shelver_engine.project.review.decisions import decide
from tests.engine.catalogue.samples import marc, read

CLASSED = {"dewey": ("082", "530.1", "[Fic]"), "lcc": ("050", "QC6", "PR6003")}


class Library:
    """A project with two classed records, and three on its list."""

    def __init__(self, project, folder, scheme, depth):
        self.project, self.folder, self.scheme = project, folder, scheme
        tag, *numbers = CLASSED[scheme]
        records = [marc(f"{tag} 04$a{number}", "245 10$aOld") for number in numbers]
        records += [marc(f"245 10$aNew {number}") for number in range(3)]
        (folder / "a.mrc").write_bytes(b"".join(records))
        layout = self.set_depth(depth)
        self.ids = project.items.add_catalogue(
            folder / "a.mrc", layout, Progress(), only_unclassed=True
        )[0]

    def set_depth(self, depth):
        layout = Layout(scheme=self.scheme, depth=depth, keep_marks=True)
        self.project.sources.read(self.folder / "a.mrc", layout)
        return layout

    def decide(self, *decisions):
        decide(self.project._store, dict(zip(self.ids, decisions, strict=False)))

    @property
    def overview(self):
        return self.project.overview()

    def exported(self):
        pile, target = self.project.items.pile(), self.folder / "out.mrc"
        results = [Result(item, None, pile.decisions.get(item.id)) for item in pile.items]
        target.unlink(missing_ok=True)
        self.project.export.write(Records(*self.project._store.lists.source(1), results), target)
        records = read("a.mrc", target.read_bytes(), scheme=self.scheme).records
        return [record.call_number for record in records[2:]]


@pytest.fixture
def library(tmp_path):
    with Project.open(tmp_path / "a.shelver", create=True) as project:
        yield lambda scheme, depth: Library(project, tmp_path, scheme, depth)


def test_a_typed_number_is_one_number_and_a_mark_is_its_class(library):
    overview = library("dewey", 3).overview
    assert typed_choice(overview, "616,15; 617.1") == Choice("616", "616.15", "Diseases", True)
    assert typed_choice(overview, "[Fic]") == Choice("Fiction", "", "Novels and stories")
    (slip,) = find_classes(overview, "61.6")
    assert slip.caption == "no Dewey number" and slip.is_doubtful


def test_lc_letters_find_classes_and_are_no_number(library):
    assert find_classes(library("lcc", 3).overview, "QC")[0].label == "QC6"


def test_words_find_a_topic_that_the_library_has_no_book_on(library):
    overview = library("dewey", 3).overview
    assert find_classes(overview, "penguins")[0] == Choice("598", "598.47", "Penguins", True)
    assert find_classes(overview, "fic")[0].label == "Fiction"


def test_words_find_the_library_s_own_number_before_its_range(library):
    found = find_classes(library("lcc", 3).overview, "Virginia Woolf")
    assert [choice.label for choice in found[:2]] == ["PR6003", "PR6000-6049"]


def test_a_user_s_captions_replace_the_descriptions(library, tmp_path):
    shelf = library("dewey", 3)

    def titles():
        return list(map(shelf.overview.titled, shelf.overview.tree.nodes.values()))

    assert titles()[:2] == ["5-- Science and mathematics", "53- Physics"]
    (tmp_path / "own.csv").write_text("Number,Caption\n53-,Physik\n530,Allgemeines\n")
    shelf.project.classes.load_captions(tmp_path / "own.csv")
    assert titles()[1:] == ["53- Physik", "530 Allgemeines", "Fiction"]


def test_a_broad_decision_never_turns_into_a_number(library):
    shelf = library("dewey", 2)
    shelf.decide(Decision("510", True), Decision("510", True, "512.5"), Decision("510", False))
    shelf.set_depth(3)
    assert shelf.overview.classes == {"512": 1, "530": 1, "Fiction": 1}
    labels = [each.label for each in shelf.project.items.pile().decisions.values()]
    assert labels == ["51-", "512"]
    assert shelf.exported() == ["", "512.5", ""]
    shelf.set_depth(2)
    assert shelf.overview.classes == {"510": 2, "530": 1, "Fiction": 1}
    assert shelf.exported() == ["", "512.5", ""]


@pytest.mark.parametrize(("scheme", "label", "top"), [("dewey", "616", "600"), ("lcc", "RC9", "R")])
def test_a_lower_depth_loses_no_digit_of_a_decision(library, scheme, label, top):
    shelf = library(scheme, 3)
    shelf.decide(Decision(label, True))
    before = shelf.overview.classes
    shelf.set_depth(1)
    assert shelf.overview.classes[top] == 1 and shelf.exported()[0] == label
    shelf.set_depth(3)
    assert shelf.overview.classes == before


@pytest.mark.parametrize("between", [1, 2, 4])
def test_a_corrected_example_keeps_its_class_at_any_depth(library, between):
    shelf = library("dewey", 3)
    shelf.project.examples.relabel([1], "519")
    assert shelf.project.examples.details([1])[1].call_number == ""
    shelf.set_depth(between)
    assert set(shelf.overview.classes) == {{1: "500", 2: "510", 4: "519"}[between], "Fiction"}
    shelf.set_depth(3)
    assert shelf.overview.classes == {"519": 1, "Fiction": 1}


def test_a_correction_that_is_too_broad_stays_unused_after_a_rescan(library):
    shelf = library("dewey", 2)
    shelf.project.examples.relabel([1], "510")
    shelf.set_depth(3)
    with (shelf.folder / "a.mrc").open("ab") as file:
        file.write(marc("082 04$a620", "245 10$aBridges"))
    shelf.set_depth(3)
    assert shelf.overview.classes == {"620": 1, "Fiction": 1}


def test_a_number_that_cannot_be_learnt_is_no_backlog(library, tmp_path):
    project, numbers = library("dewey", 3).project, ("4.6", "92", "[Fic]", "to do")
    path = tmp_path / "b.mrc"
    path.write_bytes(b"".join(marc(f"082 04$a{one}", f"245 10$aA{one}") for one in numbers))
    ids = project.items.add_catalogue(
        path, Layout(scheme="dewey"), Progress(), only_unclassed=True
    )[0]
    assert len(ids) == 1 and project.items.pile().item(ids[0]).title == "Ato do"
