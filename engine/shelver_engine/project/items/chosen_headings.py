"""The subject headings that a person chose for an item, as a part of its text and as a lesson."""

from collections.abc import Iterable, Sequence

from shelver_engine.digests import text_digest
from shelver_engine.store.items import Item
from shelver_engine.store.schema import DECISIONS_CORPUS
from shelver_engine.store.store import Store
from shelver_engine.store.subjects import Headed, SubjectDecision
from shelver_engine.vocabulary.headings import GivenHeading, headings_from_json


def follow_texts(store: Store, item_ids: Iterable[int]) -> None:
    """These items were read anew from their file."""
    for item_id, decision in store.subjects.decisions(item_ids).items():
        if item := store.items.get(item_id):
            apply_headings(
                store, item, item.text, decision.headings, store.subjects.is_learnt(item_id)
            )


def apply_headings(
    store: Store, item: Item, own_text: str, chosen: Sequence[GivenHeading] | None, teaches: bool
) -> bool:
    """Chosen headings join a record's text, so that they help to find its class."""
    existing = headings_from_json(item.headings)
    present = {heading.key for heading in existing}
    added = [each.heading for each in chosen or () if each.heading.key not in present]
    bare, text = own_text if item.bare_text is None else item.bare_text, own_text
    if added and item.file is None:  # A document is known again by its text, so that stays.
        title, _, rest = own_text.partition("\n")
        lines = (each.text.replace(" -- ", " ") for each in added)
        text = "\n".join(filter(None, (title, *lines, rest)))
    if text != item.text:
        store.items.set_text(item.id, text, bare)
        store.decisions.teach_present_texts([item.id])
        store.cache.erase_vectors([text_digest(item.text)])
    decision = None if chosen is None else SubjectDecision(tuple(chosen), own_text)
    store.subjects.save_decision(item.id, decision)
    is_example = teaches and chosen is not None and (existing or added) and bare.strip()
    headed = Headed(item.id, item.title, bare, (*existing, *added)), text_digest(text)
    gone = store.subjects.replace_headed(DECISIONS_CORPUS, [headed] if is_example else [], item.id)
    store.cache.erase_vectors([] if is_example else gone)
    return text != item.text
