"""Suggesting subjects, and saying why."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy import sparse

from shelver_engine.analysis.terms import read_terms
from shelver_engine.analysis.vocabulary import Vocabulary
from shelver_engine.analysis.words import Analysis
from shelver_engine.arrays import Flags, Integers
from shelver_engine.encoders.contract import TextEncoder
from shelver_engine.methods.subjects.examples import ExampleIndex, ReadExamples, spellings, unit
from shelver_engine.methods.subjects.labels import bare
from shelver_engine.methods.subjects.lexicon import Lexicon, vectors_of
from shelver_engine.methods.subjects.ranker import Ranker, fit_ranker
from shelver_engine.methods.subjects.rows import largest, matrix_of, row_of
from shelver_engine.methods.subjects.shortlist import Queries, Shortlist, Shortlister
from shelver_engine.progress import Progress

KEPT = 10
_FOLDS = 10  # Leaving out one example at a time would show in the counts, and leak.
_MOST_HELD_OUT = 6_000
_BATCH = 1_000
_LONG = 4  # A text this many times as long as its title drowns it.
_TITLE_WEIGHT = 0.4
_SIMILAR = 3
_LEAST_SHARE = 0.5  # Of a label's stems, for them to count as a reason.


@dataclass(frozen=True)
class SubjectExamples:
    texts: Sequence[str]
    subjects: Sequence[Sequence[int]]  # Positions in the thesaurus.


class Ranking(NamedTuple):
    language: str  # The code of the labels that were matched.
    subjects: list[int]  # The best first.
    chances: list[float]


def best_of(shortlist: Shortlist, ranker: Ranker, language: str) -> Ranking:
    chances = ranker.chances(shortlist)
    best = np.argsort(-chances, kind="stable")[:KEPT]
    return Ranking(language, shortlist.subjects[best].tolist(), chances[best].tolist())


class Reason(NamedTuple):
    words: tuple[str, ...]  # As the text has them.
    label: str  # The one that they match, which may be an alternative.
    examples: tuple[int, ...]  # The most similar ones that have the subject.


class Case(NamedTuple):
    """A held-out example."""

    row: int
    shortlist: Shortlist
    is_right: Flags


@dataclass(frozen=True, eq=False)
class SubjectModel:
    """Immutable. Only the ranker is slow to learn, so new examples can count at once."""

    lexicon: Lexicon
    examples: SubjectExamples
    ranker: Ranker
    analysis: Analysis
    terms: Vocabulary
    read: ReadExamples
    index: ExampleIndex

    @classmethod
    def of(
        cls,
        lexicon: Lexicon,
        examples: SubjectExamples,
        ranker: Ranker,
        encoder: TextEncoder | None,
        progress: Progress,
    ) -> "SubjectModel":
        texts, size = examples.texts, len(lexicon.thesaurus.subjects)
        analysis = Analysis.of(lexicon.language, stemming=True)
        terms = read_terms(texts, analysis, progress)
        groups = lexicon.by_code(texts, progress)
        named = [
            lexicon.index(code, progress).named([texts[row] for row in rows], progress)
            for code, rows in groups.items()
        ]
        order = np.argsort([row for rows in groups.values() for row in rows])
        read = ReadExamples(
            terms.counts(),
            spellings(texts),
            vectors_of(texts, encoder, progress),
            matrix_of(examples.subjects, size),
            sparse.vstack([matrix_of([], size), *named], format="csr")[order],
        )
        progress.check()
        vocabulary = Vocabulary(terms.terms)
        return cls(lexicon, examples, ranker, analysis, vocabulary, read, ExampleIndex(read))

    def trained(self, encoder: TextEncoder | None, progress: Progress) -> "SubjectModel":
        cases = [case[1:] for case in self.held_out(encoder, progress)]
        return replace(self, ranker=fit_ranker(cases, progress))

    def held_out(self, encoder: TextEncoder | None, progress: Progress) -> list[Case]:
        """Shortlists for the examples, or for some of many, each made without its own fold."""
        texts, read = self.examples.texts, self.read
        folds = np.random.default_rng(0).permutation(len(texts)) % _FOLDS
        total = min(len(texts), _MOST_HELD_OUT)
        cases: list[Case] = []
        for fold in range(_FOLDS):
            rows = np.flatnonzero(folds == fold)[: total - len(cases)]
            if len(rows):
                index = ExampleIndex(read.subset(np.flatnonzero(folds != fold)))
                held = [texts[row] for row in rows]
                for at, _, shortlist in self.shortlists(held, index, encoder, progress):
                    progress.report("Trying subjects on the examples", len(cases), total)
                    is_right = np.isin(shortlist.subjects, self.examples.subjects[rows[at]])
                    cases.append(Case(int(rows[at]), shortlist, is_right))
        return cases

    def suggest(
        self, texts: Sequence[str], encoder: TextEncoder | None, progress: Progress
    ) -> list[Ranking]:
        """A text without a word gets none."""
        rankings = [Ranking(self.lexicon.codes[0], [], [])] * len(texts)
        rows = [row for row, text in enumerate(texts) if any(map(str.isalnum, text))]
        for start in range(0, len(rows), _BATCH):
            some = [texts[row] for row in rows[start : start + _BATCH]]
            found = self.shortlists(some, self.index, encoder, progress)
            for done, (at, code, shortlist) in enumerate(found, start):
                progress.report("Suggesting subjects", done, len(rows))
                rankings[rows[start + at]] = best_of(shortlist, self.ranker, code)
        return rankings

    def reasons(self, text: str, ranking: Ranking, encoder: TextEncoder | None) -> list[Reason]:
        quiet = Progress()
        labels, query = self.lexicon.index(ranking.language, quiet), [text]
        queries = self._queries(query, encoder, quiet)
        likeness = self.index.words.cosines(queries.counts)[0]
        likeness += self.index.vectors @ queries.vectors[0]
        written = {word.term: text[word.start : word.end] for word in labels.analysis.words(text)}
        shares = next(labels.matches(query, quiet)).stems
        reasons = []
        for subject in ranking.subjects:
            first, end = labels.starts[subject : subject + 2]
            best = first + np.argmax(shares[first:end])
            terms = [word.term for word in labels.analysis.words(bare(labels.texts[best]))]
            words = [written[term] for term in terms if term in written]
            holders = row_of(self.index.by_subject, subject)[0]
            similar: Integers = holders[largest(likeness[holders], _SIMILAR)]
            reasons.append(
                Reason(
                    tuple(dict.fromkeys(words)) if shares[best] >= _LEAST_SHARE else (),
                    labels.texts[best],
                    tuple(similar[np.argsort(-likeness[similar])].tolist()),
                )
            )
        return reasons

    def _queries(
        self, texts: Sequence[str], encoder: TextEncoder | None, progress: Progress
    ) -> Queries:
        counts = read_terms(texts, self.analysis, progress).counts_in(self.terms).known
        vectors = vectors_of(texts, encoder, progress)
        titles = {row: text.partition("\n")[0] for row, text in enumerate(texts)}
        titles = {row: it for row, it in titles.items() if len(texts[row]) > _LONG * len(it) > 0}
        titled = vectors.copy()
        if titles:
            own = vectors_of(list(titles.values()), encoder, progress)
            titled[list(titles)] = unit(vectors[list(titles)] + _TITLE_WEIGHT * own)
        return Queries(texts, counts, spellings(texts), vectors, titled)

    def shortlists(
        self,
        texts: Sequence[str],
        index: ExampleIndex,
        encoder: TextEncoder | None,
        progress: Progress,
    ) -> Iterator[tuple[int, str, Shortlist]]:
        """Each with its text's position and language."""
        lexicon = self.lexicon
        for code, rows in lexicon.by_code(texts, progress).items():
            labels, only_used = lexicon.index(code, progress), not lexicon.thesaurus.is_published
            shortlister = Shortlister(labels, index, lexicon.relations, only_used)
            quiet = progress.within("Reading for subjects")
            queries = self._queries([texts[row] for row in rows], encoder, quiet)
            for row, shortlist in zip(rows, shortlister.shortlists(queries, quiet), strict=True):
                yield row, code, shortlist
