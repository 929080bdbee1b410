"""From a project's examples to a classifier."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from shelver_engine.analysis.language import propose_language
from shelver_engine.database import Damaged
from shelver_engine.digests import text_digest
from shelver_engine.errors import ShelverError
from shelver_engine.methods import table
from shelver_engine.methods.contract import Example, Examples, Model
from shelver_engine.methods.options import Options
from shelver_engine.progress import Progress
from shelver_engine.project.change import Change
from shelver_engine.project.entries import check_class_count
from shelver_engine.project.examples import IN_USE
from shelver_engine.project.file import Project
from shelver_engine.project.models import DamagedModel, Origin, load_model, save_model
from shelver_engine.project.overview import load_overview
from shelver_engine.project.recipe import (
    encoder_for,
    is_current,
    origin_now,
    stored_model_is_current,
)
from shelver_engine.project.settings import (
    Settings,
    change_settings,
    erasures,
    load_settings,
    revision,
)
from shelver_engine.project.vectors import ProjectVectors

if TYPE_CHECKING:
    from shelver_engine.encoders.encoder import Encoder
    from shelver_engine.encoders.kept import KeptEncoder

_QUICK_CHARACTERS = 150_000  # About as much text as is encoded in a few seconds.
_ENCODED_CHARACTERS = 2_000  # About as much of one text as the encoder reads.


class NothingToLearn(ShelverError):
    """The project has no examples in use."""


@dataclass(frozen=True, eq=False)
class Classifier:
    model: Model
    encoder: "Encoder | None"
    origin: Origin | None  # None for a stopgap or a corrected model, which is never saved.

    @property
    def uses_encoder(self) -> bool:
        return self.encoder is not None and self.model.uses(self.encoder)

    def vectors(self, project: Project) -> "KeptEncoder | None":
        return kept_encoder(project, self.encoder if self.uses_encoder else None)


def kept_encoder(
    project: Project, encoder: "Encoder | None", *, keep_all: bool = False
) -> "KeptEncoder | None":
    if encoder is None:
        return None
    from shelver_engine.encoders.kept import KeptEncoder

    return KeptEncoder(encoder, ProjectVectors(project, encoder.fingerprint, keep_all))


def load_examples(project: Project) -> Examples:
    with project.database.connected() as connection:
        overview = load_overview(project)
        query = f"SELECT id, text, class_id, digest FROM examples WHERE {IN_USE} ORDER BY id"
        ids, texts, class_ids = [], [], []
        for example_id, text, class_id, digest in connection.execute(query):
            if not isinstance(text, str) or text_digest(text) != digest:
                raise Damaged
            ids.append(example_id)
            texts.append(text)
            class_ids.append(class_id)
    classes = tuple(overview.classes)
    check_class_count(len(classes))
    position = {name: at for at, name in enumerate(classes)}
    names = overview.book.names
    labels = np.array([position[names[class_id]] for class_id in class_ids], np.int64)
    return Examples(ids, texts, labels, classes, tuple(map(overview.book.description, classes)))


def options_for(settings: Settings, examples: Examples) -> Options:
    if settings.language_chosen:
        return settings.options
    return replace(settings.options, language=propose_language(examples.texts))


def load_classifier(project: Project) -> Classifier | None:
    stored = load_model(project, load_settings(project).options.method)
    return stored and Classifier(stored[0], encoder_for(stored[0].options), stored[1])


def stopgap_classifier(project: Project, progress: Progress) -> Classifier | None:
    """A words-only classifier to answer in the meantime, if encoding will take a while."""
    settings = load_settings(project)
    vectors = kept_encoder(project, encoder_for(settings.options))
    if vectors is None or stored_model_is_current(project, settings):
        return None
    examples = load_examples(project)
    length = sum(min(len(text), _ENCODED_CHARACTERS) for text in examples.texts)
    if length * vectors.missing(examples.texts) <= _QUICK_CHARACTERS * len(examples.texts):
        return None
    model = table.train(examples, options_for(settings, examples), None, progress)
    return Classifier(model, None, None)


def refresh_classifier(
    project: Project, current: Classifier | None, progress: Progress
) -> Classifier:
    """The classifier for the project as it is now: `current`, the stored one, or a new one."""
    settings = load_settings(project)
    encoder = encoder_for(settings.options)
    if current and is_current(current.origin, origin_now(project, settings, encoder)):
        return current if current.encoder or not encoder else replace(current, encoder=encoder)
    with suppress(DamagedModel):
        if stored_model_is_current(project, settings) and (stored := load_classifier(project)):
            return stored
    return train_classifier(project, None, progress)


def train_classifier(project: Project, settings: Settings | None, progress: Progress) -> Classifier:
    """Other settings than the project's become its own together with the model, or not at all."""
    progress.report("Loading the examples")
    with project.database.connected():
        before = load_settings(project)
        settings = settings or before
        encoder = encoder_for(settings.options)
        examples = load_examples(project)
        origin, erased = origin_now(project, settings, encoder), erasures(project)
        vectors = kept_encoder(project, encoder, keep_all=True)
    if not examples.texts and not (encoder and examples.classes):
        raise NothingToLearn(
            "The project has no examples to learn from. Add a folder of class folders, "
            "or a catalogue with a class column."
        )
    options = options_for(settings, examples)
    model = table.train(examples, options, vectors, progress)
    with project.database.transaction():
        # The model may hold the words of examples that were erased while it was learning.
        is_clean = revision(project) == origin.revision or erasures(project) == erased
        if project.writable and is_clean:
            save_model(project, model, origin, progress)
            if load_settings(project).chosen_options == before.chosen_options:
                change_settings(project, options=options, language_chosen=settings.language_chosen)
    return Classifier(model, encoder, origin)


def corrected_classifier(project: Project, classifier: Classifier, change: Change) -> Classifier:
    """Reflect an edit at once. Training again does the rest."""
    added = [Example(*lesson) for lesson in change.added]
    removed = [Example(*lesson) for lesson in change.removed]
    model = classifier.model.corrected(added, removed, classifier.vectors(project))
    return replace(classifier, model=model, origin=None)
