import multiprocessing

import pytest


@pytest.fixture(autouse=True)
def no_leaked_workers():
    yield
    assert not multiprocessing.active_children()
