"""Keeping all of a project's class numbers at one depth.

Otherwise 510 would be general mathematics in one corpus, and all of 510 to 519 in another. What a
class said at the old depth is kept as its number, so that going back restores it.
"""

from dataclasses import replace
from functools import cache

from shelver_engine.catalogue.records import Layout
from shelver_engine.progress import Progress
from shelver_engine.store.corpora import CorpusKind
from shelver_engine.store.examples import Standing
from shelver_engine.store.schema import DECISIONS_CORPUS
from shelver_engine.store.store import Store

_TOO_BROAD = "Its class is too broad for the project's depth."


def renumber(store: Store, before: Layout | None, after: Layout, progress: Progress) -> None:
    """Bring the decisions, and the other catalogues of the scheme, to the depth of `after`."""
    for corpus in store.corpora.load(CorpusKind.CATALOGUE):
        own = corpus.catalogue_layout
        if own.scheme == after.scheme and own.depth != after.depth:
            _cut_examples(store, corpus.id, own, after, progress)
            store.corpora.save(replace(corpus, layout=replace(own, depth=after.depth).to_json()))
    if before and (before.scheme, before.depth) != (after.scheme, after.depth):
        _cut_examples(store, DECISIONS_CORPUS, before, after, progress)
        _cut_decisions(store, before, after)


def _cut(number: str, name: str, before: Layout, after: Layout) -> tuple[str, str | None] | None:
    """The number and its new class, if it reaches that deep. None for a plain name."""
    number = number or before.rules.as_range(name, before.depth)
    if after.rules.at_depth(number, 1) is None:
        return None
    return number, after.rules.at_depth(number, after.depth)


def _cut_examples(
    store: Store, corpus_id: int, before: Layout, after: Layout, progress: Progress
) -> None:
    names, rows = store.classes.own_names(), []
    id_of = cache(lambda label: store.classes.ids([label])[label])
    for old in store.examples.of_corpus(corpus_id):
        progress.check()
        is_usable = old.standing == Standing.EXAMPLE or old.reason == _TOO_BROAD
        name = names.get(old.class_id or 0)
        if is_usable and name and (cut := _cut(old.call_number, name, before, after)):
            number, label = cut
            class_id = id_of(label or number)
            new = old._replace(
                class_id=class_id,
                # For a corrected example, what the source says at this depth is not known.
                found_class_id=class_id if old.found_class_id == old.class_id else None,
                call_number=number,
                standing=Standing.EXAMPLE if label else Standing.UNUSABLE,
                reason=None if label else _TOO_BROAD,
            )
            rows.append((new, None))
    store.examples.update(rows)
    store.settings.mark_changed()


def _cut_decisions(store: Store, before: Layout, after: Layout) -> None:
    """A bulk decision that is too broad now is dropped, so its item gets a suggestion again."""
    kept, dropped = {}, []
    for item_id, decision in store.decisions.load(store.classes.own_names()).items():
        if cut := _cut(decision.call_number, decision.label, before, after):
            number, label = cut
            if label or decision.by_person:
                kept[item_id] = decision._replace(label=label or number, call_number=number)
            else:
                dropped.append(item_id)
    store.decisions.save(kept, store.classes.ids(each.label for each in kept.values()))
    store.decisions.delete(dropped)
