"""The hundred or so subjects that might fit a text, with the evidence for each.

Shapes: C candidates, F features, N examples, S subjects, d encoder dimensions.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from shelver_engine.analysis.terms import Sparse
from shelver_engine.arrays import Flags, Floats, Integers
from shelver_engine.methods.subjects.examples import ExampleIndex, unit
from shelver_engine.methods.subjects.labels import LabelIndex, Matches
from shelver_engine.methods.subjects.prior import prior_logits, sigmoid
from shelver_engine.methods.subjects.rows import entries, largest, weighted_sum
from shelver_engine.progress import Progress

FEATURE_COUNT = 49
_NEIGHBOURS = 40
_WIDE_NEIGHBOURS = 300
_LEADERS = 10  # The subjects that seem best before ranking, which the others are compared with.
_FROM_LABELS = 40
_FROM_EACH_SOURCE = 22
_FAMILIAR = (0.7, 0.35)  # Cosines by meaning and by words, beyond which a text is as near as any.
_MOST_OCCURRENCES = 1_000
_BLOCK_CELLS = 2_000_000
_WITH_GAPS = ("pieces", "near votes", "local ridge", "centre", "prior")

Evidence = Mapping[str, NDArray[Any]]


class Shortlist(NamedTuple):
    subjects: Integers  # (C,)
    features: Floats  # (C, F)
    prior: Floats  # (C,) logits
    names: tuple[str, ...]  # (F,)
    familiarity: float  # How like the text is to its nearest examples.


@dataclass(frozen=True)
class Queries:
    """Texts of one language, as the examples were read."""

    texts: Sequence[str]
    counts: Sparse
    spellings: Sparse
    vectors: Floats
    titled_vectors: Floats  # With more weight on the title, which labels are more like.


@dataclass(frozen=True)
class Shortlister:
    labels: LabelIndex
    examples: ExampleIndex
    relations: Sparse  # (S, S) ones
    only_used: bool  # A subject without an example does not exist.

    @cached_property
    def _exists(self) -> Flags:
        exists: Flags = (self.examples.uses > 0) | (not self.only_used)
        return exists

    def shortlists(self, queries: Queries, progress: Progress) -> Iterator[Shortlist]:
        labels, examples = self.labels, self.examples
        size = max(_BLOCK_CELLS // max(len(labels.vectors), len(examples.vectors)), 8)
        matches = labels.matches(queries.texts, progress)
        for start in range(0, len(queries.texts), size):
            block = slice(start, start + size)
            vectors = queries.vectors[block]
            for vector, cosines, ridge, near, words, spelling in zip(
                vectors,
                queries.titled_vectors[block] @ labels.vectors.T,
                (vectors - examples.mean) @ examples.directions.T,
                vectors @ examples.vectors.T,
                examples.words.cosines(queries.counts[block]),
                examples.spellings.cosines(queries.spellings[block]),
                strict=True,
            ):
                progress.check()
                match = next(matches)
                of_labels = _label_evidence(labels, match, cosines * self._exists)
                of_examples = _example_evidence(examples, ridge, near, words, spelling)
                context = np.log1p(match.length), near.max(initial=0), words.max(initial=0)
                yield self._shortlist(vector, of_labels, of_examples, context)

    def _shortlist(
        self, vector: Floats, of_labels: Evidence, of_examples: Evidence, context: Sequence[float]
    ) -> Shortlist:
        examples, evidence = self.examples, {**of_labels, **of_examples}
        has_encoder = bool(len(vector))
        exists = self._exists
        is_matched = (evidence["label cosine"] > 0) | (evidence["pieces"] > 0)
        by_label = sigmoid(prior_logits(of_labels, has_encoder)) * (exists & is_matched)
        rough = np.minimum(by_label + np.maximum(evidence["local ridge"], 0), 1)
        leaders = largest(rough, _LEADERS)
        evidence["companions"] = weighted_sum(examples.companions, leaders, rough[leaders])
        evidence["relatives"] = weighted_sum(self.relations, leaders, rough[leaders])
        by_words = evidence["stems"] + evidence["pieces"] + np.minimum(evidence["phrases"], 1)
        sources = [by_words + evidence["label cosine"], *(evidence[name] for name in _SOURCES)]
        found = [largest(values * exists, _FROM_EACH_SOURCE) for values in sources]
        chosen = np.unique(np.concatenate([largest(by_label, _FROM_LABELS), *found]))

        features = {name: values[chosen] for name, values in evidence.items()}
        for name in _SHARES:
            features[name] = np.sqrt(features[name].clip(0))
        features["close example"] = features["nearest" if has_encoder else "nearest by words"] ** 6
        features |= self._own_evidence(chosen, vector, features["phrases"] > 0)
        features |= self._comparisons(chosen, leaders, rough, evidence["near votes"])
        features["prior"] = prior = prior_logits(features, has_encoder)
        for name in _WITH_GAPS:
            features[f"{name} gap"] = features[name] - features[name].max(initial=-30)
        for name, value in zip(("length", "best near", "best words"), context, strict=True):
            features[name] = np.full(len(chosen), value)
        table = np.array(list(features.values()), np.float32).T
        familiarity = float(np.minimum(context[1:], _FAMILIAR).sum())
        return Shortlist(chosen, table, prior, tuple(features), familiarity)

    def _own_evidence(self, chosen: Integers, vector: Floats, is_named: NDArray[Any]) -> Evidence:
        labels, examples = self.labels, self.examples
        uses, named, right = (
            counts[chosen] for counts in (examples.uses, examples.times_named, examples.times_right)
        )
        rows = np.searchsorted(examples.used, chosen[uses > 0])
        centre, scale = np.zeros((2, len(chosen)), np.float32)
        centre[uses > 0] = examples.centres[rows] @ vector
        scale[uses > 0] = examples.directions[rows] @ (vector - examples.mean)
        scale[uses > 0] *= examples.direction_scales[rows]
        precision = (right + 0.3) / (named + 1.5)
        return {
            "centre": centre,
            "scaled ridge": scale,
            "uses": np.log1p(uses),
            "is used": uses > 0,
            "is named": is_named,
            "times named": np.log1p(named),
            "label precision": precision,
            "phrase precision": precision * is_named,
            "label recall": (right + 0.3) / (uses + 1),
            # High for a label that is close to every text.
            "label typicality": labels.vectors[chosen] @ examples.mean,
        }

    def _comparisons(
        self, chosen: Integers, leaders: Integers, rough: Floats, votes: Floats
    ) -> Evidence:
        """How each label stands to the leading ones: it may bear them out, or be a worse twin."""
        vectors = self.labels.vectors
        own, voted = vectors[chosen], largest(votes, 2 * _LEADERS)
        cosines = own @ vectors[leaders].T * (chosen[:, None] != leaders)
        is_better = rough[leaders] > rough[chosen, None]
        return {
            "rival": (cosines * is_better).max(axis=1, initial=0),
            "support": cosines @ rough[leaders] / (rough[leaders].sum() + 1e-6),
            "like the votes": own @ unit(votes[voted] @ vectors[voted]),
            "rank": np.log1p(np.argsort(np.argsort(-rough[chosen], kind="stable"))),
        }


_SOURCES = (
    *("label cosine", "near votes", "wide votes", "word votes", "spelling votes"),
    *("local ridge", "ridge", "companions"),
)
_SHARES = ("near votes", "wide votes", "word votes", "spelling votes", "companions", "relatives")


def _label_evidence(index: LabelIndex, match: Matches, cosines: Floats) -> Evidence:
    """Each (S,)."""
    size = len(index.vectors)

    def best(labels: Integers, values: NDArray[Any] | float) -> Floats:
        found = np.zeros(size, np.float32)
        np.maximum.at(found, index.subjects[labels], np.asarray(values, np.float32))
        return found

    def shares(values: Floats) -> Floats:
        labels = np.flatnonzero(values > 0.2)
        return best(labels, values[labels])

    labels, starts, lengths = (
        values[:_MOST_OCCURRENCES]
        for values in (match.phrases.labels, match.phrases.starts, match.phrases.lengths)
    )
    subjects, ends = index.subjects[labels], starts + lengths
    is_inside = (starts[:, None] >= starts) & (ends[:, None] <= ends) & (lengths[:, None] < lengths)
    named, counts = np.unique(np.unique(starts * size + subjects) % size, return_counts=True)
    pieces = shares(match.pieces)
    counts_found = best(index.starts[named], counts)
    is_whole, in_title = (
        best(labels, is_inside.sum(axis=1) == 0),
        best(labels, starts < match.opening),
    )
    return {
        "label cosine": cosines,
        "label cosine gap": cosines - cosines.max(initial=0),
        "label weight": index.subject_weights,
        "stems": shares(match.stems),
        "pieces": pieces,
        "found weight": pieces * index.subject_weights,
        "phrases": np.log1p(counts_found),
        # Once in the title counts as twice in the rest.
        "prominence": is_whole * np.log1p((in_title + counts_found) / 2),
        "exact phrase": best(match.exact, 1),
        "preferred phrase": best(labels, labels == index.starts[subjects]),
        "whole phrase": is_whole,
        "phrase weight": best(labels, index.weights[labels]),
        "in the title": in_title,
        "early": best(labels, 1 / (1 + starts / 10)),
    }


def _example_evidence(
    index: ExampleIndex, ridge: Floats, near: Floats, words: Floats, spelling: Floats
) -> Evidence:
    """Each (S,), from the text's cosines to the examples: by meaning, words and spelling."""

    def votes(rows: Integers, cosines: Floats, sharpness: float) -> Floats:
        weights = np.exp(sharpness * (cosines[rows] - 1))
        return weighted_sum(index.subjects, rows, weights / weights.sum())

    wide = largest(near, _WIDE_NEIGHBOURS)
    by_meaning = wide[largest(near[wide], _NEIGHBOURS)]
    by_words, by_spelling = largest(words, _NEIGHBOURS), largest(spelling, _NEIGHBOURS)
    rows = np.union1d(by_meaning, by_words)
    places, sizes = entries(index.subjects, rows)

    def nearest(cosines: Floats) -> Floats:
        found = np.zeros(len(index.uses), np.float32)
        np.maximum.at(found, index.subjects.indices[places], np.repeat(cosines[rows], sizes))
        return found

    by_ridge = np.zeros(len(index.uses), np.float32)
    by_ridge[index.used] = ridge
    return {
        "near votes": votes(by_meaning, near, 15),
        "wide votes": votes(wide, near, 8),
        "word votes": votes(by_words, words, 8),
        "spelling votes": votes(by_spelling, spelling, 8),
        "local ridge": weighted_sum(index.subjects, rows, _local_weights(index, rows, near, words)),
        "ridge": by_ridge,
        "nearest": nearest(near),
        "nearest by words": nearest(words),
        "nearest by spelling": nearest(spelling),
    }


def _local_weights(index: ExampleIndex, rows: Integers, near: Floats, words: Floats) -> Floats:
    """Kernel ridge regression on the neighbours, in which ten like ones count little over one."""
    matrix, vectors = index.words.rows, index.vectors[rows]
    places, sizes = entries(matrix, rows)
    terms, columns = np.unique(matrix.indices[places], return_inverse=True)
    dense = np.zeros((len(rows), len(terms)), np.float32)
    dense[np.repeat(np.arange(len(rows)), sizes), columns] = matrix.data[places]

    def kernel(by_meaning: Floats, by_words: Floats) -> Floats:
        return np.exp(3 * (by_meaning - 1)) + by_words

    among = kernel(vectors @ vectors.T, dense @ dense.T) + np.eye(len(rows), dtype=np.float32)
    return np.linalg.solve(among, kernel(near[rows], words[rows]))
