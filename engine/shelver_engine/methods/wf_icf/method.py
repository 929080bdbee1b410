"""WF-ICF as a Shelver method."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from shelver_engine.analysis.terms import Counts, Sparse, read_terms
from shelver_engine.analysis.words import Analysis
from shelver_engine.arrays import Arrays, Floats
from shelver_engine.encoders.contract import TextEncoder
from shelver_engine.methods.certainty.appraisal import Appraisal
from shelver_engine.methods.certainty.rule import Certainty
from shelver_engine.methods.contract import Example, Examples, Method, Scores
from shelver_engine.methods.example_words import ExampleWords
from shelver_engine.methods.explaining import Focus, as_written, term_spans, word_evidence
from shelver_engine.methods.explanation import Explanation, WordRow, WordTable
from shelver_engine.methods.folds import calibration_folds, duplicate_groups
from shelver_engine.methods.lineages import Lineages
from shelver_engine.methods.options import Options
from shelver_engine.methods.profiles import ClassProfiles, by_class, widened
from shelver_engine.methods.wf_icf.scoring import WordFrequencies, as_logits
from shelver_engine.progress import Progress


@dataclass(frozen=True)
class WfIcfModel:
    options: Options
    words: ExampleWords
    frequencies: WordFrequencies
    certainty: Certainty

    @property
    def classes(self) -> tuple[str, ...]:
        return self.words.classes

    @property
    def lineages(self) -> Lineages:
        return self.words.lineages

    def uses(self, encoder: TextEncoder | None) -> bool:
        return False

    def held_out(self, encoder: TextEncoder | None) -> Floats:
        return self.certainty.held_out

    def score(
        self, texts: Sequence[str], encoder: TextEncoder | None, progress: Progress
    ) -> Scores:
        terms = read_terms(texts, self.words.analysis, progress)
        items = terms.counts_in(self.words.vocabulary)
        values = from_examples = self.frequencies.score(items.known)
        if self.options.learns_along_batch:
            positions = self.words.vocabulary.positions(terms.terms)
            values, _ = self.frequencies.score_incrementally(terms.counts(), positions, progress)
        appraisal = _appraise(values, from_examples, items, self.words.profiles)
        return self.certainty.judge(appraisal, self.lineages)

    def explain(
        self,
        text: str,
        label: str | None,
        encoder: TextEncoder | None,
        earlier: Sequence[str] = (),
    ) -> Explanation:
        spans = term_spans(text, self.words.analysis)
        terms, item = list(spans), self.words.count([text], Progress())
        if self.options.learns_along_batch:
            scores, table = self._after(earlier, text, terms)
        else:
            scores = self.frequencies.score(item.known)[0]
            table = self.frequencies.rows(self.words.vocabulary.positions(terms))
        holders = np.count_nonzero(table, axis=1)
        icf = self.frequencies.icf(holders)
        products = (np.array([len(spans[term]) for term in terms]) * icf)[:, None] * table

        focus = Focus.of(scores, self.classes, label)
        rows = tuple(
            WordRow(
                as_written(text, spans[terms[row]]),
                len(spans[terms[row]]),
                float(icf[row]),
                tuple(table[row, focus.shown].astype(np.int64).tolist()),
                tuple(products[row, focus.shown].tolist()),
            )
            for row in np.argsort(-products[:, focus.shown].max(axis=1), kind="stable")
            if holders[row]
        )
        unknown = (as_written(text, spans[terms[row]]) for row in np.flatnonzero(holders == 0))
        against = 0.0 if focus.rival is None else products[:, focus.rival]
        weights = dict(zip(terms, (products[:, focus.subject] - against).tolist(), strict=True))
        return Explanation(
            tuple(self.classes[position] for position in focus.shown),
            tuple(scores[focus.shown].tolist()),
            self.classes[focus.subject] if scores.any() else None,
            WordTable(rows, tuple(unknown)),
            word_evidence(text, spans, weights),
            self.words.similar(item),
        )

    def _after(self, earlier: Sequence[str], text: str, terms: list[str]) -> tuple[Floats, Floats]:
        """The text's scores, and the frequencies of its terms, once the earlier items are added."""
        batch = read_terms([*earlier, text], self.words.analysis, Progress())
        positions = self.words.vocabulary.positions(batch.terms)
        scores, table = self.frequencies.score_incrementally(batch.counts(), positions, Progress())
        columns = {term: column for column, term in enumerate(batch.terms)}
        return scores[-1], table[[columns[term] for term in terms]]

    def corrected(
        self, added: Sequence[Example], removed: Sequence[Example], encoder: TextEncoder | None
    ) -> "WfIcfModel":
        change = self.words.changed(added, removed)
        width = len(change.words.classes)
        more = by_class(change.added_counts, change.added_labels, width)
        fewer = by_class(change.removed_counts, change.removed_labels, width)
        table = widened(self.frequencies.table, more.shape) + (more - fewer)
        frequencies = _frequencies(table, change.words.profiles, self.options)
        return replace(self, words=change.words, frequencies=frequencies)

    def to_arrays(self) -> Arrays:
        return {**self.words.to_arrays(), **self.certainty.to_arrays()}


def _frequencies(table: Sparse, profiles: ClassProfiles, options: Options) -> WordFrequencies:
    return WordFrequencies(table, int(np.count_nonzero(profiles.sizes)), options.use_icf)


def _all_frequencies(words: ExampleWords, options: Options) -> WordFrequencies:
    table = by_class(words.counts, words.labels, len(words.classes))
    return _frequencies(table, words.profiles, options)


def _appraise(
    values: Floats, from_examples: Floats, items: Counts, profiles: ClassProfiles
) -> Appraisal:
    """Confidence rests on the examples alone, never on the incremental mode's own guesses."""
    return Appraisal(values, as_logits(from_examples), values.max(axis=1) > 0, items, profiles)


def train(
    examples: Examples, options: Options, encoder: TextEncoder | None, progress: Progress
) -> WfIcfModel:
    analysis = Analysis.of(options.language, options.stemming and not options.as_published)
    words = ExampleWords.read(examples, analysis, progress)
    frequencies = _all_frequencies(words, options)

    progress.report("Checking on held-out examples")
    folds = calibration_folds(words.labels, duplicate_groups(examples.texts))
    appraisals = []
    for fold in folds:
        progress.check()
        items, others = words.held_out(fold)
        table = frequencies.table - by_class(items.known, words.labels[fold], len(words.classes))
        values = _frequencies(table, others, options).score(items.known)
        appraisals.append(_appraise(values, values, items, others))
    certainty = Certainty.fit(appraisals, words.labels[np.concatenate(folds)], words.lineages)
    return WfIcfModel(options, words, frequencies, certainty)


def load(arrays: Arrays, options: Options) -> WfIcfModel:
    words = ExampleWords.from_arrays(arrays)
    return WfIcfModel(
        options, words, _all_frequencies(words, options), Certainty.from_arrays(arrays)
    )


METHOD = Method(train, load)
