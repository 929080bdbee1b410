"""Keeping a suggester up to date, and doing again only what has changed."""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from shelver_engine.methods.options import Options
from shelver_engine.progress import Progress
from shelver_engine.project.learning.adapting import adapted, encoder_for
from shelver_engine.project.learning.vectors import caching
from shelver_engine.project.overview import load_overview
from shelver_engine.project.subjects.book import Finder, HeadingBook, main_headings, own_thesaurus
from shelver_engine.project.subjects.suggester import Suggester, cut, subject_text
from shelver_engine.store.items import Item
from shelver_engine.store.schema import DECISIONS_CORPUS
from shelver_engine.store.settings import Settings
from shelver_engine.store.store import Store
from shelver_engine.store.subjects import SubjectState
from shelver_engine.version import VERSION
from shelver_engine.vocabulary.thesaurus import Thesaurus

if TYPE_CHECKING:
    from shelver_engine.encoders.encoder import Encoder
    from shelver_engine.methods.subjects.lexicon import Lexicon
    from shelver_engine.methods.subjects.ranker import Ranker

_GROWTH = 0.1  # Decisions count at once. The ranker is learnt anew when they add up to this share.
_LEAST_TO_TELL = 10  # Records, to tell the language by.


class LabelVectors:
    """A `VectorStore`. Labels are many, so a reader too saves them in the end."""

    def __init__(self, store: Store, fingerprint: str) -> None:
        self._store, self._fingerprint = store, fingerprint

    def get(self, keys: Sequence[bytes]) -> dict[bytes, bytes]:
        return self._store.subjects.label_vectors(self._fingerprint, keys)

    def put(self, vectors: Mapping[bytes, bytes]) -> None:
        name = self._fingerprint
        self._store.write_when_possible(lambda it: it.subjects.save_label_vectors(name, vectors))


class SubjectLearner:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._lock = threading.Lock()
        self.latest: Suggester | None = None
        self._vocabulary: tuple[str, Finder] | None = None  # By its file's digest.

    def is_trained(self, settings: Settings) -> bool:
        state, saved = self._store.subjects.state(), self._store.subjects.ranker()
        return (saved.get("recipe"), saved.get("state")) == (_recipe(settings, state), repr(state))

    def suggester(
        self, progress: Progress, items: Sequence[Item] = (), *, retrain: bool = False
    ) -> Suggester | None:
        """None if the project has no subjects. Without records, `items` tell the language."""
        store = self._store
        while not self._lock.acquire(timeout=0.05):
            progress.check()
        try:
            state, settings, latest = store.subjects.state(), store.settings.load(), self.latest
            if state.is_empty:
                self.latest = self._vocabulary = None
            elif (
                retrain
                or not latest
                or (latest.state, latest.recipe) != (state, _recipe(settings, state))
                or (items and not (state.records or settings.encoder))
            ):
                self.latest = self._made(state, settings, items, retrain, progress)
            return self.latest
        finally:
            self._lock.release()

    def keep(self, digest: str, thesaurus: Thesaurus, progress: Progress) -> None:
        """One that was just read need not be loaded from the project."""
        self._vocabulary = digest, Finder(thesaurus, progress)

    def _made(
        self,
        state: SubjectState,
        settings: Settings,
        items: Sequence[Item],
        retrain: bool,
        progress: Progress,
    ) -> Suggester:
        from shelver_engine.methods.subjects.model import SubjectExamples, SubjectModel
        from shelver_engine.methods.subjects.ranker import Ranker

        store, book = self._store, self._book(state, progress)
        texts = [cut(record.text) for record in book.records]
        settings = self._adapted(settings, _telling_texts(texts, book.thesaurus, items))
        encoder, recipe = _encoder(settings), _recipe(settings, state)
        lexicon = self._lexicon(book.thesaurus, settings.options.language, encoder)
        lexicon.index(lexicon.codes[0], progress)
        vectors, examples = caching(store, encoder), SubjectExamples(texts, book.subjects)
        ranker = None if retrain else _saved_ranker(store.subjects.ranker(), recipe, len(texts))
        model = SubjectModel.of(lexicon, examples, ranker or Ranker(), vectors, progress)
        if ranker is None:
            model = model.trained(vectors, progress)
            layers = [layer.tolist() for layer in model.ranker.layers]
            saved = {"recipe": recipe, "state": repr(state), "size": len(texts), "layers": layers}
            if store.writable or texts:
                store.write_when_possible(lambda writer: writer.subjects.save_ranker(saved))
        language = settings.options.language if settings.language_chosen else None
        return Suggester(model, book, encoder, state, recipe, language)

    def _book(self, state: SubjectState, progress: Progress) -> HeadingBook:
        progress.report("Loading the subjects")
        records = self._store.subjects.headed(progress)
        if state.vocabulary is None:
            records = main_headings(records)
            thesaurus, known = own_thesaurus(records), self.latest and self.latest.book.finder
            if not known or known.thesaurus.subjects != thesaurus.subjects:
                known = Finder(thesaurus, progress)
            return HeadingBook(known, records, progress)
        if not self._vocabulary or self._vocabulary[0] != state.vocabulary.digest:
            self.keep(state.vocabulary.digest, self._store.subjects.thesaurus(progress), progress)
        assert self._vocabulary
        return HeadingBook(self._vocabulary[1], records, progress)

    def _adapted(self, settings: Settings, texts: Sequence[str]) -> Settings:
        """Where there are examples of classes, those decide the project's language and encoder."""
        if settings.encoder and load_overview(self._store).example_count:
            return settings
        chosen = _keeping_method(settings, adapted(_for_subjects(settings), texts))
        if chosen != settings and not load_overview(self._store).example_count:
            changes = {"language": chosen.options.language, "encoder": chosen.encoder}
            self._store.write_when_possible(lambda writer: writer.settings.change(**changes))
        return chosen

    def _lexicon(self, thesaurus: Thesaurus, language: str, encoder: "Encoder | None") -> "Lexicon":
        from shelver_engine.encoders.kept import KeptEncoder
        from shelver_engine.methods.subjects.lexicon import Lexicon

        if latest := self.latest:
            known = latest.model.lexicon
            same = (known.thesaurus, known.language, _fingerprint(latest.encoder))
            if same == (thesaurus, language, _fingerprint(encoder)):
                return known
        kept = encoder and KeptEncoder(encoder, LabelVectors(self._store, encoder.fingerprint))
        return Lexicon(thesaurus, language, kept)


def _telling_texts(texts: list[str], thesaurus: Thesaurus, items: Sequence[Item]) -> list[str]:
    if len(texts) >= _LEAST_TO_TELL or not thesaurus.is_published:
        return texts
    if len(thesaurus.languages) == 1:
        return [subject.labels[0].text for subject in thesaurus.subjects]
    return [*texts, *filter(None, map(subject_text, items))]


def _for_subjects(settings: Settings) -> Settings:
    """Subjects use the encoder whichever method finds the classes."""
    options = settings.options
    return replace(
        settings, options=Options(language=options.language, words_only=options.words_only)
    )


def _keeping_method(settings: Settings, chosen: Settings) -> Settings:
    return replace(chosen, options=replace(settings.options, language=chosen.options.language))


def _encoder(settings: Settings) -> "Encoder | None":
    return encoder_for(_for_subjects(settings))


def _fingerprint(encoder: "Encoder | None") -> str:
    return encoder.fingerprint if encoder else ""


def _recipe(settings: Settings, state: SubjectState) -> str:
    """All that a ranker depends on, apart from decisions."""
    corpora = [each for each in state.corpora if each[0] != DECISIONS_CORPUS]
    language = settings.chosen_options.language
    return repr((VERSION, language, _fingerprint(_encoder(settings)), state.vocabulary, corpora))


def _saved_ranker(saved: Mapping[str, Any], recipe: str, size: int) -> "Ranker | None":
    """One that is foreign, damaged or outgrown is made again."""
    from shelver_engine.methods.subjects.ranker import Ranker

    try:
        fits = saved["recipe"] == recipe and abs(size - saved["size"]) <= _GROWTH * saved["size"]
        return Ranker.from_lists(saved["layers"]) if fits else None
    except (KeyError, TypeError, ValueError):
        return None
