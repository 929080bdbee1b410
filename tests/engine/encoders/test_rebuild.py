"""The 8-bit network gives what its weights say."""

import numpy as np
import pytest

from shelver_engine.encoders import rebuild
from shelver_engine.encoders.network import onnxruntime
from shelver_engine.encoders.table import CONFIG_FILE, WEIGHTS_FILE
from shelver_engine.progress import Progress
from tests.engine.encoders.tiny import WORDS, TinyNetwork


def cosines(network, ids, folder):
    """For each token, between its rebuilt and its exact state."""
    network.write(folder)
    model = rebuild.rebuild(folder / CONFIG_FILE, folder / WEIGHTS_FILE, Progress())
    ((rebuilt,),) = onnxruntime.InferenceSession(model).run(None, {"input_ids": ids[None]})
    exact = network.states(ids)
    lengths = np.linalg.norm(rebuilt, axis=1) * np.linalg.norm(exact, axis=1)
    return (rebuilt * exact).sum(axis=1) / lengths


@pytest.mark.parametrize("length", [2, 17, 128])
@pytest.mark.parametrize("family", ["bert", "mpnet"])
def test_each_token_gets_its_exact_state_but_for_rounding(tmp_path, monkeypatch, family, length):
    monkeypatch.setattr(rebuild, "_ROWS_AT_ONCE", 10)
    ids = np.random.default_rng(1).integers(len(WORDS), size=length)
    assert cosines(TinyNetwork(family), ids, tmp_path).min() > 0.995


def test_a_token_with_huge_values_does_not_blur_the_others(tmp_path):
    network = TinyNetwork("mpnet")
    marker = network.weights["embeddings.word_embeddings.weight"][1]
    marker[:] = 100 * np.sign(marker)
    # One unit fires for that token alone, and leads nowhere.
    wide, narrow = network.parts(0)[5:7]
    network.weights[f"{wide}.weight"][0] = 100 * np.sign(marker)
    network.weights[f"{wide}.bias"][0] = -1_200
    network.weights[f"{narrow}.weight"][:, 0] = 0
    assert np.median(cosines(network, np.arange(1, len(WORDS)), tmp_path)) > 0.995
