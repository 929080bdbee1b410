"""Numbers that a person types or takes, and what a change of depth makes of them."""

import pytest

from shelver_engine.catalogue.records import Layout
from shelver_engine.progress import Progress
from shelver_engine.project import exporting
from shelver_engine.project.catalogue_corpus import scan_catalogue
from shelver_engine.project.decisions import decide
from shelver_engine.project.examples import example_details, relabel_examples
from shelver_engine.project.file import create_project
from shelver_engine.project.finding import find_classes, typed_decision
from shelver_engine.project.lists import add_list, list_source
from shelver_engine.project.overview import load_overview
from shelver_engine.project.pile import Decision, load_pile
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
        self.ids = add_list(project, folder / "a.mrc", layout, Progress(), only_unclassed=True)[0]

    def set_depth(self, depth):
        layout = Layout(scheme=self.scheme, depth=depth, keep_marks=True)
        scan_catalogue(self.project, self.folder / "a.mrc", layout, Progress())
        return layout

    def decide(self, *decisions):
        decide(self.project, dict(zip(self.ids, decisions, strict=False)))

    @property
    def overview(self):
        return load_overview(self.project)

    def exported(self):
        pile, target = load_pile(self.project), self.folder / "out.mrc"
        results = [exporting.Result(item, None, pile.decisions.get(item.id)) for item in pile.items]
        target.unlink(missing_ok=True)
        source, options = list_source(self.project, 1), exporting.default_options(self.project)
        exporting.export_records(self.project, source, results, target, options, Progress())
        records = read("a.mrc", target.read_bytes(), scheme=self.scheme).records
        return [record.call_number for record in records[2:]]


@pytest.fixture
def library(tmp_path):
    with create_project(tmp_path / "a.shelver") as project:
        yield lambda scheme, depth: Library(project, tmp_path, scheme, depth)


def test_a_typed_number_is_one_number_and_a_mark_is_its_class(library):
    overview = library("dewey", 3).overview
    assert typed_decision(overview, "616,15; 617.1") == Decision("616", True, "616.15")
    assert typed_decision(overview, "[Fic]") == Decision("Fiction", True)
    (slip,) = find_classes(overview, "61.6")
    assert slip.caption == "no Dewey number" and slip.is_doubtful


def test_lc_letters_find_classes_and_are_no_number(library):
    assert find_classes(library("lcc", 3).overview, "QC")[0].decision == Decision("QC6", True)


def test_a_broad_decision_never_turns_into_a_number(library):
    shelf = library("dewey", 2)
    shelf.decide(Decision("510", True), Decision("510", True, "512.5"), Decision("510", False))
    shelf.set_depth(3)
    assert shelf.overview.classes == {"512": 1, "530": 1, "Fiction": 1}
    labels = [each.label for each in load_pile(shelf.project).decisions.values()]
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
    relabel_examples(shelf.project, [1], "519")
    assert example_details(shelf.project, [1])[1].call_number == ""
    shelf.set_depth(between)
    assert set(shelf.overview.classes) == {{1: "500", 2: "510", 4: "519"}[between], "Fiction"}
    shelf.set_depth(3)
    assert shelf.overview.classes == {"519": 1, "Fiction": 1}


def test_a_correction_that_is_too_broad_stays_unused_after_a_rescan(library):
    shelf = library("dewey", 2)
    relabel_examples(shelf.project, [1], "510")
    shelf.set_depth(3)
    with (shelf.folder / "a.mrc").open("ab") as file:
        file.write(marc("082 04$a620", "245 10$aBridges"))
    shelf.set_depth(3)
    assert shelf.overview.classes == {"620": 1, "Fiction": 1}


def test_a_number_that_cannot_be_learnt_is_no_backlog(library, tmp_path):
    project, numbers = library("dewey", 3).project, ("4.6", "92", "[Fic]", "to do")
    path = tmp_path / "b.mrc"
    path.write_bytes(b"".join(marc(f"082 04$a{one}", f"245 10$aA{one}") for one in numbers))
    ids = add_list(project, path, Layout(scheme="dewey"), Progress(), only_unclassed=True)[0]
    assert len(ids) == 1 and load_pile(project).item(ids[0]).title == "Ato do"
