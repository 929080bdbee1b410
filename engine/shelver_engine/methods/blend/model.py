"""A trained Blend. Shapes: n items, K classes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from shelver_engine.arrays import Arrays, Floats
from shelver_engine.encoders.contract import TextEncoder
from shelver_engine.methods.blend.credit import credit_by_meaning, credit_by_words, lead
from shelver_engine.methods.blend.features import CHARACTERS_READ, Reading
from shelver_engine.methods.blend.meaning import Meaning
from shelver_engine.methods.blend.mixing import Evidence, Parts, total
from shelver_engine.methods.blend.names import name_vectors
from shelver_engine.methods.blend.neighbours import Packed, pack
from shelver_engine.methods.blend.reach import can_read, scored_in_batches
from shelver_engine.methods.blend.same_text import SameTexts, text_keys
from shelver_engine.methods.blend.signals import (
    PROJECTION,
    SAME_TEXT,
    USUAL_ON_WORDS,
    USUAL_WITH_ENCODER,
)
from shelver_engine.methods.blend.tuning import Tuning
from shelver_engine.methods.blend.word_sources import (
    Projection,
    count_signals,
    family_signals,
    projection_signals,
)
from shelver_engine.methods.certainty.appraisal import Appraisal
from shelver_engine.methods.contract import Example, Scores
from shelver_engine.methods.example_words import SIMILAR_SHOWN, ExampleWords
from shelver_engine.methods.explaining import Focus, term_spans, word_evidence
from shelver_engine.methods.explanation import (
    Explanation,
    SimilarExample,
    SourcePart,
    SourceSplit,
)
from shelver_engine.methods.lineages import Lineages
from shelver_engine.methods.options import Options
from shelver_engine.progress import Progress

_MOST_CELLS = 1_000_000  # Items times classes scored at a time, for each signal.


@dataclass(frozen=True)
class BlendModel:
    options: Options
    words: ExampleWords
    same_texts: SameTexts
    projection: Projection
    on_words: Tuning
    meaning: Meaning | None  # None if it learnt without an encoder, as is `in_full`.
    in_full: Tuning | None
    understood: bool

    @property
    def classes(self) -> tuple[str, ...]:
        return self.words.classes

    @property
    def lineages(self) -> Lineages:
        return self.words.lineages

    def uses(self, encoder: TextEncoder | None) -> bool:
        return bool(encoder and self.meaning and encoder.fingerprint == self.meaning.fingerprint)

    def held_out(self, encoder: TextEncoder | None) -> Floats:
        return self.tuning(encoder).certainty.held_out

    def tuning(self, encoder: TextEncoder | None) -> Tuning:
        return self.in_full if self.in_full and self.uses(encoder) else self.on_words

    def score(
        self, texts: Sequence[str], encoder: TextEncoder | None, progress: Progress
    ) -> Scores:
        def score(texts: Sequence[str], encoder: TextEncoder | None, progress: Progress) -> Scores:
            appraisal = self.appraise(texts, encoder, progress)
            return self.tuning(encoder).certainty.judge(appraisal, self.lineages)

        size = max(_MOST_CELLS // len(self.classes), 1)
        return scored_in_batches(
            score, texts, encoder if self.uses(encoder) else None, size, progress
        )

    def appraise(
        self, texts: Sequence[str], encoder: TextEncoder | None, progress: Progress
    ) -> Appraisal:
        vectors = self._vectors(texts, encoder, progress)
        evidence = self.evidence(
            Reading.of(texts, self.words.analysis, progress), vectors, progress
        )
        parts = self._parts(texts, evidence, self.tuning(encoder))
        return evidence.appraise(total(parts), np.count_nonzero(parts[SAME_TEXT], axis=1) > 0)

    def _vectors(
        self, texts: Sequence[str], encoder: TextEncoder | None, progress: Progress
    ) -> Packed | None:
        """None where it answers on words alone."""
        if not (encoder and self.meaning and self.uses(encoder)):
            return None
        return pack(encoder.encode(texts, progress)) if texts else self.meaning.vectors[:0]

    def evidence(self, reading: Reading, vectors: Packed | None, progress: Progress) -> Evidence:
        """What the sources find, before any weights. Without `vectors`, on words alone."""
        counts, profiles = reading.stems.counts_in(self.words.vocabulary), self.words.profiles
        features = self.projection.space.vectors(reading)
        signals = projection_signals(self.projection.project(features, len(self.classes)))
        signals |= family_signals(signals[PROJECTION], self.words.lineages)
        signals |= count_signals(counts.known, profiles)
        known = (np.diff(features.indptr) > 0) | profiles.knows_any(counts.known)
        if vectors is None or self.meaning is None:
            return Evidence(signals, counts, profiles, known)
        neighbours = self.meaning.neighbours(vectors, self.words.labels, progress)
        signals |= self.meaning.signals(vectors, neighbours, profiles.sizes, self.words.lineages)
        return Evidence(
            signals, counts, profiles, known, neighbours, self.meaning.named, self.understood
        )

    def _parts(self, texts: Sequence[str], evidence: Evidence, tuning: Tuning) -> Parts:
        parts = evidence.parts(tuning.weights)
        return parts | {SAME_TEXT: self.same_texts.part(texts, self.words.labels, total(parts))}

    def explain(
        self,
        text: str,
        label: str | None,
        encoder: TextEncoder | None,
        earlier: Sequence[str] = (),
    ) -> Explanation:
        if not can_read(encoder, [text])[0]:
            encoder = None
        tuning, reading = self.tuning(encoder), Reading.of([text], self.words.analysis, Progress())
        evidence = self.evidence(reading, self._vectors([text], encoder, Progress()), Progress())
        parts = self._parts([text], evidence, tuning)
        values = total(parts)
        focus = Focus.of(values[0], self.classes, label)
        spans = term_spans(text[:CHARACTERS_READ], self.words.analysis)
        credit = credit_by_words(reading, self.words, self.projection, tuning.weights, focus)
        credit.update(
            credit_by_meaning(
                text, spans, lambda texts: self._lead_in_meaning(texts, encoder, focus)
            )
        )
        has_evidence = evidence.appraise(values, bool(parts[SAME_TEXT].any())).has_evidence[0]
        return Explanation(
            tuple(self.classes[position] for position in focus.shown),
            tuple(values[0, focus.shown].tolist()),
            self.classes[focus.subject] if has_evidence else None,
            source_split(parts, focus, words_only=evidence.neighbours is None),
            word_evidence(text, spans, credit),
            self._similar(evidence) if has_evidence else (),
        )

    def _lead_in_meaning(
        self, texts: Sequence[str], encoder: TextEncoder | None, focus: Focus
    ) -> Floats:
        vectors, leads = self._vectors(texts, encoder, Progress()), np.zeros(len(texts))
        if vectors is not None and self.meaning:
            weights = self.tuning(encoder).weights
            neighbours = self.meaning.neighbours(vectors, self.words.labels, Progress())
            signals = self.meaning.signals(
                vectors, neighbours, self.words.profiles.sizes, self.words.lineages
            )
            for signal, values in signals.items():
                leads += weights[signal] * lead(values, focus)
        return leads

    def _similar(self, evidence: Evidence) -> tuple[SimilarExample, ...]:
        if evidence.neighbours is None:
            return self.words.similar(evidence.counts)
        nearest = zip(evidence.neighbours.rows[0], evidence.neighbours.cosines[0], strict=True)
        return tuple(
            SimilarExample(
                int(self.words.ids[row]),
                self.classes[self.words.labels[row]],
                min(float(cosine), 1),
            )
            for row, cosine in list(nearest)[:SIMILAR_SHOWN]
            if cosine > 0
        )

    def corrected(
        self, added: Sequence[Example], removed: Sequence[Example], encoder: TextEncoder | None
    ) -> "BlendModel":
        """Every source but Words follows at once. That one and the weights wait for a training."""
        change = self.words.changed(added, removed)
        kept = ~np.isin(self.words.ids, [example.id for example in (*added, *removed)])
        texts = list({example.id: example.text for example in added}.values())
        same_texts = SameTexts(np.concatenate([self.same_texts.keys[kept], text_keys(texts)]))
        meaning = self.meaning
        if meaning:
            new_classes = change.words.classes[len(self.classes) :]
            # Without its own encoder, what is new has no meaning until the next training.
            names: Floats = np.zeros((len(new_classes), len(meaning.centre)))
            if new_classes and encoder and self.uses(encoder):
                names = name_vectors(new_classes, [""] * len(new_classes), encoder, Progress())
            vectors = self._vectors(texts, encoder, Progress())
            if vectors is None:
                vectors = np.zeros((len(texts), len(meaning.centre)), np.int8)
            meaning = meaning.changed(self.words.labels, kept, vectors, change.added_labels, names)
        return replace(self, words=change.words, same_texts=same_texts, meaning=meaning)

    def to_arrays(self) -> Arrays:
        return {
            **self.words.to_arrays(),
            "examples.keys": self.same_texts.keys,
            "understood": np.array(self.understood),
            **self.projection.to_arrays(),
            **self.on_words.to_arrays("on_words."),
            **(self.meaning.to_arrays() if self.meaning else {}),
            **(self.in_full.to_arrays("in_full.") if self.in_full else {}),
        }


def load(arrays: Arrays, options: Options) -> BlendModel:
    meaning = Meaning.from_arrays(arrays)
    return BlendModel(
        options,
        ExampleWords.from_arrays(arrays),
        SameTexts(arrays["examples.keys"]),
        Projection.from_arrays(arrays),
        Tuning.from_arrays(arrays, "on_words.", USUAL_ON_WORDS),
        meaning,
        Tuning.from_arrays(arrays, "in_full.", USUAL_WITH_ENCODER) if meaning else None,
        bool(arrays["understood"]),
    )


def source_split(parts: Parts, focus: Focus, *, words_only: bool) -> SourceSplit:
    shown = tuple(
        SourcePart(source, tuple(values[0, focus.shown].tolist()))
        for source, values in parts.items()
        if source != SAME_TEXT or values.any()
    )
    return SourceSplit(shown, words_only)
