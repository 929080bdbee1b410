import pytest


@pytest.fixture
def project(blank, folders):
    blank.sources.read(folders)
    return blank
