"""What a drag carries."""

import json
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QMimeData

EXAMPLE_ROWS = "application/x-shelver-examples"
ITEM_ROWS = "application/x-shelver-items"


def local_paths(mime: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in mime.urls() if url.isLocalFile()]


def rows_mime(kind: str, ids: Sequence[int]) -> QMimeData:
    mime = QMimeData()
    mime.setData(kind, json.dumps(list(ids)).encode())
    return mime


def row_ids(mime: QMimeData, kind: str) -> list[int]:
    return list(json.loads(bytes(mime.data(kind).data()))) if mime.hasFormat(kind) else []
