import os
import threading
from pathlib import Path

import pytest
from hypothesis import settings

import shelver_engine  # noqa: F401 (It sets up numpy's threads, so it comes before numpy.)
from shelver_engine import Project
from tests.papers import write_folders, write_pile

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def user_folder(tmp_path_factory, monkeypatch):
    """Keeps tests away from the real user's projects, settings and encoder."""
    folder = tmp_path_factory.mktemp("user")
    monkeypatch.setenv("SHELVER_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def no_leaked_threads():
    before = set(threading.enumerate())
    yield
    started = set(threading.enumerate()) - before
    assert not [thread.name for thread in started if thread.name.startswith("shelver-")]


@pytest.fixture(scope="session")
def real_encoder():
    """The pretrained encoder, from the folder that SHELVER_TEST_ENCODER names."""
    from shelver_engine.encoders.encoder import Encoder

    folder = os.environ.get("SHELVER_TEST_ENCODER")
    if not folder:
        pytest.skip("SHELVER_TEST_ENCODER names no encoder folder")
    return Encoder(Path(folder))


@pytest.fixture
def folders(tmp_path):
    return write_folders(tmp_path / "Papers")


@pytest.fixture
def pile(tmp_path):
    return write_pile(tmp_path / "Pile")


@pytest.fixture
def blank(tmp_path):
    with Project.open(tmp_path / "test.shelver", create=True) as project:
        yield project
