import pytest

from tests.gui.driver import Driver


@pytest.fixture
def app(qtbot):
    """The window as it starts. qtbot fails the test on an exception in any slot."""
    driver = Driver()
    yield driver
    driver.close()


@pytest.fixture
def sorting(app, folders, pile):
    """The window with folders learnt and a pile on its list."""
    app.drop(folders)
    app.drop(pile)
    return app


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr("shelver_gui.session.trainer._PAUSE_MILLISECONDS", 20)
    monkeypatch.setattr("shelver_gui.sorting.inbox_flow._POLL_MILLISECONDS", 50)
