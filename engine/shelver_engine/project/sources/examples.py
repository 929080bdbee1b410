"""Listing and editing examples."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from shelver_engine.catalogue.assignments import rows_named
from shelver_engine.catalogue.classing import NO_CLASS
from shelver_engine.project.change import Change, Lesson
from shelver_engine.project.overview import load_overview, typed_class_ids
from shelver_engine.project.part import Part
from shelver_engine.store.corpora import Corpus, CorpusKind
from shelver_engine.store.examples import Selection, Standing, Stored
from shelver_engine.store.store import Store
from shelver_engine.stored_paths import from_stored, shown


class ExampleRow(NamedTuple):
    id: int
    title: str
    label: str
    standing: str
    reason: str | None
    call_number: str


@dataclass(frozen=True)
class ExampleDetails:
    id: int
    title: str
    label: str
    standing: Standing
    reason: str | None
    call_number: str
    text: str
    corpus: Corpus
    source: Path | None  # A document's file, or a record's catalogue.
    row: int | None


def lessons(store: Store, ids: Iterable[int]) -> tuple[Lesson, ...]:
    """Those of the examples that are in use."""
    names = store.classes.book().names
    return tuple(Lesson(row[0], row[1], names[row[2]]) for row in store.examples.in_use(ids))


class Examples(Part):
    def find(self, selection: Selection | None = None) -> list[ExampleRow]:
        selection, book = selection or Selection(), self._store.classes.book()
        labels: Iterable[str] = ()
        if selection.label is not None:
            tree = load_overview(self._store).tree_of(book.names.values())
            labels = tree.branch(selection.label)
        rows = self._store.examples.matching(selection, book.ids(labels))
        return [ExampleRow(row[0], row[1], book.names.get(row[2], ""), *row[3:]) for row in rows]

    def details(self, ids: Sequence[int]) -> dict[int, ExampleDetails]:
        store, details = self._store, {}
        with store.reading():
            names, texts = store.classes.book().names, store.examples.texts(ids)
            corpora = {corpus.id: corpus for corpus in store.corpora.load()}
            rows = [row for row in store.examples.get(ids) if row.standing != Standing.REMOVED]
        for row in rows:
            corpus, text = corpora[texts[row.id][0]], texts[row.id][1]
            # A decision's path is absolute, and a record has none of its own.
            is_typed = corpus.kind is CorpusKind.DECISIONS and row.path is None
            source = None if is_typed else corpus.path / from_stored(row.path or b"")
            details[row.id] = ExampleDetails(
                row.id,
                row.title,
                names.get(row.class_id or 0, ""),
                Standing(row.standing),
                row.reason,
                row.call_number,
                text,
                corpus,
                source,
                row.row,
            )
        return details

    def unusable(self, corpus_id: int, most: int) -> list[str]:
        """Why each could not be used. A backlog of records that only lack a class is one line."""
        rows = self.find(Selection(corpus_id, standing=Standing.UNUSABLE))
        backlog = [row.id for row in rows if row.reason == NO_CLASS.unclassed]
        faulty = [row.id for row in rows if row.reason != NO_CLASS.unclassed]
        lines = [
            f"{f'record {each.row}' if each.row else shown(each.source or '')}: {each.reason}"
            for each in self.details(faulty[:most]).values()
        ]
        if len(faulty) > most:
            lines.append(
                f"and {len(faulty) - most:,} more, which the window's Examples page lists."
            )
        if records := sorted(each.row or 0 for each in self._store.examples.get(backlog)):
            lines.append(f"{rows_named(records)}: {NO_CLASS.unclassed}")
        return lines

    def relabel(self, ids: Sequence[int], label: str | None, call_number: str = "") -> Change:
        """Give the examples a class, or with None confirm the one they have. No file is moved."""
        with self._store.transaction():
            given = typed_class_ids(self._store, [label])[label] if label else None
            wanted = {}
            for old in self._store.examples.get(ids):
                new = old._replace(class_id=given or old.class_id, standing=Standing.EXAMPLE)
                is_void = new.class_id != old.class_id  # The full number was of the old class.
                if call_number and not is_void:  # Only so does a rescan know it for a correction.
                    self._store.examples.update([(old._replace(found_class_id=None), None)])
                    new = new._replace(found_class_id=None)
                number = call_number or ("" if is_void else old.call_number)
                wanted[old.id] = new._replace(call_number=number)
            return self._set_classes(wanted)

    def remove(self, ids: Sequence[int]) -> Change:
        """Erase the examples from the project. Their files are not touched."""
        with self._store.transaction():
            removed = lessons(self._store, ids)
            self._store.subjects.forget_examples(ids)
            self._store.examples.remove(ids)
            self._store.erase_learning()
        return Change(removed=removed)

    def dismiss_suspect(self, example_id: int, dismissed: bool = True) -> Change:
        """Note that the user holds this example's class to be right."""
        self._store.examples.dismiss(example_id, dismissed)
        return Change(lambda: self.dismiss_suspect(example_id, not dismissed))

    def _set_classes(self, wanted: Mapping[int, Stored]) -> Change:
        store = self._store
        with store.transaction():
            # An undo passes over what has since been moved or reclassed at the source.
            before = {
                now.id: now
                for now in store.examples.get(wanted)
                if now.standing in (Standing.EXAMPLE, Standing.UNCONFIRMED)
                and now.found_class_id == wanted[now.id].found_class_id
            }
            after = [
                now._replace(class_id=to.class_id, standing=to.standing, call_number=to.call_number)
                for now in before.values()
                if (to := wanted[now.id])
            ]
            removed = lessons(store, before)
            store.examples.update((row, None) for row in after)
            store.decisions.follow_examples(row.id for row in after if row != before[row.id])
            confirmed = {row.digest: row.standing == Standing.EXAMPLE for row in after}
            filings = store.filings.load()
            for by_person in (True, False):
                ids = [at for at, one in filings.items() if confirmed.get(one.digest) is by_person]
                store.filings.set_by_person(ids, by_person)
            store.settings.mark_changed()
            return Change(lambda: self._set_classes(before), lessons(store, before), removed)
