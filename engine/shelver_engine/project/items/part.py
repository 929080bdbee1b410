"""Putting items on the list, and taking them off."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from shelver_engine.catalogue.records import Layout
from shelver_engine.digests import text_digest
from shelver_engine.documents.walk import walk
from shelver_engine.progress import SILENT, Progress
from shelver_engine.project.items import lists
from shelver_engine.project.items.intake import typed_items
from shelver_engine.project.items.lists import Following
from shelver_engine.project.items.pile import (
    Pile,
    add_documents,
    filed_items,
    load_pile,
    remove_items,
)
from shelver_engine.project.part import Part
from shelver_engine.store.items import ListedDocument
from shelver_engine.store.store import Store
from shelver_engine.stored_paths import from_stored, shown

_FREED_AT_ONCE = 5_000  # Freeing 100,000 paths in one go would hold up the window.


class Items(Part):
    """Each way to add items returns their ids."""

    def pile(self) -> Pile:
        return load_pile(self._store)

    def add_documents(self, paths: Iterable[Path | str], progress: Progress = SILENT) -> list[int]:
        listing = walk([Path(path).absolute() for path in paths], progress)
        ids, documents = add_documents(self._store, listing, progress), list(listing.documents)
        del listing
        while documents:
            del documents[-_FREED_AT_ONCE:]
        return ids

    def add_titles(self, titles: Iterable[str], progress: Progress = SILENT) -> list[int]:
        return self._store.items.insert(typed_items(titles), progress)

    def add_catalogue(
        self,
        path: Path | str,
        layout: Layout | None = None,
        progress: Progress = SILENT,
        *,
        only_unclassed: bool = False,
    ) -> tuple[list[int], tuple[str, ...]]:
        """Also returns what the user should know."""
        return lists.add_list(
            self._store, Path(path), layout or Layout(), progress, only_unclassed=only_unclassed
        )

    def follow(self, list_id: int, progress: Progress = SILENT) -> Following | None:
        """Bring a catalogue's items in line with its file. None if that has not changed."""
        return lists.follow_list(self._store, list_id, progress)

    def follow_all(self, progress: Progress = SILENT) -> list[str]:
        return lists.follow_lists(self._store, progress)

    def remove(self, ids: Sequence[int]) -> None:
        """Confirmed ones stay as examples. An inbox file stays off the list until it changes."""
        store, unwanted = self._store, set(ids)
        with store.transaction():
            if inbox := store.settings.load().inbox:
                marks = {
                    inbox_mark(from_stored(each.path), each.stamp)
                    for each in waiting_in(store, Path(inbox))
                    if each.id in unwanted
                }
                store.settings.set_passed_over(store.settings.passed_over() | marks)
            remove_items(store, ids)


def waiting_in(store: Store, folder: Path) -> list[ListedDocument]:
    """The listed documents in the folder that are not filed."""
    filed = filed_items(store)
    unfiled = (each for each in store.items.documents() if each.id not in filed)
    return [each for each in unfiled if from_stored(each.path).is_relative_to(folder)]


def inbox_mark(path: Path, stamp: str | None) -> str:
    """A digest, so that the project keeps no name of what was removed."""
    return text_digest(f"{shown(path)} {stamp}").hex()
