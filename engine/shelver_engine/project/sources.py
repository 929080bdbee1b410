"""Adding and rescanning corpora of either kind."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from shelver_engine.documents.walk import walk
from shelver_engine.errors import ShelverError
from shelver_engine.progress import Progress
from shelver_engine.project.catalogue_corpus import scan_catalogue
from shelver_engine.project.corpora import Corpus, FolderLayout, Kind, load_corpora
from shelver_engine.project.file import Project
from shelver_engine.project.folder_corpus import scan_folder

_YEAR = re.compile(r"(19|20)\d\d(?!\d)")


def add_folders(project: Project, folders: Sequence[Path], progress: Progress) -> list[int]:
    """Add folders that came in one drop, as classes or as holders of class folders."""
    known = {corpus.path for corpus in load_corpora(project, Kind.FOLDER)}
    folders = [folder.resolve() for folder in folders]
    new = [folder for folder in folders if folder not in known]
    homes = {
        folder: {found.path.parent for found in walk([folder], progress).documents}
        for folder in new
    }
    are_classes = _are_classes(homes)

    def layout(folder: Path) -> FolderLayout | None:
        # An empty folder among others is a class that has no examples yet.
        is_class = folder in homes and (are_classes or (len(folders) > 1 and not homes[folder]))
        return FolderLayout(0) if is_class else None

    return [scan_folder(project, folder, layout(folder), progress) for folder in folders]


def _are_classes(homes: Mapping[Path, set[Path]]) -> bool:
    """`homes` holds, for each dropped folder, the folders below it that have documents."""
    if any(places == {folder} for folder, places in homes.items()):
        return True
    tops = [
        place.relative_to(folder).parts[0]
        for folder, places in homes.items()
        for place in places - {folder}
    ]
    are_dated = bool(tops) and all(map(_YEAR.match, tops))
    return len(homes) > 1 and (are_dated or all(folder in homes[folder] for folder in homes))


def rescan(project: Project, corpus: Corpus, progress: Progress, at: Path | None = None) -> None:
    """`at` is where the corpus lies now, if it has moved."""
    if corpus.kind is Kind.FOLDER:
        scan_folder(project, at or corpus.path, None, progress, corpus)
    elif corpus.kind is Kind.CATALOGUE:
        scan_catalogue(project, at or corpus.path, None, progress, corpus)


def rescan_all(project: Project, progress: Progress, kind: Kind | None = None) -> list[str]:
    """Rescan the corpora that are in use and in reach. Returns why any of them failed."""
    failures = []
    for corpus in load_corpora(project, kind):
        if corpus.enabled and corpus.path.exists():
            try:
                rescan(project, corpus, progress)
            except ShelverError as error:
                failures.append(str(error))
    return failures
