import numpy as np
import pytest
from scipy import sparse

from shelver_engine.errors import Cancelled, ShelverError
from shelver_engine.methods import ridge
from shelver_engine.methods.blend import huge_ridge
from shelver_engine.methods.folds import held_out_folds
from shelver_engine.methods.ridge import Targets, fit_ridge
from shelver_engine.progress import Progress

LABELS = np.arange(120) % 5
GROUPS = np.minimum(np.arange(120), 100 + np.arange(120) % 7)
FOLDS = held_out_folds(LABELS, GROUPS, 3)
WANTED = np.eye(5)[LABELS] - 0.2


def features_of(width):
    chance = np.random.default_rng(0)
    present = chance.random((120, width)) < np.linspace(0.05, 0.6, width)
    return (chance.normal(size=present.shape) * present / width**0.5).astype(np.float32)


def solved_without(features, rows):
    rest, wanted = np.delete(features, rows, axis=0), np.delete(WANTED, rows, axis=0)
    return np.linalg.solve(rest.T @ rest + 0.5 * np.eye(rest.shape[1]), rest.T @ wanted)


def fitted(features, progress):
    targets = Targets.indicators(LABELS, 5)
    return fit_ridge(sparse.csr_array(features), targets, 0.5, progress, GROUPS, FOLDS)


def test_a_small_corpus_leaves_out_one_group_at_a_time():
    features = features_of(40)
    fit = fitted(features, Progress())
    expected = [
        features[row] @ solved_without(features, np.flatnonzero(GROUPS[row] == GROUPS))
        for row in np.concatenate(FOLDS)
    ]
    np.testing.assert_allclose(fit.weights, solved_without(features, []), atol=1e-4)
    np.testing.assert_allclose(fit.held_out, expected, atol=1e-4)


@pytest.mark.parametrize("width", [40, 300])
def test_a_large_corpus_leaves_out_folds(monkeypatch, width):
    monkeypatch.setattr(ridge, "EXACT_UP_TO", 0)
    features = features_of(width)
    fit = fitted(features, Progress())
    expected = np.vstack([features[fold] @ solved_without(features, fold) for fold in FOLDS])
    np.testing.assert_allclose(fit.weights, solved_without(features, []), atol=0.02)
    np.testing.assert_allclose(fit.held_out, expected, atol=0.01)


def test_a_huge_corpus_gets_the_same_projection_from_its_features_products(monkeypatch):
    monkeypatch.setattr(huge_ridge, "_STRIPE", 3)
    features, shares = features_of(40), np.full(5, 0.2, np.float32)
    fit = huge_ridge.fit_huge_ridge(
        sparse.csr_array(features), LABELS, shares, 0.5, FOLDS, Progress()
    )
    expected = np.vstack([features[fold] @ solved_without(features, fold) for fold in FOLDS])
    np.testing.assert_allclose(fit.weights, solved_without(features, []), atol=1e-4)
    np.testing.assert_allclose(fit.held_out, expected, atol=1e-4)


def test_the_workers_stop_when_cancelled(monkeypatch):
    monkeypatch.setattr(ridge, "EXACT_UP_TO", 0)
    progress = Progress(lambda *_: progress.cancel())
    with pytest.raises(Cancelled):
        fitted(features_of(40), progress)


def test_too_many_weights_are_refused():
    features = sparse.csr_array((120, 1_000_000), dtype=np.float32)
    with pytest.raises(ShelverError, match="5,000 classes"):
        fit_ridge(features, Targets.indicators(LABELS, 5_000), 1, Progress())
