import csv
from collections import Counter

import pytest

from shelver_engine.errors import ShelverError
from shelver_engine.samples import SAMPLES, unpack_sample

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
    assert [len(list(folder.iterdir())) for folder in examples.iterdir()] == [10] * 6
    assert len(list(pile.iterdir())) == 14
    assert not pile.is_relative_to(examples)
    assert len({path.read_bytes() for path in tmp_path.rglob("*.txt")}) == 74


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
