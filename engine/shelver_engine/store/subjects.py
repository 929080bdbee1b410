"""The vocabulary, the records that have subject headings, and the headings that a person chose."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from shelver_engine.counting import counted
from shelver_engine.digests import text_digest
from shelver_engine.progress import Progress
from shelver_engine.store.database import noticing_damage
from shelver_engine.store.schema import DECISIONS_CORPUS
from shelver_engine.store.table import AMONG, CHUNK, Table, among
from shelver_engine.vocabulary.headings import (
    GivenHeading,
    Heading,
    headings_from_json,
    headings_to_json,
)
from shelver_engine.vocabulary.thesaurus import Label, Subject, Thesaurus

_IN_USE = "headed_records JOIN corpora ON corpora.id = corpus_id WHERE enabled"


class Headed(NamedTuple):
    """A record that teaches subjects."""

    row: int  # In its catalogue, or for a decision the item's id.
    title: str
    text: str  # Without its headings.
    headings: tuple[Heading, ...]


class VocabularyFile(NamedTuple):
    name: str
    size: int
    digest: str


class SubjectState(NamedTuple):
    """Changes exactly when there is something new to learn."""

    vocabulary: VocabularyFile | None = None
    # For each corpus in use: its id, its number of records with headings, and the latest one's id.
    corpora: tuple[tuple[int, int, int], ...] = ()

    @property
    def records(self) -> int:
        return sum(count for _, count, _ in self.corpora)

    @property
    def summary(self) -> str:
        sources = [f"{counted(self.records)} with headings"] if self.records else []
        if self.vocabulary:
            sources.append(f"{self.vocabulary.name} ({counted(self.vocabulary.size, 'term')})")
        return f"from {' and '.join(sources)}"

    @property
    def is_empty(self) -> bool:
        return not (self.vocabulary or self.corpora)


class SubjectDecision(NamedTuple):
    headings: tuple[GivenHeading, ...]
    item_text: str  # As it was before they joined it.


class SubjectTable(Table):
    @noticing_damage()
    def state(self) -> SubjectState:
        stored = self._value("vocabulary", [])
        query = f"SELECT corpus_id, count(*), max(headed_records.id) FROM {_IN_USE} GROUP BY 1"
        return SubjectState(VocabularyFile(*stored) if stored else None, tuple(self._rows(query)))

    @noticing_damage()
    def thesaurus(self, progress: Progress) -> Thesaurus:
        subjects: list[Subject] = []
        pieces = self._column("SELECT subjects FROM vocabulary ORDER BY rowid")
        for done, piece in enumerate(pieces):
            progress.report("Loading the vocabulary", done, len(pieces))
            subjects += (
                Subject(tuple(map(Label._make, labels)), uri, tuple(broader), tuple(related))
                for labels, uri, broader, related in json.loads(piece)
            )
        return Thesaurus(subjects)

    def save_vocabulary(
        self, file: VocabularyFile | None, subjects: Sequence[Subject], progress: Progress
    ) -> None:
        """With None, the project has none."""
        pieces = []
        for start in range(0, len(subjects), CHUNK):
            progress.report("Saving the vocabulary", start, len(subjects))
            pieces.append(json.dumps(subjects[start : start + CHUNK], separators=(",", ":")))
        with self._database.transaction():
            self._write("DELETE FROM vocabulary")
            self._write("DELETE FROM label_vectors")
            self._write_many("INSERT INTO vocabulary VALUES (?)", zip(pieces))
            self._set_value("vocabulary", file or [])

    @noticing_damage()
    def headed(self, progress: Progress) -> list[Headed]:
        """Those in use, in the order in which they came."""
        query = f"SELECT row, title, text, headings FROM {_IN_USE} ORDER BY headed_records.id"
        records = []
        for row, title, text, headings in self._rows(query):
            progress.check()
            records.append(Headed(row, title, text, headings_from_json(headings)))
        return records

    def replace_headed(
        self, corpus_id: int, records: Sequence[tuple[Headed, bytes]], row: int | None = None
    ) -> list[bytes]:
        """All of a corpus, or one row. Each comes with the digest of its text as an example.

        Returns the digests of the texts that were there.
        """
        columns = "row, title, text, headings, example_digest, digest"
        new = [
            (*each[:3], headings_to_json(each.headings), digest, text_digest(each.text))
            for each, digest in records
        ]
        those = "FROM headed_records WHERE corpus_id = ?1 AND row = coalesce(?2, row)"
        with self._database.transaction():
            old = self._rows(f"SELECT {columns} {those} ORDER BY id", corpus_id, row)
            if old == new:
                return []
            self._write(f"DELETE {those}", corpus_id, row)
            query = f"INSERT INTO headed_records (corpus_id, {columns}) VALUES (?{', ?' * 6})"
            self._write_many(query, ((corpus_id, *each) for each in new))
        return [each[-1] for each in old]

    def forget_examples(self, example_ids: Collection[int]) -> None:
        """Before they are removed."""
        self._write(
            "DELETE FROM headed_records WHERE (corpus_id, example_digest) IN"
            f" (SELECT corpus_id, digest FROM examples WHERE id {AMONG})",
            among(example_ids),
        )

    def erase_own_labels(self) -> None:
        """After examples were removed. A vocabulary's labels are nobody's text."""
        self._write("DELETE FROM label_vectors WHERE NOT EXISTS (SELECT 1 FROM vocabulary)")

    def is_learnt(self, item_id: int) -> bool:
        query = "SELECT 1 FROM headed_records WHERE corpus_id = ? AND row = ?"
        return bool(self._rows(query, DECISIONS_CORPUS, item_id))

    @noticing_damage()
    def decisions(self, item_ids: Iterable[int]) -> dict[int, SubjectDecision]:
        query = "SELECT item_id, headings, confidences, item_text FROM subject_decisions"
        return {
            item_id: SubjectDecision(
                tuple(map(GivenHeading, headings_from_json(headings), json.loads(chances))), text
            )
            for item_id, headings, chances, text in self._rows(
                f"{query} WHERE item_id {AMONG}", among(item_ids)
            )
        }

    def chosen_texts(self) -> dict[int, str]:
        """Each reviewed item's headings, in one line."""
        return dict(self._rows("SELECT item_id, text FROM subject_decisions"))

    def save_decision(self, item_id: int, decision: SubjectDecision | None) -> None:
        self._write("DELETE FROM subject_decisions WHERE item_id = ?", item_id)
        if decision:
            self._write(
                "INSERT INTO subject_decisions VALUES (?, ?, ?, ?, ?)",
                item_id,
                "; ".join(each.heading.text for each in decision.headings),
                headings_to_json(each.heading for each in decision.headings),
                json.dumps([each.confidence for each in decision.headings]),
                decision.item_text,
            )

    def ranker(self) -> dict[str, Any]:
        return dict(self._value("subject ranker", {}))

    def save_ranker(self, ranker: Mapping[str, Any]) -> None:
        self._set_value("subject ranker", ranker)

    def label_vectors(self, encoder: str, digests: Sequence[bytes]) -> dict[bytes, bytes]:
        query = "SELECT digest, vector FROM label_vectors WHERE encoder = ? AND digest IN"
        return dict(self._rows(f"{query} ({', '.join('?' * len(digests))})", encoder, *digests))

    def save_label_vectors(self, encoder: str, vectors: Mapping[bytes, bytes]) -> None:
        rows = ((encoder, *pair) for pair in vectors.items())
        self._write_many("REPLACE INTO label_vectors VALUES (?, ?, ?)", rows)
