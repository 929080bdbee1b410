import pytest

from tests.engine.cli.conftest import cli, project  # noqa: F401
from tests.engine.subjects.books import write_backlog, write_library


@pytest.fixture
def library(tmp_path):
    return write_library(tmp_path / "library.mrc")


@pytest.fixture
def backlog(tmp_path):
    return write_backlog(tmp_path / "backlog.mrc")


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path / name

    return write
