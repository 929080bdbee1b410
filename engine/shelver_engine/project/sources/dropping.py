"""What the things in one drop are."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from shelver_engine.catalogue.reading import is_catalogue
from shelver_engine.documents.packages import is_package
from shelver_engine.documents.walk import walk
from shelver_engine.filing.periods import class_levels
from shelver_engine.progress import Progress
from shelver_engine.project.sources.folder_tree import is_pile_name

LEAST_PILE = 6  # Fewer documents are not worth grouping unasked.
_YEAR = re.compile(r"(19|20)\d\d(?!\d)")


@dataclass(frozen=True)
class Drop:
    folders: list[Path]  # To learn from.
    catalogues: list[Path]
    documents: list[Path]  # Files and folders to classify.


def examples_drop(paths: Sequence[Path]) -> Drop:
    """A loose document has no class to teach, and an Inbox is none, so they are classified."""
    drop = Drop([], [], [])
    for path in paths:
        if path.is_dir() and not is_package(path):
            (drop.documents if is_pile_name(path.name) else drop.folders).append(path)
        else:
            (drop.catalogues if _is_list(path) else drop.documents).append(path)
    if drop.folders:  # Among folders, a table is one more loose document.
        return Drop(drop.folders, [], drop.documents + drop.catalogues)
    return drop


def items_drop(paths: Sequence[Path]) -> Drop:
    """Catalogues by themselves are lists; in a drop of mixed files each is one document."""
    return Drop([], list(paths), []) if all(map(_is_list, paths)) else Drop([], [], list(paths))


def loose_documents(paths: Sequence[Path], progress: Progress) -> list[Path]:
    """What is to be sorted, if the drop is one folder in which most documents have no class.

    Named subfolders are somebody's order, so they are left out.
    """
    if len(paths) != 1 or not examples_drop(paths).folders:
        return []
    listing = walk(paths, progress)

    def is_loose(path: Path) -> bool:
        return not class_levels(path.relative_to(paths[0]).parts[:-1])

    loose = [found.path for found in listing.documents if is_loose(found.path)]
    if len(loose) < LEAST_PILE or 2 * len(loose) <= len(listing.documents):
        return []
    if len(loose) == len(listing.documents):
        return list(paths)
    return loose + [it.path for it in listing.skipped if not it.clutter and is_loose(it.path)]


def single_classes(folders: Sequence[Path], has_company: bool, progress: Progress) -> set[Path]:
    """Those of the folders that are one class each, and no holders of class folders."""
    homes = {
        folder: {found.path.parent for found in walk([folder], progress).documents}
        for folder in folders
    }
    tops = [
        place.relative_to(folder).parts[0]
        for folder, places in homes.items()
        for place in places - {folder}
    ]
    are_dated = bool(tops) and all(map(_YEAR.match, tops))
    if any(places == {folder} for folder, places in homes.items()) or (
        len(homes) > 1 and (are_dated or all(folder in homes[folder] for folder in homes))
    ):
        return set(folders)
    # An empty folder among others is a class that has no examples yet.
    return {folder for folder in folders if has_company and not homes[folder]}


def _is_list(path: Path) -> bool:
    return path.is_file() and is_catalogue(path)
