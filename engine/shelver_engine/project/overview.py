"""A summary of the project: its corpora and classes, with counts."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from shelver_engine.catalogue.records import Layout
from shelver_engine.database import noticing_damage
from shelver_engine.project.classes import ClassBook, load_classes
from shelver_engine.project.corpora import Corpus, catalogue_layout, load_corpora
from shelver_engine.project.entries import Standing
from shelver_engine.project.file import Project
from shelver_engine.project.settings import Settings, load_settings, revision


@dataclass(frozen=True)
class CorpusCounts:
    corpus: Corpus
    missing: bool
    standings: Counter[str]
    classes: Counter[str]  # Examples of each class, the empty class folders included.


@dataclass(frozen=True)
class Overview:
    path: Path
    revision: int
    settings: Settings
    corpora: tuple[CorpusCounts, ...]
    book: ClassBook
    classes: Mapping[str, int]  # The classes in use, by name, with their numbers of examples.
    layout: Layout | None

    @property
    def example_count(self) -> int:
        return sum(self.classes.values())

    @property
    def learning_state(self) -> object:
        """Changes exactly when a training is due."""
        return self.revision, self.settings.chosen_options

    def titled(self, name: str) -> str:
        """The class's name, with its caption where the name is only a number."""
        caption = self.book.description(name)
        return f"{name} {caption}" if caption and any(map(str.isdigit, name)) else name


@noticing_damage()
def load_overview(project: Project) -> Overview:
    with project.database.connected() as connection:
        book = load_classes(project)
        corpora = {
            corpus.id: CorpusCounts(corpus, not corpus.path.exists(), Counter(), Counter())
            for corpus in load_corpora(project)
        }
        for corpus_id, class_id, standing, count in connection.execute(
            "SELECT corpus_id, class_id, standing, count(*) FROM examples GROUP BY 1, 2, 3"
        ):
            corpora[corpus_id].standings[standing] += count
            if standing == Standing.EXAMPLE:
                corpora[corpus_id].classes[book.names[class_id]] += count
        for corpus_id, class_id, _ in connection.execute("SELECT * FROM class_folders"):
            corpora[corpus_id].classes[book.names[class_id]] += 0
        totals = Counter(dict.fromkeys(book.added, 0))
        for part in corpora.values():
            if part.corpus.enabled:
                totals.update(part.classes)
        names = sorted(totals.keys() - book.excluded, key=str.casefold)
        return Overview(
            project.path,
            revision(project),
            load_settings(project),
            tuple(corpora.values()),
            book,
            {name: totals[name] for name in names},
            catalogue_layout(project),
        )


def learning_notes(overview: Overview) -> list[str]:
    """What cannot be learnt or measured from these examples."""

    def named(count: int) -> str:
        names = [name for name, examples in overview.classes.items() if examples == count]
        more = f" and {len(names) - 8} more" if len(names) > 8 else ""
        return ", ".join(names[:8]) + more

    notes = []
    if len(overview.classes) == 1:
        notes.append("There is only one class, so there is nothing to tell apart. Add another.")
    if empty := named(0):
        notes.append(f"No examples to learn from: {empty}.")
    if single := named(1):
        notes.append(f"Only one example, too few to measure: {single}.")
    return notes
