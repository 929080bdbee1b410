import os
import unicodedata
from dataclasses import replace

import pytest
from pathvalidate import is_valid_filename

from shelver_engine.documents.walk import walk
from shelver_engine.errors import ShelverError
from shelver_engine.filing import names
from shelver_engine.filing.names import ClassFolders
from shelver_engine.filing.plan import (
    Request,
    make_plan,
    renamed,
    with_included,
)
from shelver_engine.progress import Progress
from tests.engine.filing.desk import snapshot, texts, write
from tests.systems import needs_links


def final_names(plan):
    return [step.target.name for step in plan.steps]


def test_colliding_names_are_numbered_in_the_preview_and_all_survive(desk):
    write(desk.root / "Tax/scan.pdf", "old")
    sources = [desk.put("a/scan.pdf", "a"), desk.put("b/scan.pdf", "b"), desk.put("Scan.PDF", "c")]
    before = snapshot(desk.home)
    plan = desk.plan(sources)
    assert snapshot(desk.home) == before
    assert final_names(plan) == ["scan (2).pdf", "scan (3).pdf", "Scan (4).PDF"]
    desk.apply(plan)
    assert texts(desk.root / "Tax") == {
        "scan.pdf": "old",
        "scan (2).pdf": "a",
        "scan (3).pdf": "b",
        "Scan (4).PDF": "c",
    }


def test_a_file_keeps_its_own_name_before_numbers_are_handed_out(desk):
    sources = [desk.put("a/x.txt"), desk.put("b/x.txt"), desk.put("x (2).txt")]
    assert final_names(desk.plan(sources)) == ["x.txt", "x (3).txt", "x (2).txt"]


def test_both_normal_forms_are_one_name_and_one_class(desk):
    composed, decomposed = (unicodedata.normalize(form, "Förmlich") for form in ("NFC", "NFD"))
    write(desk.root / decomposed / f"{decomposed}.txt")
    (step,) = desk.plan([desk.put(f"{composed}.txt")], label=composed.upper()).steps
    assert step.target == desk.root / decomposed / f"{composed} (2).txt"


def test_a_name_at_the_length_limit_is_cut_to_make_room_for_its_number(desk):
    name = "書" * 83 + "ab.pdf"
    write(desk.root / "Tax" / name)
    (move,) = desk.sort([desk.put(name)]).done
    assert move.target.name == "書" * 82 + " (2).pdf"
    assert desk.undo().done[0].restored.name == name


def test_many_files_of_one_name_are_numbered_in_linear_time(desk, monkeypatch):
    tried = []
    numbered = names.numbered
    monkeypatch.setattr(names, "numbered", lambda *a, **k: tried.append(a) or numbered(*a, **k))
    plan = desk.plan([desk.put(f"{number}/scan.pdf") for number in range(200)])
    assert len(set(final_names(plan))) == 200
    assert len(tried) <= 200


def test_awkward_classes_get_safe_distinct_folders_whatever_else_is_in_the_batch(desk):
    labels = ["823/.914", "823_.914", "CON", "con.txt", "..", ".", "a:b", "a?b", "a_b", "a.", "a"]
    labels += ["é" * 150, "é" * 151, "../out", "/etc", ".hidden", "x\0y", "C:\\x", ""]
    alone = [ClassFolders(desk.root).find(label) for label in labels]
    requests = [Request(0, desk.put(f"{n}.txt"), label) for n, label in enumerate(labels)]
    outcome = desk.apply(make_plan(requests, desk.root, False, Progress()))
    assert [move.target.parent for move in outcome.done] == alone
    assert [ClassFolders(desk.root).find(label) for label in labels] == alone
    assert len({folder.name.casefold() for folder in alone}) == len(labels)
    for folder in alone:
        assert folder.parent == desk.root
        assert is_valid_filename(folder.name, platform="universal")
        assert not folder.name.startswith(".")


def test_levels_nest_and_spellings_share_a_folder(desk):
    requests = [
        Request(1, desk.put("a.txt"), "Tax/2024", levels=("Tax", "2024")),
        Request(2, desk.put("b.txt"), "tax/..", levels=("tax", "..")),
    ]
    first, second = make_plan(requests, desk.root, False, Progress()).steps
    assert first.target == desk.root / "Tax/2024/a.txt"
    assert second.target.parent.parent == desk.root / "Tax"
    assert second.target.parent.name != ".."


def test_without_a_root_files_go_to_their_example_folders(desk):
    requests = [
        Request(1, desk.put("a.txt"), "Tax", write(desk.root / "Taxes/old.txt").parent),
        Request(2, desk.put("b.txt"), "New"),
        Request(3, desk.put("c.txt"), "Away", desk.home / "unplugged/Away"),
    ]
    good, homeless, away = make_plan(requests, None, False, Progress()).steps
    assert (good.target, good.included) == (desk.root / "Taxes/a.txt", True)
    assert "no example folder" in homeless.problem
    assert "cannot be found" in away.problem


def test_a_duplicate_is_pointed_out_and_only_filed_on_request(desk):
    filed = write(desk.root / "Tax/2020/old.txt", "same")
    plan = desk.plan([desk.put("new.txt", "same"), desk.put("other.txt", "SAME")])
    assert [(s.duplicate_of, s.included) for s in plan.steps] == [(filed, False), (None, True)]
    assert len(desk.apply(with_included(plan, [0], True)).done) == 2


def test_a_page_is_a_duplicate_only_with_the_same_pictures(desk):
    desk.sort([desk.put_page("a")], copy=True)
    assert desk.plan([desk.pile / "a.html"]).steps[0].duplicate_of
    desk.put("a_files/picture.png", "another picture")
    assert desk.plan([desk.pile / "a.html"]).steps[0].included


def test_a_file_in_its_place_is_left_alone(desk):
    plan = desk.plan([write(desk.root / "Tax/a.txt")])
    assert plan.steps[0].in_place
    assert desk.apply(with_included(plan, [0], True)).batch_id is None
    assert desk.journal.batches() == []


@needs_links
def test_what_cannot_be_filed_has_its_reason(desk):
    page, twice = desk.put_page("a"), desk.put("twice.txt")
    (desk.pile / "link.txt").symlink_to("twice.txt")
    inside = desk.pile / "a_files/picture.png"
    plan = desk.plan([inside, page, twice, twice, desk.pile / "gone.txt", desk.pile / "link.txt"])
    assert [step.included for step in plan.steps] == [False, True, True, False, False, False]
    assert "a.html" in plan.steps[0].problem
    assert "no longer there" in plan.steps[4].problem
    write(desk.root / "Health")
    assert "not a folder" in desk.plan([twice], label="Health").steps[0].problem
    with pytest.raises(ShelverError, match="not a folder"):
        make_plan([], twice, False, Progress())


def test_choices_outlast_planning_again(desk):
    plan = with_included(desk.plan([desk.put("a.txt"), desk.put("b.txt")]), [0], False)
    first, second = (step.request for step in plan.steps)
    second = replace(renamed(second, " Bill 1.2 "), label="Bank")
    (step,) = make_plan([first, second], desk.root, False, Progress()).included
    assert step.target == desk.root / "Bank/Bill 1.2.txt"


@pytest.mark.parametrize("name", ["", " ", "../x", "a/b", "a\\b", "CON", ".txt", "é" * 130])
def test_an_unusable_new_name_is_refused(desk, name):
    with pytest.raises(ShelverError):
        renamed(Request(1, desk.pile / "a.txt", "Tax"), name)


def test_relative_paths_are_journalled_whole(desk, monkeypatch):
    source = desk.put("a.txt")
    monkeypatch.chdir(desk.pile)
    desk.sort([source.relative_to(desk.pile)])
    os.chdir(desk.root)
    assert desk.undo().done[0].restored == source


def test_a_page_is_not_moved_away_with_pictures_that_another_needs(desk):
    pages = [desk.put_page("a"), desk.put("a.htm")]
    assert "a.htm" in desk.plan(pages[:1]).steps[0].problem
    assert len(desk.sort(pages, copy=True).done) == 2


@pytest.mark.parametrize("label", ["Music.app", "Thumbs.db"])
def test_a_class_folder_never_looks_like_a_package_or_litter(tmp_path, label):
    filed = write(ClassFolders(tmp_path).find(label) / "a.txt", "text")
    assert [found.path for found in walk([tmp_path], Progress()).documents] == [filed]
