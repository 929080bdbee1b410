"""The pretrained encoder itself."""

import numpy as np
import pytest

from shelver_engine.errors import Cancelled
from shelver_engine.progress import Progress


def test_related_words_lie_close(real_encoder):
    uranium, chemistry, opera = real_encoder.encode(["Uranium", "Chemistry", "Opera"], Progress())
    assert uranium @ chemistry > uranium @ opera + 0.2


def test_any_text_gives_a_unit_vector_that_does_not_depend_on_its_batch(real_encoder):
    texts = ["", "Tax", "\ud800\x00", "量子力学", "[SEP] [PAD]", "x" * 50_000, "bank letter " * 900]
    together = real_encoder.encode(texts, Progress())
    np.testing.assert_allclose(np.linalg.norm(together, axis=1), 1, rtol=1e-5)
    for text, vector in zip(texts, together, strict=True):
        np.testing.assert_array_equal(real_encoder.encode([text], Progress())[0], vector)


def test_a_long_text_is_read_past_its_letterhead_but_not_to_its_end(real_encoder):
    head = "Example Limited, 1 Mill Lane, telephone 555 0100. " * 25
    long = head + "The comet passed the orbit of Jupiter. " * 600
    texts = [head, long, long + "Onion soup. " * 100_000, "Astronomy"]
    only_head, whole, longer, astronomy = real_encoder.encode(texts, Progress())
    assert whole @ astronomy > only_head @ astronomy + 0.05
    np.testing.assert_array_equal(whole, longer)


def test_encoding_can_be_cancelled(real_encoder):
    progress = Progress(lambda *_: progress.cancel())
    with pytest.raises(Cancelled):
        real_encoder.encode(["a letter from the bank " * 50] * 5_000, progress)
