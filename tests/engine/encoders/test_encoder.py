"""The contract of every encoder in the table."""

import numpy as np
import pytest

from shelver_engine.errors import Cancelled
from shelver_engine.progress import Progress


def test_it_is_the_same_on_every_computer(each_encoder):
    """Otherwise a project that is moved, or made by an earlier release, would lose its vectors."""
    assert each_encoder.fingerprint == each_encoder.kind.fingerprint


def test_it_reads_other_scripts_if_the_table_says_so(each_encoder):
    foreign = ["有机化学", "История музыки", "كرة القدم", "Ελληνική μαγειρική", "खगोल विज्ञान"]
    english = ["Organic chemistry", "History of music", "Football", "Greek cooking", "Astronomy"]
    cosines = each_encoder.encode(foreign, Progress()) @ each_encoder.encode(english, Progress()).T
    assert (cosines.diagonal().min() > 0.6) == each_encoder.kind.multilingual


def test_capitals_and_a_catalogues_punctuation_hardly_move_a_title(each_encoder):
    titles = ["Geschichte der Dampfmaschine", "GESCHICHTE DER DAMPFMASCHINE /"]
    written, shouted = each_encoder.encode(titles, Progress())
    assert written @ shouted > 0.9


def test_related_words_lie_close(each_encoder):
    uranium, chemistry, opera = each_encoder.encode(["Uranium", "Chemistry", "Opera"], Progress())
    assert uranium @ chemistry > uranium @ opera + 0.1


def test_any_text_gives_a_unit_vector_that_does_not_depend_on_its_batch(each_encoder):
    texts = ["", "Tax", "\ud800\x00", "量子力学", "[SEP] [PAD]", "x" * 50_000, "bank letter " * 900]
    together = each_encoder.encode(texts, Progress())
    np.testing.assert_allclose(np.linalg.norm(together, axis=1), 1, rtol=1e-5)
    for text, vector in zip(texts, together, strict=True):
        np.testing.assert_array_equal(each_encoder.encode([text], Progress())[0], vector)


def test_a_long_text_is_read_past_its_letterhead_but_not_to_its_end(each_encoder):
    head = "Example Limited, 1 Mill Lane, telephone 555 0100. " * 25
    long = head + "The comet passed the orbit of Jupiter. " * 600
    texts = [head, long, long + "Onion soup. " * 100_000, "Astronomy"]
    only_head, whole, longer, astronomy = each_encoder.encode(texts, Progress())
    assert whole @ astronomy > only_head @ astronomy + 0.05
    np.testing.assert_array_equal(whole, longer)


def test_encoding_can_be_cancelled(each_encoder):
    progress = Progress(lambda *_: progress.cancel())
    with pytest.raises(Cancelled):
        each_encoder.encode(["a letter from the bank " * 50] * 5_000, progress)
