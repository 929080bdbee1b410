import csv
from collections import Counter

import pytest

from shelver_engine import Naming
from shelver_engine.errors import ShelverError
from shelver_engine.samples import SAMPLES, unpack_sample
from tests.papers import tree

BOOKS, PAPERS = SAMPLES


def rows_of(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))


def test_the_books_are_as_described(tmp_path):
    examples, pile = map(rows_of, unpack_sample(BOOKS, tmp_path))
    assert list(Counter(row["class"] for row in examples).values()) == [60] * 5
    assert len(pile) == 30
    assert len({row["title"] for row in examples + pile}) == 330


def test_the_papers_are_as_described(tmp_path):
    examples, pile = unpack_sample(PAPERS, tmp_path / "not" / "there")
    assert (len(tree(examples)), len(tree(pile))) == (96, 18)
    assert not pile.is_relative_to(examples)
    assert len({data for data, _ in tree(tmp_path).values()}) == 96 + 18 - 1


def test_the_papers_show_new_folders_habits_and_a_duplicate(blank, tmp_path):
    examples, pile = unpack_sample(PAPERS, tmp_path)
    blank.sources.add(examples)
    plan = blank.filing.plan(blank.classify(pile), naming=Naming(follows_habits=True))
    assert {
        "Money/Bank/2025/2025-01-31 Statement.pdf",
        "Home/Energy/Bills 2025/Energy 2025-02.pdf",
        "Work/Payslips/2025/01 January/Payslip January 2025.pdf",
    } < {step.target.relative_to(examples).as_posix() for step in plan.included}
    assert [step.request.source.name for step in plan.steps if step.duplicate_of] == ["bill.pdf"]


def test_a_second_copy_leaves_the_first_alone(tmp_path):
    _, first = unpack_sample(PAPERS, tmp_path)
    (first / "notes.txt").write_text("Mine")
    _, second = unpack_sample(PAPERS, tmp_path)
    assert (first / "notes.txt").read_text() == "Mine"
    assert "lighthouse" in (second / "notes.txt").read_text()


def test_a_place_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "taken").write_text("")
    with pytest.raises(ShelverError, match=r"could not be copied to .*taken"):
        unpack_sample(BOOKS, tmp_path / "taken")
