"""A summary of the project: its corpora and classes, with counts."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from shelver_engine.catalogue.records import Layout
from shelver_engine.limits import MAX_CLASSES
from shelver_engine.store.classes import ClassBook
from shelver_engine.store.corpora import Corpus, CorpusKind
from shelver_engine.store.database import noticing_damage
from shelver_engine.store.examples import Standing
from shelver_engine.store.rules import Rule
from shelver_engine.store.settings import Settings
from shelver_engine.store.store import Store
from shelver_engine.store.subjects import SubjectState
from shelver_engine.vocabulary.descriptions import Descriptions
from shelver_engine.vocabulary.labels import NONE_OF_THESE, label_key
from shelver_engine.vocabulary.schemes.contract import Scheme
from shelver_engine.vocabulary.schemes.marks import MARKS
from shelver_engine.vocabulary.schemes.table import likely_scheme
from shelver_engine.vocabulary.tree import ClassNode, ClassTree


@dataclass(frozen=True)
class CorpusCounts:
    corpus: Corpus
    missing: bool
    standings: Counter[str]
    classes: Counter[str]  # Examples of each class, the empty class folders included.

    @property
    def likely_scheme(self) -> Scheme | None:
        """That of a catalogue whose classes look like numbers, but are taken as plain names."""
        corpus = self.corpus
        if corpus.kind is CorpusKind.CATALOGUE and not corpus.catalogue_layout.rules.is_numbered:
            scheme = likely_scheme(list(self.classes))
            return scheme if scheme.is_numbered else None
        return None


@dataclass(frozen=True)
class Overview:
    path: Path
    revision: int
    settings: Settings
    corpora: tuple[CorpusCounts, ...]
    book: ClassBook
    classes: Mapping[str, int]  # The classes in use, by name, with their numbers of examples.
    layout: Layout | None
    subjects: SubjectState
    rules: tuple[Rule, ...] = ()

    @property
    def own_class_count(self) -> int:
        """Those that count towards the limit: not the ones that only reference records have."""
        return len(_own_classes(self.corpora, self.book))

    @cached_property
    def tree(self) -> ClassTree:
        """Of the classes in use."""
        return self.tree_of(self.classes)

    def tree_of(self, labels: Iterable[str]) -> ClassTree:
        layout = self.layout or Layout()
        return ClassTree.of(labels, self.book.parents, layout.scheme, layout.depth)

    @property
    def example_count(self) -> int:
        return sum(self.classes.values())

    @property
    def has_topics(self) -> bool:
        """Whether built-in topics are suggested beside the project's own classes."""
        return self.offers_topics and self.settings.options.uses_topics

    @property
    def has_only_subjects(self) -> bool:
        return not (self.subjects.is_empty or self.classes or self.offers_topics)

    @property
    def offers_topics(self) -> bool:
        return self.layout is not None and self.layout.rules.has_phrases

    @property
    def learning_state(self) -> object:
        """Changes exactly when a training is due."""
        settings = self.settings
        return self.revision, settings.chosen_options, settings.encoder_chosen and settings.encoder

    @cached_property
    def descriptions(self) -> Descriptions:
        layout = self.layout or Layout()
        return Descriptions(layout.rules, layout.depth, self.book.description)

    def titled(self, node: ClassNode) -> str:
        """Its name in the tree, with its description where it is only a number or letters."""
        has_topic = node.label not in MARKS and node.label in self.descriptions.scheme.topics
        is_number = has_topic or any(map(str.isdigit, node.name))
        description = self.descriptions.of_node(node.label) if is_number else ""
        return f"{node.name} {description}".rstrip()

    @property
    def learning_notes(self) -> list[str]:
        """What cannot be learnt or measured from these examples."""
        notes = []
        classes = {name: count for name, count in self.classes.items() if name != NONE_OF_THESE}
        if len(classes) == 1 and not self.has_topics:
            notes.append("There is only one class, so there is nothing to tell apart. Add another.")
        lent = {name for part in _references(self.corpora) for name in part.classes}
        if left_out := len(lent - self.classes.keys() - self.book.excluded):
            notes.append(
                f"The reference records' {left_out:,} rarest classes are not learnt, since a model "
                f"holds {MAX_CLASSES:,}. Their ISBNs still give their numbers."
            )
        for count, note in enumerate(
            ("No examples to learn from", "Only one example, too few to measure")
        ):
            names = [name for name, examples in classes.items() if examples == count]
            if names and not self.has_topics:  # On a real shelf most numbers have a single book.
                more = f" and {len(names) - 8} more" if len(names) > 8 else ""
                notes.append(f"{note}: {', '.join(names[:8])}{more}.")
        return notes


@noticing_damage()
def load_overview(store: Store) -> Overview:
    with store.reading():
        book = store.classes.book()
        corpora = {
            corpus.id: CorpusCounts(corpus, not corpus.path.exists(), Counter(), Counter())
            for corpus in store.corpora.load()
        }
        for corpus_id, class_id, standing, count in store.examples.counts():
            corpora[corpus_id].standings[standing] += count
            if standing == Standing.EXAMPLE:
                corpora[corpus_id].classes[book.names[class_id]] += count
        for corpus_id, class_id, _ in store.corpora.class_folders():
            corpora[corpus_id].classes[book.names[class_id]] += 0
        totals = Counter(dict.fromkeys(book.added, 0))
        for part in corpora.values():
            if part.corpus.enabled:
                totals.update(part.classes)
        own = _own_classes(corpora.values(), book)
        lent = sorted(totals.keys() - own - book.excluded, key=lambda name: (-totals[name], name))
        names = sorted([*own, *lent[: max(MAX_CLASSES - len(own), 0)]], key=str.casefold)
        return Overview(
            store.path,
            store.settings.revision(),
            store.settings.load(),
            tuple(corpora.values()),
            book,
            {name: totals[name] for name in names},
            store.corpora.catalogue_layout(),
            store.subjects.state(),
            store.rules.load(book.names),
        )


def _references(corpora: Iterable[CorpusCounts]) -> list[CorpusCounts]:
    return [part for part in corpora if part.corpus.enabled and part.corpus.is_reference]


def _own_classes(corpora: Iterable[CorpusCounts], book: ClassBook) -> set[str]:
    used = (part for part in corpora if part.corpus.enabled and not part.corpus.is_reference)
    return {*book.added, *(name for part in used for name in part.classes)} - book.excluded


def types_paths(store: Store) -> bool:
    """Whether a slash in a class that a person types parts levels, as it does in their folders."""
    depths = (each.folder_layout.depth for each in store.corpora.load(CorpusKind.FOLDER))
    if not store.corpora.load(CorpusKind.FOLDER):  # Its folders are yet to be made.
        return store.corpora.catalogue_layout() is None and store.items.has_documents()
    return any(depth is None or depth > 1 for depth in depths)


def typed_class_ids(store: Store, labels: Iterable[str]) -> dict[str, int]:
    """The rows of classes that a person named. One that exists keeps its place in the tree."""
    labels = set(labels)
    known = store.classes.book().successors
    new = sorted(label for label in labels if label_key(label) not in known)
    store.classes.ids(new, are_paths=types_paths(store))
    return store.classes.ids(labels)
