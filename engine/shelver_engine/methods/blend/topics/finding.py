"""The topics that some texts are about. Shapes: n items, T topics."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from shelver_engine.analysis.terms import TermSequences, read_terms
from shelver_engine.analysis.vocabulary import Vocabulary
from shelver_engine.arrays import Floats
from shelver_engine.encoders.contract import TextEncoder
from shelver_engine.methods.blend.features import CHARACTERS_READ
from shelver_engine.methods.blend.topics.mixing import Reckoning
from shelver_engine.methods.blend.topics.phrases import phrases_of
from shelver_engine.methods.blend.topics.places import Places
from shelver_engine.methods.certainty.appraisal import Appraisal
from shelver_engine.progress import Progress


@dataclass(frozen=True)
class FoundTopics:
    scheme: str
    terms: TermSequences
    by_words: Floats  # (n, T)
    by_meaning: Floats | None

    @property
    def logits(self) -> Floats:
        return phrases_of(self.scheme).logits(self.by_words, self.by_meaning)

    def on_words(self) -> "FoundTopics":
        return replace(self, by_meaning=None)

    def reckoning(self, places: Places, learnt: Appraisal | None, strangeness: Floats) -> Reckoning:
        known = self.by_words.max(axis=1) > 0 if self.by_meaning is None else self.terms.has_words
        if learnt is None:
            return Reckoning(
                places, self.logits, None, known, self.terms.counts_in(Vocabulary([])), strangeness
            )
        return Reckoning(
            places, self.logits, learnt, known | learnt.has_evidence, learnt.items, strangeness
        )


def find_topics_in(
    scheme: str, texts: Sequence[str], encoder: TextEncoder | None, progress: Progress
) -> FoundTopics:
    phrases, by_meaning = phrases_of(scheme), None
    terms = read_terms([text[:CHARACTERS_READ] for text in texts], phrases.analysis, progress)
    if encoder and texts:
        by_meaning = phrases.by_meaning(encoder.encode(texts, progress), encoder, progress)
    return FoundTopics(scheme, terms, phrases.by_words(terms), by_meaning)
