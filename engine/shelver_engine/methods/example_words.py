"""The examples as term counts: what both papers' methods learn from and point back to.

Shapes: n examples, d terms, K classes.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from shelver_engine.analysis.terms import Counts, Sparse, TermSequences, read_terms
from shelver_engine.analysis.vocabulary import Vocabulary
from shelver_engine.analysis.weighting import tf_idf
from shelver_engine.analysis.words import Analysis
from shelver_engine.arrays import Arrays, Flags, Integers
from shelver_engine.errors import ShelverError
from shelver_engine.methods import storage
from shelver_engine.methods.contract import Example, Examples
from shelver_engine.methods.explanation import SimilarExample
from shelver_engine.methods.lineages import Lineages
from shelver_engine.methods.profiles import ClassProfiles, widened
from shelver_engine.progress import Progress
from shelver_engine.vocabulary.labels import label_key

SIMILAR_SHOWN = 5


@dataclass(frozen=True)
class Change:
    """The rows that a correction took out and put in, at the new width."""

    words: "ExampleWords"
    removed_counts: Sparse
    removed_labels: Integers
    added_counts: Sparse
    added_labels: Integers


@dataclass(frozen=True)
class ExampleWords:
    analysis: Analysis
    vocabulary: Vocabulary
    classes: tuple[str, ...]
    lineages: Lineages
    ids: Integers  # (n,)
    labels: Integers  # (n,)
    counts: Sparse  # (n, d)
    profiles: ClassProfiles

    @classmethod
    def read(cls, examples: Examples, analysis: Analysis, progress: Progress) -> "ExampleWords":
        if not len(examples.texts):
            raise ShelverError("There are no examples to learn from.")
        return cls.of(examples, analysis, read_terms(examples.texts, analysis, progress))

    @classmethod
    def of(cls, examples: Examples, analysis: Analysis, terms: TermSequences) -> "ExampleWords":
        """From the examples' texts as `analysis` has already read them."""
        counts, labels = terms.counts(), np.array(examples.labels, np.int64)
        vocabulary = Vocabulary(terms.terms)
        profiles = ClassProfiles.of(
            counts, labels, _terms_of(examples.classes, analysis, vocabulary)
        )
        ids = np.array(examples.ids, np.int64)
        lineages = Lineages(examples.above or [()] * len(examples.classes))
        return cls(
            analysis,
            vocabulary,
            examples.classes,
            lineages,
            ids,
            labels,
            counts,
            profiles,
        )

    def count(self, texts: Sequence[str], progress: Progress) -> Counts:
        return read_terms(texts, self.analysis, progress).counts_in(self.vocabulary)

    def held_out(self, rows: Integers) -> tuple[Counts, ClassProfiles]:
        """These examples as if they were new items, and the profiles of all the others."""
        counts = self.counts[rows]
        has_words: Flags = np.diff(counts.indptr) > 0
        others = self.profiles.without_examples(counts, self.labels[rows])
        return Counts(counts, np.zeros(len(rows), np.int64), has_words), others

    @cached_property
    def _vectors(self) -> Sparse:
        return tf_idf(self.counts, self.profiles.idf)

    def similar(self, item: Counts) -> tuple[SimilarExample, ...]:
        """The examples nearest to one item, by the cosine of their TF-IDF vectors."""
        vector = tf_idf(item.known, self.profiles.idf).toarray()[0]
        cosines = np.minimum(self._vectors @ vector, 1)
        rows = np.flatnonzero(cosines > 0)
        nearest = rows[np.argsort(-cosines[rows], kind="stable")[:SIMILAR_SHOWN]]
        return tuple(
            SimilarExample(int(self.ids[row]), self.classes[self.labels[row]], float(cosines[row]))
            for row in nearest
        )

    def changed(self, added: Sequence[Example], removed: Sequence[Example]) -> Change:
        """Examples are known by their ids: adding one that is here already replaces it."""
        added = list({example.id: example for example in added}.values())
        classes, above = list(self.classes), list(self.lineages.above)
        positions = {label_key(label): position for position, label in enumerate(classes)}
        for example in added:
            if positions.setdefault(label_key(example.label), len(classes)) == len(classes):
                classes.append(example.label)
                above.append(example.above)
        labels = np.array([positions[label_key(example.label)] for example in added], np.int64)
        ids = np.array([example.id for example in added], np.int64)
        terms = read_terms([example.text for example in added], self.analysis, Progress())
        vocabulary = self.vocabulary.extended(terms.terms)
        counts = terms.counts_in(vocabulary).known

        goes = np.isin(self.ids, [example.id for example in (*added, *removed)])
        kept = widened(self.counts, (len(self.ids), len(vocabulary)))
        gone, gone_labels = kept[np.flatnonzero(goes)], self.labels[goes]
        profiles = self.profiles.with_examples(
            counts, labels, _terms_of(classes, self.analysis, vocabulary)
        )
        if goes.any():
            kept = kept[np.flatnonzero(~goes)]
            profiles = profiles.without_examples(gone, gone_labels)
        words = ExampleWords(
            self.analysis,
            vocabulary,
            tuple(classes),
            self.lineages if len(classes) == len(self.classes) else Lineages(above),
            np.concatenate([self.ids[~goes], ids]),
            np.concatenate([self.labels[~goes], labels]),
            sparse.vstack([kept, counts], format="csr"),
            profiles,
        )
        return Change(words, gone, gone_labels, counts, labels)

    def to_arrays(self) -> Arrays:
        return {
            **storage.analysis_to_arrays(self.analysis),
            **storage.counts_to_arrays(self.counts, "examples.counts"),
            "vocabulary": self.vocabulary.to_array(),
            "classes": storage.names_to_array(self.classes),
            "above": storage.names_to_array(self.lineages.above),
            "examples.ids": self.ids,
            "examples.labels": storage.narrowed(self.labels),
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "ExampleWords":
        analysis = storage.analysis_from_arrays(arrays)
        vocabulary = Vocabulary.from_array(arrays["vocabulary"])
        classes = storage.names_from_array(arrays["classes"])
        counts = storage.counts_from_arrays(arrays, "examples.counts", len(vocabulary))
        labels = arrays["examples.labels"].astype(np.int64)
        profiles = ClassProfiles.of(counts, labels, _terms_of(classes, analysis, vocabulary))
        lineages, ids = Lineages(storage.names_from_array(arrays["above"])), arrays["examples.ids"]
        return cls(analysis, vocabulary, classes, lineages, ids, labels, counts, profiles)


def _terms_of(names: Sequence[str], analysis: Analysis, vocabulary: Vocabulary) -> Sparse:
    return read_terms(names, analysis, Progress()).counts_in(vocabulary).known
