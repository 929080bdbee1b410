"""Training, and the classifiers that answer until it is done."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from shelver_engine.errors import ShelverError
from shelver_engine.progress import SILENT, Progress
from shelver_engine.project.change import Change
from shelver_engine.project.learning import model_cache
from shelver_engine.project.learning.classifier import Classifier, load_examples, options_for
from shelver_engine.project.learning.suggestions import Suggestions, suggest
from shelver_engine.project.learning.vectors import caching, encoder_for
from shelver_engine.project.part import Part
from shelver_engine.store.cache import Origin
from shelver_engine.store.items import Item
from shelver_engine.store.settings import Settings
from shelver_engine.store.store import Store

if TYPE_CHECKING:
    from shelver_engine.encoders.encoder import Encoder

_QUICK_CHARACTERS = 150_000  # About as much text as is encoded in a few seconds.
_ENCODED_CHARACTERS = 2_000  # About as much of one text as the encoder reads.


class NothingToLearn(ShelverError):
    """The project has no examples in use."""


class Learning(Part):
    def is_current(self, settings: Settings | None = None) -> bool:
        """Whether training, by the project's settings or these, would give the saved model."""
        settings = settings or self._store.settings.load()
        wanted = self._origin(settings, encoder_for(settings.options))
        return model_cache.is_cached(self._store, settings.options.method, wanted)

    def has_encoder(self) -> bool:
        """Whether the project's method wants an encoder, and one is installed."""
        return encoder_for(self._store.settings.load().options) is not None

    def saved(self) -> Classifier | None:
        """The latest training's classifier, even if the examples have changed since."""
        found = model_cache.load_model(self._store, self._store.settings.load().options.method)
        return found and Classifier(found[0], encoder_for(found[0].options), found[1])

    def stopgap(self, progress: Progress = SILENT) -> Classifier | None:
        """A words-only classifier to answer in the meantime, if encoding will take a while."""
        settings = self._store.settings.load()
        vectors = caching(self._store, encoder_for(settings.options))
        if vectors is None or self.is_current(settings):
            return None
        examples = load_examples(self._store)
        length = sum(min(len(text), _ENCODED_CHARACTERS) for text in examples.texts)
        if length * vectors.missing(examples.texts) <= _QUICK_CHARACTERS * len(examples.texts):
            return None
        from shelver_engine.methods import table

        model = table.train(examples, options_for(settings, examples), None, progress)
        return Classifier(model, None, None)

    def refresh(self, current: Classifier | None, progress: Progress = SILENT) -> Classifier:
        """The classifier for the project as it is now: `current`, the saved one, or a new one."""
        settings = self._store.settings.load()
        encoder = encoder_for(settings.options)
        if current and model_cache.serves(current.origin, self._origin(settings, encoder)):
            return current if current.encoder or not encoder else replace(current, encoder=encoder)
        return (self.is_current(settings) and self.saved()) or self.train(None, progress)

    def train(self, settings: Settings | None = None, progress: Progress = SILENT) -> Classifier:
        """Other settings become the project's own together with the model, or not at all."""
        from shelver_engine.methods import table

        store = self._store
        progress.report("Loading the examples")
        with store.reading():
            before = store.settings.load()
            chosen = settings or before
            encoder, examples = encoder_for(chosen.options), load_examples(store)
            origin, erasures = self._origin(chosen, encoder), store.cache.erasures()
            vectors = caching(store, encoder, of_any_text=True)
        if not examples.texts and not (encoder and examples.classes):
            raise NothingToLearn(
                "The project has no examples to learn from. Add a folder of class folders, "
                "or a catalogue with a class column."
            )
        options = options_for(chosen, examples)
        model = table.train(examples, options, vectors, progress)

        def save(store: Store) -> None:
            # The model may hold the words of examples that were erased while it was learning.
            if store.settings.revision() == origin.revision or store.cache.erasures() == erasures:
                model_cache.save_model(store, model, origin, progress)
                if store.settings.load().chosen_options == before.chosen_options:
                    store.settings.change(options=options, language_chosen=chosen.language_chosen)

        store.write_when_possible(save)
        return Classifier(model, encoder, origin)

    def corrected(self, classifier: Classifier, change: Change) -> Classifier:
        """Reflect an edit at once. Training again does the rest."""
        from shelver_engine.methods.contract import Example

        added = [Example(*lesson) for lesson in change.added]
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

    def _origin(self, settings: Settings, encoder: "Encoder | None") -> Origin:
        revision, fingerprint = (
            self._store.settings.revision(),
            encoder.fingerprint if encoder else None,
        )
        return model_cache.origin_of(revision, settings.chosen_options, fingerprint)
