"""Adding and rescanning corpora of either kind."""

from collections.abc import Sequence
from pathlib import Path

from shelver_engine.errors import ShelverError
from shelver_engine.progress import Progress
from shelver_engine.project.catalogue_corpus import scan_catalogue
from shelver_engine.project.corpora import Corpus, FolderLayout, Kind, load_corpora
from shelver_engine.project.file import Project
from shelver_engine.project.folder_corpus import holds_class_folders, scan_folder


def add_folders(project: Project, folders: Sequence[Path], progress: Progress) -> list[int]:
    """Add folders that came in one drop. If one holds no class folders, each is a class itself."""
    known = {corpus.path for corpus in load_corpora(project, Kind.FOLDER)}
    folders = [folder.resolve() for folder in folders]
    new = [folder for folder in folders if folder not in known]
    are_classes = not all(holds_class_folders(folder, progress) for folder in new)
    return [
        scan_folder(
            project, folder, FolderLayout(0) if are_classes and folder in new else None, progress
        )
        for folder in folders
    ]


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
