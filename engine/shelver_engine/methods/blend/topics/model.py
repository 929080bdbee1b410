"""A Blend and the topics, weighed against each other. Shapes: n items, K classes, T topics."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from shelver_engine.arrays import Arrays, Floats
from shelver_engine.encoders.contract import TextEncoder
from shelver_engine.errors import ShelverError
from shelver_engine.methods import storage
from shelver_engine.methods.blend.credit import credit_by_blanking, lead
from shelver_engine.methods.blend.features import CHARACTERS_READ
from shelver_engine.methods.blend.mixing import Parts, total
from shelver_engine.methods.blend.model import BlendModel, load, source_split
from shelver_engine.methods.blend.reach import can_read, scored_in_batches
from shelver_engine.methods.blend.signals import SAME_TEXT
from shelver_engine.methods.blend.topics.finding import find_topics_in
from shelver_engine.methods.blend.topics.mixing import TOPIC, USUAL, Reckoning
from shelver_engine.methods.blend.topics.phrases import phrases_of
from shelver_engine.methods.blend.topics.places import Places
from shelver_engine.methods.blend.tuning import Tuning
from shelver_engine.methods.contract import Example, Scores, TopicChoice
from shelver_engine.methods.explaining import Focus, term_spans, word_evidence
from shelver_engine.methods.explanation import Explanation
from shelver_engine.methods.lineages import Lineages
from shelver_engine.methods.options import Options
from shelver_engine.progress import SILENT, Progress
from shelver_engine.vocabulary.schemes.table import proposed_topics

_MOST_CELLS = 1_000_000  # Items times classes scored at a time, for each signal.


@dataclass(frozen=True)
class TopicalModel:
    options: Options
    choice: TopicChoice
    fingerprint: str  # Of the encoder that it learnt with, if any.
    blend: BlendModel | None  # None without examples.
    on_words: Tuning
    in_full: Tuning

    @cached_property
    def places(self) -> Places:
        blend = self.blend
        return Places.of(
            self.choice, *((blend.classes, blend.lineages.above) if blend else ((), ()))
        )

    @property
    def classes(self) -> tuple[str, ...]:
        return self.places.classes

    @property
    def lineages(self) -> Lineages:
        return self.places.lineages

    def uses(self, encoder: TextEncoder | None) -> bool:
        return encoder is not None and encoder.fingerprint == self.fingerprint

    def held_out(self, encoder: TextEncoder | None) -> Floats:
        return self._tuning(encoder).certainty.held_out

    def _tuning(self, encoder: TextEncoder | None) -> Tuning:
        return self.in_full if self.uses(encoder) else self.on_words

    def score(
        self, texts: Sequence[str], encoder: TextEncoder | None, progress: Progress
    ) -> Scores:
        size = max(_MOST_CELLS // len(self.classes), 1)
        return scored_in_batches(
            self._score, texts, encoder if self.uses(encoder) else None, size, progress
        )

    def _score(
        self, texts: Sequence[str], encoder: TextEncoder | None, progress: Progress
    ) -> Scores:
        reckoning, parts = self._weighed(texts, encoder, progress)
        is_copy = np.count_nonzero(parts.get(SAME_TEXT, reckoning.logits[:, :0]), axis=1) > 0
        appraisal = reckoning.appraise(total(parts), is_copy)
        scores = self._tuning(encoder).certainty.judge(appraisal, self.lineages)
        notations = np.array(
            [*(each.notation for each in phrases_of(self.choice.scheme).topics), ""]
        )
        finest = self.places.finest(reckoning.logits, scores.values.argmax(axis=1))
        return scores._replace(topics=notations[finest])

    def _weighed(
        self, texts: Sequence[str], encoder: TextEncoder | None, progress: Progress
    ) -> tuple[Reckoning, Parts]:
        learnt = None
        strangeness: Floats = np.zeros(len(texts))
        if blend := self.blend:
            learnt = blend.appraise(texts, encoder, progress)
            strangeness = blend.tuning(encoder).strangeness(learnt, blend.lineages)
        found = find_topics_in(self.choice.scheme, texts, encoder, progress)
        reckoning = found.reckoning(self.places, learnt, strangeness)
        parts = reckoning.parts(self._tuning(encoder).weights)
        if blend:
            parts[SAME_TEXT] = blend.same_texts.part(texts, blend.words.labels, total(parts))
        return reckoning, parts

    def explain(
        self, text: str, label: str | None, encoder: TextEncoder | None, earlier: Sequence[str] = ()
    ) -> Explanation:
        encoder = encoder if self.uses(encoder) and can_read(encoder, [text])[0] else None
        reckoning, parts = self._weighed([text], encoder, SILENT)
        values = total(parts)[0]
        focus, weights = Focus.of(values, self.classes, label), self._tuning(encoder).weights
        subject, has_evidence = self.classes[focus.subject], bool(reckoning.has_evidence[0])

        def topics_lead(texts: Sequence[str]) -> Floats:
            found = find_topics_in(self.choice.scheme, texts, encoder, SILENT)
            chances = self.places.chances(found.logits, reckoning.profiles.sizes)
            return weights[TOPIC] * lead(np.log(chances + 1e-30), focus)

        spans = term_spans(text[:CHARACTERS_READ], phrases_of(self.choice.scheme).analysis)
        words = word_evidence(text, spans, credit_by_blanking(text, spans, topics_lead))
        learnt = self.blend and self.blend.explain(text, subject, encoder)
        return Explanation(
            tuple(self.classes[position] for position in focus.shown),
            tuple(values[focus.shown].tolist()),
            subject if has_evidence else None,
            source_split(parts, focus, words_only=encoder is None),
            learnt.words if learnt and learnt.label == subject and learnt.words else words,
            learnt.similar if learnt else (),
        )

    def corrected(
        self, added: Sequence[Example], removed: Sequence[Example], encoder: TextEncoder | None
    ) -> "TopicalModel":
        """The first examples wait for a training, which is quick."""
        model = replace(self, blend=self.blend and self.blend.corrected(added, removed, encoder))
        if self.blend and model.blend and model.blend.classes == self.blend.classes:
            vars(model)["places"] = self.places  # Placing a thousand topics takes a while.
        return model

    def to_arrays(self) -> Arrays:
        own = (self.fingerprint, self.choice.scheme, str(self.choice.depth), *self.choice.labels)
        return {
            **(self.blend.to_arrays() if self.blend else {}),
            TOPICS_KEY: storage.names_to_array(own),
            **self.on_words.to_arrays("topics.on_words."),
            **self.in_full.to_arrays("topics.in_full."),
        }


TOPICS_KEY = "topics"


def load_topical(arrays: Arrays, options: Options) -> TopicalModel:
    fingerprint, scheme, depth, *labels = storage.names_from_array(arrays[TOPICS_KEY])
    if len(labels) != len(proposed_topics(scheme)):
        raise ShelverError("This model was made with other topics. Train it again.")
    return TopicalModel(
        options,
        TopicChoice(scheme, int(depth), tuple(labels)),
        fingerprint,
        load(arrays, options) if "classes" in arrays else None,
        *(Tuning.from_arrays(arrays, f"topics.{name}.", USUAL) for name in ("on_words", "in_full")),
    )
