import pytest

from tests.engine.filing.desk import Desk, imitate


@pytest.fixture
def desk(tmp_path):
    desk = Desk(tmp_path)
    yield desk
    desk.close()


@pytest.fixture(params=["same disk", "other disk", "links only", "no links"])
def any_disk(request, desk, monkeypatch):
    imitate(request.param, monkeypatch.setattr, desk.root)


@pytest.fixture
def other_disk(desk, monkeypatch):
    imitate("other disk", monkeypatch.setattr, desk.root)
