"""Training, and the classifiers that answer until it is done."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from shelver_engine.encoders.choice import all_installed
from shelver_engine.errors import ShelverError
from shelver_engine.methods.options import Options
from shelver_engine.progress import SILENT, Progress
from shelver_engine.project.change import Change
from shelver_engine.project.learning import model_cache
from shelver_engine.project.learning.adapting import adapted, encoder_for
from shelver_engine.project.learning.classifier import Classifier, load_examples
from shelver_engine.project.learning.suggestions import Suggestions, suggest
from shelver_engine.project.learning.vectors import caching
from shelver_engine.project.overview import load_overview
from shelver_engine.project.part import Part
from shelver_engine.store.cache import Origin
from shelver_engine.store.items import Item
from shelver_engine.store.settings import Settings
from shelver_engine.store.store import Store
from shelver_engine.vocabulary.schemes.table import proposed_topics

if TYPE_CHECKING:
    from shelver_engine.encoders.encoder import Encoder

_QUICK_CHARACTERS = 150_000  # About as much text as is encoded in a few seconds.
_ENCODED_CHARACTERS = 2_000  # About as much of one text as the encoder reads.
_QUICK_EXAMPLES = 500  # Every method learns fewer in a moment.


class NothingToLearn(ShelverError):
    """The project has no examples in use."""


class Learning(Part):
    def is_current(self, settings: Settings | None = None) -> bool:
        """Whether training, by the project's settings or these, would give the saved model."""
        settings = settings or self._store.settings.load()
        wanted = self._origin(settings, encoder_for(settings))
        return model_cache.is_cached(self._store, settings.options.method, wanted)

    def encoder(self) -> "Encoder | None":
        """The one that training would use: the wanted one, or one that stands in for it."""
        return encoder_for(self._store.settings.load())

    def saved(self) -> Classifier | None:
        """The latest training's classifier, even if the examples have changed since."""
        settings = self._store.settings.load()
        found = model_cache.load_model(self._store, settings.options.method)
        if found is None:
            return None
        model, origin = found
        # It may have learnt with one that stood in, before the wanted one was installed.
        candidates = all_installed(settings.wanted_encoder)
        learnt = model_cache.learnt_with_encoder(origin)
        return Classifier(
            model, next(filter(model.uses, candidates), None) if learnt else None, origin
        )

    def ready_for(self, items: Sequence[Item], progress: Progress = SILENT) -> Classifier:
        """The saved classifier, unless there is none or these items are to decide its encoder."""
        saved = None if self._would_adapt(items) else self.saved()
        return saved or self.train(None, progress, items)

    def sketch(self, progress: Progress = SILENT) -> Classifier | None:
        """The quickest method's classifier, for many examples that nothing answers for yet."""
        settings = self._store.settings.load()
        if settings.options.method == "wf-icf" or self.is_current(settings):
            return None
        if load_overview(self._store).example_count < _QUICK_EXAMPLES:
            return None
        from shelver_engine.methods import table

        # Finding out the language would take longer than the learning.
        options = Options("wf-icf", settings.options.language)
        model = table.train(load_examples(self._store), options, None, progress)
        return Classifier(model, None, None)

    def stopgap(self, progress: Progress = SILENT) -> Classifier | None:
        """A words-only classifier to answer in the meantime, if encoding will take a while."""
        settings = self._store.settings.load()
        if encoder_for(settings) is None or self.is_current(settings):
            return None
        examples = load_examples(self._store)
        settings = adapted(settings, examples.texts)
        vectors = caching(self._store, encoder_for(settings))
        assert vectors
        length = sum(min(len(text), _ENCODED_CHARACTERS) for text in examples.texts)
        is_quick = length * vectors.missing(examples.texts) <= _QUICK_CHARACTERS * len(
            examples.texts
        )
        if examples.topics and settings.options.uses_topics:
            from shelver_engine.encoders.common import are_encoded

            topics = proposed_topics(examples.topics.scheme)
            is_quick &= are_encoded(vectors, [one for topic in topics for one in topic.phrases])
        if is_quick:
            return None
        from shelver_engine.methods import table

        model = table.train(examples, settings.options, None, progress)
        return Classifier(model, None, None)

    def refresh(self, current: Classifier | None, progress: Progress = SILENT) -> Classifier:
        """The classifier for the project as it is now: `current`, the saved one, or a new one."""
        settings = self._store.settings.load()
        if self._is_undecided() and self._would_adapt(items := self._store.items.load()):
            return self.train(None, progress, items)
        encoder = encoder_for(settings)
        if current and model_cache.serves(current.origin, self._origin(settings, encoder)):
            return current if current.encoder or not encoder else replace(current, encoder=encoder)
        return (self.is_current(settings) and self.saved()) or self.train(None, progress)

    def train(
        self,
        settings: Settings | None = None,
        progress: Progress = SILENT,
        items: Sequence[Item] = (),
    ) -> Classifier:
        """Other settings become the project's own together with the model, or not at all.

        Where there are no examples, the `items` tell the language.
        """
        from shelver_engine.methods import table

        store = self._store
        progress.report("Loading the examples")
        with store.reading():
            before, examples = store.settings.load(), load_examples(store)
            chosen = adapted(settings or before, examples.texts or _texts(items))
            encoder = encoder_for(chosen)
            origin, erasures = self._origin(chosen, encoder), store.cache.erasures()
            vectors = caching(store, encoder, of_any_text=True)
        has_topics = examples.topics and chosen.options.uses_topics
        if not (examples.texts or has_topics or (encoder and examples.classes)):
            raise NothingToLearn(
                "The project has no examples to learn from. Add a folder of class folders, "
                "or a catalogue with a class column."
            )
        model = table.train(examples, chosen.options, vectors, progress)

        def save(store: Store) -> None:
            # The model may hold the words of examples that were erased while it was learning.
            if store.settings.revision() == origin.revision or store.cache.erasures() == erasures:
                model_cache.save_model(store, model, origin, progress)
                now = store.settings.load()
                if (now.chosen_options, now.encoder) == (before.chosen_options, before.encoder):
                    store.settings.change(**chosen.for_learning)

        store.write_when_possible(save)
        return Classifier(model, encoder, origin)

    def corrected(self, classifier: Classifier, change: Change) -> Classifier:
        """Reflect an edit at once. Training again does the rest."""
        from shelver_engine.methods.contract import Example

        overview = load_overview(self._store)
        tree = overview.tree_of({lesson.label for lesson in change.added})
        added = [Example(*lesson, tree.holders(lesson.label)) for lesson in change.added]
        removed = [Example(*lesson) for lesson in change.removed]
        model = classifier.model.corrected(added, removed, classifier.vectors(self._store))
        return replace(classifier, model=model, origin=None)

    def suggest(
        self, classifier: Classifier, items: Sequence[Item], progress: Progress = SILENT
    ) -> Suggestions:
        return suggest(self._store, classifier, items, progress)

    def caveats(self, classifier: Classifier) -> list[str]:
        """How it falls short of what training would give now."""
        origin, notes = classifier.origin, []
        if origin and origin.revision != self._store.settings.revision():
            notes.append(
                "The examples have changed since the last training; the earlier model answers."
            )
        if origin and model_cache.learnt_with_encoder(origin) and not classifier.uses_encoder:
            notes.append(
                "The encoder that this project learnt with is not installed; "
                "it answers on words only."
            )
        return notes

    def _is_undecided(self) -> bool:
        """Whether neither a person, nor examples, nor earlier items have decided the encoder."""
        settings = self._store.settings.load()
        free = settings.options.wants_encoder and not settings.encoder
        return free and not load_overview(self._store).example_count

    def _would_adapt(self, items: Sequence[Item]) -> bool:
        """Too few items to decide for good lead only to the encoder that reads both languages.

        Otherwise titles that come one by one could each cost a training.
        """
        if not self._is_undecided():
            return False
        before = self._store.settings.load()
        after = adapted(before, _texts(items))
        widens = after.wanted_encoder.multilingual and not before.wanted_encoder.multilingual
        return widens or bool(after.encoder)

    def _origin(self, settings: Settings, encoder: "Encoder | None") -> Origin:
        revision, fingerprint = (
            self._store.settings.revision(),
            encoder.fingerprint if encoder else None,
        )
        return model_cache.origin_of(revision, settings.chosen_options, fingerprint)


def _texts(items: Sequence[Item]) -> list[str]:
    return [item.text for item in items if item.text]
