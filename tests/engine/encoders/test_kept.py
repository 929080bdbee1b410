import numpy as np
import pytest

from shelver_engine.encoders.kept import KeptEncoder
from shelver_engine.errors import Cancelled
from shelver_engine.progress import Progress
from tests.engine.encoders.fakes import FakeEncoder, MemoryStore

TEXTS = [f"text {number % 2_300}" for number in range(2_500)]


def test_each_text_is_encoded_once_and_comes_back_the_same():
    inner, store = FakeEncoder(), MemoryStore()
    assert KeptEncoder(inner, store).missing(TEXTS) == 2_300
    fresh = KeptEncoder(inner, store).encode(TEXTS, Progress())
    kept = KeptEncoder(inner, store).encode(TEXTS[::-1], Progress())
    assert sorted(inner.asked) == sorted(set(TEXTS))
    assert KeptEncoder(inner, store).missing([*TEXTS, "new", "new"]) == 1
    np.testing.assert_array_equal(fresh, kept[::-1])
    np.testing.assert_allclose(fresh, inner.encode(TEXTS, Progress()), atol=1e-3)


def test_a_cancel_keeps_most_of_the_work():
    encoder = KeptEncoder(FakeEncoder(), MemoryStore())
    progress = Progress(lambda _, done, total: done == 1_000 and progress.cancel())
    with pytest.raises(Cancelled):
        encoder.encode(TEXTS, progress)
    assert 1_300 <= encoder.missing(TEXTS) < 1_600


def test_progress_counts_through_the_whole_batch():
    reports = []
    progress = Progress(lambda _, *counts: reports.append(counts))
    KeptEncoder(FakeEncoder(), MemoryStore()).encode(TEXTS, progress)
    assert reports == sorted(reports)
    assert reports[-1] == (2_499, 2_500)


def test_no_texts():
    assert KeptEncoder(FakeEncoder(), MemoryStore()).encode([], Progress()).shape == (0, 96)
