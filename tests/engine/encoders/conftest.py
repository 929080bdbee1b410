import pytest

from shelver_engine.encoders.encoder import Encoder
from shelver_engine.encoders.table import ENCODERS
from tests.engine.encoders.hub import running_hub


@pytest.fixture
def hub(monkeypatch):
    with running_hub(monkeypatch) as server:
        yield server


@pytest.fixture(scope="session", params=ENCODERS)
def each_encoder(request, real_encoder):
    """Each pretrained encoder, from the data folder that holds the English one."""
    kind = ENCODERS[request.param]
    folder = real_encoder.folder.with_name(kind.folder)
    if not folder.is_dir():
        pytest.skip(f"the {kind.name} encoder is not installed beside SHELVER_TEST_ENCODER")
    return Encoder(folder, kind)
