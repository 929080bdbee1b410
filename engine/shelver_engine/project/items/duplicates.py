"""The one rule for duplicates: the very same bytes are filed already, or earlier in the pile."""

import filecmp
import os
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from shelver_engine.digests import text_digest
from shelver_engine.documents.packages import companions
from shelver_engine.store.items import Item
from shelver_engine.store.store import Store
from shelver_engine.stored_paths import from_stored

_NUMBERED = re.compile(r" ?\(\d{1,2}\)\.\w+$")


def find_duplicates(
    store: Store, items: Sequence[Item], filed: Mapping[int, Path], root: Path | None
) -> dict[int, Path]:
    """The twin of each, by its position. What is filed counts only if it lies below `root`."""
    # Only files of the same size and text are worth reading.
    keys = {
        at: (text_digest(item.text), _size(item.stamp))
        for at, item in enumerate(items)
        if item.stamp and item.row is None and _size(item.stamp) != "0"
    }
    if not keys:
        return {}
    roots = {corpus.id: corpus.path for corpus in store.corpora.load()}
    places = [
        ((digest, _size(stamp)), roots[corpus_id] / from_stored(path))
        for corpus_id, path, digest, stamp in store.archive.with_texts(d for d, _ in keys.values())
    ]
    places += [(key, filed[items[at].id]) for at, key in keys.items() if items[at].id in filed]
    real_root = root and os.path.realpath(root)
    originals = defaultdict(list)
    for key, place in places:
        if real_root is None or place.is_relative_to(real_root):
            originals[key].append(place)
    first = {key: at for at, key in reversed(keys.items())}
    shared = {key for at, key in keys.items() if first[key] != at} | originals.keys()
    twins = {}
    # A browser's second download, "bill (1).pdf", gives way to "bill.pdf".
    copies = (at for at, key in keys.items() if key in shared)
    for at in sorted(copies, key=lambda at: bool(_NUMBERED.search(items[at].title))):
        key = keys[at]
        if items[at].id not in filed and (file := items[at].file):
            # Past a few, files that agree in size and text are pictures, and all differ.
            if twin := next((one for one in originals[key][:20] if _is_twin(file, one)), None):
                twins[at] = twin
            else:
                originals[key].append(file)
    return twins


def _size(stamp: str) -> str:
    return stamp.partition(":")[0]


def _is_twin(file: Path, other: Path) -> bool:
    try:
        if file.samefile(other) or companions(file):  # A saved page is more than its bytes.
            return False
        return _have_same_bytes(file, other, file.stat().st_mtime_ns, other.stat().st_mtime_ns)
    except OSError:
        return False


@lru_cache(maxsize=100_000)
def _have_same_bytes(file: Path, other: Path, *_times: int) -> bool:
    return filecmp.cmp(file, other, shallow=False)
