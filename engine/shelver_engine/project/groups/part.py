"""Groups among the list's items that have no class, and making classes of them."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from shelver_engine.errors import ShelverError
from shelver_engine.progress import SILENT, Progress
from shelver_engine.project.change import Change
from shelver_engine.project.groups.finding import Group, Grouping, groups_among
from shelver_engine.project.overview import load_overview, types_paths
from shelver_engine.project.part import Part
from shelver_engine.project.review.decisions import decide
from shelver_engine.project.review.review import NEEDS_PERSON, Review, State
from shelver_engine.store.corpora import CorpusKind
from shelver_engine.store.decisions import Decision
from shelver_engine.store.items import Item
from shelver_engine.suggestion import Stranger
from shelver_engine.vocabulary.labels import NONE_OF_THESE, tidy_label

_BACKGROUND = 500  # Texts.
_STRANGE = 0.2  # A group that is less likely than this to be new is a known class's hard cases.


class Groups(Part):
    def propose(self, review: Review, progress: Progress = SILENT) -> Grouping:
        """Among the items that fit no class, which is all of them while there is none."""
        store = self._store
        if (layout := store.corpora.catalogue_layout()) and layout.rules.is_numbered:
            raise ShelverError(
                f"Groups have names, and this project's are {layout.rules.title} numbers."
            )
        items, others = [], [text for _, text, _ in store.examples.in_use()]
        # A single class has no rival, so its confidence says nothing.
        has_rivals = sum(map(bool, load_overview(store).classes.values())) > 1
        open_states = NEEDS_PERSON if review.suggestions else NEEDS_PERSON | {State.WAITING}
        for item, state, label in zip(review.pile.items, review.states, review.labels, strict=True):
            if state in open_states or (state is State.CONFIRMED and label == NONE_OF_THESE):
                items.append(item)
            elif state is not State.DUPLICATE:
                others.append(item.text)
        background, groups = others[:: len(others) // _BACKGROUND + 1], []
        joint = "/" if types_paths(store) else " > "
        for group in groups_among(store, items, background, progress):
            strangers = [_as_stranger(review, items[row]) for row in group.rows]
            if not has_rivals or fmean(each.chance for each in strangers) >= _STRANGE:
                ((under, votes),) = Counter(each.under for each in strangers).most_common(1)
                is_placed = under and 2 * votes > len(strangers)
                groups.append(
                    replace(group, name=f"{under}{joint}{group.name}") if is_placed else group
                )
        return Grouping(items, groups)

    def adopt(self, grouping: Grouping) -> Change:
        """Each group's name is a person's class for its items. Groups of one name become one."""
        store = self._store
        decisions = {
            grouping.items[row].id: Decision(tidy_label(group.name), by_person=True)
            for group in grouping.groups
            for row in group.rows
        }
        with store.transaction():
            self._file_in_place(grouping.items)
            return decide(store, decisions)

    def _file_in_place(self, items: Sequence[Item]) -> None:
        """With no folders to file into yet, they are to be made where the pile lies."""
        store = self._store
        settings = store.settings.load()
        if settings.filing_root or store.corpora.load(CorpusKind.FOLDER):
            return
        folders = {file.parent for item in items if (file := item.file)}
        if len({folder.anchor for folder in folders}) == 1:
            common = os.path.commonpath(folders)
            if common in map(str, folders):
                store.settings.change(filing_root=common, inbox_root=settings.inbox_root or common)


def _as_stranger(review: Review, item: Item) -> Stranger:
    """One that has no confidence, or that a person turned down, is a stranger for all we know."""
    suggestion = None if item.id in review.pile.decisions else review.suggestion(item.id)
    return (suggestion and suggestion.stranger) or Stranger(None, 1.0)


def merged(groups: Sequence[Group]) -> Group:
    """Under the first one's name."""
    words = dict.fromkeys(word for group in groups for word in group.words[:4])
    return Group(groups[0].name, tuple(words), tuple(row for it in groups for row in it.rows))
