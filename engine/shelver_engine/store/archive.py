"""The examples that are files in the user's folders, as filing looks at them."""

from collections.abc import Iterable
from typing import NamedTuple

from shelver_engine.documents.dates.own_date import HEAD, TAIL
from shelver_engine.store.corpora import CorpusKind
from shelver_engine.store.examples import Standing
from shelver_engine.store.table import AMONG, CHUNK, Table, among

_IN_FOLDERS = (
    f"corpus_id IN (SELECT id FROM corpora WHERE enabled AND kind = '{CorpusKind.FOLDER}')"
)


class Paper(NamedTuple):
    corpus_id: int
    path: bytes
    text: str  # Of a long one, its two ends.
    date: str | None


class ArchiveTable(Table):
    def sample(self, class_ids: Iterable[int] | None, most: int) -> list[Paper]:
        """Of the examples that lie in the folders of these classes, or of any. Always the same."""
        query = f"""SELECT corpus_id, path,
            iif(length(text) > ?1 + ?2, substr(text, 1, ?1) || char(10) || substr(text, -?2), text),
            date
        FROM examples WHERE id IN (
            SELECT id FROM examples WHERE {_IN_FOLDERS} AND standing = '{Standing.EXAMPLE}'
            AND class_id = found_class_id AND (?3 OR class_id {AMONG.replace("?", "?4")})
            ORDER BY digest LIMIT ?5)"""
        rows = self._rows(query, HEAD, TAIL, class_ids is None, among(class_ids or ()), most)
        return list(map(Paper._make, rows))

    def with_texts(self, digests: Iterable[bytes]) -> list[tuple[int, bytes, bytes, str]]:
        """The corpus, path, digest and stamp of each file that has one of these texts."""
        wanted, rows = list(set(digests)), []
        for start in range(0, len(wanted), CHUNK):
            chunk = wanted[start : start + CHUNK]
            rows += self._rows(
                "SELECT corpus_id, path, digest, stamp FROM examples INDEXED BY examples_by_text"
                f" WHERE digest IN ({', '.join('?' * len(chunk))})"
                f" AND stamp NOT NULL AND {_IN_FOLDERS} ORDER BY id",
                *chunk,
            )
        return rows
