"""The user's other projects: which has learnt from a folder, and which has filed into it."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from shelver_engine.errors import ShelverError
from shelver_engine.store.corpora import CorpusKind
from shelver_engine.store.database import noticing_damage
from shelver_engine.store.store import Store
from shelver_engine.user_folder import known_projects

Answer = TypeVar("Answer")


def ask_projects(
    question: Callable[[Store], Answer], paths: Iterable[Path]
) -> Iterator[tuple[Path, Answer]]:
    """A project that is gone or damaged has no answer."""
    for path in paths:
        with (
            suppress(ShelverError, OSError),
            noticing_damage(),
            closing(Store(path, writable=False, glancing=True)) as store,
        ):
            yield path, question(store)


def project_of(dropped: Sequence[Path], recent: Sequence[Path] = ()) -> Path | None:
    """The latest project that has one of these folders, or a folder around or inside it."""
    folders = [Path(os.path.realpath(path)) for path in dropped if path.is_dir()]

    def has_any(store: Store) -> bool:
        return any(
            folder.is_relative_to(corpus.path) or corpus.path.is_relative_to(folder)
            for corpus in store.corpora.load(CorpusKind.FOLDER)
            for folder in folders
        )

    paths = dict.fromkeys((*recent, *known_projects())) if folders else ()
    return next((path for path, has in ask_projects(has_any, paths) if has), None)
