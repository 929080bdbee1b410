import pytest

from tests.engine.encoders.hub import running_hub


@pytest.fixture
def hub(monkeypatch):
    with running_hub(monkeypatch) as server:
        yield server
