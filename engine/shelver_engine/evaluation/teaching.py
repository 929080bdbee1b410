"""Orders a pile so that each answer teaches the most.

An answer helps with the items that resemble it. So the next item is the one that brings the most
doubtful items closer to an example than they were: a greedy solution to facility location.

Shapes: n items in the pile, m of them weighed, e examples.
"""

from collections.abc import Sequence

import numpy as np

from shelver_engine.analysis.language import propose_language
from shelver_engine.analysis.terms import read_terms
from shelver_engine.analysis.weighting import document_frequency, inverse_frequency, tf_idf
from shelver_engine.analysis.words import Analysis
from shelver_engine.arrays import Floats, Integers
from shelver_engine.methods.contract import Doubt
from shelver_engine.methods.ranking import Rankings
from shelver_engine.progress import Progress

# Samples of this size stand for a larger pile and for more examples, which bounds the cost.
_WEIGHED = 1_500
_EXAMPLES = 3_000
_PICKS = 200  # After so many answers the model, and so the order, has long changed.
_OPENING = 2_000  # Characters read of each text.
_LEAST_GAIN = 1e-4


def teaching_order(
    rankings: Rankings | None,
    vectors: Floats | None,
    example_vectors: Floats | None,
    texts: Sequence[str] = (),
    example_texts: Sequence[str] = (),
) -> Integers:
    """(n,) the pile's rows, most useful first. Items without a word come last.

    Items resemble each other by the encoder's vectors or, without those, by the words of `texts`.
    `rankings` is None while there is no model yet; `texts` must then be given.
    """
    doubt = np.ones(len(texts)) if rankings is None else _doubt(rankings)
    by_doubt = np.argsort(-doubt, kind="stable")
    teachable = np.flatnonzero(doubt > 0)
    weighed = teachable[_sample(len(teachable), _WEIGHED)]
    if len(weighed) < 2:
        return by_doubt
    if vectors is not None and example_vectors is not None:
        examples = example_vectors[_sample(len(example_vectors), _EXAMPLES)]
        likeness = _likeness_in_meaning(vectors[weighed], examples)
    elif texts:
        known = [example_texts[row] for row in _sample(len(example_texts), _EXAMPLES)]
        likeness = _likeness_in_words([texts[row] for row in weighed], known)
    else:
        return by_doubt
    picked = weighed[_cover(likeness, doubt[weighed])]
    return np.concatenate([picked, by_doubt[~np.isin(by_doubt, picked)]])


def _doubt(rankings: Rankings) -> Floats:
    """(n,) the share of the pile whose best class leads by as much or more; 0 without a word.

    A share, because each method's scores have a scale of their own.
    """
    scores = rankings.scores
    runner_up = scores[:, min(1, scores.shape[1] - 1)]
    lead = np.where(rankings.has_evidence, scores[:, 0] - runner_up, 0)
    share = 1 - np.searchsorted(np.sort(lead), lead) / max(len(lead), 1)
    return np.where(rankings.doubts == Doubt.NO_WORDS, 0, share)


def _sample(count: int, most: int) -> Integers:
    return np.sort(np.random.default_rng(0).choice(count, min(count, most), replace=False))


def _likeness_in_meaning(items: Floats, examples: Floats) -> Floats:
    """(m + e, m) cosines, once what the whole pile has in common is taken away."""
    centred = np.vstack([items, examples.reshape(-1, items.shape[1])]) - items.mean(axis=0)
    centred /= np.maximum(np.linalg.norm(centred, axis=1, keepdims=True), 1e-6)
    likeness: Floats = centred @ centred[: len(items)].T
    return likeness


def _likeness_in_words(items: Sequence[str], examples: Sequence[str]) -> Floats:
    """(m + e, m) cosines of TF-IDF vectors."""
    texts = [text[:_OPENING] for text in (*items, *examples)]
    analysis = Analysis.of(propose_language(texts), stemming=True)
    counts = read_terms(texts, analysis, Progress()).counts()
    idf = inverse_frequency(document_frequency(counts[: len(items)]), len(items))
    vectors = tf_idf(counts, idf)
    likeness: Floats = (vectors @ vectors[: len(items)].T).toarray()
    return likeness


def _cover(likeness: Floats, doubt: Floats) -> list[int]:
    """Positions among the m items, best first, for as long as one adds anything."""
    among = likeness[: len(doubt)]
    # An outlier would otherwise be worth asking about for its own sake.
    np.fill_diagonal(among, 0)
    covered = likeness[len(doubt) :].max(axis=0, initial=0)
    gains = np.maximum(among - covered, 0) @ doubt
    picked: list[int] = []
    while len(picked) < _PICKS and gains.max() > _LEAST_GAIN:
        best = int(gains.argmax())
        picked.append(best)
        reach = among[best].copy()
        reach[best] = 1
        closer = np.flatnonzero(reach > covered)
        before, after = covered[closer], reach[closer]
        gains -= (np.clip(among[:, closer], before, after) - before) @ doubt[closer]
        gains[best] = 0
        covered[closer] = after
    return picked
