import pytest

from shelver_engine.progress import Progress
from shelver_engine.project.file import create_project
from shelver_engine.project.folder_corpus import scan_folder


@pytest.fixture
def blank(tmp_path):
    with create_project(tmp_path / "test.shelver") as project:
        yield project


@pytest.fixture
def project(blank, folders):
    scan_folder(blank, folders, None, Progress())
    return blank
