"""Subject headings: several for each item, from the records' own or from a vocabulary."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from shelver_engine.catalogue.records import CatalogueFile
from shelver_engine.catalogue.vocabularies import read_vocabulary
from shelver_engine.progress import SILENT, Progress
from shelver_engine.project.change import Change
from shelver_engine.project.learning.vectors import caching
from shelver_engine.project.part import Part
from shelver_engine.project.subjects.decisions import decide_subjects
from shelver_engine.project.subjects.learning import SubjectLearner
from shelver_engine.project.subjects.suggester import SubjectSheet, SuggestedHeading, Suggester
from shelver_engine.store.items import Item
from shelver_engine.store.store import Store
from shelver_engine.store.subjects import SubjectState, VocabularyFile
from shelver_engine.stored_paths import shown
from shelver_engine.vocabulary.headings import GivenHeading

if TYPE_CHECKING:
    from shelver_engine.evaluation.subjects import SubjectQuality


class Subjects(Part):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._learner = SubjectLearner(store)

    @property
    def state(self) -> SubjectState:
        return self._store.subjects.state()

    @property
    def lacks_source(self) -> bool:
        """Whether the vocabulary's code, for $2, is not known."""
        latest = self._learner.latest
        return bool(latest and latest.state.vocabulary and not latest.book.source)

    def use_vocabulary(self, path: Path | str | None, progress: Progress = SILENT) -> Change:
        """Suggest only from this SKOS file or table or, with None, from the records' headings."""
        if path is None:
            self._store.subjects.save_vocabulary(None, (), progress)
            self._learner.latest = None
            return Change()
        file, known = CatalogueFile.load(Path(path)), self.state.vocabulary
        digest = hashlib.sha256(file.data).hexdigest()
        if not known or known.digest != digest:
            thesaurus = read_vocabulary(file, progress)
            self._learner.keep(digest, thesaurus, progress)
            read = VocabularyFile(shown(file.path.name), len(thesaurus.subjects), digest)
            self._store.subjects.save_vocabulary(read, thesaurus.subjects, progress)
        return Change()

    def train(self, progress: Progress = SILENT) -> None:
        """Unless nothing has changed."""
        if not (self.state.is_empty or self._learner.is_trained(self._store.settings.load())):
            self._learner.suggester(progress, retrain=True)

    def notes(self) -> list[str]:
        """What the user should know about the latest learning."""
        latest = self._learner.latest
        if not (latest and latest.book.unknown and latest.state.vocabulary):
            return []
        lack = (
            f"{latest.state.vocabulary.name} lacks {latest.book.unknown:,} of the records' headings"
        )
        return [f"{lack}. Only its own subjects are learnt and suggested."]

    def suggester(
        self, progress: Progress = SILENT, items: Sequence[Item] = ()
    ) -> Suggester | None:
        """For the project as it is now, or None if it has no subjects."""
        return self._learner.suggester(progress, items)

    def suggest(
        self, items: Sequence[Item], progress: Progress = SILENT, language: str | None = None
    ) -> list[list[SuggestedHeading]]:
        """The ten best for each item, labelled in its language or in this one."""
        suggester = self.suggester(progress, items)
        if suggester is None:
            return [[] for _ in items]
        return suggester.suggest(self._store, items, language, progress)

    def sheet(self, suggester: Suggester, item: Item, progress: Progress = SILENT) -> SubjectSheet:
        return suggester.sheet(self._store, item, progress)

    def decide(self, item_id: int, headings: Sequence[GivenHeading] | None) -> Change:
        """A person's headings for a list item, beside those it came with. None takes them back."""
        return decide_subjects(self._store, item_id, headings)

    def evaluate(self, progress: Progress = SILENT) -> "SubjectQuality | None":
        """None where too few records have headings."""
        from shelver_engine.evaluation.subjects import LEAST_EXAMPLES, held_out_rankings, quality_of

        suggester = self.suggester(progress) if self.state.records >= LEAST_EXAMPLES else None
        if suggester is None or len(suggester.book.records) < LEAST_EXAMPLES:
            return None
        vectors = caching(self._store, suggester.encoder)
        return quality_of(*held_out_rankings(suggester.model, vectors, progress))
