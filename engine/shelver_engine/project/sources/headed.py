"""The records of a catalogue that teach subjects."""

from collections.abc import Iterable, Sequence

from shelver_engine.catalogue.records import Record
from shelver_engine.digests import text_digest
from shelver_engine.store.examples import Standing
from shelver_engine.store.store import Store
from shelver_engine.store.subjects import Headed


def headed_records(records: Iterable[Record]) -> list[tuple[Headed, bytes]]:
    return [
        (Headed(each.row, each.title, each.bare_text, each.headings), text_digest(each.text))
        for each in records
        if each.headings and each.bare_text
    ]


def store_headed(store: Store, corpus_id: int, records: Sequence[tuple[Headed, bytes]]) -> None:
    """After the corpus's examples, since one that was removed teaches no subjects either."""
    stored = store.examples.of_corpus(corpus_id) if records else ()
    removed = {each.row for each in stored if each.standing == Standing.REMOVED}
    kept = [each for each in records if each[0].row not in removed]
    store.cache.erase_vectors(store.subjects.replace_headed(corpus_id, kept))
